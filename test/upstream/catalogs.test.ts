import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { cacheDir } from '../../src/util/cache-dir';
import { writeFiles } from '../support/diff';
import { git } from '../support/git';
import { DEFAULT_RELEASE, mirror, mirrorDir, mirrorEnv, mirrors, pipelinesDir } from '../support/mirror';
import { cli, ROOT, scratchDir } from '../support/process';
import { render } from '../support/render';
import { createKubeflow, find, objectsIn } from '../support/synth';

/** A repository with a copy of `source`, changed by `edit`, under the tag `fork`. */
function forkOf(source: string, edit: (folder: string) => void) {
  const folder = scratchDir();
  cpSync(source, folder, { recursive: true });
  edit(folder);
  git(folder, ['add', '--all']);
  git(folder, ['commit', '--quiet', '--message', 'A fork']);
  git(folder, ['tag', 'fork']);
  return { address: `${pathToFileURL(folder).href}#fork`, commit: git(folder, ['rev-parse', 'HEAD']) };
}

const append = (file: string, text: string) => writeFileSync(file, `${readFileSync(file, 'utf8')}\n${text}\n`);

test.each([
  [1, '26.03', '63eddcf'],
  [1, 'v1.11.0', '63eddcf'],
  [2, '26.03.1', '4e9e14f'],
])("a released catalog of format %s gives the objects of today's %s", (format, release, commit) => {
  const file = join(scratchDir(), 'catalog.json');
  const text = spawnSync('git', ['show', `${commit}:src/upstream/catalogs/${release}.json`], {
    cwd: ROOT,
    encoding: 'utf8',
    maxBuffer: 1e8,
  });
  expect(text.stderr).toBe('');
  expect(JSON.parse(text.stdout).format).toBe(format);
  writeFileSync(file, text.stdout);
  const { files } = createKubeflow({ ...mirrors(release), release: file, delivery: 'rendered' }).kubeflow.synthesize();
  const manifests = (all: ReadonlyMap<string, string>) => [...all].filter(([path]) => path.startsWith('manifests/'));
  expect(new Map(manifests(files))).toEqual(new Map(manifests(render({ release }).files)));
});

test('a component comes from another repository, of which only its folders are fetched', () => {
  const { address, commit } = forkOf(pipelinesDir(), (folder) => {
    writeFiles([['backend/large.txt', scratchDir()]], folder);
    append(
      join(folder, 'manifests/kustomize/env/cert-manager/platform-agnostic-multi-user/kustomization.yaml'),
      'commonAnnotations: {fork: ours}',
    );
  });
  const release = join(scratchDir(), 'catalog.json');
  const args = ['catalog', '--release', DEFAULT_RELEASE, '--source', `pipelines=${address}`, '--out', release];
  expect(cli(args, { env: mirrorEnv() })).toMatchObject({ status: 0, stderr: '' });
  expect(['manifests', 'backend'].map((folder) => existsSync(join(checkoutOf(commit), folder)))).toEqual([true, false]);

  const { files } = createKubeflow({
    release,
    upstream: mirror(),
    delivery: 'rendered',
    components: { only: ['pipelines'] },
  }).kubeflow.synthesize();
  expect(find(objectsIn(files, 'manifests/kubeflow/'), 'Deployment', 'ml-pipeline').metadata.annotations.fork).toBe(
    'ours',
  );
});

function checkoutOf(commit: string): string {
  const found = readdirSync(cacheDir('upstream')).filter((name) => name.startsWith(commit));
  expect(found).not.toEqual([]);
  return cacheDir('upstream', found[0]!);
}

test('a fork that renames the database says so, and gets its password once the role is mapped', () => {
  const { address } = forkOf(mirrorDir('26.03'), (folder) => {
    const rename = {
      target: { kind: 'Deployment', name: 'mysql' },
      patch: JSON.stringify([{ op: 'replace', path: '/metadata/name', value: 'database' }]),
    };
    const wrapped = { resources: ['../overlays'], patches: [rename] };
    writeFiles([['applications/pipeline/ours/kustomization.yaml', JSON.stringify(wrapped)]], folder);
    const example = join(folder, 'example/kustomization.yaml');
    writeFileSync(
      example,
      readFileSync(example, 'utf8').replace('applications/pipeline/overlays', 'applications/pipeline/ours'),
    );
  });
  const release = join(scratchDir(), 'catalog.json');
  const { status, stdout } = cli(['catalog', '--upstream', address, '--out', release]);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/table of 26\.03,[^]*pipelines\.database: /)]);

  const props = { release, delivery: 'rendered', components: { only: ['pipelines'] } } as const;
  expect(() => createKubeflow(props)).toThrow("roles: { 'pipelines.database': 'Deployment/NAME' }");
  const { files } = createKubeflow({
    ...props,
    roles: { 'pipelines.database': 'Deployment/database' },
  }).kubeflow.synthesize();
  const { env } = find(objectsIn(files, 'manifests/kubeflow/'), 'Deployment', 'database').spec.template.spec
    .containers[0];
  expect(env.map(({ name }: any) => name)).toEqual(['MYSQL_ROOT_PASSWORD']);
});
