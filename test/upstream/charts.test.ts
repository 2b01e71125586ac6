import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Testing } from 'cdk8s';
import { parseYamlDocuments } from '../../src/kubernetes/yaml';
import { cacheDir } from '../../src/util/cache-dir';
import { writeFiles } from '../support/diff';
import { mirrorEnv, mirrors } from '../support/mirror';
import { ROOT, scratchDir } from '../support/process';
import { createKubeflow, objectsIn } from '../support/synth';
import { toolsEnv } from '../support/tools';
import { identityOf } from './support/differences';

process.env.PATH = toolsEnv().PATH;

const create = (delivery: 'linked' | 'rendered') =>
  createKubeflow({ ...mirrors(), delivery, components: { only: ['katib'] } });
const byIdentity = (objects: any[]) => Object.fromEntries(objects.map((each) => [identityOf(each), each]));

test.each(['linked', 'rendered'] as const)("with the %s delivery, cdk8s's tools see the final objects", (delivery) => {
  const { files, plan } = create('rendered').kubeflow.synthesize();
  const { app, kubeflow } = create(delivery);
  const written = objectsIn(files, 'manifests/kubeflow/');
  expect(written.map(identityOf)).toContain('Deployment.apps/kubeflow/katib-ui');
  expect(byIdentity(Testing.synth(kubeflow.layers.kubeflow))).toEqual(byIdentity(written));
  expect(parseYamlDocuments(app.synthYaml())).toHaveLength(plan.objects.length);
});

test('a validation plugin of cdk8s gets the workloads', () => {
  const project = scratchDir();
  const plugin = join(project, 'plugin');
  writeFiles(
    [
      ['package.json', JSON.stringify({ name: 'plugin', version: '1.0.0', main: 'index.js' })],
      [
        'index.js',
        `exports.Plugin = class { async validate(context) {
          require('fs').writeFileSync(${JSON.stringify(join(project, 'seen.json'))}, JSON.stringify(context.manifests));
          context.report.submit('success');
        } };`,
      ],
    ],
    plugin,
  );
  const app = `node -r ${require.resolve('tsx/cjs')} ${join(ROOT, 'src/main.ts')}`;
  const validations = [{ package: plugin, version: '1.0.0', class: 'Plugin' }];
  writeFileSync(join(project, 'cdk8s.yaml'), JSON.stringify({ app, validations }));
  const env = { ...mirrorEnv(), KUBEFLOW_DELIVERY: 'rendered', HOME: project, XDG_CACHE_HOME: dirname(cacheDir()) };
  const run = spawnSync(process.execPath, [join(ROOT, 'node_modules/cdk8s-cli/bin/cdk8s'), 'synth'], {
    cwd: project,
    env: { ...process.env, ...env },
    encoding: 'utf8',
  });
  expect(run).toMatchObject({ status: 0 });
  const seen: string[] = JSON.parse(readFileSync(join(project, 'seen.json'), 'utf8'));
  expect(seen.filter((path) => /deployment.*ml-pipeline-ui/.test(path))).toHaveLength(1);
});
