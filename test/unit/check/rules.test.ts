import * as fc from 'fast-check';
import {
  annotated,
  checkObjects,
  configMap,
  conversion,
  deployment,
  inWave,
  kept,
  object,
  service,
  VERDICTS,
  widget,
  widgetCrd,
  withOptions,
} from '../../support/check';

const verdictOn = async (objects: readonly object[]) => [
  ...new Set((await checkObjects(objects)).findings.map(({ severity, rule }) => `${severity} ${rule}`)),
];

const namespace = (name: string, labels = {}) => kept(object('v1', 'Namespace', name, { metadata: { labels } }));
const inNamespace = (name: string, base: any) => ({ ...base, metadata: { ...base.metadata, namespace: name } });
const secret = (stringData?: object, name = 'login') => object('v1', 'Secret', name, { stringData });
const SIZE = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
const claim = (spec = {}) => kept(object('v1', 'PersistentVolumeClaim', 'data', { spec: { ...SIZE, ...spec } }));
const mounting = (name: string, volume: object) => deployment(name, {}, { volumes: [{ name: 'data', ...volume }] });
const consumer = (name = 'db') => mounting(name, { persistentVolumeClaim: { claimName: 'data' } });
const reading = (key: string, more = {}) =>
  deployment('app', { env: [{ name: 'A', valueFrom: { configMapKeyRef: { name: 'settings', key, ...more } } }] });
const variable = (name: string, value: string) => deployment('app', { env: [{ name, value }] });
const once = ({ spec: { template } }: any) => ({ template: { spec: { ...template.spec, restartPolicy: 'Never' } } });
const scheduled = object('batch/v1', 'CronJob', 'nightly', {
  spec: { schedule: '@daily', jobTemplate: { spec: once(reading('a')) } },
});
const issuer = object('cert-manager.io/v1', 'Issuer', 'ca');
const certificate = (kind = 'Issuer') =>
  object('cert-manager.io/v1', 'Certificate', 'tls', { spec: { secretName: 'tls', issuerRef: { kind, name: 'ca' } } });
const tlsUser = mounting('app', { secret: { secretName: 'tls' } });
const client = deployment('client', { env: [{ name: 'DB_HOST', value: 'db' }] });
const autoscaler = object('autoscaling/v2', 'HorizontalPodAutoscaler', 'app', {
  spec: { maxReplicas: 3, scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'app' } },
});
const aggregated = (rules?: object[]) =>
  object('rbac.authorization.k8s.io/v1', 'ClusterRole', 'all', {
    aggregationRule: { clusterRoleSelectors: [{ matchLabels: { part: 'all' } }] },
    rules,
  });
const CERTIFICATE = btoa('-----BEGIN CERTIFICATE-----');

function webhook(name: string, resource: string, more: any = {}) {
  const clientConfig = { service: { namespace: 'default', name: 'server' }, ...more.clientConfig };
  const rules = [{ apiGroups: ['*'], apiVersions: ['*'], operations: ['CREATE'], resources: [resource] }];
  return object('admissionregistration.k8s.io/v1', 'MutatingWebhookConfiguration', 'hook', {
    webhooks: [{ name, rules, sideEffects: 'None', admissionReviewVersions: ['v1'], ...more, clientConfig }],
  });
}
const server = (wave: number) => [service('server'), inWave(wave, deployment('server'))];
const policy = (more = {}) => webhook('policy.example.com', 'configmaps', more);
const injector = webhook('sidecar-injector.istio.io', 'pods', { namespaceSelector: { matchLabels: { mesh: 'on' } } });
const meshed = (wave: number) => [
  namespace('team', { mesh: 'on' }),
  ...server(1),
  inWave(2, injector),
  inWave(wave, inNamespace('team', deployment('app'))),
];
const profile = kept(object('kubeflow.org/v1', 'Profile', 'team'));
const hook = (phase: string, base: any) => annotated(base, { 'argocd.argoproj.io/hook': phase });
const waiver = (rule: string, reason: string) =>
  annotated(secret({ token: 'x' }), { [`waive.cdk8s-kubeflow/${rule}`]: reason });
