import { ApiObject } from 'cdk8s';
import { GitOpsApp, Kubeflow, type KubeflowProps, PlatformPreset } from '../../src';
import { S3_BY_ROLE } from '../support/external-data';
import { createKubeflow, find, objectsIn, REPO_URL } from '../support/synth';

function synthesize(props: Partial<KubeflowProps>, customize?: (kubeflow: Kubeflow) => void) {
  const { kubeflow } = createKubeflow(props);
  customize?.(kubeflow);
  const { plan, files } = kubeflow.synthesize();
  return { plan, objects: objectsIn(files, 'manifests/'), applications: objectsIn(files, 'applications/') };
}
const add = (kubeflow: Kubeflow, manifest: any) =>
  new ApiObject(kubeflow.layers.extensions, `${manifest.kind}-${manifest.metadata.name}`, manifest);
const namesOf = (objects: any[], ending: string) =>
  objects
    .filter(({ metadata }) => metadata.name.endsWith(ending))
    .map(({ kind, metadata }) => `${kind}/${metadata.name}`)
    .sort();

describe("AKS's edits", () => {
  const rulesOf = (name: string, customize?: (kubeflow: Kubeflow) => void): string[] =>
    synthesize({}, customize)
      .applications.flatMap(({ spec }) => spec?.ignoreDifferences ?? [])
      .filter((rule) => rule.name === name)
      .flatMap(({ jqPathExpressions }) => jqPathExpressions)
      .filter((path) => path.includes('azure'));

  test.each(['cert-manager-webhook', 'istio-sidecar-injector', 'inferenceservice.serving.kserve.io'])(
    'are ignored in %s, which declares the list that they go into',
    (name) => expect(rulesOf(name)).not.toEqual([]),
  );

  const expression = { key: 'mine', operator: 'Exists' };
  test.each([
    [
      'merge',
      (object: any) =>
        object.patch({
          webhooks: [{ name: 'webhook.cert-manager.io', namespaceSelector: { matchExpressions: [expression] } }],
        }),
    ],
    [
      'JSON',
      (object: any) =>
        object.jsonPatch([{ op: 'add', path: '/webhooks/0/namespaceSelector/matchExpressions/-', value: expression }]),
    ],
  ])('and after a %s patch to that list', (_, change) => {
    const customize = (kubeflow: Kubeflow) =>
      change(kubeflow.object('ValidatingWebhookConfiguration', 'cert-manager-webhook'));
    expect(rulesOf('cert-manager-webhook', customize)).toEqual([expect.stringContaining('["mine","Exists"]]')]);
  });
});

