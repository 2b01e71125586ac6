import { join } from 'node:path';
import { withoutAccepted } from '../../../src/review/diff/accepted';
import { DANGER_RULES } from '../../../src/review/diff/dangers';
import { diff } from '../../../src/review/diff/diff';
import { distOf } from '../../support/bare-dist';
import { dangersOf, diffOf, manifestsDir, writeFiles } from '../../support/diff';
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
    'data-stranded',
    'format-reverted',
    'format-unreadable',
    'custom-field-changed',
    'moved',
    'never-pruned',
    'webhook-removed',
  ];
  expect(DANGER_RULES.map(({ id }) => id).sort()).toEqual(tested.sort());
});

describe('a program that converts its data', () => {
  const running = (image: string, source: object = { persistentVolumeClaim: { claimName: 'data' } }) => {
    const deployment: any = structuredClone(workload('Deployment', { app: 'a' }));
    deployment.spec.template.spec.containers[0].image = image;
    deployment.spec.template.spec.volumes = [{ name: 'data', ...source }];
    return [deployment];
  };
  const outcome = async (from: string, to: string, source?: object) => {
    const { steps, dangers } = (await diffOf(running(from, source), running(to, source))).installations[0]!;
    return [...steps, ...dangers.map(({ id }) => id)];
  };

  test.each([
    ['chrislusf/seaweedfs:4.00', 'ghcr.io/chrislusf/seaweedfs:4.34'],
    ['mirror.test/kubeflow/kfp-api-server:2.16.1', 'mirror.test/kubeflow/kfp-api-server:2.17.0'],
    ['mysql:8.0.46', 'mysql:8.4.11'],
    ['mysql:8', 'mysql:9-oracle'],
    ['mysql:5.7', 'mysql:8.0'],
    ['minio/minio:RELEASE.2024-01-05T22-17-24Z', 'minio/minio:RELEASE.2025-04-22T22-12-26Z'],
    ['mysql:8.0', 'registry.test/patched-db:8.4'],
    ['mariadb:10.11', 'mariadb:11.4'],
    ['mongo:6.0', 'bitnami/mongodb:7.0.5'],
  ])('needs a backup from %s to %s, and is a danger on the way back', async (old, current) => {
    expect(await outcome(old, current)).toEqual([expect.stringMatching(/^Before the merge, back up .*cannot undo/)]);
    expect(await outcome(current, old)).toEqual(['format-reverted']);
  });

  test.each([
    ['postgres:15-alpine', 'postgres:16.1', 'format-unreadable'],
    ['postgres:16.1', 'postgres:15', 'format-reverted'],
    ['pgvector/pgvector:pg16', 'pgvector/pgvector:pg15', 'format-reverted'],
    ['mysql:5.7', 'mysql:8.4', 'format-unreadable'],
    ['mysql:8.4', 'mariadb:11.4', 'format-unreadable'],
  ])('cannot go from %s to %s, unless its volume does not last', async (from, to, id) => {
    expect(await outcome(from, to)).toEqual([id]);
    expect(await outcome(from, to, { emptyDir: {} })).toEqual([]);
  });

  test.each([
    ['mysql:8.4', 'mysql:8.4.11'],
    ['mysql:8.4', 'mysql:8'],
    ['postgres:16.4', 'postgres:16.1'],
    ['nginx:1.27', 'nginx:1.25'],
  ])('needs nothing from %s to %s', async (from, to) => {
    expect(await outcome(from, to)).toEqual([]);
  });

  test("counts a StatefulSet's claims, but not for a client beside the server", async () => {
    const database = (server: string, client: string) => {
      const containers = [
        { name: 'server', image: server, volumeMounts: [{ name: 'data', mountPath: '/data' }] },
        { name: 'client', image: client },
      ];
      const volumeClaimTemplates = [{ metadata: { name: 'data' } }];
      return [workload('StatefulSet', { app: 'a' }, { volumeClaimTemplates, template: { spec: { containers } } })];
    };
    const current = database('mysql:8.4', 'mysql:8.4');
    expect(await idsOf(current, database('mysql:8.0', 'mysql:8.4'))).toEqual(['format-reverted']);
    expect(await idsOf(current, database('mysql:8.4', 'mysql:8.0'))).toEqual([]);
  });
});

