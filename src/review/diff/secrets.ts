import { certaintyOfName, describesCredential, nameOfValue } from '../../kubernetes/credential-names';
import { credentialSpans } from '../../kubernetes/credential-text';
import { MOST_EMBEDDINGS, parseEmbedded } from '../../kubernetes/embedded';
import { isRecord, textAt, valueAt } from '../../kubernetes/manifest';

/** Stands in for a value that must not be printed. */
export const WITHHELD = '(hidden)';

const HOLDS_SECRET = /\bkind["']?: *["']?Secret\b|PRIVATE KEY( BLOCK)?-----/i;
const SECRET_FRAME = ['apiVersion', 'kind', 'metadata', 'type', 'immutable'];

/** Whether a field holds values of which only the keys may be shown. A Secret's misspelt `stringData` is one. */
export function holdsOpaqueValues(field: string, parent: object): boolean {
  const isSecret = textAt(parent, 'kind')?.toLowerCase() === 'secret' && !describesCredential(field);
  return field === 'binaryData' || (isSecret && !SECRET_FRAME.includes(field) && field !== 'group');
}

/** Whether the value at `key` goes by the name of a credential, or is `inside` one and does not just say where it is. */
export function isSensitive(key: string | number, parent: object, inside = false): boolean {
  if (certaintyOfName(nameOfValue(key, parent) ?? '')) return true;
  if (!inside || typeof key === 'number') return inside;
  const namesKey = key === 'key' && ['name', 'path', 'secretName'].some((field) => valueAt(parent, field));
  return !namesKey && !describesCredential(key);
}

/** A copy that is safe to post: without a Secret's values, and without what looks like a credential elsewhere. */
export function conceal(value: unknown, sensitive = false, embeddings = 0): unknown {
  if (Array.isArray(value)) {
    return value.map((item, index) => conceal(item, isSensitive(index, value, sensitive), embeddings));
  }
  if (isRecord(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [
        concealText(key),
        holdsOpaqueValues(key, value) ? WITHHELD : conceal(inner, isSensitive(key, value, sensitive), embeddings),
      ]),
    );
  }
  if (typeof value !== 'string') return sensitive && typeof value === 'number' ? WITHHELD : value;
  if (sensitive) return WITHHELD;
  // Lines do not show how the fields of JSON belong together.
  const data = embeddings < MOST_EMBEDDINGS && /^\s*[[{]/.test(value) ? parseEmbedded(value) : undefined;
  const shown = data && JSON.stringify(conceal(data, false, embeddings + 1));
  return shown && shown !== JSON.stringify(data) ? shown : concealText(value);
}

/** The text with the same lines, or `WITHHELD` if too little of it is safe. */
export function concealText(text: string): string {
  if (HOLDS_SECRET.test(text)) return WITHHELD;
  const lines = text.split('\n');
  const shown = lines.map(concealLine);
  let blockIndent = Infinity;
  return shown
    .map((own, index) => {
      const line = lines[index]!;
      const indent = line.search(/[^\s-]/);
      if (indent < 0) return line;
      const isItem = /^\s*- /.test(line);
      const follows = /[\\=]\s*$/.test(lines[index - 1] ?? '') && shown[index - 1] !== lines[index - 1];
      if (indent > blockIndent || follows || isValueOfCredential(lines, index, isItem)) {
        if (!follows) blockIndent = Math.min(blockIndent, indent);
        return line.slice(0, indent) + WITHHELD;
      }
      blockIndent = opensCredential(line) ? indent : Infinity;
      return own;
    })
    .join('\n');
}

function concealLine(line: string): string {
  let [shown, done] = ['', 0];
  for (const { start, end = line.length } of credentialSpans(line).sort((a, b) => a.start - b.start)) {
    if (start >= done && end > start) shown += line.slice(done, start) + WITHHELD;
    done = Math.max(done, end);
  }
  return shown + line.slice(done);
}

/** `password:` or `password: |`, whose value is on the lines below. */
function opensCredential(line: string): boolean {
  return certaintyOfName(/^[\s-]*["']?([\w.-]+)["']? ?[:=]/.exec(line)?.[1] ?? '') !== undefined;
}

/** The `value:` of a variable with such a name, or the item after such a flag, in YAML that does not parse, or XML. */
function isValueOfCredential(lines: readonly string[], index: number, isItem: boolean): boolean {
  const isNamed = (at: number, pattern: RegExp): boolean =>
    certaintyOfName(pattern.exec(lines[at] ?? '')?.[1] ?? '') !== undefined;
  if (/^\s*<value>/.test(lines[index]!)) return [1, 2].some((up) => isNamed(index - up, /<name>([\w.-]+)</));
  const name = /^[\s-]*["']?name["']?: *["']?([\w.-]+)/;
  if (!/^[\s-]*["']?value["']?:/.test(lines[index]!))
    return isNamed(index - 1, /^\s*(?:- )?["']?(--[\w.-]+)["']?,?\s*$/);
  return (isItem ? [index + 1] : [index - 1, index - 2]).some((at) => isNamed(at, name));
}
