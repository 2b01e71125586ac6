// Updates that `diff` and the API server must judge alike.

export const object = (apiVersion: string, kind: string, name: string, fields: object = {}): any => ({
  apiVersion,
  kind,
  metadata: { name },
  ...fields,
});

export const withSyncOptions = (manifest: any, options: string) => ({
  ...manifest,
  metadata: { ...manifest.metadata, annotations: { 'argocd.argoproj.io/sync-options': options } },
});

const pod = (labels: object, image = 'registry.test/app:1', more: object = {}) => ({
  metadata: { labels },
  spec: { containers: [{ name: 'app', image }], ...more },
});

export const workload = (kind: string, labels: object, spec: object = {}, name = 'app') =>
  object('apps/v1', kind, name, { spec: { selector: { matchLabels: labels }, template: pod(labels), ...spec } });

const claimSpec = (storage: string, more: object = {}) => ({
  accessModes: ['ReadWriteOnce'],
  storageClassName: 'growing',
  resources: { requests: { storage } },
  ...more,
});
export const claim = (storage: string, more?: object) =>
  object('v1', 'PersistentVolumeClaim', 'data', { spec: claimSpec(storage, more) });

const database = (storage: string, spec: object = {}, template: object = {}, more?: object) =>
  workload('StatefulSet', A, {
    serviceName: 'db',
    volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claimSpec(storage, more), ...template }],
    ...spec,
  });

export const job = (image: string, spec: object = {}) =>
  object('batch/v1', 'Job', 'migrate', {
    spec: { suspend: true, template: pod(A, image, { restartPolicy: 'Never' }), ...spec },
  });

const jobOf = (...names: string[]) =>
  job(V1, { template: pod(A, V1, { restartPolicy: 'Never', containers: names.map((name) => ({ name, image: V1 })) }) });

export const binding = (role: string, group = 'team-a', kind = 'RoleBinding') =>
  object('rbac.authorization.k8s.io/v1', kind, 'readers', {
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: role },
    subjects: [{ apiGroup: 'rbac.authorization.k8s.io', kind: 'Group', name: group }],
  });

/** The last version is the stored one. */
export const crd = (versions: string[], spec: object = {}, schema: object = { type: 'object' }) =>
  object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'widgets.example.com', {
    spec: {
      group: 'example.com',
      scope: 'Namespaced',
      names: { kind: 'Widget', plural: 'widgets' },
      versions: versions.map((name) => ({
        name,
        served: true,
        storage: name === versions.at(-1),
        schema: { openAPIV3Schema: schema },
      })),
      ...spec,
    },
  });

const secret = (fields: object) => object('v1', 'Secret', 'key', fields);
const settings = (fields: object) => object('v1', 'ConfigMap', 'settings', fields);
const service = (spec: object) => object('v1', 'Service', 'app', { spec: { ports: [{ port: 80 }], ...spec } });
const storageClass = (fields: object) =>
  object('storage.k8s.io/v1', 'StorageClass', 'fast', { provisioner: 'example.com/disk', ...fields });
const priority = (fields: object) => object('scheduling.k8s.io/v1', 'PriorityClass', 'urgent', { value: 1, ...fields });
const runtime = (handler: string) => object('node.k8s.io/v1', 'RuntimeClass', 'sandbox', { handler });
const ingressClass = (controller: string) =>
  object('networking.k8s.io/v1', 'IngressClass', 'edge', { spec: { controller } });

const volume = (spec: object) =>
  object('v1', 'PersistentVolume', 'shared', {
    spec: { capacity: { storage: '1Gi' }, accessModes: ['ReadWriteMany'], ...spec },
  });
