import { ApiObject } from 'cdk8s';
import type { Kubeflow, Plan } from '../../src';
import { RELEASES } from '../support/mirror';
import { createKubeflow } from '../support/synth';

const components = { only: ['pipelines'] } as const;
const waveOf = ({ objects }: Plan, kind: string, name: string) =>
  objects.find(({ key }) => key.startsWith(kind) && key.endsWith(`/${name}`))!.wave;

function addWorkload({ layers }: Kubeflow, kind: string, name: string) {
  const labels = { app: name };
  const env = [
    { name: 'PASSWORD', valueFrom: { secretKeyRef: { name: 'shared', key: 'password', optional: true } } },
    { name: 'HOST', value: 'controller' },
  ];
  return new ApiObject(layers.extensions, name, {
    apiVersion: 'apps/v1',
    kind,
    metadata: { name, namespace: 'default' },
    spec: {
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [{ name: 'main', image: 'example.org/app:1', env }] } },
    },
  });
}

describe('added workloads', () => {
  test('get no guessed database, so either may be put first', () => {
    const { kubeflow } = createKubeflow({ components });
    const [controller, cache] = [
      addWorkload(kubeflow, 'StatefulSet', 'controller'),
      addWorkload(kubeflow, 'Deployment', 'cache'),
    ];
    new ApiObject(kubeflow.layers.extensions, 'service', {
      apiVersion: 'v1',
      kind: 'Service',
      metadata: { name: 'controller', namespace: 'default' },
      spec: { selector: { app: 'controller' }, ports: [{ port: 80 }] },
    });
    controller.node.addDependency(cache);
    const { plan } = kubeflow.synthesize();
    expect([waveOf(plan, 'Deployment', 'cache'), waveOf(plan, 'StatefulSet', 'controller')]).toEqual([7, 8]);
  });

  test('that share a Secret need nothing of each other', () => {
    const { kubeflow } = createKubeflow({ components });
    for (let n = 0; n < 200; n++) addWorkload(kubeflow, n % 2 ? 'StatefulSet' : 'Deployment', `app-${n}`);
    const added = kubeflow.synthesize().plan.objects.filter(({ key }) => key.includes('/default/app-'));
    expect(added).toHaveLength(200);
    expect(added.flatMap(({ needs = [] }) => needs).filter(({ to }) => to.includes('/app-'))).toEqual([]);
  });
});

describe("a stated order beats the guess about upstream's database", () => {
  const plan = (state: (kubeflow: Kubeflow) => void) => {
    const { kubeflow } = createKubeflow({ components });
    state(kubeflow);
    return kubeflow.synthesize().plan;
  };
  const ui = (kubeflow: Kubeflow) => kubeflow.object('Deployment', 'ml-pipeline-ui');
  const waves = (of: Plan) => ['ml-pipeline-ui', 'seaweedfs', 'cache-server'].map((name) => waveOf(of, 'Deploy', name));

  test('which holds without one', () => expect(waves(plan(() => {}))).toEqual([8, 7, 8]));

  test('a dependency', () => {
    const stated = plan((kubeflow) => kubeflow.object('Deployment', 'seaweedfs').node.addDependency(ui(kubeflow)));
    expect(waves(stated)).toEqual([7, 8, 8]);
  });

  test('a wave', () => expect(waves(plan((kubeflow) => ui(kubeflow).setWave(7)))).toEqual([7, 7, 8]));

  test('but not what an object needs', () => {
    expect(() => plan((kubeflow) => ui(kubeflow).setWave(2))).toThrow('cannot come before wave');
  });
});

test.each(RELEASES)(
  '%s needs three rounds of pods in compact waves, and Knative and the gateways start beside the third',
  (release) => {
    const { plan, files } = createKubeflow({ release, waves: 'compact' }).kubeflow.synthesize();
    const { objects } = plan;
    const rounds = (isBeside: boolean) =>
      new Set(
        objects
          .filter(({ key }) => /^(Deployment|StatefulSet|DaemonSet)\./.test(key))
          .filter(({ key }) => /\/knative-|gateway$/.test(key) === isBeside)
          .map(({ application, wave }) => `${application} ${wave}`),
      );
    expect(rounds(false).size).toBe(3);
    const last = Math.max(...objects.filter((each) => each.application.endsWith('infrastructure')).map((o) => o.wave));
    expect([...rounds(true)]).toEqual([`kubeflow-infrastructure ${last}`]);
    expect(files.get('applications/application.kubeflow-infrastructure.yaml')).toContain('gate: started');
  },
);

test("Pipelines' agents are no earlier than the servers that their init containers wait for", () => {
  const { plan } = createKubeflow({ components }).kubeflow.synthesize();
  const wave = (name: string) => waveOf(plan, 'Deployment', name);
  expect(wave('ml-pipeline-persistenceagent')).toBe(wave('ml-pipeline'));
  expect(wave('ml-pipeline-scheduledworkflow')).toBe(wave('ml-pipeline'));
  expect(wave('metadata-writer')).toBe(wave('metadata-grpc-deployment'));
});
