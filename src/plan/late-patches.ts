// kustomize spends most of a build on upstream's own layers. Where a cluster of a fleet differs only in plain values of
// workloads and claims, those patches are applied to a finished build instead, which all such clusters share.

import { isDeepStrictEqual } from 'node:util';
import { groupKindOf } from '../kubernetes/identity';
import type { Patch } from '../kubernetes/patches';
import type { Build } from '../upstream/catalog';
import type { Scheduled } from './schedule';

export interface Split {
  /** All objects, with the patches that go into the build. */
  readonly early: readonly Scheduled[];
  /** Some of them, with the patches that follow it. */
  readonly late: readonly Scheduled[];
}

/** Holds back, where that gives the same text, an object's patches from the first that `usual` does not have. */
export function splitPatches(build: Build, kept: readonly Scheduled[], usual: ReadonlyMap<string, Scheduled>): Split {
  const late: Scheduled[] = [];
  const early = kept.map((object) => {
    const { patches } = object.upstream!;
    const others = usual.get(object.key)?.upstream?.patches ?? [];
    const at = patches.findIndex((patch, index) => !isDeepStrictEqual(patch, others[index]));
    if (at < 0 || !canWait(object, patches.slice(at), build)) return object;
    const having = (some: readonly Patch[]): Scheduled =>
      ({ ...object, upstream: { ...object.upstream, patches: some } }) as Scheduled;
    late.push(having(patches.slice(at)));
    return having(patches.slice(0, at));
  });
  return { early, late };
}

/** After its patches, kustomize hashes ConfigMaps and Secrets, follows names, fills in `$(VARS)` and edits inside text. */
function canWait({ facts, upstream }: Scheduled, patches: readonly Patch[], { objects }: Build): boolean {
  // A layer of upstream's may have put a prefix or a suffix on a name.
  const isPlain = (text: string): boolean => !text.includes('$(') && !objects.some(({ name }) => name.includes(text));
  return (
    (facts.pod !== undefined || groupKindOf(facts) === 'PersistentVolumeClaim') &&
    upstream!.patches.every(({ type }) => type !== 'embedded') &&
    patches.every((patch) => patch.type === 'merge' && textsIn(patch.merge).every(isPlain))
  );
}

/** All but the names of containers, which refer to nothing. */
function textsIn(value: unknown, field = ''): string[] {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? [value] : [];
  if (Array.isArray(value)) return value.flatMap((item) => textsIn(item, field));
  const isContainer = field === 'containers' || field === 'initContainers';
  return Object.entries(value).flatMap(([key, inner]) => (isContainer && key === 'name' ? [] : textsIn(inner, key)));
}
