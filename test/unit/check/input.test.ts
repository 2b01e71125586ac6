import { readFileSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { parseManifests, readManifestStream } from '../../../src/kubernetes/read-manifests';
import { toYaml } from '../../../src/kubernetes/yaml';
import {
  BYTE_LIMIT,
  DEPTH_LIMIT,
  FINDING_LIMIT,
  OBJECT_LIMIT,
  PIECE_LIMIT,
  VALUE_LIMIT,
} from '../../../src/kubernetes/yaml/limits';
import { RULE_IDS } from '../../../src/rules';
import { diffFields } from '../../../src/review/diff/fields';
import { readInput } from '../../../src/review/input';
import { checkObjects, configMap, deployment, folderOf, withOptions } from '../../support/check';
import { dangersOf } from '../../support/diff';
import { cli, ROOT } from '../../support/process';

const OBJECTS = [
  configMap({ a: 'b' }),
  deployment('app', {}, { volumes: [{ name: 'a', configMap: { name: 'settings', defaultMode: 420 } }] }),
];
const CLEAN = toYaml(...OBJECTS);
const read = async (folder: string) => (await readInput(folder)).objects.map(({ manifest }) => manifest);
const list = (...items: object[]) => ({ apiVersion: 'v1', kind: 'List', items });

test.each<[string, Record<string, string>]>([
  ['CRLF and a byte-order mark', { 'a.yaml': `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}` }],
  ['.yml in a sub-folder', { 'deep/a.YML': CLEAN }],
  ['JSON with tabs', { 'a.json': JSON.stringify(list(...OBJECTS), null, '\t') }],
  ['JSON objects one after another', { 'a.json': OBJECTS.map((each) => JSON.stringify(each, null, 2)).join('') }],
  [
    'joined files, each with a byte-order mark',
    { 'a.yaml': OBJECTS.map((each) => `\uFEFF${toYaml(each)}`).join('---\n') },
  ],
  [
    'typed lists with bare items',
    {
      'a.yaml': toYaml(
        ...OBJECTS.map(({ apiVersion, kind, ...item }) => ({ apiVersion, kind: `${kind}List`, items: [item] })),
      ),
    },
  ],
  ['a List in a List', { 'a.yaml': toYaml(list(list(...OBJECTS))) }],
  ['empty documents and comments', { 'a.yaml': `# top\n---\n---\n${CLEAN}---\n# end\n`, 'empty.yaml': '' }],
  ['an octal mode', { 'a.yaml': CLEAN.replace('420', '0644') }],
  [
    'anchors and merge keys',
    {
      'a.yaml': CLEAN.replace('matchLabels:', 'matchLabels: &labels').replace(
        / labels:\n.*/,
        ' labels: { <<: *labels }',
      ),
    },
  ],
  [
    'other files',
    {
      'a.yaml': CLEAN,
      'README.md': '# a: [',
      'kustomization.yaml': 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources: [a.yaml]\n',
      'Chart.yaml': 'apiVersion: v2\nname: chart\n',
      'values.yaml': 'replicas: 2\n',
      'package.json': '{"name":"a"}',
      '._a.yaml': '\0',
      'node_modules/a/b.yaml': CLEAN,
    },
  ],
])('%s read like the clean file', async (_title, files) => {
  expect(await read(folderOf(Object.entries(files)))).toEqual(OBJECTS);
});

test('a link back to the folder is followed once', async () => {
  const folder = folderOf([['a.yaml', CLEAN]]);
  symlinkSync(folder, join(folder, 'again'));
  expect(await read(folder)).toEqual(OBJECTS);
});

test('an object with a missing field is not taken for another kind of file', async () => {
  await expect(read(folderOf([['a.yaml', 'apiVersion: v1\nmetadata: { name: a }\n']]))).rejects.toThrow(
    /a\.yaml has no kind/,
  );
});

test.each(['*hunter2', '!hunter2 a', 'hunter2: a', '!hunter2!a b'])(
  'broken YAML gives the file and line, and not %s',
  (value) => {
    const parse = () => parseManifests(`kind: Secret\nstringData:\n  password: ${value}\n`, 'a.yaml');
    expect(parse).toThrow(/^a\.yaml:3 is not valid YAML(?!.*hunter2)/s);
  },
);

test.each(['utf16le', 'latin1'] as const)('a file in %s is refused, and not misread', async (encoding) => {
  const folder = folderOf([]);
  writeFileSync(join(folder, 'a.yaml'), `${encoding === 'latin1' ? '' : '\uFEFF'}# Zürich\n${CLEAN}`, encoding);
  await expect(read(folder)).rejects.toThrow(/a\.yaml is not UTF-8.*UTF-16.*Windows-1252/);
});

const HEAD = 'apiVersion: v1\nkind: A\nmetadata: {name: a}\n';

test.each<[string, number, (count: number) => string]>([
  ['levels', DEPTH_LIMIT, (count) => `${HEAD}a: ${'['.repeat(count - 1)}${']'.repeat(count - 1)}`],
  [
    'objects',
    OBJECT_LIMIT,
    (count) => `{apiVersion: v1, kind: AList, items: [&a {metadata: {name: a}}${', *a'.repeat(count - 1)}]}`,
  ],
  [
    'keys and values',
    VALUE_LIMIT,
    (count) => `${HEAD}a: [&a [${'a,'.repeat(999)}], ${'*a,'.repeat(1998)}${'a,'.repeat(count - 1_999_011)}]`,
  ],
  [
    'lines and escapes',
    PIECE_LIMIT,
    (count) => `{"apiVersion":"v1","kind":"A","metadata":{"name":"a"},\r\n"a":"${'a\\n'.repeat(count - 1)}"}`,
  ],
])('the limit on %s holds exactly', (unit, limit, text) => {
  expect(parseManifests(text(limit), 'a.yaml')).not.toEqual([]);
  expect(() => parseManifests(text(limit + 1), 'a.yaml')).toThrow(`limit of ${limit.toLocaleString('en')} ${unit}`);
});

test('JSON objects are parted only outside their strings', () => {
  const objects = ['}{"', '\\', '\\"}{', '', '\\\\'].map((a) => configMap({ a, b: '} {' }));
  expect(parseManifests(objects.map((each) => JSON.stringify(each)).join(''), 'a.json')).toEqual(objects);
});

test('a text of very many words is searched in little memory', () => {
  const env = { ...process.env, NODE_OPTIONS: '--max-old-space-size=200' };
  const { status, stdout } = cli(['check', '-'], { input: `${HEAD}a: ${'ab '.repeat(2_000_000)}`, env });
  expect([status, stdout]).toEqual([1, expect.stringContaining('too-large')]);
});

test('the limit on findings holds exactly', async () => {
  const numbers = (count: number) =>
    checkObjects([withOptions('Replace=true', deployment('app', { args: Array(count).fill(1) }))]);
  expect((await numbers(FINDING_LIMIT)).errors).toBe(FINDING_LIMIT);
  await expect(numbers(FINDING_LIMIT + 1)).rejects.toThrow('limit of 100,000 findings');
});

test.each([
  ['JSON lists', `${'['.repeat(50_000)}${']'.repeat(50_000)}`],
  ['JSON maps', `${'{"a":'.repeat(20_000)}1${'}'.repeat(20_000)}`],
  ['YAML lists', `a:\n ${'- '.repeat(50_000)}b\n`],
])('%s nested deeply inside a string count as text', async (_title, text) => {
  expect((await checkObjects([configMap({ text })])).findings).toEqual([]);
  expect(await dangersOf([configMap({ text })], [configMap({ text: `${text} ` })])).toEqual([]);
});

test("diff lists 20,000 of an object's changes, and says if there are more", () => {
  const lastOf = (count: number) => diffFields({ a: [] }, { a: Array(count).fill(1) }).at(-1);
  expect(lastOf(20_000)).toEqual({ path: 'a[19999]', after: 1 });
  expect(lastOf(30_000)).toEqual({ path: 'a[20000]', note: expect.stringContaining('and more') });
});

test('aliases that explode or loop are refused', () => {
  const levels = Array.from({ length: 30 }, (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`);
  expect(() => parseManifests(['a0: &a0 some text', ...levels].join('\n'), 'a.yaml')).toThrow('what aliases repeat');
  expect(() => parseManifests('a: &a [*a]', 'a.yaml')).toThrow('a.yaml');
});

test('a file, folder or stream over the limit is refused', async () => {
  const folder = folderOf([['a.yaml', CLEAN]]);
  truncateSync(join(folder, 'a.yaml'), BYTE_LIMIT + 1);
  const stream = Readable.from(Array(51).fill(Buffer.alloc(1e6)));
  for (const attempt of [
    () => read(folder),
    () => read(join(folder, 'a.yaml')),
    () => readManifestStream(stream, 'pipe'),
  ]) {
    await expect(attempt()).rejects.toThrow('limit of 50,000,000 bytes');
  }
});

test('the command exits 0 on warnings, 1 on errors, and 2 when it has nothing to check', () => {
  expect(cli(['check', '-'], { input: toYaml(OBJECTS[1]) })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^warning missing-reference[^]*1 object checked: 0 errors, 1 warning\.\n$/),
  });
  const twice = cli(['check', '-', '--format', 'json'], { input: toYaml(configMap(), configMap()) });
  expect([twice.status, JSON.parse(twice.stdout).errors]).toEqual([1, 1]);
  expect(cli(['check', '-'], { input: '' })).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('no Kubernetes object'),
  });
});

test('--server-side lifts the limit of client-side apply, and no other', () => {
  const statusOf = (size: number, ...flags: string[]) =>
    cli(['check', '-', ...flags], { input: toYaml(configMap({ a: 'x'.repeat(size) })) }).status;
  expect([statusOf(300_000), statusOf(2 ** 20, '--server-side'), statusOf(2 ** 20 + 1, '--server-side')]).toEqual([
    1, 0, 1,
  ]);
});

test('an object too large for client-side apply is pointed to --server-side', async () => {
  const { findings } = await checkObjects([configMap({ a: 'x'.repeat(300_000) })]);
  expect(findings).toMatchObject([{ rule: 'too-large', fix: expect.stringContaining('pass --server-side') }]);
});

test('the manual lists every rule', () => {
  const manual = readFileSync(join(ROOT, 'docs/check.md'), 'utf8');
  expect([...manual.matchAll(/^\| `([a-z-]+)` +\|/gm)].map(([, id]) => id)).toEqual(RULE_IDS);
});
