import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { JsonPatch } from 'cdk8s';
import { YamlFiles } from '../../../src';
import { scratchDir } from '../../support/process';
import { createKubeflow, find, objectsIn } from '../../support/synth';

function add(texts: Record<string, string>, props = {}) {
  const path = scratchDir();
  for (const [name, text] of Object.entries(texts)) writeFileSync(join(path, name), text);
  const { kubeflow } = createKubeflow({ components: { only: ['kubeflow-namespace'] }, login: undefined });
  const files = new YamlFiles(kubeflow.layers.extensions, 'mine', { path, ...props });
  const written = () => objectsIn(kubeflow.synthesize().files, 'manifests/kubeflow-extensions/mine/');
  return { files, written };
}

const object = (kind, name, rest = '', metadata = '') =>
  `apiVersion: ${{ Job: 'batch/v1', Widget: 'example.com/v1' }[kind] ?? 'v1'}\nkind: ${kind}\nmetadata:\n  name: ${name}\n${metadata}${rest}\n`;

const WIDGET = object(
  'Widget',
  'a',
  'spec: {unset: null, none: [], mode: 0644, text: "0o755", day: 2026-01-02, constructor: 1}',
);

test('values reach the output as Kubernetes would read them', () => {
  expect(find(add({ 'a.yaml': WIDGET }).written(), 'Widget', 'a', 'kubeflow').spec).toEqual({
    unset: null,
    none: [],
    mode: 420,
    text: '0o755',
    day: '2026-01-02',
    constructor: 1,
  });
});

test('a BOM, CRLF, empty documents, repeats and other files change nothing', () => {
  const saved = `\uFEFF---\n# note\n---\n${WIDGET}---\n`.replaceAll('\n', '\r\n');
  expect(add({ 'a.yml': saved, 'b.yaml': WIDGET, 'README.md': '# Hi' }).written()).toEqual(
    add({ 'a.yaml': WIDGET }).written(),
  );
});

test('its objects can be found, patched and removed', () => {
  const { files, written } = add(
    { 'a.yaml': object('Widget', 'a', 'spec: {one: &same {size: 1}, two: *same}'), 'b.yaml': object('ConfigMap', 'b') },
    { namespace: 'default' },
  );
  files.object('Widget', 'a').addJsonPatch(JsonPatch.replace('/spec/one/size', 2));
  files.object('ConfigMap', 'b').remove();
  expect(written()).toMatchObject([
    { metadata: { namespace: 'default' }, spec: { one: { size: 2 }, two: { size: 1 } } },
  ]);
  expect(() => files.object('Widgt', 'a')).toThrow('Did you mean Widget/a?');
});

test.each([
  [{}, 'has no objects'],
  [{ 'a.yaml': 'a: [' }, 'a.yaml:1 is not valid YAML'],
  [{ 'values.yaml': 'replicas: 2' }, 'has no apiVersion or kind'],
  [{ 'kustomization.yaml': 'resources: []' }, 'Add its folder as a KustomizeFolder'],
  [{ 'a.yaml': WIDGET, 'b.yaml': object('Widget', 'a') }, 'defines Widget/a twice'],
])('%j is refused', (texts, message) => {
  expect(() => add(texts)).toThrow(message);
});

test("Helm's hooks run inside the sync, around the objects that they came with", () => {
  const hook = (events, weight = 0) => `  annotations: {helm.sh/hook: "${events}", helm.sh/hook-weight: "${weight}"}\n`;
  const job = (name, metadata = '') =>
    object('Job', name, 'spec: {template: {spec: {containers: [{name: a, image: a}]}}}', metadata);
  const text = [
    object('ConfigMap', 'support', '', hook('pre-install,post-install')),
    job('a-second', hook('pre-install, pre-upgrade', 5)),
    job('z-first', hook('pre-install', -5)),
    job('main'),
    job('after', hook('post-upgrade')),
    job('test', hook('test')),
    job('wipe', hook('pre-delete')),
  ].join('---\n');
  const annotations = add({ 'a.yaml': text })
    .written()
    .map(({ metadata }) => [metadata.name, metadata.annotations]);
  const at = (wave, kind?) => ({ 'argocd.argoproj.io/sync-wave': String(wave), 'argocd.argoproj.io/hook': kind });
  expect(Object.fromEntries(annotations)).toEqual({
    support: at(3),
    'z-first': at(7, 'Sync'),
    'a-second': at(8, 'Sync'),
    main: at(9),
    after: at(10, 'Sync'),
  });
});

test('a hook with a generateName gets a legal name of its own, and is replaced at each sync', () => {
  const hook = (annotations: string) =>
    `apiVersion: batch/v1\nkind: Job\nmetadata: {generateName: load-, annotations: {${annotations}}}\n` +
    'spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}\n';
  const policy = 'argocd.argoproj.io/hook-delete-policy';
  const { written } = add({
    'a.yaml': hook('argocd.argoproj.io/hook: PreSync'),
    'b.yaml': hook(`argocd.argoproj.io/hook: PostSync, ${policy}: HookSucceeded`),
    'c.yaml': object('ConfigMap', 'named', '', '  generateName: other-\n'),
  });
  expect(written().map(({ metadata }) => [metadata.name, metadata.generateName, metadata.annotations[policy]])).toEqual(
    [
      ['named', 'other-', undefined],
      ['load-1', undefined, undefined],
      ['load-2', undefined, 'HookSucceeded,BeforeHookCreation'],
    ],
  );
});
