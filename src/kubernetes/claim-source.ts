import { recordAt, textAt, valueAt } from './manifest';

/** Set where Kubernetes wrote `volumeName`, and not the claim's author. */
const BOUND_BY_CONTROLLER = 'pv.kubernetes.io/bound-by-controller';

/** Where a claim says that its data comes from, in words; undefined if it asks for an empty volume. */
export function claimSource(claim: unknown): string | undefined {
  const source = valueAt(claim, 'spec', 'dataSourceRef') ?? valueAt(claim, 'spec', 'dataSource');
  if (source) return `the ${textAt(source, 'kind')} ${textAt(source, 'name')}`;
  // Velero may copy files into a new volume, which the spec does not show.
  const restore = textAt(claim, 'metadata', 'labels', 'velero.io/restore-name');
  if (restore) return `the Velero restore ${restore}`;
  const volume = textAt(claim, 'spec', 'volumeName');
  if (volume && !textAt(claim, 'metadata', 'annotations', BOUND_BY_CONTROLLER)) return `the existing volume ${volume}`;
  return recordAt(claim, 'spec', 'selector') && 'an existing volume that it selects';
}
