import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadCatalog } from '../../../src/upstream/load-catalog';
import { DEFAULT_RELEASE } from '../../../src/upstream/releases';
import { scratchDir } from '../../support/process';

function loadEdited(edit: (catalog: any) => unknown, name = 'catalog.json') {
  const [catalog, file] = [loadCatalog(DEFAULT_RELEASE), join(scratchDir(), name)];
  edit(catalog);
  writeFileSync(file, JSON.stringify(catalog));
  return loadCatalog(file);
}

test.each<[string, (catalog: any) => unknown]>([
  ['its commit', ({ release }) => delete release.commit],
  ['its address', ({ release }) => delete release.url],
  ["a build's folders", ({ builds }) => delete builds[0].paths],
  ["a build's objects", ({ builds }) => delete builds[0].objects],
  ['a build', ({ builds }) => (builds[0] = null)],
])('a catalog that has lost %s is refused', (_, edit) => {
  expect(() => loadEdited(edit)).toThrow('generate it again');
});

test('its extension may be in capitals', () => {
  expect(loadEdited(() => {}, 'CATALOG.JSON').release.name).toBe(DEFAULT_RELEASE);
});
