import { keyOf } from '../kubernetes/identity';
import { UserError } from '../util/errors';
import { mergeMaps } from '../util/merge';
import type { Catalog, CatalogObject } from './catalog';
import { loadCatalog } from './load-catalog';
import { componentsOf, tableOf } from './components';
import type { ComponentName, RoleName } from './releases/names';
import { componentOfRole } from './releases/names';
import type { ReleaseTable } from './releases/table';
import { describeMiss, kindOf, mappingAdvice, type RoleMap, searchRoles, wrongMappings } from './roles';
import type { Shipment, Shipped, UpstreamComponent } from './shipped';

/** What a program makes of a release's components. */
export interface Selection {
  /** One variant of each, in the catalog's order. */
  readonly chosen: readonly UpstreamComponent[];
  readonly enabled: readonly UpstreamComponent[];
  /** What the cluster already runs, as upstream would have installed it. */
  readonly external: readonly UpstreamComponent[];
  /** Those that the props leave out. An optional component that is merely not asked for is not among them. */
  readonly off: ReadonlySet<string>;
}

/** A release with its components chosen and its roles found: all that settings and repairs may know of upstream. */
export class Release implements Shipment {
  readonly name: string;
  readonly table: ReleaseTable;
  readonly objects: readonly Shipped[];
  private readonly roles = new Map<RoleName, Shipped>();

  constructor(
    readonly catalog: Catalog,
    readonly selection: Selection,
    mapped: RoleMap = {},
  ) {
    this.name = catalog.release.name;
    this.table = tableOf(catalog);
    const shipped = new Map(
      selection.chosen.flatMap((component) =>
        component.objects.map((facts) => [facts, { key: keyOf(facts), facts, component }] as const),
      ),
    );
    this.objects = selection.enabled.flatMap(({ objects }) => objects.map((facts) => shipped.get(facts)!));

    const wrong = wrongMappings(this.table.roles, mapped, selection.chosen);
    if (wrong.length > 0)
      throw new UserError([`The prop "roles" does not fit Kubeflow ${this.name}:`, ...wrong].join('\n  '));

    const searches = searchRoles(mergeMaps<RoleMap>(this.table.roles, mapped), selection.chosen);
    for (const { role, found } of searches) if (found.length === 1) this.roles.set(role, shipped.get(found[0]!)!);
    const misses = searches.filter(({ role, wanted, among }) => {
      if (this.roles.has(role) || !this.has(componentOfRole(role))) return false;
      // A catalog of the first format opened without roles. It still does where an object is gone, not renamed.
      const couldBeRenamed = (): boolean => among.some((each) => each.kind === kindOf(wanted) && this.isNew(each));
      return catalog.format > 1 || mapped[role] !== undefined || couldBeRenamed();
    });
    if (misses.length === 0) return;
    const advice = mappingAdvice(misses[0]!.role, misses[0]!.wanted);
    throw new UserError(
      [
        `Kubeflow ${this.name} lacks objects that settings and protections rely on:`,
        ...misses.map(describeMiss),
        advice,
      ].join('\n  '),
    );
  }

  has(component: string): boolean {
    return this.selection.enabled.some(({ name }) => name === component);
  }

  isExternal(component: ComponentName): boolean {
    return this.selection.external.some(({ name }) => name === component);
  }

  role(role: RoleName): Shipped {
    const object = this.roles.get(role);
    if (object) return object;
    throw new UserError(
      `A setting or repair needs the object that plays ${role}, and Kubeflow ${this.name} has none. ` +
        `Name it in the prop "roles", as in roles: { '${role}': 'Kind/name' }, or drop what needs it.`,
    );
  }

  known(role: RoleName): Shipped | undefined {
    return this.roles.get(role);
  }

  installed(...roles: RoleName[]): Shipped[] {
    return roles.flatMap((role) => (this.has(componentOfRole(role)) && this.roles.get(role)) || []);
  }

  /** Whether the object is one that the table's own release does not have. */
  isNew(object: CatalogObject): boolean {
    this.tableKeys ??= new Set(componentsOf(loadCatalog(this.table.name)).flatMap(({ objects }) => objects.map(keyOf)));
    return !this.tableKeys.has(keyOf(object));
  }

  private tableKeys?: ReadonlySet<string>;
}
