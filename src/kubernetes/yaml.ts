import { defineScalarTag, dump, DUMP_SCHEMA, NOT_RESOLVED } from 'js-yaml';
import { UserError } from '../util/errors';
import { copyOf } from '../util/merge';
import { withBareIntegers } from './long-integers';
import { YamlError } from './yaml/refusals';
import { Budget } from './yaml/limits';
import { documentsIn } from './yaml/stream';

/** Text that Go reads as a number or a date although neither YAML version does, such as 0X1F, 1_0e3 or 2026-1-2. */
const goLookalikeTag = defineScalarTag<null>('!go', {
  implicit: true,
  implicitFirstChars: [...'+-.0123456789'],
  resolve: (source) =>
    /^[-+]?(0[xob][-+]?[\da-f]+|(\d+\.?\d*|\.\d+)(e[-+]?\d+)?)$|^\d{4}-\d\d?-\d\d?($|[t ])/i.test(
      source.replaceAll('_', ''),
    )
      ? null
      : NOT_RESOLVED,
  identify: () => false,
});

const WRITE_SCHEMA = DUMP_SCHEMA.withTags(goLookalikeTag);

/** The documents of a YAML or JSON text as kubectl reads them, without the empty ones. `origin` names it in errors. */
export function parseYamlDocuments(text: string, origin = 'The text', budget = new Budget(origin)): unknown[] {
  try {
    return [...documentsIn(text, budget)];
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    throw new UserError(`${origin}:${error.line + 1} is not valid YAML: ${error.message}. Fix that line.`);
  }
}

export function parseYaml(text: string, origin?: string): unknown {
  return parseYamlDocuments(text, origin)[0];
}

/** YAML in which every string stays a string for Go's parsers. Undefined fields are left out. */
export function toYaml(...documents: readonly unknown[]): string {
  const options = { schema: WRITE_SCHEMA, lineWidth: -1, noRefs: true, seqNoIndent: true };
  // Through JSON, as Kubernetes takes it: js-yaml refuses undefined fields, and objects of another realm or class.
  return documents.map((document) => withBareIntegers(dump(copyOf(document), options))).join('---\n');
}
