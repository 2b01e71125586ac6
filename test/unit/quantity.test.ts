import * as fc from 'fast-check';
import { canonicalQuantity, parseQuantity } from '../../src/kubernetes/quantity';
import { violationsOf } from '../../src/kubernetes/schema/walk';
import { asStored } from '../../src/review/diff/stored';
import { claim } from '../support/updates';

const violations = (size: string) =>
  violationsOf({ size }, { type: 'object', properties: { size: { format: 'quantity' } } });
const bytes = (storage: any) => (asStored(claim(storage)) as any).spec.resources?.requests.storage;

test.each([
  ['0', 0],
  ['+2', 2],
  ['-1.5Ki', -1536],
  ['1.', 1],
  ['.5', 0.5],
  ['250n', 250e-9],
  ['3u', 3e-6],
  ['500m', 0.5],
  ['2k', 2000],
  ['4100M', 4.1e9],
  ['4.1G', 4.1e9],
  ['1.T', 1e12],
  ['1P', 1e15],
  ['1E', 1e18],
  ['2Gi', 2 ** 31],
  ['1Ei', 2 ** 60],
  ['1E3', 1000],
  ['12e+6', 12e6],
  ['5e-1', 0.5],
])('%s is %d', (text, value) => {
  expect(parseQuantity(text)).toBe(value);
  expect(violations(text)).toEqual([]);
});

test.each(['', 'Gi', '1K', '1ki', '1mi', '1GB', '1 Gi', '1e', '1e1.5', '1e3Gi', '--1', '1.2.3', '0x10', 'Infinity'])(
  '%j is no quantity',
  (text) => {
    expect(parseQuantity(text)).toBeUndefined();
    expect(violations(text)).toEqual([{ type: 'invalid', cause: 'size must be a quantity, such as 500m or 2Gi' }]);
    expect(bytes(text)).toBe(text);
  },
);

test('a manifest may have spaces around a quantity, as the API server allows', () => {
  expect([violations(' 1Ki '), bytes(' 1Ki ')]).toEqual([[], 1024]);
});

test("a claim's size is read in any notation", () => {
  expect(['1G', '1e9', '+1000M', '1000000000000m', 1e9].map(bytes)).toEqual(Array(5).fill(1e9));
});

test.each([
  ['0.5', '500m'],
  ['1.5Gi', '1536Mi'],
  ['1024Gi', '1Ti'],
  ['1000', '1k'],
  ['2000m', '2'],
  ['0.0Gi', '0'],
  ['0.5Ki', '512'],
  ['1.953125Ki', '2k'],
  ['1.1Gi', '1181116006400m'],
  ['1e-7', '1m'],
  ['1e+21', '1e+21'],
  ['1500M', '1500M'],
  ['64Gi', '64Gi'],
  ['${cpu}', '${cpu}'],
])('Kubernetes spells %s as %s', (text, spelt) => expect(canonicalQuantity(text)).toBe(spelt));

test('a spelling keeps its value, and is its own spelling', async () => {
  const units = fc.constantFrom('', 'k', 'M', 'G', 'Ki', 'Mi', 'Gi', 'Ti');
  const property = fc.property(fc.nat(100_000), units, (eighths, unit) => {
    const text = `${eighths / 8}${unit}`;
    const spelt = canonicalQuantity(text);
    expect([parseQuantity(spelt), canonicalQuantity(spelt)]).toEqual([parseQuantity(text), spelt]);
    expect(spelt).toMatch(/^\d+[a-zA-Z]*$/);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
