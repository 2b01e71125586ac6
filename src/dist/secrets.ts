import { type Credential, secretKeyOf, type SecretUse } from '../kubernetes/credentials';
import { sortedUnique } from '../util/collections';
import type { Plan } from './plan';

/** All that a plan knows of one Secret. */
export interface PlannedSecret extends SecretUse {
  readonly credential?: Credential;
}

export function plannedSecrets({ credentials, secrets = [] }: Plan): PlannedSecret[] {
  const uses = new Map(secrets.map((use) => [use.key, use]));
  const declared = new Map(credentials.map((credential) => [secretKeyOf(credential), credential]));
  return sortedUnique([...uses.keys(), ...declared.keys()]).map((key) => ({
    key,
    ...uses.get(key),
    credential: declared.get(key),
  }));
}

/** The names of the random values that a Secret holds, plain or hashed. */
export function valueNamesOf(credential: Credential | undefined): string[] {
  return Object.values(credential?.generate ?? {}).flatMap((recipe) =>
    'literal' in recipe ? [] : 'random' in recipe ? recipe.random : recipe.bcrypt,
  );
}

/** The addresses of the users whose passwords it holds. */
export function usersOf({ logins }: Plan, credential: Credential | undefined): string[] {
  return logins.filter(({ password }) => valueNamesOf(credential).includes(password)).map(({ email }) => email);
}

/** The other Secrets that hold one of its values. */
export function partnersOf({ credentials }: Plan, credential: Credential | undefined): Credential[] {
  const own = valueNamesOf(credential);
  return credentials.filter((other) => other !== credential && valueNamesOf(other).some((name) => own.includes(name)));
}

/** Workloads in the rounds in which they are installed. Those that the plan does not have come last. */
export function inRounds({ applications, objects }: Plan, workloads: readonly string[]): string[][] {
  const placed = workloads.map((key) => {
    const object = objects.find((each) => each.key === key);
    const layer = applications.find(({ name }) => name === object?.application);
    return { key, layer: layer?.wave ?? Number.MAX_SAFE_INTEGER, wave: object?.wave ?? 0 };
  });
  placed.sort((a, b) => a.layer - b.layer || a.wave - b.wave);
  return [...Map.groupBy(placed, ({ layer, wave }) => `${layer} ${wave}`).values()].map((round) =>
    round.map(({ key }) => key),
  );
}
