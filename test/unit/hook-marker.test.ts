import { ApiObject } from 'cdk8s';
import type { KubeflowProps } from '../../src';
import { createKubeflow, objectsIn } from '../support/synth';

const MARKER = 'kubeflow-extensions-applied';

function synthesize(
  phase: string,
  { image = 'example.org/app:1', value = 'a', props = {} as Partial<KubeflowProps> } = {},
) {
  const { kubeflow } = createKubeflow({ components: { only: [] }, ...props });
  const add = (name: string, body: any) =>
    new ApiObject(kubeflow.layers.extensions, name, {
      ...body,
      metadata: { name, namespace: 'default', ...body.metadata },
    });
  const settings = add('settings', { apiVersion: 'v1', kind: 'ConfigMap', data: { value } });
  const hook = add('hook', {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: { annotations: { 'argocd.argoproj.io/hook': phase } },
    spec: { template: { spec: { containers: [{ name: 'main', image }], restartPolicy: 'Never' } } },
  });
  if (phase === 'Sync') hook.node.addDependency(settings);
  const { plan, files } = kubeflow.synthesize();
  const waveOf = (name: string) => plan.objects.find(({ key }) => key.endsWith(`/default/${name}`))!.wave;
  return { waveOf, marker: objectsIn(files, 'manifests/').find(({ metadata }) => metadata.name === MARKER) };
}

test.each([
  ['Sync', 'hook'],
  ['PostSync', 'settings'],
])('a layer with a %s hook ends with a marker, after its %s', (phase, last) => {
  const { waveOf } = synthesize(phase);
  expect(waveOf(MARKER)).toBeGreaterThan(waveOf(last));
});

test('the marker changes with the hook, with any other object of its layer, and with nothing else', () => {
  const changes = [
    {},
    { image: 'example.org/app:2' },
    { value: 'b' },
    { props: { components: { only: ['notebooks'] } } },
  ];
  const [first, ...others] = changes.map((change: any) => synthesize('PostSync', change).marker.data.content);
  expect(others.map((content) => content === first)).toEqual([false, false, true]);
});

test.each<[string, Partial<KubeflowProps>]>([
  ['PreSync', {}],
  ['PostSync', { topology: 'single-application' }],
])('there is none for a %s hook with %j, which nothing could skip', (phase, props) => {
  expect(synthesize(phase, { props }).marker).toBeUndefined();
});
