import { parseYaml } from '../../src/kubernetes/yaml';
import { RELEASES } from '../support/mirror';
import { render } from '../support/render';
import { find } from '../support/synth';

const POOL = { key: 'pool', value: 'platform', effect: 'NoSchedule' } as const;
const SMALL = { requests: { cpu: '3', memory: '8Gi' } };
const TITLE = 'GPU: "big" # yes';

describe.each(RELEASES)('%s', (release) => {
  let plain: any[];
  let objects: any[];
  const podOf = (name: string, kind = 'Deployment', from = objects) => find(from, kind, name).spec.template.spec;
  beforeAll(() => {
    plain = render({ release }).objects;
    objects = render(
      {
        release,
        scheduling: {
          nodeSelector: { pool: 'platform' },
          tolerations: [POOL],
          priorityClassName: 'platform',
          replicas: 2,
          components: {
            istio: { resources: SMALL, workloads: { istiod: { replicas: 7 } } },
            katib: { nodeSelector: { pool: 'tuning' }, disruptionBudget: false },
            profiles: { workloads: { 'profiles-deployment': { containers: { manager: SMALL } } } },
            volumes: { resources: SMALL },
          },
        },
        notebooks: {
          images: { jupyter: ['example.com/lab:2', 'example.com/lab:1'], rstudio: [] },
          allowCustomImage: false,
          gpuVendors: [{ name: 'no', resource: 'example.com/gpu' }],
          defaults: { cpu: 2, memoryGi: 4, limitFactor: 'none', workspaceSize: '20Gi', podDefaults: ['on'] },
          nodePools: [{ name: TITLE, nodeSelector: { gpu: 'true' }, tolerations: [POOL] }],
          culling: { idleMinutes: 90 },
        },
      },
      (kubeflow) => {
        kubeflow
          .object('ConfigMap', 'katib-config')
          .setEmbedded('data.katib-config\\.yaml.init.controller.webhookPort', '9443');
        kubeflow.object('ConfigMap', 'inferenceservice-config').setEmbedded('data.router.cpuLimit', '2');
      },
    ).objects;
  }, 300_000);

  test("every pod is placed, and keeps upstream's own selector, tolerations and priority", () => {
    for (const { kind, metadata } of objects.filter((object) => ['Deployment', 'StatefulSet'].includes(object.kind))) {
      const [before, after] = [podOf(metadata.name, kind, plain), podOf(metadata.name, kind)];
      expect(after.nodeSelector).toEqual({
        ...before.nodeSelector,
        pool: metadata.name.startsWith('katib') ? 'tuning' : 'platform',
      });
      expect(after.tolerations).toEqual([...(before.tolerations ?? []), POOL]);
      expect(after.priorityClassName).toBe(before.priorityClassName ?? 'platform');
    }
  });

  test('the CNI stays on every node, as it was', () => {
    const before = podOf('istio-cni-node', 'DaemonSet', plain);
    expect(podOf('istio-cni-node', 'DaemonSet')).toEqual({ ...before, tolerations: [...before.tolerations, POOL] });
  });

  test("resources replace upstream's, in the containers that they are for", () => {
    const resources = (name: string, from = objects) =>
      podOf(name, 'Deployment', from).containers.map((container: any) => [container.name, container.resources]);
    expect(resources('pvcviewer-controller-manager')).toEqual([
      ['manager', SMALL],
      ['kube-rbac-proxy', SMALL],
    ]);
    expect(resources('profiles-deployment')).toEqual([resources('profiles-deployment', plain)[0], ['manager', SMALL]]);
    expect(JSON.stringify(objects.filter(({ kind }) => kind === 'Deployment'))).not.toContain('$patch');
  });

  test('replicas go to the autoscaler where there is one, and skip what must run alone', () => {
    const replicas = (name: string) => find(objects, 'Deployment', name).spec.replicas;
    expect(['ml-pipeline', 'dex', 'istiod', 'activator'].map(replicas)).toEqual([2, 2, undefined, undefined]);
    for (const name of ['mysql', 'seaweedfs', 'katib-mysql', 'notebook-controller-deployment'])
      expect(replicas(name) ?? 1).toBe(1);
    expect(find(objects, 'HorizontalPodAutoscaler', 'istiod').spec).toMatchObject({ minReplicas: 7, maxReplicas: 7 });
    expect(find(objects, 'HorizontalPodAutoscaler', 'activator').spec).toMatchObject({
      minReplicas: 2,
      maxReplicas: 20,
    });
  });

  test('each replicated pod has exactly one budget, which lets a drain through, and no other pod has one', () => {
    const budgets = objects.filter(({ kind }) => kind === 'PodDisruptionBudget');
    const autoscaled = objects
      .filter(({ kind }) => kind === 'HorizontalPodAutoscaler')
      .map(({ spec }) => spec.scaleTargetRef.name);
    for (const { metadata, spec } of objects.filter(({ apiVersion }) => apiVersion === 'apps/v1')) {
      const own = budgets.filter(
        (budget) =>
          budget.metadata.namespace === metadata.namespace &&
          Object.entries(budget.spec.selector.matchLabels).every(
            ([key, value]) => spec.template.metadata.labels[key] === value,
          ),
      );
      const wanted = (spec.replicas > 1 || autoscaled.includes(metadata.name)) && !metadata.name.startsWith('katib');
      expect([metadata.name, own.map((budget) => [budget.spec.maxUnavailable, budget.spec.minAvailable])]).toEqual([
        metadata.name,
        wanted ? [[1, undefined]] : [],
      ]);
    }
  });

  test("the notebook form has the settings, and upstream's values for the rest", () => {
    const formIn = (from: any[]) =>
      (parseYaml(find(from, 'ConfigMap', 'jupyter-web-app-config').data['spawner_ui_config.yaml']) as any)
        .spawnerFormDefaults;
    const expected = formIn(plain);
    const nodeSelectorTerms = [{ matchExpressions: [{ key: 'gpu', operator: 'In', values: ['true'] }] }];
    expected.image = { value: 'example.com/lab:2', options: ['example.com/lab:2', 'example.com/lab:1'] };
    expected.imageGroupTwo = { value: '', options: [] };
    expected.allowCustomImage = false;
    expected.gpus.value.vendors = [{ limitsKey: 'example.com/gpu', uiName: 'no' }];
    expected.cpu = { readOnly: false, value: '2', limitFactor: 'none' };
    expected.memory = { readOnly: false, value: '4Gi', limitFactor: 'none' };
    expected.workspaceVolume.value.newPvc.spec.resources.requests.storage = '20Gi';
    expected.configurations.value = ['on'];
    expected.tolerationGroup.options = [{ groupKey: TITLE, displayName: TITLE, tolerations: [POOL] }];
    expected.affinityConfig.options = [
      {
        configKey: TITLE,
        displayName: TITLE,
        affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } },
      },
    ];
    expect(formIn(objects)).toEqual(expected);
  });

  test("culling reaches the controller's environment", () => {
    const env = podOf('notebook-controller-deployment').containers[0].env.map(
      ({ name, valueFrom: { configMapKeyRef } }: any) => [
        name,
        find(objects, 'ConfigMap', configMapKeyRef.name).data[configMapKeyRef.key],
      ],
    );
    expect(Object.fromEntries(env)).toMatchObject({
      ENABLE_CULLING: 'true',
      CULL_IDLE_TIME: '90',
      IDLENESS_CHECK_PERIOD: '1',
    });
  });

  test('a changed configuration restarts its readers, and no others', () => {
    const configOf = ({ spec: { template } }: any) =>
      JSON.stringify([template.metadata.annotations, JSON.stringify(template).match(/-[2-9bcdfghkmt]{10}"/g)]);
    const restarted = objects
      .filter(({ kind }) => kind === 'Deployment')
      .filter((after) => configOf(after) !== configOf(find(plain, 'Deployment', after.metadata.name)));
    expect(restarted.map(({ metadata }) => metadata.name).sort()).toEqual([
      'jupyter-web-app-deployment',
      'katib-controller',
      'kserve-controller-manager',
      'notebook-controller-deployment',
    ]);
  });
});
