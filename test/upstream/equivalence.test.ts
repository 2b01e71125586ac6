import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import { parseYamlDocuments } from '../../src/kubernetes/yaml';
import { findRelease } from '../../src/upstream/releases';
import { run } from '../../src/util/run';
import { mirrorDir, mirrorEnv, mirrors, pipelinesDir, RELEASES } from '../support/mirror';
import { cli, ROOT, scratchDir } from '../support/process';
import { createKubeflow } from '../support/synth';
import { toolPath, toolsEnv } from '../support/tools';
import { manifestFilesAt, readManifests } from '../../src/kubernetes/read-manifests';
import { differencesBetween, identityOf } from './support/differences';
import { explains, INTENDED } from './support/intended-differences';

process.env.PATH = toolsEnv().PATH;

const twoAtOnce = pLimit(2);
const kustomize = (folder: string) =>
  twoAtOnce(async () =>
    parseYamlDocuments(await run(toolPath('kustomize'), ['build', folder], { env: { GOGC: '400' } })),
  );
const readFolder = (folder: string) => manifestFilesAt(folder).flatMap(readManifests);

/** Each Application's objects, found as Argo CD finds them: from the root, with plain kustomize. */
async function asArgoCdSees(repository: string): Promise<Record<string, any[]>> {
  const root: any = readManifests(join(repository, 'dist/root.yaml')).at(-1);
  const applications: any[] = (await kustomize(join(repository, root.spec.source.path))).filter(
    ({ kind }: any) => kind === 'Application',
  );
  const readSource = ({ path, directory }: any) =>
    !directory && existsSync(join(repository, path, 'kustomization.yaml'))
      ? kustomize(join(repository, path))
      : readFolder(join(repository, path));
  const entries = applications.map(async ({ metadata, spec }) => [
    metadata.name,
    (await Promise.all(spec.sources.map(readSource))).flat(),
  ]);
  return Object.fromEntries(await Promise.all(entries));
}

function byIdentity(applications: Record<string, any[]>): Map<string, unknown> {
  return new Map(
    Object.entries(applications).flatMap(([name, objects]) =>
      objects.map((object) => [`${name}: ${identityOf(object)}`, object]),
    ),
  );
}

function expectSame(a: Record<string, any[]>, b: Record<string, any[]>) {
  const [left, right] = [byIdentity(a), byIdentity(b)];
  expect([...left.keys(), ...right.keys()].filter((key) => !isDeepStrictEqual(left.get(key), right.get(key)))).toEqual(
    [],
  );
  expect(Object.values(a).flat().length).toBe(Object.values(b).flat().length);
}

const COUNTS: Record<string, number> = { '26.03.1': 727, '26.03': 675, 'v1.11.0': 653 };

/** Upstream's example, with Pipelines from its own repository where the release takes it from there. */
async function referenceOf(release: string): Promise<any[]> {
  const example = await kustomize(join(mirrorDir(release), 'example'));
  const own = findRelease(release)!.components.pipelines.repository;
  if (!own) return example;
  const pipelines = new Map(
    (await kustomize(join(pipelinesDir(), own.paths[0]!))).map((each) => [identityOf(each), each]),
  );
  return example.map((each) => pipelines.get(identityOf(each)) ?? each);
}

describe.each(RELEASES)('Kubeflow %s', (release) => {
  const count = COUNTS[release]!;
  const repositories = { linked: scratchDir(), rendered: scratchDir() };
  let upstream: any[];
  let linked: Record<string, any[]>;

  beforeAll(async () => {
    for (const delivery of ['linked', 'rendered'] as const) {
      createKubeflow({ release, ...mirrors(release), delivery }, join(repositories[delivery], 'dist')).app.synth();
    }
    [upstream, linked] = await Promise.all([referenceOf(release), asArgoCdSees(repositories.linked)]);
  }, 600_000);

  test('plain kustomize on the linked overlays gives the objects of the rendered delivery', async () => {
    expectSame(linked, await asArgoCdSees(repositories.rendered));
  });

  test.each(['linked', 'rendered'] as const)('render gives them too, from the %s delivery', (delivery) => {
    const out = scratchDir();
    expect(cli(['render', join(repositories[delivery], 'dist'), '--out', out])).toMatchObject({
      status: 0,
      stderr: '',
    });
    expectSame(linked, Object.fromEntries(Object.keys(linked).map((name) => [name, readFolder(join(out, name))])));
  });

  test('each object is in exactly one Application', () => {
    const ids = Object.values(linked).flat().map(identityOf);
    expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
  });

  test(`they are upstream's ${count} objects, with the intended differences and no others`, () => {
    expect(upstream).toHaveLength(count);
    const differences = differencesBetween(upstream, Object.values(linked).flat());
    const intended = INTENDED.filter((rule) => (rule.releases ?? RELEASES).includes(release));
    expect(differences.filter((difference) => !intended.some((rule) => explains(rule, difference)))).toEqual([]);
    expect(intended.filter((rule) => !differences.some((difference) => explains(rule, difference)))).toEqual([]);
  });

  test('exactly the CRDs that are too large for client-side apply ask for server-side apply', () => {
    const crds = linked['kubeflow-crds']!;
    const namesOf = (objects: any[]) => objects.map(({ metadata }) => metadata.name);
    expect(
      namesOf(
        crds.filter(({ metadata }) =>
          metadata.annotations['argocd.argoproj.io/sync-options'].includes('ServerSideApply'),
        ),
      ),
    ).toEqual(namesOf(crds.filter((crd) => JSON.stringify(crd).length > 262_144)));
  });

  test('the rendered delivery names no local path', () => {
    const { files } = createKubeflow({
      release,
      ...mirrors(release),
      delivery: 'rendered',
    }).kubeflow.synthesize();
    expect([...files].filter(([, text]) => text.includes(mirrorDir(release))).map(([path]) => path)).toEqual([]);
  });

  test('the committed catalog is what the catalog command generates', () => {
    const file = join(scratchDir(), 'catalog.json');
    expect(cli(['catalog', '--release', release, '--out', file], { env: mirrorEnv(release) }).status).toBe(0);
    expect(readFileSync(file, 'utf8').split('\n')).toEqual(
      readFileSync(join(ROOT, `src/upstream/catalogs/${release}.json`), 'utf8').split('\n'),
    );
  });
});

test('the manual lists exactly the intended differences', () => {
  const documented = readFileSync(join(ROOT, 'docs/differences.md'), 'utf8').match(/(?<=^\| `)[a-z-]+(?=`)/gm)!;
  // These are for components that are off by default.
  const optional = ['eventing-isolation', 'model-catalog'];
  expect(new Set(documented)).toEqual(new Set([...INTENDED.map(({ id }) => id), ...optional]));
});
