import { isDeepStrictEqual } from 'node:util';
import { CRD, groupKindOf } from '../../kubernetes/identity';
import { listAt, recordAt, textAt, valueAt } from '../../kubernetes/manifest';
import { sortedUnique } from '../../util/collections';
import type { InputObject } from '../input';
import { counted } from '../../util/wording';
import { canonical } from './canonical';
import type { Pair, SchemaChange } from './model';

type Fields = Record<'added' | 'removed' | 'changed', string[]>;

/** A CRD's versions by name. */
export function versionsOf({ manifest }: InputObject): Map<string, unknown> {
  return new Map(listAt(manifest, 'spec', 'versions').map((version) => [textAt(version, 'name') ?? '', version]));
}

// Both the object's entry and the summary ask, and a schema can take a megabyte.
const known = new WeakMap<Pair, SchemaChange | undefined>();

/** How the API that a CRD defines changes. Undefined for other kinds, and if its versions stay as they are. */
export function schemaChange(pair: Pair): SchemaChange | undefined {
  const { before, after } = pair;
  if (!before || !after || groupKindOf(after.id) !== CRD) return undefined;
  return known.getOrInsertComputed(pair, () => compareVersions(after.id.name, versionsOf(before), versionsOf(after)));
}

export function schemaNote({ versions, added, removed, changed }: SchemaChange): string {
  const counts = Object.entries({ added, removed, changed })
    .filter(([, fields]) => fields.length > 0)
    .map(([verb, fields]) => `${counted(fields.length, 'field')} ${verb}`);
  return [...versions, ...counts].join(', ') || 'descriptions only';
}

function compareVersions(
  crd: string,
  before: ReadonlyMap<string, unknown>,
  after: ReadonlyMap<string, unknown>,
): SchemaChange | undefined {
  const versions: string[] = [];
  const fields: Fields = { added: [], removed: [], changed: [] };
  let differs = false;
  for (const name of sortedUnique([...before.keys(), ...after.keys()])) {
    const [old, current] = [before.get(name), after.get(name)];
    const turns = (flag: string, on: boolean): boolean =>
      (valueAt(old, flag) === true) !== on && (valueAt(current, flag) === true) === on;
    if (!old || !current) versions.push(`${name} ${old ? 'dropped' : 'added'}`);
    else if (turns('served', false)) versions.push(`${name} no longer served`);
    else if (turns('served', true)) versions.push(`${name} now served`);
    if (turns('storage', true)) versions.push(`${name} now stored`);

    const [oldSchema, newSchema] = [old, current].map((version) => valueAt(version, 'schema', 'openAPIV3Schema'));
    if (!old || !current || isDeepStrictEqual(oldSchema, newSchema)) continue;
    differs = true;
    compareSchemas(oldSchema, newSchema, `${name} `, fields);
  }
  return differs || versions.length > 0 ? { crd, versions, ...fields } : undefined;
}

function compareSchemas(before: unknown, after: unknown, path: string, fields: Fields): void {
  if (canonical(constraintsOf(before)) !== canonical(constraintsOf(after))) fields.changed.push(path.trim());
  const [old, current] = [childrenOf(before), childrenOf(after)];
  for (const step of sortedUnique([...old.keys(), ...current.keys()])) {
    const inner = path + step;
    if (!old.has(step)) fields.added.push(inner);
    else if (!current.has(step)) fields.removed.push(inner);
    else compareSchemas(old.get(step), current.get(step), inner, fields);
  }
}

/** What a schema says of the value itself: its type, default, required fields and so on. */
function constraintsOf(schema: unknown): object {
  const {
    description: _text,
    properties: _fields,
    items: _items,
    additionalProperties,
    ...rest
  } = recordAt<unknown>(schema) ?? {};
  return {
    ...rest,
    additionalProperties: typeof additionalProperties === 'boolean' ? additionalProperties : undefined,
  };
}

function childrenOf(schema: unknown): Map<string, unknown> {
  const properties = Object.entries(recordAt<unknown>(schema, 'properties') ?? {});
  const children: [string, unknown][] = [
    ...properties.map(([name, inner]): [string, unknown] => [`.${name}`, inner]),
    ['[]', recordAt(schema, 'items')],
    ['.*', recordAt(schema, 'additionalProperties')],
  ];
  return new Map(children.filter(([, inner]) => inner !== undefined));
}
