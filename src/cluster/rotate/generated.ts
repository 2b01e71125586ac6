import { isDeepStrictEqual } from 'node:util';
import { partnersOf, valueNamesOf } from '../../dist/secrets';
import { type Credential, secretKeyOf } from '../../kubernetes/credentials';
import { declaredId, keyOf } from '../../kubernetes/identity';
import type { Manifest } from '../../kubernetes/manifest';
import { credentialId } from '../../plan/credentials';
import { findSecrets, secretValue } from '../bootstrap/secrets';
import type { Step } from '../bootstrap/step';
import { type FirstLogin, generatedSecret, type Recipes, Values } from '../generated-values';
import type { Kubectl } from '../kubectl';
import type { Target } from '../target';
import { deleteJournal, journalName, readJournal, writeJournal } from './journal';

/** How Secrets get their new values. */
export interface Renewal {
  /** The keys of the Secrets. */
  readonly secrets: readonly string[];
  /** The named Secret as it was and as it will be. */
  readonly former?: Manifest;
  readonly wanted: Manifest;
  readonly resumed: boolean;
  /** Before anything changes, once the server takes the new values, and after all else. */
  readonly steps: Readonly<Record<'begin' | 'write' | 'end', readonly Step[]>>;
}

/** New values for a generated Secret, and for the keys of other Secrets that must agree with it. */
export async function generatedRenewal(
  target: Target,
  credential: Credential,
  onLogin: (login: FirstLogin) => void,
): Promise<Renewal> {
  const { plan, cluster } = target;
  const [live, journal] = await Promise.all([
    findSecrets({ ...target, plan: { ...plan, credentials: [credential, ...partnersOf(plan, credential)] } }),
    readJournal(cluster, credential),
  ]);
  const names = valueNamesOf(credential);
  const values = new Values(Object.entries(journal?.values ?? {}));
  const changes = [...live].flatMap(([each, current]) => {
    const former = current ?? journal?.former.find((secret) => keyOf(declaredId(secret)) === secretKeyOf(each));
    // `bootstrap` copies the value when it makes that one.
    if (!former && each !== credential) return [];
    const recipes: Recipes = Object.fromEntries(
      Object.entries(each.generate!).filter(([key, recipe]) =>
        'literal' in recipe
          ? secretValue(former, key) === undefined
          : names.includes('random' in recipe ? recipe.random : recipe.bcrypt),
      ),
    );
    return { each, current, former, recipes, wanted: generatedSecret(plan, each, values.fill(recipes), former) };
  });

  const stored = changes
    .flatMap(({ recipes }) => Object.values(recipes))
    .flatMap((recipe) => ('random' in recipe ? recipe.random : []));
  const journalId = `${credential.namespace}/${journalName(credential)}`;
  const begin: Step = {
    description: `keep the new values in the Secret ${journalId}, to go on from after an interruption`,
    apply: () =>
      writeJournal(cluster, credential, {
        values: Object.fromEntries(stored.map((name) => [name, values.of(name)])),
        former: changes.flatMap(({ former }) => former ?? []),
      }),
  };
  const write = changes.map(({ each, current, recipes, wanted }): Step => {
    return {
      description: `change ${Object.keys(recipes).join(' and ')} in the Secret ${credentialId(each)}`,
      async apply() {
        await replace(cluster, current, wanted);
        values.loginsIn(plan, recipes).forEach(onLogin);
      },
    };
  });
  const end: Step = { description: `delete the Secret ${journalId}`, apply: () => deleteJournal(cluster, credential) };
  const { former, wanted } = changes.find(({ each }) => each === credential)!;
  return {
    secrets: changes.map(({ each }) => secretKeyOf(each)),
    former,
    wanted,
    resumed: journal !== undefined,
    steps: { begin: journal ? [] : [begin], write, end: [end] },
  };
}

async function replace(cluster: Kubectl, current: Manifest | undefined, wanted: Manifest): Promise<void> {
  if (!current) return cluster.create(wanted);
  if (isDeepStrictEqual(current.data, wanted.data)) return;
  // With --force, it deletes and creates.
  await cluster.run(['replace', `--force=${current.immutable === true}`, '--filename=-'], JSON.stringify(wanted));
}
