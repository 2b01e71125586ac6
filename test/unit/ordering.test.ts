import { extractFacts, scopesOf } from '../../src/kubernetes/extract';
import { displayKey, keyOf } from '../../src/kubernetes/identity';
import { ObjectIndex } from '../../src/ordering/object-index';
import { orderObjects, type WaveMode } from '../../src/ordering/order';

const object = (apiVersion: string, kind: string, name: string, body: any = {}) => ({
  apiVersion,
  kind,
  ...body,
  metadata: { name, ...body.metadata },
});
const deployment = (name: string, pod: any = {}, namespace = 'app') =>
  object('apps/v1', 'Deployment', name, {
    metadata: { namespace },
    spec: {
      template: {
        metadata: { labels: { app: name, ...pod.labels } },
        spec: { containers: [{ name, ...pod.container }], volumes: pod.volumes },
      },
    },
  });
const service = (name: string, namespace = 'app') =>
  object('v1', 'Service', name, { metadata: { namespace }, spec: { selector: { app: name } } });
const webhook = (name: string, server: string, group: string, resource: string, more: object = {}, namespace = 'app') =>
  object('admissionregistration.k8s.io/v1', 'MutatingWebhookConfiguration', name, {
    webhooks: [
      {
        name,
        clientConfig: { service: { namespace, name: server } },
        rules: [{ operations: ['CREATE'], apiGroups: [group], resources: [resource] }],
        ...more,
      },
    ],
  });
const crd = object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'widgets.shop.test', {
  spec: { group: 'shop.test', scope: 'Namespaced', names: { kind: 'Widget', plural: 'widgets' } },
});
const widget = object('shop.test/v1', 'Widget', 'w');
const claim = object('v1', 'PersistentVolumeClaim', 'data');
const mountsClaim = { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }] };

/** Waves by `Kind/name`. Each argument is a layer. */
function wavesOf(mode: WaveMode, ...layers: any[][]) {
  const scopes = scopesOf(layers.flat());
  const placed = layers.flatMap((manifests, wave) =>
    manifests.map((manifest) => {
      const facts = extractFacts(scopes.idOf(manifest, 'app'), manifest);
      return {
        key: keyOf(facts),
        facts,
        component: 'shop',
        author: manifest.author,
        layer: { name: `layer-${wave}`, wave },
      };
    }),
  );
  const { waves } = orderObjects(new ObjectIndex(placed), mode);
  return Object.fromEntries([...waves].map(([key, { wave }]) => [displayKey(key).replace(/\/.*\//, '/'), wave]));
}

test('each kind starts at its floor', () => {
  const kinds = [
    object('v1', 'Namespace', 'x'),
    object('rbac.authorization.k8s.io/v1', 'Role', 'x'),
    object('v1', 'ConfigMap', 'x'),
    object('v1', 'Service', 'x'),
    object('networking.istio.io/v1', 'Gateway', 'x'),
    object('apps/v1', 'StatefulSet', 'x'),
    object('apps/v1', 'Deployment', 'x'),
    object('admissionregistration.k8s.io/v1', 'ValidatingWebhookConfiguration', 'x'),
    object('serving.knative.dev/v1', 'Route', 'x'),
    object('metacontroller.k8s.io/v1alpha1', 'DecoratorController', 'x'),
  ];
  const waves = wavesOf('by-kind', kinds);
  expect(kinds.map(({ kind }) => waves[`${kind}/x`])).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 9]);
  expect(new Set(Object.values(wavesOf('compact', kinds)))).toEqual(new Set([1]));
});

test('compact waves keep workloads out of the first wave, unless that would add one', () => {
  const agent = deployment('agent', {}, 'kube-system');
  expect(wavesOf('compact', [agent, object('v1', 'Namespace', 'app'), deployment('web')])).toMatchObject({
    'Deployment/agent': 2,
    'Deployment/web': 2,
  });
  expect(wavesOf('compact', [agent, deployment('web')])).toEqual({ 'Deployment/agent': 1, 'Deployment/web': 1 });
});

test('an object follows its Namespace, its CRD and the server of its webhook', () => {
  const objects = [
    object('v1', 'Namespace', 'app'),
    crd,
    widget,
    deployment('hook'),
    service('hook'),
    webhook('w', 'hook', 'shop.test', 'widgets'),
  ];
  expect(wavesOf('compact', objects)).toMatchObject({
    'Namespace/app': 1,
    'Deployment/hook': 2,
    'MutatingWebhookConfiguration/w': 2,
    'Widget/w': 3,
  });
});

test("what a webhook's own server needs goes before the webhook", () => {
  const server = deployment('hook', { volumes: [{ name: 'c', configMap: { name: 'own' } }] });
  const objects = [
    server,
    service('hook'),
    webhook('w', 'hook', '', 'configmaps'),
    object('v1', 'ConfigMap', 'own'),
    object('v1', 'ConfigMap', 'other'),
  ];
  expect(wavesOf('compact', objects)).toMatchObject({
    'ConfigMap/own': 1,
    'MutatingWebhookConfiguration/w': 2,
    'ConfigMap/other': 3,
  });
});

test('a workload waits for the Certificate that makes its Secret, and that for its Issuer', () => {
  const certificate = object('cert-manager.io/v1', 'Certificate', 'c', {
    spec: { secretName: 'tls', issuerRef: { name: 'i' } },
  });
  const web = deployment('web', { volumes: [{ name: 'tls', secret: { secretName: 'tls' } }] });
  const issuer = object('cert-manager.io/v1', 'Issuer', 'i');
  const scaler = object('autoscaling/v2', 'HorizontalPodAutoscaler', 'web', {
    spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } },
  });
  expect(wavesOf('by-kind', [certificate, web, issuer, scaler])).toMatchObject({
    'Deployment/web': 9,
    'HorizontalPodAutoscaler/web': 9,
  });
  expect(() => wavesOf('by-kind', [certificate], [issuer])).toThrow(
    /Certificate\/app\/c comes no earlier than Issuer\/app\/i.*\n.*layer-0.*layer-1/,
  );
});

