import type { Construct } from 'constructs';
import type { z } from 'zod';
import type { ProjectScope } from '../argocd/project';
import type { Credential, Login } from '../kubernetes/credentials';
import type { ImageOverride } from '../kubernetes/image-names';
import type { Labels } from '../kubernetes/manifest';
import type { Relocate } from '../plan/images';
import type { Home, Model, ModelLayer, ModelObject } from '../plan/model';
import type { Edit } from '../upstream/edits';
import type { Release } from '../upstream/release';
import type { Shipped } from '../upstream/shipped';
import type { ComponentName } from '../upstream/releases/names';
import type { KubeflowLayers } from './layers';

/** One prop of `Kubeflow`. It is pure: it sees no other setting's effect, so their order does not matter. */
export interface Setting<Given, Schema extends z.ZodType> {
  /** A setting whose value is then undefined does nothing. */
  readonly schema: Schema;
  /** Never set. It carries the prop's documented type. */
  readonly given?: Given;
  needs?(props: Props<Schema>): readonly Need[];
  /** What does not fit the release. */
  problems?(props: Props<Schema>, release: Release, address: Address): readonly string[];
  changes(props: Props<Schema>, release: Release, address: Address): Iterable<Change>;
}

type Props<Schema extends z.ZodType> = NonNullable<z.output<Schema>>;

/** Where users reach Kubeflow; undefined without a domain. */
export type Address =
  | {
      /** Such as `https://kubeflow.example.com`. */
      readonly origin: string;
      /** Kubernetes picks the port, so a browser may use one that `origin` lacks. */
      readonly anyPort: boolean;
    }
  | undefined;

export interface Need {
  readonly prop: string;
  readonly component: ComponentName;
  /** If that is off: turn it on, refuse the prop, or let the prop have no effect. The release must have it anyway. */
  readonly ifOff: 'turn-on' | 'refuse' | 'ignore';
}

/** The needs of those props that are set. */
export function needsOf(
  ifOff: Need['ifOff'],
  ...rows: [prop: string, isSet: unknown, component: ComponentName][]
): Need[] {
  return rows.filter(([, isSet]) => isSet).map(([prop, , component]) => ({ prop, component, ifOff }));
}

/** A built-in layer, a twin of one, or a new one. The installation's name and `suffix` make the name of the last two. */
export type LayerChoice =
  | keyof KubeflowLayers
  | { readonly suffix: string; readonly like: keyof KubeflowLayers }
  | { readonly suffix: string; readonly wave: number; readonly namespace: string; readonly allows: ProjectScope };

/** After everything of the user's, which may hold an issuer, an Ingress controller or an operator. */
export const LAST_WAVE = 100;

export interface Place {
  readonly layer: LayerChoice;
  readonly component: string;
}

export type Create = (scope: Construct) => unknown;

/** In this order, each once, over upstream's objects, the settings' and the program's. The images follow them. */
export const PASSES = [
  'access',
  'accounts',
  'secrets',
  'scheduling',
  'pull-secrets',
  'proxy',
  'monitoring',
  'webhooks',
  'spelling',
] as const;

export interface PassTools {
  readonly layers: Readonly<Record<keyof KubeflowLayers, ModelLayer>>;
  /** The objects that `create` makes. */
  author(home: Home, create: Create): ModelObject[];
}

export type Change = { readonly origin?: string } & (
  | Edit
  | { readonly type: 'add'; readonly place: Place; readonly create: Create }
  | {
      readonly type: 'credential';
      readonly credential: Credential;
      /** It takes the place of this Secret, unless another setting removes that. */
      readonly replaces?: Shipped;
      readonly fetchedAt?: Place & { readonly annotations: Labels };
    }
  | { readonly type: 'login'; readonly login: Login }
  | { readonly type: 'override-images'; readonly byName: ReadonlyMap<string, ImageOverride> }
  | { readonly type: 'mirror-images'; readonly relocate: Relocate }
  /** At synthesis, it throws at what only the whole program can show to be wrong. */
  | { readonly type: 'check'; readonly check: (model: Model) => void }
  | {
      readonly type: 'pass';
      readonly name: (typeof PASSES)[number];
      readonly run: (model: Model, tools: PassTools) => Model;
    }
);

export const add = (place: Place, create: Create): Change => ({ type: 'add', place, create });
