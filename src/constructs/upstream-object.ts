import { Construct, type IConstruct } from 'constructs';
import { z } from 'zod';
import { withOptions } from '../argocd/annotations';
import { syncOptionsSchema } from '../argocd/sync-options';
import { optionsIn, SYNC_OPTIONS } from '../argocd/sync-settings';
import { apiVersionOf, type ObjectFacts } from '../kubernetes/facts';
import { displayKey } from '../kubernetes/identity';
import type { Labels } from '../kubernetes/manifest';
import type { MergePatch } from '../kubernetes/merge-patch';
import type { JsonPatchOperation, PatchBody } from '../kubernetes/patches';
import type { Hook } from '../ordering/order';
import type { ModelObject } from '../plan/model';
import { Patching, refusal, withManifest } from '../plan/patching';
import { withCurrentContainers } from '../upstream/former-names';
import type { ReleaseTable } from '../upstream/releases/table';
import { UserError } from '../util/errors';
import { validate } from '../util/validate';
import { Layer } from './layer';
import { hookAnnotation, waveAnnotation } from './order-annotations';
import { requireConstructs } from './require-construct';
import { holdsDeferred, resolved, resolvedPatch, resolversOf, snapshot } from './resolving';

const operationsSchema = z.array(
  z.strictObject({
    op: z.enum(['add', 'remove', 'replace', 'move', 'copy', 'test']),
    path: z.string().startsWith('/'),
    from: z.string().startsWith('/').optional(),
    value: z.unknown().optional(),
  }),
);

export interface PatchOptions {
  /**
   * Who or what asks for the change, as `explain` shows it.
   * @default 'patch'
   */
  readonly origin?: string;
}

type Edit = (patching: Patching) => Patching;

/** What settings and repairs have made of an object. `foreseen` is for one that a pass adds at synthesis. */
export type Standing = 'present' | 'removed' | 'foreseen';

/** A handle on one of Kubeflow's objects: upstream's, or one that a setting adds. */
export class UpstreamObject<Kind extends string = string> extends Construct {
  /** Such as `Deployment.apps/kubeflow/katib-ui`. */
  readonly key: string;
  /** The component that it belongs to. */
  readonly component: { readonly name: string };
  /** The object before the program's changes. @internal */
  readonly initial: ModelObject;
  /** @internal */
  readonly isForeseen: boolean;
  /** The edits so far, up to the first that holds a value still to come. */
  private patching?: Patching;
  private applied = 0;
  private readonly edits: Edit[] = [];
  private isDeferred = false;
  private isRemoved: boolean;
  private movedTo?: Layer;

  /** @internal */
  constructor(
    scope: Construct,
    object: ModelObject,
    standing: Standing,
    private readonly table: ReleaseTable,
  ) {
    super(scope, object.key);
    this.key = object.key;
    this.component = { name: object.component };
    this.initial = object.upstream ? { ...object, origin: this.node.path } : object;
    this.isRemoved = standing === 'removed';
    this.isForeseen = standing === 'foreseen';
  }

  get kind(): string {
    return this.initial.facts.kind;
  }

  /** Without the hash suffix that kustomize adds to a generated ConfigMap or Secret. */
  get name(): string {
    return this.initial.facts.name;
  }

  get namespace(): string | undefined {
    return this.initial.facts.namespace;
  }

  /** What is known of the object, with the patches so far. @hidden */
  get facts(): ObjectFacts {
    return this.applied > 0 ? this.current.object.facts : this.initial.facts;
  }

  get removed(): boolean {
    return this.isRemoved;
  }

  /** The layer that `moveTo` named. */
  get targetLayer(): Layer | undefined {
    return this.movedTo;
  }

  /** Applies a strategic merge patch. `null` deletes a field, and `$patch: 'delete'` a list item. */
  patch(merge: MergePatch<Kind>, options?: PatchOptions): this {
    return this.record(
      { type: 'merge', merge: withCurrentContainers(this.table, this.current.outline, merge) },
      options,
    );
  }

  /** Applies RFC 6902 operations. */
  jsonPatch(operations: readonly JsonPatchOperation[], options?: PatchOptions): this {
    const valid = validate(operationsSchema, operations, `The JSON patch for ${displayKey(this.key)} is not valid`);
    return this.record({ type: 'json', operations: valid }, options);
  }

  /**
   * Sets one value inside the JSON or YAML text of one of upstream's objects, such as `data.config\.json.a.b`.
   * A missing key is added. Text takes the type of the scalar that it replaces, and is never spelt otherwise.
   * A list or a map can replace a list or a map.
   */
  setEmbedded(fieldPath: string, value: string | object, options?: PatchOptions): this {
    return this.record({ type: 'embedded', fieldPath, value }, options);
  }

