import { ApiObject } from 'cdk8s';
import { Layer, setHook, setWave, waive } from '../../../src';
import { createKubeflow, patchesOf } from '../../support/synth';

const create = () => createKubeflow({ components: { only: ['katib'] } }).kubeflow;
const pod = (spec) => ({ spec: { template: { spec } } });
const CONTAINERS = '/spec/template/spec/containers';

test.each([
  [(k) => k.object('Deployment', 'katib-contoller'), 'Did you mean Deployment/katib-controller?'],
  [(k) => k.object('Gateway', 'kubeflow-gateway', { namespace: 'auth' }), 'has no Gateway/auth/kubeflow-gateway'],
  [(k) => k.object('ServiceAccount', 'dex', { namspace: 'auth' }), 'Did you mean namespace?'],
  [(k) => k.select({ knd: 'Deployment' }), 'Did you mean kind?'],
  [(k) => k.select({ component: 'katb' }), 'has no component katb. Did you mean katib?'],
  [(k) => k.select({ kind: 'Deployments' }), 'has no kind Deployments. Did you mean Deployment?'],
  [(k) => k.select({ kind: 'configmap' }), 'Did you mean ConfigMap?'],
  [(k) => k.select({ kind: 'Gateway.networking.istio.oi' }), 'Did you mean Gateway.networking.istio.io?'],
  [(k) => k.select({ namespace: 'kubflow' }), 'has no namespace kubflow. Did you mean kubeflow?'],
  [(k) => k.select({ name: 'dashbord' }), 'has no name dashbord. Did you mean dashboard?'],
  [(k) => k.object('Deployment'), 'needs a kind and a name'],
  [() => setWave(undefined, 1), 'setWave takes constructs'],
  [(k) => setHook(k.select(), 'PreSync'), 'setHook takes constructs'],
  [() => waive(undefined, 'missing-crd', 'why'), 'waive takes constructs'],
])('a wrong lookup fails at the call (%#)', (call, message) => {
  expect(() => call(create())).toThrow(message);
});

test.each([{ kind: 'CronJob' }, { kind: 'Notebook' }, { name: 'kuberay-operator' }, { namespace: 'knative-serving' }])(
  '%j is no slip, and selects nothing',
  (query) => {
    expect(create().select(query)).toEqual([]);
  },
);

test.each([{ name: 'handbook' }, { kind: 'ServiceMonitor' }, { namespace: 'monitoring' }, { namespace: 'kubeflow-2' }])(
  '%j is an error however far it is from a name, unless it is optional',
  (query) => {
    expect(() => create().select(query)).toThrow('optional: true');
    expect(create().select({ ...query, optional: true })).toEqual([]);
  },
);

test.each([
  [(o) => o.addDependency(undefined), 'addDependency takes constructs'],
  [(o) => o.addDependency([o]), 'addDependency takes constructs'],
  [(o) => o.patch(pod({ containers: [{ name: 'katib-iu' }] })), 'no "katib-iu". Did you mean katib-ui?'],
  [(o) => o.patch(pod({ initContainers: [{ name: 'katib-ui' }] })), 'its initContainers have no "katib-ui"'],
  [(o) => o.patch(pod({ containers: [{ image: 'ui:2' }] })), 'give each a name'],
  [(o) => o.patch(pod({ containers: [{ name: 'katib-ui', env: [{ value: 'x' }] }] })), 'give each a name'],
  [(o) => o.patch({ spec: { replica: 2 } }), 'spec.replica is no field of this kind. Did you mean replicas?'],
  [(o) => o.patch(pod({ nodeSelector: { gpu: true } })), 'nodeSelector.gpu must be of type string'],
  [(o) => o.patch({ metadata: { name: 'other' } }), 'cannot rename'],
  [(o) => o.patch([{ op: 'remove', path: '/spec' }]), 'Use jsonPatch'],
  [(o) => o.jsonPatch([{ op: 'replace', path: '/metadata/name', value: 'other' }]), 'cannot rename'],
  [(o) => o.jsonPatch([{ op: 'add', path: '/spec/replicas' }]), 'needs a value'],
  [(o) => o.jsonPatch([{ op: 'replace', path: `${CONTAINERS}/1/image`, value: 'ui:2' }]), 'it has katib-ui'],
  [(o) => o.jsonPatch([{ op: 'set', path: 'spec' }]), /\[0\].op.*\n.*\[0\].path/],
  [(o) => o.annotate({ port: 80 }), /annotations for .* are not valid:\n +port: /],
  [(o) => o.annotate({ note: 'x'.repeat(10_000_000) }), 'etcd stores 1572864'],
  [(o) => o.annotate({ note: 'a\u0085b' }), 'U+0085'],
  [(o) => o.setWave(1.5), '1.5 cannot be the wave of Deployment/kubeflow/katib-ui'],
  [(o) => o.setHook('Presync'), 'Did you mean PreSync?'],
  [(o) => o.moveTo(create().layers.extensions), 'can only move to a layer of kubeflow'],
  [
    (o) => o.patch(pod({ containers: [{ name: 'katib-iu', image: 'ghcr.io/kubeflow/katib/katib-ui:2' }] })),
    'but katib-ui runs that image',
  ],
  [(o) => o.addSyncOptions('Replac=true'), 'Did you mean Replace?'],
  [(o) => o.addSyncOptions('Replace=true,Prune=flase'), 'Prune takes true, false, confirm'],
  [(o) => o.addSyncOptions('Replace'), 'use Name=value'],
  [(o) => o.addSyncOptions(undefined), 'sync options for Deployment/kubeflow/katib-ui are not valid'],
  [(o) => o.setEmbedded(undefined, 'x'), 'needs a path'],
])('a wrong change fails at the call, and leaves no trace (%#)', (call, message) => {
  const object = create().object('Deployment', 'katib-ui');
  const before = patchesOf(object);
  expect(() => call(object)).toThrow(message);
  expect(patchesOf(object)).toEqual(before);
});

