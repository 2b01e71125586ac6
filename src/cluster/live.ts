import { declaredId, groupKindOf, keyOf, type ObjectId, parseKey, withoutHashSuffix } from '../kubernetes/identity';
import { listAt, type Manifest, textAt } from '../kubernetes/manifest';
import type { Kubectl } from './kubectl';

export const TRACKING_ID = 'argocd.argoproj.io/tracking-id';
/** Argo CD's field manager. Its server-side applies remove only the fields that this one has. */
export const ARGOCD_MANAGER = 'argocd-controller';

/** Those of the objects that exist, by key. */
export async function liveObjects(cluster: Kubectl, keys: readonly string[]): Promise<Map<string, Manifest>> {
  const wanted = new Set(keys);
  const kinds = [...Map.groupBy(keys.map(parseKey), groupKindOf)].map(([kind, ids]) => {
    const { namespace } = ids[0]!;
    const names = ids.map(({ name }) => name);
    return ids.every((id) => id.namespace === namespace) ? cluster.get(kind, names, namespace) : cluster.list(kind);
  });
  const objects = (await Promise.all(kinds)).flat().map((object) => [keyOf(declaredId(object)), object] as const);
  return new Map(objects.filter(([key]) => wanted.has(key)));
}

/** The object that an entry in an Application's status is about. */
export function resourceId(resource: unknown): ObjectId {
  const [group = '', kind = '', name = '', namespace] = ['group', 'kind', 'name', 'namespace'].map((field) =>
    textAt(resource, field),
  );
  return { group, kind, name, namespace };
}

/** The key that the plan has for an object of the cluster. */
export const plannedKey = (id: ObjectId): string => keyOf({ ...id, name: withoutHashSuffix(id) });

/** The objects that these Applications list as theirs. */
export function managedKeys(applications: Iterable<Manifest>): Set<string> {
  const resources = [...applications].flatMap((application) => listAt(application, 'status', 'resources'));
  return new Set(resources.map(resourceId).map(keyOf));
}

/** The name of the Application that last applied the object. */
export function trackerOf({ metadata }: Manifest): string | undefined {
  return /^(?:[^:_]*_)?([^:]+):/.exec(metadata.annotations?.[TRACKING_ID] ?? '')?.[1];
}
