// `rotate` against Argo CD. The lab has no containers, so a `kubectl` of ours runs what `exec` asks for beside a real MySQL.
import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { compareSync } from 'bcryptjs';
import { decode } from '../../lab';
import { nodeArgs, ROOT } from '../../support/scripts';
import { toolPath } from '../../support/tools';
import { expectNoDrift } from '../support/install';
import { MySql } from '../support/servers';
import { MINUTES, useSite } from '../support/site';

jest.setTimeout(5 * MINUTES);

const site = useSite();
const props = { waves: 'compact', components: { only: ['katib'] } } as const;
const SECRET = 'katib-mysql-secrets';

let database: MySql;
let shims: string;

const valueOf = async (namespace: string, name: string, key: string) =>
  decode((await site().lab.get('v1/secrets', name, namespace))!.data[key]);
const password = () => valueOf('kubeflow', SECRET, 'MYSQL_ROOT_PASSWORD');
const podNames = async () => (await site().lab.list('v1/pods')).map(({ metadata }) => metadata.name).sort();
/** The Deployments that have new pods. */
const newSince = async (before: string[]) => [
  ...new Set((await podNames()).filter((name) => !before.includes(name)).map((name) => name.replace(/-\w+-\w+$/, ''))),
];
const userWrites = () =>
  site()
    .lab.writes()
    .filter(({ actor }) => actor === 'user');

function rotate(name: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  const { lab, dist } = site();
  return lab.run(process.execPath, [...nodeArgs('src/cli/main.ts'), 'rotate', name, dist, ...args], {
    cwd: ROOT,
    env: { PATH: `${shims}${delimiter}${lab.env.PATH}`, ...env },
  });
}

beforeAll(async () => {
  const { lab } = site();
  site().publish(props);
  await site().bootstrap();
  await site().converged(undefined, 4 * MINUTES);

  const server = await lab.get('apps/v1/deployments', 'katib-mysql', 'kubeflow');
  database = new MySql(server!.spec.template.spec.containers[0]);
  await database.start({ MYSQL_ROOT_PASSWORD: await password() });
  shims = lab.scratchDir();
  // The real kubectl takes every `exec` as far as the API server, which has no kubelet to call.
  const kubectl = `#!/bin/sh
case " $* " in
*" exec "*)
  ${toolPath('kubectl')} "$@" </dev/null 2>/dev/null
  while [ "$1" != -- ]; do shift; done; shift
  PATH=${database.env.PATH} exec "$@" ;;
*" $KILL_AT "*) kill -KILL $PPID; exit 1 ;;
esac
exec ${toolPath('kubectl')} "$@"
`;
  writeFileSync(join(shims, 'kubectl'), kubectl, { mode: 0o755 });
}, 5 * MINUTES);

afterAll(() => database?.stop());

test('it asks first', async () => {
  const before = userWrites().length;
  expect(await rotate(SECRET, [])).toMatchObject({ code: 2, stderr: expect.stringContaining('Pass --yes') });
  expect(await rotate(SECRET, ['--dry-run'])).toMatchObject({ code: 0, stdout: expect.stringContaining('Would:') });
  expect(userWrites()).toHaveLength(before);
});

test("a database's password changes, though the first run is killed", async () => {
  const { lab } = site();
  const [former, pods] = await Promise.all([password(), podNames()]);
  const killed = await rotate(SECRET, ['--yes'], { KILL_AT: 'katib-db-manager' });
  expect(killed.code).toBe(-1);
  const next = await password();
  expect(next).not.toBe(former);
  expect([await database.admits('root', former), await database.admits('root', next)]).toEqual([true, true]);
  expect(await newSince(pods)).toEqual(['katib-mysql']);

  const again = await rotate(SECRET, ['--yes', '--format=json']);
  expect([again.code, again.stderr]).toEqual([0, expect.stringContaining('Rotated')]);
  expect(JSON.parse(again.stdout)).toMatchObject({ resumed: true, logins: [] });
  expect(await lab.get('v1/secrets', SECRET, 'kubeflow')).toMatchObject({ immutable: true });
  expect([await database.admits('root', former), await database.admits('root', await password())]).toEqual([
    false,
    true,
  ]);
  expect(await newSince(pods)).toEqual(['katib-db-manager', 'katib-mysql']);
  expect(await lab.get('v1/secrets', `${SECRET}.rotation`, 'kubeflow')).toBeUndefined();
  for (const value of [former, next]) expect(JSON.stringify([killed, again])).not.toContain(value);

  const execs = lab.writes().filter(({ subresource }) => subresource === 'exec');
  expect(execs[0]).toMatchObject({ namespace: 'kubeflow', name: expect.stringMatching(/^katib-mysql-/) });
});

test("a user's password and the client secret change", async () => {
  const pods = await podNames();
  const [login] = JSON.parse((await rotate('admin@example.com', ['--yes', '--format=json'])).stdout).logins;
  expect(compareSync(login.password, await valueOf('auth', 'dex-user-258d8dc916db', 'hash'))).toBe(true);
  expect(await newSince(pods)).toEqual(['dex']);

  const client = () =>
    Promise.all([
      valueOf('auth', 'dex-oidc-client', 'OIDC_CLIENT_SECRET'),
      valueOf('oauth2-proxy', 'oauth2-proxy', 'client-secret'),
    ]);
  const [former] = await client();
  expect((await rotate('dex-oidc-client', ['--yes'])).code).toBe(0);
  const [inDex, inProxy] = await client();
  expect([inDex === former, inProxy]).toEqual([false, inDex]);
  expect(await newSince(pods)).toEqual(['dex', 'oauth2-proxy']);
});

test('the restarts are no drift, and a sync of a restarted workload does not undo them', async () => {
  const { lab } = site();
  await site().converged();
  const pods = await podNames();
  await expectNoDrift(site());
  const commit = await site().push(props, (kubeflow) =>
    kubeflow.object('Deployment', 'katib-db-manager').patch({ metadata: { labels: { touched: 'yes' } } }),
  );
  const isSynced = async () =>
    (await lab.get('apps/v1/deployments', 'katib-db-manager', 'kubeflow'))!.metadata.labels?.touched;
  await lab.waitFor(`${commit} to be synced`, isSynced);
  await site().converged();
  expect(await podNames()).toEqual(pods);
  expect((await site().report('status')).code).toBe(0);
  expect((await site().report('bootstrap', '--dry-run')).steps).toEqual([]);
});
