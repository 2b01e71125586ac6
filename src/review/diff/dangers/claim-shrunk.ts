import { valueAt } from '../../../kubernetes/manifest';
import { parseQuantity } from '../../../kubernetes/quantity';
import { NEW_CLAIM_FIX } from './claim-changed';
import { REFUSED, updateRule } from './rule';
import { isRecreated } from './sync-options';

const sizeOf = (claim: unknown): string => String(valueAt(claim, 'spec', 'resources', 'requests', 'storage'));

export const claimShrunk = updateRule('claim-shrunk', ['PersistentVolumeClaim'], ({ before, after }, sides) =>
  requestedBytes(after.manifest) < requestedBytes(before.manifest) && !isRecreated(after, sides)
    ? {
        change: `its size falls from ${sizeOf(before.manifest)} to ${sizeOf(after.manifest)}`,
        effect: REFUSED,
        fix: NEW_CLAIM_FIX,
      }
    : undefined,
);

/** NaN if the claim gives no valid size. */
export function requestedBytes(claim: unknown): number {
  return Math.round(parseQuantity(sizeOf(claim).trim()) ?? NaN);
}
