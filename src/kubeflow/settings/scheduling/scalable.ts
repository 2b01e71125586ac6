import type { ObjectFacts } from '../../../kubernetes/facts';
import type { UpstreamComponent } from '../../../upstream/shipped';
import type { Release } from '../../../upstream/release';

/** Why a workload cannot have several replicas; undefined if it can. */
export function whyAlone(
  { entry }: UpstreamComponent,
  { kind, name, references = [] }: ObjectFacts,
): string | undefined {
  if (kind === 'DaemonSet') return 'a DaemonSet runs one pod on each node';
  if (references.some(({ to }) => to.startsWith('PersistentVolumeClaim/'))) {
    return 'it is the single writer of its volume, and a second replica would corrupt the data; use an external service for high availability';
  }
  if (entry?.scalable?.includes(name)) return undefined;
  return 'it is not known to elect a leader or to share its work, so two replicas could act on the same objects';
}

/** A fork's workloads that may be a scalable one under a new name. Only the user can say. */
export function possiblyRenamed({ entry, objects }: UpstreamComponent, release: Release): string[] {
  const workloads = objects.filter(({ pod }) => pod);
  const isComplete = (entry?.scalable ?? []).every((name) => workloads.some((each) => each.name === name));
  if (isComplete) return [];
  return workloads.filter((each) => each.kind === 'Deployment' && release.isNew(each)).map(({ name }) => name);
}
