import { statusOf } from '../../src/cluster/status';
import { describeStatus } from '../../src/cluster/status/describe';
import { differences } from '../../src/cluster/status/differences';
import { readPlan } from '../../src/dist/plan';
import { declaredId } from '../../src/kubernetes/identity';
import { UserError } from '../../src/util/errors';
import { distOf } from '../support/bare-dist';
import { fakeCluster, object } from '../support/fake-cluster';
import { createKubeflow } from '../support/synth';

const application = (name: string, rest: object) =>
  object('argoproj.io/v1alpha1', 'Application', `argocd/${name}`, {}, rest);

describe('the fields that differ', () => {
  const paths = (wanted: any, live: any, ignored = '') =>
    differences(wanted, live, (steps) => steps.at(-1) === ignored).map(({ path }) => path);
  const workload = (...containers: object[]) =>
    object('apps/v1', 'Deployment', 'a/b', {}, { spec: { template: { spec: { containers } } } });
  const custom = (spec: object) => object('shop.test/v1', 'Cart', 'a/b', {}, { spec });

  test('are none of the defaults, spellings and orders of the API server', () => {
    const wanted = workload({ name: 'a', tty: false, env: [], resources: { limits: { cpu: 0.5 } } }, { name: 'b' });
    const live = workload(
      { name: 'b' },
      { name: 'a', imagePullPolicy: 'Always', resources: { limits: { cpu: '500m' } } },
    );
    expect(paths(wanted, { ...live, status: { replicas: 1 } })).toEqual([]);
  });

  test('include a number that only looks the same, and an item that was added', () => {
    const wanted = workload({ name: 'a', env: [{ name: 'V', value: '1.10' }] });
    const live = workload({ name: 'a', env: [{ name: 'V', value: '1.1' }] }, { name: 'extra' });
    expect(paths(wanted, live)).toEqual([
      'spec.template.spec.containers[a].env[V].value',
      'spec.template.spec.containers[extra]',
    ]);
  });

  test("include a custom resource's spelling, and defaults in its lists", () => {
    const wanted = custom({ hard: { cpu: '0.5' }, items: [{ size: 1 }] });
    const live = custom({ hard: { cpu: '500m' }, items: [{ size: 1, colour: 'red' }], paid: false });
    expect(paths(wanted, live)).toEqual(['spec.hard.cpu', 'spec.items[0].colour']);
    expect(paths(wanted, live, 'colour')).toEqual(['spec.hard.cpu']);
  });

  test('of a Secret have no values', () => {
    const secret = (copy: string, rest: object) => object('v1', 'Secret', 'a/b', { annotations: { copy } }, rest);
    const wanted = secret('one', { stringData: { same: 'one', other: 'one' } });
    const live = secret('two', { data: { same: btoa('one'), other: btoa('two') } });
    expect(differences(wanted, live, () => false)).toEqual([
      { path: 'data.other' },
      { path: 'metadata.annotations.copy' },
    ]);
  });
});

