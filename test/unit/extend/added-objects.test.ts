import { ApiObject, Chart } from 'cdk8s';
import * as kplus from 'cdk8s-plus-28';
import { Component, Kubeflow, Layer, setHook, setWave } from '../../../src';
import { createKubeflow, find, objectsIn, REPO_URL } from '../../support/synth';

const create = () => createKubeflow({ components: { only: ['spark'] }, login: undefined });
const config = (scope, name) => new kplus.k8s.KubeConfigMap(scope, name, { metadata: { name } });
const workload = (name) => ({ metadata: { name }, containers: [{ image: 'example.com/app:1' }] });

function planned(kubeflow) {
  const { objects } = kubeflow.synthesize().plan;
  return (name) => objects.find(({ key }) => key.endsWith(`/${name}`));
}

test('cdk8s-plus objects are ordered by their references, in any layer', () => {
  const { kubeflow } = create();
  const layer = new Layer(kubeflow, 'team', { wave: 5, namespace: 'team' });
  const app = new Component(layer, 'app');
  new kplus.Namespace(app, 'namespace', { metadata: { name: 'team' } });
  const settings = new kplus.ConfigMap(app, 'settings', { metadata: { name: 'settings' } });
  new kplus.Deployment(app, 'server', workload('server')).containers[0].env.copyFrom(kplus.Env.fromConfigMap(settings));
  setWave(settings, 12);
  config(kubeflow.layers.infrastructure, 'early');

  const at = planned(kubeflow);
  expect(at('server')).toMatchObject({ application: 'team', component: 'app', wave: 12 });
  expect(at('early')).toMatchObject({ application: 'kubeflow-infrastructure', key: 'ConfigMap/kubeflow/early' });
  const written = objectsIn(kubeflow.synthesize().files, 'manifests/team/app/');
  expect(find(written, 'Namespace', 'team').metadata.namespace).toBeUndefined();
  expect(find(written, 'Deployment', 'server', 'team').metadata.annotations).toEqual({
    'argocd.argoproj.io/sync-wave': '12',
  });
});

test('an added Job becomes a hook', () => {
  const { kubeflow } = create();
  setHook(new kplus.Job(kubeflow.layers.extensions, 'migrate', workload('migrate')), 'PreSync');
  expect(planned(kubeflow)('migrate').hook).toBe('PreSync');
  expect(() => setWave(new Component(kubeflow.layers.extensions, 'empty'), 1)).toThrow('holds no objects yet');
});

