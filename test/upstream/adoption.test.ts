import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { diff } from '../../src/review/diff/diff';
import { writeFiles } from '../support/diff';
import { mirrorDir, mirrors } from '../support/mirror';
import { createKubeflow } from '../support/synth';
import { toolsEnv } from '../support/tools';

process.env.PATH = toolsEnv().PATH;

test("the comparison with upstream's own manifests has only what would change in the cluster", async () => {
  const folders = [
    'common/dex/overlays/oauth2-proxy',
    'common/kubeflow-roles/base',
    'common/user-namespace/base',
    'applications/kserve/models-web-app/overlays/kubeflow',
  ];
  const built = folders.map((folder) =>
    execFileSync('kustomize', ['build', folder], { cwd: mirrorDir(), stdio: 'pipe', env: toolsEnv() }),
  );
  const upstream = join(writeFiles([['all.yaml', built.join('---\n')]]), 'all.yaml');
  const { app } = createKubeflow({ ...mirrors(), components: { only: ['profiles'] } });
  const { objects, dangers, steps } = (await diff(upstream, writeFiles(app.files()))).installations[0]!;

  const keys = (wanted: string) => objects.filter(({ type }) => type === wanted).map(({ object }) => object);
  expect(keys('removed')).toEqual(['Secret/auth/dex-passwords']);
  expect(keys('changed')).toContain('Deployment.apps/auth/dex');
  expect(keys('changed').length).toBeLessThan(6);
  expect(JSON.stringify(objects)).not.toContain('argocd.argoproj.io/');
  expect(dangers).toEqual([]);
  expect(steps).toContainEqual(
    expect.stringMatching(
      /neither manage nor delete: \d+ of the component [\w-]+, .*Profile\/kubeflow-user-example-com/,
    ),
  );
  expect(steps.join()).not.toContain('dex-oidc-client');
});
