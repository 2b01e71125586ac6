import type { ObjectId } from '../kubernetes/identity';
import { didYouMean } from '../util/errors';
import { componentOfRole, type RoleName } from './releases/names';

/** By role, `Kind/name` or `Kind/namespace/name`, or `false` if no object plays it. */
export type RoleMap = Readonly<Partial<Record<RoleName, string | false>>>;

export function fitsRole({ kind, namespace, name }: ObjectId, wanted: string): boolean {
  return wanted === `${kind}/${name}` || wanted === `${kind}/${namespace}/${name}`;
}

export interface RoleSearch<T> {
  readonly role: RoleName;
  readonly wanted: string;
  /** The objects of the role's component. */
  readonly among: readonly T[];
  /** Exactly one, if all is well. */
  readonly found: readonly T[];
}

/** Looks for each role that is not absent, in its component, unless the release lacks that component. */
export function searchRoles<T extends ObjectId>(
  roles: RoleMap,
  components: readonly { readonly name: string; readonly objects: readonly T[] }[],
): RoleSearch<T>[] {
  return (Object.entries(roles) as [RoleName, string | false][]).flatMap(([role, wanted]) => {
    const among = components.find(({ name }) => name === componentOfRole(role))?.objects;
    return wanted && among ? { role, wanted, among, found: among.filter((each) => fitsRole(each, wanted)) } : [];
  });
}

export function describeMiss({ role, wanted, among, found }: RoleSearch<ObjectId>): string {
  const component = componentOfRole(role);
  if (found.length > 1) return `${role}: ${component} has several ${wanted}. Write Kind/namespace/name.`;
  const names = among
    .map(({ kind, name }) => `${kind}/${name}`)
    .filter((each) => each.split('/')[0] === kindOf(wanted));
  return `${role}: ${component} has no ${wanted}.${didYouMean(wanted, names)}`;
}

const WORKLOADS = ['Deployment', 'StatefulSet', 'DaemonSet'];

/** Mappings that would cost an object its settings: `false` for one that is there, or an object of another sort. */
export function wrongMappings(
  usual: RoleMap,
  mapped: RoleMap,
  components: readonly { readonly name: string; readonly objects: readonly ObjectId[] }[],
): string[] {
  return searchRoles(usual, components).flatMap(({ role, wanted, found }) => {
    const given = mapped[role];
    if (given === false && found.length > 0)
      return `${role}: false says that no object plays it, but ${componentOfRole(role)} has ${wanted}. Remove this.`;
    const kinds = WORKLOADS.includes(kindOf(wanted)) ? WORKLOADS : [kindOf(wanted)];
    return given && !kinds.includes(kindOf(given)) ? `${role}: use a ${kinds.join(' or ')}, not ${given}.` : [];
  });
}

export const kindOf = (wanted: string): string => wanted.split('/')[0]!;

export function mappingAdvice(role: RoleName, wanted: string): string {
  return (
    `Name the object that plays each in the prop "roles", as in roles: { '${role}': '${kindOf(wanted)}/NAME' }, ` +
    'or give false if none does.'
  );
}
