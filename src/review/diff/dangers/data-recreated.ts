import { groupKindOf } from '../../../kubernetes/identity';
import { deletesItsClaims } from '../../../kubernetes/workloads';
import { updateRule } from './rule';
import { isRecreated } from './sync-options';

// Argo CD never recreates a Namespace or a CRD, whatever its options say.
const KINDS = ['PersistentVolume', 'PersistentVolumeClaim', 'Profile.kubeflow.org'];

export const dataRecreated = updateRule('data-recreated', [...KINDS, 'StatefulSet.apps'], ({ before, after }, sides) =>
  isRecreated(after, sides) &&
  (KINDS.includes(groupKindOf(after.id)) || deletesItsClaims(before.manifest) || deletesItsClaims(after.manifest))
    ? {
        change: 'it has the sync options Replace=true and Force=true',
        effect: 'Argo CD deletes it at every sync, with its data, whatever Prune and Delete say.',
        fix: 'Take those options out.',
      }
    : undefined,
);
