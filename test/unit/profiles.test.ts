import { ApiObject } from 'cdk8s';
import * as fc from 'fast-check';
import type { KubeflowProps } from '../../src';
import { MOST_OBJECTS, shard } from '../../src/kubeflow/settings/profiles/shards';
import { FULL_ACCESS } from '../support/access';
import { createKubeflow, find, objectsIn } from '../support/synth';

function synthesize(profiles: KubeflowProps['profiles'], props: Partial<KubeflowProps> = {}) {
  const { plan, files } = createKubeflow({ profiles, ...props }).kubeflow.synthesize();
  return { plan, objects: objectsIn(files, 'manifests/kubeflow-profiles') };
}
const waveOf = ({ metadata }: any) => Number(metadata.annotations['argocd.argoproj.io/sync-wave']);

describe('a full profile', () => {
  const { objects } = synthesize(FULL_ACCESS.profiles, { waves: 'compact' });

  test('has a meshed namespace that the controller adopts, before anything in it', () => {
    const namespace = find(objects, 'Namespace', 'team-a');
    expect(namespace.metadata).toMatchObject({
      annotations: { owner: find(objects, 'Profile', 'team-a').spec.owner.name },
      labels: { 'istio-injection': 'enabled' },
    });
    const others = objects.filter((object) => object !== namespace);
    expect(others).toHaveLength(12);
    expect(Math.min(...others.map(waveOf))).toBeGreaterThan(waveOf(namespace));
  });

  test('binds contributors as KFAM does', () => {
    const name = 'user-editor-example-com-clusterrole-edit';
    const metadata = { namespace: 'team-a', annotations: { user: 'editor@example.com', role: 'edit' } };
    expect(find(objects, 'RoleBinding', name)).toMatchObject({
      metadata,
      roleRef: { kind: 'ClusterRole', name: 'kubeflow-edit' },
      subjects: [{ kind: 'User', name: 'editor@example.com' }],
    });
    const principals = [expect.stringContaining('istio-ingressgateway'), expect.stringContaining('ml-pipeline-ui')];
    const when = [{ key: 'request.headers[kubeflow-userid]', values: ['editor@example.com'] }];
    expect(find(objects, 'AuthorizationPolicy', name)).toMatchObject({
      metadata,
      spec: { rules: [{ from: [{ source: { principals } }], when }] },
    });
  });

  test('keeps a viewer out of notebooks', () => {
    const name = 'user-viewer-example-com-clusterrole-view';
    expect(find(objects, 'RoleBinding', name).roleRef.name).toBe('kubeflow-view');
    expect(find(objects, 'AuthorizationPolicy', name).spec.rules[0].from).toEqual([
      { source: { principals: ['cluster.local/ns/kubeflow/sa/ml-pipeline-ui'] } },
    ]);
  });

  test('has a quota, and requests for the containers that name none', () => {
    expect(find(objects, 'Profile', 'team-a').spec.resourceQuotaSpec.hard).toEqual({
      'requests.cpu': '16',
      'requests.memory': '64Gi',
      'requests.nvidia.com/gpu': '2',
      'count/pods': '50',
    });
    expect(find(objects, 'LimitRange', 'default-requests').spec.limits[0].defaultRequest).toEqual({
      cpu: '50m',
      memory: '64Mi',
    });
  });

  test('keeps those requests when it is removed, since its quota stays', () => {
    const { annotations } = find(objects, 'LimitRange', 'default-requests').metadata;
    expect(annotations['argocd.argoproj.io/sync-options']).toBe('Prune=false,Delete=false');
  });

  test('has its PodDefaults', () => {
    const { spec } = find(objects, 'PodDefault', 'datasets');
    expect(spec).toMatchObject({
      selector: { matchLabels: { datasets: 'true' } },
      env: [
        { name: 'PRICE', value: '$$(5)' },
        { name: 'TOKEN', valueFrom: { secretKeyRef: { name: 'datasets', key: 'token' } } },
      ],
      volumes: [{ persistentVolumeClaim: { claimName: 'datasets' } }],
      volumeMounts: [{ name: spec.volumes[0].name, mountPath: '/data', readOnly: true }],
    });
    const [token] = find(objects, 'PodDefault', 'pipelines').spec.volumes[0].projected.sources;
    expect(token.serviceAccountToken.audience).toBe('pipelines.kubeflow.org');
  });
});

