import { listAt, recordAt, textAt, valueAt } from '../manifest';
import { type Constraints, type Fault, type Fields, isSet, must, setAmong } from './constraint';
import {
  amountOf,
  between,
  DATA_KEY,
  DNS_LABEL,
  DNS_NAME,
  INNER_PATH,
  NOT_NEGATIVE,
  oneOf,
  PORT,
  PORT_NAME,
  PORT_OR_NAME,
  PROTOCOL,
  text,
} from './forms';

const ID = between(0, 2 ** 31 - 1);
const VARIABLE = text('printable ASCII without "="', (name) => /^[ -<>-~]+$/.test(name));
const POD_FIELD =
  /^(metadata\.(name|namespace|uid|(labels|annotations)\['.+'\])|spec\.(nodeName|host|serviceAccountName)|status\.(host|pod)IPs?)$/;
const KEY_SELECTOR = { required: ['name', 'key'], forms: { name: DNS_NAME, key: DATA_KEY } };
const PROFILE = {
  required: ['type'],
  forms: { type: oneOf('RuntimeDefault', 'Localhost', 'Unconfined') },
  *also({ type, localhostProfile }: Fields): Generator<Fault> {
    if ((type === 'Localhost') !== isSet(localhostProfile))
      yield ['localhostProfile', 'must be set if, and only if, the type is Localhost'];
  },
};

function* resourceFaults(resources: Fields): Generator<Fault> {
  for (const list of ['requests', 'limits']) {
    for (const [name, quantity] of Object.entries(recordAt<unknown>(resources, list) ?? {})) {
      const [path, amount, limit] = [`${list}.${name}`, amountOf(quantity), valueAt(resources, 'limits', name)];
      const isDevice = name.includes('/') && !name.includes('kubernetes.io/');
      if (!/\/|^(cpu|memory|ephemeral-storage|hugepages-.+)$/.test(name))
        yield [path, 'is no resource; use cpu, memory, ephemeral-storage, or a name such as nvidia.com/gpu'];
      else if (amount < 0) yield [path, 'must not be negative'];
      else if (isDevice && amount % 1 > 0) yield [path, 'must be a whole number'];
      else if ((isDevice || name.startsWith('hugepages-')) && (limit === undefined || amount < amountOf(limit)))
        yield [path, 'needs a limit of the same amount'];
      else if (amount > amountOf(limit)) yield [path, 'must not exceed its limit'];
    }
  }
}

export const CONTAINERS: Constraints = {
  'core.v1.Container': {
    required: ['name', 'image'],
    forms: {
      name: DNS_LABEL,
      imagePullPolicy: oneOf('Always', 'IfNotPresent', 'Never'),
      terminationMessagePolicy: oneOf('File', 'FallbackToLogsOnError'),
    },
    unique: { ports: 'name', volumeMounts: 'mountPath' },
    *also(container) {
      for (const probe of ['livenessProbe', 'startupProbe'])
        if (Number(valueAt(container, probe, 'successThreshold')) > 1) yield [`${probe}.successThreshold`, 'must be 1'];
      if (textAt(container, 'image') !== textAt(container, 'image')?.trim())
        yield ['image', 'must have no space or line break around it'];
    },
  },
  'core.v1.ContainerPort': {
    required: ['containerPort'],
    forms: { name: PORT_NAME, containerPort: PORT, hostPort: PORT, protocol: PROTOCOL },
  },
  'core.v1.EnvVar': {
    required: ['name'],
    forms: { name: VARIABLE },
    *also(variable) {
      if (setAmong(variable, ['value', 'valueFrom']).length > 1) yield ['', 'must not have both value and valueFrom'];
      const field = textAt(variable, 'valueFrom', 'fieldRef', 'fieldPath');
      if (field && !POD_FIELD.test(field))
        yield ['valueFrom.fieldRef.fieldPath', 'must be a field that a variable can hold, such as metadata.name'];
    },
  },
  'core.v1.EnvVarSource': { either: ['fieldRef', 'resourceFieldRef', 'configMapKeyRef', 'secretKeyRef', 'fileKeyRef'] },
  'core.v1.EnvFromSource': { either: ['configMapRef', 'secretRef'], forms: { prefix: VARIABLE } },
  'core.v1.ConfigMapEnvSource': { required: ['name'] },
  'core.v1.SecretEnvSource': { required: ['name'] },
  'core.v1.ConfigMapKeySelector': KEY_SELECTOR,
  'core.v1.SecretKeySelector': KEY_SELECTOR,
  'core.v1.ObjectFieldSelector': { required: ['fieldPath'] },
  'core.v1.ResourceFieldSelector': {
    required: ['resource'],
    forms: {
      resource: text('a request or a limit, such as limits.cpu', (name) =>
        /^(limits|requests)\.(cpu|memory|ephemeral-storage|hugepages-.+)$/.test(name),
      ),
    },
  },
  'core.v1.ResourceRequirements': { also: resourceFaults },
  'core.v1.VolumeMount': {
    required: ['name', 'mountPath'],
    forms: {
      subPath: INNER_PATH,
      subPathExpr: INNER_PATH,
      mountPropagation: oneOf('None', 'HostToContainer', 'Bidirectional'),
    },
  },
  'core.v1.Probe': {
    either: ['exec', 'httpGet', 'tcpSocket', 'grpc'],
    forms: Object.fromEntries(
      ['initialDelaySeconds', 'timeoutSeconds', 'periodSeconds', 'successThreshold', 'failureThreshold'].map(
        (field) => [field, NOT_NEGATIVE],
      ),
    ),
  },
  'core.v1.LifecycleHandler': { either: ['exec', 'httpGet', 'tcpSocket', 'sleep'] },
  'core.v1.ExecAction': { required: ['command'] },
  'core.v1.HTTPGetAction': { required: ['port'], forms: { port: PORT_OR_NAME, scheme: oneOf('HTTP', 'HTTPS') } },
  'core.v1.TCPSocketAction': { required: ['port'], forms: { port: PORT_OR_NAME } },
  'core.v1.GRPCAction': { required: ['port'], forms: { port: PORT } },
  'core.v1.SecurityContext': {
    forms: { runAsUser: ID, runAsGroup: ID },
    *also(context) {
      const isAdmin = context.privileged || listAt(context, 'capabilities', 'add').includes('CAP_SYS_ADMIN');
      if (isAdmin && context.allowPrivilegeEscalation === false)
        yield* must('allowPrivilegeEscalation', 'true in a privileged container');
    },
  },
  'core.v1.PodSecurityContext': {
    forms: {
      runAsUser: ID,
      runAsGroup: ID,
      fsGroup: ID,
      supplementalGroups: ID,
      fsGroupChangePolicy: oneOf('Always', 'OnRootMismatch'),
    },
  },
  'core.v1.SeccompProfile': PROFILE,
  'core.v1.AppArmorProfile': PROFILE,
};
