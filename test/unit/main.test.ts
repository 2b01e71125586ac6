import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, runScript, scratchDir } from '../support/process';

function contentOf(folder: string) {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
    statSync(join(folder, path)).isFile(),
  );
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
}

// An empty PATH shows that it needs neither Git nor kustomize.
const synth = (out: string, env = {}) => runScript('src/main.ts', [], { env: { CDK8S_OUTDIR: out, PATH: '', ...env } });

const out = join(scratchDir(), 'out');
const first = synth(out);
const written = contentOf(out);

test('the committed dist/ is what src/main.ts writes; if this fails, run "npm run synth"', () => {
  expect(first).toMatchObject({ status: 0, stderr: '' });
  const committed = contentOf(join(ROOT, 'dist'));
  expect(Object.keys({ ...written, ...committed }).filter((path) => written[path] !== committed[path])).toEqual([]);
});

test('it ends with a table of Applications, waves and objects', () => {
  expect(first.stdout).toMatch(/^ +-2 +kubeflow-crds +79 /m);
  expect(first.stdout).toMatch(/^ +2 +kubeflow-profiles +\d+ /m);
});

test('no file names a local path', () => {
  expect(Object.values(written).filter((text) => text.includes(ROOT) || text.includes(out))).toEqual([]);
});

test('cdk8s synth gives the same bytes', () => {
  const other = join(scratchDir(), 'out');
  expect(runScript('node_modules/cdk8s-cli/bin/cdk8s', ['synth', '--output', other]).status).toBe(0);
  expect(contentOf(other)).toEqual(written);
});

test('a failed synthesis leaves the output whole, and the next one removes stale files', () => {
  writeFileSync(join(out, 'stale.yaml'), '');
  expect(synth(out, { KUBEFLOW_DELIVERY: 'rendered' }).stderr).toContain('needs kustomize');
  expect(contentOf(out)).toEqual({ ...written, 'stale.yaml': '' });
  expect(synth(out).status).toBe(0);
  expect(contentOf(out)).toEqual(written);
});

test('the variables choose the repository, the release and the mirror', () => {
  const folder = scratchDir();
  synth(folder, {
    KUBEFLOW_REPO_URL: 'git@git.test:a/b.git',
    KUBEFLOW_RELEASE: 'v1.11.0',
    KUBEFLOW_UPSTREAM: 'https://git.test/mirror.git#v1.11.0',
  });
  const files = contentOf(folder);
  expect(files['root.yaml']).toMatch(/path: dist\/applications\n +repoURL: git@git.test:a\/b.git/);
  expect(files['overlays/dex/base/kustomization.yaml']).toContain(
    'https://git.test/mirror.git//common/dex/overlays/oauth2-proxy?ref=v1.11.0',
  );
});

test("a mistake fails with its message, and a stack that leads to the user's call", () => {
  const { status, stderr } = synth(scratchDir(), { KUBEFLOW_RELEASE: '26.3' });
  expect(status).toBe(1);
  expect(stderr).toMatch(/^UserError: There is no Kubeflow release "26\.3"[^]*\n +at .*src.main\.[jt]s:\d+:\d+/m);
});
