import { displayKey } from '../kubernetes/identity';
import { textAt } from '../kubernetes/manifest';
import { arrival, describePlace, placedEdges } from './shared/broken-order';
import type { CheckedObject, CheckedSet } from './shared/checked-set';
import type { Rule } from './shared/rule';

/** It names its volume, or a class in the set that does not wait. */
function bindsAtOnce({ facts, manifest }: CheckedObject, { index }: CheckedSet): boolean {
  if (textAt(manifest, 'spec', 'volumeName')) return true;
  const storageClass = index.get(facts.references?.find(({ slot }) => slot === 'storageClassName')?.to ?? '');
  return storageClass !== undefined && textAt(storageClass.manifest, 'volumeBindingMode') !== 'WaitForFirstConsumer';
}

export const claimBeforeConsumer: Rule = {
  consequence: 'On WaitForFirstConsumer storage a claim is Pending until a pod uses it, so its wave never ends.',
  *find(set) {
    const mounts = placedEdges(set).filter(
      ({ edge, to }) => edge.rule === 'reference' && to.facts.kind === 'PersistentVolumeClaim',
    );
    for (const [claim, edges] of Map.groupBy(mounts, ({ to }) => to)) {
      if (edges.some(({ arrives }) => arrives !== 'earlier') || bindsAtOnce(claim, set)) continue;
      const first = edges
        .map(({ from }) => from)
        .reduce((best, next) => (arrival(best, next) === 'earlier' ? next : best));
      yield {
        target: claim,
        cause: `it is in ${describePlace(claim, first)}, but its first consumer, ${displayKey(first.key)}, is in ${describePlace(first, claim)}`,
        fix: 'Give the claim the wave and the Application of its first consumer.',
      };
    }
  },
};
