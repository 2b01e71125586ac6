// Changes to the valid objects: mistakes that people are known to make, and blind ones from a seed.

import * as fc from 'fast-check';
import { toYaml } from '../../src/kubernetes/yaml';
import { check, type DryRun } from '../../src/review/check/check';
import { folderOf, widgetCrd } from './check';
import { GUARDED_NAMESPACES, VALID_OBJECTS } from './valid-objects';

export interface Change {
  readonly title: string;
  readonly before: any;
  readonly after: any;
}

type Path = readonly (string | number)[];

/** `undefined` removes the field. */
function changed(before: any, path: Path, value: unknown): Change {
  const after = structuredClone(before);
  const parent = path.slice(0, -1).reduce((inner, step) => (inner[step] ??= {}), after);
  if (value === undefined && Array.isArray(parent)) parent.splice(Number(path.at(-1)), 1);
  else parent[path.at(-1)!] = value;
  const title = `${before.kind} ${path.join('.')} = ${JSON.stringify(value)?.slice(0, 60)}`;
  return { title, before, after: JSON.parse(JSON.stringify(after)) };
}

const POD = 'spec.template.spec';
const WEB = `${POD}.containers.0`;

const MISTAKES: Record<string, [path: string, value: unknown][]> = {
  'Deployment/web': [
    ['metadata.name', 'Web_App'],
    ['metadata.namespace', 'Team A'],
    ['metadata.labels', { 'my label': 'a' }],
    ['metadata.labels.version', 1.2],
    ['metadata.labels.version', '1.2+build'],
    ['metadata.annotations', { 'a/b/c': 'd' }],
    ['metadata.annotations.scrape', true],
    ['spec.replicas', -1],
    ['spec.selector', undefined],
    ['spec.selector', { app: 'web' }],
    ['spec.selector.matchLabels.app', 'other'],
    ['spec.strategy.type', 'Recreate'],
    ['spec.strategy.rollingUpdate.maxUnavailable', 0],
    ['spec.strategy.rollingUpdate.maxSurge', '1'],
    ['spec.template.metadata', undefined],
    ['spec.template.metadata.labels.commit', 'a'.repeat(64)],
    [`${POD}.restartPolicy`, 'Never'],
    [`${POD}.activeDeadlineSeconds`, 60],
    [`${POD}.containers`, []],
    [`${POD}.dnsPolicy`, 'None'],
    [`${POD}.serviceAccountName`, 'My_Account'],
    [`${POD}.nodeSelector.gpu`, true],
    [`${POD}.imagePullSecrets`, ['registry']],
    [`${POD}.securityContext.capabilities`, { drop: ['ALL'] }],
    [`${POD}.tolerations.0.operator`, 'Exists'],
    [`${POD}.tolerations.0.operator`, 'Equals'],
    [`${POD}.tolerations.0.tolerationSeconds`, 60],
    [`${POD}.topologySpreadConstraints.0.whenUnsatisfiable`, undefined],
    [`${POD}.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.0.weight`, 1000],
    [`${POD}.initContainers.0.name`, 'web'],
    [`${POD}.initContainers.0.readinessProbe`, { tcpSocket: { port: 80 } }],
    [`${POD}.volumes.2.name`, 'tls.crt'],
    [`${POD}.volumes.2.name`, 'data'],
    [`${POD}.volumes.2.secret`, { name: 'login' }],
    [`${POD}.volumes.0.emptyDir`, {}],
    [`${POD}.volumes.1.configMap.defaultMode`, 644],
    [`${POD}.volumes.1.configMap.items.0.path`, '/etc/a.conf'],
    [`${WEB}.name`, 'my_app'],
    [`${WEB}.image`, undefined],
    [`${WEB}.image`, 'registry.example.com/web:1\n'],
    [`${WEB}.imagePullPolicy`, 'always'],
    [`${WEB}.command`, 'serve'],
    [`${WEB}.args`, ['--port', 80]],
    [`${WEB}.ports.0.name`, 'http-web-metrics-port'],
    [`${WEB}.ports.0.containerPort`, 80_800],
    [`${WEB}.ports.0.protocol`, 'HTTP'],
    [`${WEB}.ports.1`, { name: 'http', containerPort: 81 }],
    [`${WEB}.env.0.value`, 80],
    [`${WEB}.env.0`, { name: 'MODE=fast' }],
    [`${WEB}.env.1.value`, 'a'],
    [`${WEB}.env.1.valueFrom.fieldRef.fieldPath`, 'metadata.labels'],
    [`${WEB}.env.2.valueFrom.secretKeyRef.key`, undefined],
    [`${WEB}.envFrom.0.secretRef`, { name: 'login' }],
    [`${WEB}.resources.requests.cpu`, 2],
    [`${WEB}.resources.limits.memory`, '1024m'],
    [`${WEB}.resources.limits.memory`, '2GB'],
    [`${WEB}.resources.limits.gpu`, 1],
    [`${WEB}.resources.limits`, { 'nvidia.com/gpu': 0.5 }],
    [`${WEB}.resources`, { requests: { 'nvidia.com/gpu': 1 } }],
    [`${WEB}.livenessProbe.httpGet.port`, '8080'],
    [`${WEB}.livenessProbe.httpGet.scheme`, 'https'],
    [`${WEB}.livenessProbe.successThreshold`, 3],
    [`${WEB}.livenessProbe.tcpSocket`, { port: 80 }],
    [`${WEB}.readinessProbe`, { periodSeconds: 5 }],
    [`${WEB}.securityContext.privileged`, true],
    [`${WEB}.volumeMounts.0.name`, 'other'],
    [`${WEB}.volumeMounts.0.subPath`, '/web'],
    [`${WEB}.volumeMounts.1.mountPath`, '/data'],
  ],
  'StatefulSet/web': [
    ['metadata.name', 'web.v1'],
    ['spec.volumeClaimTemplates.0.metadata.name', 'other'],
    ['spec.volumeClaimTemplates.0.spec.accessModes', undefined],
  ],
  'DaemonSet/web': [
    ['spec.replicas', 1],
    ['spec.selector.matchExpressions.0.values', ['other']],
  ],
  'Job/web': [
    ['metadata.name', 'a'.repeat(64)],
    [`${POD}.restartPolicy`, undefined],
    ['spec.selector', { matchLabels: { app: 'web' } }],
  ],
  'CronJob/web': [
    ['apiVersion', 'batch/v1beta1'],
    ['metadata.name', 'a'.repeat(53)],
    ['spec.schedule', '0 0 3 * * *'],
    ['spec.schedule', '0 24 * * *'],
    ['spec.schedule', '0 3 * * 7'],
    ['spec.timeZone', 'Zurich'],
    ['spec.concurrencyPolicy', 'Deny'],
  ],
  'Pod/web': [
    ['spec.securityContext.seccompProfile', undefined],
    ['spec.securityContext.runAsNonRoot', undefined],
    ['spec.securityContext.runAsUser', 0],
    ['spec.containers.0.securityContext.capabilities.drop', ['all']],
    ['spec.containers.0.securityContext.capabilities.add', ['CHOWN']],
    ['spec.containers.0.securityContext.allowPrivilegeEscalation', undefined],
    ['spec.initContainers', [{ name: 'prepare', image: 'a' }]],
    ['spec.volumes.0', { name: 'share', nfs: { server: 'a', path: '/a' } }],
  ],
  'Pod/agent': [
    ['spec.hostNetwork', true],
    ['spec.volumes', [{ name: 'logs', hostPath: { path: '/var/log' } }]],
    ['spec.securityContext.sysctls.0.name', 'net.core.somaxconn'],
    ['spec.containers.0.ports.0.hostPort', 80],
    ['spec.containers.0.securityContext.privileged', true],
    ['spec.containers.0.securityContext.capabilities.add', ['NET_ADMIN']],
    ['spec.containers.0.securityContext.seccompProfile.type', 'Unconfined'],
  ],
  'Service/web': [
    ['metadata.name', '3scale'],
    ['spec.type', 'Loadbalancer'],
    ['spec.type', 'ExternalName'],
    ['spec.selector', { matchLabels: { app: 'web' } }],
    ['spec.ports', undefined],
    ['spec.ports.0.name', undefined],
    ['spec.ports.0.targetPort', '8080'],
    ['spec.ports.0.nodePort', 30_080],
    ['spec.ports.1.port', 80],
    ['spec.externalTrafficPolicy', 'Local'],
  ],
  'Service/peers': [['spec.type', 'NodePort']],
  'Ingress/web': [
    ['spec.rules.0.host', 'https://web.example.com'],
    ['spec.rules.0.host', '10.0.0.1'],
    ['spec.rules.0.http.paths.0.path', 'api'],
    ['spec.rules.0.http.paths.0.pathType', undefined],
    ['spec.rules.0.http.paths.0.backend', { serviceName: 'web', servicePort: 80 }],
    ['spec.rules.0.http.paths.0.backend.service.port.name', 'http'],
  ],
  'NetworkPolicy/web': [
    ['spec.policyTypes', ['ingress']],
    ['spec.ingress.0.from.0.ipBlock.cidr', '10.0.0.1'],
    ['spec.ingress.0.from.1', {}],
  ],
  'ConfigMap/settings': [
    ['data', { 'conf/a': 'b' }],
    ['data.port', 80],
    ['data.b', 'a'],
    ['data.a', 'a'.repeat(2 ** 20)],
  ],
  'Secret/web-tls': [
    ['stringData', { 'cert.pem': 'a', 'key.pem': 'b' }],
    ['data', { a: 'not base64' }],
    ['type', 'kubernetes.io/dockerconfigjson'],
  ],
  'PersistentVolumeClaim/data': [
    ['spec.accessModes', ['RWO']],
    ['spec.resources', undefined],
  ],
  'PersistentVolume/share': [
    ['spec.nfs', undefined],
    ['spec.nfs.path', 'share'],
  ],
  'StorageClass/slow': [['provisioner', undefined]],
  'HorizontalPodAutoscaler/web': [
    ['spec.minReplicas', 0],
    ['spec.maxReplicas', 1],
    ['spec.metrics.0.resource.target.averageUtilization', undefined],
  ],
  'PodDisruptionBudget/web': [['spec.maxUnavailable', 1]],
  'ResourceQuota/team': [['spec.hard.gpu', 1]],
  'Role/web:reader': [
    ['rules.0.apiGroups', undefined],
    ['rules.0.verbs', undefined],
  ],
  'ClusterRoleBinding/web': [
    ['roleRef.kind', 'Role'],
    ['subjects.0.namespace', undefined],
    ['subjects.0.apiGroup', 'rbac.authorization.k8s.io'],
  ],
  'ValidatingWebhookConfiguration/web': [
    ['webhooks.0.name', 'web'],
    ['webhooks.0.sideEffects', undefined],
  ],
  'CustomResourceDefinition/gadgets.example.org': [
    ['spec.names.plural', 'gadget'],
    ['spec.versions.0.storage', false],
    ['spec.versions.0.schema.openAPIV3Schema.properties.size', { description: 'How large.' }],
  ],
  'Widget/web': [
    ['spec.code', 'AB 1'],
    ['spec.code', 'abcdefgh-1'],
  ],
};

