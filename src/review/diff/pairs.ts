import { isDeepStrictEqual } from 'node:util';
import { keyOf, withoutHashSuffix } from '../../kubernetes/identity';
import { sortBy } from '../../util/collections';
import { type InputObject, PLAIN_APPLICATION } from '../input';
import { latestOf, type Pair } from './model';

/** The objects that differ, by key. One whose hash suffix changed is still one object. */
export function changedPairs(before: readonly InputObject[], after: readonly InputObject[]): Pair[] {
  // Of two copies of an object, Argo CD applies the last.
  const [old, current] = [byKey(before), byKey(after)];
  const gone = Map.groupBy(
    [...old.values()].filter(({ key }) => !current.has(key)),
    stableKey,
  );
  const pairs: Pair[] = [...current.values()].map((object) => ({
    before: old.get(object.key) ?? gone.get(stableKey(object))?.pop(),
    after: object,
  }));
  const removed: Pair[] = [...gone.values()].flat().map((object) => ({ before: object }));
  return sortBy(
    [...pairs, ...removed].filter(
      (pair) => hasMoved(pair) || !isDeepStrictEqual(pair.before?.manifest, pair.after?.manifest),
    ),
    (pair) => latestOf(pair).key,
  );
}

/** Plain manifests do not say which Application has them, so nothing moves to or from them. */
export function hasMoved({ before, after }: Pair): boolean {
  if (!before || !after || before.application === after.application) return false;
  return before.application !== PLAIN_APPLICATION && after.application !== PLAIN_APPLICATION;
}

/** New names by old name. */
export function renamesIn(pairs: readonly Pair[]): Map<string, string> {
  return new Map(
    pairs.flatMap(({ before, after }) =>
      before && after && before.key !== after.key ? [[before.id.name, after.id.name]] : [],
    ),
  );
}

function byKey(objects: readonly InputObject[]): Map<string, InputObject> {
  return new Map(objects.map((object) => [object.key, object]));
}

function stableKey({ id }: InputObject): string {
  return keyOf({ ...id, name: withoutHashSuffix(id) });
}
