import { JsonPatch } from 'cdk8s';
import { ownEntry } from '../util/collections';
import { copyOf } from '../util/merge';
import { isRecord, type Manifest, valueAt } from './manifest';
import type { PatchBody } from './patches';

/** The lists that a strategic merge patch merges, in the kinds that we author, with the field that tells items apart. */
const MERGE_KEYS: ReadonlyMap<string, string> = new Map([['Service.spec.ports', 'port']]);

/** Patches an object that we author, in place where it can. kustomize does it for upstream's. */
export function applyPatch(manifest: Manifest, patch: PatchBody): Manifest {
  if (patch.type === 'merge') return merged(manifest, copyOf(patch.merge), manifest.kind) as Manifest;
  if (patch.type === 'embedded') throw new Error('it holds no text for setEmbedded to edit. Use patch.');
  const operations = patch.operations.map(({ op, path, from = '', value }) =>
    op === 'move' || op === 'copy' ? JsonPatch[op](from, path) : JsonPatch[op](path, value),
  );
  return JsonPatch.apply(manifest, ...operations) as Manifest;
}

function merged(base: unknown, patch: unknown, path: string): unknown {
  const key = MERGE_KEYS.get(path);
  if (key && Array.isArray(base) && Array.isArray(patch)) {
    const partnerIn = (list: unknown[], item: unknown): unknown =>
      list.find((each) => valueAt(each, key) === valueAt(item, key));
    return [
      ...base.map((item) => merged(item, partnerIn(patch, item) ?? {}, '')),
      ...patch.filter((item) => !partnerIn(base, item)),
    ].filter(Boolean);
  }
  if (!isRecord(patch)) return patch ?? undefined;
  const { $patch, ...fields } = patch;
  if ($patch === 'delete') return undefined;
  const kept = isRecord(base) && $patch !== 'replace' ? base : {};
  for (const [field, inner] of Object.entries(fields)) {
    const value = merged(ownEntry(kept, field), inner, `${path}.${field}`);
    if (value === undefined) delete kept[field];
    // An assignment would not create a field called __proto__.
    else Object.defineProperty(kept, field, { value, enumerable: true, writable: true, configurable: true });
  }
  return kept;
}
