import { brokenEdges, orderProblems } from './shared/broken-order';
import type { Rule } from './shared/rule';

export const beforeCrd: Rule = {
  consequence: 'The API server does not know the kind yet, so the sync never gets as far as its CRD.',
  // Within a wave Argo CD applies CRDs first, and waits until they are established.
  find: (set) => orderProblems(brokenEdges(set, 'crd').filter(({ arrives }) => arrives === 'later')),
};
