import { hasLabels } from '../../../kubernetes/selectors';
import { patchContainer, redirectReaders, remove, setData, setEnv } from '../../../upstream/edits';
import type { Release } from '../../../upstream/release';
import type { Shipped } from '../../../upstream/shipped';
import { type Change, needsOf, type Setting } from '../../setting';
import { requireSecret } from '../shared/secret-ref';
import { type MysqlProps, type MysqlSettings, mysqlSchema } from './props';
import { katibOverTls, pipelinesOverTls, REGISTRY_TLS_FLAGS, trust } from './tls';
import { usersOf } from './users';

// A bundled server's claim goes too, as it would never bind without a consumer. Argo CD leaves one that exists.
export const mysql: Setting<MysqlProps, typeof mysqlSchema> = {
  schema: mysqlSchema,
  needs: ({ pipelines, katib, modelRegistry }) =>
    needsOf(
      'ignore',
      ['mysql.pipelines', pipelines, 'pipelines'],
      ['mysql.katib', katib, 'katib'],
      ['mysql.modelRegistry', modelRegistry, 'model-registry'],
    ),
  *changes({ pipelines, katib, modelRegistry }, release) {
    if (pipelines && release.has('pipelines')) yield* connectPipelines(release, pipelines);
    if (katib && release.has('katib')) yield* connectKatib(release, katib);
    if (modelRegistry && release.has('model-registry')) yield* connectRegistry(release, modelRegistry);
  },
};

function* connectPipelines(release: Release, server: MysqlSettings['pipelines']): Iterable<Change> {
  const parts = ['', 'Service', 'Volume', 'Login', 'Account', 'MeshPolicy', 'MeshRoute'] as const;
  yield* release.installed(...parts.map((part) => `pipelines.database${part}` as const)).map(remove);
  const settings = release.role('pipelines.settings');
  yield requireSecret(settings.facts.namespace!, server.password);
  yield* redirectReaders(release, release.role('pipelines.databaseLogin'), {
    username: server.user,
    password: server.password,
  });
  const [host, port] = [server.host, String(server.port)];
  yield setData(settings, {
    mysqlHost: host,
    mysqlPort: port,
    // Before Pipelines 2.17, its programs read a second pair.
    ...(settings.facts.keys?.includes('dbHost') && { dbHost: host, dbPort: port }),
    pipelineDb: server.database,
    cacheDb: server.cacheDatabase,
    mlmdDb: server.metadataDatabase,
  });
  if (server.tls) yield* pipelinesOverTls(release, server, server.tls.ca);
}

function* connectKatib(release: Release, server: MysqlSettings['katib']): Iterable<Change> {
  yield* release
    .installed('katib.database', 'katib.databaseService', 'katib.databaseVolume', 'katib.databaseLogin')
    .map(remove);
  const client = release.role('katib.databaseClient');
  yield requireSecret(client.facts.namespace!, server.password);
  yield setEnv(client, {
    KATIB_MYSQL_DB_HOST: server.host,
    KATIB_MYSQL_DB_PORT: String(server.port),
    KATIB_MYSQL_DB_DATABASE: server.tls ? katibOverTls(server.database) : server.database,
    DB_USER: server.user,
    DB_PASSWORD: server.password,
  });
  if (server.tls) yield* trust(client, server.tls.ca);
}

function* connectRegistry(release: Release, server: MysqlSettings['modelRegistry']): Iterable<Change> {
  const settings = release.role('model-registry.databaseSettings');
  const [volume, login] = [release.role('model-registry.databaseVolume'), release.role('model-registry.databaseLogin')];
  const bundled = usersOf(release, volume);
  const serves = ({ facts }: Shipped): boolean =>
    facts.kind === 'Service' &&
    bundled.some((each) => facts.selector && hasLabels(each.facts.selector, facts.selector));
  const services = release.objects.filter((each) => each.component === volume.component && serves(each));
  yield* [...bundled, ...services, volume, login, settings].map(remove);

  yield requireSecret(login.facts.namespace!, server.password);
  for (const client of usersOf(release, login).filter((each) => !bundled.includes(each))) {
    const otherSettings = release.objects.filter(
      (each) => each.facts.kind === 'ConfigMap' && each !== settings && usersOf(release, each).includes(client),
    );
    yield setEnv(client, { MYSQL_USER: server.user, MYSQL_PASSWORD: server.password });
    yield patchContainer(client, {
      envFrom: otherSettings.map(({ facts }) => ({ configMapRef: { name: facts.name } })),
      args: [
        '--hostname=0.0.0.0',
        '--port=$(MODEL_REGISTRY_REST_SERVICE_PORT)',
        '--datastore-type=$(MODEL_REGISTRY_DATA_STORE_TYPE)',
        `--embedmd-database-dsn=$(MYSQL_USER):$(MYSQL_PASSWORD)@tcp(${server.host}:${server.port})/${server.database}?charset=utf8mb4`,
        ...(server.tls ? REGISTRY_TLS_FLAGS : []),
      ],
    });
    if (server.tls) yield* trust(client, server.tls.ca);
  }
}