const nameless = object('batch/v1', 'Job', 'unused', {
  metadata: { name: undefined, generateName: 'migrate-' },
  spec: once(deployment('app')),
});
const job = hook('PreSync', nameless);
const database = (whenDeleted: string) => ({
  ...deployment('db', {}, {}, { persistentVolumeClaimRetentionPolicy: { whenDeleted } }),
  kind: 'StatefulSet',
});
const guarded = (level: string, more = {}) =>
  namespace('default', { 'pod-security.kubernetes.io/enforce': level, ...more });
const onNode = (nodePort: number) =>
  object('v1', 'Service', 'a', { spec: { type: 'NodePort', ports: [{ port: 80, nodePort }] } });

const CASES: [verdict: string, title: string, failing: object[], passing: object[]][] = [
  [
    'error placeholder-ca-bundle',
    'in a CRD',
    [widgetCrd(conversion({ caBundle: 'Cg==' }))],
    [widgetCrd(conversion({}))],
  ],
  [
    'error placeholder-ca-bundle',
    'in a webhook',
    [policy({ clientConfig: { caBundle: 'Cg==' } })],
    [policy({ clientConfig: { caBundle: CERTIFICATE } })],
  ],
  [
    'error duplicate-object',
    'one name twice',
    [configMap(), configMap()],
    [configMap(), inNamespace('other', configMap())],
  ],
  [
    'error duplicate-object',
    'a cluster-scoped object in two namespaces',
    [aggregated(), inNamespace('other', aggregated())],
    [job, job],
  ],
  ['error invalid-name', 'a generateName outside a hook', [nameless], [job]],
  ['warning invalid-spec', 'a node port outside the usual range', [onNode(8080)], [onNode(30_080)]],
  [
    'error pod-security',
    'a plain pod',
    [guarded('restricted'), deployment('app')],
    [guarded('baseline'), deployment('app')],
  ],
  [
    'error pod-security',
    'by the version that the namespace names',
    ...(['v1.34', 'v1.33'].map((version) => [
      guarded('baseline', { 'pod-security.kubernetes.io/enforce-version': version }),
      deployment('app', { livenessProbe: { tcpSocket: { host: 'other', port: 80 } } }),
    ]) as [object[], object[]]),
  ],
  [
    'error pod-security',
    "in a Profile's namespace",
    ...(['baseline', 'privileged'].map((level) => [
      inWave(-1, profile),
      inWave(-1, namespace('team')),
      configMap({ 'namespace-labels.yaml': `pod-security.kubernetes.io/enforce: ${level}\n` }),
      inNamespace('team', deployment('app', {}, { hostPID: true })),
    ]) as [object[], object[]]),
  ],
  ['error invalid-wave', 'a fraction', [inWave('1.5', configMap())], [inWave('-1', configMap())]],
  ['error invalid-wave', 'a space', [inWave(' 1', configMap())], [inWave('+1', configMap())]],
  [
    'error before-namespace',
    'a later Namespace',
    [inWave(1, namespace('team')), inNamespace('team', configMap())],
    [namespace('team'), inNamespace('team', configMap())],
  ],
  [
    'error before-namespace',
    'beside a Profile',
    [profile, inNamespace('team', configMap())],
    [inWave(-1, profile), inNamespace('team', configMap())],
  ],
  ['error before-crd', 'a later CRD', [inWave(1, widgetCrd()), widget()], [widgetCrd(), widget()]],
  [
    'error before-dependency',
    'a later ConfigMap',
    [reading('a'), inWave(1, configMap({ a: '' }))],
    [reading('a'), configMap({ a: '' })],
  ],
  [
    'error before-dependency',
    'a PreSync hook',
    [hook('PreSync', reading('a')), inWave(-5, configMap({ a: '' }))],
    [hook('PostSync', reading('a')), inWave(5, configMap({ a: '' }))],
  ],
  [
    'error before-dependency',
    'a Helm hook',
    [annotated(reading('a'), { 'helm.sh/hook': 'pre-install' }), configMap({ a: '' })],
    [annotated(reading('a'), { 'helm.sh/hook': 'post-install' }), inWave(5, configMap({ a: '' }))],
  ],
  [
    'error before-dependency',
    'a later Certificate',
    [issuer, inWave(9, certificate()), inWave(7, tlsUser)],
    [issuer, inWave(7, certificate()), inWave(7, tlsUser)],
  ],
  ['error before-dependency', 'a later Issuer', [inWave(1, issuer), certificate()], [issuer, certificate()]],
  [
    'error before-dependency',
    'an HPA before its target',
    [autoscaler, inWave(1, deployment('app'))],
    [autoscaler, deployment('app')],
  ],
  [
    'error before-dependency',
    'a later database',
    [client, service('db'), inWave(1, consumer()), inWave(1, claim())],
    [inWave(1, client), service('db'), consumer(), claim()],
  ],
  ['warning before-dependency', 'a database alongside', [client, service('db'), consumer(), claim()], [client]],
  [
    'error before-webhook',
    'a server that is not up',
    [...server(2), inWave(2, policy()), inWave(2, configMap())],
    [...server(2), inWave(2, policy()), inWave(3, configMap())],
  ],
  [
    'warning before-webhook',
    'a webhook that comes later',
    [...server(2), inWave(2, policy()), configMap()],
    [...server(2), inWave(2, policy())],
  ],
  ['error before-mesh', 'beside the injector', meshed(2), meshed(3)],
  [
    'error claim-before-consumer',
    'an early claim',
    [inWave(4, claim()), inWave(7, consumer())],
    [inWave(4, claim()), inWave(4, consumer()), inWave(7, consumer('b'))],
  ],
  [
    'error claim-before-consumer',
    'a class that may wait',
    [claim({ storageClassName: 'fast' }), inWave(7, consumer())],
    [
      claim({ storageClassName: 'fast' }),
      object('storage.k8s.io/v1', 'StorageClass', 'fast', { provisioner: 'disk' }),
      inWave(7, consumer()),
    ],
  ],
  [
    'warning missing-crd',
    'a misspelt kind',
    [widgetCrd(), { ...widget(), kind: 'Widgit' }],
    [widgetCrd(), widget({}, 'example.org/v1')],
  ],
  ['warning missing-reference', 'a ConfigMap', [reading('a')], [reading('a', { optional: true })]],
  ['warning missing-reference', 'a Secret', [tlsUser], [tlsUser, secret(undefined, 'tls')]],
  [
    'warning missing-reference',
    'a ServiceAccount',
    [deployment('app', {}, { serviceAccountName: 'app' })],
    [deployment('app', {}, { serviceAccountName: 'default' })],
  ],
  ['warning missing-reference', 'an Issuer', [certificate()], [certificate(), issuer]],
  [
    'warning missing-reference',
    'a ClusterIssuer',
    [certificate('ClusterIssuer')],
    [certificate('ClusterIssuer'), { ...issuer, kind: 'ClusterIssuer' }],
  ],
  [
    'error missing-key',
    'of a ConfigMap',
    [reading('b'), configMap({ a: '' })],
    [reading('b', { optional: true }), configMap({ a: '' })],
  ],
  ['warning empty-field', 'aggregated rules', [aggregated([])], [aggregated()]],
  ['warning empty-field', 'preserveUnknownFields', [widgetCrd({ preserveUnknownFields: false })], [widgetCrd()]],
  ['warning empty-field', 'an empty caBundle', [policy({ clientConfig: { caBundle: '' } })], [policy()]],
  [
    'warning empty-field',
    "a Secret's blank keys",
    [{ ...secret(), data: { 'tls.crt': '', 'tls.key': '' } }],
    [secret()],
  ],
  ['warning empty-field', 'one blank key', [secret({ user: 'a', key: null })], [secret({ user: 'a', port: '0' })]],
  ['warning empty-field', "a Secret's data", [{ ...secret(), data: {} }], [secret()]],
  [
    'warning controller-owned-field',
    'autoscaled replicas',
    [autoscaler, deployment('app', {}, {}, { replicas: 2 })],
    [deployment('app', {}, {}, { replicas: 2 })],
  ],
  [
    'warning controller-owned-field',
    'aggregated rules',
    [aggregated([{ verbs: ['get'], nonResourceURLs: ['/'] }])],
    [aggregated()],
  ],
  [
    'warning controller-owned-field',
    "Istio's failurePolicy",
    [webhook('validation.istio.io', 'x', { failurePolicy: 'Ignore' })],
    [webhook('validation.istio.io', 'x')],
  ],
  [
    'warning controller-owned-field',
    "Knative's rules",
    [webhook('webhook.serving.knative.dev', 'x')],
    [webhook('webhook.serving.knative.dev', 'x', { rules: undefined })],
  ],
  [
    'warning controller-owned-field',
    'an injected caBundle',
    [annotated(policy({ clientConfig: { caBundle: CERTIFICATE } }), { 'cert-manager.io/inject-ca-from': 'a/b' })],
    [annotated(policy(), { 'cert-manager.io/inject-ca-from': 'a/b' })],
  ],
  [
    'error public-credential',
    'no database password',
    [secret({ password: '' }, 'mysql-secret')],
    [secret({ username: 'root' })],
  ],
  ['error secret-in-git', 'stringData', [secret({ password: 'x' })], [secret({ username: 'admin', 'ca.crt': 'x' })]],
  [
    'error secret-in-git',
    'data',
    [{ ...secret(), data: { 'tls.key': 'eA==' } }],
    [{ ...secret(), data: { 'tls.crt': 'eA==' } }],
  ],
  [
    'error secret-in-git',
    'a variable',
    [deployment('app', { env: [{ name: 'DB_PASSWORD', value: 'x' }] })],
    [deployment('app', { env: [{ name: 'DB_PASSWORD', value: '$(OTHER)' }] })],
  ],
  [
    'error secret-in-git',
    'a ConfigMap',
    [configMap({ 'api-key': 'x' })],
    [configMap({ ALLOW_EMPTY_PASSWORD: 'true' })],
  ],
  [
    'warning unprotected-data',
    'a claim',
    [withOptions('Prune=false', claim())],
    [withOptions('Prune=confirm, Delete=confirm', claim())],
  ],
  [
    'error secret-in-git',
    'a name with no separator',
    [variable('PGPASSWORD', 'x')],
    [variable('PGPASSWORD', 'vault:kv/data/db#password')],
  ],
  ['error secret-in-git', 'a token', [variable('HF_TOKEN', 'x')], [variable('EOS_TOKEN', 'x')]],
  ['error secret-in-git', 'a URL', [variable('DSN', 'mysql://a:x@db/a')], [variable('DSN', 'mysql://a:$(B)@db/a')]],
  ['error secret-in-git', "a plugin's placeholder", [secret({ a: '<x' })], [secret({ a: '<path:kv/data/db#a>' })]],
  [
    'error selector-mismatch',
    'another label',
    [deployment('app', {}, {}, { selector: { matchLabels: { app: 'other' } } })],
    [deployment('app')],
  ],
  [
    'warning before-dependency',
    'a CronJob',
    [scheduled, inWave(1, configMap({ a: '' }))],
    [scheduled, configMap({ a: '' })],
  ],
  [
    'warning unprotected-data',
    'a claim that is recreated',
    [withOptions('Prune=false,Delete=false,Replace=true,Force=true', claim())],
    [withOptions('Prune=false,Delete=false,Replace=true', claim())],
  ],
  ['warning unprotected-data', 'a Profile', [withOptions('', profile)], [profile]],
  ['warning unprotected-data', 'a StatefulSet that owns its claims', [database('Delete')], [database('Retain')]],
  [
    'error invalid-waiver',
    'an unknown rule',
    [annotated(configMap(), { 'waive.cdk8s-kubeflow/too-big': 'why' })],
    [waiver('secret-in-git', 'a sample')],
  ],
];

