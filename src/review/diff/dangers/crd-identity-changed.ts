import { CRD } from '../../../kubernetes/identity';
import { changedAmong, describeFields, REFUSED, updateRule } from './rule';

export const crdIdentityChanged = updateRule('crd-identity-changed', [CRD], (update) => {
  const fields = changedAmong(update, ['spec.scope', 'spec.names.kind']);
  if (fields.length === 0) return undefined;
  return {
    change: describeFields(fields),
    effect: REFUSED,
    fix: 'Export its objects, delete the CRD by hand, which deletes them all, then merge and create them again.',
  };
});
