import { addBeside, type Edit } from '../edits';
import type { Shipment, Shipped } from '../shipped';
import type { Repair } from './repair';

const PROFILES = { namespaceSelector: { matchLabels: { 'app.kubernetes.io/part-of': 'kubeflow-profile' } } };
const namespaceOf = ({ facts }: Shipped): object => ({
  namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': facts.namespace } },
});

export const modelNetwork: Repair = {
  id: 'model-network',
  components: ['knative-serving'],
  reason: "NetworkPolicies keep a profile's pods from the gateway and the activator, and so from its models",
  source:
    'kubeflow/community-distribution, allow-knative-to-istio-gateways.yaml and allow-istio-gateways-to-activator.yaml',
  edits(release) {
    const [gateway, activator] = [
      release.role('cluster-local-gateway.gateway'),
      release.role('knative-serving.activator'),
    ];
    // Knative probes its routes on the first, and gRPC reaches the second on its other port.
    return [
      ...admit(release, gateway, [8081], namespaceOf(activator)),
      ...admit(release, activator, [8012, 8013], {
        ...namespaceOf(gateway),
        podSelector: { matchExpressions: [{ key: 'istio', operator: 'Exists' }] },
      }),
    ];
  },
};

function admit({ objects }: Shipment, workload: Shipped, ports: readonly number[], peer: object): Edit[] {
  const { name, namespace, selector } = workload.facts;
  // Where there is no policy yet, the first would shut everything else out.
  if (!objects.some(({ facts }) => facts.kind === 'NetworkPolicy' && facts.namespace === namespace)) return [];
  const ingress = [{ from: [PROFILES, peer], ports: ports.map((port) => ({ protocol: 'TCP', port })) }];
  return [
    addBeside(workload, {
      apiVersion: 'networking.k8s.io/v1',
      kind: 'NetworkPolicy',
      metadata: { name: `${name}-for-models`, namespace },
      spec: { podSelector: { matchLabels: selector }, policyTypes: ['Ingress'], ingress },
    }),
  ];
}