export const KNOWN_MISTAKES: Change[] = Object.entries(MISTAKES).flatMap(([name, mistakes]) => {
  const before = VALID_OBJECTS.find(({ kind, metadata }) => `${kind}/${metadata.name}` === name);
  return mistakes.map(([path, value]) => changed(before, path.split('.'), value));
});

function* fieldsOf(value: any, path: Path = []): Generator<[Path, any]> {
  if (path.length > 0) yield [path, value];
  if (typeof value !== 'object') return;
  for (const key in value) yield* fieldsOf(value[key], [...path, Array.isArray(value) ? Number(key) : key]);
}

/** Mostly of the same type, as a wrong type is the easy case. */
function alternativesTo(value: any): unknown[] {
  if (typeof value === 'boolean') return [!value, String(value)];
  if (typeof value === 'number') return [0, -1, value + 1, 70_000, 0.5, String(value)];
  if (typeof value === 'string') {
    const cased = value === value.toLowerCase() ? value.toUpperCase() : value.toLowerCase();
    return ['', 'other', 'a b', 'a_b', 'a.b', '/a', '80', 80, 'a'.repeat(64), cased];
  }
  if (Array.isArray(value)) return [[], [...value, value[0]], value[0]];
  const [first, ...rest] = Object.entries(value);
  const renamed = (key: string) => Object.fromEntries([[key, first?.[1] ?? 'a'], ...rest]);
  return [{}, null, renamed('other'), renamed('a b')];
}

