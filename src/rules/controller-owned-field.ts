import { controllerOwnedFields } from '../kubernetes/controller-fields';
import { listAt, valueAt } from '../kubernetes/manifest';
import type { CheckedObject } from './shared/checked-set';
import { errorUnlessPlain, type Rule } from './shared/rule';
import { isIgnored } from './shared/ignored-fields';

type Steps = (string | number)[];

/** The places that a path such as `.webhooks[]?.rules` stands for. */
function placesOf(path: string, manifest: unknown): Steps[] {
  const [list = [], rest] = path.split('[]?').map((part) => part.slice(1).split('.'));
  return rest ? listAt(manifest, ...list).map((_, index) => [...list, index, ...rest]) : [list];
}

/** A field that the manifest leaves out does not drift, and neither does a CA bundle that nothing replaces. */
function isContested({ manifest, annotations }: CheckedObject, steps: Steps): boolean {
  const value = valueAt(manifest, ...steps);
  if (steps.at(-1) !== 'caBundle') return value !== undefined && value !== null;
  return Boolean(value) && Object.keys(annotations ?? {}).some((name) => name.startsWith('cert-manager.io/inject-'));
}

export const controllerOwnedField: Rule = {
  consequence: 'A controller overwrites this field, so the Application stays OutOfSync and self-heal fights it.',
  *find(set) {
    const references = set.objects.flatMap(({ facts }) => facts.references ?? []);
    const autoscaled = new Set(references.filter(({ slot }) => slot === 'scaleTargetRef').map(({ to }) => to));
    for (const target of set.objects) {
      const { key, facts, manifest } = target;
      const isAggregated =
        facts.kind === 'ClusterRole' && manifest?.aggregationRule && listAt(manifest, 'rules').length > 0;
      for (const path of [...controllerOwnedFields(facts, autoscaled.has(key)), ...(isAggregated ? ['.rules'] : [])]) {
        if (!placesOf(path, manifest).some((steps) => isContested(target, steps) && !isIgnored(target, steps)))
          continue;
        yield {
          target,
          severity: errorUnlessPlain(set),
          cause: `it declares ${path}, and its Application does not ignore that`,
          fix: "Remove the field, or add that path to jqPathExpressions in the Application's ignoreDifferences.",
        };
      }
    }
  },
};
