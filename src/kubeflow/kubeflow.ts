import type { Construct } from 'constructs';
import { Component } from '../constructs/component';
import { Installation } from '../constructs/installation';
import { Layer } from '../constructs/layer';
import { type Standing, UpstreamObject } from '../constructs/upstream-object';
import { Scopes } from '../kubernetes/scopes';
import { type Model, type ModelObject, settled } from '../plan/model';
import type { Release } from '../upstream/release';
import { UserError } from '../util/errors';
import { validate } from '../util/validate';
import { author } from './authoring';
import { type Asked, baseModel, ofType } from './base-model';
import { evaluate } from './evaluate';
import { withFinalImages } from './image-pass';
import { createLayers, type KubeflowLayers } from './layers';
import { Lookup, type ObjectQuery } from './lookup';
import { overviewOf } from './overview';
import { withPlatformDefaults } from './platform-defaults';
import { type KubeflowProps, kubeflowSchema, type KubeflowSettings } from './props';
import { type LayerChoice, PASSES, type PassTools } from './setting';
import { unrepairedBy } from './settings/repairs';

/** One installation of Kubeflow. */
export class Kubeflow extends Installation {
  readonly layers: KubeflowLayers;
  /** The names of the enabled components. */
  readonly components: readonly string[];
  /** The names of the components that the cluster already runs. */
  readonly externalComponents: readonly string[];
  private readonly release: Release;
  private readonly changes: readonly Asked[];
  private readonly base: Model;
  private readonly tools: PassTools;
  private readonly handles: readonly UpstreamObject[];
  private readonly lookup: Lookup;
  /** The store whose default entries it reads. */
  private readonly defaultStore: string | undefined;

  constructor(scope: Construct, id: string, props: KubeflowProps) {
    const settings = validate(kubeflowSchema, withPlatformDefaults(props), `The props of ${id} are not valid`);
    const { release, changes } = evaluate(id, settings);
    const { upstream, componentUpstreams, repairs } = settings;
    super(scope, id, settings, {
      release: release.catalog.release,
      mirrors: { upstream, componentUpstreams },
      overview: overviewOf(settings, release),
      unrepaired: unrepairedBy(repairs, release),
    });
    this.release = release;
    this.changes = changes;
    this.components = release.selection.enabled.map(({ name }) => name);
    this.externalComponents = release.selection.external.map(({ name }) => name);
    this.layers = createLayers(this, this.name, release.catalog);
    this.defaultStore = defaultStoreOf(settings);
    this.refuseSharedStore();

    const scopes = new Scopes(
      release.selection.chosen.flatMap(({ objects }) => objects.flatMap(({ crd }) => crd ?? [])),
    );
    const { model, removed } = baseModel(release, changes, scopes, (choice) => this.layerFor(choice));
    this.base = model;
    this.tools = { layers: this.layers, author: (home, create) => author(home, scopes, create).objects };

    const keys = new Set(model.objects.map(({ key }) => key));
    const foreseen = this.afterPasses(model).objects.filter(({ key }) => !keys.has(key));
    const handlesOn = (objects: readonly ModelObject[], standing: Standing): UpstreamObject[] =>
      objects.map(
        (object) =>
          new UpstreamObject(Component.in(object.layer as Layer, object.component), object, standing, release.table),
      );
    this.handles = [
      ...handlesOn(model.objects, 'present'),
      ...handlesOn(removed, 'removed'),
      ...handlesOn(foreseen, 'foreseen'),
    ];
    this.lookup = new Lookup(this.handles, release);
  }

  /** One of upstream's objects or of the settings', to patch, order or remove. An unknown or ambiguous one is an error. */
  object<Kind extends string>(
    kind: Kind,
    name: string,
    where: Pick<ObjectQuery, 'namespace' | 'component'> = {},
  ): UpstreamObject<Kind> {
    return this.lookup.one({ ...where, kind, name }) as UpstreamObject<Kind>;
  }

  /** Those that fit and have not been removed. */
  select<Kind extends string = string>(query: ObjectQuery<Kind> = {}): UpstreamObject<Kind>[] {
    return this.lookup.all(query) as UpstreamObject<Kind>[];
  }

  /** @internal */
  protected override model(): Model {
    const collected = this.collected(this.base);
    for (const { check } of ofType(this.changes, 'check')) check(collected);
    const passed = this.afterPasses(collected);
    const foreseen = new Map(this.handles.filter(({ isForeseen }) => isForeseen).map((handle) => [handle.key, handle]));
    const objects = passed.objects.flatMap((object) => {
      const handle = foreseen.get(object.key);
      return handle?.initial.origin === object.origin ? (handle.edited(object) ?? []) : object;
    });
    return withFinalImages(settled({ ...passed, objects }), this.changes, this.release);
  }

  private afterPasses(model: Model): Model {
    const passes = PASSES.flatMap((name) => ofType(this.changes, 'pass').filter((pass) => pass.name === name));
    return passes.reduce((current, { run }) => run(current, this.tools), model);
  }

  private layerFor(choice: LayerChoice): Layer {
    if (typeof choice === 'string') return this.layers[choice];
    const name = `${this.name}-${choice.suffix}`;
    const { wave, namespace, project } =
      'like' in choice ? this.layers[choice.like] : { ...choice, project: { name, ...choice.allows } };
    return (this.node.tryFindChild(name) as Layer | undefined) ?? new Layer(this, name, { wave, namespace, project });
  }

  /** Two environments on the same entries would give each the other's passwords. */
  private refuseSharedStore(): void {
    const store = this.defaultStore;
    if (!store) return;
    const rival = this.node.root.node
      .findAll()
      .find((other) => other !== this && other instanceof Kubeflow && other.defaultStore === store);
    if (!rival) return;
    throw new UserError(
      `secrets.remoteKey: ${rival.node.id} and ${this.node.id} would read the same passwords from the store ${store}. ` +
        'Put new values for one of them in the store, and give that one their keys, as in ' +
        'remoteKey: ({ namespace, name }) => `staging/${namespace}/${name}`.',
    );
  }
}

/** A platform's store is its cluster's own, so no other environment reads it. */
function defaultStoreOf({ secrets, platform }: KubeflowSettings): string | undefined {
  if (secrets.mode !== 'external-secrets' || secrets.remoteKey) return undefined;
  return secrets.store === platform?.provides.secretStore ? undefined : secrets.store;
}
