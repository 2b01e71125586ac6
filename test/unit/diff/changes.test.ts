import * as fc from 'fast-check';
import { readPlan } from '../../../src/dist/plan';
import { canonical } from '../../../src/review/diff/canonical';
import { diff } from '../../../src/review/diff/diff';
import { diffFields } from '../../../src/review/diff/fields';
import { toMarkdown } from '../../../src/review/diff/print/markdown';
import { toText } from '../../../src/review/diff/print/text';
import { distOf } from '../../support/bare-dist';
import { diffOf, writeFiles } from '../../support/diff';
import { binding, crd, object, workload } from '../../support/updates';

const changeOf = async (before: object[], after: object[]) => (await diffOf(before, after)).installations[0]!;
const configMap = (data: object, name = 'settings') => object('v1', 'ConfigMap', name, { data });
const withPod = (spec: object) => workload('Deployment', { app: 'a' }, { template: { spec } });
const variable = (name: string, value: string) => ({ name, value });

describe('fields', () => {
  test('list items are matched by name', () => {
    const [a, b] = [variable('A', '1'), variable('B', '2')];
    expect(diffFields({ env: [a, b] }, { env: [variable('C', '3'), variable('B', '4')] })).toEqual([
      { path: 'env[A]', before: a },
      { path: 'env[C]', after: variable('C', '3') },
      { path: 'env[B].value', before: '2', after: '4' },
    ]);
  });

  test.each([
    ['env', [variable('A', '1'), variable('B', '2')], false],
    ['env', [variable('A', '1'), variable('B', '$(A)')], true],
    ['verbs', ['get', 'list'], false],
    ['rules', [{ verbs: ['get'] }, { verbs: ['list'] }], false],
    ['rules', [{ host: 'a' }, { host: 'b' }], true],
    ['args', ['-c', 'run'], true],
    ['initContainers', [{ name: 'a' }, { name: 'b' }], true],
  ])('the order of %s %j matters: %s', (field, items, matters) => {
    expect(diffFields({ [field]: items }, { [field]: [...items].reverse() })).toEqual(
      matters ? [{ path: field, note: 'order changed' }] : [],
    );
  });

  test('JSON and YAML in strings are compared as data', () => {
    expect(diffFields({ 'a.json': '{"x":{"y":1},"z":2}' }, { 'a.json': '{ "z": 2,\n "x": {"y": 3} }' })).toEqual([
      { path: '["a.json"] > x.y', before: 1, after: 3 },
    ]);
    expect(diffFields({ a: 'x: 1\nz: [2]\n' }, { a: '# note\nz:\n- 2\nx: 1\n' })).toEqual([]);
  });

  test.each([
    ['a script', '#!/bin/sh\necho one\n', '#!/bin/sh\necho two\n', 2],
    ['a template', 'a: 1\nb: {{ .One }}\n', 'a: 1\nb: {{ .Two }}\n', 2],
    ['a long number', '{"id": 90071992547409921}\n', '{"id": 90071992547409922}\n', 1],
  ])('%s is compared by line', (_, before, after, line) => {
    expect(diffFields({ a: before }, { a: after })).toEqual([
      { path: `a:${line}`, before: before.split('\n')[line - 1] },
      { path: `a:${line}`, after: after.split('\n')[line - 1] },
    ]);
  });

  test('a rewritten text is one change', () => {
    const text = (word: string) => Array.from({ length: 20_000 }, (_, index) => `${word} ${index}`).join('\n');
    expect(diffFields({ a: text('x') }, { a: text('y') })).toEqual([
      { path: 'a', note: expect.stringMatching(/^rewr/) },
    ]);
  });

  test('values differ exactly when a change is reported', async () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom('a', 'b', 1, false),
        fc.array(tie('value'), { maxLength: 3 }),
        fc.dictionary(fc.constantFrom('name', 'verbs', 'args', 'constructor'), tie('value'), { maxKeys: 2 }),
      ),
    }));
    await fc.assert(
      fc.property(value, value, (a, b) => {
        expect(diffFields(a, structuredClone(a))).toEqual([]);
        expect(diffFields(a, b).length > 0).toBe(canonical(a) !== canonical(b));
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

test('the order of objects and keys, and a default namespace, are no change', async () => {
  const [a, b] = [configMap({ x: '1', y: '2' }), binding('view')];
  const same = { ...configMap({ y: '2', x: '1' }), metadata: { name: 'settings', namespace: 'kubeflow' } };
  expect(await diffOf([a, b], [b, same])).toEqual({ installations: [] });
});

test('a new hash suffix is a change to one object, which its users follow', async () => {
  const version = (name: string, level: string) => [
    configMap({ level }, name),
    withPod({ volumes: [{ name: 'settings', configMap: { name } }] }),
  ];
  const { objects } = await changeOf(version('app-2222222222', 'info'), version('app-4444444444', 'debug'));
  expect(objects).toMatchObject([
    {
      type: 'changed',
      renamedFrom: 'ConfigMap/kubeflow/app-2222222222',
      fields: [{ path: 'data.level', before: 'info', after: 'debug' }],
    },
    { object: 'Deployment.apps/kubeflow/app', fields: [{ note: 'follows the rename to app-4444444444' }] },
  ]);
});

describe('secrets', () => {
  const secret = (fields: object) => object('v1', 'Secret', 'key', fields);
  const encode = (text: string) => Buffer.from(text).toString('base64');
  const lastApplied = (text: string) => ({
    'kubectl.kubernetes.io/last-applied-configuration': `{"data":{"a":"${text}"}}`,
  });
  const HIDING_PLACES: Record<string, (text: string) => object> = {
    data: (text) => secret({ data: { a: encode(text) } }),
    stringData: (text) => secret({ stringData: { 'a.yaml': `user: ${text}\nport: 1\n` } }),
    'the copy that kubectl keeps': (text) => secret({ metadata: { name: 'key', annotations: lastApplied(text) } }),
    'a Secret in text': (text) => configMap({ a: `kind: Secret\nstringData:\n  a: ${text}\n` }),
    'a Secret in a template': (text) => configMap({ a: `kind: Secret\nname: {{ x }}\ndata:\n  a: ${text}\n` }),
    'a Secret in a list': (text) =>
      object('example.com/v1', 'Bundle', 'a', { parts: [secret({ stringData: { a: text } })] }),
    'a variable': (text) => withPod({ containers: [{ name: 'a', env: [variable('DB_PASSWORD', text)] }] }),
    'a short name': (text) => configMap({ DB_PASS: text, MYSQL_PWD: text, Authorization: `Bearer ${text}` }),
    arguments: (text) => withPod({ containers: [{ name: 'a', args: ['--token', text, `--client-secret=${text}`] }] }),
    configuration: (text) => configMap({ a: `port = 1\ncookie_secret = "${text}"\n`, b: `mysql://root:${text}@db` }),
  };

  test.each(Object.entries(HIDING_PLACES))('a value in %s is never printed', async (_, make) => {
    const [one, two] = [make('hunter-one'), make('hunter-two')] as any[];
    const bare = { apiVersion: one.apiVersion, kind: one.kind, metadata: { name: one.metadata.name } };
    for (const [before, after] of [
      [one, two],
      [bare, two],
      [one, bare],
    ]) {
      const result = await diffOf([before], [after]);
      expect(result.installations[0]!.objects[0]!.fields).not.toEqual([]);
      expect(JSON.stringify(result) + toText(result, true) + toMarkdown(result)).not.toMatch(/hunter|aHVudGVy/);
    }
  });

  test('the keys that change are named, however they are written', async () => {
    const before = secret({ stringData: { same: 'a', changed: 'b' } });
    const after = secret({ data: { same: encode('a'), changed: encode('c') } });
    expect((await changeOf([before], [after])).objects[0]!.fields).toEqual([
      { path: 'data.changed', before: '(hidden)', after: '(hidden)' },
    ]);
  });
});

test('images are found in containers, variables, arguments and configuration', async () => {
  const version = (tag: string, extra: string) => [
    withPod({
      containers: [
        { name: 'a', image: `host:5000/app:${tag}`, env: [variable('DRIVER_IMAGE', `team/driver:${tag}`)] },
        { name: 'b', image: extra, args: [`--solver=quay.io/solver:${tag}`, `--peer=db:${tag}`] },
      ],
    }),
    configMap({ agent: JSON.stringify({ image: `agent:${tag}` }) }),
  ];
  const moved = (repository: string) => ({ repository, before: ['1'], after: ['2'] });
  expect((await changeOf(version('1', 'busybox'), version('2', 'alpine:3'))).images).toEqual([
    moved('agent'),
    { repository: 'alpine', before: [], after: ['3'] },
    { repository: 'busybox', before: ['latest'], after: [] },
    ...['host:5000/app', 'quay.io/solver', 'team/driver'].map(moved),
  ]);
});

test('RBAC is compared by what it allows', async () => {
  const role = (...rules: object[]) => object('rbac.authorization.k8s.io/v1', 'ClusterRole', 'a', { rules });
  const rule = (resources: string[], verbs: string[], group = '') => ({ apiGroups: [group], resources, verbs });
  const before = role(rule(['pods', 'secrets'], ['get']), rule(['jobs'], ['*'], 'batch'));
  const after = role(rule(['pods'], ['get', 'list']), rule(['jobs', 'jobs/status'], ['get'], 'batch'));
  expect((await changeOf([before, binding('view')], [after, binding('view', 'team-b')])).rbac).toMatchObject([
    { granted: ['get on jobs.batch/status', 'list on pods'], revoked: ['* on jobs.batch', 'get on secrets'] },
    { granted: ['ClusterRole/view to Group/team-b'], revoked: ['ClusterRole/view to Group/team-a'] },
  ]);
  const split = role(rule(['pods'], ['get']), rule(['secrets'], ['get']), rule(['jobs'], ['*'], 'batch'));
  expect((await changeOf([before], [split])).rbac).toEqual([]);
});

test('a schema is summarized', async () => {
  const schema = (properties: object) => ({ type: 'object', properties: { spec: { type: 'object', properties } } });
  const text = { type: 'string' };
  const before = crd(
    ['v1'],
    {},
    schema({ gone: schema({ a: text }), size: text, description: { ...text, description: 'a' } }),
  );
  const after = crd(['v1', 'v2'], {}, schema({ fresh: text, size: { type: 'integer' }, description: text }));
  expect((await changeOf([before], [after])).schemas).toEqual([
    {
      crd: 'widgets.example.com',
      versions: ['v2 added', 'v2 now stored'],
      added: ['v1 .spec.fresh'],
      removed: ['v1 .spec.gone'],
      changed: ['v1 .spec.size'],
    },
  ]);
});

describe('steps by hand', () => {
  const stepsOf = async (old: string, current: string) => (await diff(old, current)).installations[0]!.steps;

  test('CRDs outside Argo CD must be applied again when they change, and only then', async () => {
    const dist = (versions: string[], level: string, crds: object = { strategy: 'external', which: 'all' }) =>
      distOf({ first: [crd(versions), configMap({ level })] }, { crds, delivery: 'rendered' });
    expect(await stepsOf(dist(['v1'], 'a'), dist(['v1', 'v2'], 'a'))).toEqual([
      expect.stringMatching(/Before the merge.*install-crds\.sh.*widgets\.example\.com/),
    ]);
    expect(await stepsOf(dist(['v1'], 'a'), dist(['v1'], 'b'))).toEqual([]);
    const managed = { strategy: 'server-side' };
    expect(await stepsOf(dist(['v1'], 'a', managed), dist(['v1', 'v2'], 'a', managed))).toEqual([]);
  });

  test('a changed root must be applied again', async () => {
    const dist = (revision: string) => distOf({ first: [configMap({})] }, { argocd: { revision } });
    expect(await stepsOf(dist('main'), dist('stable'))).toEqual([expect.stringContaining('root.yaml changes')]);
  });

  const withPlan = (dist: string, change: (plan: any) => void) => {
    const plan = readPlan(dist);
    change(plan);
    return writeFiles([['plan.json', JSON.stringify(plan)]], dist);
  };

  test('a new credential must be made', async () => {
    const dist = () => distOf({ first: [configMap({})] });
    const credential = { namespace: 'kubeflow', name: 'db', keys: ['password'] };
    const current = withPlan(dist(), (plan) => plan.credentials.push(credential));
    expect(await stepsOf(dist(), current)).toEqual([expect.stringContaining('Secret/kubeflow/db')]);
  });

  test('bootstrap is asked for only where it makes the Secret', async () => {
    const dist = (...credentials: object[]) =>
      withPlan(distOf({ first: [configMap({})] }), (plan) => (plan.credentials = credentials));
    const own = { namespace: 'kubeflow', name: 'db', keys: ['a'] };
    const made = { ...own, generate: { a: { random: 'a' } } };
    expect(await stepsOf(dist(), dist(made))).toEqual([expect.stringMatching(/^Run .*bootstrap/)]);
    expect(await stepsOf(dist(), dist(own))).toEqual([
      'Before the merge, provide Secret/kubeflow/db (a), or pods will wait.',
    ]);
    expect(await stepsOf(dist(made), dist({ ...made, keys: ['a', 'b'] }))).toEqual([
      expect.stringMatching(/provide .*\(b\)/),
    ]);
  });

  test('what leaves an Application that never prunes must be deleted', async () => {
    const dist = (...objects: object[]) =>
      withPlan(distOf({ first: objects }), (plan) => (plan.applications[0].platform = true));
    expect(await stepsOf(dist(configMap({}), configMap({}, 'old')), dist(configMap({})))).toEqual([
      expect.stringContaining('delete ConfigMap/kubeflow/old.'),
    ]);
  });
});
