import type { State } from 'js-yaml-4';

/** Its message never quotes the text, which may hold a secret. */
export class YamlError extends Error {
  constructor(
    reason: string,
    /** From 0. */
    public line = 0,
  ) {
    super(reason);
  }
}

/** The parser, at the start or the end of a node. Text without quotes has the tag `?`. */
export type Node = State & { tag?: string };

const COLON = /[ \t]*:/y;

export function isKey({ input, position, lineStart, lineIndent }: Node): boolean {
  COLON.lastIndex = position;
  return position > lineStart + lineIndent && COLON.test(input);
}

/** Go refuses a null or a collection, and rounds a fraction to six digits. */
function isUsableKey(key: unknown): boolean {
  if (typeof key !== 'number' || Number.isInteger(key)) return typeof key !== 'object';
  return Number(key.toPrecision(6)) === key && Math.abs(key) >= 1e-4;
}

/** A listener for one document. It refuses what the parser takes and kubectl refuses, or reads otherwise. */
export function refuser(): (event: string, node: Node) => void {
  const starts: number[] = [];
  let lastBare = { position: -1, line: 0 };
  return (event, node) => {
    const { input, position, line, kind, tag } = node;
    if (event === 'open') return void starts.push(position);
    const [start, last, result] = [starts.pop()!, input[position - 1], node.result as unknown];
    if (Number.isNaN(result)) throw new YamlError('JSON has no .inf or .nan, so it needs quotes', line);
    if (!isUsableKey(result) && isKey(node)) throw new YamlError('this key needs quotes', line);
    if (kind === 'scalar') {
      if (tag === '?' && /^:|\?/.test(result as string)) lastBare = { position, line };
      if (last === '"' && tag !== '?' && /(?<!\\)(?:\\\\)*\\\r?\n[ \t]*\r?\n/.test(input.slice(start, position)))
        throw new YamlError('in this quoted text an empty line follows a backslash; write \\n instead', line);
    } else if (kind !== null && (last === '}' || last === ']')) {
      if (lastBare.position > start)
        throw new YamlError('in brackets, text with a "?" or a leading ":" needs quotes', lastBare.line);
      if (Object.hasOwn(result as object, '[object Object]'))
        throw new YamlError('a map is used as a key, as in a {{ template }} that was not filled in', line);
    }
  };
}
