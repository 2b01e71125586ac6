import { k8s } from 'cdk8s-plus-28';
import { COMPONENT_NAMES } from '../../src/upstream/releases/names';
import { createKubeflow } from '../support/synth';

const workload = (component: string, name: string, props: object) => ({
  scheduling: { components: { [component]: { workloads: { [name]: props } } } },
});

test.each<[object, RegExp]>([
  [workload('pipelines', 'mysql', { replicas: 2 }), /workloads\.mysql\.replicas: .*single writer/],
  [workload('katib', 'katib-mysql', { replicas: 3 }), /single writer/],
  [workload('pipelines', 'seaweedfs', { replicas: 2 }), /single writer/],
  [workload('notebooks', 'notebook-controller-deployment', { replicas: 2 }), /elect a leader/],
  [workload('istio', 'istio-cni-node', { replicas: 1 }), /one pod on each node/],
  [workload('pipelines', 'mysq', {}), /Did you mean mysql\?/],
  [workload('profiles', 'profiles-deployment', { containers: { manger: {} } }), /Did you mean manager\?/],
  [{ scheduling: { components: { pipeline: {} } } }, /Did you mean pipelines\?/],
  [{ scheduling: { components: { profiles: { replicas: 2 } } } }, /profiles\.replicas/],
  [{ scheduling: { resources: { limits: { memory: '1Gi' } } } }, /istiod in istio need requests\.cpu/],
  [
    { scheduling: { resources: { requests: { cpu: 1 }, limits: { cpu: '500m' } } } },
    /requests\.cpu: it is above the limit/,
  ],
  [{ scheduling: { resources: { requests: { memory: '1GB' } } } }, /requests\.memory: use a quantity/],
  [{ scheduling: { resources: { limits: { cpu: 1, memory: '512m' } } } }, /limits\.memory: "m" means thousandths/],
  [{ scheduling: { resources: { limits: { cpu: 1, memory: '512u' } } } }, /limits\.memory: "u" means millionths/],
  [{ scheduling: { resources: { requests: { cpu: -1 } } } }, /requests\.cpu: .*not negative/],
  [{ scheduling: { resources: { limits: { cpu: 1, memory: '-1Gi' } } } }, /limits\.memory: .*not negative/],
  [{ scheduling: { resources: { requests: { cpu: '2e0' }, limits: { cpu: '+1' } } } }, /cpu: it is above the limit/],
  [{ scheduling: { tolerations: [{ operator: 'Exists', value: 'a' }] } }, /tolerations\[0\]: .*takes no value/],
  [{ scheduling: { nodeSelector: { 'a b': 'c' } } }, /use a label key/],
  [{ notebooks: { images: { jupyter: ['Not An Image'] } } }, /jupyter\[0\]: use an image name/],
  [{ notebooks: { gpuVendors: [{ name: 'A', resource: 'gpu' }] } }, /such as nvidia\.com\/gpu/],
  [{ notebooks: { defaults: { cpu: 0.12 } } }, /raise limitFactor/],
  [{ notebooks: { culling: { idleMinutes: 0.5 } } }, /culling\.idleMinutes/],
  [{ registry: { mirror: 'https://registry.example.com' } }, /registry\.mirror: .*no scheme/],
  [{ registry: { mirror: 'myregistry/kubeflow' } }, /registry\.mirror: use a host/],
  [{ registry: { mirrors: { 'ghcr.io/kubeflow': 'a.test' } } }, /host with no path/],
])('%j is refused', (props, message) => expect(() => createKubeflow(props).kubeflow.synthesize()).toThrow(message));

test.each(COMPONENT_NAMES)('the settings hold with only %s', (name) => {
  const { plan } = createKubeflow({
    components: { only: [name] },
    login: undefined,
    scheduling: { replicas: 2, priorityClassName: 'platform', components: { pipelines: { nodeSelector: { a: 'b' } } } },
    notebooks: { allowCustomImage: false, culling: { idleMinutes: 60 } },
    registry: { mirror: 'mirror.test', pullSecrets: ['pull'] },
  }).kubeflow.synthesize();
  expect(plan.objects.map(({ component }) => component)).toContain(name);
  expect(
    plan.objects.flatMap(({ images = [] }) => images).filter(({ image }) => !image.startsWith('mirror.test/')),
  ).toEqual([]);
});

test('a PriorityClass in the first layer with pods comes before them', () => {
  const { kubeflow } = createKubeflow({ scheduling: { priorityClassName: 'platform' } });
  new k8s.KubePriorityClass(kubeflow.layers.certManager, 'priority', { metadata: { name: 'platform' }, value: 1000 });
  const planned = kubeflow.synthesize().plan.objects.find(({ key }) => key.endsWith('.apps/cert-manager/cert-manager'));
  expect(planned?.needs?.map(({ to }) => to)).toContain('PriorityClass.scheduling.k8s.io/platform');
});
