import fc from 'fast-check';
import type { KubeflowProps } from '../../src';
import { MOST_OBJECTS, shard } from '../../src/kubeflow/settings/profiles/shards';
import { groupBy } from '../../src/util/collections';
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
    expect(others).toHaveLength(10);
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
  expect(planned).toHaveLength(2400);
  for (const members of groupBy(planned, ({ application }) => application).values()) {
    expect(members.length * 1400).toBeLessThan(1.5 * 2 ** 20);
  }
  const options = objects
    .filter(({ kind }) => kind === 'Namespace' || kind === 'Profile')
    .map(({ metadata }) => metadata.annotations['argocd.argoproj.io/sync-options']);
  expect(options).toEqual(Array(600).fill('Prune=false,Delete=false'));
});

test('a new profile moves only members of a group that it overfills, whatever the order', () => {
  const member = fc.record({ name: fc.string(), objects: fc.integer({ min: 1, max: 400 }) });
  const numbers = (groups: Map<number, { name: string }[]>) =>
    new Map([...groups].flatMap(([number, members]) => members.map(({ name }) => [name, number] as const)));
  fc.assert(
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
