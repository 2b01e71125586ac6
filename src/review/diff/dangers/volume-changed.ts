import { changedIn, describeFields, REFUSED, updateRule, valuesAt } from './rule';
import { isRecreated } from './sync-options';

const MUTABLE = [
  'accessModes',
  'capacity',
  'claimRef',
  'mountOptions',
  'persistentVolumeReclaimPolicy',
  'storageClassName',
  'volumeAttributesClassName',
];

export const volumeChanged = updateRule('volume-changed', ['PersistentVolume'], (update, sides) => {
  const isSetLate = (path: string): boolean =>
    /\.(nodeAffinity|controllerExpandSecretRef)$/.test(path) && valuesAt(update, path)[0] === undefined;
  const fields = [...changedIn(update, 'spec', [...MUTABLE, 'csi']), ...changedIn(update, 'spec.csi', [])].filter(
    (path) => !isSetLate(path),
  );
  if (fields.length === 0 || isRecreated(update.after, sides)) return undefined;
  return {
    change: describeFields(fields),
    effect: REFUSED,
    fix: 'Keep the old value. Or add a volume and a claim with other names, and mount that claim.',
  };
});
