import { spawnSync } from 'node:child_process';
import * as fc from 'fast-check';
import { withBareIntegers } from '../../src/kubernetes/long-integers';
import { parseManifests } from '../../src/kubernetes/read-manifests';
import { toYaml } from '../../src/kubernetes/yaml';
import { UserError } from '../../src/util/errors';
import { folderOf } from '../support/check';
import { toolPath } from '../support/tools';

const SEED = Number(process.env.SEED ?? 1);
const NAME = '@name@';

/** JSON in which long integers keep their digits. */
const exactly = (json: string) =>
  JSON.parse(json.replace(/"(?:[^"\\]|\\.)*"|(?<![\d.])-?\d{16,}(?![\d.e])/g, (t) => (t[0] === '"' ? t : `"#${t}"`)));

/** For each text its objects, or undefined if kubectl refuses it. */
function readByKubectl(texts: readonly string[]): (unknown[] | undefined)[] {
  const folder = folderOf(texts.map((text, index) => [`f${index}.yaml`, text.replaceAll(NAME, `f${index}`)]));
  const { stdout, stderr } = spawnSync(toolPath('kubectl'), ['label', '--local', '-f', folder, 'a-', '-o', 'json'], {
    encoding: 'utf8',
    maxBuffer: 1e8,
  });
  const objects = stdout.split(/(?<=\n\}\n)/).map(exactly);
  const byName = Map.groupBy(objects, ({ metadata }) => metadata.name);
  return texts.map((_, index) =>
    stderr.includes(`/f${index}.yaml`)
      ? undefined
      : (byName.get(`f${index}`) ?? []).map(({ apiVersion, kind, spec }) => ({ apiVersion, kind, spec })),
  );
}

function readByUs(text: string): unknown[] | string {
  try {
    const objects = parseManifests(text.replaceAll(NAME, 'a'), 'a.yaml');
    return exactly(
      withBareIntegers(JSON.stringify(objects.map(({ apiVersion, kind, spec }) => ({ apiVersion, kind, spec })))),
    );
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}

const joined = (pieces: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength }).map((parts) => parts.join(''));
const WORDS =
  'y N yes No ON oFF True tRUE ~ null NULL nULL .inf -.Inf .NaN 2026-01-02 2026-1-2T3:04:05Z 22:22 = << a é';
const scalar = fc.oneof(
  fc.constantFrom(...WORDS.split(' '), 'a b', 'a #b', 'a#b', 'http://a/b?c=d', '$(A)', 'a\u2028b', 'a\u00a0'),
  joined([...'00179__..eE+', '-1', '0x', '0o', '0b', '0X', 'f'], 5),
  fc.bigInt({ min: -(2n ** 65n), max: 2n ** 65n }).map(String),
  joined(['a', ' ', '\n', '\n  ', '\n\n    ', '#', ': ', "''", '\t', '\u2028', '\u0085'], 4).map((text) => `'${text}'`),
  joined(['a', ' ', '\n ', '\\\n ', '\\n', '\\"', '\\x41', '\\u00e9', '\\L', '\\e', '😀'], 4).map(
    (text) => `"${text}"`,
  ),
  fc.constantFrom('!!str 1', '!!int "3"', '!!float 1', '!!binary aGk=', '!!null ~', '!!bool yes', '! 1', '{{ a }}'),
);
const key = fc.oneof(
  { weight: 8, arbitrary: fc.constantFrom('a', 'b', 'c', '80', '"a"', 'a.b/c', 'on', '1.10', '010', '__proto__') },
  fc.constantFrom('"<<"', 'null', 'a b', '1234567890123456789', ':a', '3.14159265'),
);
const merge = fc.constantFrom('<<: *one', '<<: [*one, *two]', '<<: {a: 5}', '!!merge <<: *two', 'd: *two');
const indented = (text: string) => text.replaceAll('\n', '\n  ');

