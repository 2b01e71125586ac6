import { displayKey } from '../kubernetes/identity';
import { ObjectIndex } from '../ordering/object-index';
import { sortedUnique } from '../util/collections';
import { UserError } from '../util/errors';
import type { Model, ModelObject } from './model';

/** Refuses links to upstream's objects that look whole in the plan, but would lead nowhere in the cluster. */
export function checkDangling(model: Model): void {
  const { objects } = model;
  const [index, shipped] = [new ObjectIndex(objects), new ObjectIndex(model.shipped)];
  const problems = objects.flatMap((object) => [
    ...generatedNameProblems(object, index),
    ...removedServerProblems(object, index, shipped),
  ]);
  if (problems.length > 0) throw new UserError(sortedUnique(problems).join('\n'));
}

/** kustomize adds the hash suffix to references within one build only. */
function generatedNameProblems({ key, facts, upstream }: ModelObject, index: ObjectIndex<ModelObject>): string[] {
  return (facts.references ?? []).flatMap(({ to }) => {
    const generator = index.get(to)?.upstream;
    if (!generator?.original.hashed || generator.build === upstream?.build) return [];
    return (
      `${displayKey(key)} reads ${displayKey(to)}, whose name gets a hash suffix that only the objects of ` +
      `${generator.build.name} learn. Read a ${generator.original.kind} of your own.`
    );
  });
}

/** The facts do not follow a patch to a webhook or a selector, so what is patched gets the benefit of the doubt. */
const isPatched = (object: ModelObject | undefined): boolean => Boolean(object?.upstream?.patches.length);

function removedServerProblems(object: ModelObject, index: ObjectIndex<ModelObject>, shipped: ObjectIndex): string[] {
  const { key, facts, upstream } = object;
  if (!upstream || isPatched(object)) return [];
  const called = (facts.webhooks ?? []).filter(({ failsOpen }) => !failsOpen).map(({ service }) => service);
  return [...called, facts.crd?.conversionService].flatMap((service) => {
    const [server] = shipped.workloadsBehind(service);
    if (!server || isPatched(index.get(service!)) || index.workloadsBehind(service).length > 0) return [];
    const gone = index.get(service!) ? server.key : service!;
    return (
      `${displayKey(key)} calls ${displayKey(gone)}, which is removed or no longer serves it, so requests would be refused. ` +
      `Keep both, remove both, or turn ${server.component} off. If something else serves it, waive 'missing-reference' for the former.`
    );
  });
}
