import type { Rule } from './shared/rule';
import { schemaViolations } from './shared/schema-violations';

export const unknownField: Rule = {
  consequence: 'The API server refuses a field that it does not know, or drops it so that it has no effect.',
  find: (set) =>
    schemaViolations(set)
      .filter(({ type }) => type === 'unknown')
      .map(({ target, cause }) => ({ target, cause, fix: 'Correct its spelling or its indentation, or remove it.' })),
};
