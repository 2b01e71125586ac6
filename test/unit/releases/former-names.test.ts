import { createKubeflow } from '../../support/synth';

const limits = { limits: { memory: '1Gi' } };
const filesWith = (name: string, container: string) => {
  const workloads = { [name]: { replicas: 2, containers: { [container]: limits } } };
  const { kubeflow } = createKubeflow({ scheduling: { components: { dashboard: { workloads } } } });
  const containers = [{ name: container, env: [{ name: 'A', value: 'b' }] }];
  kubeflow.object('Deployment', name).patch({ spec: { template: { spec: { containers } } } });
  kubeflow.select({ name: `${name}-config` })[0]!.annotate({ a: 'b' });
  return kubeflow.synthesize().files;
};

test("a program with an earlier release's names gives the same files", () => {
  expect(filesWith('centraldashboard', 'centraldashboard')).toEqual(filesWith('dashboard', 'dashboard'));
});

test('settings under both spellings are refused, not merged', () => {
  const workloads = { centraldashboard: { replicas: 2 }, dashboard: { replicas: 3 } };
  expect(() => createKubeflow({ scheduling: { components: { dashboard: { workloads } } } })).toThrow(
    'centraldashboard',
  );
});
