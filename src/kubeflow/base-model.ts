import type { Scopes } from '../kubernetes/scopes';
import type { UserDependency } from '../ordering/order';
import { type Declared, mergedCredentials } from '../plan/credentials';
import { type Home, type Model, type ModelLayer, type ModelObject, upstreamObject } from '../plan/model';
import { patched } from '../plan/patching';
import type { Release } from '../upstream/release';
import type { Shipped } from '../upstream/shipped';
import { copyOf } from '../util/merge';
import { author } from './authoring';
import { layerNameOf } from './layers';
import type { Change, LayerChoice } from './setting';

/** A change, with the setting or repair that asks for it. */
export type Asked = Change & { readonly origin: string };

export function ofType<Type extends Change['type']>(changes: readonly Asked[], type: Type): (Asked & { type: Type })[] {
  return changes.filter((change): change is Asked & { type: Type } => change.type === type);
}

export interface Base {
  readonly model: Model;
  /** Upstream's objects that are left out. */
  readonly removed: readonly ModelObject[];
}

/** The release with every setting's changes, before the program's own and before the passes. */
export function baseModel(
  release: Release,
  changes: readonly Asked[],
  scopes: Scopes,
  layerOf: (choice: LayerChoice) => ModelLayer,
): Base {
  const upstream = new Map(
    release.objects.map((shipped) => {
      const { facts, component } = shipped;
      const home = { layer: layerOf(layerNameOf(shipped)), component: component.name, origin: component.name };
      return [shipped, upstreamObject({ build: component.build, original: facts, patches: [] }, facts, home)];
    }),
  );
  const removed = new Set<Shipped | undefined>(ofType(changes, 'remove').map(({ object }) => object));
  const credentials = ofType(changes, 'credential').filter(({ replaces }) => !removed.has(replaces));
  for (const { replaces } of credentials) if (replaces) removed.add(replaces);
  const stays = ({ object, alongside = object }: { readonly object: Shipped; readonly alongside?: Shipped }): boolean =>
    [object, alongside].every((each) => upstream.has(each) && !removed.has(each));

  for (const { object, patch, origin } of ofType(changes, 'patch').filter(stays))
    upstream.set(object, patched(upstream.get(object)!, copyOf({ ...patch, origin })));

  const besideHome = (object: Shipped, origin: string): Home => ({ ...upstream.get(object)!, origin });
  const authored = [
    ...ofType(changes, 'beside')
      .filter(stays)
      .map(({ object, origin, create }) => author(besideHome(object, origin), scopes, create)),
    ...ofType(changes, 'add').map(({ place, origin, create }) =>
      author({ layer: layerOf(place.layer), component: place.component, origin }, scopes, create),
    ),
  ];
  const ordered = ofType(changes, 'order').map(({ object, after, origin }): UserDependency => ({
    dependents: [object.key],
    prerequisites: [after.key],
    reason: `${origin} needs this to be there first`,
  }));
  const declared = credentials.map(({ credential, replaces, fetchedAt }): Declared<ModelLayer> => ({
    credential,
    by: replaces ? 'upstream' : 'setting',
    ...(fetchedAt && { fetchedAt: { ...fetchedAt, layer: layerOf(fetchedAt.layer) } }),
  }));
  const objectsThat = (are: boolean): ModelObject[] =>
    [...upstream].filter(([shipped]) => removed.has(shipped) === are).map(([, object]) => object);
  return {
    removed: objectsThat(true),
    model: {
      objects: [...objectsThat(false), ...authored.flatMap(({ objects }) => objects)],
      shipped: release.objects.map(({ key, facts, component }) => ({ key, facts, component: component.name })),
      dependencies: [...ordered, ...authored.flatMap(({ dependencies }) => dependencies)],
      readAtStart: release.selection.enabled.flatMap(({ entry }) => {
        const [workload, configMap] = release.installed(...(entry?.readAtStart ?? []));
        return workload && configMap ? { by: workload.key, to: configMap.key } : [];
      }),
      external: release.selection.external,
      credentials: mergedCredentials(declared),
      logins: ofType(changes, 'login').map(({ login }) => login),
    },
  };
}
