import { isRecord, listAt, recordAt, valueAt } from '../manifest';
import { type Form, LABEL_VALUE, QUALIFIED_NAME } from './forms';

/** A field, by its path below the value at hand, and what is wrong with it. It never quotes a value but a name. */
export type Fault = readonly [path: string, text: string];

export type Fields = Readonly<Record<string, unknown>>;

/** What the API server demands of one of its own types, beyond the schema. */
export interface Constraint {
  readonly required?: readonly string[];
  /** For each field, or for each item if it is a list. */
  readonly forms?: Readonly<Record<string, Form>>;
  /** For each list, the field in which no two of its items may be alike. */
  readonly unique?: Readonly<Record<string, string>>;
  /** Exactly one of these must be set. */
  readonly either?: readonly string[];
  /** Maps of labels. */
  readonly labels?: readonly string[];
  readonly also?: (value: Fields) => Iterable<Fault>;
}

/** By the name of the type's definition. */
export type Constraints = Readonly<Record<string, Constraint>>;

/** Go cannot tell an empty text or list from none. */
export function isSet(value: unknown): boolean {
  return value !== undefined && value !== null && value !== '' && !(Array.isArray(value) && value.length === 0);
}

export const setAmong = (value: unknown, fields: readonly string[] = Object.keys(value ?? {})): string[] =>
  fields.filter((field) => isSet(valueAt(value, field)));

/** Each item of a list, with its path. */
export const itemsOf = (value: unknown, ...path: string[]): [string, Fields][] =>
  listAt(value, ...path).map((item, index) => [`${path.join('.')}[${index}]`, isRecord(item) ? item : {}]);

export function* must(path: string, wanted: string | undefined): Generator<Fault> {
  if (wanted) yield [path, `must be ${wanted}`];
}

export function* keyFaults(value: unknown, path: string, form: Form): Generator<Fault> {
  for (const key of Object.keys(recordAt(value, ...path.split('.')) ?? {})) {
    const wanted = form(key);
    if (wanted) yield [path, `has the key "${key}", which must be ${wanted}`];
  }
}

export function* labelFaults(value: unknown, path: string): Generator<Fault> {
  yield* keyFaults(value, path, QUALIFIED_NAME);
  for (const [key, label] of Object.entries(recordAt(value, ...path.split('.')) ?? {}))
    yield* must(`${path}.${key}`, LABEL_VALUE(label));
}

export function* repeats(
  items: readonly [string, Fields][],
  what: string,
  identify = (item: Fields): unknown => item[what],
): Generator<Fault> {
  const first = new Map<unknown, string>();
  for (const [path, item] of items) {
    const identity = identify(item);
    if (first.has(identity)) yield [path, `has the same ${what} as ${first.get(identity)}`];
    else if (isSet(identity)) first.set(identity, path);
  }
}

export function* faultsOf(
  value: Fields,
  { required, forms, unique, either, labels, also }: Constraint,
): Generator<Fault> {
  for (const field of required ?? []) if (!isSet(value[field])) yield [field, 'is required'];
  for (const field in forms) {
    const inner = value[field];
    if (Array.isArray(inner))
      for (const [index, item] of inner.entries()) yield* must(`${field}[${index}]`, forms[field]!(item));
    // A zero mostly asks for the default.
    else if (isSet(inner) && (inner !== 0 || required?.includes(field))) yield* must(field, forms[field]!(inner));
  }
  for (const list in unique) yield* repeats(itemsOf(value, list), unique[list]!);
  if (either && setAmong(value, either).length !== 1) yield ['', `must have exactly one of ${either.join(', ')}`];
  for (const field of labels ?? []) yield* labelFaults(value, field);
  if (also) yield* also(value);
}