test('users whose names differ only in punctuation each get a valid binding', () => {
  const users = [
    'a.b@example.com',
    'a-b@example.com',
    'ä@example.com',
    'ö@example.com',
    'system:serviceaccount:ci:deploy',
  ];
  const contributors = users.map((user) => ({ user, role: 'edit' as const }));
  const { objects } = synthesize([{ name: 'team-a', owner: 'admin@example.com', contributors }]);
  const bindings = objects.filter(({ kind }) => kind === 'RoleBinding');
  expect(bindings.map(({ subjects }) => subjects[0].name).sort()).toEqual([...users, 'admin@example.com'].toSorted());
  for (const { metadata } of bindings.filter(({ metadata }) => metadata.annotations.role !== 'admin'))
    expect(metadata.name).toMatch(/^[a-z\d]+(-[a-z\d]+)*$/);
});

test('many profiles spread over Applications that fit in etcd, and that never delete a namespace', () => {
  const { contributors } = FULL_ACCESS.profiles[0]!;
  const profiles = Array.from({ length: 300 }, (_, index) => ({
    name: `team-${index}`,
    owner: 'admin@example.com',
    contributors,
  }));
  const { plan, objects } = synthesize(profiles);
  const planned = plan.objects.filter(({ application }) => application.startsWith('kubeflow-profiles'));
  expect(planned).toHaveLength(3000);
  for (const members of Map.groupBy(planned, ({ application }) => application).values()) {
    expect(members.length * 1400).toBeLessThan(1.5 * 2 ** 20);
  }
  const options = objects
    .filter(({ kind }) => kind === 'Namespace' || kind === 'Profile')
    .map(({ metadata }) => metadata.annotations['argocd.argoproj.io/sync-options']);
  expect(options).toEqual(Array(600).fill('Prune=false,Delete=false'));
});

test('so do those with all that other settings add to each', () => {
  const profiles = Array.from({ length: 133 }, (_, index) => ({
    name: `team-${index}`,
    owner: 'admin@example.com',
    quota: { cpu: 1 },
  }));
  const props = { registry: { pullSecrets: ['pull'] }, proxy: { url: 'http://proxy.example.org:3128' } };
  // The most that one Application takes, and more.
  for (const some of [profiles.slice(0, Math.floor(MOST_OBJECTS / 7)), profiles]) {
    const planned = synthesize(some, props).plan.objects.filter(({ component }) => component === 'workspaces');
    const sizes = [...Map.groupBy(planned, ({ application }) => application).values()].map(({ length }) => length);
    expect(planned).toHaveLength(9 * some.length);
    expect(Math.max(...sizes) * 1400).toBeLessThan(1.5 * 2 ** 20);
  }
});

test('a new profile moves only members of a group that it overfills, whatever the order', async () => {
  const member = fc.record({ name: fc.string(), objects: fc.integer({ min: 1, max: 400 }) });
  const numbers = (groups: Map<number, { name: string }[]>) =>
    new Map([...groups].flatMap(([number, members]) => members.map(({ name }) => [name, number] as const)));
  await fc.assert(
    fc.property(
      fc.uniqueArray(member, { selector: ({ name }) => name, minLength: 1, maxLength: 40, size: 'max' }),
      (all) => {
        const [before, after] = [shard(all.slice(1)), shard(all)];
        const weight = (members: typeof all) => members.reduce((sum, { objects }) => sum + objects, 0);
        const now = numbers(after);
        expect(now.size).toBe(all.length);
        expect(numbers(shard(all.toReversed()))).toEqual(now);
        expect(Math.max(...[...after.values()].map(weight))).toBeLessThanOrEqual(MOST_OBJECTS);
        const disturbed = [...before].filter(([number, members]) =>
          members.some(({ name }) => now.get(name) !== number),
        );
        expect(disturbed.length).toBeLessThanOrEqual(1);
        for (const [, members] of disturbed) expect(weight([...members, all[0]!])).toBeGreaterThan(MOST_OBJECTS);
      },
    ),
    { seed: 1 },
  );
});

