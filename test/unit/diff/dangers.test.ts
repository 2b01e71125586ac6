import { DANGER_RULES } from '../../../src/review/diff/dangers';
import { diff } from '../../../src/review/diff/diff';
import { distOf } from '../../support/bare-dist';
import { dangersOf, diffOf, manifestsDir } from '../../support/diff';
import { ACCEPTED, claim, crd, job, object, REFUSED, withSyncOptions, workload } from '../../support/updates';

const RECREATE = 'Replace=true,Force=true';
const settings = object('v1', 'ConfigMap', 'settings');
const other = object('v1', 'ConfigMap', 'other');
const idsOf = async (before: object[], after: object[]) => (await dangersOf(before, after)).map(({ id }) => id);
const between = async (old: string, current: string) => (await diff(old, current)).installations[0]!.dangers;

describe.each(Object.entries(REFUSED))('%s', (id, updates) => {
  test.each(updates)('is raised for %s', async (_, before, after) => {
    expect(await idsOf([before], [after])).toEqual([id]);
  });

  test('with the options to recreate the object', async () => {
    const [, before, after] = updates[0]!;
    const expected = {
      PersistentVolume: ['data-recreated'],
      PersistentVolumeClaim: ['data-recreated'],
      CustomResourceDefinition: [id],
    }[after.kind as string];
    expect(await idsOf([before], [withSyncOptions(after, RECREATE)])).toEqual(expected ?? []);
  });
});

test.each(ACCEPTED)('%s is no danger', async (_, before, after) => {
  expect(await idsOf([before], [after])).toEqual([]);
});

test('every danger is tested', () => {
  const tested = [
    ...Object.keys(REFUSED),
    'data-removed',
    'data-recreated',
    'format-reverted',
    'moved',
    'never-pruned',
    'webhook-removed',
  ];
  expect(DANGER_RULES.map(({ id }) => id).sort()).toEqual(tested.sort());
});

describe('a program that converts its data', () => {
  const running = (image: string) => {
    const deployment: any = structuredClone(workload('Deployment', { app: 'a' }));
    deployment.spec.template.spec.containers[0].image = image;
    return [deployment];
  };
  const outcome = async (from: string, to: string) => {
    const { steps, dangers } = (await diffOf(running(from), running(to))).installations[0]!;
    return [...steps, ...dangers.map(({ id }) => id)];
  };

  test.each([
    ['chrislusf/seaweedfs:4.00', 'ghcr.io/chrislusf/seaweedfs:4.34'],
    ['mirror.test/kubeflow/kfp-api-server:2.16.1', 'mirror.test/kubeflow/kfp-api-server:2.17.0'],
    ['mysql:8.0.46', 'mysql:8.4.11'],
  ])('needs a backup from %s to %s, and is a danger on the way back', async (old, current) => {
    expect(await outcome(old, current)).toEqual([expect.stringMatching(/^Before the merge, back up .*cannot undo/)]);
    expect(await outcome(current, old)).toEqual(['format-reverted']);
  });

  test('needs nothing for a patch release', async () => {
    expect(await outcome('mysql:8.4', 'mysql:8.4.11')).toEqual([]);
  });
});

test('a webhook cannot leave a configuration whose CA bundles Argo CD ignores', async () => {
  const clientConfig = { service: { namespace: 'kubeflow', name: 'server' } };
  const configuration = (...names: string[]) =>
    object('admissionregistration.k8s.io/v1', 'ValidatingWebhookConfiguration', 'checks', {
      webhooks: names.map((name) => ({
        name,
        clientConfig,
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
        failurePolicy: 'Ignore',
      })),
    });
  const service = object('v1', 'Service', 'server', { spec: { ports: [{ port: 443 }] } });
  const dist = (...names: string[]) => distOf({ first: [service, configuration(...names)] });
  const [a, b] = ['a.checks.test', 'b.checks.test'];
  expect(await between(dist(a), dist(b))).toMatchObject([{ id: 'webhook-removed', change: `loses the webhook ${a}` }]);
  expect(await between(dist(a), dist(a, b))).toEqual([]);
  expect(await idsOf([configuration(a)], [configuration(b)])).toEqual([]);
});

describe('selector-changed', () => {
  const [before, after] = [workload('Deployment', { app: 'a' }), workload('Deployment', { app: 'b' })];

  test('offers a line for a stateless workload, and needs both of its options', async () => {
    expect((await dangersOf([before], [after]))[0]!.code).toBe(`argocd.argoproj.io/sync-options: ${RECREATE}`);
    expect(await idsOf([before], [withSyncOptions(after, 'Replace=true')])).toEqual(['selector-changed']);
  });

  test('offers none for a workload with a claim', async () => {
    const stateful = workload('Deployment', { app: 'b' });
    stateful.spec.template.spec.volumes = [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }];
    const [danger] = await dangersOf([before], [stateful]);
    expect(danger).toMatchObject({ fix: expect.stringContaining('back up') });
    expect(danger!.code).toBeUndefined();
  });
});