test('a patch to a removed object is refused, not lost', () => {
  expect(() => create().object('Secret', 'katib-mysql-secrets').patch({ type: 'Opaque' })).toThrow('has been removed');
});

test('one JSON patch may add a container and then change it', () => {
  const { facts } = create()
    .object('Deployment', 'katib-ui')
    .jsonPatch([
      { op: 'add', path: `${CONTAINERS}/-`, value: { name: 'logs', image: 'logs:1' } },
      { op: 'replace', path: `${CONTAINERS}/1/image`, value: 'logs:2' },
    ]);
  expect(facts.pod.containers[1]).toMatchObject({ name: 'logs', image: 'logs:2' });
});

test('upstream objects are removed, pinned, made hooks and moved', () => {
  const kubeflow = create();
  kubeflow.object('VirtualService', 'katib-ui').remove();
  kubeflow.object('Deployment', 'katib-ui').setWave(20);
  kubeflow.object('ConfigMap', 'trial-templates').setHook('PostSync');
  kubeflow.object('Deployment', 'centraldashboard').moveTo(new Layer(kubeflow, 'last', { wave: 9 }));
  const planned = new Map(kubeflow.synthesize().plan.objects.map((object) => [object.key, object]));
  expect(planned.has('VirtualService.networking.istio.io/kubeflow/katib-ui')).toBe(false);
  expect(planned.get('Deployment.apps/kubeflow/katib-ui')).toMatchObject({ wave: 20, pinned: true });
  expect(planned.get('ConfigMap/kubeflow/trial-templates')).toMatchObject({ hook: 'PostSync' });
  expect(planned.get('Deployment.apps/kubeflow/dashboard')).toMatchObject({ application: 'last' });
});

test('an edit inside a key that the ConfigMap lacks is refused, with its keys as a path writes them', () => {
  const config = create().object('ConfigMap', 'katib-config');
  expect(() => config.setEmbedded('data.katib-config.yaml.init.x', 'y')).toThrow(String.raw`are katib-config\.yaml.`);
});

test('a sync option takes the place of one of the same name, and keeps the others', () => {
  const object = create().object('Deployment', 'katib-ui');
  object.addSyncOptions('Replace=true', 'Prune=false').addSyncOptions('Replace=false');
  expect(object.facts.annotations['argocd.argoproj.io/sync-options']).toBe('Replace=false,Prune=false');
});

test('a merge patch adds a container with a name of its own', () => {
  const { facts } = create()
    .object('Deployment', 'katib-ui')
    .patch(pod({ containers: [{ name: 'katib-ui-logs', image: 'logs:1' }] }));
  expect(facts.pod.containers.map(({ name }) => name).sort()).toEqual(['katib-ui', 'katib-ui-logs']);
});

describe('a generated ConfigMap', () => {
  const reading = { name: 'reader', image: 'r:1', envFrom: [{ configMapRef: { name: 'jupyter-web-app-parameters' } }] };
  const REFUSAL = 'whose name gets a hash suffix that only the objects of notebooks learn';

  test("cannot be read by an added workload, or by another component's", () => {
    const added = createKubeflow().kubeflow;
    const spec = { containers: [reading] };
    new ApiObject(added.layers.extensions, 'pod', { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a' }, spec });
    expect(() => added.synthesize()).toThrow(REFUSAL);
    const patched = createKubeflow().kubeflow;
    patched.object('Deployment', 'centraldashboard').patch(pod(spec));
    expect(() => patched.synthesize()).toThrow(REFUSAL);
  });

  test('can be read within its component', () => {
    const { kubeflow } = createKubeflow();
    kubeflow.object('Deployment', 'notebook-controller-deployment').patch(pod({ containers: [reading] }));
    expect(() => kubeflow.synthesize()).not.toThrow();
  });
});

test.each(['Service', 'Deployment'])('the %s behind a webhook can only be removed with the webhook', (kind) => {
  const kubeflow = create();
  kubeflow.object(kind, 'katib-controller').remove();
  expect(() => kubeflow.synthesize()).toThrow(`calls ${kind}/kubeflow/katib-controller, which is removed`);
  for (const configuration of kubeflow.select({ name: 'katib.kubeflow.org' })) configuration.remove();
  expect(() => kubeflow.synthesize()).not.toThrow();
});

test.each([
  (configuration) => configuration.jsonPatch([{ op: 'add', path: '/webhooks/0/failurePolicy', value: 'Ignore' }]),
  (configuration) => waive(configuration, 'missing-reference', 'A Rollout serves it'),
])("a webhook's server can go once its configuration says so (%#)", (change) => {
  const kubeflow = create();
  kubeflow.object('Deployment', 'katib-controller').remove();
  kubeflow.select({ name: 'katib.kubeflow.org' }).forEach(change);
  expect(() => kubeflow.synthesize()).not.toThrow();
});
