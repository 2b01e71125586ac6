// The differential test in the lab holds the API server to the same verdicts.

import { withoutValues } from '../../../src/cluster/dry-run/dry-run';
import { BLIND_CHANGES, KNOWN_MISTAKES, objectionsTo, sampleOf } from '../../support/mistakes';
import { VALID_OBJECTS } from '../../support/valid-objects';

test('each known mistake is found, and none in the object that it was made in', async () => {
  expect((await objectionsTo(VALID_OBJECTS)).flat()).toEqual([]);
  const objections = await objectionsTo(KNOWN_MISTAKES.map(({ after }) => after));
  expect(KNOWN_MISTAKES.filter((_, at) => objections[at]!.length === 0).map(({ title }) => title)).toEqual([]);
});

test('no change to a field crashes a rule, and most are found', async () => {
  const objections = await objectionsTo((await sampleOf(BLIND_CHANGES, 1000)).map(({ after }) => after));
  expect(objections.filter(({ length }) => length > 0).length).toBeGreaterThan(500);
});

test.each([
  ['a: Invalid value: "b: \\"c": is wrong', 'a: Invalid value: is wrong'],
  ['a: Invalid value: core.Pod{A:"b}: c"}: field is immutable', 'a: Invalid value: field is immutable'],
  ['a: Invalid value: {"b":["c"]}: field is immutable', 'a: Invalid value: field is immutable'],
  ['a: Unsupported value: "b": supported values: "c"', 'a: Unsupported value: supported values: "c"'],
])("the API server's reason %s loses its value", (reason, shown) => expect(withoutValues(reason)).toBe(shown));
