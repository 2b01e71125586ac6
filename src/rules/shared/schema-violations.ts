import { listAt, recordAt, textAt } from '../../kubernetes/manifest';
import { remembering } from '../../util/collections';
import { Budget } from '../../kubernetes/yaml/limits';
import type { CheckedObject, CheckedSet } from './checked-set';
import { oncePerSet } from './make-set';
import { builtInSchema } from '../../kubernetes/schema/built-in';
import type { Schema } from '../../kubernetes/schema/schema';
import { type Violation, violationsOf } from '../../kubernetes/schema/walk';

/** Without its CRD in the set, only the metadata of a custom resource can be judged. */
function customSchema({ facts }: CheckedObject, { index }: CheckedSet): Schema {
  const versions = listAt(index.crdOf(facts)?.manifest, 'spec', 'versions');
  const version = versions.find((each) => textAt(each, 'name') === facts.version);
  const own = recordAt<unknown>(version, 'schema', 'openAPIV3Schema') ?? {
    'x-kubernetes-preserve-unknown-fields': true,
  };
  return { ...own, type: 'object', 'x-kubernetes-embedded-resource': true };
}

const known = remembering<Violation[]>();

/** Every place where an object departs from its schema. */
export const schemaViolations = oncePerSet((set): (Violation & { readonly target: CheckedObject })[] => {
  const budget = new Budget('The input');
  return set.objects.flatMap((target) => {
    const { manifest } = target;
    if (!manifest) return [];
    const violations = known(manifest, set.index.crdOf(target.facts)?.manifest, () =>
      violationsOf(manifest, builtInSchema(manifest) ?? customSchema(target, set), budget),
    );
    return violations.map((violation) => ({ ...violation, target }));
  });
});