describe('data-stranded', () => {
  const config = (data: object) => [object('v1', 'ConfigMap', 'settings', { data })];
  const program = (container: object) => [
    workload('Deployment', { app: 'a' }, { template: { spec: { containers: [{ name: 'a', ...container }] } } }),
  ];
  const env = (name: string, value: string) => program({ env: [{ name, value }] });
  const alias = (name: string, externalName: string) => [object('v1', 'Service', name, { spec: { externalName } })];

  test.each([
    [config({ bucketName: 'a' }), config({ bucketName: 'b' }), 'bucketName goes from a to b'],
    [env('MYSQL_HOST', 'a.test'), env('MYSQL_HOST', 'b.test'), 'MYSQL_HOST goes from a.test to b.test'],
    [env('GCS_BUCKET', 'a'), program({}), 'GCS_BUCKET no longer names a'],
    [program({ args: ['--db-name=a'] }), program({ args: ['--db-name', 'b'] }), 'db-name goes from a to b'],
    [config({ a: 's3:\n  endpoint: a:9000\n' }), config({ a: 's3:\n  endpoint: b\n' }), 's3.endpoint goes from a to b'],
    [env('DB_URL', 'mysql://u:hunter@a/x'), env('DB_URL', 'mysql://u:hunter@a/y'), 'DB_URL goes from a/x to a/y'],
    [config({ cacheDb: 'a', mlmdDb: 'b' }), config({ cacheDb: 'b', mlmdDb: 'b' }), 'cacheDb goes from a to b'],
    [env('STORE', 'jdbc:mysql://a/x'), env('STORE', 'jdbc:mysql://b/x'), 'STORE goes from a/x to b/x'],
    [config({ a: 'x=1\ndb.host = a\n' }), config({ a: 'x=2\ndb.host = b\n' }), 'db.host goes from a to b'],
    [program({ args: ['run --bucket=a -v'] }), program({ args: ['run --bucket="b"'] }), 'bucket goes from a to b'],
    [alias('mysql', 'a.test'), alias('mysql', 'b.test'), 'mysql.externalName goes from a.test to b.test'],
  ])('is raised (%#)', async (before, after, change) => {
    expect(await dangersOf(before, after)).toMatchObject([{ id: 'data-stranded', change }]);
  });

  test.each([
    ['a first bucket', program({}), env('GCS_BUCKET', 'a')],
    ['a renamed setting', config({ dbHost: 'a' }), config({ mysqlHost: 'a' })],
    ['a longer name of a Service', env('DB_HOST', 'mysql'), env('DB_HOST', 'mysql.kubeflow.svc.cluster.local')],
    ['a port, a login and options', env('DB_URL', 'mysql://a:$(A)@db/x'), env('DB_URL', 'mysql://b@db:3307/x?tls=1')],
    [
      "another of AWS's hosts",
      env('S3_ENDPOINT', 's3.amazonaws.com'),
      env('S3_ENDPOINT', 's3.eu-west-1.amazonaws.com'),
    ],
    ['a reference', env('DB_HOST', 'a'), program({ env: [{ name: 'DB_HOST', valueFrom: { configMapKeyRef: {} } }] })],
    ['an alias of another server', alias('smtp', 'a.test'), alias('smtp', 'b.test')],
    ["a script's variable", config({ a: 'x\nDB_HOST=$A\n' }), config({ a: 'x\nDB_HOST=$B\n' })],
    ['other settings', config({ smtpHost: 'a', rateBucket: '5' }), config({ smtpHost: 'b', rateBucket: '9' })],
  ])('is not raised for %s', async (_, before, after) => {
    expect(await idsOf(before, after)).toEqual([]);
  });

  test('is raised when a database leaves its claim, but not when another program does', async () => {
    const on = (image: string, claimName?: string) => {
      const volumes = [{ name: 'data', ...(claimName ? { persistentVolumeClaim: { claimName } } : { emptyDir: {} }) }];
      return [
        workload('Deployment', { app: 'a' }, { template: { spec: { containers: [{ name: 'a', image }], volumes } } }),
      ];
    };
    const stranded = [{ id: 'data-stranded', change: 'no longer mounts the claim old' }];
    expect(await dangersOf(on('postgres:15', 'old'), on('postgres:16', 'new'))).toMatchObject(stranded);
    expect(await dangersOf(on('mysql:8.4', 'old'), on('mysql:8.4'))).toMatchObject(stranded);
    expect(await idsOf(on('mysql:8.4'), on('mysql:8.4', 'new'))).toEqual([]);
    expect(await idsOf(on('nginx', 'old'), on('nginx', 'new'))).toEqual([]);
  });

  test('is raised when a database mounts another folder of its claim', async () => {
    const at = (subPath?: string) => {
      const containers = [
        { name: 'a', image: 'mysql:8.4', volumeMounts: [{ name: 'data', mountPath: '/a', subPath }] },
      ];
      const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }];
      return [workload('Deployment', { app: 'a' }, { template: { spec: { containers, volumes } } })];
    };
    expect(await idsOf(at(), at('mysql'))).toEqual(['data-stranded']);
    expect(await dangersOf(at('a'), at('b'))).toMatchObject([{ change: 'no longer mounts a of the claim data' }]);
    expect(await idsOf(at('a'), at('./a/'))).toEqual([]);
    expect(await idsOf(at(), at(''))).toEqual([]);
  });

  test('tells Services apart by the workloads behind them', async () => {
    const service = (name: string, app: string) => object('v1', 'Service', name, { spec: { selector: { app } } });
    const servers = ['x', 'y'].map((app) => workload('StatefulSet', { app }, {}, app));
    const using = (host: string) => [
      ...env('DB_HOST', host),
      ...servers,
      service('a', 'x'),
      service('b', 'x'),
      service('c', 'y'),
    ];
    expect(await idsOf(using('a'), using('b'))).toEqual([]);
    expect(await idsOf(using('a'), using('c'))).toEqual(['data-stranded']);
  });
});