const nfs = (server: string, spec: object = {}) => volume({ nfs: { server, path: '/data' }, ...spec });
const csi = (fields: object) => volume({ csi: { driver: 'disk.example.com', volumeHandle: 'a', ...fields } });
const onNode = (name: string) => ({
  nodeAffinity: {
    required: { nodeSelectorTerms: [{ matchExpressions: [{ key: 'node', operator: 'In', values: [name] }] }] },
  },
});
const barePod = (container: object = {}, spec: object = {}) =>
  object('v1', 'Pod', 'app', { spec: { containers: [{ name: 'app', image: V1, ...container }], ...spec } });
const tolerating = (...keys: string[]) => ({ tolerations: keys.map((key) => ({ key, operator: 'Exists' })) });
const GATED = { schedulingGates: [{ name: 'example.com/wait' }] };
const jobWith = (more: object, spec: object = {}) =>
  job(V1, { template: pod(A, V1, { restartPolicy: 'Never', ...more }), ...spec });
const indexed = (completions: number, parallelism: number) =>
  job(V1, { completionMode: 'Indexed', completions, parallelism });
const balancer = (spec: object) => service({ type: 'LoadBalancer', ...spec });
const quota = (scopes: string[], pods = '1000') =>
  object('v1', 'ResourceQuota', 'pods', { spec: { hard: { pods }, scopes } });
const driver = (spec: object) => object('storage.k8s.io/v1', 'CSIDriver', 'disk', { spec });
const attributes = (iops: string) =>
  object('storage.k8s.io/v1', 'VolumeAttributesClass', 'fast', { driverName: 'disk.test', parameters: { iops } });
const slice = (addressType: string) =>
  object('discovery.k8s.io/v1', 'EndpointSlice', 'app', { addressType, endpoints: [] });
const devices = (exactly: object) =>
  object('resource.k8s.io/v1', 'ResourceClaimTemplate', 'gpu', {
    spec: { spec: { devices: { requests: [{ name: 'gpu', exactly: { deviceClassName: 'gpu', ...exactly } }] } } },
  });
const RECREATING = { strategy: { type: 'Recreate' } };
const serverSide = (manifest: any) => withSyncOptions(manifest, 'ServerSideApply=true');

const [A, B] = [{ app: 'a' }, { app: 'b' }];
const [V1, V2] = ['registry.test/app:1', 'registry.test/app:2'];

export type Update = [name: string, before: any, after: any];

