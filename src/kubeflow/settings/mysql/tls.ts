// Each client's own way to TLS. None of them falls back on a plain connection.

import { jsonPatch, mainContainer, patchContainer, patchPod, setEnv } from '../../../upstream/edits';
import type { Release } from '../../../upstream/release';
import type { Shipped } from '../../../upstream/shipped';
import { UserError } from '../../../util/errors';
import type { Change } from '../../setting';
import { requireSecret, type SecretKeyRef } from '../shared/secret-ref';
import type { MysqlSettings } from './props';
import { TUNNEL_PROGRAM } from './tunnel-program';
import { usersOf } from './users';

const [VOLUME, FOLDER, FILE] = ['mysql-ca', '/etc/mysql-ca', 'ca.crt'];
const CA_PATH = `${FOLDER}/${FILE}`;
const MOUNT = { name: VOLUME, mountPath: FOLDER, readOnly: true };

type Server = MysqlSettings['pipelines'];

function* addAuthority(client: Shipped, ca: SecretKeyRef): Iterable<Change> {
  yield requireSecret(client.facts.namespace!, ca);
  const secret = { secretName: ca.name, items: [{ key: ca.key, path: FILE }] };
  yield patchPod(client, { volumes: [{ name: VOLUME, secret }] });
}

/** A Go program adds SSL_CERT_FILE to the authorities in /etc/ssl/certs, so it still reaches S3. */
export function* trust(client: Shipped, ca: SecretKeyRef): Iterable<Change> {
  yield* addAuthority(client, ca);
  yield patchContainer(client, { volumeMounts: [MOUNT] });
  yield setEnv(client, { SSL_CERT_FILE: CA_PATH });
}

export const REGISTRY_TLS_FLAGS = [
  `--embedmd-database-ssl-root-cert=${CA_PATH}`,
  '--embedmd-database-ssl-verify-server-cert=true',
];

/**
 * Katib has no option for TLS, but puts the database's name into its connection string as it is, and adds
 * `?timeout=5s`. That becomes a second choice of character set here, which the driver never gets to.
 */
export const katibOverTls = (database: string): string => `${database}?tls=true&timeout=5s&charset=utf8mb4,`;

const TUNNEL_PORT = '3306';

/**
 * ML Metadata's own TLS accepts any certificate, and refuses even a right one if told to check. So it connects through
 * a sidecar, for which the UI's image has Node.
 */
function* tunnel(release: Release, client: Shipped, server: Server, ca: SecretKeyRef): Iterable<Change> {
  const env = { MYSQL_HOST: server.host, MYSQL_PORT: String(server.port), TUNNEL_PORT, SSL_CERT_FILE: CA_PATH };
  const probe = `require('node:net').connect(${TUNNEL_PORT}, '127.0.0.1', () => process.exit())`;
  const sidecar = {
    name: 'mysql-tls',
    image: mainContainer(release.role('pipelines.ui')).image,
    restartPolicy: 'Always',
    command: ['node', '-e', TUNNEL_PROGRAM],
    env: Object.entries(env).map(([name, value]) => ({ name, value })),
    volumeMounts: [MOUNT],
    startupProbe: {
      exec: { command: ['node', '-e', probe] },
      periodSeconds: 2,
      timeoutSeconds: 5,
      failureThreshold: 30,
    },
    resources: { requests: { cpu: '10m', memory: '96Mi' } },
    securityContext: {
      allowPrivilegeEscalation: false,
      capabilities: { drop: ['ALL'] },
      runAsNonRoot: true,
      runAsUser: 1000,
      seccompProfile: { type: 'RuntimeDefault' },
    },
  };
  yield* addAuthority(client, ca);
  const merge = { spec: { template: { spec: { initContainers: [sidecar] } } } };
  yield { type: 'patch', object: client, patch: { type: 'merge', merge, borrowsImages: true } };
  yield setEnv(client, { MYSQL_HOST: '127.0.0.1', MYSQL_PORT: TUNNEL_PORT });
}

const DRIVER_OPTIONS = JSON.stringify({ tls: 'true' });

export function* pipelinesOverTls(release: Release, server: Server, ca: SecretKeyRef): Iterable<Change> {
  const clientsOf = (database: string): Shipped[] => usersOf(release, release.role('pipelines.settings'), database);
  const api = release.role('pipelines.api');
  const [caches, metadataServers] = [clientsOf('cacheDb'), clientsOf('mlmdDb')];
  const known = [api, ...caches, ...metadataServers, ...release.installed('pipelines.database')];
  const stranger = usersOf(release, release.role('pipelines.databaseLogin')).find((each) => !known.includes(each));
  if (stranger)
    throw new UserError(
      `mysql.pipelines.tls: ${stranger.facts.name} in Kubeflow ${release.name} also logs in to MySQL, and would do so ` +
        'without TLS. Drop the setting, and patch the clients yourself.',
    );
  for (const client of [api, ...caches]) yield* trust(client, ca);

  yield setEnv(api, { DBCONFIG_MYSQLCONFIG_EXTRAPARAMS: DRIVER_OPTIONS });
  const path = '/spec/template/spec/containers/0/args/-';
  for (const cache of caches) yield jsonPatch(cache, { op: 'add', path, value: `--db_extra_params=${DRIVER_OPTIONS}` });
  for (const client of metadataServers) yield* tunnel(release, client, server, ca);
}
