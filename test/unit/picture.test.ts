import type { Plan } from '../../src';
import { pictureFiles } from '../../src/plan/picture';
import { createKubeflow } from '../support/synth';

const { plan, files } = createKubeflow().kubeflow.synthesize();
const pageOf = (changes: Partial<Plan>) => pictureFiles({ ...plan, ...changes }).get('README.md')!;
const layer = (name: string, wave: number) => ({ name, wave, sources: [] });

test('shows every layer in order, every component, and every object once', () => {
  const page = files.get('README.md')!;
  const diagram = /```mermaid\n([^`]*)```/.exec(page)![1]!;
  expect([...diagram.matchAll(/<b>(.*?)<\/b>/g)].map(([, name]) => name)).toEqual(
    plan.applications.map(({ name }) => name),
  );
  expect(diagram).toContain('root -->|"wave -2"| step0');
  expect(diagram).toContain('step0 -->|"wave -1"| step1');
  for (const { component } of plan.objects) expect(diagram).toContain(component);
  const counts = [...page.matchAll(/^\| -?\d+ \| (\d+) \|/gm)].map(([, count]) => Number(count));
  expect(counts.reduce((sum, count) => sum + count)).toBe(plan.objects.length);
});

test('layers of one wave share a box, and CRDs outside Argo CD say so', () => {
  const page = pageOf({
    applications: [{ ...layer('crds', -1), external: true }, layer('a', 0), layer('b', 0), layer('c', 1)],
  });
  expect(page).toContain('in 3 Applications');
  expect(page).toMatch(/root -->\|"outside Argo CD.*\n {2}step1\["<b>a<.*<b>b</);
});

test('hooks stand before and after the waves, and names stay text', () => {
  const object = { application: 'a', component: 'x"]|<b>', key: 'Job.batch/n/j' };
  const objects = [
    { ...object, wave: 1, hook: 'PostSync' as const },
    { ...object, wave: 2 },
    { ...object, wave: 7, hook: 'PreSync' as const },
  ];
  const page = pageOf({ applications: [layer('a', 0)], objects });
  expect(page).toMatch(/\| PreSync 7 .*\n\| 2 .*\n\| PostSync 1 /);
  expect(page).toContain('<br>x#34;#93;#124;#60;b#62;"]');
  expect(page).toContain('| x"&#93;&#124;&#60;b&#62; |');
});

test("names a fleet's clusters, and gives an Application of a chart no table", () => {
  const page = pageOf({
    applications: [layer('vault', 0)],
    fleet: { clusters: [{ name: 'a', canary: true }, { name: 'b' }] },
  });
  expect(page).toContain('its own settings: a (canary), b.');
  expect(page).toContain('<b>vault</b> <i>from its own source</i>');
  expect(page).not.toContain('### vault');
});

test('names the address, the teams, the external services and the Secrets to provide', () => {
  const pageWith = (props: object) =>
    createKubeflow({
      domain: { host: 'ml.example.com', tls: 'external' },
      profiles: [
        { name: 'vision', owner: 'ada@example.com', contributors: [{ user: 'bob@example.com', role: 'view' }] },
      ],
      mysql: { katib: { host: 'db.example.com', user: 'katib', password: { name: 'katib-db', key: 'password' } } },
      ...props,
    })
      .app.files()
      .get('README.md')!
      .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  const page = pageWith({});
  expect(page).toContain('<https://ml.example.com>');
  expect(page).toContain('| vision | ada@example.com | bob@example.com (view) |');
  expect(page).toContain("| Katib's MySQL | db.example.com:3306 |");
  expect(page.match(/.*the cluster \|/g)).toEqual(['| kubeflow | katib-db | password | the cluster |']);
  expect(pageWith({ secrets: { mode: 'external-secrets', store: 'vault' } })).toContain(
    '| kubeflow | katib-db | password | kubeflow/kubeflow/katib-db in vault |',
  );
  expect(files.get('README.md')).not.toMatch(/Teams|External services|to provide/);
});
