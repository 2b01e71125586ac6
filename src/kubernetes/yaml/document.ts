// Version 4, because 5 refuses the lax indentation of brackets and quotes that kubectl accepts.
import { load, type LoadOptions, YAMLException } from 'js-yaml-4';
import { isRecord } from '../../util/merge';
import { withBareIntegers } from '../long-integers';
import { Budget, DEPTH_LIMIT } from './limits';
import { isKey, type Node, refuser, YamlError } from './refusals';
import { GO_SCHEMA, MERGE_TAG } from './scalars';

/** The start of a key that was given its position, with `<` if it is a merge key. */
const NUMBERED = /^\uFDD1\d+([<=])/;

/** One document as kubectl reads it. Of a repeated key the last counts. */
export function readDocument(text: string, budget: Budget): unknown {
  const hasMerge = text.includes('<<');
  const refuse = refuser();
  const parsed = new Budget(budget.origin);
  let lastResult: unknown;
  const listener = (event: string, node: Node): void => {
    refuse(event, node);
    if (event !== 'close') return;
    // The parser reports some nodes twice.
    if (node.kind === 'scalar' || node.result !== lastResult) parsed.spend('keys and values', isEmptyMap(node) ? 2 : 1);
    lastResult = node.result;
    if (!hasMerge || !isKey(node)) return;
    // To Go a merge also overrides the keys before it, so `expanded` needs every key, in order.
    node.result = `\uFDD1${node.position}${node.tag === MERGE_TAG ? '<' : '='}${node.result}`;
    node.tag = '?';
  };
  try {
    const options = { schema: GO_SCHEMA, json: true, listener, maxDepth: 2 * DEPTH_LIMIT };
    return expanded(load(text, options as LoadOptions) ?? null, budget, 0);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    if (error.reason.includes('maxDepth')) throw tooDeep();
    // The parser quotes the text in the name of an alias or tag.
    throw new YamlError(error.reason.replace(/ ?("|!<|: |\n)[^]*/, ''), error.mark?.line);
  }
}

/** In the parser's memory it takes as much as a map with a key. */
const isEmptyMap = ({ kind, result }: Node): boolean =>
  kind === 'mapping' && Object.keys(result as object).length === 0;

const tooDeep = (): YamlError => new YamlError(`this document is nested past the limit of ${DEPTH_LIMIT} levels`);

/** A copy with its merges made. Each use of an alias is paid for, as whatever walks the result pays for it too. */
function expanded(value: unknown, budget: Budget, depth: number): unknown {
  budget.spend('keys and values', 1);
  if (typeof value === 'string') budget.spend('characters', value.length);
  if (typeof value !== 'object' || value === null) return value;
  if (depth >= DEPTH_LIMIT) throw tooDeep();
  if (Array.isArray(value)) return value.map((item) => expanded(item, budget, depth + 1));
  const map: Record<string, unknown> = {};
  for (const written in value) {
    const [prefix = '', kind] = (written.startsWith('\uFDD1') && NUMBERED.exec(written)) || [];
    const key = expanded(withBareIntegers(written.slice(prefix.length)), budget, depth) as string;
    const inner = expanded((value as Record<string, unknown>)[written], budget, depth + 1);
    if (kind === '<') for (const [name, each] of mergedEntries(inner)) setField(map, name, each);
    else setField(map, key, inner);
  }
  return map;
}

function setField(map: Record<string, unknown>, key: string, value: unknown): void {
  if (key !== '__proto__') map[key] = value;
  else Object.defineProperty(map, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Of several maps the first counts. */
function mergedEntries(value: unknown): [string, unknown][] {
  const maps = Array.isArray(value) ? value.toReversed() : [value];
  if (!maps.every(isRecord)) throw new YamlError('"<<" takes a map or a list of maps');
  return maps.flatMap((map) => Object.entries(map));
}
