import type { Pin } from '../source';
import type { ComponentName, RoleName } from './names';

export interface ComponentEntry {
  /** Its folders in the distribution. */
  readonly paths: readonly string[];
  /** It has no folders of its own: it is the objects with these names in another component's. */
  readonly within?: { readonly component: ComponentName; readonly names: RegExp };
  /** Its own repository, in which `folder` takes the place of the distribution's copy at `replaces`. */
  readonly repository?: Pin & { readonly replaces: string; readonly folder: string; readonly paths: readonly string[] };
  /** It is off unless asked for. */
  readonly optional?: true;
  /** It is optional, and yet upstream's dashboard links to it. */
  readonly inMenu?: true;
  /** For folders that do not set one. */
  readonly namespace?: string;
  /** The names of the NetworkPolicies and Sidecars that upstream keeps for it with the namespace or with Istio. */
  readonly sharedObjects?: RegExp;
  /** The workloads that keep no state, or that elect a leader as upstream configures them. */
  readonly scalable?: readonly string[];
  /** A workload, and a ConfigMap that it reads through the API as it starts. */
  readonly readAtStart?: readonly [workload: RoleName, configMap: RoleName];
  /** Its programs exit on an older Kubernetes. */
  readonly leastKubernetes?: string;
  /** Its images that are built for no other architecture. */
  readonly amd64Only?: RegExp;
  /** Images that a program has in its own code, so that no manifest names them. */
  readonly builtInImages?: readonly BuiltInImage[];
}

export type BuiltInImage = { readonly of: RoleName } & (
  | { readonly image: string; readonly flag: string }
  /** It is the image of another workload, and two variables hold its name and its tag. */
  | { readonly sameAs: RoleName; readonly variables: readonly [name: string, tag: string] }
);
