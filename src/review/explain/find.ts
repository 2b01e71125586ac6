import type { Plan } from '../../dist/plan';
import { plannedSecrets, usersOf } from '../../dist/secrets';
import { displayKey, groupKindOf, parseKey, withoutHashSuffix } from '../../kubernetes/identity';
import { didYouMean, UserError } from '../../util/errors';

/**
 * The keys of the objects and Secrets that `name`, `Kind/name` or `Kind/namespace/name` stands for, or a user's
 * address. A miss is an error with the nearest.
 */
export function findKeys(plan: Plan, query: string): string[] {
  const login = plannedSecrets(plan).find(({ credential }) =>
    usersOf(plan, credential).some((email) => email.toLowerCase() === query.toLowerCase()),
  );
  if (login) return [login.key];

  const parts = query.trim().split('/');
  if (parts.length > 3 || parts.includes('')) {
    throw new UserError(`"${query}" names no object. Write name, Kind/name or Kind/namespace/name.`);
  }
  const name = parts.pop()!;
  const [kind, namespace] = [parts[0]?.toLowerCase(), parts[1]];

  const keys = [...plan.objects, ...plannedSecrets(plan)].map(({ key }) => key);
  const ofKind = keys
    .map((key) => ({ key, id: parseKey(key) }))
    .filter(({ id }) => !kind || [id.kind, groupKindOf(id)].some((each) => each.toLowerCase() === kind));
  const found = ofKind.filter(
    ({ id }) =>
      (!namespace || id.namespace === namespace) && [name, withoutHashSuffix({ ...id, name })].includes(id.name),
  );
  if (found.length > 0) return found.map(({ key }) => key);

  const written = (ofKind.length > 0 ? ofKind.map(({ key }) => key) : keys).map((key) => {
    const id = parseKey(key);
    return namespace ? displayKey(key) : kind ? `${id.kind}/${id.name}` : id.name;
  });
  throw new UserError(`The plan has no ${query}.${didYouMean(query, written)}`);
}
