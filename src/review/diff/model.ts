import type { Plan, PlannedApplication } from '../../dist/plan';
import type { Manifest } from '../../kubernetes/manifest';
import type { InputObject } from '../input';

/** One version of one installation. */
export interface Side {
  /** Absent for plain manifests. */
  readonly plan?: Plan;
  /** Those of the plan's objects that come from upstream. */
  readonly upstreamKeys: ReadonlySet<string>;
  /** Applications and AppProjects. */
  readonly argocd: readonly InputObject[];
  /** Objects whose text is the same on the other side may be left out. */
  readonly objects: readonly InputObject[];
  /** The objects of a `Kind.group`, changed or not. Those whose text lacks one of `words` may be left out. */
  all(kind: string, ...words: string[]): readonly InputObject[];
  /** For each image that takes the place of one of upstream's, the name of that one. */
  readonly replaced: ReadonlyMap<string, string>;
}

export function applicationIn({ plan }: Side, name: string): PlannedApplication | undefined {
  return plan?.applications.find((application) => application.name === name);
}

export function argoCdObjectIn({ argocd }: Side, kind: string, name: string | undefined): Manifest | undefined {
  return argocd.find(({ id }) => id.kind === kind && id.name === name)?.manifest;
}

export interface Sides {
  readonly before: Side;
  readonly after: Side;
}

/** The two versions of an object. One is absent if it was added or removed. */
export interface Pair {
  readonly before?: InputObject;
  readonly after?: InputObject;
}

export const latestOf = ({ before, after }: Pair): InputObject => (after ?? before)!;

export interface Danger {
  readonly id: string;
  readonly object: string;
  readonly application: string;
  /** What changes. */
  readonly change: string;
  /** What that does to the cluster. */
  readonly effect: string;
  readonly fix: string;
  /** A line to copy. */
  readonly code?: string;
}

export interface FieldChange {
  /** ` > ` steps into JSON or YAML text, and `:12` is a line of other text. */
  readonly path: string;
  readonly before?: unknown;
  readonly after?: unknown;
  /** In place of the values, where they are secret or would say little. */
  readonly note?: string;
}

export interface ObjectChange {
  readonly object: string;
  readonly application: string;
  readonly type: 'added' | 'removed' | 'changed';
  /** Its earlier key, with another hash suffix. */
  readonly renamedFrom?: string;
  readonly movedFrom?: string;
  readonly fields: readonly FieldChange[];
}

export interface ImageChange {
  readonly repository: string;
  /** Tags or digests that an object stops using. */
  readonly before: readonly string[];
  /** Those that an object starts using. */
  readonly after: readonly string[];
}

export interface RbacChange {
  readonly object: string;
  readonly type: ObjectChange['type'];
  readonly granted: readonly string[];
  readonly revoked: readonly string[];
}

export interface SchemaChange {
  readonly crd: string;
  /** Changes to which versions exist, are served and are stored. */
  readonly versions: readonly string[];
  /** Fields, as `v1 .spec.size`. One that comes or goes stands for all fields in it. */
  readonly added: readonly string[];
  readonly removed: readonly string[];
  readonly changed: readonly string[];
}

export interface Restart {
  readonly object: string;
  /** What changes: its image, its pod template, or a ConfigMap or Secret that it reads. */
  readonly causes: readonly string[];
}

export interface InstallationDiff {
  /** Its sub-folder, where a folder holds several. */
  readonly folder?: string;
  readonly release?: { readonly before: string; readonly after: string };
  readonly dangers: readonly Danger[];
  /** How many more dangers `--accepted` leaves out. */
  readonly accepted?: number;
  /** What a person must do, since Argo CD will not. */
  readonly steps: readonly string[];
  readonly objects: readonly ObjectChange[];
  /** Changes to the Applications and AppProjects themselves. */
  readonly argocd: readonly ObjectChange[];
  readonly restarts: readonly Restart[];
  readonly images: readonly ImageChange[];
  readonly rbac: readonly RbacChange[];
  readonly schemas: readonly SchemaChange[];
}

export interface Diff {
  /** The side that its Git revision does not have, and that counts as empty. */
  readonly absent?: string;
  /** Only those that changed. */
  readonly installations: readonly InstallationDiff[];
}
