import { join } from 'node:path';
import { keyOf } from '../kubernetes/identity';
import { withTagSites } from '../kubernetes/image-sites';
import { messageOf, UserError } from '../util/errors';
import { PACKAGE_ROOT } from '../util/package-root';
import { readText } from '../util/read-text';
import { type Build, type Catalog, CATALOG_FORMAT, type CatalogObject } from './catalog';
import { findRelease, nearestTable, RELEASES } from './releases';
import { SAMPLE_USER } from './releases/common';
import type { PinnedRelease } from './source';

interface FirstFormat {
  readonly format: 1;
  readonly release: Omit<PinnedRelease, 'table'>;
  readonly components: readonly Build[];
}

/** The catalog of a built-in release, or the `.json` file that the `catalog` command wrote. */
export function loadCatalog(release: string): Catalog {
  const builtIn = findRelease(release);
  if (!builtIn && !/\.json$/i.test(release)) {
    throw new UserError(
      `There is no Kubeflow release "${release}". Use ${RELEASES.map(({ name }) => name).join(', ')}, ` +
        'or the path of a .json file from "cdk8s-kubeflow catalog".',
    );
  }
  const file = readCatalog(builtIn ? join(PACKAGE_ROOT, 'src/upstream/catalogs', `${release}.json`) : release);
  if (file && 'builds' in file && findRelease(file.release?.table) && isWhole(file.release, file.builds)) {
    if (file.format === CATALOG_FORMAT) return file;
    if (file.format === 2) return withNetworkFacts(file);
  }
  if (file?.format === 1 && 'components' in file && isWhole(file.release, file.components))
    return withNetworkFacts(fromFirstFormat(file));
  throw new UserError(
    `${release} is not a catalog of format 1 to ${CATALOG_FORMAT} that this version can read. ` +
      'Upgrade cdk8s-kubeflow, or generate it again with "cdk8s-kubeflow catalog".',
  );
}

/** Without its pin or its folders, a catalog would give overlays that point nowhere. */
function isWhole(release: Partial<PinnedRelease> | undefined, builds: readonly (Build | null)[]): boolean {
  return (
    [release?.name, release?.url, release?.commit].every((text) => typeof text === 'string' && text !== '') &&
    Array.isArray(builds) &&
    builds.every((build: Build | null) => build?.name && Array.isArray(build.paths) && Array.isArray(build.objects))
  );
}

/** It named no table, held the sample user, and knew of no tag that stands apart from its image's name. */
function fromFirstFormat({ release, components }: FirstFormat): Catalog {
  const table = nearestTable(components.flatMap(({ paths }) => paths));
  const builds = components
    .filter(({ paths }) => !paths.every((path) => path.startsWith(SAMPLE_USER)))
    .map((build) => ({
      ...build,
      objects: build.objects.map((object) => ({ ...object, images: object.images && withTagSites(object.images) })),
    }));
  return { format: 1, release: { ...release, table: table.name }, builds };
}

/** Formats 1 and 2 knew nothing of ports, policies and `vars`. Each part gets what its namesake in the table's release has. */
function withNetworkFacts(catalog: Catalog): Catalog {
  const { builds: known } = loadCatalog(catalog.release.table);
  const builds = catalog.builds.map((build) => {
    const isSame = ({ name, variant }: Build): boolean => name === build.name && variant === build.variant;
    const namesakes = new Map(
      [...known, ...known.filter(isSame)].flatMap(({ objects }) => objects.map((each) => [keyOf(each), each] as const)),
    );
    const objects = build.objects.map((object) => borrowing(object, namesakes.get(keyOf(object))));
    const { expands } = known.find(({ paths }) => paths.join() === build.paths.join()) ?? {};
    return { ...build, expands, objects };
  });
  return { ...catalog, builds };
}

function borrowing(object: CatalogObject, namesake: CatalogObject | undefined): CatalogObject {
  if (!namesake) return object;
  const { targetPorts, guard, pod, crd, webhooks } = namesake;
  return {
    ...object,
    targetPorts,
    guard,
    pod: object.pod && { ...object.pod, namedPorts: pod?.namedPorts, unmeshedPorts: pod?.unmeshedPorts },
    crd: object.crd && { ...object.crd, conversionPort: crd?.conversionPort },
    webhooks: object.webhooks?.map((each) => ({
      ...each,
      port: webhooks?.find(({ name }) => name === each.name)?.port,
    })),
  };
}

function readCatalog(file: string): Catalog | FirstFormat | null {
  try {
    return JSON.parse(readText(file)) as Catalog | FirstFormat | null;
  } catch (error) {
    throw new UserError(
      `Cannot read the catalog ${file}: ${messageOf(error)}. Generate it with "cdk8s-kubeflow catalog".`,
    );
  }
}
