import type { ObjectId } from '../../kubernetes/identity';
import { KUBEFLOW_26_03 } from './26.03';
import { KUBEFLOW_26_03_1 } from './26.03.1';
import type { ReleaseTable } from './table';
import { KUBEFLOW_1_11_0 } from './v1.11.0';

/** The newest first, which is the default. Each has a catalog in `../catalogs`. */
export const RELEASES: readonly ReleaseTable[] = [KUBEFLOW_26_03_1, KUBEFLOW_26_03, KUBEFLOW_1_11_0];

export const DEFAULT_RELEASE: string = RELEASES[0]!.name;

export function findRelease(name: string | undefined): ReleaseTable | undefined {
  return RELEASES.find((release) => release.name === name);
}

/** Of two tables with one score, the newer. */
const best = (score: (table: ReleaseTable) => number): ReleaseTable =>
  RELEASES.reduce((found, table) => (score(table) > score(found) ? table : found));

/** The table that has the most of these folders. */
export function nearestTable(paths: readonly string[]): ReleaseTable {
  return best(
    ({ components }) =>
      Object.values(components).flatMap((entry) => entry.paths.filter((path) => paths.includes(path))).length,
  );
}

/** The table whose roles these objects play best. */
export function tableByObjects(objects: readonly ObjectId[]): ReleaseTable {
  const names = new Set(objects.map(({ kind, name }) => `${kind}/${name}`));
  return best(({ roles }) =>
    Object.values(roles).reduce((sum, wanted) => sum + (!wanted ? 0 : names.has(wanted) ? 2 : -1), 0),
  );
}
