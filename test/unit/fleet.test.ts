import { join } from 'node:path';
import type { ClusterProps } from '../../src';
import { planInScope, removablePart } from '../../src/cluster/scope';
import { clusterFolderPairs } from '../../src/dist/fleet';
import { readPlan } from '../../src/dist/plan';
import { writeFiles } from '../../src/util/write-files';
import { fleetFiles } from '../support/fleet';
import { cli, scratchDir } from '../support/process';
import { createKubeflow, find, objectsIn, REPO_URL } from '../support/synth';

const storage = (className: string) => ({ storage: { className } });
const many = (count: number, settings: (index: number) => ClusterProps['settings'] = () => ({})) => ({
  clusters: Array.from({ length: count }, (_, index) => ({ name: `c${index}`, settings: settings(index) })),
});
const bytesOf = (files: Map<string, string>) => [...files.values()].join('').length;

describe('a fleet', () => {
  const files = fleetFiles({
    clusters: [
      { name: 'staging', canary: true },
      { name: 'plain' },
      { name: 'fast', settings: storage('ssd') },
      { name: 'fast-too', settings: storage('ssd') },
    ],
    selector: { kubeflow: 'enabled' },
  });
  const hub = objectsIn(files, 'fleet/');
  const set = find(hub, 'ApplicationSet', 'kubeflow-root');
  const dist = scratchDir();
  writeFiles(dist, files);

  test('puts its canaries under the gate, a wave before the other roots', () => {
    const { metadata } = find(hub, 'Application', 'kubeflow-root.staging');
    expect(metadata.labels['cdk8s-kubeflow/gate']).toBe('root');
    expect([metadata, set.metadata].map(({ annotations }) => annotations['argocd.argoproj.io/sync-wave'])).toEqual([
      '0',
      '1',
    ]);
  });

  test('generates each other root once, and gives equal settings one folder', () => {
    const [{ list }, selected] = set.spec.generators;
    expect(list.elements.map(({ name, values }: any) => [name, values.path])).toEqual([
      ['plain', 'dist/applications'],
      ['fast', 'dist/clusters/fast/applications'],
      ['fast-too', 'dist/clusters/fast/applications'],
    ]);
    expect(selected.clusters.selector).toEqual({ matchLabels: { kubeflow: 'enabled' } });
    expect(selected.selector.matchExpressions).toMatchObject([
      { operator: 'NotIn', values: ['staging', 'plain', 'fast', 'fast-too'] },
    ]);
  });

  test('cascades from no root', () => {
    expect(set.spec.syncPolicy).toEqual({ preserveResourcesOnDeletion: true });
    expect(set.spec.template.metadata.finalizers).toBeUndefined();
    expect(find(hub, 'Application', 'kubeflow-root.staging').metadata.finalizers).toBeUndefined();
  });

  test('writes only the overlays that differ', () => {
    const own = [...files.keys()].flatMap((path) => /^clusters\/fast\/overlays\/([^/]+)/.exec(path)?.[1] ?? []);
    expect(new Set(own)).toEqual(new Set(['katib', 'pipelines']));
  });

  test("reads a cluster's plan as that of a lone installation with its settings", () => {
    const { objects } = createKubeflow(storage('ssd')).kubeflow.synthesize().plan;
    const comparable = (list: readonly object[]) =>
      JSON.parse(JSON.stringify(list, (key, value) => (key === 'addedBy' ? undefined : value)));
    expect(comparable(readPlan(join(dist, 'clusters/fast')).objects)).toEqual(comparable(objects));
  });

  test("has diff compare an unlisted cluster with the fleet's settings only if the selector may keep it", () => {
    const pairsWith = (selector?: Record<string, string>) => {
      const after = scratchDir();
      writeFiles(after, fleetFiles({ clusters: [{ name: 'plain' }], selector }));
      return { after, pairs: clusterFolderPairs(dist, after) };
    };
    const { after, pairs } = pairsWith({ kubeflow: 'enabled' });
    expect(pairs).toEqual(['fast', 'fast-too'].map((name) => [name, join(dist, 'clusters/fast'), after]));
    expect(pairsWith().pairs).toEqual([]);
  });

  test('gives the commands the hub or one cluster', () => {
    expect(planInScope(dist, undefined, undefined)).toMatchObject({ credentials: [], objects: [] });
    const plan = planInScope(dist, 'fast-too', 'context');
    expect(plan).toMatchObject({ root: 'kubeflow-root.fast-too', argocd: { destination: { name: 'fast-too' } } });
    expect(plan.applications[0]!.name).toBe('kubeflow-crds.fast-too');
    expect(plan.credentials.map(({ name }) => name)).toContain('mysql-secret');
    expect(() => planInScope(dist, undefined, 'context')).toThrow('which --cluster');
    expect(() => planInScope(join(dist, 'clusters/fast'), undefined, 'context')).toThrow('part of a fleet');
    expect(() => removablePart(plan)).toThrow('one cluster at a time');
  });
});

