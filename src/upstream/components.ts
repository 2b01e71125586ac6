import { ownEntry } from '../util/collections';
import type { Build, Catalog, CatalogObject } from './catalog';
import { findRelease } from './releases';
import { type ComponentName, componentOfRole, ISTIO_NAMESPACE, type RoleName } from './releases/names';
import type { ComponentEntry } from './releases/component-entry';
import type { ReleaseTable } from './releases/table';
import { fitsRole } from './roles';
import type { UpstreamComponent } from './shipped';

export const tableOf = ({ release }: Pick<Catalog, 'release'>): ReleaseTable => findRelease(release.table)!;

/** Every component of a catalog, in each of its variants. */
export function componentsOf(catalog: Catalog): UpstreamComponent[] {
  const table = tableOf(catalog);
  const built = new Set(catalog.builds.map(({ name }) => name));
  const entries = Object.entries(table.components) as [ComponentName, ComponentEntry][];
  return catalog.builds.flatMap((build) => {
    const isKnown = Object.hasOwn(table.components, build.name);
    const host = isKnown ? build.name : (componentByRoles(table, build, built) ?? build.name);
    const parts = entries.filter(([, { within }]) => within?.component === host);
    const ownerOf = ({ name }: CatalogObject): string =>
      parts.find(([, { within }]) => within!.names.test(name))?.[0] ?? host;
    // A part with a build of its own, as from another repository, takes the place of the copy in this one.
    const own = [...Map.groupBy(installedObjects(build), ownerOf)].filter(
      ([name]) => name === host || !built.has(name),
    );
    return own.map(([name, objects]) => {
      const entry = ownEntry<ComponentEntry>(table.components, name);
      return { name, variant: build.variant, optional: build.optional ?? false, entry, build, objects };
    });
  });
}

/** A folder that has moved is still the component whose roles its objects play. */
function componentByRoles(table: ReleaseTable, build: Build, built: ReadonlySet<string>): ComponentName | undefined {
  // Only a catalog of the first format has such folders. They stay a component of their own, as they were.
  if (build.paths.some((path) => table.leftOut.some((folder) => path.startsWith(folder)))) return undefined;
  return (Object.entries(table.roles) as [RoleName, string | false][])
    .filter(([, wanted]) => wanted && build.objects.some((object) => fitsRole(object, wanted)))
    .map(([role]) => componentOfRole(role))
    .map((name) => table.components[name].within?.component ?? name)
    .find((name) => !built.has(name));
}

/**
 * Upstream's ambient overlay brings second copies of `istio-system` and `kubeflow`. The latter would also put the pods
 * without a sidecar, such as webhooks, under the deny-all policy.
 */
function installedObjects({ name, variant, objects }: Build): readonly CatalogObject[] {
  const isAmbient = name === 'istio' && variant?.startsWith('ambient');
  return isAmbient ? objects.filter(({ kind }) => kind !== 'Namespace') : objects;
}

/** The component that a shared object is there for. It goes when that component is turned off. */
export function componentServedBy(
  table: ReleaseTable,
  owner: string,
  { kind, name }: CatalogObject,
): string | undefined {
  const isShared =
    ['kubeflow-namespace', 'istio', ISTIO_NAMESPACE].includes(owner) && ['NetworkPolicy', 'Sidecar'].includes(kind);
  return isShared
    ? Object.entries(table.components).find(([, each]) => each.sharedObjects?.test(name))?.[0]
    : undefined;
}
