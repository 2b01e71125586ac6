import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { initProject } from '../../src/init';
import { dependencyOn } from '../../src/init/dependency';
import { DEFAULT_RELEASE } from '../../src/upstream/releases';
import { cli, ROOT, scratchDir } from '../support/process';

const read = (...path: string[]) => readFileSync(join(...path), 'utf8');

test('a new project names its repository and its source of the package', () => {
  const folder = join(scratchDir(), 'my project');
  const repo = "https://git.test/it's/$&.git";
  const { status, stdout } = cli(['init', folder, '--repo', repo, '--package', '^1.2.3']);
  expect([status, stdout]).toEqual([0, expect.stringContaining(`cd '${folder}'\n  npm install\n`)]);
  expect(read(folder, 'src/main.ts')).toContain(
    `fromEnvironment({ release: '${DEFAULT_RELEASE}', delivery: 'rendered', argocd: { repoUrl: "${repo}" } })`,
  );
  expect(JSON.parse(read(folder, 'package.json')).dependencies['cdk8s-kubeflow']).toBe('^1.2.3');
  expect(read(folder, '.github/workflows/review.yaml')).toContain('cdk8s-kubeflow check');
});

test('a new project pins its release, and has a short README', async () => {
  const folder = scratchDir();
  await initProject(folder, { package: '1.2.3' });
  expect(read(folder, 'src/main.ts')).toContain(
    `...fromEnvironment({ release: '${DEFAULT_RELEASE}', delivery: 'rendered' }),`,
  );
  expect(read(folder, 'src/main.ts')).toContain("waves: 'compact'");
  expect(read(folder, 'README.md')).toContain('npx cdk8s-kubeflow bootstrap');
  expect(read(folder, 'README.md').trimEnd().split('\n').length).toBeLessThan(25);
});

describe("a new project's tests", () => {
  async function testAfter(...edits: (readonly [string | RegExp, string])[]) {
    const folder = scratchDir();
    await initProject(folder, { package: '1.2.3' });
    let program = read(folder, 'src/main.ts');
    for (const [from, to] of edits) {
      expect(program).toMatch(from);
      program = program.replace(from, to);
    }
    writeFileSync(join(folder, 'src/main.ts'), program);
    // Its `paths` lead from the package's name to this checkout. The linked delivery needs no upstream.
    const env = { ...process.env, KUBEFLOW_DELIVERY: 'linked', TSX_TSCONFIG_PATH: join(ROOT, 'tsconfig.json') };
    const args = ['-r', require.resolve('tsx/cjs'), '--test', '--test-reporter=tap', 'test/main.test.ts'];
    return spawnSync(process.execPath, args, { cwd: folder, env, encoding: 'utf8' }).stdout;
  }
  const withProps = (props: string) => ['login:', `${props}, login:`] as const;

  test.each([
    ['no edit', []],
    [
      'an own address and a renamed profile',
      [
        ['admin@example.com', 'ada@corp.test'],
        ["name: 'admin'", "name: 'ada'"],
      ],
    ],
    [
      'an added profile and a name',
      [['profiles: [', "profiles: [{ name: 'team', owner: 'bo@corp.test' }, "], withProps("name: 'ml'")],
    ],
    ['other components', [withProps("components: { katib: false, 'model-registry': true }")]],
    ['few components', [withProps("components: { only: ['dashboard', 'dex'], 'cert-manager': 'external' }")]],
  ] as const)('pass after %s', async (_, edits) => {
    expect(await testAfter(...edits)).toContain('# pass 2\n# fail 0');
  });

  test('fail when the last profile goes', async () => {
    expect(await testAfter([/profiles: .*/, ''])).toMatch(/not ok \d - there is a Profile/);
  });
});

test('no file is overwritten, and the user learns what package.json lacks', async () => {
  const folder = scratchDir();
  const mine = '\uFEFF{\r\n  "scripts": { "test": "mine" }\r\n}\r\n';
  writeFileSync(join(folder, 'package.json'), mine);
  writeFileSync(join(folder, '.gitignore'), 'mine');
  writeFileSync(join(folder, 'README.md'), 'mine');
  const { kept, created, next } = await initProject(folder, { package: '1.2.3' });
  expect(kept).toEqual(['package.json', 'README.md', '.gitignore']);
  expect(read(folder, 'README.md')).toBe('mine');
  expect(created).toContain('src/main.ts');
  expect([read(folder, 'package.json'), read(folder, '.gitignore')]).toEqual([mine, 'mine']);
  expect(next[0]).toMatch(
    /^npm pkg set 'scripts.synth=[^']+' 'dependencies.cdk8s=.* dependencies.cdk8s-kubeflow=1.2.3/,
  );
  expect((await initProject(folder, { package: '1.2.3' })).created).toEqual([]);
});

test.each(['https://user:token@git.test/a.git', 'git.test/a', ''])('--repo %j writes nothing', async (repo) => {
  const folder = scratchDir();
  await expect(initProject(folder, { repo, package: '1.2.3' })).rejects.toThrow(/^--repo: /);
  expect(readdirSync(folder)).toEqual([]);
});

test('a tarball that --package names is found from the working directory, and copied', async () => {
  const [folder, tarball] = [scratchDir(), join(scratchDir(), 'package.tgz')];
  writeFileSync(tarball, 'packed');
  await initProject(folder, { package: relative('.', tarball) });
  expect(JSON.parse(read(folder, 'package.json')).dependencies['cdk8s-kubeflow']).toBe(
    'file:vendor/cdk8s-kubeflow.tgz',
  );
  expect(read(folder, 'vendor/cdk8s-kubeflow.tgz')).toBe('packed');
});

describe('the dependency', () => {
  function installedAs(spec: string | undefined, inside = 'cdk8s-kubeflow') {
    const owner = scratchDir();
    if (spec) writeFileSync(join(owner, 'package.json'), JSON.stringify({ dependencies: { 'cdk8s-kubeflow': spec } }));
    writeFileSync(join(owner, 'a b.tgz'), 'packed');
    mkdirSync(join(owner, 'node_modules', inside), { recursive: true });
    return dependencyOn(join(owner, 'node_modules', inside));
  }

  test.each(['^0.1.0', 'latest', 'team/repo#v1', 'https://git.test/a.tgz', 'git+ssh://git@git.test/a.git#v1'])(
    '%s stays as it is',
    async (spec) => {
      expect(await installedAs(spec)).toEqual({ spec });
      expect(await installedAs(spec, '.pnpm/x/node_modules/cdk8s-kubeflow')).toEqual({ spec });
    },
  );

  test.each(['git+https://token@git.test/a.git', 'https://user:token@git.test/a.tgz'])(
    '%s stays out of Git',
    async (spec) => {
      await expect(installedAs(spec)).rejects.toThrow(/^(?!.*token).*holds credentials/);
    },
  );

  test.each(['file:a b.tgz', './a b.tgz'])('the tarball %s is copied', async (spec) => {
    expect(await installedAs(spec)).toEqual({
      spec: 'file:vendor/cdk8s-kubeflow.tgz',
      tarball: Buffer.from('packed'),
    });
  });

  test.each([undefined, 'file:gone.tgz', 'gone.tar', 'workspace:*', 'no version'])(
    '%s is not guessed at',
    async (spec) => {
      await expect(installedAs(spec)).rejects.toThrow(/Name it with --package/);
    },
  );
});
