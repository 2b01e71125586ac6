// What `rotate` sends, on real servers. The cluster around them is in memory, so it can be cut off after every call.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { KubeflowProps } from '../../../src';
import { MemoryCluster } from '../../support/memory-cluster';
import { render } from '../../support/render';
import { ROOT } from '../../support/scripts';
import { MySql, Postgres, SeaweedFs, type Server } from '../support/servers';

jest.setTimeout(15 * 60_000);

const only = ['pipelines', 'katib', 'model-registry', 'model-catalog'] as const;
const installation = render({ components: { only } });

let running: Server | undefined;
afterEach(() => running?.stop());

interface Setup {
  readonly rendered?: typeof installation;
  /** Changes the cluster before any pod starts. */
  readonly prepare?: (cluster: MemoryCluster) => void;
}

async function start<S extends Server>(Kind: new (container: any) => S, secret: string, setup: Setup = {}) {
  const { plan, objects } = setup.rendered ?? installation;
  const cluster = new MemoryCluster(plan, objects);
  setup.prepare?.(cluster);
  const use = plan.secrets!.find(({ key }) => key.endsWith(`/${secret}`))!;
  const { workload, userKey, passwordKey } = use.server!;
  const [kind, , name] = workload.split('/') as [string, string, string];
  const server = new Kind(cluster.find(kind, name).spec.template.spec.containers[0]);
  running = server;
  cluster.programs.set(name, server);
  const readers = use.readers!.map((key) => key.split('/')[2]!);
  for (const reader of readers) await cluster.startPod(reader);

  const login = () =>
    [userKey ? cluster.values(secret)[userKey]! : 'root', cluster.values(secret)[passwordKey]!] as const;
  const holders = (password: string) =>
    readers.filter((reader) => Object.values(cluster.pods.get(reader)!).includes(password));
  return { cluster, server, name, readers, login, holders };
}

interface Expectations {
  readonly holdsBoth?: boolean;
  /** Checks more after each finished rotation. */
  readonly afterwards?: (former: readonly [string, string]) => Promise<void>;
}

/** Rotates once for each call, cut off after that call and then run again. */
async function interruptEverywhere(
  site: Awaited<ReturnType<typeof start>>,
  secret: string,
  { holdsBoth = true, afterwards }: Expectations = {},
) {
  const { cluster, server, name, readers, login, holders } = site;
  // MySQL's probes log in with its pod's password. SeaweedFS's use no key.
  const isClient = (reader: string) => reader !== name || server instanceof MySql;
  for (let calls = 1; ; calls++) {
    const former = login();
    const isFinished = await cluster.rotate(secret, { calls });
    if (!isFinished) {
      // Nobody is locked out meanwhile: neither a pod that runs, nor one that starts now.
      const inUse = [...(holders(former[1]).some(isClient) ? [former] : []), ...(login()[1] ? [login()] : [])];
      for (const each of holdsBoth ? inUse : []) expect([calls, await server.admits(...each)]).toEqual([calls, true]);
      await cluster.rotate(secret);
    }
    expect([calls, await server.admits(...login()), await server.admits(...former)]).toEqual([calls, true, false]);
    expect(holders(login()[1])).toEqual(readers);
    expect(cluster.find('secret', `${secret}.rotation`)).toBeUndefined();
    for (const password of [former[1], login()[1]]) expect(cluster.calls.join()).not.toContain(password);
    await afterwards?.(former);
    if (isFinished) return expect(calls).toBeGreaterThan(5);
  }
}

const withoutRecipes = ({ plan, objects }: typeof installation) => {
  const existing = { ...plan, credentials: plan.credentials.map((each) => ({ ...each, generate: undefined })) };
  const secrets = new MemoryCluster(plan, []).objects;
  return { ...installation, plan: existing, objects: [...objects, ...secrets] };
};

