import { findRelease } from '../../../upstream/releases';
import type { Danger, Pair, Sides } from '../model';
import { claimChanged } from './claim-changed';
import { claimShrunk } from './claim-shrunk';
import { conversionLost } from './conversion-lost';
import { crdIdentityChanged } from './crd-identity-changed';
import { customFieldChanged } from './custom-field-changed';
import { dataRecreated } from './data-recreated';
import { dataRemoved } from './data-removed';
import { dataStranded } from './data-stranded';
import { formatReverted } from './format-reverted';
import { formatUnreadable } from './format-unreadable';
import { immutableFieldChanged } from './immutable-field-changed';
import { jobChanged } from './job-changed';
import { moved } from './moved';
import { neverPruned } from './never-pruned';
import { roleRefChanged } from './role-ref-changed';
import type { DangerRule } from './rule';
import { selectorChanged } from './selector-changed';
import { statefulSetChanged } from './stateful-set-changed';
import { storedVersionDropped } from './stored-version-dropped';
import { unsupportedUpgrade } from './unsupported-upgrade';
import { volumeChanged } from './volume-changed';
import { webhookRemoved } from './webhook-removed';

/** Lost data first, then what stops the sync. */
export const DANGER_RULES: readonly DangerRule[] = [
  dataRemoved,
  dataRecreated,
  dataStranded,
  formatReverted,
  formatUnreadable,
  storedVersionDropped,
  crdIdentityChanged,
  claimChanged,
  claimShrunk,
  volumeChanged,
  statefulSetChanged,
  selectorChanged,
  jobChanged,
  immutableFieldChanged,
  customFieldChanged,
  webhookRemoved,
  moved,
  neverPruned,
  roleRefChanged,
];

export function findDangers(pairs: readonly Pair[], sides: Sides): Danger[] {
  const harmless = findRelease(sides.after.plan?.release?.table)?.upgrade.harmless ?? {};
  const ofObjects = DANGER_RULES.flatMap((rule) =>
    pairs.flatMap(({ before, after }) => {
      const verdict = before && rule.judge({ before, after }, sides);
      if (!verdict) return [];
      const { key, application } = after ?? before;
      return { id: rule.id, object: key, application, ...verdict };
    }),
  );
  const all = [...unsupportedUpgrade(sides), ...conversionLost(pairs, sides), ...ofObjects];
  return all.filter(({ id, object }) => !harmless[`${id} ${object}`]);
}
