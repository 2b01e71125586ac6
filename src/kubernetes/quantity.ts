const QUANTITY = /^([-+]?(?:\d+(?:\.\d*)?|\.\d+))(?:([KMGTPE])i|([numkMGTPE])|[eE]([-+]?\d+))?$/;
const EXPONENTS: Readonly<Record<string, number>> = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };
const BINARY = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
const DECIMAL = ['m', '', 'k', 'M', 'G', 'T', 'P', 'E'];

/** The value of a quantity such as `500m`, `2Gi` or `-1e3`; undefined for other text. */
export function parseQuantity(text: string): number | undefined {
  const [, number, binary, decimal, exponent = 0] = QUANTITY.exec(text) ?? [];
  if (number === undefined) return undefined;
  if (binary) return Number(number) * 1024 ** BINARY.indexOf(`${binary}i`);
  // Multiplying would round twice, and make 4.1G differ from 4100M.
  return Number(`${number}e${decimal ? EXPONENTS[decimal] : exponent}`);
}

/**
 * An amount of a resource as Kubernetes writes it back: `0.5` is `500m`, `1.5Gi` is `1536Mi`, and less than a
 * thousandth is rounded up. Other text stays as it is.
 */
export function canonicalQuantity(text: string): string {
  const value = parseQuantity(text);
  if (value === 0) return '0';
  if (value === undefined || value < 0 || value > 2 ** 63) return text;
  const [, number, binary, decimal, exponent = 0] = QUANTITY.exec(text)!;
  const [whole, fraction = ''] = number!.split('.');
  const shift = (decimal ? EXPONENTS[decimal]! : Number(exponent)) + 3 - fraction.length;
  const digits = BigInt(whole + fraction) * 1024n ** BigInt(binary ? BINARY.indexOf(`${binary}i`) : 0);
  const scale = 10n ** BigInt(Math.abs(shift));
  const thousandths = shift >= 0 ? digits * scale : (digits + scale - 1n) / scale;
  return binary && thousandths % 1_024_000n === 0n
    ? inLargestUnit(thousandths / 1000n, 1024n, BINARY)
    : inLargestUnit(thousandths, 1000n, DECIMAL);
}

function inLargestUnit(amount: bigint, step: bigint, [unit, ...larger]: readonly string[]): string {
  return larger.length > 0 && amount % step === 0n ? inLargestUnit(amount / step, step, larger) : `${amount}${unit}`;
}
