import type { Credential } from '../kubernetes/credentials';
import type { Labels } from '../kubernetes/manifest';
import { sortedUnique } from '../util/collections';
import { UserError } from '../util/errors';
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
