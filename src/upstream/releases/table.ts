import type { Repair } from '../repairs/repair';
import type { Pin } from '../source';
import type { ComponentEntry } from './component-entry';
import type { ComponentName, RoleName } from './names';

/** All that is known of one release, beyond what its objects say. A fork goes by the table that it is nearest to. */
export interface ReleaseTable extends Pin {
  readonly name: string;
  readonly components: Readonly<Record<ComponentName, ComponentEntry>>;
  /** The folders of upstream's example that are never installed. */
  readonly leftOut: readonly string[];
  readonly variants: readonly Variant[];
  /** `Kind/name` within the role's component, or `false` where the release has no such object. */
  readonly roles: Readonly<Record<RoleName, string | false>>;
  /** The Node in its Pipelines UI reads `NODE_USE_ENV_PROXY`. */
  readonly uiKnowsProxies?: true;
  readonly repairs: readonly Repair[];
  /** Starts of the names of objects and containers that an earlier release spelt otherwise. A program may use either. */
  readonly renamed?: Readonly<Record<string, string>>;
  readonly upgrade: Upgrade;
}

/** Another build of a component: `path` takes the place of its folder that starts with `replaces`. */
export interface Variant {
  readonly variant: string;
  readonly replaces: string;
  readonly path: string;
  /** The folders that become a component of their own. */
  readonly apart?: { readonly name: string; readonly prefix: string };
}

export interface Upgrade {
  /** The releases that can move to this one in one commit. */
  readonly from: readonly string[];
  /** Changes that look dangerous and need nothing done, by `danger-id object-key`, each with the reason. */
  readonly harmless: Readonly<Record<string, string>>;
}