test.each(CASES)('%s: %s', async (verdict, _title, failing, passing) => {
  expect(await verdictOn(failing)).toEqual([verdict]);
  expect(await verdictOn(passing)).toEqual([]);
});

test.each(VERDICTS)('%s gives %s', async (_title, rule, subject) => {
  expect(await verdictOn([widgetCrd(), subject])).toEqual(rule ? [`error ${rule}`] : []);
});

test('a finding names the object, the file, the field and the nearest spelling', async () => {
  const { findings } = await checkObjects([deployment('app', { ports: [{ containerPort: 80, nmae: 'a' }] })]);
  expect(findings).toMatchObject([
    {
      object: 'Deployment/default/app',
      origin: expect.stringMatching(/all\.yaml$/),
      cause: 'spec.template.spec.containers[0].ports[0].nmae is no field of this kind. Did you mean name?',
    },
  ]);
});

test('each fault of an object is found at once', async () => {
  const containers = [
    {
      name: 'c',
      image: 'a',
      volumeMounts: [{ name: 'b', mountPath: '/b' }],
      resources: { limits: { cpu: 1 }, requests: { cpu: 2 } },
    },
    { name: 'c', image: 'a', ports: [{ name: 'sixteen-letters-x', containerPort: 70_000 }] },
  ];
  const metadata = { labels: { 'a b': 'c' }, annotations: { 'a b': 'c' } };
  const { findings } = await checkObjects([object('v1', 'Pod', 'a', { metadata, spec: { containers } })]);
  expect(findings.map(({ cause }) => cause.split(' ')[0])).toEqual([
    'metadata.annotations',
    'metadata.labels',
    'spec.containers[0].resources.requests.cpu',
    'spec.containers[0].volumeMounts[0]',
    'spec.containers[1]',
    'spec.containers[1].ports[0].containerPort',
    'spec.containers[1].ports[0].name',
  ]);
});

