import { NEW_CLAIM_FIX } from './claim-changed';
import { REFUSED, updateRule, valuesAt } from './rule';
import { isRecreated } from './sync-options';

export const claimShrunk = updateRule('claim-shrunk', ['PersistentVolumeClaim'], (update, sides, written) => {
  const path = 'spec.resources.requests.storage';
  const [old, current] = valuesAt(update, path).map((bytes) => Math.round(Number(bytes)));
  if (!(current! < old!) || isRecreated(update.after, sides)) return undefined;
  return { change: `its size falls from ${valuesAt(written, path).join(' to ')}`, effect: REFUSED, fix: NEW_CLAIM_FIX };
});
