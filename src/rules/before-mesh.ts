import { brokenEdges, orderProblems } from './shared/broken-order';
import type { Rule } from './shared/rule';

export const beforeMesh: Rule = {
  consequence:
    'A pod that starts before Istio is ready gets no sidecar, and stays outside the mesh until it is replaced.',
  find: (set) => orderProblems(brokenEdges(set, 'mesh')),
};
