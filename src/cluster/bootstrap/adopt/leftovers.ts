import { declaredId, displayKey, groupKindOf, keyOf } from '../../../kubernetes/identity';
import { type Manifest, textAt } from '../../../kubernetes/manifest';
import type { Adoption } from '../../../review/adoption';
import type { Mirrors } from '../../../upstream/source';
import { plannedKey, TRACKING_ID } from '../../live';
import type { Target } from '../../target';
import { wantedObjects } from '../../wanted';
import type { Step } from '../step';

const INSTALLATION_ID = 'argocd.argoproj.io/installation-id';

/** Argo CD prunes only what it tracks, so the objects that the new install does without get its mark. */
export async function leftoverSteps(
  target: Target,
  mirrors: Mirrors,
  config: Manifest,
  adoption: Adoption,
  applied: readonly Manifest[],
): Promise<Step[]> {
  const candidates = applied.flatMap((object) => {
    const id = declaredId(object);
    const heir = adoption.heirOf(id, object);
    return heir ? { id, heir } : [];
  });
  // Only its content tells which hash suffix a generated name has in Git.
  const keys = new Set(candidates.map(({ id }) => plannedKey(id)));
  const generated = target.plan.objects.filter(({ key }) => keys.has(key));
  const wanted = await wantedObjects(target, mirrors, generated);
  const installation = textAt(config, 'data', 'installationID');
  return candidates
    .filter(({ id }) => wanted.get(plannedKey(id))?.metadata.name !== id.name)
    .map(({ id, heir }) => {
      const tracking = `${heir}:${id.group}/${id.kind}:${id.namespace ?? ''}/${id.name}`;
      const annotations = { [TRACKING_ID]: tracking, [INSTALLATION_ID]: installation };
      return {
        description: `mark ${displayKey(keyOf(id))} for Argo CD to delete`,
        apply: () => target.cluster.mergePatch(groupKindOf(id), { ...id }, { metadata: { annotations } }),
      };
    });
}
