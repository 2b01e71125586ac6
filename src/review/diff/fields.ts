import { diffLines } from 'diff';
import { MOST_EMBEDDINGS, parseEmbedded } from '../../kubernetes/embedded';
import { isRecord, textAt } from '../../kubernetes/manifest';
import { sortedUnique } from '../../util/collections';
import { canonical, isSet } from './canonical';
import type { FieldChange } from './model';
import { conceal, concealText, holdsOpaqueValues, isSensitive, WITHHELD } from './secrets';

/** Past this many changed lines a text counts as rewritten, which keeps the time linear. */
const MOST_CHANGED_LINES = 500;
/** Likewise for the fields of an object, which could fill the memory. */
const MOST_CHANGED_FIELDS = 20_000;

interface Place {
  readonly path: string;
  /** The last key on the path. */
  readonly field: string;
  /** Its name, or that of the variable that it is the value of, suggests a credential. */
  readonly sensitive?: boolean;
  /** How many texts it is inside. */
  readonly embeddings: number;
}

/** The fields in which two values differ, with nothing in them that looks like a credential. */
export function diffFields(before: unknown, after: unknown): FieldChange[] {
  const changes: FieldChange[] = [];
  for (const each of walk(before, after, { path: '', field: '', embeddings: 0 })) {
    if (changes.length < MOST_CHANGED_FIELDS) changes.push(each);
    else return [...changes, { path: each.path, note: `and more (over ${MOST_CHANGED_FIELDS} fields differ)` }];
  }
  return changes;
}

function* walk(before: unknown, after: unknown, place: Place): Generator<FieldChange> {
  if (Object.is(before ?? null, after ?? null)) return;
  // Fields that come or go are listed one by one, unless their map is empty and so is the whole change.
  const [old, current] = [before ?? emptyLike(after), after ?? emptyLike(before)];
  if (isRecord(old) && isRecord(current)) yield* walkRecords(old, current, place);
  else if (Array.isArray(old) && Array.isArray(current)) yield* walkLists(old, current, place);
  else if (typeof before === 'string' && typeof after === 'string' && !place.sensitive)
    yield* walkTexts(before, after, place);
  else yield change(before, after, place);
}

function emptyLike(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Object.keys(value).length === 0) return undefined;
  return Array.isArray(value) ? [] : {};
}

function change(before: unknown, after: unknown, { path, sensitive }: Place): FieldChange {
  const show = (value: unknown): unknown => conceal(value ?? undefined, sensitive);
  return { path, before: show(before), after: show(after) };
}

function* walkRecords(
  before: Record<string, unknown>,
  after: Record<string, unknown>,
  place: Place,
): Generator<FieldChange> {
  for (const field of sortedUnique([...Object.keys(before), ...Object.keys(after)])) {
    const [old, current] = [before, after].map((record) => (Object.hasOwn(record, field) ? record[field] : undefined));
    if (old === current) continue;
    const sensitive = [before, after].some((record) => isSensitive(field, record, place.sensitive));
    const inner = { ...place, path: pathTo(place.path, field), field, sensitive };
    if ([before, after].some((record) => holdsOpaqueValues(field, record))) yield* secretKeys(old, current, inner);
    else yield* walk(old, current, inner);
  }
}

function pathTo(path: string, field: string): string {
  if (!/^[\w-]+$/.test(field)) return `${path}[${JSON.stringify(concealText(field))}]`;
  return path === '' || path.endsWith(' > ') ? path + field : `${path}.${field}`;
}

function* secretKeys(before: unknown, after: unknown, { path }: Place): Generator<FieldChange> {
  const [old, current] = [before, after].map(
    (data) => new Map(Object.entries(isRecord(data) ? data : data === undefined ? {} : { '': data })),
  );
  for (const key of sortedUnique([...old!.keys(), ...current!.keys()])) {
    if (canonical(old!.get(key)) === canonical(current!.get(key))) continue;
    const hide = (data: Map<string, unknown>): string | undefined => (data.has(key) ? WITHHELD : undefined);
    yield { path: pathTo(path, key), before: hide(old!), after: hide(current!) };
  }
}

function* walkLists(before: readonly unknown[], after: readonly unknown[], place: Place): Generator<FieldChange> {
  const named = hasUniqueNames(before) && hasUniqueNames(after);
  const identify = (item: unknown): string => (named ? textAt(item, 'name')! : canonical(item));
  const at = (step: string | number): Place => ({ ...place, path: `${place.path}[${step}]`, field: '' });
  const unmatched = Map.groupBy([...before.keys()].reverse(), (index) => identify(before[index]));
  const origins = after.map((item) => unmatched.get(identify(item))?.pop());
  const gone = [...unmatched.values()].flat().sort((a, b) => a - b);
  const fresh = [...after.keys()].filter((index) => origins[index] === undefined);

  // As many nameless items come as go: most likely they were edited.
  const edited = !named && gone.length === fresh.length;
  if (edited) for (const [nth, index] of fresh.entries()) origins[index] = gone[nth];
  else for (const index of gone) yield change(before[index], undefined, itemAt(before, index));

  for (const [index, origin] of origins.entries()) {
    if (origin === undefined) yield change(undefined, after[index], itemAt(after, index));
    else yield* walk(before[origin], after[index], itemAt(after, index, itemAt(before, origin).sensitive));
  }
  const kept = origins.filter((origin) => origin !== undefined);
  if (kept.some((origin, index) => origin < (kept[index - 1] ?? 0)) && !isSet(place.field, after)) {
    yield { path: place.path, note: 'order changed' };
  }

  function itemAt(items: readonly unknown[], index: number, wasSensitive = false): Place {
    const item = at(named ? identify(items[index]) : index);
    return { ...item, sensitive: wasSensitive || isSensitive(index, items, place.sensitive) };
  }
}

function hasUniqueNames(items: readonly unknown[]): boolean {
  const names = new Set(items.map((item) => textAt(item, 'name')));
  return names.size === items.length && !names.has(undefined);
}

function* walkTexts(before: string, after: string, place: Place): Generator<FieldChange> {
  const [old, current] = place.embeddings < MOST_EMBEDDINGS ? [parseEmbedded(before), parseEmbedded(after)] : [];
  const inside = { path: `${place.path} > `, field: '', embeddings: place.embeddings + 1 };
  if (old && current) return yield* walk(old, current, inside);
  if (!before.includes('\n') && !after.includes('\n')) return yield change(before, after, place);

  const shown = [before, after].map(concealText);
  if (shown.includes(WITHHELD)) return yield { path: place.path, before: WITHHELD, after: WITHHELD };
  const parts = diffLines(before, after, { maxEditLength: MOST_CHANGED_LINES });
  if (!parts) return yield { path: place.path, note: `rewritten (over ${MOST_CHANGED_LINES} lines differ)` };
  const [oldLines, newLines] = shown.map((text) => text.split('\n'));
  let [oldLine, newLine] = [0, 0];
  for (const { added, removed, count } of parts) {
    const first = added ? newLine : oldLine;
    for (let index = first; (added || removed) && index < first + count; index++) {
      const path = `${place.path}:${index + 1}`;
      yield added ? { path, after: newLines![index] } : { path, before: oldLines![index] };
    }
    if (!added) oldLine += count;
    if (!removed) newLine += count;
  }
}
