import { parseYaml } from '../../src/kubernetes/yaml';
import { RELEASES } from '../support/mirror';
import { render } from '../support/render';
import { find } from '../support/synth';

test.each(RELEASES)('on %s, the pods that controllers start in a profile get the pull Secrets', (release) => {
  const profiles = [{ name: 'team-a', owner: 'admin@example.com' }];
  const { objects } = render({ release, profiles, registry: { pullSecrets: ['pull'] } });
  const imagePullSecrets = [{ name: 'pull' }];
  const data = (name: string) => find(objects, 'ConfigMap', name).data;
  expect(parseYaml(data('workflow-controller-configmap').workflowDefaults)).toMatchObject({
    spec: { imagePullSecrets },
  });
  expect(JSON.parse(data('inferenceservice-config').router).imagePullSecrets).toEqual(['pull']);
  const runtimes = objects.filter(({ kind }) => kind === 'ClusterServingRuntime');
  expect(new Set(runtimes.map(({ spec }) => JSON.stringify(spec.imagePullSecrets)))).toEqual(
    new Set([JSON.stringify(imagePullSecrets)]),
  );
  expect(find(objects, 'PodDefault', 'kubeflow-pull-secrets', 'team-a').spec).toMatchObject({
    selector: { matchLabels: { 'sidecar.istio.io/inject': 'false' } },
    imagePullSecrets,
  });
});
