import { type Manifest, textAt } from './manifest';

/** The kinds that find their pods by a selector which the user writes, and which is fixed from then on. */
export const SELECTING_WORKLOADS = ['Deployment.apps', 'DaemonSet.apps', 'ReplicaSet.apps', 'StatefulSet.apps'];

/** A StatefulSet whose claims go when it does. */
export function deletesItsClaims(manifest: Manifest | undefined): boolean {
  const policy = textAt(manifest, 'spec', 'persistentVolumeClaimRetentionPolicy', 'whenDeleted');
  return manifest?.kind === 'StatefulSet' && policy === 'Delete';
}
