import { groupKindOf } from '../../../kubernetes/identity';
import { REFUSALS } from './fixed-fields';
import { describeFields, REFUSED, updateRule } from './rule';
import { isNeverUpdated, lineToRecreate, RECREATE_FIX } from './sync-options';

export const immutableFieldChanged = updateRule('immutable-field-changed', Object.keys(REFUSALS), (update, sides) => {
  const { after } = update;
  const fields = REFUSALS[groupKindOf(after.id)]!(update, sides);
  if (fields.length === 0 || isNeverUpdated(after, sides)) return undefined;
  return { change: describeFields(fields), effect: REFUSED, fix: RECREATE_FIX, code: lineToRecreate(after, sides) };
});
