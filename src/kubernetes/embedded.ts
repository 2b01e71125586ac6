import { parseYamlDocuments } from './yaml';

/** Digits that a number cannot hold: two such texts could differ and still parse alike. */
const LONG_NUMBER = /\b\d{16,}\b/;
/** A template is not YAML yet, and aliases can expand without bound. */
const TEMPLATE_OR_ALIAS = /\{\{|[\s[{,]\*[\w-]/;
/** Whatever walks the result recurses, so deeper data counts as plain text. */
const MOST_LEVELS = 64;
/** Likewise for text inside text inside text. */
export const MOST_EMBEDDINGS = 3;
/** No object that etcd stores has a longer text, and parsed it could fill the memory. */
const MOST_CHARACTERS = 2_000_000;

const isStructure = (value: unknown): value is object => typeof value === 'object' && value !== null;

const isShallow = (value: unknown, room: number): boolean =>
  !isStructure(value) || (room > 0 && Object.values(value).every((inner) => isShallow(inner, room - 1)));

/** The data in a string that holds JSON or YAML; undefined for any other string. */
export function parseEmbedded(text: string): object | undefined {
  if (text.length > MOST_CHARACTERS || !/^\s*[[{]|\n/.test(text) || LONG_NUMBER.test(text)) return undefined;
  const data = [attempt(() => JSON.parse(text))].find(isStructure) ?? yamlIn(text);
  return isShallow(data, MOST_LEVELS) ? data : undefined;
}

function yamlIn(text: string): object | undefined {
  if (!text.includes('\n') || text.startsWith('#!') || TEMPLATE_OR_ALIAS.test(text)) return undefined;
  const documents = attempt(() => parseYamlDocuments(text)) ?? [];
  if (documents.length === 0 || !documents.every(isStructure)) return undefined;
  return documents.length === 1 ? documents[0] : documents;
}

function attempt<T>(parse: () => T): T | undefined {
  try {
    return parse();
  } catch {
    return undefined;
  }
}