describe('conversion-lost', () => {
  const webhook = {
    conversionReviewVersions: ['v1'],
    clientConfig: { service: { namespace: 'kubeflow', name: 'app' } },
  };
  const converted = (versions = ['v1', 'v2']) => crd(versions, { conversion: { strategy: 'Webhook', webhook } });
  const service = object('v1', 'Service', 'app', { spec: { selector: { app: 'a' }, ports: [{ port: 443 }] } });
  const server = workload('Deployment', { app: 'a' });
  const all = [converted(), service, server];
  const lost = async (before: object[], after: object[]) =>
    (await idsOf([...before, settings], [...after, settings])).includes('conversion-lost');

  test('is raised when the Service, its pods or the conversion goes', async () => {
    for (const after of [
      [converted(), server],
      [converted(), service],
      [crd(['v1', 'v2']), service, server],
    ])
      expect(await lost(all, after)).toBe(true);
  });

  test('is raised for a CRD that leaves Git and is kept, and for one whose file is the same', async () => {
    const dist = (...objects: object[]) => distOf({ first: [settings, ...objects] });
    for (const after of [dist(), dist(converted(), service)]) {
      expect((await between(dist(...all), after))[0]).toMatchObject({
        id: 'conversion-lost',
        object: expect.stringContaining('widgets.example.com'),
      });
    }
  });

  test('is not raised if the CRD goes too or has one version, or another workload serves it', async () => {
    expect(await lost(all, [])).toBe(false);
    expect(await lost([converted(['v1']), service, server], [converted(['v1'])])).toBe(false);
    expect(await lost(all, [converted(), service, workload('Deployment', { app: 'a' }, {}, 'renamed')])).toBe(false);
  });
});

test('a field that a CRD fixes cannot change, though it may come or be written out', async () => {
  const fixed = { type: 'string', 'x-kubernetes-validations': [{ rule: 'self == oldSelf' }] };
  const properties = { shape: fixed, colour: { ...fixed, default: 'red' }, size: { type: 'integer' } };
  const widgets = crd(['v1'], {}, { type: 'object', properties: { spec: { type: 'object', properties } } });
  const dist = (spec: object) => distOf({ first: [widgets, object('example.com/v1', 'Widget', 'a', { spec })] });
  expect(await between(dist({ shape: 'a' }), dist({ shape: 'b', colour: 'blue' }))).toMatchObject([
    { id: 'custom-field-changed', change: 'spec.colour and spec.shape change' },
  ]);
  expect(await between(dist({ size: 1 }), dist({ size: 2, shape: 'a', colour: 'red' }))).toEqual([]);
});

test('an earlier report accepts its own dangers and no other', async () => {
  const volume = (name: string) => ({ ...claim('1Gi'), metadata: { name } });
  const before = [volume('a'), volume('b')];
  const reportOf = (text: string) => join(writeFiles([['report.json', text]]), 'report.json');
  const earlier = reportOf(JSON.stringify(await diffOf(before, [volume('b')])));
  const later = await diffOf(before, [settings]);
  expect(withoutAccepted(later, earlier).installations).toMatchObject([
    { accepted: 1, dangers: [{ object: 'PersistentVolumeClaim/kubeflow/b' }] },
  ]);
  for (const text of ['', 'null', '{}']) expect(() => withoutAccepted(later, reportOf(text))).toThrow('--format json');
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
