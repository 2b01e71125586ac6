import { CRD, groupKindOf } from '../../kubernetes/identity';
import { isRecord, listAt, type Manifest, recordAt } from '../../kubernetes/manifest';
import type { InputObject } from '../input';
import { diffFields } from './fields';
import { type FieldChange, latestOf, type ObjectChange, type Pair } from './model';
import { hasMoved } from './pairs';
import { FOLLOWS_RENAME, withoutHashes } from './restarts';
import { schemaChange, schemaNote } from './schemas';

export function changeType({ before, after }: Pair): ObjectChange['type'] {
  return !before ? 'added' : !after ? 'removed' : 'changed';
}

/** What happens to an object; undefined if it is only written differently. `renames` has new names by old name. */
export function objectChange(pair: Pair, renames: ReadonlyMap<string, string>): ObjectChange | undefined {
  const { before, after } = pair;
  const { key, application } = latestOf(pair);
  const change = { object: key, application, type: changeType(pair) };
  if (!before || !after) return { ...change, fields: [] };

  const followRename = (field: FieldChange): FieldChange =>
    typeof field.before === 'string' && field.after !== undefined && renames.get(field.before) === field.after
      ? { path: field.path, note: `${FOLLOWS_RENAME} ${renames.get(field.before)}` }
      : field;
  const fields = withoutHashes(diffFields(comparable(before), comparable(after)).map(followRename));
  const schema = schemaChange(pair);
  if (schema) fields.push({ path: 'spec.versions', note: schemaNote(schema) });

  const renamedFrom = before.key === key ? undefined : before.key;
  const movedFrom = hasMoved(pair) ? before.application : undefined;
  return fields.length > 0 || renamedFrom || movedFrom ? { ...change, renamedFrom, movedFrom, fields } : undefined;
}

/** A Secret's values as the API server stores them. */
export function secretData(manifest: Manifest): Record<string, unknown> {
  const written = Object.entries(recordAt<unknown>(manifest, 'stringData') ?? {});
  const encoded = written.map(([key, value]) => [key, Buffer.from(String(value)).toString('base64')]);
  return { ...recordAt(manifest, 'data'), ...Object.fromEntries(encoded) };
}

/** Without its identity, which is the same or has been followed, and without schemas, which are summarized. */
function comparable({ id, manifest }: InputObject): object {
  const body = { ...manifest, metadata: { ...manifest.metadata, name: undefined, namespace: undefined } };
  if (groupKindOf(id) === 'Secret') return { ...body, data: secretData(manifest), stringData: undefined };
  if (groupKindOf(id) !== CRD) return body;
  const versions = listAt(manifest, 'spec', 'versions').map((version) =>
    isRecord(version) ? { ...version, schema: undefined } : version,
  );
  return { ...body, spec: { ...recordAt(manifest, 'spec'), versions } };
}
