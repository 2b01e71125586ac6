import { join } from 'node:path';
import { type Kubeflow, type KubeflowProps, YamlFiles } from '../../../src';
import { toYaml } from '../../../src/kubernetes/yaml';
import { writeFiles } from '../../support/diff';
import { createKubeflow, objectsIn, patchesOf } from '../../support/synth';

const range = (count: number) => Array.from({ length: count }, (_, index) => index);
const small = (props: Partial<KubeflowProps> = {}) => createKubeflow({ components: { only: ['notebooks'] }, ...props });
const teams = (count: number) =>
  small({ profiles: range(count).map((index) => ({ name: `team-${index}`, owner: 'admin@example.com' })) });
const webApp = (kubeflow: Kubeflow) => kubeflow.object('Deployment', 'jupyter-web-app-deployment');
const label = (index: number) => ({ op: 'add', path: `/metadata/labels/l${index}`, value: 'x' }) as const;

/** Each sets a scene of some size, and returns one step. */
const SCENES: Record<string, (size: number) => (index: number) => unknown> = {
  'looking up an added object': (size) => {
    const maps = range(size).map((index) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: `c${index}` } }));
    const path = join(writeFiles([['all.yaml', toYaml(...maps)]]), 'all.yaml');
    const added = new YamlFiles(small().kubeflow.layers.extensions, 'added', { path });
    return (index) => added.object('ConfigMap', `c${index % size}`);
  },
  'looking up a profile': (size) => {
    const { kubeflow } = teams(size / 4);
    return (index) => kubeflow.object('Profile', `team-${index % (size / 4)}`);
  },
  "patching one of upstream's objects": (size) => {
    const { kubeflow } = small();
    webApp(kubeflow).jsonPatch(range(size).map(label));
    return (index) => webApp(kubeflow).jsonPatch([label(index)]);
  },
  "patching a setting's object": (size) => {
    const profile = teams(1).kubeflow.object('Profile', 'team-0');
    profile.patch({ metadata: { labels: { a: 'b' } } }).jsonPatch(range(size).map(label));
    return (index) => profile.jsonPatch([label(index)]);
  },
};

test.each(Object.entries(SCENES))('%s takes no longer among a hundred times as many', (_, scene) => {
  const cost = (size: number) => {
    const step = scene(size);
    const rounds = range(5).map(() => {
      const start = process.cpuUsage();
      range(200).forEach((index) => step(index));
      const { user, system } = process.cpuUsage(start);
      return user + system;
    });
    return Math.min(...rounds);
  };
  // In microseconds. The clock may tick no more finely than that margin.
  expect(cost(4000)).toBeLessThan(cost(40) * 4 + 10_000);
});

test('JSON patches in a row reach kustomize as one, in their order', () => {
  const { app, kubeflow } = small();
  webApp(kubeflow)
    .jsonPatch([label(1)])
    .jsonPatch([label(2)])
    .annotate({ a: 'b' })
    .jsonPatch([label(3)]);
  const patches = objectsIn(app.files(), 'overlays/').flatMap((overlay) => overlay.patches ?? []);
  const labels = patches.map(({ patch }) => patch.match(/labels\/l\d/g)?.join()).filter(Boolean);
  expect(labels).toEqual(['labels/l1,labels/l2', 'labels/l3']);
});

test('a patch that fails halfway leaves nothing behind', () => {
  const { kubeflow } = teams(1);
  const profile = kubeflow.object('Profile', 'team-0').patch({ metadata: { labels: { a: 'b' } } });
  expect(() => profile.jsonPatch([label(1), { op: 'test', path: '/spec', value: 1 }])).toThrow('cannot patch');
  expect(profile.jsonPatch([label(2)]).edited()!.manifest!.metadata.labels).toEqual({ a: 'b', l2: 'x' });

  const before = patchesOf(webApp(kubeflow));
  expect(() => webApp(kubeflow).annotate({ 'argocd.argoproj.io/sync-wave': 'soon' })).toThrow('sync wave');
  expect(patchesOf(webApp(kubeflow))).toEqual(before);
});
