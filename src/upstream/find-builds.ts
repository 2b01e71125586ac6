import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { listAt, recordAt } from '../kubernetes/manifest';
import { parseYaml } from '../kubernetes/yaml';
import { UserError } from '../util/errors';
import type { BuildSource } from './catalog';
import { nearestTable } from './releases';
import type { ReleaseTable, Variant } from './releases/table';

const EXAMPLE = 'example/kustomization.yaml';
const UNDERSTOOD_FIELDS = ['apiVersion', 'kind', 'metadata', 'sortOptions', 'resources', 'components'];

export interface FoundBuilds {
  readonly table: ReleaseTable;
  readonly builds: readonly BuildSource[];
  /** The kustomize Components that the example applies on top. */
  readonly mixins: readonly string[];
}

/** The builds of a checkout of the distribution, by its example and by the table that is nearest to that. */
export function findBuilds(root: string): FoundBuilds {
  if (!existsSync(join(root, EXAMPLE))) {
    throw new UserError(
      `The upstream has no ${EXAMPLE}, which lists its components. Point it at a Kubeflow manifests repository.`,
    );
  }
  const example = recordAt<unknown>(parseYaml(readFileSync(join(root, EXAMPLE), 'utf8'), EXAMPLE)) ?? {};
  const unsupported = Object.keys(example).filter((field) => example[field] && !UNDERSTOOD_FIELDS.includes(field));
  if (unsupported.length > 0) {
    throw new UserError(
      `${EXAMPLE} uses ${unsupported.join(' and ')}, which would be lost, as each component is built alone. ` +
        'Move that into the component\'s own overlay, or into a kustomize Component listed under "components".',
    );
  }

  const has = (path: string): boolean => !path.startsWith('..') && existsSync(join(root, path, 'kustomization.yaml'));
  const foldersIn = (field: string): string[] =>
    listAt(example, field).map((entry) => {
      const path = posix.join('example', String(entry)).replace(/\/$/, '');
      if (has(path)) return path;
      throw new UserError(
        `${EXAMPLE} lists ${String(entry)}, which is not a folder of the repository with a kustomization.yaml. Wrap it in one.`,
      );
    });

  const table = nearestTable(foldersIn('resources'));
  const wanted = foldersIn('resources').filter((path) => !table.leftOut.some((folder) => path.startsWith(folder)));
  const listed = [...Map.groupBy(wanted, (path) => buildNameOf(table, path))].map(([name, paths]) => ({ name, paths }));
  const optional = Object.entries(table.components)
    .filter(([name, entry]) => entry.optional && entry.paths.every(has) && !listed.some((each) => each.name === name))
    .map(([name, { paths, namespace }]) => ({ name, optional: true as const, paths, namespace }));
  const variants = table.variants
    .filter(({ path }) => has(path))
    .flatMap((variant) => listed.flatMap((build) => variantsOf(build, variant)));
  return { table, builds: [...listed, ...optional, ...variants], mixins: foldersIn('components') };
}

/** The component whose folders alone share the longest start with this one. Any other is named after its folder. */
function buildNameOf({ components }: ReleaseTable, path: string): string {
  const steps = path.split('/');
  for (let length = steps.length; length >= 2; length--) {
    const start = `${steps.slice(0, length).join('/')}/`;
    const owners = Object.entries(components).filter(([, { paths }]) =>
      paths.some((own) => `${own}/`.startsWith(start)),
    );
    if (owners.length > 0) return owners.length === 1 ? owners[0]![0] : labelOf(steps[length] ?? path);
  }
  return labelOf(steps[1] ?? path);
}

const labelOf = (folder: string): string => folder.toLowerCase().replace(/[^a-z\d]+/g, '-');

function variantsOf({ name, paths }: BuildSource, { variant, replaces, path, apart }: Variant): BuildSource[] {
  if (!paths.some((own) => own.startsWith(replaces))) return [];
  const changed = paths.map((own) => (own.startsWith(replaces) ? path : own));
  const parts = Map.groupBy(changed, (own) => (apart && own.startsWith(apart.prefix) ? apart.name : name));
  return [...parts].map(([part, own]) => ({ name: part, variant, paths: own }));
}
