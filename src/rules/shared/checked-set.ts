import type { IgnoreRule } from '../../argocd/ignore-rules';
import type { Synced } from '../../argocd/sync-settings';
import type { Plan } from '../../dist/plan';
import type { Credential } from '../../kubernetes/credentials';
import type { Labels, Manifest } from '../../kubernetes/manifest';
import type { PatchBody } from '../../kubernetes/patches';
import type { ObjectIndex, Subject } from '../../ordering/object-index';
import type { LayerRef, Stage } from '../../ordering/order';

/** What a finding can be about: an object or an Application. */
export interface Target {
  readonly key: string;
  /** Its file, or its construct. */
  readonly origin: string;
  readonly annotations?: Labels;
}

export interface CheckedApplication extends Target, LayerRef {
  readonly syncOptions: readonly string[];
  readonly ignoreRules: readonly IgnoreRule[];
  /** Its own `spec`, if it is known. */
  readonly spec?: unknown;
  /** The `spec` of its AppProject, if that is in the set. */
  readonly project?: unknown;
  /** The bytes of each source that Argo CD reads as plain files. */
  readonly directories: readonly { readonly path: string; readonly bytes: number }[];
}

export interface CheckedObject extends Target, Subject, Stage, Synced {
  readonly annotations: Labels | undefined;
  readonly layer: CheckedApplication;
  readonly wave: number;
  /** Absent for upstream's objects during synthesis, when only their facts are known. */
  readonly manifest?: Manifest;
  /** What synthesis changes in one of upstream's objects. */
  readonly patches?: readonly PatchBody[];
}

/** What a cluster said in a dry run. */
export interface ClusterAnswers {
  /** The labels of each namespace that it has. */
  readonly namespaces: ReadonlyMap<string, Labels>;
  readonly refusals: ReadonlyMap<CheckedObject, string>;
  /** Custom resources that it cannot judge before their CRDs are applied. */
  readonly unasked: readonly CheckedObject[];
}

/** All that the rules look at. */
export interface CheckedSet {
  /** Absent for plain manifests. */
  readonly plan?: Plan;
  /** Only with `check --context`. */
  readonly cluster?: ClusterAnswers;
  readonly applications: readonly CheckedApplication[];
  /** Duplicates included. */
  readonly objects: readonly CheckedObject[];
  /** Of duplicates it holds the last, as Argo CD does. */
  readonly index: ObjectIndex<CheckedObject>;
  /** Secrets that are provided outside Git, by key. */
  readonly credentials: ReadonlyMap<string, Credential>;
  /** Results that several rules share, by the function that computes each. */
  readonly shared: Map<unknown, unknown>;
}
