// Each client's own way to TLS. None of them falls back on a plain connection.

import { jsonPatch, patchContainer, patchPod, setEnv } from '../../../upstream/edits';
import type { Release } from '../../../upstream/release';
import type { Shipped } from '../../../upstream/shipped';
import { UserError } from '../../../util/errors';
import type { Change } from '../../setting';
import { requireSecret, type SecretKeyRef } from '../shared/secret-ref';
import { usersOf } from './users';

const [VOLUME, FOLDER, FILE] = ['mysql-ca', '/etc/mysql-ca', 'ca.crt'];
const CA_PATH = `${FOLDER}/${FILE}`;

/** Mounts the authority. A Go program adds SSL_CERT_FILE to those in /etc/ssl/certs, so it still reaches S3. */
export function* trust(client: Shipped, ca: SecretKeyRef): Iterable<Change> {
  yield requireSecret(client.facts.namespace!, ca);
  const secret = { secretName: ca.name, items: [{ key: ca.key, path: FILE }] };
  yield patchPod(client, { volumes: [{ name: VOLUME, secret }] });
  yield patchContainer(client, { volumeMounts: [{ name: VOLUME, mountPath: FOLDER, readOnly: true }] });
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

/**
 * ML Metadata takes TLS only from a file, which must hold the password too. It gets that on its standard input, with
 * every byte of the login escaped. Without the type, a file that does not parse would mean no TLS.
 */
const METADATA_START = String.raw`escaped() { printf %s "$1" | od -An -v -to1 | tr -d '\n' | tr ' ' '\\'; }
exec /bin/metadata_store_server "$@" --metadata_source_config_type=config_file --metadata_store_server_config_file=/dev/stdin <<EOF
connection_config { mysql {
  host: "$MYSQL_HOST" port: $MYSQL_PORT database: "$MYSQL_DATABASE"
  user: "$(escaped "$DBCONFIG_USER")" password: "$(escaped "$DBCONFIG_PASSWORD")"
  ssl_options { ca: "${CA_PATH}" verify_server_cert: true }
} }
migration_options { enable_upgrade_migration: true }
EOF
`;

const DRIVER_OPTIONS = JSON.stringify({ tls: 'true' });

export function* pipelinesOverTls(release: Release, ca: SecretKeyRef): Iterable<Change> {
  const clientsOf = (database: string): Shipped[] => usersOf(release, release.role('pipelines.settings'), database);
  const api = release.role('pipelines.api');
  const [caches, metadataServers] = [clientsOf('cacheDb'), clientsOf('mlmdDb')];
  const clients = [api, ...caches, ...metadataServers];
  const known = [...clients, ...release.installed('pipelines.database')];
  const stranger = usersOf(release, release.role('pipelines.databaseLogin')).find((each) => !known.includes(each));
  if (stranger)
    throw new UserError(
      `mysql.pipelines.tls: ${stranger.facts.name} in Kubeflow ${release.name} also logs in to MySQL, and would do so ` +
        'without TLS. Drop the setting, and patch the clients yourself.',
    );
  for (const client of clients) yield* trust(client, ca);

  yield setEnv(api, { DBCONFIG_MYSQLCONFIG_EXTRAPARAMS: DRIVER_OPTIONS });
  const path = '/spec/template/spec/containers/0/args/-';
  for (const cache of caches) yield jsonPatch(cache, { op: 'add', path, value: `--db_extra_params=${DRIVER_OPTIONS}` });
  for (const server of metadataServers)
    yield patchContainer(server, { command: ['/bin/sh', '-c', METADATA_START, 'metadata_store_server'] });
}
