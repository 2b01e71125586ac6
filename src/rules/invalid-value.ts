import type { Rule } from './shared/rule';
import { schemaViolations } from './shared/schema-violations';

export const invalidValue: Rule = {
  consequence: 'The API server refuses a value that does not fit the schema.',
  find: (set) =>
    schemaViolations(set)
      .filter(({ type }) => type === 'invalid')
      .map(({ target, cause }) => ({
        target,
        cause,
        fix: 'Give the field such a value. In YAML, a string such as "8080", "true" or "no" needs its quotes.',
      })),
};