describe('a webhook that the program adds', () => {
  const labels = { app: 'judge' };
  const withWebhook = (namespace: string, ...more: object[]) =>
    synthesize({ components: { only: ['notebooks'] } }, (kubeflow) => {
      const metadata = { name: 'judge', namespace };
      const securityContext = {
        runAsNonRoot: true,
        allowPrivilegeEscalation: false,
        capabilities: { drop: ['ALL'] },
        seccompProfile: { type: 'RuntimeDefault' },
      };
      const containers = [
        { name: 'judge', image: 'judge:1', securityContext, ports: [{ name: 'tls', containerPort: 9000 }] },
      ];
      const template = { metadata: { labels }, spec: { containers } };
      add(kubeflow, {
        apiVersion: 'apps/v1',
        kind: 'Deployment',
        metadata,
        spec: { selector: { matchLabels: labels }, template },
      });
      add(kubeflow, {
        apiVersion: 'v1',
        kind: 'Service',
        metadata,
        spec: { selector: labels, ports: [{ port: 444, targetPort: 'tls' }] },
      });
      const webhook = {
        name: 'judge.example.org',
        sideEffects: 'None',
        admissionReviewVersions: ['v1'],
        clientConfig: { service: { ...metadata, port: 444 } },
      };
      add(kubeflow, {
        apiVersion: 'admissionregistration.k8s.io/v1',
        kind: 'ValidatingWebhookConfiguration',
        metadata: { name: 'judge' },
        webhooks: [webhook],
      });
      for (const spec of more)
        add(kubeflow, { apiVersion: 'networking.k8s.io/v1', kind: 'NetworkPolicy', metadata, spec });
    }).objects;

  test('is opened on the port of its pods, in the network and the mesh', () => {
    const objects = withWebhook('kubeflow');
    expect(find(objects, 'NetworkPolicy', 'judge-for-api-server').spec).toEqual({
      podSelector: { matchLabels: labels },
      policyTypes: ['Ingress'],
      ingress: [{ ports: [{ protocol: 'TCP', port: 9000 }] }],
    });
    expect(find(objects, 'AuthorizationPolicy', 'judge-for-api-server').spec.rules).toEqual([
      { to: [{ operation: { ports: ['9000'] } }] },
    ]);
  });

  test.each([
    ['no policy selects it', [], []],
    ['a policy limits only what it calls', [{ podSelector: {}, policyTypes: ['Egress'] }], []],
    ['a policy opens its port', [{ podSelector: {}, ingress: [{ ports: [{ port: 'tls' }] }] }], []],
    ['a policy opens another port', [{ podSelector: {}, ingress: [{ ports: [{ port: 444 }] }] }], ['NetworkPolicy']],
    [
      'a policy admits only pods',
      [{ podSelector: {}, ingress: [{ from: [{ namespaceSelector: {} }] }] }],
      ['NetworkPolicy'],
    ],
  ])('outside the mesh, where %s', (_, policies, kinds) => {
    expect(namesOf(withWebhook('default', ...policies), 'judge-for-api-server')).toEqual(
      kinds.map((kind) => `${kind}/judge-for-api-server`),
    );
  });
});

test("quantities in Kubeflow's own kinds are spelt as their controllers write them back, and in no others", () => {
  const resources = { requests: { cpu: 0.5, memory: '1.5Gi' }, limits: { 'nvidia.com/gpu': 1 } };
  const spec = { predictor: { containers: [{ name: 'model', image: 'model:1', resources }] } };
  const { objects } = synthesize({}, (kubeflow) => {
    add(kubeflow, {
      apiVersion: 'serving.kserve.io/v1beta1',
      kind: 'InferenceService',
      metadata: { name: 'model' },
      spec,
    });
    add(kubeflow, { apiVersion: 'example.org/v1', kind: 'Widget', metadata: { name: 'model' }, spec });
  });
  expect(find(objects, 'InferenceService', 'model').spec.predictor.containers[0].resources).toEqual({
    requests: { cpu: '500m', memory: '1536Mi' },
    limits: { 'nvidia.com/gpu': '1' },
  });
  expect(find(objects, 'Widget', 'model').spec).toEqual(spec);
});

