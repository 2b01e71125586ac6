import { groupKindOf } from '../../../kubernetes/identity';
import { textAt } from '../../../kubernetes/manifest';
import type { InputObject } from '../../input';
import { secretData } from '../objects';
import { changedAmong, describeFields, REFUSED, updateRule } from './rule';
import { isRecreated, lineToRecreate, RECREATE_FIX } from './sync-options';

/** The fixed fields of kinds that lose nothing when they are recreated, each with its default. */
const FIXED: Readonly<Record<string, Readonly<Record<string, unknown>>>> = {
  ConfigMap: {},
  Secret: { type: 'Opaque' },
  Service: {},
  'IngressClass.networking.k8s.io': { 'spec.controller': null },
  'PriorityClass.scheduling.k8s.io': { value: 0, preemptionPolicy: 'PreemptLowerPriority' },
  'RuntimeClass.node.k8s.io': { handler: null },
  'StorageClass.storage.k8s.io': {
    provisioner: null,
    parameters: {},
    reclaimPolicy: 'Delete',
    volumeBindingMode: 'Immediate',
  },
};
const FROZEN = { immutable: false, data: {}, binaryData: {} };

export const immutableFieldChanged = updateRule('immutable-field-changed', Object.keys(FIXED), (update, sides) => {
  const [before, after] = [asStored(update.before), asStored(update.after)];
  const fields = changedAmong(
    { before, after },
    {
      ...FIXED[groupKindOf(after.id)],
      ...(before.manifest.immutable === true && FROZEN),
      // A Service that names no address keeps the one that it has.
      ...(textAt(after.manifest, 'spec', 'clusterIP') && !isExternalName(before) && { 'spec.clusterIP': '' }),
    },
  );
  if (fields.length === 0 || isRecreated(after, sides)) return undefined;
  return { change: describeFields(fields), effect: REFUSED, fix: RECREATE_FIX, code: lineToRecreate(after, sides) };
});

const isExternalName = ({ manifest }: InputObject): boolean => textAt(manifest, 'spec', 'type') === 'ExternalName';

function asStored(object: InputObject): InputObject {
  const { id, manifest } = object;
  return id.kind === 'Secret' ? { ...object, manifest: { ...manifest, data: secretData(manifest) } } : object;
}
