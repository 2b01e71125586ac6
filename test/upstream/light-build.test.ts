import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseYamlDocuments, toYaml } from '../../src/kubernetes/yaml';
import { buildOverlay } from '../../src/upstream/build-overlay';
import { findKustomize, type Kustomization } from '../../src/upstream/kustomize';
import { loadCatalog } from '../../src/upstream/load-catalog';
import { writeFiles } from '../../src/util/write-files';
import { git } from '../support/git';
import { DEFAULT_RELEASE, mirrorDir } from '../support/mirror';
import { scratchDir } from '../support/process';
import { toolsEnv } from '../support/tools';

process.env.PATH = toolsEnv().PATH;
process.env.XDG_CACHE_HOME = scratchDir();

const target = { kind: 'CustomResourceDefinition' };
const annotation = {
  target,
  patch: toYaml({
    apiVersion: 'apiextensions.k8s.io/v1',
    ...target,
    metadata: { name: 'any', annotations: { a: 'b' } },
  }),
};

/** Expects the objects of plain kustomize, and tells on what kustomize ran to get them. */
async function routeOf(root: string, overlay: Kustomization): Promise<string> {
  const kustomize = await findKustomize('5.8.1');
  const route: string[] = [];
  const build = (folder: string) => {
    route.push(readFileSync(join(folder, 'kustomization.yaml'), 'utf8').includes('"upstream/') ? 'light' : 'plain');
    return kustomize.build(folder);
  };
  const folder = scratchDir();
  const resources = overlay.resources.map((path) => relative(folder, join(root, path)));
  writeFileSync(join(folder, 'kustomization.yaml'), JSON.stringify({ ...overlay, resources }));
  const outputs = await Promise.all([
    buildOverlay({ ...kustomize, build }, root, 'app', overlay),
    kustomize.build(folder),
  ]);
  const [ours, plain] = outputs.map((output) => parseYamlDocuments(output));
  expect(ours).toEqual(plain);
  return route.join(', ');
}

test.each(['cert-manager', 'istio', 'knative-serving', 'kserve', 'notebooks'])(
  "upstream's %s builds light, to the same objects",
  async (name) => {
    const { paths } = loadCatalog(DEFAULT_RELEASE).builds.find((component) => component.name === name)!;
    expect(await routeOf(mirrorDir(), { resources: paths, patches: [annotation] })).toBe('light');
  },
);

const long = 'long '.repeat(500).trim();
const crd = (extra = '') => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: things.example.com
spec:
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          properties:
            spec:
              description: ${long} $(VALUE)
${extra && `              ${extra}\n`}            status:
              description: ${long}
          type: object
      served: true
`;
const SCHEMA = '/spec/versions/0/schema/openAPIV3Schema';
const FIELD = 'spec.versions.0.schema.openAPIV3Schema';
const json = (operation: object) => ({ patches: [{ target, patch: JSON.stringify([operation]) }] });
const replace = (fieldPath: string) => ({
  replacements: [
    { sourceValue: 'new', targets: [{ select: target, fieldPaths: [fieldPath], options: { create: true } }] },
  ],
});

function fork(kustomization: object, files: Record<string, string> = {}): string {
  const root = scratchDir();
  const all = {
    'kustomization.yaml': toYaml({ resources: ['crd.yaml'], ...kustomization }),
    'crd.yaml': crd(),
    ...files,
  };
  writeFiles(join(root, 'app'), new Map(Object.entries(all)));
  return root;
}

test.each([
  ['adds a field', json({ op: 'add', path: `${SCHEMA}/properties/spec/title`, value: 'x' }), 'light'],
  ['removes a part', json({ op: 'remove', path: `${SCHEMA}/properties/status` }), 'light'],
  ['replaces the schema', json({ op: 'replace', path: SCHEMA, value: { type: 'object' } }), 'light'],
  ['copies a version', json({ op: 'copy', from: '/spec/versions/0', path: '/spec/versions/1' }), 'light'],
  ['moves the schema', json({ op: 'move', from: SCHEMA, path: '/spec/other' }), 'light, plain'],
  ['sets a field by a replacement', replace(`${FIELD}.type`), 'light, plain'],
  ['creates a field by a replacement', replace(`${FIELD}.properties.more.type`), 'light, plain'],
])('an overlay that %s', async (_, overlay, route) => {
  expect(await routeOf(fork({}), { resources: ['app'], ...overlay })).toBe(route);
});

test.each<[string, object, Record<string, string>, string]>([
  ['also puts the CRD in a Secret', { secretGenerator: [{ name: 'a', files: ['key=crd.yaml'] }] }, {}, 'plain'],
  ['patches with a whole CRD', { patches: [{ path: 'p.yaml' }] }, { 'p.yaml': crd('title: patched') }, 'light'],
  ['has a null in the schema', {}, { 'crd.yaml': crd('default: null') }, 'plain'],
  ['has a YAML 1.1 boolean in it', {}, { 'crd.yaml': crd('default: on') }, 'plain'],
  [
    'has a comment at the margin',
    {},
    { 'crd.yaml': crd('title: a\n# note\n              type: object') },
    'light, plain',
  ],
  ['has Windows line ends', {}, { 'crd.yaml': crd().replaceAll('\n', '\r\n') }, 'plain'],
  [
    'has a variable in the schema',
    {
      vars: [
        { name: 'VALUE', objref: { apiVersion: 'apiextensions.k8s.io/v1', ...target, name: 'things.example.com' } },
      ],
      configurations: ['c.yaml'],
    },
    {
      'c.yaml': toYaml({
        varReference: [{ path: 'spec/versions/schema/openAPIV3Schema/properties/spec/description' }],
      }),
    },
    'light',
  ],
])('a fork that %s', async (_, kustomization, files, route) => {
  expect(await routeOf(fork(kustomization, files), { resources: ['app'], patches: [annotation] })).toBe(route);
});

test('a fork with a remote base', async () => {
  const remote = fork({}, { 'crd.yaml': crd().replace('things', 'others') });
  git(remote, ['init', '--quiet', '--initial-branch=main']);
  git(remote, ['add', '--all']);
  git(remote, ['commit', '--quiet', '--message', 'A CRD']);
  const root = fork({ resources: ['crd.yaml', `${pathToFileURL(remote).href}//app?ref=main`] });
  expect(await routeOf(root, { resources: ['app'] })).toBe('light');
});

test('a fork with a linked folder', async () => {
  const root = fork({ resources: ['crd.yaml', 'linked'] });
  symlinkSync(join(fork({}, { 'crd.yaml': crd().replace('things', 'others') }), 'app'), join(root, 'app/linked'));
  expect(await routeOf(root, { resources: ['app'] })).toBe('light, plain');
});
