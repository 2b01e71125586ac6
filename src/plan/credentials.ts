import { type Credential, type CredentialServer, secretsRead, type SecretUse } from '../kubernetes/credentials';
import type { Labels } from '../kubernetes/manifest';
import { sortedUnique } from '../util/collections';
import { UserError } from '../util/errors';
import type { Subject } from '../ordering/object-index';
import type { LayerRef } from '../ordering/order';

/** A Secret that must be in the cluster, and who says so. */
export interface Declared<Layer extends LayerRef = LayerRef> {
  readonly credential: Credential;
  /** `upstream` is for one that takes the place of a Secret with public values. */
  readonly by: 'upstream' | 'setting' | 'program';
  /** Where an object that fetches it belongs, if not with the others. */
  readonly fetchedAt?: { readonly layer: Layer; readonly component: string; readonly annotations: Labels };
}

export const credentialId = ({ namespace, name }: Pick<Credential, 'namespace' | 'name'>): string =>
  `${namespace}/${name}`;

/** Each Secret once. Settings may each need some of its keys, and the program's word is the last. */
export function mergedCredentials<T extends Declared>(all: readonly T[]): T[] {
  const byId = new Map<string, T>();
  for (const each of all) {
    const id = credentialId(each.credential);
    const earlier = each.by === 'program' ? undefined : byId.get(id);
    if (earlier && (earlier.credential.generate ?? each.credential.generate))
      throw new UserError(
        `A setting refers to the Secret ${id}, which Kubeflow uses for itself. Give yours another name.`,
      );
    const keys = earlier && sortedUnique([...earlier.credential.keys, ...each.credential.keys]);
    byId.set(id, keys ? { ...earlier, ...each, credential: { ...each.credential, keys } } : each);
  }
  return [...byId.values()];
}

export function secretUses(
  objects: readonly Subject[],
  servers: ReadonlyMap<string, CredentialServer> = new Map(),
): SecretUse[] {
  const bySecret = (secretsOf: (object: Subject) => readonly string[]): Map<string, { readonly by: string }[]> =>
    Map.groupBy(
      objects.flatMap((object) => secretsOf(object).map((secret) => ({ secret, by: object.key }))),
      ({ secret }) => secret,
    );
  const readers = bySecret(({ facts }) => (facts.pod ? secretsRead(facts.references) : []));
  const makers = bySecret(({ facts }) => facts.provides?.filter((key) => key.startsWith('Secret/')) ?? []);
  return sortedUnique([...readers.keys(), ...makers.keys()]).map((key) => ({
    key,
    readers: readers.get(key)?.map(({ by }) => by),
    madeFrom: makers.get(key)?.[0]?.by,
    server: servers.get(key),
  }));
}