  annotate(annotations: Labels, options?: PatchOptions): this {
    const subject = `The annotations for ${displayKey(this.key)} are not valid`;
    if (!holdsDeferred(annotations)) validate(z.record(z.string(), z.string()), annotations, subject);
    return this.record({ type: 'merge', merge: { metadata: { annotations } } }, options);
  }

  /** Adds Argo CD sync options, such as `Replace=true`. Each takes the place of an option with the same name. */
  addSyncOptions(...options: string[]): this {
    validate(syncOptionsSchema, options, `The sync options for ${displayKey(this.key)} are not valid`);
    const asked = { [SYNC_OPTIONS]: options.join(',') };
    return this.edit((patching) => {
      const annotations = {
        ...asked,
        ...withOptions(asked, SYNC_OPTIONS, optionsIn(patching.outline.annotations, SYNC_OPTIONS)),
      };
      return patching.add({ type: 'merge', merge: { metadata: { annotations } }, origin: 'patch', byProgram: true });
    });
  }

  /** Pins it to a wave of its layer. What depends on it moves along; a wave that its needs rule out is an error. */
  setWave(wave: number): this {
    return this.annotate(waveAnnotation(wave, displayKey(this.key)));
  }

  /** Makes it a hook, which Argo CD creates anew before or after each sync of its layer. */
  setHook(hook: Hook): this {
    return this.annotate(hookAnnotation(hook, displayKey(this.key)));
  }

  /** It is applied only once these objects, or all objects in these constructs, are Healthy. */
  addDependency(...dependencies: IConstruct[]): this {
    requireConstructs(`${this.node.path}: addDependency`, dependencies);
    this.node.addDependency(...dependencies);
    return this;
  }

  /** Installs it with another layer of the same installation. */
  moveTo(layer: Layer): this {
    const installation = this.node.scopes.find((scope) => scope instanceof Layer)!.node.scope!;
    if (!(layer instanceof Layer && layer.node.scopes.includes(installation)))
      throw new UserError(`${displayKey(this.key)} can only move to a layer of ${installation.node.path}.`);
    this.movedTo = layer;
    return this;
  }

  /** Leaves it out of the installation. */
  remove(): void {
    this.isRemoved = true;
  }

  /** `object` with the program's changes and the app's resolvers; undefined if it is removed. @internal */
  edited(object: ModelObject = this.initial): ModelObject | undefined {
    if (this.isRemoved) return undefined;
    const isCurrent = object === this.initial && !this.isDeferred && resolversOf(this).length === 0;
    const start = (): Patching =>
      object.manifest
        ? new Patching(withManifest(object, resolved(this, object.manifest, object.manifest)))
        : this.withResolvedPatches(object);
    const current = (): ModelObject => (this.applied > 0 ? this.current.object : object);
    const result = isCurrent ? current() : this.edits.reduce((each, edit) => edit(each), start()).object;
    return this.movedTo ? { ...result, layer: this.movedTo } : result;
  }

  private get current(): Patching {
    this.patching ??= this.edits.slice(0, this.applied).reduce((each, edit) => edit(each), new Patching(this.initial));
    return this.patching;
  }

  /** A setting's text may hold what a resolver replaces. */
  private withResolvedPatches(object: ModelObject): Patching {
    const upstream = object.upstream!;
    const bare: ModelObject = {
      ...object,
      manifest: undefined,
      facts: upstream.original,
      upstream: { ...upstream, patches: [] },
    };
    return upstream.patches.reduce(
      (each, patch) => each.add(resolvedPatch(this, this.subject, patch)),
      new Patching(bare),
    );
  }

  private get subject(): Parameters<typeof resolved>[1] {
    const { kind, name, namespace } = this.initial.facts;
    return { apiVersion: apiVersionOf(this.initial.facts), kind, metadata: { name, namespace } };
  }

  private record(body: PatchBody, options: PatchOptions | undefined): this {
    const patch = snapshot({ ...body, origin: options?.origin ?? 'patch', byProgram: true as const });
    this.isDeferred ||= holdsDeferred(patch);
    return this.edit((patching) => patching.add(resolvedPatch(this, this.subject, patch)));
  }

  private edit(edit: Edit): this {
    if (this.isRemoved)
      throw refusal(this.initial, 'it has been removed, by a setting or by remove(). Add an object of your own.');
    // A mistake shows at the call, unless a value is still to come.
    if (!this.isDeferred) {
      const { current } = this;
      // An edit that throws may leave it half patched.
      this.patching = undefined;
      this.patching = edit(current);
      this.applied++;
    }
    this.edits.push(edit);
    return this;
  }
}
