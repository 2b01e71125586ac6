import type { Plan } from '../../../src';
import { parseKey, withoutHashSuffix } from '../../../src/kubernetes/identity';
import type { Write } from '../../lab';

const stem = (kindOrPlural: string) =>
  kindOrPlural
    .toLowerCase()
    .replace(/(ies|y|es|e|s)$/, '')
    .replace(/s+$/, '');
const plainName = (name = '') => withoutHashSuffix({ kind: 'ConfigMap', name });

const layersOf = ({ objects }: Plan) =>
  new Map(
    objects.map(({ key, application }) => {
      const { group, kind, namespace, name } = parseKey(key);
      return [[group, stem(kind), namespace, name].join(), application];
    }),
  );

/**
 * For each layer that an installer wrote to, in wave order, when its first and last writes came. From the audit log.
 * A deletion counts for the layer that had the object in `formerPlan`.
 */
export function layerSpans(plan: Plan, writes: readonly Write[], formerPlan = plan) {
  const [current, former] = [layersOf(plan), layersOf(formerPlan)];
  // bootstrap makes the namespaces for its Secrets ahead of every layer.
  const installs = writes.filter(
    ({ actor, resource }) => actor === 'argocd' || (actor === 'user' && resource !== 'namespaces'),
  );
  return plan.applications.flatMap(({ name: layer, wave }) => {
    const times = installs
      .filter(
        ({ verb, group, resource, namespace, name }) =>
          (verb === 'delete' ? former : current).get([group, stem(resource), namespace, plainName(name)].join()) ===
          layer,
      )
      .map(({ time }) => time);
    return times.length > 0 ? [{ layer, wave, first: times[0]!, last: times.at(-1)!, writes: times.length }] : [];
  });
}

/** Each layer's first write comes after the last write of each layer in an earlier wave. */
export function expectLayersInOrder(
  plan: Plan,
  writes: readonly Write[],
  layers = plan.applications.map(({ name }) => name),
  formerPlan = plan,
) {
  const spans = layerSpans(plan, writes, formerPlan);
  expect(spans.map(({ layer }) => layer)).toEqual(layers);
  expect(spans.filter(({ wave, first }) => spans.some((other) => other.wave < wave && first <= other.last))).toEqual(
    [],
  );
}