describe('MySQL', () => {
  test("Pipelines' is interrupted after each call, and keeps its plugin", async () => {
    const site = await start(MySql, 'mysql-secret');
    await interruptEverywhere(site, 'mysql-secret');
    const accounts = "SELECT host, plugin, user_attributes FROM mysql.user WHERE user = 'root' ORDER BY host";
    expect(await site.server.query(site.login()[1], accounts)).toBe(
      '%\tmysql_native_password\tNULL\nlocalhost\tmysql_native_password\tNULL\n',
    );
  });

  test("Katib's, which has the default plugin, is interrupted after each call", async () => {
    await interruptEverywhere(await start(MySql, 'katib-mysql-secrets'), 'katib-mysql-secrets');
  });

  test("Model Registry's is interrupted after each call", async () => {
    await interruptEverywhere(await start(MySql, 'model-registry-db-secrets'), 'model-registry-db-secrets');
  });

  test('a lost Secret is made anew while the server runs', async () => {
    const { cluster, server, login } = await start(MySql, 'mysql-secret');
    const lost = login();
    await cluster.delete('secret', ['mysql-secret']);
    await cluster.rotate('mysql-secret');
    expect(login()[0]).toBe('root');
    expect([await server.admits(...login()), await server.admits(...lost)]).toEqual([true, false]);
  });

  test("upstream's, which has no password and reads no Secret, gets one", async () => {
    const { cluster, server, login } = await start(MySql, 'mysql-secret', {
      prepare(upstream) {
        upstream.setValues('mysql-secret', { password: '' });
        delete upstream.find('deployment', 'mysql').spec.template.spec.containers[0].env;
      },
    });
    expect(await server.admits('root', '')).toBe(true);
    expect(await cluster.rotate('mysql-secret', { calls: 4 })).toBe(false);
    await cluster.rotate('mysql-secret');
    expect([await server.admits(...login()), await server.admits('root', '')]).toEqual([true, false]);
  });

  test("follows the user's Secret, also back to the former value, and stops if it cannot log in", async () => {
    const secret = 'model-registry-db-secrets';
    const { cluster, server, name, login } = await start(MySql, secret, { rendered: withoutRecipes(installation) });
    const change = (password: string) => cluster.setValues(secret, { MYSQL_ROOT_PASSWORD: password });
    const admitted = (...passwords: string[]) => Promise.all(passwords.map((each) => server.admits('root', each)));
    const [first, second] = [login()[1], '$(a)`b`%#-*&'];

    change(second);
    await cluster.rotate(secret, { calls: 3 });
    expect(await admitted(first, second)).toEqual([true, true]);
    change(first);
    await cluster.rotate(secret);
    expect(await admitted(first, second)).toEqual([true, false]);
    change(second);
    await cluster.rotate(secret);
    expect(await admitted(first, second)).toEqual([false, true]);

    change('third');
    await cluster.startPod(name);
    cluster.calls.length = 0;
    await expect(cluster.rotate(secret)).rejects.toThrow('takes neither the password in the Secret');
    expect(cluster.calls.filter((call) => call.startsWith('restart'))).toEqual([]);
  });
});

test('PostgreSQL is interrupted after each call', async () => {
  await interruptEverywhere(await start(Postgres, 'model-catalog-postgres'), 'model-catalog-postgres', {
    holdsBoth: false,
  });
});

