import type { Plan } from '../../dist/plan';
import { inRounds, partnersOf, type PlannedSecret, plannedSecrets, usersOf } from '../../dist/secrets';
import { secretKeyOf } from '../../kubernetes/credentials';
import { findKeys } from './find';

/** Each object is given by its key. */
export interface SecretExplanation {
  readonly key: string;
  /** Who puts it in the cluster: `bootstrap`, the user, a controller, or Argo CD. */
  readonly source: 'generated' | 'provided' | 'controller' | 'object' | 'unknown';
  readonly madeFrom?: string;
  /** The data keys that it is declared to have. */
  readonly keys: readonly string[];
  /** Those whose password it holds. */
  readonly users: readonly string[];
  /** The bundled server whose login it is. */
  readonly server?: string;
  /** The Secrets that hold one of its values too. */
  readonly sharesWith: readonly string[];
  /** In the order of the install. Absent if the plan is too old to say. */
  readonly readers?: readonly string[];
}

/** Where each Secret that fits `query` comes from, and who reads it. */
export function explainSecrets(plan: Plan, query: string): SecretExplanation[] {
  const found = findKeys(plan, query);
  return plannedSecrets(plan)
    .filter(({ key }) => found.includes(key))
    .map((secret) => ({
      key: secret.key,
      source: sourceOf(secret, plan),
      madeFrom: secret.madeFrom,
      keys: secret.credential?.keys ?? [],
      users: usersOf(plan, secret.credential),
      server: secret.server?.workload,
      sharesWith: partnersOf(plan, secret.credential).map(secretKeyOf),
      readers: plan.secrets && inRounds(plan, secret.readers ?? []).flat(),
    }));
}

function sourceOf({ key, credential, madeFrom }: PlannedSecret, { objects }: Plan): SecretExplanation['source'] {
  if (credential?.generate) return 'generated';
  if (madeFrom) return 'controller';
  if (credential) return 'provided';
  return objects.some((object) => object.key === key) ? 'object' : 'unknown';
}
