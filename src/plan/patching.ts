import { applyPatch } from '../kubernetes/apply-patch';
import type { ObjectFacts } from '../kubernetes/facts';
import { displayKey, groupKindOf } from '../kubernetes/identity';
import type { Manifest } from '../kubernetes/manifest';
import { factsAfterPatch, type Patch } from '../kubernetes/patches';
import { Scopes } from '../kubernetes/scopes';
import { messageOf, UserError } from '../util/errors';
import { addedObject, type ModelObject, upstreamObject } from './model';
import { patchProblem } from './patch-problems';

export function refusal({ component, key }: Pick<ModelObject, 'component' | 'key'>, problem: string): UserError {
  return new UserError(`${component}: cannot patch ${displayKey(key)}: ${problem}`);
}

export function withManifest(object: ModelObject, manifest: Manifest): ModelObject {
  const scopes = new Scopes([{ defines: groupKindOf(object.facts), namespaced: object.facts.namespace !== undefined }]);
  return addedObject(manifest, scopes, object);
}

/** The object with one more patch, or an error if the facts show that it cannot apply. */
export function patched(object: ModelObject, patch: Patch): ModelObject {
  const problem = patchProblem(object.facts, patch);
  if (problem) throw refusal(object, problem);
  if (object.manifest) {
    try {
      return withManifest(object, applyPatch(object.manifest, patch));
    } catch (error) {
      throw error instanceof UserError ? error : refusal(object, messageOf(error).split('\n')[0]!);
    }
  }

  const { patches, original } = object.upstream;
  const at = patch.byProgram ? -1 : patches.findIndex(({ byProgram }) => byProgram);
  const all = at < 0 ? [...patches, patch] : patches.toSpliced(at, 0, patch);
  const facts = at < 0 ? factsAfterPatch(object.facts, patch) : all.reduce<ObjectFacts>(factsAfterPatch, original);
  return upstreamObject({ ...object.upstream, patches: all }, facts, object);
}
