import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { keyOf } from '../../../src/kubernetes/identity';
import { loadCatalog } from '../../../src/upstream/load-catalog';
import { componentsOf, tableOf } from '../../../src/upstream/components';
import { searchRoles } from '../../../src/upstream/roles';
import { FULL_ACCESS } from '../../support/access';
import { EXTERNAL_MYSQL, EXTERNAL_S3 } from '../../support/external-data';
import { DEFAULT_RELEASE, RELEASES } from '../../support/mirror';
import { scratchDir } from '../../support/process';
import { createKubeflow } from '../../support/synth';

const components = { 'model-catalog': true, 'knative-eventing': true, 'training-operator': true };
const SETTINGS = [
  { ...FULL_ACCESS, storage: { className: 'fast' }, notebooks: { culling: { idleMinutes: 60 } } },
  { mysql: EXTERNAL_MYSQL, s3: EXTERNAL_S3, registry: { mirror: 'mirror.test', pullSecrets: ['pull'] } },
];
const file = join(scratchDir(), 'fork.json');

function planOf(catalog: object, props: object) {
  writeFileSync(file, JSON.stringify(catalog));
  return createKubeflow({
    components,
    login: { users: [{ email: 'admin@example.com' }] },
    ...props,
    release: file,
  }).kubeflow.synthesize().plan;
}

/** What was done to each object, and which credentials there are. */
const effectsOf = ({ objects, credentials }: any, rename = (name: string) => name) =>
  [
    ...objects.map(({ key, patches }: any) => `${rename(key)} ${patches?.map((each: string) => each.split(':')[0])}`),
    ...credentials.map(({ name, keys }: any) => `${rename(name)} ${keys}`),
  ].sort();

describe.each(RELEASES)('a fork of %s', (release) => {
  const catalog = loadCatalog(release);
  const plain = componentsOf(catalog).filter(({ variant }) => !variant);
  const roles = searchRoles(tableOf(catalog).roles, plain).map(({ role, found: [object] }) => [role, object!] as const);
  const edited = (change: (object: any) => object[]) => ({
    ...catalog,
    builds: catalog.builds.map((build) => ({ ...build, objects: build.objects.flatMap(change) })),
  });
  const SUFFIX = '-forked';
  /** As kustomize renames: what refers to the object follows. */
  const renamed = (target: any) =>
    JSON.parse(
      JSON.stringify(
        edited((each) => [keyOf(each) === keyOf(target) ? { ...each, name: each.name + SUFFIX } : each]),
      ).replaceAll(JSON.stringify(keyOf(target)), JSON.stringify(keyOf(target) + SUFFIX)),
    );

  test.each(roles)('that renames or removes the object of %s is an error that says how to map it', (role, object) => {
    for (const fork of [renamed(object), edited((each) => (each === object ? [] : [each]))]) {
      expect(() => planOf(fork, {})).toThrow(`roles: { '${role}': '${object.kind}/NAME' }`);
    }
  });

  test('gets every setting and repair once the new name is mapped', async () => {
    const expected = SETTINGS.map((props) => effectsOf(planOf(catalog, props)));
    const named = roles.filter(([, { kind }]) => kind !== 'Namespace');
    const property = fc.property(fc.constantFrom(...named), fc.nat(SETTINGS.length - 1), ([role, object], index) => {
      const plan = planOf(renamed(object), {
        ...SETTINGS[index],
        roles: { [role]: `${object.kind}/${object.name}${SUFFIX}` },
      });
      expect(effectsOf(plan, (name) => name.replace(SUFFIX, ''))).toEqual(expected[index]);
    });
    // Each role in turn on the default release, and a sample on the others.
    const examples = (release === DEFAULT_RELEASE ? named : []).map((each, index): [(typeof named)[number], number] => [
      each,
      index % SETTINGS.length,
    ]);
    await fc.assert(property, { seed: 1, examples, numRuns: examples.length + 10 });
  });
});

test('a role that is said to be gone is an error for the setting that needs it', () => {
  const catalog = loadCatalog(DEFAULT_RELEASE);
  const builds = catalog.builds.map((build) => ({
    ...build,
    objects: build.objects.filter(({ name }) => name !== 'jupyter-web-app-config'),
  }));
  const props = { roles: { 'notebooks.form': false }, notebooks: { allowCustomImage: false } };
  expect(() => planOf({ ...catalog, builds }, props)).toThrow('needs the object that plays notebooks.form');
});

test.each([
  [
    { 'pipelines.database': false },
    'pipelines.database: false says that no object plays it, but pipelines has Deployment/mysql',
  ],
  [{ 'pipelines.database': 'Service/mysql' }, 'pipelines.database: use a Deployment or StatefulSet or DaemonSet'],
  [{ 'pipelines.viewerRights': 'Service/mysql' }, 'pipelines.viewerRights: use a ClusterRole, not Service/mysql'],
] as const)('the mapping %j is refused', (roles, message) => {
  expect(() => createKubeflow({ roles })).toThrow(message);
});
