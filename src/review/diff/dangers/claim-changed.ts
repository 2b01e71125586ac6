import { valueAt } from '../../../kubernetes/manifest';
import { changedIn, describeFields, REFUSED, updateRule } from './rule';
import { isRecreated } from './sync-options';

export const NEW_CLAIM_FIX = 'Keep the old value. Or add a claim with another name, copy the data, and mount that one.';

const MUTABLE = ['resources', 'volumeAttributesClassName'];

export const claimChanged = updateRule('claim-changed', ['PersistentVolumeClaim'], (update, sides) => {
  const fields = [...changedIn(update, 'spec', MUTABLE), ...changedIn(update, 'spec.resources', ['requests'])];
  if (fields.length === 0 || isRecreated(update.after, sides)) return undefined;
  // The cluster has filled these in, and only it knows with what.
  const namesWhatWasChosen = fields.every(
    (path) => /(Class|volume)Name$/.test(path) && !valueAt(update.before.manifest, ...path.split('.')),
  );
  return {
    change: describeFields(fields),
    effect: namesWhatWasChosen ? `${REFUSED} It passes only if the cluster chose that very value.` : REFUSED,
    fix: NEW_CLAIM_FIX,
  };
});
