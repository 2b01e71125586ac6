import { listAt, recordAt, textAt } from '../../../kubernetes/manifest';
import type { InputObject } from '../../input';
import { canonical } from '../canonical';
import { requestedBytes } from './claim-shrunk';
import { changedAmong, describeFields, REFUSED, updateRule } from './rule';
import { isRecreated } from './sync-options';

export const statefulSetChanged = updateRule('stateful-set-changed', ['StatefulSet.apps'], (update, sides) => {
  const fields = changedAmong(update, { 'spec.serviceName': '', 'spec.podManagementPolicy': 'OrderedReady' });
  if (claimTemplates(update.before) !== claimTemplates(update.after)) fields.push('spec.volumeClaimTemplates');
  if (fields.length === 0 || isRecreated(update.after, sides)) return undefined;
  return {
    change: describeFields(fields),
    effect: REFUSED,
    fix:
      'Keep the old value. Or merge, then run "kubectl delete statefulset NAME --cascade=orphan": its pods and claims ' +
      'stay, and Argo CD creates it again. Claims that exist keep their size and class until you edit them.',
  };
});

/** As the API server compares them: with defaults filled in, and sizes by value. */
function claimTemplates({ manifest }: InputObject): string {
  const templates = listAt(manifest, 'spec', 'volumeClaimTemplates').map((template) => ({
    metadata: recordAt(template, 'metadata'),
    ...recordAt(template, 'spec'),
    volumeMode: textAt(template, 'spec', 'volumeMode') ?? 'Filesystem',
    resources: { ...recordAt(template, 'spec', 'resources'), requests: requestedBytes(template) },
  }));
  return canonical(templates);
}
