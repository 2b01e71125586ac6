import * as fc from 'fast-check';
import { dump } from 'js-yaml';
import { parseYaml, toYaml } from '../../src/kubernetes/yaml';
import { passesUnchanged } from '../../src/upstream/plain-yaml';
import { SchemaTokens } from '../../src/upstream/schema-tokens';

test.each([
  'a: text\nb:\n  c: 1\n',
  'a:\n- b\n- c: {}\n  d: []\n',
  'a: |-\n  * yes\n  b:\n  &c\nd: "no"\n',
  'a: folded\n  on\n"y":\n  # comment\n  b: 10s\n',
  'a:\n- rule: x\n    ? y : z\n',
])('%j passes through kustomize unchanged', (yaml) => expect(passesUnchanged(yaml)).toBe(true));

test.each([
  'a: &x 1\n',
  'a: *x\n',
  'a: !!str 1\n',
  'a:\n  <<:\n    b: 1\n',
  'a:\n  $patch: delete\n',
  'a:\nb: 1\n',
  'a:\n  b: # nothing\nc: 1\n',
  'a:\n- b:\n- c\n',
  'a:\n',
  'a: null\n',
  'a:\n-\n- b\n',
  'a:\n- On\n',
  'y:\n  type: number\n',
  'a: no # comment\n',
  'a: [on]\n',
  'a: 2020-01-01\n',
  'a: 9223372036854775807\n',
  'a:\n- b: text\n  c: off\n',
])('%j may not', (yaml) => expect(passesUnchanged(yaml)).toBe(false));

test('schemas come back the same, whatever their text and indentation', async () => {
  const line = fc.oneof(fc.string(), fc.constantFrom('', '  ', '---', '# x', 'schema:', 'openAPIV3Schema:'));
  const description = fc.array(line, { maxLength: 5 }).map((lines) => lines.join('\n'));
  let lightened = 0;
  const roundTrip = fc.property(description, fc.constantFrom(2, 4), fc.boolean(), (text, indent, patched) => {
    const spec = { title: 'long '.repeat(500).trim(), description: text };
    const versions = [{ name: 'v1', schema: { openAPIV3Schema: { properties: { spec } } }, served: true }];
    const crd = { kind: 'CustomResourceDefinition', spec: { versions } };
    const tokens = new SchemaTokens(patched ? ['path: /schema/openAPIV3Schema/properties/status'] : []);
    const built = toYaml(parseYaml(tokens.takeOut(dump(crd, { indent }))));
    lightened += tokens.count;
    expect(parseYaml(tokens.putBack(built)!)).toEqual(crd);
  });
  await fc.assert(roundTrip, { seed: 1, numRuns: 300 });
  expect(lightened).toBeGreaterThan(250);
});
