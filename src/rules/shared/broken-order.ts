import { displayKey } from '../../kubernetes/identity';
import { type Dependency, type EdgeRule, findDependencies } from '../../ordering/edges';
import { timing } from '../../ordering/order';
import type { CheckedObject, CheckedSet } from './checked-set';
import { oncePerSet } from './make-set';
import type { Problem } from './rule';

export interface PlacedEdge {
  readonly edge: Dependency;
  readonly from: CheckedObject;
  readonly to: CheckedObject;
  /** When `to` is applied, as seen from `from`. */
  readonly arrives: ReturnType<typeof timing>;
}

/** When `to` is applied, as seen from `from`: by Application, then by phase, then by wave. */
export function arrival(from: CheckedObject, to: CheckedObject): PlacedEdge['arrives'] {
  const stage = timing(from, to);
  if (stage !== 'together' || from.wave === to.wave) return stage;
  return to.wave < from.wave ? 'earlier' : 'later';
}

export const placedEdges = oncePerSet(({ index }): PlacedEdge[] =>
  findDependencies(index).map((edge) => {
    const [from, to] = [index.get(edge.from)!, index.get(edge.to)!];
    return { edge, from, to, arrives: arrival(from, to) };
  }),
);

/** The dependencies of these kinds that the waves break. */
export function brokenEdges(set: CheckedSet, ...rules: EdgeRule[]): PlacedEdge[] {
  return placedEdges(set).filter(({ edge, from, to, arrives }) => {
    if (!rules.includes(edge.rule) || (edge.optional && timing(from, to) === 'later')) return false;
    return arrives === 'later' || (arrives === 'together' && edge.relation === 'after');
  });
}

/** Where an object is applied, with its Application only if that differs from the other's. */
export function describePlace({ layer, hook, wave }: CheckedObject, other: CheckedObject): string {
  if (layer !== other.layer) return `${layer.name}, the Application of wave ${layer.wave}`;
  return `${hook ? `${hook} ` : ''}wave ${wave}`;
}

/** One problem for each object, which names the last of the things that it has to wait for. */
export function orderProblems(
  edges: readonly PlacedEdge[],
  isError: (edge: PlacedEdge) => boolean = () => true,
): Problem[] {
  return [...Map.groupBy(edges, ({ from }) => from)].map(([from, all]) => {
    const errors = all.filter(isError);
    const own = errors.length > 0 ? errors : all;
    const { edge, to } = own.reduce((last, next) => (arrival(last.to, next.to) === 'later' ? next : last));
    const more = own.length > 1 ? `; likewise ${own.length - 1} more` : '';
    return {
      target: from,
      severity: errors.length > 0 ? 'error' : 'warning',
      cause:
        `it is in ${describePlace(from, to)}, but must come ${edge.relation} ${displayKey(to.key)} ` +
        `in ${describePlace(to, from)}: ${edge.reason}${more}`,
      fix: 'Move it to a later sync wave or Application, or what it waits for to an earlier one.',
    };
  });
}
