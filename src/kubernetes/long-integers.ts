/**
 * Kubernetes keeps all 64 bits of an integer, and a JavaScript number only 53. A bigint would not pass through JSON, so
 * a longer integer is held as its digits behind a character that Unicode reserves for a program's own use.
 */
const MARK = '\uFDD0';

/** The integer as a number, if that is written with the same digits. Past 64 bits Kubernetes rounds it too. */
export function integerOf(value: bigint): number | string {
  const isKept = String(Number(value)) === String(value) || BigInt.asIntN(64, value) !== value;
  return isKept ? Number(value) : `${MARK}${value}`;
}

export function isLongInteger(value: unknown): boolean {
  return typeof value === 'string' && value.startsWith(MARK);
}

/** JSON, YAML or a report in which the long integers are bare digits again. */
export function withBareIntegers(text: string): string {
  return text.includes(MARK) ? text.replace(/(\\?["']|)\uFDD0(-?\d+)\1/g, '$2') : text;
}
