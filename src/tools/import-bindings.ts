// Regenerates imports/ with `cdk8s import`. KUBEFLOW_UPSTREAM and ARGOCD_UPSTREAM (git-url#ref) name mirrors.

import { cp, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isRecord, listAt, type Manifest, valueAt } from '../kubernetes/manifest';
import { parseYamlDocuments, toYaml } from '../kubernetes/yaml';
import { buildAll } from '../upstream/build';
import { loadCatalog } from '../upstream/load-catalog';
import { checkout, resolveCommit } from '../upstream/checkout';
import { DEFAULT_RELEASE } from '../upstream/releases';
import { locate, mirrorsIn, parseMirror } from '../upstream/source';
import { PACKAGE_ROOT } from '../util/package-root';
import { run } from '../util/run';

const ARGOCD = 'https://github.com/argoproj/argo-cd#v3.4.3';

/** One module for each CRD, so that a synthesis loads only those that it uses. */
const MODULES: Readonly<Record<string, string>> = {
  application: 'applications.argoproj.io',
  applicationset: 'applicationsets.argoproj.io',
  appproject: 'appprojects.argoproj.io',
  certificate: 'certificates.cert-manager.io',
  authorizationpolicy: 'authorizationpolicies.security.istio.io',
  requestauthentication: 'requestauthentications.security.istio.io',
  profile: 'profiles.kubeflow.org',
  poddefault: 'poddefaults.kubeflow.org',
};

/** Parts that we never write. ApplicationSet repeats a whole Application under each generator's `template`. */
const UNUSED =
  /^\/(status|operation)$|^\/spec\/generators\/.*\/template$|\/(matrix|merge)\/generators\/(?!git|list|clusters)[^/]+$/;

function withoutProse(schema: unknown, path = ''): unknown {
  if (!isRecord(schema)) return schema;
  const { description: _description, properties, items, additionalProperties, ...rest } = schema;
  const fields = Object.entries(properties ?? {}).filter(([name]) => !UNUSED.test(`${path}/${name}`));
  return {
    ...rest,
    properties:
      properties && Object.fromEntries(fields.map(([name, field]) => [name, withoutProse(field, `${path}/${name}`)])),
    items: withoutProse(items, path),
    additionalProperties: withoutProse(additionalProperties, path),
  };
}

/** The CRD with its `v1` alone, or else its only or storage version. */
function trimmed(crd: Manifest): unknown {
  const versions = listAt(crd, 'spec', 'versions');
  const version =
    versions.find((each) => valueAt(each, 'name') === 'v1') ?? versions.find((each) => valueAt(each, 'storage'));
  const schema = { openAPIV3Schema: withoutProse(valueAt(version, 'schema', 'openAPIV3Schema')) };
  const spec = {
    ...(crd.spec as object),
    versions: [{ name: valueAt(version, 'name'), served: true, storage: true, schema }],
  };
  return { apiVersion: crd.apiVersion, kind: crd.kind, metadata: { name: crd.metadata.name }, spec };
}

async function readSchemas(): Promise<Manifest[]> {
  const { release, builds } = loadCatalog(DEFAULT_RELEASE);
  const wanted = builds.filter(
    ({ variant, objects }) => !variant && objects.some(({ name }) => Object.values(MODULES).includes(name)),
  );
  const kubeflow = await buildAll(
    wanted.map(({ name, paths }) => ({
      name,
      source: locate(release, name, mirrorsIn(process.env)).source,
      kustomization: { resources: paths },
    })),
  );

  const source = parseMirror(process.env.ARGOCD_UPSTREAM || ARGOCD);
  const folder = join(await checkout(source, await resolveCommit(source)), 'manifests/crds');
  const files = (await readdir(folder)).filter((file) => file.endsWith('-crd.yaml'));
  const argocd = await Promise.all(files.map((file) => readFile(join(folder, file), 'utf8')));
  return [...kubeflow, ...argocd].flatMap((text) => parseYamlDocuments(text) as Manifest[]);
}

async function main(): Promise<void> {
  const schemas = await readSchemas();
  const work = await mkdtemp(join(tmpdir(), 'cdk8s-import-'));
  for (const [module, name] of Object.entries(MODULES)) {
    await writeFile(
      join(work, `${module}.yaml`),
      toYaml(trimmed(schemas.find(({ metadata }) => metadata.name === name)!)),
    );
  }
  const imports = Object.keys(MODULES).map((module) => `${module}:=${module}.yaml`);
  await writeFile(join(work, 'cdk8s.yaml'), toYaml({ language: 'typescript', imports }));
  const cli = join(PACKAGE_ROOT, 'node_modules/cdk8s-cli/bin/cdk8s');
  await run(process.execPath, [cli, 'import'], { cwd: work, env: { CDK8S_CHECK_UPGRADE: 'false' } });

  const target = process.argv[2] ?? join(PACKAGE_ROOT, 'imports');
  await cp(join(work, 'imports'), target, { recursive: true });
  await rm(work, { recursive: true });
}

void main();