describe('monitoring', () => {
  const monitors = (objects: any[]) => objects.filter(({ kind }) => kind === 'PodMonitor');

  test('its monitors are in a last layer, and cover only the components that are on', () => {
    const { plan, objects } = synthesize({
      components: { only: ['katib'] },
      monitoring: { namespace: 'metrics', labels: { team: 'ml' } },
    });
    expect(plan.applications.at(-1)!.name).toBe('kubeflow-monitoring');
    expect(find(objects, 'PodMonitor', 'kubeflow.kubeflow.katib-controller', 'metrics').metadata.labels).toEqual({
      team: 'ml',
    });
    expect(namesOf(objects, 'ml-pipeline')).toEqual([]);
  });

  test('without monitors, Prometheus is only let through', () => {
    const { objects } = synthesize({ monitoring: { namespace: 'metrics', podMonitors: false } });
    expect(monitors(objects)).toEqual([]);
    expect(namesOf(objects, 'ml-pipeline-for-prometheus')).toHaveLength(2);
  });

  test("no profile can have Prometheus's namespace", () => {
    const profiles = [{ name: 'metrics', owner: 'admin@example.com' }];
    expect(() => synthesize({ profiles, monitoring: { namespace: 'metrics' } })).toThrow(
      'metrics is a system namespace',
    );
  });

  test.each([
    [{}, undefined, true],
    [{}, false, false],
    [{ 'kube-prometheus-stack': false }, undefined, false],
  ] as const)('on the preset with charts %j and the prop %s, it is on: %s', (charts, monitoring, isOn) => {
    const app = new GitOpsApp();
    const argocd = { repoUrl: REPO_URL };
    const platform = new PlatformPreset(app, 'platform', {
      argocd,
      charts: { cilium: false, ...charts },
      vaultStorageClass: 'local',
    });
    new Kubeflow(app, 'kubeflow', { argocd, platform, monitoring, login: { users: [{ email: 'admin@example.com' }] } });
    const found = monitors(objectsIn(app.files(), 'manifests/')).map(
      ({ metadata }) => `${metadata.namespace} ${metadata.labels.release}`,
    );
    expect([...new Set(found)]).toEqual(isOn ? ['monitoring kube-prometheus-stack'] : []);
  });
});

describe('proxy', () => {
  const url = 'http://proxy.example.org:3128';
  const key = { accessKeyId: { name: 's3', key: 'id' }, secretAccessKey: { name: 's3', key: 'key' } };
  const s3 = { region: 'eu-west-1', bucket: 'models', credentials: key, profileCredentials: { shared: key } };

  test.each([
    [{ proxy: { url: 'proxy.example.org:3128' } }, 'use a URL such as'],
    [
      { proxy: { url: 'http://me:hunter2@proxy.example.org' } },
      /^(?![^]*hunter2)[^]*take the user name and password out/,
    ],
    [{ proxy: { url: `${url}/proxy.pac` } }, 'give only the scheme'],
    [{ proxy: { url, noProxy: ['a.example.org,b.example.org'] } }, /noProxy\[0\]/],
    [{ proxy: { url: 'http://proxy.example.org:8080' } }, 'use port 8080 too'],
    [{ proxy: { url }, s3, release: '26.03' }, 'list that in proxy.noProxy'],
    [{ proxy: { url }, s3: { ...s3, endpoint: 'http://store.example.org' } }, 'only for HTTPS'],
    [{ proxy: { url }, s3: S3_BY_ROLE }, 'reach sts.eu-west-1.amazonaws.com directly'],
    [
      { proxy: { url, noProxy: ['s3.eu-west-1.amazonaws.com'] }, s3: S3_BY_ROLE, release: '26.03' },
      'reach sts.eu-west-1.amazonaws.com directly',
    ],
  ])('%j is refused', (props, message) => expect(() => synthesize(props)).toThrow(message));

  test.each([
    { proxy: { url }, s3 },
    { proxy: { url, noProxy: ['sts.eu-west-1.amazonaws.com'] }, s3: S3_BY_ROLE },
    { proxy: { url }, s3: { ...S3_BY_ROLE, role: 'pod-identity' } },
    { proxy: { url, noProxy: ['amazonaws.com'] }, s3, release: '26.03' },
  ])('%j is not', (props) => expect(() => synthesize(props)).not.toThrow());

  test.each([
    [{ url: 'http://192.0.2.1:8080' }, ['192.0.2.1'], 8080],
    [{ url: 'http://proxy.example.org', addresses: ['192.0.2.0/24'] }, ['192.0.2.0/24'], 80],
  ])('the mesh passes %j on unread', (proxy, addresses, number) => {
    expect(find(synthesize({ proxy }).objects, 'ServiceEntry', 'kubeflow-proxy', 'istio-system').spec).toMatchObject({
      addresses,
      ports: [{ number, protocol: 'TCP' }],
    });
  });
});
