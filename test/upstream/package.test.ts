import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { git } from '../support/git';
import { mirrorEnv } from '../support/mirror';
import { ROOT, scratchDir } from '../support/process';
import { toolsEnv } from '../support/tools';

const TIMEOUT = 900_000;
const REPO = 'https://git.test/platform/kubeflow.git';
const NPM = { npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' };

function folder(name: string): string {
  const path = join(scratchDir(), name);
  mkdirSync(path);
  return path;
}

function run(cwd: string, [program, ...args]: string[], env: NodeJS.ProcessEnv = {}): string {
  // `npm test` puts this checkout's programs on PATH, where they would hide one that the package lacks.
  const PATH = toolsEnv()
    .PATH!.split(':')
    .filter((entry) => !entry.includes('node_modules/.bin'))
    .join(':');
  try {
    return execFileSync(program!, args, {
      cwd,
      env: { ...process.env, PATH, ...NPM, ...env },
      encoding: 'utf8',
      stdio: 'pipe',
    });
  } catch (error: any) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

const cli = (cwd: string, ...args: string[]) => run(cwd, ['npx', '--no', 'cdk8s-kubeflow', ...args]);
const json = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** A repository with the working tree as it is now. */
function snapshot(): string {
  const copy = folder('source');
  const paths = git(ROOT, [
    '-c',
    'safe.directory=*',
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  ]).split('\0');
  for (const path of paths.filter((each) => each && each !== 'node_modules' && existsSync(join(ROOT, each)))) {
    mkdirSync(dirname(join(copy, path)), { recursive: true });
    copyFileSync(join(ROOT, path), join(copy, path));
  }
  git(copy, ['init', '--quiet']);
  git(copy, ['add', '--all']);
  git(copy, ['commit', '--quiet', '--message', 'Snapshot']);
  return copy;
}

/** Installs the package in an empty folder, and starts a project with it. */
function installAndInit(spec: string) {
  const home = folder('my tools');
  writeFileSync(join(home, 'package.json'), '{}');
  run(home, ['npm', 'install', spec]);
  const project = join(scratchDir(), 'my project');
  cli(home, 'init', project, '--repo', REPO);
  return { home, project };
}

test(
  'a packed tarball gives a project that compiles, tests, synthesizes and checks',
  () => {
    const source = snapshot();
    symlinkSync(join(ROOT, 'node_modules'), join(source, 'node_modules'));
    const tarball = run(source, ['npm', 'pack', '--silent']).trim().split('\n').at(-1)!;
    const { project } = installAndInit(join(source, tarball));
    expect(json(project, 'package.json').dependencies['cdk8s-kubeflow']).toBe('file:vendor/cdk8s-kubeflow.tgz');

    run(project, ['npm', 'install']);
    expect(run(project, ['npm', 'test'], mirrorEnv())).toMatch(/pass 2/);
    run(project, ['npm', 'run', 'synth'], mirrorEnv());
    const plan = json(project, 'dist/plan.json');
    expect(plan).toMatchObject({ argocd: { repoUrl: REPO }, delivery: 'rendered' });
    run(project, ['npx', '--no', 'cdk8s', 'synth'], mirrorEnv());
    expect(json(project, 'dist/plan.json')).toEqual(plan);

    expect(JSON.parse(cli(project, 'check', 'dist', '--format', 'json'))).toMatchObject({ errors: 0 });

    writeFileSync(
      join(project, 'src/wrong.ts'),
      "import { GitOpsApp } from 'cdk8s-kubeflow';\nnew GitOpsApp().synht();\n",
    );
    expect(() => run(project, ['npx', '--no', 'tsc'])).toThrow(/'synht' does not exist on type 'GitOpsApp'/);
  },
  TIMEOUT,
);

test(
  'an install from Git gives a library, with its types and catalogs, and the CLI',
  () => {
    const spec = `git+${pathToFileURL(snapshot()).href}`;
    const { home, project } = installAndInit(spec);
    expect(json(project, 'package.json').dependencies['cdk8s-kubeflow']).toBe(spec);
    expect(existsSync(join(home, 'node_modules/cdk8s-kubeflow/lib/src/index.d.ts'))).toBe(true);

    const program = `import { fromEnvironment, GitOpsApp, Kubeflow } from 'cdk8s-kubeflow';
      const app = new GitOpsApp();
      new Kubeflow(app, 'kubeflow', { ...fromEnvironment(), release: 'v1.11.0', login: { users: [{ email: 'admin@example.com' }] } });
      app.synth();`;
    writeFileSync(join(home, 'main.mjs'), program);
    expect(run(home, ['node', 'main.mjs'])).toContain('Kubeflow v1.11.0');
    expect(cli(home, 'explain', 'Deployment/ml-pipeline')).toContain('pipelines');
  },
  TIMEOUT,
);