test('a claim arrives with its first consumer, and a client after its database', () => {
  const client = deployment('web', { container: { env: [{ name: 'DB', value: 'mysql://db:3306' }] } });
  const waves = wavesOf('by-kind', [claim, deployment('db', mountsClaim), service('db'), client]);
  expect(waves).toMatchObject({ 'PersistentVolumeClaim/data': 7, 'Deployment/db': 7, 'Deployment/web': 8 });
  expect(() => wavesOf('by-kind', [claim], [deployment('db', mountsClaim)])).toThrow('Put both in one layer');
});

test("a StatefulSet's claim template takes the place of the volume of that name", () => {
  const { spec, ...rest } = deployment('db', mountsClaim);
  const set = {
    ...rest,
    kind: 'StatefulSet',
    spec: { ...spec, volumeClaimTemplates: [{ metadata: { name: 'data' } }] },
  };
  expect(wavesOf('by-kind', [claim, set])).toMatchObject({ 'PersistentVolumeClaim/data': 4 });
});

test('a meshed workload follows istiod, the CNI and the injector; one that opts out does not', () => {
  const selectors = {
    namespaceSelector: { matchLabels: { 'istio-injection': 'enabled' } },
    objectSelector: { matchExpressions: [{ key: 'sidecar.istio.io/inject', operator: 'NotIn', values: ['false'] }] },
  };
  const cni = { ...deployment('cni', { labels: { 'k8s-app': 'istio-cni-node' } }, 'kube-system'), kind: 'DaemonSet' };
  const mesh = [
    deployment('istiod', {}, 'mesh'),
    service('istiod', 'mesh'),
    webhook('sidecar-injector.istio.io', 'istiod', '', 'pods', selectors, 'mesh'),
  ];
  const namespace = object('v1', 'Namespace', 'app', { metadata: { labels: { 'istio-injection': 'enabled' } } });
  const workloads = [
    namespace,
    deployment('in'),
    deployment('out', { labels: { 'sidecar.istio.io/inject': 'false' } }),
  ];
  expect(wavesOf('by-kind', [...mesh, cni, ...workloads])).toMatchObject({ 'Deployment/in': 9, 'Deployment/out': 7 });
  expect(() => wavesOf('by-kind', [...mesh, ...workloads], [cni])).toThrow('connects its pods to the mesh');
  expect(() => wavesOf('by-kind', workloads, mesh)).toThrow('get their sidecar');
});

test('a general policy webhook may come in a later layer, but a CRD may not', () => {
  expect(
    wavesOf('by-kind', [deployment('web')], [deployment('hook'), service('hook'), webhook('w', 'hook', '*', '*')]),
  ).toMatchObject({ 'Deployment/web': 7 });
  expect(() => wavesOf('by-kind', [widget], [crd])).toThrow('only installed by a later layer');
});

const upstream = (...manifests: object[]) => manifests.map((manifest) => ({ ...manifest, author: 'upstream' }));
const names = (host: string) => ({ container: { env: [{ name: 'HOST', value: host }] } });

test("in compact waves, upstream's clients start beside their database", () => {
  const objects = upstream(claim, deployment('db', mountsClaim), service('db'), deployment('web', names('db')));
  expect(wavesOf('compact', objects)).toMatchObject({ 'Deployment/db': 1, 'Deployment/web': 1 });
  expect(wavesOf('by-kind', objects)).toMatchObject({ 'Deployment/db': 7, 'Deployment/web': 8 });
});

test('a pod whose init container waits for a server comes no earlier than it', () => {
  const agent = deployment('agent', names('web'));
  agent.spec.template.spec.initContainers = [{ name: 'wait' }];
  const servers = [claim, deployment('db', mountsClaim), service('db'), deployment('web', names('db')), service('web')];
  expect(wavesOf('by-kind', upstream(...servers, agent, deployment('ui', names('web'))))).toMatchObject({
    'Deployment/web': 8,
    'Deployment/agent': 8,
    'Deployment/ui': 7,
  });
});
