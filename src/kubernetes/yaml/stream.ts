import { readDocument } from './document';
import type { Budget } from './limits';
import { YamlError } from './refusals';

/** kubectl cuts a text at these lines before it parses, so each document may have a byte-order mark. */
const SEPARATOR = /(?<=^|\n)---[^\n]*/g;
/** JSON objects need nothing between them. A string is matched only to pass over it; lazily, as that takes no stack. */
const STRING_OR_GAP = /"[^]*?(?<!\\)(?:\\\\)*"|(?<=\})\s*(?=\{\s*")|(?<=\n)---[^\n]*/g;
const PIECE = /\n|\r(?!\n)|\\.|''/g;

/** The documents of a text, without the empty ones. */
export function* documentsIn(text: string, budget: Budget): Generator<unknown> {
  for (const _piece of text.matchAll(PIECE)) budget.spend('lines and escapes', 1);
  const isJson = /^\s*\{\s*"/.test(text);
  let start = 0;
  try {
    for (const { 0: gap, index } of chain(text.matchAll(isJson ? STRING_OR_GAP : SEPARATOR), text.length)) {
      if (gap.startsWith('"')) continue;
      const piece = text.slice(start, index);
      const document = isJson ? readDocument(piece, budget) : readWithOldBreaks(piece, budget);
      if (document !== null) yield document;
      start = index;
      if (!/^(---)?\s*(#|$)/.test(gap)) throw new YamlError('only a comment may follow "---" on its line');
      start += gap.length;
      if (text[start] === '\n') start++;
    }
  } catch (error) {
    // The parser adds a last line of its own.
    if (error instanceof YamlError)
      error.line = Math.min(error.line + linesIn(text.slice(0, start)), linesIn(text.trimEnd()));
    throw error;
  }
}

function* chain(gaps: Iterable<RegExpExecArray>, end: number): Generator<{ 0: string; index: number }> {
  yield* gaps;
  yield { 0: '', index: end };
}

const linesIn = (text: string): number => text.match(/\n/g)?.length ?? 0;

/**
 * To Go, U+0085 is a line break, and U+2028 and U+2029 are breaks that stay in the text. kustomize writes them so, with
 * indentation after them.
 */
function readWithOldBreaks(yaml: string, budget: Budget): unknown {
  const text = yaml.replaceAll('\u0085', '\n');
  if (!/[\u2028\u2029]/.test(text)) return readDocument(text, budget);
  const unclear = text.search(/[ \t\r\n][\u2028\u2029]|[\u2028\u2029][ \t]*[\r\n]/);
  if (unclear >= 0) {
    const reason = 'it has an invisible U+2028 or U+2029, which is safe only as \\u2028 or \\u2029 in double quotes';
    throw new YamlError(reason, linesIn(text.slice(0, unclear + 1)));
  }
  const broken = readDocument(text.replace(/[\u2028\u2029]+/g, '$&\uFDD2\n'), budget);
  return JSON.parse(JSON.stringify(broken).replace(/\uFDD2( |\\n)?/g, ''));
}