describe('drift', () => {
  const settings = (level: string, metadata = {}) => object('v1', 'ConfigMap', 'a/b', metadata, { data: { level } });
  const dist = distOf({ first: [settings('info')] });
  const plan = readPlan(dist);
  const changed = settings('debug', {
    annotations: { 'argocd.argoproj.io/sync-wave': '3' },
    managedFields: [
      { manager: 'argocd-controller', time: '2026-01-03T00:00:00Z' },
      { manager: 'tuner', time: '2026-01-02T00:00:00Z' },
    ],
  });

  async function obstacles(objects: any[], operationState: object = { phase: 'Succeeded' }, spec = {}) {
    const resources = [{ ...declaredId(changed), status: 'OutOfSync' }];
    const layer = application('first', {
      spec,
      status: { sync: { status: 'OutOfSync', revisions: ['new'] }, resources, operationState },
    });
    const cluster = fakeCluster([application(plan.root, {}), layer, ...objects]);
    return (await statusOf({ dist, plan, hub: cluster, cluster })).obstacles;
  }

  test.each([{ phase: 'Succeeded' }, { phase: 'Running', operation: { sync: { autoHealAttemptsCount: 2 } } }])(
    'is named by object, field and writer after %j',
    async (state) =>
      expect(await obstacles([changed], state)).toEqual([
        {
          application: 'first',
          wave: 3,
          object: 'ConfigMap/a/b',
          cause: 'drift',
          fields: ['data.level'],
          why: expect.stringMatching(/data\.level \(Git: "info", cluster: "debug"\).* tuner /),
          next: expect.not.stringMatching(/wait/i),
        },
      ]),
  );

  test.each([
    { phase: 'Running', operation: { sync: {} } },
    { phase: 'Succeeded', syncResult: { revisions: ['old'] } },
  ])('is not what a sync has yet to apply, after %j', async (state) =>
    expect(await obstacles([changed], state)).toMatchObject([{ cause: 'not-synced' }]),
  );

  test('can be a missing object', async () => {
    expect(await obstacles([])).toMatchObject([{ cause: 'drift', why: 'Git has it, but the cluster does not' }]);
  });

  test('is never in a field that the Application ignores', async () => {
    const ignoreDifferences = [{ kind: 'ConfigMap', jsonPointers: ['/data'] }];
    const [{ fields, next }]: any = await obstacles([changed], undefined, { ignoreDifferences });
    expect([fields, next]).toEqual([undefined, 'See "argocd app diff first".']);
  });
});

describe('access that Git does not know', () => {
  const profiles = [
    { name: 'team', owner: 'admin@example.com', contributors: [{ user: 'bo@example.com', role: 'edit' as const }] },
  ];
  const { plan } = createKubeflow({ profiles, components: { only: ['notebooks'] } }).kubeflow.synthesize();
  const binding = (path: string, subject: object, metadata = {}) =>
    object('rbac.authorization.k8s.io/v1', 'RoleBinding', path, metadata, {
      roleRef: { name: 'kubeflow-edit' },
      subjects: [subject],
    });
  const policy = (path: string, spec: object, metadata = {}) =>
    object('security.istio.io/v1', 'AuthorizationPolicy', path, metadata, { spec });
  const user = (name: string) => ({ kind: 'User', name });
  const statusWith = (cluster: any) => statusOf({ dist: '', plan, hub: cluster, cluster });

  test('is listed, and nothing else', async () => {
    const byController = { ownerReferences: [{ kind: 'Profile' }] };
    const status = await statusWith(
      fakeCluster([
        binding('team/user-bo-example-com-clusterrole-edit', user('bo@example.com')),
        binding('team/job', { kind: 'ServiceAccount', namespace: 'team', name: 'job' }),
        binding('other/cy', user('cy@example.com')),
        policy('team/ns-owner-access-istio', { rules: [{}] }, byController),
        policy('team/closed', { action: 'DENY', rules: [{}] }),
        binding('team/cy', user('cy@example.com\u001b[2J')),
        binding('team/all', { kind: 'Group', name: 'system:authenticated' }),
        binding('team/robot', { kind: 'ServiceAccount', namespace: 'other', name: 'robot' }),
        policy('team/cy', { rules: [{ when: [{ values: ['cy@example.com'] }] }, {}] }),
      ]),
    );
    expect(
      describeStatus(status)
        .split('delete the object:\n')[1]!
        .trim()
        .split('\n')
        .slice(1)
        .map((line) => line.trim().split(/ {2,}/)),
    ).toEqual([
      ['team', 'cy@example.com?[2J', 'kubeflow-edit', 'RoleBinding/team/cy'],
      ['team', 'Group system:authenticated', 'kubeflow-edit', 'RoleBinding/team/all'],
      ['team', 'ServiceAccount other/robot', 'kubeflow-edit', 'RoleBinding/team/robot'],
      ['team', 'cy@example.com', 'mesh', 'AuthorizationPolicy/team/cy'],
      ['team', 'any caller', 'mesh', 'AuthorizationPolicy/team/cy'],
    ]);
  });

  test('is not taken for none when it cannot be read', async () => {
    const cluster = { ...fakeCluster([]), list: () => Promise.reject(new UserError('Forbidden')) };
    expect(describeStatus(await statusWith(cluster))).toContain(
      'Cannot list who has access to the profiles: Forbidden',
    );
  });
});
