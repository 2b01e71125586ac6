import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, get } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { UI_GUARD_PROGRAM } from '../../../src/upstream/repairs/ui-guard-program';
import { scratchDir } from '../../support/process';

/** Stands for the UI's server: it answers with the address that reached it. */
const ECHO = `const server = require('node:http').createServer((request, response) => response.end(request.url));
server.listen(0, '127.0.0.1', () => console.log(String(server.address().port)));`;

/** Stands for the API server, where Ann may view team-a and nothing else. */
const api = createServer(({ url, headers }, response) => {
  if (url!.includes('namespace=cut-off')) return void response.destroy();
  const allowed =
    headers['x-user'] === 'ann' && url === '/apis/v1beta1/auth?namespace=team-a&resources=VIEWERS&verb=GET';
  response.writeHead(url!.includes('namespace=broken') ? 500 : allowed ? 200 : 403).end();
});
let ui: ChildProcess;
let port: number;

beforeAll(async () => {
  await once(api.listen(0, '127.0.0.1'), 'listening');
  const file = join(scratchDir(), 'guard.cjs');
  writeFileSync(file, UI_GUARD_PROGRAM);
  const env = {
    ML_PIPELINE_SERVICE_HOST: '127.0.0.1',
    ML_PIPELINE_SERVICE_PORT: String((api.address() as AddressInfo).port),
    KUBEFLOW_USERID_HEADER: 'X-User',
    GCS_BUCKET: 'runs',
  };
  ui = spawn(process.execPath, ['--require', file, '-e', ECHO], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  port = Number(await once(ui.stdout!, 'data'));
});
afterAll(() => {
  ui.kill();
  api.close().closeAllConnections();
});

/** The address that the server got, or the status of the refusal. Unlike fetch, this sends a path as it is. */
async function ask(path: string, headers: Record<string, string> = { 'x-user': 'ann' }) {
  const [response] = await once(get({ host: '127.0.0.1', port, path, headers, agent: false }), 'response');
  const body = await text(response);
  return response.statusCode === 200 ? body : response.statusCode;
}

const preview = (key: string, source = 'minio') => `/pipeline/artifacts/get?source=${source}&bucket=b&key=${key}`;
const download = (key: string) => `/pipeline/artifacts/minio/b/${key}`;
const log = (namespace: string, pod = 'p-1') => `/pipeline/k8s/pod/logs?podname=${pod}&podnamespace=${namespace}`;
const forward = (host: string) => `/pipeline/apis/v1beta1/_proxy/${host}/tensorboard/viewer-0a/`;
const board = (namespace: string) => forward(`viewer-0a-service.${namespace}.svc.cluster.local:80`);
const [OWN, OTHER] = ['private-artifacts/team-a/x', 'private-artifacts/team-b/x'];

test.each([
  '/',
  '/apis/v1beta1/healthz',
  '/pipeline/apis/v2beta1/runs?namespace=team-b&filter=%7B%7D',
  '/ml_metadata.MetadataStoreService/GetArtifacts',
])('%s is left to the server, even with no user', async (path) => {
  expect(await ask(path, {})).toBe(path);
});

test.each([
  [
    `${preview(OWN, 's3')}&peek=256&namespace=kubeflow&providerInfo=%7B%7D&key=${OTHER}`,
    `${preview(encodeURIComponent(OWN), 's3')}&namespace=team-a&peek=256`,
  ],
  // Links on an artifact's own page name no namespace.
  [download(OWN), `${download(OWN)}?namespace=team-a`],
  [download('private/team-a/a%20b%3F/'), `${download('private/team-a/a%20b%3F/')}?namespace=team-a`],
  [`${log('team-a')}&runid=1&createdat=2026-01-31&podnamespace=team-b`, `${log('team-a')}&createdat=2026-01-31`],
  ['/k8s/pod/events?podname=p&podnamespace=team-a', '/k8s/pod/events?podname=p&podnamespace=team-a'],
  [board('team-a'), board('team-a')],
])("a member's %s arrives as %s", async (path, arrived) => {
  expect(await ask(path)).toBe(arrived);
  expect(await ask(path, { 'x-user': 'bob' })).toBe(403);
  expect(await ask(path, {})).toBe(401);
});

test.each([
  [`${preview(OTHER)}&namespace=team-a`, 403],
  [`${download(OTHER)}?namespace=team-a`, 403],
  [`/ARTIFACTS/minio/b/${OTHER}`, 403],
  [preview('private-artifacts/team-a'), 403],
  [preview('pipelines/team-a/x'), 403],
  ...['volume', 'http', 'https', 'gcs'].map((source) => [preview(OWN, source), 403] as [string, number]),
  [preview('private-artifacts//x'), 400],
  [preview('private-artifacts/team-a/../team-b/x'), 400],
  [download('private-artifacts/team-a/%2E%2E%2Fteam-b/x'), 400],
  [download('private-artifacts/team-a/%'), 400],
  [`/artifacts\\minio/b/${OTHER}`, 400],
  [`${download(OWN)}#`, 400],
  [`http://127.0.0.1${download(OTHER)}`, 400],
  [log('team-b'), 403],
  [log(''), 400],
  [log('team-a', '../team-b/p'), 400],
  [`${log('team-a')}&createdat=..-..-team`, 400],
  ['/k8s/pod?podname=p&podnamespace=team-b', 403],
  ['/k8s/other?podname=p&podnamespace=team-a', 404],
  [board('team-b'), 403],
  [forward('store.example.test:8888'), 403],
  [forward('viewer-0a-service.team-a.example.test:80'), 403],
  [forward('viewer-0a-service.team-a.svc.cluster.local:80@example.test'), 403],
  [download('private-artifacts/broken/x'), 503],
  [download('private-artifacts/cut-off/x'), 503],
])('%s is refused with %i', async (path, status) => {
  expect(await ask(path)).toBe(status);
});

test('a Referer that would have the request forwarded is checked like a path', async () => {
  const from = (page: string) => ask('/font.woff', { 'x-user': 'ann', referer: `https://example.test${page}` });
  expect(await from(board('team-a'))).toBe('/font.woff');
  expect(await from(board('team-b'))).toBe(403);
  expect(await from(forward('store.example.test:8888'))).toBe(403);
});

test("in Cloud Storage, only a profile's own objects in the one bucket are passed on, as bytes", async () => {
  const inGcs = (key: string, bucket = 'runs') => `/pipeline/artifacts/gcs/${bucket}/${key}`;
  const whole = `${inGcs(OWN)}?namespace=team-a&peek=${Number.MAX_SAFE_INTEGER}`;
  expect(await ask(inGcs(OWN))).toBe(whole);
  expect(await ask(`${inGcs(OWN)}?peek=0`)).toBe(whole);
  expect(await ask(`${inGcs(OWN)}?peek=256`)).toBe(`${inGcs(OWN)}?namespace=team-a&peek=256`);
  expect(await ask(inGcs(OTHER))).toBe(403);
  expect(await ask(inGcs(OWN, 'other'))).toBe(403);
  expect(await ask(inGcs('private-artifacts/team-*/x'))).toBe(400);
  expect(await ask(inGcs(`${OWN}*`))).toBe(400);
});
