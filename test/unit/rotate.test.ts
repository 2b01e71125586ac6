import { compareSync } from 'bcryptjs';
import type { KubeflowProps, Plan } from '../../src';
import { parseKey } from '../../src/kubernetes/identity';
import { EXTERNAL_MYSQL } from '../support/external-data';
import { MemoryCluster } from '../support/memory-cluster';
import { RELEASES } from '../support/mirror';
import { createKubeflow } from '../support/synth';

const planOf = (props: Partial<KubeflowProps> = {}) => createKubeflow(props).kubeflow.synthesize().plan;
const plan = planOf();

function workload(key: string, secrets: readonly string[], pod: object = {}) {
  const { kind, namespace, name } = parseKey(key);
  const envFrom = secrets.map((secret) => ({ secretRef: { name: parseKey(secret).name } }));
  const template = { spec: { containers: [{ name: 'main', envFrom }], ...pod } };
  const status = { readyReplicas: 1 };
  return { apiVersion: 'apps/v1', kind, metadata: { namespace, name }, spec: { template }, status };
}

function clusterOf(of: Plan, ...more: object[]): MemoryCluster {
  const readBy = (key: string) => of.secrets!.filter(({ readers }) => readers?.includes(key)).map((use) => use.key);
  const readers = new Set(of.secrets!.flatMap((use) => use.readers ?? []));
  return new MemoryCluster(of, [...[...readers].map((key) => workload(key, readBy(key))), ...more]);
}

const secret = (name: string, data: object = {}) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { namespace: 'kubeflow', name },
  data,
});
const stepsOf = async (cluster: MemoryCluster, name: string) =>
  (await cluster.planRotation(name)).steps.map(({ description }) => description);

test.each(RELEASES)('on %s, the plan names the server of each Secret that a volume depends on', (release) => {
  const whole = planOf({ release, components: { 'model-registry': true, 'model-catalog': true } });
  const servers = whole.secrets!.flatMap(({ key, server }) => (server ? [{ ...parseKey(key), ...server }] : []));
  expect(servers.map(({ name, engine, workload: key }) => `${name} ${engine} ${parseKey(key).name}`)).toEqual([
    'katib-mysql-secrets mysql katib-mysql',
    'mlpipeline-minio-artifact seaweedfs seaweedfs',
    'model-catalog-postgres postgres model-catalog-postgres',
    'model-registry-db-secrets mysql model-registry-db',
    'mysql-secret mysql mysql',
  ]);
  expect(whole.credentials.filter(({ immutable }) => immutable).map(({ name, keys }) => [name, new Set(keys)])).toEqual(
    servers.map(({ name, userKey, passwordKey }) => [name, new Set([userKey ?? passwordKey, passwordKey])]),
  );
});

test('a database takes both passwords until it and its clients have restarted', async () => {
  const cluster = clusterOf(
    plan,
    workload('StatefulSet.apps/kubeflow/reports', ['Secret/kubeflow/katib-mysql-secrets']),
    workload('Deployment.apps/elsewhere/namesake', ['Secret/elsewhere/katib-mysql-secrets']),
    workload('Deployment.apps/kubeflow/puller', [], { imagePullSecrets: [{ name: 'katib-mysql-secrets' }] }),
  );
  expect(await stepsOf(cluster, 'katib-mysql-secrets')).toEqual([
    expect.stringContaining('keep the new values in the Secret kubeflow/katib-mysql-secrets.rotation'),
    'give Deployment/kubeflow/katib-mysql the new password, beside the former one',
    'change MYSQL_ROOT_PASSWORD in the Secret kubeflow/katib-mysql-secrets',
    'restart Deployment/kubeflow/katib-mysql',
    'restart Deployment/kubeflow/katib-db-manager',
    'restart StatefulSet/kubeflow/reports',
    'take the former password from Deployment/kubeflow/katib-mysql',
    'delete the Secret kubeflow/katib-mysql-secrets.rotation',
  ]);
  expect(cluster.calls).toEqual([]);
});

test.each([1, 2, 3, 4, 5])('cut off after %i calls, Dex and oauth2-proxy end up with one new secret', async (calls) => {
  const cluster = clusterOf(plan);
  const before = cluster.values('oauth2-proxy');
  expect(await cluster.rotate('dex-oidc-client', { calls })).toBe(false);
  expect((await cluster.planRotation('dex-oidc-client')).resumed).toBe(true);
  await cluster.rotate('dex-oidc-client');
  const shared = cluster.pods.get('dex')!.OIDC_CLIENT_SECRET;
  expect(shared).toMatch(/^[a-z\d]{32}$/i);
  expect(shared).not.toBe(before['client-secret']);
  expect(cluster.pods.get('oauth2-proxy')).toEqual({ ...before, 'client-secret': shared });
  expect(cluster.find('secret', 'dex-oidc-client.rotation')).toBeUndefined();
});

test('finishing one rotation does not undo another that shares a value with it', async () => {
  const cluster = clusterOf(plan);
  await cluster.rotate('dex-oidc-client', { calls: 2 });
  await cluster.rotate('oauth2-proxy');
  const cookie = cluster.values('oauth2-proxy')['cookie-secret'];
  await cluster.rotate('dex-oidc-client');
  expect(cluster.pods.get('oauth2-proxy')).toMatchObject({
    'cookie-secret': cookie,
    'client-secret': cluster.pods.get('dex')!.OIDC_CLIENT_SECRET,
  });
});

