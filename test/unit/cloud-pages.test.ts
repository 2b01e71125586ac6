import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Credential } from '../../src/kubernetes/credentials';
import { parseYaml } from '../../src/kubernetes/yaml';
import { ROOT, runScript, scratchDir } from '../support/process';

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

describe.each(['eks', 'gke', 'aks'])('%s', (cloud) => {
  const [program, page] = [`examples/${cloud}/main.ts`, read(`docs/clouds/${cloud}.md`)];

  test('the example is short, and patches nothing', () => {
    expect(read(program).split('\n').length).toBeLessThanOrEqual(80);
    expect(read(program)).not.toMatch(/patch|setEmbedded/i);
  });

  test('the page has the user create every Secret that the example needs, and no other', () => {
    const out = scratchDir();
    const env = { CDK8S_OUTDIR: out, KUBEFLOW_DELIVERY: 'linked' };
    expect(runScript(program, [], { env })).toMatchObject({ status: 0 });
    const { credentials }: { credentials: Credential[] } = JSON.parse(readFileSync(join(out, 'plan.json'), 'utf8'));
    const created = [...page.matchAll(/create secret \w+ (\S+) --namespace (\S+)/g)];
    expect(created.map(([, name, namespace]) => `${namespace}/${name}`).sort()).toEqual(
      credentials
        .filter(({ generate }) => !generate)
        .map(({ namespace, name }) => `${namespace}/${name}`)
        .sort(),
    );

    const fetched = readdirSync(out, { recursive: true, encoding: 'utf8' })
      .filter((path) => /externalsecret.*\.yaml$/.test(path))
      .flatMap((path) => (parseYaml(readFileSync(join(out, path), 'utf8')) as any).spec.data)
      .map(({ remoteRef }) => `${remoteRef.key} ${remoteRef.property}`);
    const listed = [...page.matchAll(/^\| `(kubeflow\/\S+)` +\|(.+)\|$/gm)].flatMap(([, key, properties]) =>
      [...properties!.matchAll(/`(\S+)`/g)].map(([, property]) => `${key} ${property}`),
    );
    expect(new Set(listed)).toEqual(new Set(fetched));
  });
});
