import { z } from 'zod';
import { dnsName } from '../../../util/validate';
import { isReservedInMysql } from '../shared/mysql-words';
import { type SecretKeyRef, secretKeyRefSchema } from '../shared/secret-ref';

export interface MysqlTlsProps {
  /** The certificates, as PEM, of the authority that signed the server's. In the `kubeflow` namespace. */
  readonly ca: SecretKeyRef;
}

export interface MysqlServerProps {
  /** A host name or an IPv4 address. */
  readonly host: string;
  /** @default 3306 */
  readonly port?: number;
  readonly user: string;
  /** In the `kubeflow` namespace. */
  readonly password: SecretKeyRef;
  /**
   * Connects only over TLS, and only if the server's certificate names `host`.
   * @default - no TLS
   */
  readonly tls?: MysqlTlsProps;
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

export interface ModelRegistryMysqlProps extends MysqlServerProps {
  /**
   * It must exist: Model Registry only creates its tables.
   * @default 'model_registry'
   */
  readonly database?: string;
}

export interface MysqlProps {
  /** @default - the bundled server */
  readonly pipelines?: PipelinesMysqlProps;
  /** @default - the bundled server */
  readonly katib?: KatibMysqlProps;
  /** @default - the bundled server */
  readonly modelRegistry?: ModelRegistryMysqlProps;
}

/** A URL of PostgreSQL, Azure's name for such a server, or a usual name of one in a cluster. */
const POSTGRESQL_HOST =
  /^(jdbc:)?postgres(ql)?:|\.postgres\.(database|cosmos)\.|^(?!.*(mysql|maria))([a-z\d-]+-)?postgres(ql)?(-r[wo])?(\.|$)/i;
const POSTGRESQL_PORT = 5432;
const NEEDS_MYSQL = 'PostgreSQL, and this setting needs MySQL. Pipelines works with no other database';

const serverShape = {
  host: z
    .string()
    .refine((host) => !POSTGRESQL_HOST.test(host), { error: `this names ${NEEDS_MYSQL}`, abort: true })
    .refine((host) => dnsName.safeParse(host).success, {
      error: 'use a lower-case host name or an IPv4 address, with no scheme or port',
    }),
  port: z
    .int()
    .min(1)
    .max(65_535)
    .refine((port) => port !== POSTGRESQL_PORT, `this is the port of ${NEEDS_MYSQL}`)
    .default(3306),
  user: z.string().regex(/^[^:\s]+$/, 'use a name without spaces or ":", where the connection string would end it'),
  password: secretKeyRefSchema,
  tls: z
    .strictObject(
      { ca: secretKeyRefSchema },
      {
        error: ({ code }) =>
          code === 'invalid_type'
            ? "give { ca: { name, key } }: a Secret's key with the certificates of the server's authority"
            : undefined,
      },
    )
    .optional(),
};

const databaseSchema = z
  .string()
  .regex(/^[A-Za-z]\w{0,63}$/, 'use at most 64 letters, digits and "_", a letter first: it goes into SQL unquoted')
  .refine(
    (name) => !/^(mysql|sys|(information|performance)_schema)$/i.test(name),
    "this database is MySQL's own; use another name",
  );

/** The others only name their database when they connect, so any word will do there. */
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

const registrySchema = z.strictObject({ ...serverShape, database: databaseSchema.default('model_registry') });

const servers = z.strictObject({ pipelines: pipelinesSchema, katib: katibSchema, modelRegistry: registrySchema });

export const mysqlSchema = servers.partial().optional();

export type MysqlSettings = z.output<typeof servers>;