const { block } = fc.letrec<{ flow: string; block: string; value: string }>((tie) => {
  const gap = fc.constantFrom('', ' ', '\n', '\n  ', ' # note\n ');
  const few = <T>(item: fc.Arbitrary<T>) => fc.array(item, { minLength: 1, maxLength: 3 });
  const pair = (value: fc.Arbitrary<string>) =>
    fc.oneof({ weight: 4, arbitrary: fc.tuple(key, value).map((parts) => parts.join(': ')) }, merge);
  const text = fc
    .tuple(
      fc.constantFrom('|', '|-', '|+', '>', '>-', '|2'),
      few(fc.constantFrom('a', '', '  b', '# c', 'd ', '---', 'cat <<EOF', 'e\u2028  f')),
    )
    .map(([header, lines]) => indented([header, 'a', ...lines].join('\n')));
  return {
    flow: fc.oneof(
      { maxDepth: 2 },
      scalar,
      scalar,
      fc.tuple(gap, few(tie('flow')), gap).map(([open, items, close]) => `[${open}${items.join(', ')}${close}]`),
      fc.tuple(gap, few(pair(tie('flow'))), gap).map(([open, pairs, close]) => `{${open}${pairs.join(', ')}${close}}`),
    ),
    value: fc.oneof(
      { maxDepth: 2 },
      tie('flow'),
      text,
      fc.constant(''),
      tie('block').map((inner) => indented(`\n${inner}`)),
      few(tie('flow')).map((items) => items.map((item) => `\n- ${item}`).join('')),
    ),
    block: few(pair(tie('value'))).map((pairs) => pairs.join('\n')),
  };
});

const HEAD = `apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: "${NAME}"}\n`;
const ANCHORS = 'one: &one {a: 1, 80: 1}\ntwo: &two {a: 2, b: 2}\n';
const widget = (spec: unknown) => ({ apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: NAME }, spec });
const yamlFile = fc
  .tuple(
    fc.array(
      block.map((spec) => `${HEAD}${ANCHORS}spec:${indented(`\n${spec}`)}`),
      { minLength: 1, maxLength: 2 },
    ),
    fc.constantFrom('\n---\n', '\n--- # next\n', '\n---\n\uFEFF', '\n...\n---\n', '\n---\n---\n'),
    fc.constantFrom('', '\uFEFF', '---\n', '\uFEFF---\n', '# top\n'),
    fc.constantFrom('\n', '\n', '\r\n'),
    fc.constantFrom('\n', '', '\n---'),
  )
  .map(([documents, between, start, newline, end]) =>
    (start + documents.join(between) + end).replaceAll('\n', newline),
  );

const text = fc.oneof(
  scalar,
  fc.string({ unit: 'binary', maxLength: 4 }),
  joined([' ', '\n', '\r', '\t', '\u0085', '\u2028', '\u2029', '\uFEFF', 'a', '---', '} {"', '\\', '"'], 5),
);
const data = fc.dictionary(text, fc.oneof(text, fc.double({ noNaN: true, min: 1e-9, max: 1e15 }), fc.array(text)), {
  maxKeys: 4,
});
const jsonFile = fc
  .tuple(fc.array(data, { minLength: 1, maxLength: 3 }), fc.constantFrom('', '\t', '  '), fc.constantFrom('', '\n'))
  .map(([specs, indent, between]) => specs.map((spec) => JSON.stringify(widget(spec), null, indent)).join(between));

test.each([
  ['YAML', yamlFile, 3000],
  ['JSON', jsonFile, 500],
])('%s gives the objects that kubectl reads, or a refusal', async (_title, file, numRuns) => {
  const texts = await fc.sample(file, { seed: SEED, numRuns });
  const results = readByKubectl(texts).map((theirs, at) => ({ text: texts[at], theirs, ours: readByUs(texts[at]!) }));
  const read = results.filter(({ ours }) => typeof ours !== 'string');
  for (const { text: source, ours, theirs } of read)
    expect({ source, objects: ours }).toEqual({ source, objects: theirs });

  const refused = results.filter(({ ours, theirs }) => theirs && typeof ours === 'string');
  for (const { ours } of refused) expect(ours).toMatch(/^a\.yaml:\d+ is not valid YAML: /);
  expect(read.length).toBeGreaterThan(numRuns / 2);
  expect(refused.length).toBeLessThan(numRuns / 8);
});

test('what we write, kubectl reads unchanged, and so do we', async () => {
  const specs = await fc.sample(data, { seed: SEED, numRuns: 1000 });
  const texts = specs.map((spec) => toYaml(widget(spec)));
  readByKubectl(texts).forEach((theirs, index) => {
    const objects = [{ apiVersion: 'example.com/v1', kind: 'Widget', spec: exactly(JSON.stringify(specs[index])) }];
    const source = texts[index]!;
    expect({ source, theirs, ours: readByUs(source) }).toEqual({ source, theirs: objects, ours: objects });
  });
});