test("a user's password is shown, and never stored", async () => {
  const cluster = clusterOf(plan);
  await cluster.rotate('Admin@example.com', { calls: 2 });
  const stored = Object.values(cluster.values('dex-user-258d8dc916db.rotation')).join();
  expect(stored).not.toContain(cluster.logins[0]!.password);
  await cluster.rotate('admin@example.com');
  const { email, password } = cluster.logins.at(-1)!;
  expect(email).toBe('admin@example.com');
  expect(compareSync(password, cluster.pods.get('dex')!.hash!)).toBe(true);
});

test('a Secret that was deleted to be replaced comes back with what others put on it', async () => {
  const cluster = clusterOf(plan);
  const former = cluster.find('secret', 'oauth2-proxy');
  former.immutable = true;
  former.metadata.labels.backup = 'daily';
  former.metadata.annotations = { owner: 'ops', 'kubectl.kubernetes.io/last-applied-configuration': 'former values' };
  cluster.setValues('oauth2-proxy', { extra: 'kept', 'client-id': 'theirs' });
  await cluster.rotate('oauth2-proxy', { calls: 2 });
  expect(cluster.find('secret', 'oauth2-proxy')).toBeUndefined();
  await cluster.rotate('oauth2-proxy');
  const { metadata, immutable } = cluster.find('secret', 'oauth2-proxy');
  expect([metadata.labels.backup, metadata.annotations, immutable]).toEqual(['daily', { owner: 'ops' }, true]);
  expect(cluster.values('oauth2-proxy')).toMatchObject({ extra: 'kept', 'client-id': 'theirs' });
});

test('a reader that does not come back stops the rotation', async () => {
  const cluster = clusterOf(plan);
  cluster.broken.add('dex');
  await expect(cluster.rotate('dex-oidc-client', { timeoutMs: -1 })).rejects.toThrow(
    'Deployment/auth/dex is not Ready',
  );
  expect(cluster.find('secret', 'dex-oidc-client.rotation')).toBeDefined();
});

test('nothing starts while the server is down', async () => {
  const cluster = clusterOf(plan);
  cluster.find('deployment', 'mysql').status = {};
  await expect(cluster.rotate('mysql-secret')).rejects.toThrow(
    'kubeflow/mysql must take the new password, but it has no pod',
  );
  expect(cluster.calls).toEqual([]);
});

test("a server's refusal leaves the Secret alone, and does not repeat the password", async () => {
  const cluster = clusterOf(plan);
  const before = cluster.values('mysql-secret');
  cluster.programs.set('mysql', {
    start: async () => {},
    async exec(_, input) {
      if (input.includes('ALTER')) throw new Error(`ERROR 1064 near ${input.split('\n')[1]}`);
      if (!input.startsWith(before.password!)) throw new Error('ERROR 1045');
      return "'root'@'%'\t1\n";
    },
  });
  await expect(cluster.rotate('mysql-secret')).rejects.toThrow(/kubeflow\/mysql: ERROR 1064 .* IDENTIFIED BY '\*\*\*'/);
  expect(cluster.values('mysql-secret')).toEqual(before);
});

describe('a Secret that the user provides', () => {
  const external = planOf({ mysql: { katib: EXTERNAL_MYSQL.katib } });

  test('stays as it is, and its readers restart', async () => {
    const cluster = clusterOf(external, secret('db'));
    await cluster.rotate('db');
    expect(cluster.calls).toEqual(['restart katib-db-manager']);
  });

  test('must be there', () => expect(clusterOf(external).rotate('db')).rejects.toThrow('no Secret kubeflow/db, so'));

  const fetched = planOf({ secrets: { mode: 'external-secrets', store: 'vault' } });
  test.each(['', "a'b", 'a\\', 'a b', 'ab\n', 'a;b', 'a"b', 'é'])(
    'is not sent to a server if it is %j',
    async (value) => {
      const cluster = clusterOf(fetched, secret('katib-mysql-secrets'));
      cluster.setValues('katib-mysql-secrets', { MYSQL_ROOT_PASSWORD: value });
      await expect(cluster.rotate('katib-mysql-secrets')).rejects.toThrow('Use letters and digits');
      cluster.setValues('katib-mysql-secrets', { MYSQL_ROOT_PASSWORD: 'a+b/$' });
      expect((await stepsOf(cluster, 'katib-mysql-secrets'))[0]).toContain('give Deployment/kubeflow/katib-mysql');
    },
  );
});

test.each([
  ['mysql-secrte', 'Did you mean mysql-secret?'],
  ['bob@example.com', 'no Secret or user bob@example.com'],
  ['', 'Its credentials are dex-oidc-client, admin@example.com'],
])('refuses the name "%s"', (name, message) => expect(clusterOf(plan).rotate(name)).rejects.toThrow(message));

test.each<KubeflowProps['secrets']>([
  { mode: 'generated' },
  { mode: 'existing' },
  { mode: 'external-secrets', store: 'vault' },
])('restarts no server on the word of a plan of 0.3.0, which does not name them: %j', async (secrets) => {
  const current = planOf({ secrets });
  const { objects } = clusterOf(current, secret('mysql-secret'));
  const cluster = new MemoryCluster({ ...current, secrets: undefined }, objects);
  await expect(cluster.rotate('mysql-secret')).rejects.toThrow('Synthesize again');
  expect(cluster.calls).toEqual([]);
});

test('refuses to change a Secret whose server it does not know', async () => {
  const { kubeflow } = createKubeflow();
  const own = { namespace: 'kubeflow', name: 'own', keys: ['a'], generate: { a: { random: 'a' } }, claims: ['data'] };
  kubeflow.addCredential(own);
  await expect(clusterOf(kubeflow.synthesize().plan).rotate('own')).rejects.toThrow('does not know that server');
});
