import { FAILSAFE_SCHEMA, Type } from 'js-yaml-4';
import { integerOf } from '../long-integers';

export const MERGE_TAG = 'tag:yaml.org,2002:merge';

const INTEGER = /^([-+]?)(0x[\da-f]+|0o?[0-7]+|0b[01]+|0|[1-9]\d*)$/i;
const FLOAT = /^[-+]?(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i;
const NOT_FINITE = /^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/;
const NULLS = new Set(['', '~', 'null', 'Null', 'NULL']);
const spellings = (...words: string[]): string[] =>
  words.flatMap((word) => [word, word.toUpperCase(), word[0]!.toUpperCase() + word.slice(1)]);
const BOOLEANS = new Map([
  ...spellings('y', 'yes', 'true', 'on').map((word) => [word, true] as const),
  ...spellings('n', 'no', 'false', 'off').map((word) => [word, false] as const),
]);

/** 0644 and 0o644 are both octal, and 22:22 is text. */
function integerIn(text: string): number | string | undefined {
  if (!/^[-+\d]/.test(text)) return undefined;
  const [, sign, digits] = INTEGER.exec(text.replaceAll('_', '').replace(/^0b([-+])/, '$10b')) ?? [];
  if (digits === undefined) return undefined;
  const size = BigInt(digits.replace(/^0(?=\d)/, '0o'));
  const fits = sign === '-' ? size <= 2n ** 63n : size < 2n ** (sign ? 63n : 64n);
  return fits ? integerOf(sign === '-' ? -size : size) : undefined;
}

function floatIn(text: string): number | undefined {
  if (!/^[-+.\d]/.test(text)) return undefined;
  if (NOT_FINITE.test(text)) return NaN;
  const digits = text.replaceAll(text.startsWith('.') ? /(?<=\d)_(?=\d)/g : '_', '');
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : undefined;
}

/** `read` gives undefined for text that is not of the type. */
function scalar(name: string, read: (text: string) => unknown): Type {
  return new Type(`tag:yaml.org,2002:${name}`, {
    kind: 'scalar',
    resolve: (text: string | null) => read(text ?? '') !== undefined,
    construct: (text: string | null) => read(text ?? ''),
  });
}

/** Scalars as Kubernetes' Go parser reads them, which follows neither version of YAML. A date stays text. */
export const GO_SCHEMA = FAILSAFE_SCHEMA.extend({
  implicit: [
    scalar('null', (text) => (NULLS.has(text) ? null : undefined)),
    scalar('bool', (text) => BOOLEANS.get(text)),
    scalar('int', integerIn),
    scalar('float', floatIn),
    scalar('merge', (text) => (text === '<<' ? text : undefined)),
  ],
  explicit: [scalar('binary', (text) => Buffer.from(text, 'base64').toString()), scalar('timestamp', (text) => text)],
});
