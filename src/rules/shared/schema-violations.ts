import { listAt, recordAt, textAt } from '../../kubernetes/manifest';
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

/** Every place where an object departs from its schema. */
export const schemaViolations = oncePerSet((set): (Violation & { readonly target: CheckedObject })[] =>
  set.objects.flatMap((target) => {
    const { manifest } = target;
    const violations = manifest ? violationsOf(manifest, builtInSchema(manifest) ?? customSchema(target, set)) : [];
    return violations.map((violation) => ({ ...violation, target }));
  }),
);
