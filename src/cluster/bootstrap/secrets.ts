import type { Credential } from '../../kubernetes/credentials';
import { type Manifest, textAt } from '../../kubernetes/manifest';
import { sortedUnique } from '../../util/collections';
import { type FirstLogin, generatedSecret, Values } from '../generated-values';
import type { Target } from '../target';
import type { Step } from './step';

export type { FirstLogin };

/** Each credential with the Secret that the cluster has for it, if any. */
export type SecretsFound = ReadonlyMap<Credential, Manifest | undefined>;

export async function findSecrets({ plan, cluster }: Target): Promise<SecretsFound> {
  const found = new Map<Credential, Manifest | undefined>();
  for (const [namespace, credentials] of Map.groupBy(plan.credentials, (credential) => credential.namespace)) {
    const secrets = await cluster.get(
      'secret',
      credentials.map(({ name }) => name),
      namespace,
    );
    for (const credential of credentials)
      found.set(
        credential,
        secrets.find(({ metadata }) => metadata.name === credential.name),
      );
  }
  return found;
}

export function secretValue(secret: Manifest | undefined, key: string): string | undefined {
  const encoded = textAt(secret, 'data', key);
  return encoded === undefined ? undefined : Buffer.from(encoded, 'base64').toString();
}

/** The places that hold each random value, with what the cluster has there now. */
export function storedValues(found: SecretsFound): Map<string, { readonly place: string; readonly value: string }[]> {
  const places = [...found].flatMap(([{ namespace, name, generate = {} }, secret]) =>
    Object.entries(generate).flatMap(([key, recipe]) => {
      const value = secretValue(secret, key);
      return 'random' in recipe && value !== undefined
        ? [{ id: recipe.random, place: `${key} of ${namespace}/${name}`, value }]
        : [];
    }),
  );
  return Map.groupBy(places, ({ id }) => id);
}

/** Creates the missing Secrets. One that exists is never changed, and its values are reused where two must agree. */
export async function secretSteps(
  target: Target,
  found: SecretsFound,
  onLogin: (login: FirstLogin) => void,
): Promise<Step[]> {
  const { plan, cluster } = target;
  const values = new Values([...storedValues(found)].map(([id, places]) => [id, places[0]!.value]));
  const create = async (credential: Credential): Promise<void> => {
    await cluster.create(generatedSecret(plan, credential, values.fill(credential.generate)));
    values.loginsIn(plan, credential.generate).forEach(onLogin);
  };

  const missing = [...found].filter(([{ generate }, secret]) => generate && !secret).map(([credential]) => credential);
  const namespaces = sortedUnique(missing.map(({ namespace }) => namespace));
  const present = (await cluster.get('namespace', namespaces)).map(({ metadata }) => metadata.name);
  return [
    ...namespaces
      .filter((name) => !present.includes(name))
      .map((name) => ({
        description: `create the namespace ${name}`,
        apply: () => cluster.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } }),
      })),
    ...missing.map((credential) => ({
      description: `generate the Secret ${credential.namespace}/${credential.name}`,
      apply: () => create(credential),
    })),
  ];
}
