import { listAt, valueAt } from '../manifest';
import {
  type Constraint,
  type Constraints,
  type Fault,
  type Fields,
  isSet,
  itemsOf,
  keyFaults,
  must,
  repeats,
  setAmong,
} from './constraint';
import { ANNOTATION_KEY, between, DNS_LABEL, DNS_NAME, IP, LABEL_VALUE, oneOf, QUALIFIED_NAME } from './forms';

export const containersIn = (pod: unknown): [string, Fields][] => [
  ...itemsOf(pod, 'initContainers'),
  ...itemsOf(pod, 'containers'),
];

/** `claims` are the names of a StatefulSet's claim templates. */
export function* mountFaults(pod: unknown, claims: readonly unknown[]): Generator<Fault> {
  const volumes = new Set([...listAt(pod, 'volumes').map((volume) => valueAt(volume, 'name')), ...claims]);
  for (const [path, container] of containersIn(pod)) {
    for (const [inner, { name }] of [...itemsOf(container, 'volumeMounts'), ...itemsOf(container, 'volumeDevices')])
      if (isSet(name) && !volumes.has(name)) yield [`${path}.${inner}`, `names ${name}, which is no volume of the pod`];
  }
}

function* podFaults(pod: Fields): Generator<Fault> {
  yield* repeats(containersIn(pod), 'name');
  for (const [path, container] of itemsOf(pod, 'initContainers')) {
    if (container.restartPolicy === 'Always') continue;
    for (const field of setAmong(container, ['livenessProbe', 'readinessProbe', 'startupProbe', 'lifecycle']))
      yield [`${path}.${field}`, 'needs restartPolicy: Always on an init container'];
  }
  const ports = itemsOf(pod, 'containers').flatMap(([path, container]) =>
    itemsOf(container, 'ports').map(([inner, port]): [string, Fields] => [`${path}.${inner}`, port]),
  );
  yield* repeats(ports, 'hostPort', (port) =>
    port.hostPort ? [port.hostPort, port.protocol ?? 'TCP', port.hostIP].join() : undefined,
  );
  for (const [path, { hostPort, containerPort }] of pod.hostNetwork ? ports : [])
    if (hostPort && hostPort !== containerPort) yield [`${path}.hostPort`, 'must equal containerPort with hostNetwork'];
  if (pod.dnsPolicy === 'None' && !isSet(valueAt(pod, 'dnsConfig', 'nameservers')))
    yield ['dnsConfig.nameservers', 'is required with dnsPolicy: None'];
}

function requirement(...operators: string[]): Constraint {
  return {
    required: ['key', 'operator'],
    forms: { key: QUALIFIED_NAME, operator: oneOf(...operators), values: LABEL_VALUE },
    *also({ operator, values }) {
      if (!operators.includes(operator as string)) return;
      const takesValues = operator !== 'Exists' && operator !== 'DoesNotExist';
      if (takesValues !== isSet(values))
        yield* must('values', `${takesValues ? 'given' : 'left out'} with ${operator}`);
    },
  };
}

const OPERATORS = ['In', 'NotIn', 'Exists', 'DoesNotExist'];
const WEIGHTED = { required: ['weight'], forms: { weight: between(1, 100) } };

export const PODS: Constraints = {
  'core.v1.PodTemplateSpec': {
    labels: ['metadata.labels'],
    also: (template) => keyFaults(template, 'metadata.annotations', ANNOTATION_KEY),
  },
  'core.v1.PodSpec': {
    required: ['containers'],
    forms: {
      restartPolicy: oneOf('Always', 'OnFailure', 'Never'),
      dnsPolicy: oneOf('ClusterFirst', 'ClusterFirstWithHostNet', 'Default', 'None'),
      serviceAccountName: DNS_NAME,
      priorityClassName: DNS_NAME,
      runtimeClassName: DNS_NAME,
      hostname: DNS_LABEL,
      subdomain: DNS_LABEL,
    },
    unique: { volumes: 'name' },
    labels: ['nodeSelector'],
    also: podFaults,
  },
  'core.v1.HostAlias': { required: ['ip'], forms: { ip: IP, hostnames: DNS_NAME } },
  'core.v1.Toleration': {
    forms: {
      key: QUALIFIED_NAME,
      operator: oneOf('Equal', 'Exists'),
      value: LABEL_VALUE,
      effect: oneOf('NoSchedule', 'PreferNoSchedule', 'NoExecute'),
    },
    *also({ key, operator, value, effect, tolerationSeconds }) {
      if (!key && operator !== 'Exists') yield* must('operator', 'Exists when there is no key');
      if (value && operator === 'Exists') yield* must('value', 'left out with Exists');
      if (isSet(tolerationSeconds) && effect !== 'NoExecute') yield* must('effect', 'NoExecute with tolerationSeconds');
    },
  },
  'meta.v1.LabelSelector': { labels: ['matchLabels'] },
  'meta.v1.LabelSelectorRequirement': requirement(...OPERATORS),
  'core.v1.NodeSelector': { required: ['nodeSelectorTerms'] },
  // The values of a preferred term, and a node's name, need not be those of a label.
  'core.v1.NodeSelectorRequirement': {
    ...requirement(...OPERATORS, 'Gt', 'Lt'),
    forms: { key: QUALIFIED_NAME, operator: oneOf(...OPERATORS, 'Gt', 'Lt') },
  },
  'core.v1.PreferredSchedulingTerm': WEIGHTED,
  'core.v1.WeightedPodAffinityTerm': { ...WEIGHTED, required: ['weight', 'podAffinityTerm'] },
  'core.v1.PodAffinityTerm': { required: ['topologyKey'], forms: { topologyKey: QUALIFIED_NAME } },
  'core.v1.TopologySpreadConstraint': {
    required: ['maxSkew', 'topologyKey', 'whenUnsatisfiable'],
    forms: { maxSkew: between(1), whenUnsatisfiable: oneOf('DoNotSchedule', 'ScheduleAnyway') },
  },
};
