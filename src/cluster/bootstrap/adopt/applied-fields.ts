import { isDeepStrictEqual } from 'node:util';
import { LAST_APPLIED } from '../../../argocd/annotations';
import { isRecord, listAt, type Manifest, recordAt, textAt, valueAt } from '../../../kubernetes/manifest';

export const KUBECTL = 'kubectl';

/** A `fieldsV1` of `managedFields`. */
type FieldSet = Readonly<Record<string, unknown>>;

/** Where in `managedFields` a server-side apply by that manager is; -1 if there was none. */
export const applierIndex = ({ metadata }: Manifest, manager = KUBECTL): number =>
  listAt(metadata, 'managedFields').findIndex(
    (entry) => textAt(entry, 'manager') === manager && textAt(entry, 'operation') === 'Apply',
  );

/** Whether `kubectl apply` wrote it, on either side. */
export const wasApplied = (object: Manifest): boolean =>
  object.metadata.annotations?.[LAST_APPLIED] !== undefined || applierIndex(object) >= 0;

/** What `kubectl apply --server-side` last sent for the object, as far as it is still so; undefined if it sent none. */
export function appliedFields(object: Manifest): Manifest | undefined {
  const entries = listAt(object.metadata, 'managedFields');
  const own = entries[applierIndex(object)];
  if (!own) return undefined;
  const others = entries.filter((entry) => entry !== own).map((entry) => valueAt(entry, 'fieldsV1'));
  const fields = extract(object, recordAt<unknown>(own, 'fieldsV1') ?? {}, others);
  const { apiVersion, kind, metadata } = object;
  return {
    ...(fields as object),
    status: undefined,
    apiVersion,
    kind,
    metadata: { ...recordAt(fields, 'metadata'), name: metadata.name, namespace: metadata.namespace },
  };
}

const membersOf = (set: unknown): string[] => Object.keys(recordAt(set) ?? {}).filter((member) => member !== '.');

function extract(value: unknown, set: FieldSet, others: readonly unknown[]): unknown {
  const members = membersOf(set);
  // A set without members is a whole value, or an empty map or list that someone else has filled since.
  if (members.length === 0 && !others.some((other) => membersOf(other).length > 0)) return value;
  const descend = (inner: unknown, member: string): unknown =>
    extract(
      inner,
      set[member] as FieldSet,
      others.map((other) => valueAt(other, member)),
    );
  if (Array.isArray(value)) {
    return value.flatMap((item) => {
      const member = members.find((each) => identifies(each, item));
      return member ? [descend(item, member)] : [];
    });
  }
  return Object.fromEntries(
    members.map((member) => [member.slice(2), descend(valueAt(value, member.slice(2)), member)]),
  );
}

/** `k:` gives the key fields of a list's item, and `v:` its value. */
function identifies(member: string, item: unknown): boolean {
  const wanted: unknown = JSON.parse(member.slice(2));
  if (!member.startsWith('k:') || !isRecord(wanted)) return isDeepStrictEqual(wanted, item);
  return Object.entries(wanted).every(([field, value]) => valueAt(item, field) === value);
}
