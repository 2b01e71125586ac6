import type { IConstruct } from 'constructs';
import type { UserDependency } from '../ordering/order';
import { append } from '../util/collections';
import { UserError } from '../util/errors';
import type { ModelObject } from '../plan/model';
import { UpstreamObject } from './upstream-object';

/** What `addDependency` asked for, between any constructs of the installation `root`, in linear time and size. */
export function dependenciesIn(root: IConstruct, objects: ReadonlyMap<IConstruct, ModelObject>): UserDependency[] {
  const pairs = root.node.findAll().flatMap((from) => from.node.dependencies.map((to) => ({ from, to })));
  if (pairs.length === 0) return [];
  const foreign = pairs.find(({ to }) => !to.node.scopes.includes(root));
  if (foreign) {
    throw new UserError(
      `${foreign.from.node.path} depends on ${foreign.to.node.path || 'the app'}, which is outside ${root.node.path}. ` +
        'Argo CD orders only within one installation, so remove that dependency.',
    );
  }

  const members = membersOf(root, objects);
  const sizeOf = (construct: IConstruct): number => members.get(construct)?.length ?? 0;
  const keysIn = (constructs: ReadonlySet<IConstruct>): Set<string> =>
    new Set([...constructs].flatMap((construct) => members.get(construct) ?? []));
  // Pairs that share their larger side become one dependency, so that side is listed once.
  const fansIn = ({ from, to }: (typeof pairs)[number]): boolean =>
    from.node.scopes.includes(to) || sizeOf(to) > sizeOf(from);
  const fansOut = (pair: (typeof pairs)[number]): boolean => !fansIn(pair) && sizeOf(pair.from) > 1;

  const dependency = (group: typeof pairs): UserDependency => {
    const from = new Set(group.map((pair) => pair.from));
    const to = new Set(group.map((pair) => pair.to));
    const [dependents, prerequisites] = [keysIn(from), keysIn(to)];
    // Where one holds the other, the part waits for the rest of the whole, or the rest for the part.
    if (fansIn(group[0]!)) for (const key of dependents) prerequisites.delete(key);
    else for (const key of prerequisites) dependents.delete(key);
    const reason = `${describe(from)} depend${from.size === 1 ? 's' : ''} on ${describe(to)}`;
    return { dependents: [...dependents], prerequisites: [...prerequisites], reason };
  };
  return [
    ...Map.groupBy(pairs.filter(fansIn), ({ to }) => to).values(),
    ...Map.groupBy(pairs.filter(fansOut), ({ from }) => from).values(),
    ...pairs.filter((pair) => !fansIn(pair) && !fansOut(pair)).map((pair) => [pair]),
  ]
    .map(dependency)
    .filter(({ dependents, prerequisites }) => dependents.length > 0 && prerequisites.length > 0);
}

/** The keys of the objects in each construct. The installation itself stands for upstream's objects. */
function membersOf(root: IConstruct, objects: ReadonlyMap<IConstruct, ModelObject>): Map<IConstruct, string[]> {
  const members = new Map<IConstruct, string[]>();
  for (const [construct, { key, upstream }] of objects) {
    const movedTo = construct instanceof UpstreamObject && construct.targetLayer;
    const holders = movedTo ? [...movedTo.node.scopes, construct] : construct.node.scopes;
    for (const holder of holders) if (upstream || holder !== root) append(members, holder, key);
  }
  return members;
}

function describe(constructs: ReadonlySet<IConstruct>): string {
  const [first] = constructs;
  return constructs.size === 1 ? first!.node.path : `${first!.node.path} and ${constructs.size - 1} more`;
}