test.each([
  ['Delete', ['data-removed'], ['data-recreated']],
  ['Retain', [], []],
])('a StatefulSet that will %s its claims', async (whenDeleted, ifRemoved, ifRecreated) => {
  const database = workload('StatefulSet', { app: 'a' }, { persistentVolumeClaimRetentionPolicy: { whenDeleted } });
  expect(await idsOf([database, settings], [settings])).toEqual(ifRemoved);
  expect(await idsOf([database], [withSyncOptions(database, RECREATE)])).toEqual(ifRecreated);
});

test("the order of a Job's variables is fixed too", async () => {
  const [before, after] = [
    ['A', 'B'],
    ['B', 'A'],
  ].map((names) => {
    const result = job('registry.test/app:1');
    result.spec.template.spec.containers[0].env = names.map((name) => ({ name, value: 'x' }));
    return result;
  });
  expect(await idsOf([before], [after])).toEqual(['job-changed']);
});

test('a Job that is a hook may change', async () => {
  const hook = job('registry.test/app:2');
  hook.metadata.annotations = { 'argocd.argoproj.io/hook': 'PostSync' };
  expect(await idsOf([job('registry.test/app:1')], [hook])).toEqual([]);
});

test('an immutable ConfigMap may change along with its hash suffix', async () => {
  const version = (suffix: string) => object('v1', 'ConfigMap', `a-${suffix}`, { immutable: true, data: { suffix } });
  expect(await idsOf([version('2222222222')], [version('4444444444')])).toEqual([]);
});

describe('data-removed', () => {
  const holders = [
    claim('1Gi'),
    crd(['v1']),
    object('v1', 'Namespace', 'a'),
    object('kubeflow.org/v1', 'Profile', 'a'),
  ];

  test.each(holders)('is raised for a $kind, and tells whether it survives', async (holder) => {
    expect(await dangersOf([holder, settings], [settings])).toMatchObject([
      { id: 'data-removed', effect: expect.stringContaining('can delete it') },
    ]);
    expect(await dangersOf([withSyncOptions(holder, 'Prune=false'), settings], [settings])).toMatchObject([
      { id: 'data-removed', effect: expect.stringContaining('leaves it') },
    ]);
  });

  test('is not raised for what holds no data, or is added', async () => {
    expect(await idsOf([settings, workload('Deployment', { app: 'a' })], holders)).toEqual([]);
  });
});

test('data-recreated needs both options', async () => {
  expect(await idsOf([claim('1Gi')], [withSyncOptions(claim('1Gi'), RECREATE)])).toEqual(['data-recreated']);
  expect(await idsOf([claim('1Gi')], [withSyncOptions(claim('1Gi'), 'Replace=true')])).toEqual([]);
});

describe('moved', () => {
  const move = (moving: object, staying: object[]) =>
    between(distOf({ first: [moving, ...staying] }), distOf({ first: staying, second: [moving] }));

  test('is raised when another Application takes an object', async () => {
    expect(await move(settings, [other])).toMatchObject([{ id: 'moved', change: 'moves from first to second' }]);
  });

  test('is not raised for an object that the old Application leaves alone', async () => {
    expect(await move(withSyncOptions(settings, 'Prune=false'), [other])).toEqual([]);
    expect(await move(withSyncOptions(settings, 'Prune=false,Delete=false'), [])).toEqual([]);
  });

  test('knows that Prune=false does not outlast the Application', async () => {
    expect(await move(withSyncOptions(settings, 'Prune=false'), [])).toMatchObject([{ id: 'moved' }]);
  });

  test('is not raised from plain manifests', async () => {
    expect(await between(manifestsDir(settings), distOf({ first: [settings] }))).toEqual([]);
  });
});

describe('never-pruned', () => {
  const project = { name: 'narrow', namespaces: [], clusterKinds: [], namespacedKinds: 'any' };
  const dist = (objects: object[], permit?: object) => distOf({ first: objects }, { argocd: { permit } }, { project });
  const elsewhere = { ...other, metadata: { name: 'other', namespace: 'team-a' } };
  const priority = object('scheduling.k8s.io/v1', 'PriorityClass', 'urgent', { value: 1 });

  test.each([
    [elsewhere, { namespaces: ['team-a'] }, "argocd: { permit: { namespaces: ['team-a'] } }"],
    [
      priority,
      { clusterKinds: ['PriorityClass.scheduling.k8s.io'] },
      "argocd: { permit: { clusterKinds: ['PriorityClass.scheduling.k8s.io'] } }",
    ],
  ])('is raised for the last of its namespace or kind, until it is permitted (%#)', async (last, permit, code) => {
    const old = dist([settings, last]);
    expect(await between(old, dist([settings]))).toMatchObject([{ id: 'never-pruned', code }]);
    expect(await between(old, dist([settings], permit))).toEqual([]);
  });

  test('is raised for a namespaced kind that a project lists no more', async () => {
    const narrow = (objects: object[]) =>
      distOf({ first: objects }, {}, { project: { ...project, namespacedKinds: [] } });
    expect(await between(narrow([settings, object('v1', 'ServiceAccount', 'a')]), narrow([settings]))).toMatchObject([
      { id: 'never-pruned', fix: expect.stringContaining('namespacedKinds') },
    ]);
  });

  test('is not raised while the project still permits it', async () => {
    expect(await between(dist([settings, other]), dist([settings]))).toEqual([]);
  });
});
