import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { mirrorEnv } from '../../support/mirror';
import { nodeArgs, ROOT } from '../../support/scripts';
import { unpackFormerVersion } from './former-version';
import { useSite } from './site';
import { expectUpgradeTo26031 } from './upgrade';

/** A cluster that version 0.2.0 installed on 26.03, taken over by today's. The tests build on each other. */
export function testTakeover(delivery: 'linked' | 'rendered') {
  // The health gate of 0.2.0 does not work on Argo CD 3.3.
  const site = useSite({ argocdVersion: '3.4.3' });

  /** A folder of the linked delivery, which today's commands must build. */
  let formerDist: string;

  /** Runs a script of the package in `root`, which must succeed, and returns what it printed. */
  async function run(root: string, script: string, args: string[] = [], env: NodeJS.ProcessEnv = {}) {
    const options = { cwd: root, env: { ...mirrorEnv('26.03'), ...env } };
    const result = await site().lab.run(process.execPath, [...nodeArgs(join(root, script)), ...args], options);
    if (result.code !== 0) throw new Error(`${script} ${args.join(' ')} failed:\n${result.stdout}${result.stderr}`);
    return result.stdout;
  }

  const today = async (...args: string[]) => JSON.parse(await run(ROOT, 'src/cli/main.ts', [...args, '--format=json']));

  test('0.2.0 installs 26.03', async () => {
    const { lab, dist } = site();
    const former = unpackFormerVersion(lab.scratchDir());
    const synth = (out: string, env?: NodeJS.ProcessEnv) =>
      run(former, 'src/main.ts', [], { KUBEFLOW_REPO_URL: lab.repo.url, CDK8S_OUTDIR: out, ...env });
    formerDist = join(lab.scratchDir(), 'dist');
    await synth(formerDist, { KUBEFLOW_DELIVERY: 'linked' });
    await synth(dist, { KUBEFLOW_DELIVERY: delivery });
    const commit = lab.repo.commit({}, 'Synthesize with 0.2.0');
    await run(former, 'src/cli/main.ts', ['bootstrap', dist, '--yes']);
    await site().converged(commit);
    expect(lab.refusedWrites()).toEqual([]);
  });

  describe("its folder opens in today's", () => {
    test('render', async () => {
      const out = join(site().lab.scratchDir(), 'rendered');
      await today('render', formerDist, '--out', out);
      expect(readdirSync(out, { recursive: true })).toContainEqual(
        expect.stringMatching(/deployment.*centraldashboard/),
      );
    });

    test('check', async () => {
      expect(await today('check', formerDist)).toMatchObject({ errors: 0 });
    });

    test('diff', async () => {
      const next = join(site().lab.scratchDir(), 'dist');
      const env = { ...mirrorEnv('26.03.1'), KUBEFLOW_REPO_URL: site().lab.repo.url, CDK8S_OUTDIR: next };
      await run(ROOT, 'src/main.ts', [], { ...env, KUBEFLOW_RELEASE: '26.03.1' });
      expect(await today('diff', formerDist, next)).toMatchObject({
        installations: [{ release: { before: '26.03', after: '26.03.1' }, dangers: [] }],
      });
    });

    test('explain', async () => {
      const { objects } = await today('explain', 'Deployment/centraldashboard', '--dist', formerDist);
      expect(objects).toMatchObject([{ application: 'kubeflow' }]);
    });

    test('images', async () => {
      expect(JSON.stringify((await today('images', formerDist)).images)).toContain('central-dashboard');
    });

    test('status, which asks for the new gate', async () => {
      const { code, applications, obstacles } = await site().report('status');
      expect(applications.map(({ ready }: any) => ready)).toEqual(Array(6).fill(true));
      expect({ code, obstacles }).toMatchObject({ code: 1, obstacles: [{ cause: 'no-gate' }] });
    });

    // A dry run, so that the upgrade below has only its own bootstrap.
    test('bootstrap', async () => {
      expect(JSON.stringify((await today('bootstrap', site().dist, '--dry-run')).steps)).toContain('health gate');
    });

    test('uninstall', async () => {
      expect(await today('uninstall', site().dist, '--dry-run')).toMatchObject({
        applications: expect.arrayContaining(['kubeflow-root', 'kubeflow']),
        kept: expect.arrayContaining(['Profile/admin', 'PersistentVolumeClaim/kubeflow/mysql-pv-claim']),
      });
    });
  });

  test('one commit and one bootstrap take it to 26.03.1', () =>
    expectUpgradeTo26031(site(), async () => {
      const commit = await site().publishProgram('src/main.ts', {
        KUBEFLOW_RELEASE: '26.03.1',
        KUBEFLOW_DELIVERY: delivery,
      });
      expect(await site().bootstrap()).toMatchObject({ logins: [] });
      await site().notify();
      return commit;
    }));
}
