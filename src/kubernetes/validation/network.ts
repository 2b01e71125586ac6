import { isIP } from 'node:net';
import { type Constraints, type Fault, type Fields, isSet, itemsOf, must, repeats, setAmong } from './constraint';
import {
  ABSOLUTE_PATH,
  both,
  CIDR,
  DNS_LABEL,
  DNS_NAME,
  HOST,
  IP,
  oneOf,
  PORT,
  PORT_NAME,
  PORT_OR_NAME,
  PROTOCOL,
  text,
} from './forms';

const TRAFFIC_POLICY = oneOf('Cluster', 'Local');

function* serviceFaults(spec: Fields): Generator<Fault> {
  const [type, ports] = [spec.type || 'ClusterIP', itemsOf(spec, 'ports')];
  const isHeadless = spec.clusterIP === 'None' || String(spec.clusterIPs) === 'None';
  if (type === 'ExternalName') {
    if (!spec.externalName) yield ['externalName', 'is required for this type'];
  } else if (ports.length === 0 && !isHeadless) yield ['ports', 'is required'];
  if (isHeadless && type !== 'ClusterIP') yield ['clusterIP', 'can be None only with type: ClusterIP'];
  for (const [path, { name, nodePort }] of ports) {
    if (!name && ports.length > 1) yield [`${path}.name`, 'is required when there are several ports'];
    if (nodePort && type === 'ClusterIP') yield [`${path}.nodePort`, 'needs type: NodePort or LoadBalancer'];
  }
  for (const field of ['port', 'nodePort'])
    yield* repeats(ports, field, (port) => (port[field] ? `${port[field]}/${port.protocol || 'TCP'}` : undefined));
  if (type === 'ClusterIP' && spec.externalTrafficPolicy && !isSet(spec.externalIPs))
    yield ['externalTrafficPolicy', 'needs type: NodePort or LoadBalancer'];
  for (const field of type === 'LoadBalancer' ? [] : setAmong(spec, ['loadBalancerSourceRanges', 'loadBalancerClass']))
    yield [field, 'needs type: LoadBalancer'];
}

export const NETWORK: Constraints = {
  'core.v1.Service': { required: ['spec'] },
  'core.v1.ServiceSpec': {
    forms: {
      type: oneOf('ClusterIP', 'NodePort', 'LoadBalancer', 'ExternalName'),
      sessionAffinity: oneOf('None', 'ClientIP'),
      externalTrafficPolicy: TRAFFIC_POLICY,
      internalTrafficPolicy: TRAFFIC_POLICY,
      ipFamilyPolicy: oneOf('SingleStack', 'PreferDualStack', 'RequireDualStack'),
      clusterIP: text('None or an IP address', (address) => address === 'None' || isIP(address) !== 0),
      externalIPs: IP,
      externalName: (name) => DNS_NAME(String(name).replace(/\.$/, '')),
      loadBalancerSourceRanges: (range) => CIDR(String(range).trim()),
    },
    unique: { ports: 'name' },
    labels: ['selector'],
    also: serviceFaults,
  },
  'core.v1.ServicePort': {
    required: ['port'],
    forms: { name: DNS_LABEL, port: PORT, nodePort: PORT, targetPort: PORT_OR_NAME, protocol: PROTOCOL },
  },
  'networking.v1.IngressSpec': {
    *also(spec) {
      if (setAmong(spec, ['rules', 'defaultBackend']).length === 0) yield ['', 'needs rules or a defaultBackend'];
    },
  },
  'networking.v1.IngressRule': {
    forms: {
      host: both(
        HOST,
        text('a name, and no IP address', (host) => isIP(host) === 0),
      ),
    },
  },
  'networking.v1.IngressTLS': { forms: { hosts: HOST, secretName: DNS_NAME } },
  'networking.v1.HTTPIngressRuleValue': { required: ['paths'] },
  'networking.v1.HTTPIngressPath': {
    required: ['pathType', 'backend'],
    forms: { pathType: oneOf('Prefix', 'Exact', 'ImplementationSpecific'), path: ABSOLUTE_PATH },
    *also({ path, pathType }) {
      if (!path && (pathType === 'Prefix' || pathType === 'Exact')) yield ['path', 'is required'];
    },
  },
  'networking.v1.IngressBackend': { either: ['service', 'resource'] },
  'networking.v1.IngressServiceBackend': { required: ['name', 'port'], forms: { name: DNS_LABEL } },
  'networking.v1.ServiceBackendPort': { either: ['name', 'number'], forms: { name: PORT_NAME, number: PORT } },
  'networking.v1.NetworkPolicySpec': { forms: { policyTypes: oneOf('Ingress', 'Egress') } },
  'networking.v1.NetworkPolicyPort': {
    forms: { port: PORT_OR_NAME, endPort: PORT, protocol: PROTOCOL },
    *also({ port, endPort }) {
      if (isSet(endPort) && !(Number(port) <= Number(endPort))) yield* must('port', 'a number up to endPort');
    },
  },
  'networking.v1.NetworkPolicyPeer': {
    *also(peer) {
      const selects = setAmong(peer, ['podSelector', 'namespaceSelector']).length > 0;
      if (selects === isSet(peer.ipBlock)) yield ['', 'must have either selectors or an ipBlock'];
    },
  },
  'networking.v1.IPBlock': { required: ['cidr'], forms: { cidr: CIDR, except: CIDR } },
};
