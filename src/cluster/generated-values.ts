import { randomInt } from 'node:crypto';
import { hashSync } from 'bcryptjs';
import { LAST_APPLIED } from '../argocd/annotations';
import { ROOT_LABEL } from '../argocd/labels';
import type { Plan } from '../dist/plan';
import type { Credential, ValueRecipe } from '../kubernetes/credentials';
import { type Labels, type Manifest, recordAt } from '../kubernetes/manifest';

export interface FirstLogin {
  readonly email: string;
  readonly password: string;
}

/** By the key of the Secret that each fills. */
export type Recipes = Readonly<Record<string, ValueRecipe>>;

// Letters and digits are safe in every shell, URL and DSN that upstream pastes them into.
const ALPHABET = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';
/** oauth2-proxy's cookie secret must be exactly this long, or 16 or 24. */
const LENGTH = 32;
const BCRYPT_COST = 12;

const randomText = (): string => Array.from({ length: LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');

/** Random values by name. Each is made when it is first needed, so all that name it agree. */
export class Values {
  private readonly byName: Map<string, string>;

  constructor(known: Iterable<readonly [string, string]> = []) {
    this.byName = new Map(known);
  }

  of(name: string): string {
    if (!this.byName.has(name)) this.byName.set(name, randomText());
    return this.byName.get(name)!;
  }

  fill(recipes: Recipes = {}): Labels {
    const valueOf = (recipe: ValueRecipe): string => {
      if ('literal' in recipe) return recipe.literal;
      return 'random' in recipe ? this.of(recipe.random) : hashSync(this.of(recipe.bcrypt), BCRYPT_COST);
    };
    return Object.fromEntries(Object.entries(recipes).map(([key, recipe]) => [key, valueOf(recipe)]));
  }

  /** The users whose passwords these recipes hash. */
  loginsIn({ logins }: Plan, recipes: Recipes = {}): FirstLogin[] {
    const hashed = Object.values(recipes).flatMap((recipe) => ('bcrypt' in recipe ? recipe.bcrypt : []));
    return logins
      .filter(({ password }) => hashed.includes(password))
      .map(({ email, password }) => ({ email, password: this.of(password) }));
  }
}

/** The Secret with these values. It keeps the other keys, labels and annotations of the one that it replaces. */
export function generatedSecret(
  { root }: Plan,
  { namespace, name, immutable }: Credential,
  values: Labels,
  former?: Manifest,
): Manifest {
  // kubectl's copy of what was last applied holds the former values.
  const { [LAST_APPLIED]: _stale, ...annotations } = former?.metadata.annotations ?? {};
  const encoded = Object.entries(values).map(([key, value]) => [key, Buffer.from(value).toString('base64')]);
  return {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name, namespace, labels: { ...former?.metadata.labels, [ROOT_LABEL]: root }, annotations },
    type: former?.type,
    immutable: immutable ?? former?.immutable,
    data: { ...recordAt(former, 'data'), ...Object.fromEntries(encoded) },
  };
}
