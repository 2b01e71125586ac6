import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { PassThrough } from 'node:stream';
import { ask } from '../../src/cli/ask';
import { readRoot } from '../../src/cluster/bootstrap/root';
import { snapshotOf } from '../../src/cluster/status/applications';
import { followWaves } from '../../src/cluster/status/follow';
import { checkSameInstallation } from '../../src/cluster/uninstall/applications';
import { deleteData, withoutSharedCrds } from '../../src/cluster/uninstall/data';
import { readPlan } from '../../src/dist/plan';
import { CRD, keyOf, parseKey } from '../../src/kubernetes/identity';
import { check } from '../../src/review/check/check';
import { readRootFile } from '../../src/dist/root-file';
import { distOf } from '../support/bare-dist';
import { writeFiles } from '../support/diff';
import { nodeArgs, ROOT } from '../support/process';

const settings = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a', namespace: 'a' } };
const plan = { root: 'root', argocd: { namespace: 'argocd' }, applications: [], objects: [] };

describe('deleting data', () => {
  const data = ['Namespace/ours', `${CRD}/locks.a.test`, `${CRD}/keys.a.test`, `${CRD}/doors.b.test`].map(parseKey);
  const held = (group, kind, namespace?) => ({
    apiVersion: `${group}/v1`,
    kind,
    metadata: { name: 'one', namespace, finalizers: ['test/hold'] },
  });
  const targetWith = (...objects): any => ({
    plan,
    cluster: {
      list: async (kinds) => objects.filter(({ kind }) => kinds.includes(`${kind.toLowerCase()}s.`)),
      get: async () => [],
      mergePatch: jest.fn(),
      delete: jest.fn(),
    },
  });

  test('takes every CRD whose objects go anyway', async () => {
    expect(await withoutSharedCrds(targetWith(held('a.test', 'Lock', 'ours')), data, () => {})).toEqual(data);
  });

  test.each(['theirs', undefined])("spares the group of someone else's object (namespace %s)", async (namespace) => {
    const target = targetWith(held('a.test', 'Lock', namespace), held('a.test', 'Key', 'ours'));
    const tell = jest.fn();
    const doomed = await withoutSharedCrds(target, data, tell);
    expect(doomed.map(keyOf)).toEqual(['Namespace/ours', `${CRD}/doors.b.test`]);
    expect(tell.mock.calls).toEqual([[expect.stringContaining('The CRDs of a.test stay: Lock/')]]);

    await deleteData(target, doomed, data.slice(1, 3), 0);
    expect(target.cluster.mergePatch.mock.calls.map(([kind]) => kind)).toEqual(['Key.a.test']);
  });
});

describe('readiness', () => {
  const isReady = async (comparedRevision, metadata = {}) => {
    const root = {
      metadata: { name: 'root', ...metadata },
      spec: { source: { targetRevision: 'main' } },
      status: {
        sync: { status: 'Synced', comparedTo: { source: { targetRevision: comparedRevision } } },
        health: { status: 'Healthy' },
      },
    };
    return (await snapshotOf({ plan, hub: { get: async () => [root] } } as any)).states[0]!.ready;
  };

  test('needs a status about the current source, and no deletion under way', async () => {
    expect(await isReady('main')).toBe(true);
    expect(await isReady('old')).toBe(false);
    expect(await isReady('main', { deletionTimestamp: '2026-01-01T00:00:00Z' })).toBe(false);
  });

  test('waiting tells why the cluster cannot be read', async () => {
    const tell = jest.fn();
    const hub = { get: () => Promise.reject(new Error('Unauthorized')) };
    expect(await followWaves({ plan, hub } as any, 0, tell)).toBe(false);
    expect(tell.mock.calls).toEqual([[expect.stringContaining('Unauthorized')]]);
  });
});

describe.each(['app-of-apps', 'single-application'])('uninstalling an %s', (topology) => {
  const installed = readRootFile(distOf({ first: [settings] }, { topology }));
  const hub = {
    get: async (resource) => installed.filter(({ kind }) => resource.startsWith(`${kind.toLowerCase()}s.`)),
  };
  const attempt = (argocd, layers = {}) => {
    const dist = distOf({ first: [settings], ...layers }, { topology, argocd });
    return checkSameInstallation({ dist, plan: readPlan(dist), hub } as any);
  };

  test.each([{ path: 'staging' }, { revision: 'staging' }, { repoUrl: 'https://git.test/staging.git' }])(
    'is refused with the folder of %j',
    (argocd) => expect(attempt(argocd)).rejects.toThrow(/Nothing was changed.*staging/),
  );

  test('is allowed with a later version of its own folder', async () => {
    const later = { second: [{ ...settings, metadata: { name: 'b', namespace: 'a' } }] };
    await expect(attempt({}, later)).resolves.toBeUndefined();
  });
});

test('an emptied root.yaml is refused', async () => {
  const dist = writeFiles([['root.yaml', '']], distOf({ first: [settings] }));
  await expect(check(dist)).rejects.toThrow('holds no Application');
  expect(() => readRoot({ dist } as any)).toThrow('holds no Application');
});

test('a question that the user closes is a refusal', async () => {
  const terminal = Object.assign(new PassThrough(), { isTTY: true });
  jest.spyOn(process, 'stdin', 'get').mockReturnValue(terminal as any);
  jest.spyOn(process.stderr, 'write').mockReturnValue(true);
  const answer = ask('Go ahead?', '--yes');
  terminal.end();
  await expect(answer).rejects.toThrow('Nothing was changed');
  jest.restoreAllMocks();
});

test('an interrupted bootstrap still reports, and no request can wait for ever', async () => {
  const path = ['spec', 'syncPolicy', 'retry', 'refresh'];
  const openAPIV3Schema = path.reduceRight((inner, field) => ({ properties: { [field]: inner } }), {});
  const script = `#!/bin/sh
echo "$2" >> "$0.log"
case "$*" in
  *"json configmap"*) echo '{"metadata":{"name":"argocd-cm"}}' ;;
  *"json customresourcedefinition"*) echo '${JSON.stringify({ spec: { versions: [{ schema: { openAPIV3Schema } }] } })}' ;;
esac
`;
  const bin = writeFiles([['kubectl', script]]);
  chmodSync(join(bin, 'kubectl'), 0o755);
  const args = ['bootstrap', distOf({ first: [settings] }), '--context=a', '--yes', '--wait', '--format=json'];
  const child = spawn(process.execPath, [...nodeArgs('src/cli/main.ts'), ...args], {
    cwd: ROOT,
    env: { ...process.env, PATH: bin + delimiter + process.env.PATH },
  });
  let stdout = '';
  child.stdout.on('data', (chunk) => (stdout += chunk));
  child.stderr.on('data', (chunk) => /Done: create the Application/.test(chunk) && child.kill('SIGINT'));

  expect(await once(child, 'close')).toEqual([null, 'SIGINT']);
  expect(JSON.parse(stdout)).toMatchObject({ logins: [], done: expect.arrayContaining([expect.any(String)]) });
  const calls = readFileSync(join(bin, 'kubectl.log'), 'utf8').trim().split('\n');
  expect(calls.filter((call) => !call.includes('--request-timeout='))).toEqual([]);
}, 60_000);
