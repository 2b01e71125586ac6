import { applyPatch } from '../kubernetes/apply-patch';
import type { ObjectFacts } from '../kubernetes/facts';
import { displayKey, groupKindOf } from '../kubernetes/identity';
import type { Manifest } from '../kubernetes/manifest';
import { type FactsOutline, type Patch, PatchedFacts } from '../kubernetes/patches';
import { Scopes } from '../kubernetes/scopes';
import { messageOf, UserError } from '../util/errors';
import { copyOf } from '../util/merge';
import { addedObject, checkOrderAnnotations, type ModelObject, upstreamObject } from './model';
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
  return new Patching(object).add(patch).object;
}

/** An object under a series of patches. Each takes time by its own size. After an error it is of no more use. */
export class Patching {
  private known: PatchedFacts;
  private manifest: Manifest | undefined;
  private readonly patches: Patch[];
  private result: ModelObject | undefined;

  constructor(private readonly start: ModelObject) {
    this.known = new PatchedFacts(start.facts);
    this.patches = [...(start.upstream?.patches ?? [])];
    this.result = start;
  }

  get outline(): FactsOutline {
    return this.known.outline;
  }

  get object(): ModelObject {
    const { start } = this;
    return (this.result ??= start.upstream
      ? upstreamObject({ ...start.upstream, patches: [...this.patches] }, this.known.facts, start)
      : withManifest(start, copyOf(this.manifest!)));
  }

  add(patch: Patch): this {
    const problem = patchProblem(this.known, patch);
    if (problem) throw refusal(this.start, problem);
    this.result = undefined;
    if (this.start.upstream) this.overlay(patch, this.start.upstream.original);
    else this.write(patch, this.start.manifest);
    checkOrderAnnotations(this.outline, this.start.origin);
    return this;
  }

  private overlay(patch: Patch, original: ObjectFacts): void {
    const at = patch.byProgram ? -1 : this.patches.findIndex(({ byProgram }) => byProgram);
    if (at < 0) {
      this.patches.push(patch);
      this.known.apply(patch);
    } else {
      this.patches.splice(at, 0, patch);
      this.known = this.patches.reduce((known, each) => known.apply(each), new PatchedFacts(original));
    }
  }

  private write(patch: Patch, original: Manifest): void {
    try {
      this.manifest = applyPatch(this.manifest ?? copyOf(original), patch);
    } catch (error) {
      throw refusal(this.start, messageOf(error).split('\n')[0]!);
    }
    // The next patch is checked against the containers, and only the manifest tells for sure which there are.
    if (this.outline.pod && mayChangeContainers(patch)) this.known = new PatchedFacts(this.object.facts);
    else this.known.apply(patch);
  }
}

function mayChangeContainers(patch: Patch): boolean {
  const isInside = (path: string): boolean => /ontainers\/\d+\/(?!name$)|\/(metadata|volumes)\//.test(path);
  return patch.type !== 'json' || !patch.operations.every(({ path, from = path }) => isInside(path) && isInside(from));
}
