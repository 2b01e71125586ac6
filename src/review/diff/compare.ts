import { asAdopted } from './adopted';
import { backupSteps } from './conversions';
import { findDangers } from './dangers';
import { imageChanges } from './images';
import type { InstallationDiff, ObjectChange, Pair, Sides } from './model';
import { objectChange } from './objects';
import { changedPairs, renamesIn } from './pairs';
import { rbacChange } from './rbac';
import { restartsIn } from './restarts';
import { schemaChange } from './schemas';
import { manualSteps } from './steps';

/** All that differs between two versions of an installation. */
export function compare(sides: Sides): InstallationDiff {
  const { before, after } = sides;
  const { pairs, steps } = asAdopted(changedPairs(before.objects, after.objects), sides);
  const objects = objectChanges(pairs);
  const argocd = objectChanges(changedPairs(before.argocd, after.argocd));
  const [old, current] = [before.plan?.release?.name, after.plan?.release?.name];
  return {
    release: old && current && old !== current ? { before: old, after: current } : undefined,
    dangers: findDangers(pairs, sides),
    steps: [...backupSteps(pairs, sides), ...manualSteps(sides, [...objects, ...argocd]), ...steps],
    objects,
    argocd,
    restarts: restartsIn(pairs, objects),
    images: imageChanges(pairs),
    rbac: pairs.flatMap((pair) => rbacChange(pair) ?? []),
    schemas: pairs.flatMap((pair) => schemaChange(pair) ?? []),
  };
}

export function isEmpty({ release, dangers, steps, objects, argocd }: InstallationDiff): boolean {
  return !release && [dangers, steps, objects, argocd].every(({ length }) => length === 0);
}

function objectChanges(pairs: readonly Pair[]): ObjectChange[] {
  const renames = renamesIn(pairs);
  return pairs.flatMap((pair) => objectChange(pair, renames) ?? []);
}
