import { kubernetesProblems } from '../../src/cluster/bootstrap/kubernetes-version';
import { createKubeflow } from '../support/synth';

const problems = (release: string, components: object, gitVersion: string) => {
  const { plan } = createKubeflow({ release, components }).kubeflow.synthesize();
  return kubernetesProblems({ plan, cluster: { run: async () => JSON.stringify({ gitVersion }) } } as any);
};

test.each([
  ['26.03.1', {}, 34, 'knative-serving of Kubeflow 26.03.1'],
  ['26.03', {}, 33, 'knative-serving of Kubeflow 26.03'],
  ['26.03', { only: ['knative-eventing'] }, 33, 'knative-eventing'],
  ['26.03', { only: ['notebooks'] }, 30, ''],
  ['v1.11.0', {}, 30, ''],
])('%s with %j needs Kubernetes 1.%d', async (release, components, minor, cause) => {
  expect(await problems(release, components, `v1.${minor}.0-eks-1a2b3c`)).toEqual([]);
  expect(await problems(release, components, `v1.${minor - 1}.9+k3s1`)).toEqual([
    expect.stringMatching(new RegExp(`${cause}.* needs 1\\.${minor}`)),
  ]);
});
