import { brokenEdges, orderProblems } from './shared/broken-order';
import type { Rule } from './shared/rule';

export const beforeNamespace: Rule = {
  consequence: 'The API server refuses an object whose namespace is not there yet, so the sync never gets that far.',
  // Within a wave Argo CD applies Namespaces first. It does not wait for one that a Profile makes.
  find: (set) =>
    orderProblems(
      brokenEdges(set, 'namespace').filter(({ arrives, to }) => arrives === 'later' || to.facts.kind !== 'Namespace'),
    ),
};
