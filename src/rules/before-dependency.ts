import { brokenEdges, orderProblems, type PlacedEdge } from './shared/broken-order';
import type { Rule } from './shared/rule';

/** Beside its database a client restarts until that is up. Before it, the client holds the database back. */
function hangs({ edge, from, arrives }: PlacedEdge): boolean {
  // No wave waits for a CronJob's first run.
  if (from.facts.kind === 'CronJob') return false;
  return edge.rule === 'database' ? arrives === 'later' : !edge.optional;
}

export const beforeDependency: Rule = {
  consequence: 'It does not work until what it needs is there, and later waves wait for it to be Healthy.',
  find: (set) => orderProblems(brokenEdges(set, 'reference', 'database'), hangs),
};
