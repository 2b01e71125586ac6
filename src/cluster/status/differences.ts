import { isRecord, type Manifest, textAt, valueAt } from '../../kubernetes/manifest';
import { declaredId } from '../../kubernetes/identity';
import { parseQuantity } from '../../kubernetes/quantity';
import { isBuiltInGroup } from '../../ordering/floors';
import { diffFields } from '../../review/diff/fields';
import type { FieldChange } from '../../review/diff/model';
import { secretData } from '../../review/diff/objects';

type Steps = readonly (string | number)[];

/** The fields that hold amounts, which the API server respells. */
const AMOUNTS = /^(requests|limits|hard|default|defaultRequest|min|max|sizeLimit|divisor)$/;

const isBlank = (value: unknown): boolean => !value || (typeof value === 'object' && Object.keys(value).length === 0);

/**
 * The fields of Git's object (`before`) that the cluster's (`after`) has otherwise, without a Secret's values.
 * What only the cluster has is a default or a controller's, unless it is in a list.
 */
export function differences(wanted: Manifest, live: Manifest, isIgnored: (steps: Steps) => boolean): FieldChange[] {
  const id = declaredId(wanted);
  const isTyped = isBuiltInGroup(id.group);
  const isRespelled = (own: unknown, theirs: unknown, steps: Steps): boolean => {
    if (isBlank(own) && isBlank(theirs)) return true;
    const amount = steps.slice(-2).some((step) => AMOUNTS.test(String(step))) ? parseQuantity(String(own)) : undefined;
    return amount !== undefined && amount === parseQuantity(String(theirs));
  };

  /** The live value, cut down to what Git speaks of. */
  const overlap = (own: unknown, theirs: unknown, steps: Steps, inList: boolean): unknown => {
    if (own === null || isIgnored(steps) || (isTyped && isRespelled(own, theirs, steps))) return own;
    if (Array.isArray(own) && Array.isArray(theirs)) {
      return theirs.map((item, index) => {
        const name = textAt(item, 'name');
        const namesakes = own.filter((each) => name && textAt(each, 'name') === name);
        const match =
          namesakes.length === 1 ? namesakes[0] : textAt(own[index], 'name') === name ? own[index] : undefined;
        return match === undefined ? item : overlap(match, item, [...steps, index], true);
      });
    }
    if (!isRecord(own) || !isRecord(theirs)) return theirs;
    // A custom resource's lists are compared whole, so there a default counts too.
    const fields = Object.keys(inList && !isTyped ? { ...theirs, ...own } : own);
    return Object.fromEntries(
      fields.map((field) => [field, overlap(own[field], valueAt(theirs, field), [...steps, field], inList)]),
    );
  };

  const { apiVersion: _version, status: _status, stringData: _text, ...body } = wanted;
  const metadata = { labels: wanted.metadata.labels, annotations: wanted.metadata.annotations };
  const own = { ...body, metadata, ...(wanted.kind === 'Secret' && { data: secretData(wanted) }) };
  const found = diffFields(own, overlap(own, live, [], false));
  // Whatever a Secret is annotated with may be a copy of its values.
  return wanted.kind === 'Secret' ? found.map(({ path }) => ({ path })) : found;
}
