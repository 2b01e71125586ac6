import { argoApplications, type PlannedDependency, type Plan, type PlannedObject } from '../../dist/plan';
import { parseKey } from '../../kubernetes/identity';
import { floorOf } from '../../ordering/floors';
import { findKeys } from './find';

export interface Place {
  readonly key: string;
  readonly application: string;
  readonly wave: number;
}

export type PlacedNeed = Place & Omit<PlannedDependency, 'to'>;

export interface Explanation extends Omit<PlannedObject, 'cause' | 'needs' | 'pinned'> {
  /** The wave of its Application among the layers; absent for a CRD that stays out of Argo CD. */
  readonly layerWave?: number;
  /** The dependencies that set its wave, each of the one before. */
  readonly chain: readonly PlacedNeed[];
  /** What sets the wave at the end of the chain. `first` is where compact waves start: 1, or 2 for a workload. */
  readonly base: Place & { readonly setBy: 'pin' | 'floor' | 'first' };
  /** Its dependencies that did not decide the wave. */
  readonly otherNeeds: readonly PlacedNeed[];
  /** The keys of the Secrets that its pods read. */
  readonly reads: readonly string[];
}

/** Why each object that fits `query` is where it is. */
export function explain(plan: Plan, query: string): Explanation[] {
  const byKey = new Map(plan.objects.map((object) => [object.key, object]));
  const placed = ({ to, relation, reason }: PlannedDependency): PlacedNeed[] => {
    const target = byKey.get(to);
    return target ? [{ ...placeOf(target), relation, reason }] : [];
  };

  const found = new Set(findKeys(plan, query));
  return plan.objects
    .filter(({ key }) => found.has(key))
    .map((object) => {
      const { cause, needs = [], pinned: _pinned, ...facts } = object;
      // A Set visits what is added on the way, and each object once.
      const path = new Set([object]);
      for (const step of path) if (step.cause) path.add(byKey.get(step.cause.to) ?? step);
      const last = [...path].at(-1)!;
      const setBy = last.pinned ? 'pin' : last.wave === floorOf(parseKey(last.key)) ? 'floor' : 'first';
      return {
        ...facts,
        layerWave: argoApplications(plan).find(({ name }) => name === object.application)?.wave,
        chain: [...path].flatMap((step) => (step.cause ? placed(step.cause) : [])),
        base: { ...placeOf(last), setBy },
        otherNeeds: needs.filter(({ to }) => to !== cause?.to).flatMap(placed),
        reads: (plan.secrets ?? []).filter(({ readers }) => readers?.includes(object.key)).map(({ key }) => key),
      };
    });
}

function placeOf({ key, application, wave }: PlannedObject): Place {
  return { key, application, wave };
}
