import { listAt, valueAt } from '../../../kubernetes/manifest';
import type { InputObject } from '../../input';
import { changedAmong, describeFields, differ, REFUSED, updateRule } from './rule';
import { isNeverUpdated } from './sync-options';

export const statefulSetChanged = updateRule('stateful-set-changed', ['StatefulSet.apps'], (update, sides) => {
  const fields = changedAmong(update, ['spec.serviceName', 'spec.podManagementPolicy']);
  if (differ(claimTemplates(update.before), claimTemplates(update.after))) fields.push('spec.volumeClaimTemplates');
  if (fields.length === 0 || isNeverUpdated(update.after, sides)) return undefined;
  return {
    change: describeFields(fields),
    effect: REFUSED,
    fix:
      'Keep the old value. Or merge, then run "kubectl delete statefulset NAME --cascade=orphan": its pods and claims ' +
      'stay, and Argo CD creates it again. Claims that exist keep their size and class until you edit them.',
  };
});

/** The API server drops a template's kind and status. */
const claimTemplates = ({ manifest }: InputObject): unknown =>
  listAt(manifest, 'spec', 'volumeClaimTemplates').map((each) => [valueAt(each, 'metadata'), valueAt(each, 'spec')]);
