import { ApiObject } from 'cdk8s';
import { z } from 'zod';
import type { Credential } from '../../../kubernetes/credentials';
import { credentialId, type Declared } from '../../../plan/credentials';
import type { Model, ModelLayer } from '../../../plan/model';
import { sortBy } from '../../../util/collections';
import { didYouMean, UserError } from '../../../util/errors';
import { dnsName, validate } from '../../../util/validate';
import type { PassTools } from '../../setting';
import { readersOf } from './generated';

/** Names the entry of the store that holds a Secret's keys as its properties. */
export type RemoteKey = (secret: { readonly namespace: string; readonly name: string }) => string;

/** The External Secrets Operator, which must be installed, fills every Secret from a store. */
export interface ExternalSecretsProps {
  readonly mode: 'external-secrets';
  /** The name of the store. */
  readonly store: string;
  /**
   * A `SecretStore` must be in each namespace that has a Secret.
   * @default 'ClusterSecretStore'
   */
  readonly storeKind?: 'ClusterSecretStore' | 'SecretStore';
  /** @default ({ namespace, name }) => `kubeflow/${namespace}/${name}` */
  readonly remoteKey?: RemoteKey;
  /** @default '1h' */
  readonly refreshInterval?: string;
  /**
   * Secrets that you provide in another way, as `namespace/name`.
   * @default - none
   */
  readonly except?: readonly string[];
}

export const externalSecretsSchema = z.strictObject({
  mode: z.literal('external-secrets'),
  store: dnsName,
  storeKind: z.enum(['ClusterSecretStore', 'SecretStore']).default('ClusterSecretStore'),
  remoteKey: z
    .custom<RemoteKey>((value) => typeof value === 'function', 'use a function from { namespace, name } to the key')
    .optional(),
  refreshInterval: z
    .string()
    .regex(/^(\d+[hms])+$/, 'use a duration such as 1h or 15m')
    .default('1h'),
  except: z.array(z.string()).default([]),
});

type Settings = z.output<typeof externalSecretsSchema>;

interface RemoteValue {
  readonly key: string;
  readonly property: string;
}

const defaultRemoteKey: RemoteKey = ({ namespace, name }) => `kubeflow/${namespace}/${name}`;

const ORIGIN = 'secrets';

/** Turns credentials into ExternalSecrets. `bootstrap` no longer looks for them, but still follows the program's recipes. */
export function withExternalSecrets(model: Model, settings: Settings, { layers, author }: PassTools): Model {
  const provided = new Set(model.objects.flatMap(({ facts }) => facts.provides ?? []));
  const isFetched = ({ credential, by }: Declared): boolean =>
    credential.keys.length > 0 &&
    !settings.except.includes(credentialId(credential)) &&
    !(by === 'program' && (credential.generate ?? provided.has(`Secret/${credentialId(credential)}`)));
  const namespaceLayers = new Map(
    model.objects.filter(({ facts }) => facts.kind === 'Namespace').map((each) => [each.facts.name, each.layer]),
  );
  const layerFor = (namespace: string): ModelLayer => {
    const own = namespaceLayers.get(namespace);
    return own && own.wave > layers.infrastructure.wave ? own : layers.infrastructure;
  };

  const agreed = new Map<string, RemoteValue>();
  const fetched = sortBy(model.credentials.filter(isFetched), ({ credential }) => credentialId(credential)).map(
    ({ credential, fetchedAt }) => {
      const { namespace, name } = credential;
      const home = { layer: layerFor(namespace), component: ORIGIN, ...fetchedAt, origin: ORIGIN };
      const [object] = author(
        home,
        (scope) =>
          new ApiObject(scope, name, {
            apiVersion: 'external-secrets.io/v1',
            kind: 'ExternalSecret',
            metadata: { namespace, name, annotations: fetchedAt?.annotations },
            spec: {
              secretStoreRef: { kind: settings.storeKind, name: settings.store },
              refreshInterval: settings.refreshInterval,
              target: {
                name,
                // The Secret outlives both this object and the entry in the store.
                creationPolicy: 'Orphan',
                deletionPolicy: 'Retain',
                immutable: credential.immutable,
                template: templateOf(credential),
              },
              data: remoteData(credential, settings.remoteKey ?? defaultRemoteKey, agreed),
            },
          }),
      );
      return { object: object!, readers: readersOf(model, credential).map(({ key }) => key) };
    },
  );
  const reason = 'this fetches a Secret that it reads';
  return {
    ...model,
    objects: [...model.objects, ...fetched.map(({ object }) => object)],
    dependencies: [
      ...model.dependencies,
      ...fetched.map(({ object, readers }) => ({ dependents: readers, prerequisites: [object.key], reason })),
    ],
    credentials: model.credentials.filter((each) => !isFetched(each)),
  };
}

export function checkExceptions(except: readonly string[], declared: readonly Declared[]): void {
  const credentials = new Map(declared.map(({ credential }) => [credentialId(credential), credential]));
  const known = [...credentials.keys()];
  const randomsOf = (id: string): string[] =>
    Object.values(credentials.get(id)!.generate ?? {}).flatMap((recipe) => ('random' in recipe ? recipe.random : []));
  for (const id of except) {
    if (!credentials.has(id)) {
      const advice = didYouMean(id, known) || ` It has ${known.join(', ')}.`;
      throw new UserError(`secrets.except: this installation would fetch no Secret ${id}.${advice}`);
    }
    const partner = known.find(
      (other) => !except.includes(other) && randomsOf(other).some((value) => randomsOf(id).includes(value)),
    );
    if (partner) throw new UserError(`secrets.except: ${id} and ${partner} share a value. List both, or neither.`);
  }
}

/** Keys that `bootstrap` would give one random value read one remote value: that of the first, kept in `agreed`. */
function remoteData(credential: Credential, remoteKey: RemoteKey, agreed: Map<string, RemoteValue>): object[] {
  const { namespace, name, keys, generate } = credential;
  const key = validate(
    z.string().min(1),
    remoteKey({ namespace, name }),
    `secrets.remoteKey gave no key for ${namespace}/${name}`,
  );
  return keys.flatMap((secretKey) => {
    const recipe = generate?.[secretKey];
    if (recipe && 'literal' in recipe) return [];
    const value = recipe && 'random' in recipe ? recipe.random : `${namespace}/${name}/${secretKey}`;
    if (!agreed.has(value)) agreed.set(value, { key, property: secretKey });
    return { secretKey, remoteRef: agreed.get(value) };
  });
}

/** What the store need not hold: fixed values such as a user name, and the Secret's type. */
function templateOf({ keys, generate = {} }: Credential): object | undefined {
  if (keys.includes('tls.crt') && keys.includes('tls.key')) return { type: 'kubernetes.io/tls' };
  const literals = Object.entries(generate).flatMap(([key, recipe]) =>
    'literal' in recipe ? [[key, recipe.literal.replaceAll('{{', '{{ "{{" }}')] as const] : [],
  );
  return literals.length > 0 ? { mergePolicy: 'Merge', data: Object.fromEntries(literals) } : undefined;
}
