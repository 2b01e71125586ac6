import { CRD, groupKindOf } from '../../../kubernetes/identity';
import { isRecord, listAt, recordAt, textAt, valueAt } from '../../../kubernetes/manifest';
import { builtInSchema } from '../../../kubernetes/schema/built-in';
import { versionsOf } from '../schemas';
import { type DangerRule, describeFields, differ, REFUSED } from './rule';
import { isNeverUpdated } from './sync-options';

/** The usual way for a CRD to fix a field. Other rules are not evaluated. */
const FIXES = /^\s*(self\s*==\s*oldSelf|oldSelf\s*==\s*self)\s*$/;

export const customFieldChanged: DangerRule = {
  id: 'custom-field-changed',
  judge({ before, after }, sides) {
    if (!after || builtInSchema(after.manifest)) return undefined;
    const crd = sides.after
      .all(CRD, after.id.kind, 'oldSelf')
      .find(
        ({ manifest: { spec } }) =>
          `${textAt(spec, 'names', 'kind')}.${textAt(spec, 'group')}` === groupKindOf(after.id),
      );
    const version = crd && versionsOf(crd).get(after.manifest.apiVersion.split('/').at(-1)!);
    const fields = fixedChanges(before.manifest, after.manifest, valueAt(version, 'schema', 'openAPIV3Schema'), []);
    if (fields.length === 0 || isNeverUpdated(after, sides)) return undefined;
    return {
      change: describeFields(fields),
      effect: REFUSED,
      fix: 'Keep the old value, or give the object a new name.',
    };
  },
};

/** Such a rule only runs where both versions have the field. */
function fixedChanges(before: unknown, after: unknown, schema: unknown, path: readonly string[]): string[] {
  const [old, current] = [before, after].map((value) => withDefaults(value, schema));
  if (old === undefined || current === undefined) return [];
  if (listAt(schema, 'x-kubernetes-validations').some((each) => FIXES.test(textAt(each, 'rule') ?? ''))) {
    return differ(old, current) ? [path.join('.')] : [];
  }
  return Object.entries(recordAt<unknown>(schema, 'properties') ?? {}).flatMap(([field, inner]) =>
    fixedChanges(valueAt(old, field), valueAt(current, field), inner, [...path, field]),
  );
}

function withDefaults(given: unknown, schema: unknown): unknown {
  const value = given ?? valueAt(schema, 'default');
  if (Array.isArray(value)) return value.map((item) => withDefaults(item, valueAt(schema, 'items')));
  if (!isRecord(value)) return value;
  const fields = Object.entries(recordAt<unknown>(schema, 'properties') ?? {});
  return {
    ...value,
    ...Object.fromEntries(fields.map(([field, inner]) => [field, withDefaults(value[field], inner)])),
  };
}