test('a further cluster with no settings adds only its name', () => {
  const [one, hundred] = [fleetFiles(many(1)), fleetFiles(many(100))];
  expect([...hundred.keys()]).toEqual([...one.keys()]);
  expect((bytesOf(hundred) - bytesOf(one)) / 99).toBeLessThan(200);
});

test("a cluster's undefined setting leaves the fleet's in place", () => {
  const filesWith = (settings: ClusterProps['settings']) =>
    fleetFiles(
      many(1, () => settings),
      storage('ssd'),
    );
  expect(filesWith({ storage: undefined })).toEqual(filesWith({}));
});

test('clusters with equal settings are synthesized once', () => {
  const customize = jest.fn();
  fleetFiles({ ...many(100, (index) => storage(`class-${index % 2}`)), customize });
  expect(customize).toHaveBeenCalledTimes(3);
});

test.each([
  [{}, {}, /list "clusters", or give a "selector"/],
  [{ selector: {} }, {}, /selector: give a label/],
  [{ selector: { 'kubeflow=enabled': '' } }, {}, /selector.*use a label key/],
  [{ selector: { region: 'eu, us' } }, {}, /selector.region: use at most 63/],
  [{ clusters: [{ name: 'a' }, { name: 'a' }] }, {}, /a is listed twice/],
  [
    { clusters: [{ name: 'a', settings: { delivery: 'rendered' } }] },
    {},
    /settings.delivery: it is the same for the whole fleet/,
  ],
  [{ clusters: [{ name: 'a', settings: { storag: {} } }] }, {}, /For the cluster a: [^]*Did you mean storage/],
  [many(1), { argocd: { repoUrl: REPO_URL, destination: { name: 'x' } } }, /the clusters are the destinations/],
  [many(1), { crds: { strategy: 'external' } }, /external CRDs/],
  [many(1), { topology: 'single-application' }, /kubeflow.topology/],
])('refuses %j with %j', (props: any, kubeflow: any, message) =>
  expect(() => fleetFiles(props, kubeflow)).toThrow(message),
);

test('images lists what the clusters of a fleet pull, and nothing else', () => {
  const dist = scratchDir();
  const clusters = [
    { name: 'a', settings: { registry: { mirror: 'a.test' } } },
    { name: 'b', settings: { registry: { mirror: 'b.test' }, components: { only: ['katib'] } } },
  ] satisfies ClusterProps[];
  writeFiles(dist, fleetFiles({ clusters }, { components: { only: ['notebooks'] } }));
  const targets = cli(['images', dist]).stdout.match(/\S+$/gm)!;
  expect(new Set(targets.map((image) => image.split('/')[0]))).toEqual(new Set(['a.test', 'b.test']));
  expect(targets.filter((image) => image.includes('katib-controller'))).toEqual([expect.stringMatching(/^b\.test/)]);
});
