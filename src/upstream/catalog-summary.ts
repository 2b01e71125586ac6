import { formatTable } from '../util/text';
import type { Catalog } from './catalog';
import { componentsOf, tableOf } from './components';
import type { RoleName } from './releases/names';
import { describeMiss, mappingAdvice, searchRoles } from './roles';
import type { PinnedRelease } from './source';

export interface CatalogSummary {
  readonly release: PinnedRelease;
  readonly components: readonly { readonly name: string; readonly variant?: string; readonly objects: number }[];
  /** Those of its table that it does not have. */
  readonly lacking: readonly string[];
  readonly roles: {
    readonly found: Readonly<Partial<Record<RoleName, string>>>;
    readonly missing: readonly { readonly role: RoleName; readonly wanted: string; readonly problem: string }[];
  };
}

/** How well a catalog fits its table. */
export function summarizeCatalog(catalog: Catalog): CatalogSummary {
  const [table, components] = [tableOf(catalog), componentsOf(catalog)];
  const searches = searchRoles(
    table.roles,
    components.filter(({ variant }) => !variant),
  );
  return {
    release: catalog.release,
    components: components.map(({ name, variant, objects }) => ({ name, variant, objects: objects.length })),
    lacking: Object.keys(table.components).filter((name) => !components.some((each) => each.name === name)),
    roles: {
      found: Object.fromEntries(
        searches.filter(({ found }) => found.length === 1).map(({ role, wanted }) => [role, wanted]),
      ),
      missing: searches
        .filter(({ found }) => found.length !== 1)
        .map((search) => ({ role: search.role, wanted: search.wanted, problem: describeMiss(search) })),
    },
  };
}

export function describeSummary({ release, components, lacking, roles: { found, missing } }: CatalogSummary): string {
  const rolesOf = (name: string): number => Object.keys(found).filter((role) => role.startsWith(`${name}.`)).length;
  const rows = components.map(({ name, variant = '', objects }) => [
    name,
    variant,
    objects,
    variant ? '' : rolesOf(name),
  ]);
  const count = Object.keys(found).length;
  const lines = [
    `It goes by the table of ${release.table}, and ${count} of ${count + missing.length} roles were found.`,
    ...(lacking.length > 0 ? [`It lacks the components ${lacking.join(', ')}.`] : []),
    ...ownCopies(release, components),
    ...missing.map(({ problem }) => `  ${problem}`),
    ...missing.slice(0, 1).map(({ role, wanted }) => mappingAdvice(role, wanted)),
  ];
  return `${formatTable([['COMPONENT', 'VARIANT', 'OBJECTS', 'ROLES'], ...rows])}\n${lines.join('\n')}\n`;
}

/** A fork keeps its own copy of a component that the built-in release replaces, as a rule with a newer one. */
function ownCopies(release: PinnedRelease, components: CatalogSummary['components']): string[] {
  return Object.entries(tableOf({ release }).components).flatMap(([name, { repository }]) =>
    repository && !release.repositories?.[name] && components.some((each) => each.name === name)
      ? `It keeps its own copy of ${name}, which may be older than that of the built-in ${release.table}. ` +
        `For that one, add --source ${name}=${repository.url}#${repository.commit}`
      : [],
  );
}