describe('SeaweedFS', () => {
  const SECRET = 'mlpipeline-minio-artifact';
  const OBJECT = 'http://127.0.0.1:8333/mlpipeline/shared/kept';
  /** The S3 port answers before the volumes have registered. */
  const PATIENT = ['--retry', '30', '--retry-delay', '2', '--retry-all-errors'];
  const unrepaired = { 'object-store': false };

  /** Does what the profile hook does for team-a. */
  async function profileKey(server: SeaweedFs, admin: readonly [string, string]) {
    const answer = await server.iam(...admin, 'CreateAccessKey&UserName=team-a');
    const Resource = ['shared', 'private-artifacts/team-a'].map((folder) => `arn:aws:s3:::mlpipeline/${folder}/*`);
    const Statement = [{ Effect: 'Allow', Action: ['s3:Put*', 's3:Get*', 's3:List*'], Resource }];
    const policy = encodeURIComponent(JSON.stringify({ Version: '2012-10-17', Statement }));
    await server.iam(...admin, `PutUserPolicy&UserName=team-a&PolicyName=team-a&PolicyDocument=${policy}`);
    return [/<AccessKeyId>(.*?)</.exec(answer)![1]!, /<SecretAccessKey>(.*?)</.exec(answer)![1]!] as const;
  }

  test.each<[string, Partial<KubeflowProps>]>([
    ['repaired', {}],
    ["with upstream's start script", { repairs: unrepaired }],
    ['in a version whose IAM port reads keys only as it starts', { release: '26.03', repairs: unrepaired }],
  ])("%s, it is interrupted after each call, and keeps its objects and a profile's key", async (_, props) => {
    const site = await start(SeaweedFs, SECRET, {
      rendered: render({ components: { only: ['pipelines'] }, ...props }),
    });
    const { server, login } = site;
    const first = login();
    await server.request(...first, OBJECT, ...PATIENT, '-X', 'PUT', '--data-binary', 'artifact');
    const team = await profileKey(server, first);

    await interruptEverywhere(site, SECRET, {
      async afterwards(former) {
        expect(await server.iam(...login(), 'ListUsers')).toContain('team-a');
        await expect(server.iam(...former, 'ListUsers')).rejects.toThrow('403');
      },
    });
    for (const key of [login(), team]) expect(await server.request(...key, OBJECT, ...PATIENT)).toBe('artifact');
  });

  test("the manual's command ends a profile's key, and the hook can make another", async () => {
    const { server, login } = await start(SeaweedFs, SECRET);
    await server.request(...login(), OBJECT, ...PATIENT, '-X', 'PUT', '--data-binary', 'artifact');
    const read = (key: readonly [string, string]) => server.request(...key, OBJECT).catch(String);
    const eventually = (key: readonly [string, string], answer: string) =>
      server.until(async () => (await read(key)).includes(answer));
    const former = await profileKey(server, login());
    await eventually(former, 'artifact');

    const page = readFileSync(join(ROOT, 'docs/tasks/offboard.md'), 'utf8');
    await server.exec(['weed', 'shell'], `${/echo '(s3.configure .*?)'/.exec(page)![1]}\n`);
    await eventually(former, '403');
    await eventually(await profileKey(server, login()), 'artifact');
    expect(await read(former)).toContain('403');
  });

  test("a profile's key loads a model as KServe does, and reads no other profile's", async () => {
    const { server, login } = await start(SeaweedFs, SECRET);
    const bucket = 'http://127.0.0.1:8333/mlpipeline';
    const folderOf = (profile: string) => `private-artifacts/${profile}/iris`;
    const modelOf = (profile: string) => `${bucket}/${folderOf(profile)}/model`;
    const listing = (prefix: string) => `${bucket}?encoding-type=url&prefix=${encodeURIComponent(prefix)}`;
    for (const profile of ['team-a', 'team-b'])
      await server.request(...login(), modelOf(profile), '-X', 'PUT', '--data-binary', profile);
    const key = await profileKey(server, login());
    const ask = (url: string, ...args: string[]) => server.request(...key, url, ...args).catch(String);
    await server.until(async () => (await ask(modelOf('team-a'))) === 'team-a');

    // From 0.18 it starts with HeadBucket.
    expect(await ask(bucket, '-I')).toContain('200 OK');
    expect(await ask(listing(folderOf('team-a')))).toContain('model</Key>');
    expect(await ask(modelOf('team-a'), '-I')).toContain('200 OK');
    for (const url of [bucket, listing(folderOf('team-b')), modelOf('team-b')])
      expect([url, await ask(url)]).toEqual([url, expect.stringContaining('403')]);
  });

  test("follows the user's Secret when only the secret key changes", async () => {
    const { cluster, server, login } = await start(SeaweedFs, SECRET, { rendered: withoutRecipes(installation) });
    const former = login();
    cluster.setValues(SECRET, { secretkey: 'wJalr/K7+second' });
    await cluster.rotate(SECRET);
    expect([await server.admits(...login()), await server.admits(...former)]).toEqual([true, false]);
  });
});
