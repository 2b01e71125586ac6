import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseYamlDocuments } from '../../src/kubernetes/yaml';
import { mirrorEnv } from '../support/mirror';
import { cli, ROOT, runScript, scratchDir } from '../support/process';
import { toolsEnv } from '../support/tools';

/** The text of each file that `render` writes for the example, but for CRDs. */
function renderExample(delivery: string) {
  const [dist, out] = [scratchDir(), scratchDir()];
  const env = {
    ...toolsEnv(),
    CDK8S_OUTDIR: dist,
    ...mirrorEnv(),
    KUBEFLOW_DELIVERY: delivery,
  };
  expect(runScript('examples/production/main.ts', [], { env })).toMatchObject({ status: 0 });
  expect(cli(['render', dist, '--out', out], { env })).toMatchObject({ status: 0 });
  const paths = readdirSync(out, { recursive: true, encoding: 'utf8' }).filter(
    (path) => path.endsWith('.yaml') && !/^kubeflow-(crds|root)/.test(path),
  );
  return paths.sort().map((path) => readFileSync(join(out, path), 'utf8'));
}

test('both deliveries agree, and read what the manual lists', () => {
  const texts = renderExample('linked');
  expect(renderExample('rendered')).toEqual(texts);

  const read = texts
    .flatMap((text): any[] => (text.includes('kind: ExternalSecret') ? parseYamlDocuments(text) : []))
    .flatMap(({ spec }) => spec.data.map(({ remoteRef }: any) => `${remoteRef.key} ${remoteRef.property}`));
  const manual = readFileSync(join(ROOT, 'docs/settings/secrets.md'), 'utf8');
  const listed = [...manual.matchAll(/^\| `(kubeflow\/\S+\/\S+)` +\|(.+)\|$/gm)].flatMap(([, key, properties]) =>
    properties!.match(/[\w-]+/g)!.map((property) => `${key} ${property}`),
  );
  expect(listed).not.toEqual([]);
  expect(new Set(read)).toEqual(new Set(listed));
});
