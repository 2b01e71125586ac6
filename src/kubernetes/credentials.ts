import { sortedUnique } from '../util/collections';
import type { Reference } from './facts';
import { makeKey } from './identity';

/** How `bootstrap` fills one key of a Secret. Keys that name the same `random` get the same value. */
export type ValueRecipe =
  | { readonly literal: string }
  | { readonly random: string }
  /** The bcrypt hash of a random value. */
  | { readonly bcrypt: string };

/** A Secret that must exist in the cluster. Never its values. */
export interface Credential {
  readonly namespace: string;
  readonly name: string;
  readonly keys: readonly string[];
  /** Absent when the user provides the Secret. */
  readonly generate?: Readonly<Record<string, ValueRecipe>>;
  /** A server's volume was set up with it, so a new value would lock the clients out. Kubernetes then refuses one. */
  readonly immutable?: true;
  /** The claims of the volumes that take no other value. `bootstrap` generates nothing once one has been used. */
  readonly claims?: readonly string[];
}

/** A user whose password `bootstrap` shows once. */
export interface Login {
  readonly email: string;
  /** The name of the random value that is the password. */
  readonly password: string;
}

/** A bundled server that keeps a Secret's values in its volume, so that they must be changed there too. */
export interface CredentialServer {
  readonly engine: 'mysql' | 'postgres' | 'seaweedfs';
  /** The key of its workload. */
  readonly workload: string;
  readonly container: string;
  /** The Secret's key for the user's name or the access key. Without one, the user is `root`. */
  readonly userKey?: string;
  readonly passwordKey: string;
}

/** What the planned objects do with one Secret. Each object is given by its key. */
export interface SecretUse {
  readonly key: string;
  /** The workloads whose pods read or mount it. */
  readonly readers?: readonly string[];
  /** The object that a controller makes it from, such as an ExternalSecret or a Certificate. */
  readonly madeFrom?: string;
  readonly server?: CredentialServer;
}

/** The keys of the Secrets that pods read or mount. An image pull Secret is the kubelet's, which reads it at each pull. */
export function secretsRead(references: readonly Reference[] = []): string[] {
  const read = references.filter(({ to, slot }) => to.startsWith('Secret/') && slot !== 'imagePullSecrets');
  return sortedUnique(read.map(({ to }) => to));
}

export const secretKeyOf = ({ namespace, name }: Pick<Credential, 'namespace' | 'name'>): string =>
  makeKey('Secret', namespace, name);