/** By the id of the danger. */
export const REFUSED: Record<string, Update[]> = {
  'selector-changed': ['Deployment', 'DaemonSet', 'ReplicaSet', 'StatefulSet'].map((kind) => [
    `a ${kind}'s selector`,
    workload(kind, A),
    workload(kind, B),
  ]),
  'role-ref-changed': ['RoleBinding', 'ClusterRoleBinding'].map((kind) => [
    `a ${kind}'s role`,
    binding('view', 'team-a', kind),
    binding('edit', 'team-a', kind),
  ]),
  'stateful-set-changed': [
    ['a larger claim template', database('1Gi'), database('2Gi')],
    ['a serviceName', database('1Gi'), database('1Gi', { serviceName: 'other' })],
    ['a podManagementPolicy', database('1Gi'), database('1Gi', { podManagementPolicy: 'Parallel' })],
  ],
  'claim-changed': [
    ["a claim's class", claim('1Gi'), claim('1Gi', { storageClassName: 'other' })],
    ["a claim's access modes", claim('1Gi'), claim('1Gi', { accessModes: ['ReadWriteMany'] })],
    ["a claim's volume mode", claim('1Gi'), claim('1Gi', { volumeMode: 'Block' })],
  ],
  'claim-shrunk': [
    ['a smaller claim', claim('10Gi'), claim('9Gi')],
    ['a claim that is smaller by its unit', claim('1Gi'), claim('1G')],
  ],
  'volume-changed': [
    ["a volume's server", nfs('a.test'), nfs('b.test')],
    ["a volume's kind of source", nfs('a.test'), csi({})],
    ["a volume's handle", csi({}), csi({ volumeHandle: 'b' })],
    ["a volume's mode", csi({}), volume({ ...csi({}).spec, volumeMode: 'Block' })],
    ["a volume's node", nfs('a.test', onNode('a')), nfs('a.test', onNode('b'))],
  ],
  'job-changed': [
    ["a running Job's nodes", jobWith({}, { suspend: false }), jobWith({ nodeSelector: A }, { suspend: false })],
    ["an indexed Job's completions alone", indexed(2, 2), indexed(3, 2)],
    ["a Job's manager", job(V1), job(V1, { managedBy: 'example.com/queue' })],
    ['completions for a Job that had none', job(V1, { parallelism: 2 }), job(V1, { parallelism: 2, completions: 1 })],
    ["a Job's image", job(V1), job(V2)],
    ["the order of a Job's containers", jobOf('a', 'b'), jobOf('b', 'a')],
    ["a Job's completions", job(V1), job(V1, { completions: 2 })],
  ],
  'crd-identity-changed': [
    ["a CRD's scope", crd(['v1']), crd(['v1'], { scope: 'Cluster' })],
    ["a CRD's kind", crd(['v1']), crd(['v1'], { names: { kind: 'Gadget', plural: 'widgets' } })],
  ],
  'stored-version-dropped': [['a stored version', crd(['v1']), crd(['v2'])]],
  'immutable-field-changed': [
    ["a Secret's type", secret({}), secret({ type: 'example.com/key' })],
    [
      "an immutable Secret's value",
      secret({ immutable: true, stringData: { a: '1' } }),
      secret({ immutable: true, stringData: { a: '2' } }),
    ],
    [
      "an immutable ConfigMap's value",
      settings({ immutable: true, data: { a: '1' } }),
      settings({ immutable: true, data: { a: '2' } }),
    ],
    ['a Service made headless', service({}), service({ clusterIP: 'None' })],
    ["a StorageClass's parameters", storageClass({}), storageClass({ parameters: { type: 'ssd' } })],
    ["a PriorityClass's value", priority({}), priority({ value: 2 })],
    ["a Pod's arguments", barePod({ args: ['a'] }), barePod({ args: ['b'] })],
    ["a Pod's variables", barePod(), barePod({ env: [{ name: 'A', value: 'b' }] })],
    ["a Pod's resources", barePod(), barePod({ resources: { requests: { cpu: '1' } } })],
    ["a Pod's volumes", barePod(), barePod({}, { volumes: [{ name: 'a', emptyDir: {} }] })],
    ["a Pod's nodes", barePod(), barePod({}, { nodeSelector: A })],
    ["a Pod's lost toleration", barePod({}, tolerating('a', 'b')), barePod({}, tolerating('a'))],
    [
      "a Pod's later deadline",
      barePod({}, { activeDeadlineSeconds: 600 }),
      barePod({}, { activeDeadlineSeconds: 900 }),
    ],
    ["a Pod's new gate", barePod(), barePod({}, GATED)],
    ['a headless Service given a node port', service({ clusterIP: 'None' }), service({ type: 'NodePort' })],
    ["a load balancer's class", balancer({}), balancer({ loadBalancerClass: 'example.com/edge' })],
    ["a quota's scopes", quota(['BestEffort']), quota(['NotBestEffort'])],
    ["a CSIDriver's attachment", driver({}), driver({ attachRequired: false })],
    ["a VolumeAttributesClass's parameters", attributes('1'), attributes('2')],
    ["an EndpointSlice's family", slice('IPv4'), slice('IPv6')],
    ["a ResourceClaimTemplate's count", devices({}), devices({ count: 2 })],
    [
      'the strategy Recreate, applied server-side',
      serverSide(workload('Deployment', A)),
      serverSide(workload('Deployment', A, RECREATING)),
    ],
    ["a RuntimeClass's handler", runtime('a'), runtime('b')],
    ["an IngressClass's controller", ingressClass('example.com/a'), ingressClass('example.com/b')],
  ],
};