/** Every field removed, and set to each of its alternatives. An object keeps its kind, its namespace and some name. */
export const BLIND_CHANGES: Change[] = VALID_OBJECTS.flatMap((before) =>
  [...fieldsOf(before)].flatMap(([path, value]) => {
    if (/^(apiVersion|kind|metadata|metadata,namespace)$/.test(path.join())) return [];
    const all = [undefined, ...alternativesTo(value)];
    const usable = path.join() === 'metadata,name' ? all.filter((each) => each && typeof each === 'string') : all;
    return usable.map((each) => changed(before, path, each));
  }),
);

export const sampleOf = async (changes: readonly Change[], count: number): Promise<Change[]> => {
  const size = Math.min(count, changes.length);
  const some = fc.shuffledSubarray([...changes], { minLength: size, maxLength: size });
  return (await fc.sample(some, { seed: Number(process.env.SEED ?? 1), numRuns: 1 }))[0]!;
};

/** The rules that speak for the API server. The others are our own. */
const SERVERS_RULES =
  /^(too-large|unknown-(field|kind)|invalid-(value|name|spec)|pod-security|selector-mismatch|refused-by-cluster)$/;

/** For each object, what those rules find in it. */
export async function objectionsTo(objects: readonly object[], dryRun?: DryRun) {
  const files = objects.map((each, index) => [`${index}.yaml`, toYaml(each)] as const);
  const folder = folderOf([['given.yaml', toYaml(widgetCrd(), ...GUARDED_NAMESPACES)], ...files]);
  const findings = (await check(folder, {}, { dryRun })).findings.filter(({ rule }) => SERVERS_RULES.test(rule));
  return files.map(([name]) => findings.filter(({ origin }) => origin === `${folder}/${name}`));
}
