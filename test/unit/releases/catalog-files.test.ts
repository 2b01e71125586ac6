import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { componentsOf } from '../../../src/upstream/components';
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

test('one of the first format keeps a folder that the table now leaves out, but not the sample user', () => {
  const { builds } = loadEdited((catalog) => {
    const { objects } = catalog.builds.find(({ name }: any) => name === 'model-catalog');
    catalog.format = 1;
    catalog.components = [
      ...catalog.builds.filter(({ name }: any) => !name.startsWith('model-')),
      { name: 'hub', paths: ['applications/hub/overlays/model-catalog'], objects },
      { name: 'user-namespace', paths: ['common/user-namespace/base'], objects: [] },
    ];
  });
  const names = componentsOf({ ...loadCatalog(DEFAULT_RELEASE), builds }).map(({ name }) => name);
  expect(names.filter((name) => /^(hub|user-|model-)/.test(name))).toEqual(['hub']);
});
