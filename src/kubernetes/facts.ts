import type { ObjectId } from './identity';
import type { Labels } from './manifest';
import type { KindDefinition } from './scopes';
import type { LabelSelector } from './selectors';

/** Followed by the id of a rule of `check`, it is the annotation whose value says why the rule does not apply. */
export const WAIVER_PREFIX = 'waive.cdk8s-kubeflow/';

/** All that planning knows of an object. It is what a catalog stores, so it holds no body and no secret value. */
export interface ObjectFacts extends ObjectId {
  readonly version: string;
  /** Size as compact JSON, which is what the limit on client-side apply counts. */
  readonly bytes: number;
  /** kustomize appends a content hash to the name. `name` is without it. */
  readonly hashed?: true;
  readonly labels?: Labels;
  /** Only those that Argo CD reads, and waivers. */
  readonly annotations?: Labels;
  readonly references?: readonly Reference[];
  /** Keys of objects that a controller makes from this one, such as a Certificate's Secret. */
  readonly provides?: readonly string[];
  /** The data keys of a ConfigMap or Secret. */
  readonly keys?: readonly string[];
  /** Of a claim that does not start empty: where its data comes from, in words. */
  readonly filledFrom?: string;
  readonly replicas?: number;
  /** Of a HorizontalPodAutoscaler. */
  readonly maxReplicas?: number;
  /** The pods that a Service, a workload or a PodDisruptionBudget selects. */
  readonly selector?: Labels;
  /** Of a Service: by each of its ports, the pod's. */
  readonly targetPorts?: Readonly<Record<string, Port>>;
  readonly guard?: GuardFacts;
  readonly pod?: PodFacts;
  readonly webhooks?: readonly WebhookFacts[];
  readonly crd?: CrdFacts;
  /** JSON pointers to empty fields that the cluster fills or drops, and that would drift for ever if declared. */
  readonly omit?: readonly string[];
}

export interface Reference {
  /** The key of the other object. */
  readonly to: string;
  /** The place that holds it, such as `volume:certs` or `env:server:PASSWORD`. A patch to that place replaces it. */
  readonly slot: string;
  /** The one data key that is read. */
  readonly key?: string;
  /** The object applies and starts without it. */
  readonly optional?: true;
}

/** A number, or the name that a container gives it. */
export type Port = number | string;

/** Of a NetworkPolicy or an AuthorizationPolicy that lets into some pods only what it, or another, allows. */
export interface GuardFacts {
  readonly pods: LabelSelector;
  /** The ports that it opens to every caller. `*` is all. */
  readonly open?: readonly Port[];
}

export interface PodFacts {
  readonly labels?: Labels;
  /** Istio will not inject it, whatever its labels say. */
  readonly refusesSidecar?: boolean;
  /** The ports that pass its sidecar by. */
  readonly unmeshedPorts?: readonly number[];
  readonly namedPorts?: Readonly<Record<string, number>>;
  readonly containers: readonly ContainerFacts[];
  /** First labels of what look like host names in its environment. */
  readonly hosts?: readonly string[];
  readonly tolerations?: readonly unknown[];
}

export interface ContainerFacts {
  readonly name: string;
  readonly image?: string;
  readonly init?: true;
}

export interface WebhookFacts {
  readonly name: string;
  /** The key of the Service behind it; absent for a URL. */
  readonly service?: string;
  /** The Service's port, if it names one. */
  readonly port?: number;
  /** `group/resource` for each kind whose creation or update it sees. Either part may be `*`. */
  readonly resources: readonly string[];
  /** Requests pass while it is down. */
  readonly failsOpen?: true;
  readonly namespaceSelector?: LabelSelector;
  readonly objectSelector?: LabelSelector;
}

export interface CrdFacts extends KindDefinition {
  readonly plural: string;
  readonly served: readonly string[];
  readonly storage?: string;
  /** The key of the Service that converts between versions. */
  readonly conversionService?: string;
  readonly conversionPort?: number;
}

export function apiVersionOf(facts: ObjectFacts): string {
  return facts.group ? `${facts.group}/${facts.version}` : facts.version;
}