test('a waiver needs a reason, covers one rule, and stays in the report', async () => {
  expect(await verdictOn([waiver('secret-in-git', ' ')])).toEqual(['error secret-in-git', 'error invalid-waiver']);
  expect(await verdictOn([waiver('too-large', 'why')])).toEqual(['error secret-in-git']);
  expect(await checkObjects([waiver('secret-in-git', 'a sample')])).toMatchObject({
    errors: 0,
    waived: [{ rule: 'secret-in-git', waiver: 'a sample' }],
  });
});

test('no report holds a secret value', async () => {
  const report = await checkObjects([
    { ...secret({ a: 'hunter2', b: 271828182 }), data: { c: 'hunter2!', d: btoa('hunter2') } },
    deployment('app', { env: [{ name: 'PASSWORD', value: 'hunter2' }] }),
  ]);
  expect(report.errors).toBe(4);
  expect(JSON.stringify(report)).not.toMatch(/hunter2|271828182|aHVudGVy/);
});

test('a value of any type in any field gives a report, never a crash', async () => {
  const base = [
    ...meshed(3),
    widgetCrd(conversion({})),
    widget({ tags: {} }),
    policy({ objectSelector: { matchExpressions: [{ key: 'a', operator: 'In', values: ['b'] }] } }),
    reading('a'),
    configMap({ a: '' }),
    consumer(),
    claim(),
    secret({ a: 'b' }),
    autoscaler,
    certificate(),
  ];
  const pathsIn = (value: any, path: string[]): string[][] =>
    value && typeof value === 'object'
      ? Object.keys(value).flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])])
      : [];
  const paths = pathsIn(base, []).filter(
    (path) => path.length > 1 && !/^(apiVersion|kind|metadata|metadata,name)$/.test(path.slice(1).join()),
  );
  const odd = fc.constantFrom<unknown>(null, 1, true, '', 'a', [], [null], [[1]], {}, { a: null });
  await fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom(...paths), odd), { minLength: 4, maxLength: 8 }), async (changes) => {
      const objects = JSON.parse(JSON.stringify(base));
      for (const [path, value] of changes) {
        const parent = path.slice(0, -1).reduce((inner, step) => inner?.[step], objects);
        if (parent && typeof parent === 'object') parent[path.at(-1)!] = structuredClone(value);
      }
      expect((await checkObjects(objects)).objects).toBe(base.length);
    }),
    { seed: 5, numRuns: 150 },
  );
});
