const QUANTITY = /^([-+]?(?:\d+(?:\.\d*)?|\.\d+))(?:([KMGTPE])i|([numkMGTPE])|[eE]([-+]?\d+))?$/;
const EXPONENTS: Readonly<Record<string, number>> = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };

/** The value of a quantity such as `500m`, `2Gi` or `-1e3`; undefined for other text. */
export function parseQuantity(text: string): number | undefined {
  const [, number, binary, decimal, exponent = 0] = QUANTITY.exec(text) ?? [];
  if (number === undefined) return undefined;
  if (binary) return Number(number) * 1024 ** ('KMGTPE'.indexOf(binary) + 1);
  // Multiplying would round twice, and make 4.1G differ from 4100M.
  return Number(`${number}e${decimal ? EXPONENTS[decimal] : exponent}`);
}