export const ACCEPTED: Update[] = [
  ["a Deployment's image", workload('Deployment', A), workload('Deployment', A, { template: pod(A, V2) })],
  ["a pod's labels", workload('Deployment', A), workload('Deployment', A, { template: pod({ ...A, tier: 'web' }) })],
  ["a binding's subjects", binding('view'), binding('view', 'team-b')],
  ["a StatefulSet's replicas", database('1Gi'), database('1Gi', { replicas: 2 })],
  [
    "a StatefulSet's defaults, written out",
    database('1Gi'),
    database(
      '1024Mi',
      { podManagementPolicy: 'OrderedReady' },
      { apiVersion: 'v1', kind: 'PersistentVolumeClaim' },
      { volumeMode: 'Filesystem' },
    ),
  ],
  ['a larger claim', claim('9Gi'), claim('10Gi')],
  ["a claim's size and default, written differently", claim('1Gi'), claim('1024Mi', { volumeMode: 'Filesystem' })],
  ["a Job's parallelism", job(V1), job(V1, { parallelism: 2 })],
  ['a new stored version beside the old', crd(['v1']), crd(['v1', 'v2'])],
  ['a version that was never stored', crd(['v1beta1', 'v1']), crd(['v1'])],
  ["a Secret's default type and its value", secret({}), secret({ type: 'Opaque', stringData: { a: '1' } })],
  [
    "an immutable Secret's value, encoded",
    secret({ immutable: true, stringData: { a: '1' } }),
    secret({ immutable: true, data: { a: 'MQ==' } }),
  ],
  ['a ConfigMap made immutable', settings({ data: { a: '1' } }), settings({ immutable: true, data: { a: '2' } })],
  ["a volume's size and options", nfs('a.test'), nfs('a.test', { capacity: { storage: '2Gi' }, mountOptions: ['ro'] })],
  ["a volume's first node", nfs('a.test'), nfs('a.test', onNode('a'))],
  ["a volume's default", csi({}), csi({ readOnly: false })],
  ["a Pod's image", barePod(), barePod({ image: V2 })],
  ["a Pod's further toleration", barePod({}, tolerating('a')), barePod({}, tolerating('a', 'b'))],
  ["a Pod's first deadline", barePod(), barePod({}, { activeDeadlineSeconds: 600 })],
  ["a gated Pod's nodes", barePod({}, GATED), barePod({}, { nodeSelector: A })],
  [
    "a Pod's defaults and sizes, written out",
    barePod({ ports: [{ containerPort: 80 }], resources: { requests: { cpu: 0.5 } } }),
    barePod(
      {
        imagePullPolicy: 'IfNotPresent',
        args: [],
        ports: [{ containerPort: 80, protocol: 'TCP' }],
        resources: { requests: { cpu: '500m' } },
      },
      { restartPolicy: 'Always', serviceAccountName: 'default', hostNetwork: false, securityContext: {} },
    ),
  ],
  ["a Job's defaults, written out", job(V1), jobWith({ dnsPolicy: 'ClusterFirst' }, { completions: 1 })],
  ["a suspended Job's nodes", job(V1), jobWith({ nodeSelector: A, ...tolerating('a') })],
  ["an indexed Job's completions with its parallelism", indexed(2, 2), indexed(3, 3)],
  ['a first load balancer, of a class', service({}), balancer({ loadBalancerClass: 'example.com/edge' })],
  ["a quota's limit", quota(['BestEffort', 'Terminating']), quota(['Terminating', 'BestEffort'], '2000')],
  ["a CSIDriver's default and pod information", driver({}), driver({ attachRequired: true, podInfoOnMount: true })],
  ["a ResourceClaimTemplate's default", devices({}), devices({ count: 1 })],
  ['the strategy Recreate', workload('Deployment', A), workload('Deployment', A, RECREATING)],
  ["a Service's type", service({}), service({ type: 'NodePort' })],
  ["a StorageClass's expansion", storageClass({}), storageClass({ allowVolumeExpansion: true })],
];
