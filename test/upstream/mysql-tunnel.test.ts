import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { TLSSocket } from 'node:tls';
import { TUNNEL_PROGRAM } from '../../src/kubeflow/settings/mysql/tunnel-program';
import { issueCertificate, type KeyPair } from '../lab/pki';
import { scratchDir } from '../support/process';

const packet = (sequence: number, body: string) =>
  Buffer.from([body.length, 0, 0, sequence, ...Buffer.from(body, 'latin1')]);
const [PLAIN, SECURE] = ['\x01\x00', '\x01\x08'].map((flags) => flags.padEnd(32, '\0')) as [string, string];
const next = async (socket: Socket): Promise<Buffer> => (await once(socket, 'data'))[0];

const [authority, other] = ['ours', 'other'].map((commonName) => issueCertificate({ commonName, isCA: true }));
const intermediate = issueCertificate({
  commonName: 'issuing',
  isCA: true,
  issuer: issueCertificate({ commonName: 'unlisted root', isCA: true }),
});
const certificate = (issuer: KeyPair | undefined, host: string) =>
  issueCertificate({ commonName: 'db', hosts: [host], issuer });

const database = createServer({ pauseOnConnect: true });
let tunnel: ChildProcess;
let port: number;

beforeAll(async () => {
  await once(database.listen(0, '127.0.0.1'), 'listening');
  const SSL_CERT_FILE = join(scratchDir(), 'ca.crt');
  writeFileSync(
    SSL_CERT_FILE,
    `${authority!.cert}# A bundle from Windows\n${intermediate.cert}`.replaceAll('\n', '\r\n'),
  );
  const MYSQL_PORT = String((database.address() as AddressInfo).port);
  const env = { MYSQL_HOST: '127.0.0.1', MYSQL_PORT, TUNNEL_PORT: '0', SSL_CERT_FILE };
  tunnel = spawn(process.execPath, ['-e', TUNNEL_PROGRAM], { env, stdio: ['ignore', 'pipe', 'ignore'] });
  port = Number(/\d+/.exec(String(await once(tunnel.stdout!, 'data'))));
});
afterAll(() => {
  tunnel.kill();
  database.close();
});

/** Plays both ends up to the request for TLS. The greeting comes in two pieces. */
async function logIn() {
  const client = connect(port, '127.0.0.1');
  const [server]: Socket[] = await once(database, 'connection');
  const greeting = packet(0, 'greeting');
  server!.write(greeting.subarray(0, 2), () => setTimeout(() => server!.write(greeting.subarray(2)), 20));
  expect(await next(client)).toEqual(greeting);
  client.write(packet(1, `${PLAIN}login`));
  await once(server!, 'readable');
  expect(server!.read(36)).toEqual(packet(1, SECURE));
  return { client, server: server! };
}

test('a login that switches its method, and then queries, goes over TLS with the numbers that each end expects', async () => {
  const { client, server: plain } = await logIn();
  const server = new TLSSocket(plain, { isServer: true, ...certificate(authority, '127.0.0.1') });
  expect(await next(server)).toEqual(packet(2, `${SECURE}login`));
  for (const [from, to, sent, arrives, body] of [
    [server, client, 3, 2, '\xfeswitch'],
    [client, server, 3, 4, 'proof'],
    [server, client, 5, 4, '\x00ok'],
    [client, server, 0, 0, 'query'],
    [server, client, 1, 1, 'rows'],
  ] as const) {
    from.write(packet(sent, body));
    expect(await next(to)).toEqual(packet(arrives, body));
  }
  server.end();
  expect(await buffer(client)).toHaveLength(0);
});

test('an intermediate authority is enough, as for the other clients', async () => {
  const { client, server: plain } = await logIn();
  const server = new TLSSocket(plain, { isServer: true, ...certificate(intermediate, '127.0.0.1') });
  expect(await next(server)).toEqual(packet(2, `${SECURE}login`));
  client.destroy();
  server.destroy();
});

test.each([
  ['another authority', () => certificate(other, '127.0.0.1')],
  ['another name', () => certificate(authority, '127.0.0.2')],
  ['no TLS', () => undefined],
])('a server with %s never sees the login', async (_, keys) => {
  const { client, server: plain } = await logIn();
  const own = keys();
  const server = own ? new TLSSocket(plain, { isServer: true, ...own }) : plain;
  if (!own) server.write(packet(2, '\xffbad handshake'));
  let seen = '';
  server.on('error', () => {}).on('data', (bytes) => (seen += String(bytes)));
  const closed = new Promise((resolve) => server.on('close', resolve));
  expect(await buffer(client)).toHaveLength(0);
  await closed;
  expect(seen).not.toContain('login');
});
