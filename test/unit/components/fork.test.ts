import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadCatalog } from '../../../src/upstream/load-catalog';
import { scratchDir } from '../../support/process';
import { createKubeflow } from '../../support/synth';

const catalog = loadCatalog('26.03');
const issuer = {
  group: 'cert-manager.io',
  version: 'v1',
  kind: 'Issuer',
  namespace: 'kubeflow',
  name: 'feast',
  bytes: 9,
};
const release = join(scratchDir(), 'fork.json');
const builds = [
  ...catalog.builds.filter(({ name, variant }) => name !== 'ray' && variant !== 'gke'),
  { name: 'feast', paths: ['applications/feast'], objects: [issuer] },
];
writeFileSync(release, JSON.stringify({ ...catalog, builds }));

const enabled = (choice) => createKubeflow({ release, login: undefined, components: choice }).kubeflow.components;

test("a fork's own component is on by default, and can be turned off", () => {
  expect(enabled({})).toContain('feast');
  expect(enabled({ fork: { feast: false } })).not.toContain('feast');
});

test('its requirements come from its objects', () => {
  expect(enabled({ only: [], fork: { feast: true } })).toEqual(['cert-manager', 'kubeflow-namespace', 'feast']);
});

test('what the fork lacks can be turned off, but not on', () => {
  expect(enabled({ ray: false })).toContain('katib');
  expect(() => enabled({ ray: true, istio: 'gke' })).toThrow(/lacks some components:\n {2}istio: gke.\n {2}ray./);
});