describe("a profile's extras", () => {
  const team = { name: 'team', owner: 'admin@example.com' };

  test('its quota is spelt as the controller writes it back', () => {
    const quota = { cpu: 0.5, memory: '1.5Gi', storage: '1024Gi', counts: { pods: 1000, services: 999 } };
    expect(find(synthesize([{ ...team, quota }]).objects, 'Profile', 'team').spec.resourceQuotaSpec.hard).toEqual({
      'requests.cpu': '500m',
      'requests.memory': '1536Mi',
      'requests.storage': '1Ti',
      'count/pods': '1k',
      'count/services': '999',
    });
  });

  test('labels and annotations go on its Namespace and its Profile', () => {
    const metadata = { labels: { 'example.org/unit': 'ml' }, annotations: { 'example.org/note': 'a: "b"' } };
    const { objects } = synthesize([{ ...team, ...metadata }]);
    for (const kind of ['Namespace', 'Profile']) expect(find(objects, kind, 'team').metadata).toMatchObject(metadata);
    expect(find(objects, 'Namespace', 'team').metadata).toMatchObject({
      labels: { 'istio-injection': 'enabled' },
      annotations: { owner: team.owner },
    });
  });

  test.each([
    [{ labels: { 'istio-injection': 'disabled' } }, /labels.*istio-injection.*relies on this key/],
    [{ labels: { 'app.kubernetes.io/part-of': 'ml' } }, /relies on this key/],
    [{ annotations: { owner: 'ml' } }, /annotations.owner.*relies on this key/],
    [{ annotations: { 'argocd.argoproj.io/sync-options': 'Prune=true' } }, /relies on this key/],
    [{ labels: { unit: 'machine learning' } }, /at most 63 letters/],
  ])('%j is refused', (metadata, message) => expect(() => synthesize([{ ...team, ...metadata }])).toThrow(message));

  test('without its identity, its accounts stay in Git and lose only the annotation', () => {
    const [role, aws] = ['eks.amazonaws.com/role-arn', 'arn:aws:iam::111122223333:role/team'];
    const [before, after] = [{ ...team, identity: { aws } }, team].map((profile) => synthesize([profile]).objects);
    for (const name of ['default', 'default-editor']) {
      const former = find(before!, 'ServiceAccount', name, 'team');
      expect(former.metadata.annotations[role]).toBe(aws);
      delete former.metadata.annotations[role];
      expect(find(after!, 'ServiceAccount', name, 'team')).toEqual(former);
    }
  });

  test('an account that the program declares is left to the program', () => {
    const { kubeflow } = createKubeflow({ profiles: [team] });
    const metadata = { name: 'default', namespace: 'team' };
    new ApiObject(kubeflow.layers.extensions, 'account', { apiVersion: 'v1', kind: 'ServiceAccount', metadata });
    const accounts = kubeflow.synthesize().plan.objects.filter(({ key }) => key.startsWith('ServiceAccount/team/'));
    expect(Object.fromEntries(accounts.map(({ key, application }) => [key, application]))).toEqual({
      'ServiceAccount/team/default': 'kubeflow-extensions',
      'ServiceAccount/team/default-editor': 'kubeflow-profiles',
    });
  });

  test('a PodDefault tolerates taints', () => {
    const tolerations = [{ key: 'nvidia.com/gpu', operator: 'Exists', effect: 'NoSchedule' }] as const;
    const { objects } = synthesize([{ ...team, podDefaults: [{ name: 'gpu', tolerations }] }]);
    expect(find(objects, 'PodDefault', 'gpu').spec.tolerations).toEqual(tolerations);
  });
});

describe('with the Microsoft connector', () => {
  const client = { clientId: 'id', clientSecret: { name: 'identity', key: 'secret' } };
  const microsoft = { type: 'microsoft', tenant: 'example.org', ...client } as const;
  const tokenIssuers = [{ name: 'ci', issuer: 'https://ci.example.org', audiences: ['kubeflow'] }];
  const withMember = (user: string, login: KubeflowProps['login']) => () =>
    synthesize([{ name: 'team', owner: 'owner@example.org', contributors: [{ user, role: 'edit' }] }], {
      domain: { host: 'kubeflow.example.org', tls: 'external' },
      login: { connectors: [microsoft], ...login },
    });

  test.each([{}, { tokenIssuers }])('an address in upper case is refused, with %j', (login) =>
    expect(withMember('Member@example.org', login)).toThrow('Member@example.org logs in as member@example.org'),
  );

  test.each([
    ['member@example.org', {}],
    ['Member@example.org', { users: [{ email: 'Member@example.org' }] }],
    ['Member@example.org', { connectors: [microsoft, { type: 'google', hostedDomains: ['example.org'], ...client }] }],
    ['repo:Example/ml', { tokenIssuers }],
  ] as const)('%s can log in with %j', (user, login) => expect(withMember(user, login)).not.toThrow());
});
