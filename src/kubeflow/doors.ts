import { ApiObject } from 'cdk8s';
import type { GuardFacts, Port } from '../kubernetes/facts';
import { MESH_POLICY, NETWORK_POLICY } from '../kubernetes/guards';
import { groupKindOf, keyOf } from '../kubernetes/identity';
import { matchesSelector } from '../kubernetes/selectors';
import { isMeshControlPlane } from '../kubernetes/special-cases';
import { Interception } from '../ordering/interception';
import { ObjectIndex } from '../ordering/object-index';
import type { Model, ModelObject } from '../plan/model';
import { ownEntry } from '../util/collections';
import type { PassTools } from './setting';

/** The label with which a namespace or a pod joins the mesh without a sidecar. */
const MESH_MODE = 'istio.io/dataplane-mode';

/** A way into a workload's pods for a caller outside the mesh. */
export interface Opening {
  readonly ports: readonly Port[];
  /** Ends the names of the policies. */
  readonly purpose: string;
  /** The caller's namespace. Without it the caller is no pod, so that no selector can name it. */
  readonly from?: string;
  /** The one page that it may read, where the port serves more. */
  readonly path?: string;
}

/** Tells which ports the NetworkPolicies and the mesh close, and makes the policies that open them. */
export class Doors {
  readonly index: ObjectIndex<ModelObject>;
  private readonly mesh: ObjectIndex;
  private readonly interception: Interception;
  private readonly guards: ReadonlyMap<string | undefined, readonly ModelObject[]>;
  private readonly meshRoot: string | undefined;

  constructor(
    { objects, external }: Model,
    private readonly tools: PassTools,
  ) {
    const ofKinds = (kinds: RegExp): ModelObject[] => objects.filter(({ facts }) => kinds.test(facts.kind));
    this.index = new ObjectIndex(ofKinds(/^(Service|Deployment|StatefulSet|DaemonSet)$/));
    const theirs = external.flatMap(({ name, objects: all }) =>
      all.filter(({ webhooks }) => webhooks).map((facts) => ({ key: keyOf(facts), facts, component: name })),
    );
    this.mesh = new ObjectIndex([...theirs, ...ofKinds(/^(Namespace|MutatingWebhookConfiguration)$/)]);
    this.interception = new Interception(this.mesh);
    this.guards = Map.groupBy(
      objects.filter(({ facts }) => facts.guard),
      ({ facts }) => facts.namespace,
    );
    this.meshRoot = objects.find(({ facts }) => isMeshControlPlane(facts))?.facts.namespace;
  }

  open(workload: ModelObject, { ports, purpose, from, path }: Opening, origin: string): ModelObject[] {
    const { name, namespace, selector, pod } = workload.facts;
    const metadata = { name: `${name}-for-${purpose}`, namespace };
    const pods = { matchLabels: selector ?? pod!.labels };
    const byNetwork = this.closed(workload, ports, NETWORK_POLICY, [namespace]);
    const byMesh = this.isMeshed(workload)
      ? this.closed(workload, ports, MESH_POLICY, [namespace, this.meshRoot]).filter(
          (port) => !pod!.unmeshedPorts?.includes(port),
        )
      : [];
    if (byNetwork.length + byMesh.length === 0) return [];
    return this.tools.author({ ...workload, origin }, (scope) => {
      if (byNetwork.length > 0) {
        const callers = from && [{ namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': from } } }];
        const ingress = [{ from: callers, ports: byNetwork.map((port) => ({ protocol: 'TCP', port })) }];
        const spec = { podSelector: pods, policyTypes: ['Ingress'], ingress };
        new ApiObject(scope, 'network', { apiVersion: 'networking.k8s.io/v1', kind: 'NetworkPolicy', metadata, spec });
      }
      if (byMesh.length > 0) {
        const operation = { ports: byMesh.map(String), ...(path && { methods: ['GET'], paths: [path] }) };
        const spec = { selector: pods, action: 'ALLOW', rules: [{ to: [{ operation }] }] };
        new ApiObject(scope, 'mesh', {
          apiVersion: 'security.istio.io/v1',
          kind: 'AuthorizationPolicy',
          metadata,
          spec,
        });
      }
    });
  }

  /** A pod that no policy selects admits everyone, and the first policy would shut out all that it does not name. */
  private closed(
    { facts: { pod } }: ModelObject,
    ports: readonly Port[],
    kind: string,
    namespaces: readonly (string | undefined)[],
  ): number[] {
    const guards = namespaces
      .flatMap((namespace) => this.guards.get(namespace) ?? [])
      .flatMap(({ facts }): GuardFacts[] => (groupKindOf(facts) === kind ? [facts.guard!] : []))
      .filter(({ pods }) => matchesSelector(pod!.labels, pods));
    const numbersOf = (some: readonly Port[]): number[] =>
      some.flatMap((port) => (typeof port === 'number' ? port : (ownEntry(pod!.namedPorts, port) ?? [])));
    const open = guards.flatMap((guard) => guard.open ?? []);
    if (guards.length === 0 || open.includes('*')) return [];
    return [...new Set(numbersOf(ports))].filter((port) => !numbersOf(open).includes(port)).sort((a, b) => a - b);
  }

  private isMeshed(workload: ModelObject): boolean {
    const { namespace, pod } = workload.facts;
    const isAmbient = (pod!.labels?.[MESH_MODE] ?? this.mesh.namespaceLabels(namespace!)[MESH_MODE]) === 'ambient';
    return isAmbient || this.interception.injectorOf(workload) !== undefined;
  }
}
