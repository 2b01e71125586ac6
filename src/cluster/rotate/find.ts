import type { Plan } from '../../dist/plan';
import { type PlannedSecret, plannedSecrets, usersOf } from '../../dist/secrets';
import { didYouMean, UserError } from '../../util/errors';
import { someOf } from '../../util/wording';

export const idOf = (secretKey: string): string => secretKey.replace(/^Secret\//, '');

/** The Secret that `name`, `namespace/name` or a user's address stands for. */
export function findSecret(plan: Plan, query: string): PlannedSecret {
  const named = plannedSecrets(plan).map((secret) => {
    const id = idOf(secret.key);
    return { secret, names: [...usersOf(plan, secret.credential), id.split('/')[1]!, id, secret.key] };
  });
  const found = named.filter(({ names }) => names.some((name) => name.toLowerCase() === query.toLowerCase()));
  if (found.length === 1) return found[0]!.secret;
  if (found.length > 1) {
    const ids = found.map(({ secret }) => idOf(secret.key));
    throw new UserError(`There are several Secrets called ${query}. Name one: ${someOf(ids, 20)}.`);
  }
  if (named.length === 0 && plan.fleet)
    throw new UserError('Each cluster has its own Secrets. Name one with --cluster.');
  const credentials = named.filter(({ secret }) => secret.credential).map(({ names }) => names[0]!);
  const advice =
    didYouMean(
      query,
      named.flatMap(({ names }) => names),
    ) || (credentials.length > 0 ? ` Its credentials are ${someOf(credentials, 20)}.` : '');
  throw new UserError(`This installation has no Secret or user ${query}.${advice}`);
}
