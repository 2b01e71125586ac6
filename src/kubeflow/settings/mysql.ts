import { z } from 'zod';
import { dnsName } from '../../util/validate';
import { redirectReaders, remove, setData, setEnv } from '../../upstream/edits';
import type { Release } from '../../upstream/release';
import { type Change, needsOf, type Setting } from '../setting';
import { isReservedInMysql } from './shared/mysql-words';
import { requireSecret, type SecretKeyRef, secretKeyRefSchema } from './shared/secret-ref';

export interface MysqlServerProps {
  /** A host name or an IPv4 address. */
  readonly host: string;
  /** @default 3306 */
  readonly port?: number;
  readonly user: string;
  /** In the `kubeflow` namespace. */
  readonly password: SecretKeyRef;
}

/** Pipelines creates its three databases if the user may. */
export interface PipelinesMysqlProps extends MysqlServerProps {
  /**
   * Pipelines and runs.
   * @default 'mlpipeline'
   */
  readonly database?: string;
  /** @default 'cachedb' */
  readonly cacheDatabase?: string;
  /** @default 'metadb' */
  readonly metadataDatabase?: string;
}

export interface KatibMysqlProps extends MysqlServerProps {
  /**
   * It must exist: Katib only creates its table.
   * @default 'katib'
   */
  readonly database?: string;
}

export interface MysqlProps {
  /** @default - the bundled server */
  readonly pipelines?: PipelinesMysqlProps;
  /** @default - the bundled server */
  readonly katib?: KatibMysqlProps;
}

const serverShape = {
  host: z.string().refine((host) => dnsName.safeParse(host).success, {
    error: 'use a lower-case host name or an IPv4 address, with no scheme or port',
  }),
  port: z.int().min(1).max(65_535).default(3306),
  user: z.string().regex(/^[^:\s]+$/, 'use a name without spaces or ":", where the connection string would end it'),
  password: secretKeyRefSchema,
};

const databaseSchema = z
  .string()
  .regex(/^[A-Za-z]\w{0,63}$/, 'use at most 64 letters, digits and "_", a letter first: it goes into SQL unquoted')
  .refine(
    (name) => !/^(mysql|sys|(information|performance)_schema)$/i.test(name),
    "this database is MySQL's own; use another name",
  );

/** Katib only names its database when it connects, so any word will do there. */
const createdDatabaseSchema = databaseSchema.refine(
  (name) => !isReservedInMysql(name),
  'this is a reserved word of MySQL, and Pipelines puts it into SQL unquoted; use another name',
);

const pipelinesSchema = z.strictObject({
  ...serverShape,
  database: createdDatabaseSchema.default('mlpipeline'),
  cacheDatabase: createdDatabaseSchema.default('cachedb'),
  metadataDatabase: createdDatabaseSchema.default('metadb'),
});

const katibSchema = z.strictObject({ ...serverShape, database: databaseSchema.default('katib') });

const schema = z.strictObject({ pipelines: pipelinesSchema.optional(), katib: katibSchema.optional() }).optional();

// A bundled server's claim goes too, as it would never bind without a consumer. Argo CD leaves one that exists.
export const mysql: Setting<MysqlProps, typeof schema> = {
  schema,
  needs: ({ pipelines, katib }) =>
    needsOf('ignore', ['mysql.pipelines', pipelines, 'pipelines'], ['mysql.katib', katib, 'katib']),
  *changes({ pipelines, katib }, release) {
    if (pipelines && release.has('pipelines')) yield* connectPipelines(release, pipelines);
    if (katib && release.has('katib')) yield* connectKatib(release, katib);
  },
};

function* connectPipelines(release: Release, server: z.output<typeof pipelinesSchema>): Iterable<Change> {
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
}

function* connectKatib(release: Release, server: z.output<typeof katibSchema>): Iterable<Change> {
  yield* release
    .installed('katib.database', 'katib.databaseService', 'katib.databaseVolume', 'katib.databaseLogin')
    .map(remove);
  const client = release.role('katib.databaseClient');
  yield requireSecret(client.facts.namespace!, server.password);
  yield setEnv(client, {
    KATIB_MYSQL_DB_HOST: server.host,
    KATIB_MYSQL_DB_PORT: String(server.port),
    KATIB_MYSQL_DB_DATABASE: server.database,
    DB_USER: server.user,
    DB_PASSWORD: server.password,
  });
}
