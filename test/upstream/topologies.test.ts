import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { KubeflowProps } from '../../src';
import { loadManifests } from '../../src/dist/load';
import { readPlan } from '../../src/dist/plan';
import { parseYamlDocuments } from '../../src/kubernetes/yaml';
import { diff } from '../../src/review/diff/diff';
import { writeFiles } from '../../src/util/write-files';
import { fleetFiles } from '../support/fleet';
import { mirrorEnv, mirrors } from '../support/mirror';
import { runScript, scratchDir } from '../support/process';
import { createKubeflow, objectsIn } from '../support/synth';
import { toolsEnv } from '../support/tools';

process.env.PATH = toolsEnv().PATH;

const tool = (name: string, ...args: string[]) =>
  execFileSync(name, args, { encoding: 'utf8', env: process.env, maxBuffer: 1e8 });

function saved(files: ReadonlyMap<string, string>) {
  const dist = scratchDir();
  writeFiles(dist, files);
  return dist;
}

function example(name: string) {
  const dist = scratchDir();
  const result = runScript(`examples/${name}/main.ts`, [], {
    env: { CDK8S_OUTDIR: dist, ...mirrorEnv() },
  });
  expect(result).toMatchObject({ status: 0, stderr: '' });
  return dist;
}

async function loaded(dist: string) {
  const files = await loadManifests(dist, readPlan(dist));
  return files.sort((a, b) => (a.name < b.name ? -1 : 1));
}

describe('CRD strategies', () => {
  let [plain, helm, external] = ['', '', ''];
  beforeAll(() => {
    const profiles = [{ name: 'admin', owner: 'admin@example.com' }];
    plain = saved(createKubeflow({ ...mirrors(), delivery: 'rendered', profiles }).app.files());
    [helm, external] = [example('crds-helm'), example('crds-external')];
  });

  test('deliver the same objects as the default', async () => {
    const texts = async (dist: string) => (await loaded(dist)).map(({ yaml }) => yaml).join('');
    const expected = await texts(plain);
    expect([(await texts(helm)) === expected, (await texts(external)) === expected]).toEqual([true, true]);
  });

  test('the chart passes helm lint, and gives Argo CD every CRD', () => {
    const chart = join(helm, 'charts/kubeflow-crds');
    expect(tool('helm', 'lint', '--strict', chart)).toContain('0 chart(s) failed');
    expect(tool('helm', 'template', '--include-crds', chart).match(/^kind: CustomResourceDefinition$/gm)).toHaveLength(
      79,
    );
    const crds = parseYamlDocuments(tool('kustomize', 'build', join(helm, 'applications'))).find(
      ({ metadata }: any) => metadata.name === 'kubeflow-crds',
    ) as any;
    expect(crds.spec.sources).toEqual([expect.objectContaining({ path: 'dist/charts/kubeflow-crds' })]);
    expect(crds.spec.syncPolicy.syncOptions).toContain('ServerSideApply=true');
  });

  test('the eight large CRDs stay out of every Application', () => {
    const outside = readPlan(external).objects.filter(({ application }) => application === 'kubeflow-external-crds');
    expect(outside).toHaveLength(8);
    expect(tool('kustomize', 'build', join(external, 'applications'))).not.toMatch(/external-crds|jobsets\.jobset/);
  });

  test('with all of them outside, one Application has none', () => {
    const props = { ...mirrors(), topology: 'single-application', components: { only: ['cert-manager'] } } as const;
    const { plan, files } = createKubeflow({
      ...props,
      login: undefined,
      crds: { strategy: 'external', which: 'all' },
    }).kubeflow.synthesize();
    const crds = plan.objects.filter(({ key }) => key.startsWith('CustomResourceDefinition.'));
    expect(new Set(crds.map(({ application }) => application))).toEqual(new Set(['kubeflow-external-crds']));
    expect(objectsIn(files, 'root.yaml').at(-1).spec.sources).toMatchObject([{ path: 'dist/manifests/kubeflow' }]);
  });
});

describe.each(['linked', 'rendered'] as const)('a %s fleet', (delivery) => {
  const common: Partial<KubeflowProps> = {
    ...mirrors(),
    delivery,
    components: { only: ['notebooks', 'tensorboards'] },
  };
  const settings: Partial<KubeflowProps> = {
    components: { only: ['notebooks', 'volumes'] },
    profiles: [{ name: 'team-a', owner: 'admin@example.com' }],
  };
  const withExtra = { ...common, profiles: [{ name: 'team-b', owner: 'admin@example.com' }] };
  const clusters = [
    { name: 'edge', settings },
    { name: 'bare', settings: { profiles: [] } },
  ];

  test('gives a cluster the objects and Applications that it would have alone', async () => {
    const dist = saved(fleetFiles({ clusters }, withExtra));
    for (const cluster of clusters) {
      const alone = createKubeflow({ ...withExtra, ...cluster.settings }).app.files();
      const folder = join(dist, 'clusters', cluster.name);
      expect(await loaded(folder)).toEqual(await loaded(saved(alone)));

      const built: any[] = parseYamlDocuments(tool('kustomize', 'build', join(folder, 'applications')));
      const paths = Object.fromEntries(
        built.map(({ metadata, spec }) => [metadata.name, spec.sources.map(({ path }: any) => path)]),
      );
      const planned = readPlan(folder).applications.map(({ name, sources }) => [
        name,
        [
          ...sources.map(({ path }) => join('dist/clusters', cluster.name, path)),
          ...(name === 'kubeflow-crds' ? [] : ['dist/branch']),
        ],
      ]);
      expect(paths).toEqual(Object.fromEntries(planned));
    }
  });

  test("shows a change to one cluster's settings in diff", async () => {
    const before = saved(fleetFiles({ clusters: [{ name: 'edge' }] }, withExtra));
    const after = saved(fleetFiles({ clusters: [clusters[0]!] }, withExtra));
    const own = (await diff(before, after)).installations.find(({ folder }) => folder === 'clusters/edge');
    expect(JSON.stringify(own)).toContain('Profile.kubeflow.org/team-a');
  });
});
