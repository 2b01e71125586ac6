import type { Kubeflow, KubeflowProps } from '../../src';
import { loadManifests } from '../../src/dist/load';
import { readPlan } from '../../src/dist/plan';
import * as builder from '../../src/upstream/build-sync';
import { writeFiles } from '../support/diff';
import { fleetFiles } from '../support/fleet';
import { mirrors } from '../support/mirror';
import { createKubeflow } from '../support/synth';
import { toolsEnv } from '../support/tools';

process.env.PATH = toolsEnv().PATH;

interface Cluster {
  name: string;
  settings?: Partial<KubeflowProps>;
  customize?: (kubeflow: Kubeflow) => void;
}

const common: Partial<KubeflowProps> = { ...mirrors(), delivery: 'rendered', components: { only: ['pipelines'] } };
const loaded = (dist: string) => loadManifests(dist, readPlan(dist));
const texts = async (dist: string) => Object.fromEntries((await loaded(dist)).map(({ name, yaml }) => [name, yaml]));

const plain = (name: string): Cluster => ({
  name,
  settings: {
    storage: { className: `class-${name}` },
    scheduling: { nodeSelector: { pool: `pool-${name}` }, resources: { requests: { cpu: '250m' } } },
  },
});
const withVariable = (name: string, variable: object): Cluster => ({
  name,
  customize: (kubeflow) =>
    kubeflow.object('Deployment', 'ml-pipeline').patch({
      spec: {
        template: { spec: { containers: [{ name: 'ml-pipeline-api-server', env: [{ name: 'A', ...variable }] }] } },
      },
    }),
});

afterEach(() => jest.restoreAllMocks());

test('each cluster gets the very text that it would have alone', async () => {
  const hashed = { name: 'kubeflow-pipelines-profile-controller-code', key: 'sync.py' };
  const clusters = [
    plain('one'),
    withVariable('follows-a-name', { valueFrom: { configMapKeyRef: hashed } }),
    withVariable('has-a-variable', { value: '$(kfp-namespace)' }),
  ];
  const dist = writeFiles(fleetFiles({ clusters }, common));
  for (const { name, settings, customize } of clusters) {
    const { app, kubeflow } = createKubeflow({ ...common, ...settings });
    customize?.(kubeflow);
    expect(await texts(`${dist}/clusters/${name}`)).toEqual(await texts(writeFiles(app.files())));
  }
});

test('more clusters that differ in plain values start no more processes, and build upstream no more often', () => {
  const work = (names: string[]) => {
    const spy = jest.spyOn(builder, 'buildAllSync').mockClear();
    fleetFiles({ clusters: names.map(plain) }, common);
    return [spy.mock.calls.length, spy.mock.calls.flatMap(([jobs]) => jobs.filter(({ source }) => source)).length];
  };
  expect(work(['one', 'two', 'three'])).toEqual(work(['one']));
});

test('a build that fails names its cluster', () => {
  const customize = (kubeflow: Kubeflow) =>
    kubeflow.object('Deployment', 'dex').jsonPatch([{ op: 'remove', path: '/spec/absent' }]);
  const clusters = [
    { name: 'fine', settings: { storage: { className: 'class-one' } } },
    { name: 'broken', customize },
  ];
  expect(() => fleetFiles({ clusters }, common)).toThrow('For the cluster broken: kustomize could not build dex');
});
