import { isTooLargeForClientSideApply, LAST_APPLIED } from '../../../argocd/annotations';
import { CRD, declaredId, groupKindOf, keyOf } from '../../../kubernetes/identity';
import type { Manifest } from '../../../kubernetes/manifest';
import { counted } from '../../../util/wording';
import type { Kubectl } from '../../kubectl';
import { ARGOCD_MANAGER } from '../../live';
import type { Target } from '../../target';
import type { Step } from '../step';
import { appliedFields, applierIndex, KUBECTL } from './applied-fields';

/** The annotation would copy a Secret's values, and a volume cannot lose a field. */
const LEFT_WHOLE = ['Secret', 'PersistentVolume', 'PersistentVolumeClaim'];

/**
 * Argo CD removes only the fields that it takes for its own: those in the last-applied annotation, which a server-side
 * apply does not leave, or, where it applies server-side itself, those of its field manager.
 */
export function handOverSteps({ plan, cluster }: Target, applied: readonly Manifest[]): Step[] {
  const planned = new Set(plan.objects.map(({ key }) => key));
  const annotated: Manifest[] = [];
  const serverSide: Manifest[] = [];
  for (const object of applied) {
    const { apiVersion, kind, metadata } = object;
    const { name, namespace, uid, annotations } = metadata;
    const fields = planned.has(keyOf(declaredId(object))) && !LEFT_WHOLE.includes(kind) && appliedFields(object);
    if (!fields) continue;
    const text = JSON.stringify(fields);
    if (groupKindOf(declaredId(object)) === CRD || isTooLargeForClientSideApply({ bytes: Buffer.byteLength(text) })) {
      if (applierIndex(object, ARGOCD_MANAGER) < 0) serverSide.push(object);
    } else if (!annotations?.[LAST_APPLIED]) {
      // With its UID, it cannot bring back an object that was deleted meanwhile.
      annotated.push({ apiVersion, kind, metadata: { name, namespace, uid, annotations: { [LAST_APPLIED]: text } } });
    }
  }
  const count = annotated.length + serverSide.length;
  if (count === 0) return [];
  const description = `tell Argo CD what kubectl set on ${counted(count, 'object')}, so that it removes the fields that Git lacks`;
  const apply = async (): Promise<void> => {
    if (annotated.length > 0) await cluster.applyParts(annotated);
    for (const object of serverSide) await renameManager(cluster, object);
  };
  return [{ description, apply }];
}

async function renameManager(cluster: Kubectl, object: Manifest): Promise<void> {
  const path = `/metadata/managedFields/${applierIndex(object)}/manager`;
  await cluster.jsonPatch(groupKindOf(declaredId(object)), object.metadata, [
    { op: 'test', path, value: KUBECTL },
    { op: 'replace', path, value: ARGOCD_MANAGER },
  ]);
}
