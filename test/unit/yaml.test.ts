import { headOf } from '../../src/dist/built-objects';
import { parseYaml, toYaml } from '../../src/kubernetes/yaml';

test.each<[string, unknown]>([
  ['0644', 420],
  ['0o755', 493],
  ['1_000', 1000],
  ['yes', true],
  ['22:22', '22:22'],
  ['2026-03-01', '2026-03-01'],
  ['1.5', 1.5],
  ['1_000.5', 1000.5],
  ['089', 89],
  ['1e999', '1e999'],
  ['!!binary aGk=', 'hi'],
  ['[\n  "a", "b"\n]', ['a', 'b']],
  [`'{\n  "x": 1\n}'`, '{ "x": 1 }'],
  ['{b: 1, b: 2}', { b: 2 }],
  ['{b: 1, <<: {b: 2}}', { b: 2 }],
  ['{<<: {b: 2, 80: 2}, b: 1, 80: 1}', { b: 1, 80: 1 }],
  ['{<<: [{b: 1}, {b: 2}], "<<": 3}', { b: 1, '<<': 3 }],
  ["'b\u2028  c'", 'b\u2028c'],
  ['["http://b/?c"]', ['http://b/?c']],
  ['http://b/?c', 'http://b/?c'],
])('%s is read as Kubernetes reads it', (text, value) => {
  expect(parseYaml(`a: ${text}`)).toEqual({ a: value });
});

test.each([
  ['.inf', 'needs quotes'],
  ['[http://b/?c]', 'needs quotes'],
  ['{ null: 1 }', 'needs quotes'],
  ['{{ .Values.b }}', 'template'],
  ['b \u2028c', 'U+2028'],
  ['1\n--- {b: 1}', 'only a comment'],
])('%s is refused, as kubectl refuses it or would change it', (text, reason) => {
  expect(() => parseYaml(`b: 1\n---\na: ${text}`, 'a.yaml')).toThrow(/^a\.yaml:[34] is not valid YAML/);
  expect(() => parseYaml(`a: ${text}`)).toThrow(reason);
});

test.each(['1234567890123456789', '9223372036854775807', '-9223372036854775808', "'1234567890123456789'"])(
  '%s keeps its digits and its type',
  (text) => expect(toYaml(parseYaml(`a: ${text}`))).toBe(`a: ${text}\n`),
);

test.each(['0o755', '0644', '0X1F', '1e3', '1_0e3', 'on', 'n', '~', '2026-1-2', ''])(
  'the text "%s" is quoted',
  (text) => {
    expect(toYaml({ a: text })).toBe(`a: '${text}'\n`);
  },
);

test('text inside an object is not taken for its identity', () => {
  const object = {
    apiVersion: 'v1',
    data: { a: 'kind: Secret\nmetadata:\n  name: other\n' },
    kind: 'ConfigMap',
    metadata: { annotations: { b: 'x\n\ny\n' }, name: 'own' },
  };
  expect(headOf(toYaml(object))).toMatchObject({ kind: 'ConfigMap', metadata: { name: 'own' } });
});

test("an annotation with U+2028, as kustomize prints it, does not hide the object's name", () => {
  const built = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  annotations:\n    a: 'b\u2028      c'\n  name: own\n";
  expect(headOf(built).metadata).toEqual({ annotations: { a: 'b\u2028c' }, name: 'own' });
});
