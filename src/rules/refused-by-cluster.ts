import type { Rule } from './shared/rule';

export const refusedByCluster: Rule = {
  consequence: "The cluster's API server refused it in a dry run.",
  find: ({ cluster }) =>
    [...(cluster?.refusals ?? [])].map(([target, cause]) => ({
      target,
      cause,
      fix: 'Correct what it names. For an immutable field, "diff" says how to replace the object.',
    })),
};
