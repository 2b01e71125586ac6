import type { Build, CatalogObject } from './catalog';
import type { ComponentEntry } from './releases/component-entry';
import type { RoleName } from './releases/names';

/** Some or all of the objects of one build. */
export interface UpstreamComponent {
  readonly name: string;
  readonly variant?: string;
  readonly optional: boolean;
  /** Absent for one that only a fork has. */
  readonly entry?: ComponentEntry;
  readonly build: Build;
  readonly objects: readonly CatalogObject[];
}

/** One of upstream's objects, as it is shipped. */
export interface Shipped {
  readonly key: string;
  readonly facts: CatalogObject;
  readonly component: UpstreamComponent;
}

/** Upstream's objects, by the roles that they play. */
export interface Shipment {
  /** Those of the enabled components. */
  readonly objects: readonly Shipped[];
  /** Whether this installation installs the component. */
  has(component: string): boolean;
  /** The object that plays a role, whether or not its component is on. It is an error if none does. */
  role(role: RoleName): Shipped;
  /** Likewise, or undefined if none plays it. */
  known(role: RoleName): Shipped | undefined;
  /** The objects that play these roles and are installed. */
  installed(...roles: RoleName[]): Shipped[];
}
