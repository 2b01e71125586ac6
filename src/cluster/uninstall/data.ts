import { ROOT_LABEL } from '../../argocd/labels';
import {
  CRD,
  declaredId,
  displayKey,
  groupKindOf,
  keyOf,
  makeKey,
  type ObjectId,
  parseKey,
} from '../../kubernetes/identity';
import { listAt, type Manifest, textAt } from '../../kubernetes/manifest';
import { UserError } from '../../util/errors';
import { findSecrets } from '../bootstrap/secrets';
import { pollUntil } from '../status/follow';
import type { Target } from '../target';

const PROFILES = 'profiles.kubeflow.org';

function ownershipIn({ plan }: Target): (object: Manifest) => boolean {
  const planned = new Set(plan.objects.map(({ key }) => key));
  const layers = new Set(plan.applications.map(({ name }) => name));
  // What left the plan earlier still carries the name of the Application that installed it.
  return (object) =>
    planned.has(keyOf(declaredId(object))) ||
    layers.has(object.metadata.annotations?.['argocd.argoproj.io/tracking-id']?.split(':')[0] ?? '');
}

function instancesOf({ cluster }: Target, data: readonly ObjectId[]): Promise<Manifest[]> {
  const kinds = data.filter((id) => groupKindOf(id) === CRD).map(({ name }) => name);
  return kinds.length > 0 ? cluster.list(kinds.join()) : Promise.resolve([]);
}

/** What uninstalling keeps, in an order in which it can be deleted. */
export async function findData(target: Target): Promise<ObjectId[]> {
  const { cluster, plan } = target;
  const planned = new Set(plan.objects.map(({ key }) => key));
  const isOurs = ownershipIn(target);
  const [crds, allProfiles, allNamespaces, allClaims, secrets] = await Promise.all([
    cluster.names('customresourcedefinitions'),
    cluster.list(PROFILES),
    cluster.list('namespaces'),
    cluster.list('persistentvolumeclaims'),
    findSecrets(target),
  ]);
  // Profiles made in the dashboard count too: they would go with their CRD.
  const profiles = allProfiles.filter((profile) => planned.has(`${CRD}/${PROFILES}`) || isOurs(profile));
  const profileUids = new Set(profiles.map(({ metadata }) => metadata.uid));
  const namespaces = allNamespaces.filter(
    (namespace) =>
      isOurs(namespace) ||
      listAt(namespace, 'metadata', 'ownerReferences').some((owner) => profileUids.has(textAt(owner, 'uid'))),
  );
  const namespaceNames = new Set(namespaces.map(({ metadata }) => metadata.name));
  const claims = allClaims.filter((claim) => isOurs(claim) || namespaceNames.has(claim.metadata.namespace!));
  const credentials = [...secrets.values()].flatMap((secret) =>
    secret?.metadata.labels?.[ROOT_LABEL] === plan.root ? secret : [],
  );
  return [
    ...[...profiles, ...claims, ...credentials, ...namespaces].map(declaredId),
    ...crds
      .map((name) => `${CRD}/${name}`)
      .filter((key) => planned.has(key))
      .map(parseKey),
  ];
}

/** Leaves out the CRDs of each API group in which someone else has objects, such as another team's Certificates. */
export async function withoutSharedCrds(
  target: Target,
  data: readonly ObjectId[],
  tell: (line: string) => void,
): Promise<ObjectId[]> {
  const keys = new Set(data.map(keyOf));
  const isOurs = ownershipIn(target);
  const goesAnyway = (object: Manifest): boolean => {
    const { namespace } = object.metadata;
    if (isOurs(object) || keys.has(keyOf(declaredId(object)))) return true;
    return namespace
      ? keys.has(makeKey('Namespace', undefined, namespace))
      : listAt(object, 'metadata', 'ownerReferences').length > 0;
  };
  const foreign = (await instancesOf(target, data)).filter((object) => !goesAnyway(object)).map(declaredId);
  const shared = Map.groupBy(foreign, ({ group }) => group);
  for (const [group, [first]] of shared)
    tell(`The CRDs of ${group} stay: ${displayKey(keyOf(first!))} is not part of this installation.`);
  return data.filter((id) => groupKindOf(id) !== CRD || !shared.has(id.name.slice(id.name.indexOf('.') + 1)));
}

/** Deletes what `findData` found, once the controllers are gone. */
export async function deleteData(
  target: Target,
  data: readonly ObjectId[],
  kept: readonly ObjectId[],
  deadline: number,
): Promise<void> {
  const { cluster } = target;
  const keys = new Set(data.map(keyOf));
  const isDoomed = (object: Manifest): boolean =>
    keys.has(keyOf(declaredId(object))) || keys.has(makeKey('Namespace', undefined, object.metadata.namespace ?? ''));
  // No controller is left to lift its finalizers, which would hold the namespaces and CRDs for ever.
  for (const object of [...(await instancesOf(target, data)), ...(await instancesOf(target, kept)).filter(isDoomed)]) {
    if (listAt(object, 'metadata', 'finalizers').length === 0) continue;
    await cluster.mergePatch(groupKindOf(declaredId(object)), object.metadata, { metadata: { finalizers: null } });
  }

  const batches = [...Map.groupBy(data, (id) => `${groupKindOf(id)}/${id.namespace}`).values()].map((ids) => ({
    resource: groupKindOf(ids[0]!),
    names: ids.map(({ name }) => name),
    namespace: ids[0]!.namespace,
  }));
  for (const { resource, names, namespace } of batches) await cluster.delete(resource, names, namespace);

  let left: Manifest[] = [];
  const isGone = await pollUntil(deadline, async () => {
    left = [];
    for (const { resource, names, namespace } of batches) left.push(...(await cluster.get(resource, names, namespace)));
    return left.length === 0;
  });
  if (isGone) return;
  const names = left.map(({ kind, metadata }) => `${kind}/${metadata.name}`).join(', ');
  throw new UserError(`Still being deleted: ${names}. Look for finalizers on them or on what they hold.`);
}