describe('addDependency', () => {
  test('orders objects, components, charts and upstream objects', () => {
    const { kubeflow } = create();
    const layer = kubeflow.layers.kubeflow;
    const [first, second] = [new Component(layer, 'first'), new Chart(layer, 'second')];
    for (const name of ['a', 'b']) config(first, name);
    for (const name of ['c', 'd']) config(second, name);
    first.addDependency(kubeflow.object('Deployment', 'spark-operator-controller'));
    second.addDependency(first);
    const last = new kplus.ConfigMap(layer, 'e', { metadata: { name: 'e' } });
    last.node.addDependency(second);
    kubeflow.object('Service', 'spark-operator-webhook-svc').addDependency(last);

    const at = planned(kubeflow);
    const waves = ['a', 'b', 'c', 'd', 'e', 'spark-operator-webhook-svc'].map((name) => at(name).wave);
    expect(waves).toEqual([8, 8, 9, 9, 10, 11]);
  });

  test('several objects may wait for the rest of their layer, or for Kubeflow', () => {
    const { kubeflow } = create();
    const { extensions } = kubeflow.layers;
    config(extensions, 'base');
    for (const name of ['a', 'b']) config(extensions, name).addDependency(extensions, kubeflow);
    expect(['base', 'a', 'b'].map(planned(kubeflow)).map(({ wave }) => wave)).toEqual([3, 4, 4]);
  });

  test('a component may wait for one of its own objects', () => {
    const { kubeflow } = create();
    const component = new Component(kubeflow.layers.extensions, 'app');
    config(component, 'a');
    component.addDependency(config(component, 'b'));
    expect(['a', 'b'].map(planned(kubeflow)).map(({ wave }) => wave)).toEqual([4, 3]);
  });

  test('a cycle is printed whole', () => {
    const { kubeflow } = create();
    const [a, b] = ['a', 'b'].map((name) => config(kubeflow.layers.extensions, name));
    a.addDependency(b);
    b.addDependency(a);
    expect(() => kubeflow.synthesize()).toThrow(/(?=.*extensions\/a depends on)(?=.*extensions\/b depends on)/s);
  });

  test('on a later layer or another installation is refused', () => {
    const { kubeflow } = create();
    config(kubeflow.layers.extensions, 'late');
    kubeflow.layers.kubeflow.addDependency(kubeflow.layers.extensions);
    expect(() => kubeflow.synthesize()).toThrow('only installed by a later layer');

    const other = create().kubeflow;
    config(other.layers.extensions, 'a').addDependency(kubeflow.layers.kubeflow);
    expect(() => other.synthesize()).toThrow('Argo CD orders only within one installation');
  });

  test('between many and many stays linear in size', () => {
    const { kubeflow } = create();
    const { extensions } = kubeflow.layers;
    const [before, after] = [new Component(extensions, 'before'), new Component(extensions, 'after')];
    for (let index = 0; index < 200; index++) {
      config(before, `before-${index}`);
      config(after, `after-${index}`);
      const middle = config(extensions, `middle-${index}`);
      middle.addDependency(before);
      after.addDependency(middle);
    }
    const wishes = (kubeflow as any)
      .model()
      .dependencies.filter(({ dependents }) => /\/(middle|after)-/.test(dependents[0]));
    expect(wishes.flatMap(({ dependents, prerequisites }) => [...dependents, ...prerequisites])).toHaveLength(800);
    expect(['before-7', 'middle-7', 'after-7'].map(planned(kubeflow)).map(({ wave }) => wave)).toEqual([3, 4, 5]);
  });
});

test('an object outside every layer is an error, not lost', () => {
  const { app } = create();
  config(new Chart(app, 'stray'), 'a');
  expect(() => app.files()).toThrow('stray/a: it is outside every installation');
});

test('environments get a folder each, and share no state', () => {
  const { app } = createKubeflow({ folder: 'dev', components: { only: ['spark'] }, login: undefined });
  const props = { argocd: { repoUrl: REPO_URL }, components: { only: ['spark' as const] } };
  const prod = new Kubeflow(app, 'prod', { ...props, name: 'prod', folder: 'prod' });
  prod.object('Deployment', 'spark-operator-controller').setWave(30);

  const files = app.files();
  expect(new Set([...files.keys()].map((path) => path.split('/')[0]))).toEqual(new Set(['dev', 'prod']));
  expect(find(objectsIn(files, 'prod/root.yaml'), 'Application', 'prod-root').spec.source.path).toBe(
    'dist/prod/applications',
  );
  const waveIn = (folder) =>
    JSON.parse(files.get(`${folder}/plan.json`)).objects.find(({ key }) => /^Deployment.*-controller$/.test(key)).wave;
  expect([waveIn('dev'), waveIn('prod')]).toEqual([7, 30]);
  expect(() => new Kubeflow(app, 'again', { ...props, folder: 'prod' })).toThrow('would share a folder');
});

function withObject(kind, fields) {
  const { kubeflow } = create();
  new ApiObject(kubeflow.layers.extensions, 'own', { apiVersion: 'v1', kind, metadata: { name: 'own' }, ...fields });
  return () => planned(kubeflow)('own');
}

test('an object that no cluster would store is refused', () => {
  const quotes = (length) => ({ data: { text: '"'.repeat(length) } });
  expect(withObject('ConfigMap', quotes(2 ** 20))()).toBeDefined();
  expect(withObject('ConfigMap', quotes(2 ** 20 + 1))).toThrow('own: its data takes 1048577 bytes');
  expect(withObject('Service', { spec: { externalName: 'x'.repeat(10_000_000) } })).toThrow('etcd stores 1572864');
});
