import * as fc from 'fast-check';
import {
  awsRole,
  AZURE_CLIENT,
  EXTERNAL_MYSQL,
  EXTERNAL_S3,
  googleAccount,
  MYSQL_OVER_TLS,
  S3_BY_ROLE,
  s3Key,
} from '../support/external-data';
import { RELEASES } from '../support/mirror';
import { createKubeflow } from '../support/synth';

const create = (props: object) => createKubeflow(props).kubeflow;
const credentialsOf = (props: object) =>
  Object.fromEntries(
    create(props)
      .synthesize()
      .plan.credentials.map((each) => [`${each.namespace}/${each.name}`, each]),
  );
const katib = (changes: object) => ({ mysql: { katib: { ...EXTERNAL_MYSQL.katib, ...changes } } });
const pipelines = (changes: object) => ({ mysql: { pipelines: { ...EXTERNAL_MYSQL.pipelines, ...changes } } });
const s3 = (changes: object) => ({ s3: { ...EXTERNAL_S3, ...changes } });
const byRole = (changes: object = {}) => ({ s3: { ...S3_BY_ROLE, ...changes } });
const gcs = (changes: object = {}) => ({ gcs: { bucket: 'artifacts', ...changes } });
const teams = (...identities: (object | undefined)[]) => ({
  profiles: identities.map((identity, index) => ({ name: `team-${index}`, owner: 'admin@example.com', identity })),
});

test.each([
  [{ storage: { katibDatabase: { size: '10' } } }, 'storage.katibDatabase.size: use a whole number and a unit'],
  [{ storage: { katibDatabase: { size: '500m' } } }, 'storage.katibDatabase.size: use a whole number and a unit'],
  [{ storage: { classname: 'fast' } }, 'Did you mean className'],
  [katib({ host: 'db.example.com:3306' }), 'mysql.katib.host: use a lower-case host name'],
  [katib({ user: 'a:b' }), 'mysql.katib.user: use a name without'],
  [katib({ database: 'my-trials' }), 'mysql.katib.database: use at most 64'],
  [katib({ database: 'sys' }), "mysql.katib.database: this database is MySQL's own"],
  [pipelines({ database: 'Order' }), 'mysql.pipelines.database: this is a reserved word'],
  [pipelines({ cacheDatabase: 'groups' }), 'mysql.pipelines.cacheDatabase: this is a reserved word'],
  [pipelines({ metadataDatabase: 'rank' }), 'mysql.pipelines.metadataDatabase: this is a reserved word'],
  [pipelines({ database: '_binary' }), 'mysql.pipelines.database: use at most 64'],
  [katib({ password: { name: 'mysql-secret', key: 'password' } }), 'which Kubeflow uses for itself'],
  [pipelines({ host: 'ml.postgres.database.azure.com' }), 'mysql.pipelines.host: this names PostgreSQL'],
  [pipelines({ host: 'postgresql://db.example.com/ml' }), 'mysql.pipelines.host: this names PostgreSQL'],
  [pipelines({ host: 'ml-postgresql.data.svc' }), 'mysql.pipelines.host: this names PostgreSQL'],
  [katib({ port: 5432 }), 'mysql.katib.port: this is the port of PostgreSQL'],
  [pipelines({ tls: true }), 'mysql.pipelines.tls: give { ca: { name, key } }'],
  [pipelines({ tls: {} }), 'mysql.pipelines.tls.ca'],
  [s3({ endpoint: 'https://ml.blob.core.windows.net' }), 's3.endpoint: this is Azure Blob Storage'],
  [s3({ endpoint: 'abfss://runs@ml.dfs.core.windows.net' }), 's3.endpoint: this is Azure Blob Storage'],
  [s3({ endpoint: 'https://ml.blob.core.usgovcloudapi.net/runs' }), 's3.endpoint: this is Azure Blob Storage'],
  [gcs({ bucket: 'wasbs://runs' }), 'gcs.bucket: this is Azure Blob Storage'],
  [gcs({ bucket: 'gs://runs' }), 'gcs.bucket: use a bucket name alone'],
  [gcs({ bucket: 'my_runs' }), 'gcs.bucket: use a bucket name alone'],
  [gcs({ serviceAccount: 'ui@example.com' }), 'gcs.serviceAccount: use an address such as'],
  [{ ...gcs(), ...byRole() }, 's3 and gcs: Pipelines keeps its artifacts in one bucket'],
  [s3({ credentials: undefined }), 's3.credentials: give this, or role'],
  [s3({ profileCredentials: undefined }), 's3.profileCredentials: give this, or role'],
  [s3({ role: 'pod-identity' }), 's3.credentials: a role takes the place of keys'],
  [s3({ endpoint: undefined, region: 'garage' }), "s3.region: use one of AWS's"],
  [byRole({ role: 'arn:aws:iam::111122223333:user/ann' }), "s3.role: use a role's ARN"],
  [byRole({ endpoint: 'https://s3.example.com' }), "s3.endpoint: with a role, Pipelines reaches only AWS's own"],
  [{ ...byRole(), release: 'v1.11.0' }, 'does not start without a key'],
  [{ ...byRole(), ...teams({ azure: AZURE_CLIENT }) }, 'profiles[0].identity.aws: with s3.role, team-0 needs'],
  [{ ...byRole(), ...teams({ aws: S3_BY_ROLE.role }) }, 'profiles[0].identity.aws: it is also s3.role'],
  [
    { ...byRole({ role: 'pod-identity' }), ...teams({ aws: awsRole('a') }, { aws: awsRole('a') }) },
    'profiles[1].identity.aws: it is also profiles[0].identity.aws',
  ],
  [{ ...gcs({ serviceAccount: googleAccount('ui') }), ...teams(undefined) }, 'profiles[0].identity.google: with gcs'],
  [
    { ...gcs(), ...teams({ google: googleAccount('a') }, { google: googleAccount('a') }) },
    'profiles[1].identity.google: it is also',
  ],
  [teams({}), 'profiles[0].identity: give aws, google or azure'],
  [teams({ aws: 'team-a' }), "profiles[0].identity.aws: use a role's ARN"],
  [teams({ azure: '/subscriptions/1/team-a' }), "profiles[0].identity.azure: use the identity's client ID"],
  [s3({ endpoint: 's3.example.com:9000' }), 's3.endpoint: use https://host'],
  [s3({ endpoint: 'https://s3.example.com/bucket' }), 's3.endpoint: use https://host'],
  [s3({ endpoint: 'https://s3.amazonaws.com' }), "s3.endpoint: this is another region's"],
  [s3({ region: 'eu-west-2' }), "s3.endpoint: this is another region's"],
  [s3({ endpoint: 'http://s3.eu-west-1.amazonaws.com' }), 's3.endpoint: use https:// and no port'],
  [s3({ endpoint: 'https://s3.eu-west-1.amazonaws.com:8443' }), 's3.endpoint: use https:// and no port'],
  [s3({ endpoint: 'http://s3.cn-north-1.amazonaws.com.cn' }), 's3.endpoint: use https:// and no port'],
  [s3({ endpoint: 'http://Own-S3.elb.amazonaws.com:9000' }), 's3.endpoint: use https:// and no port'],
  [s3({ bucket: 's3://artifacts' }), 's3.bucket: use a bucket name alone'],
  [s3({ bucket: 'my.bucket' }), 'The Pipelines UI refuses a dot'],
  [s3({ profileCredentials: {} }), 's3.profileCredentials: give byProfile or shared'],
  [
    {
      ...s3({ profileCredentials: { byProfile: { 'team-a': s3Key('a') } } }),
      profiles: ['team-a', 'team-b'].map((name) => ({ name, owner: 'admin@example.com' })),
    },
    's3.profileCredentials has no key for team-b.',
  ],
  [{ ...s3({}), profiles: [{ name: 'teama', owner: 'admin@example.com' }] }, 'teama would get the shared key'],
])('%j is refused', (props, message) => {
  expect(() => create(props)).toThrow(message);
});

test.each(['https://s3.eu-west-1.amazonaws.com:443', 'http://store.elb.amazonaws.com:9000', 'http://s3.example.com'])(
  'the endpoint %s is accepted',
  (endpoint) => {
    expect(() => create(s3({ endpoint }))).not.toThrow();
  },
);

test.each([
  pipelines({ host: 'ml.mysql.database.azure.com' }),
  pipelines({ host: 'mysql.postgres-team.example.com' }),
  s3({ endpoint: 'https://blob.example.com' }),
  s3({ endpoint: undefined }),
  byRole({ endpoint: EXTERNAL_S3.endpoint }),
  byRole({ region: 'cn-north-1', endpoint: 'https://s3.cn-north-1.amazonaws.com.cn', role: 'pod-identity' }),
  { ...byRole({ role: 'pod-identity' }), ...teams(undefined, undefined) },
  { ...gcs(), ...teams(undefined, undefined), release: 'v1.11.0' },
  { ...byRole(), release: 'v1.11.0', components: { pipelines: false } },
  teams({ aws: awsRole('shared') }, { aws: awsRole('shared') }),
])('%j is accepted', (props) => {
  expect(() => create(props)).not.toThrow();
});

test('with a role, no Secret holds a key; with TLS, the authority is required', () => {
  const credentials = credentialsOf({ ...byRole(), mysql: MYSQL_OVER_TLS, components: { 'model-registry': true } });
  expect(Object.values(credentials).filter(({ namespace }) => namespace === 'kubeflow')).toEqual([
    { namespace: 'kubeflow', name: 'db', keys: ['authority', 'katib', 'pipelines', 'registry'] },
    expect.objectContaining({ name: 'ml-pipeline-ui-signing', generate: { key: { random: expect.any(String) } } }),
  ]);
});

test('a profile made in the dashboard can have a key of its own', () => {
  const profiles = ['research', 'team-b'].map((name) => ({ name, owner: 'admin@example.com' }));
  const byProfile = { research: s3Key('research'), 'team-b': s3Key('team-b'), 'team-a': s3Key('s3-team-a') };
  expect(credentialsOf({ ...s3({ profileCredentials: { byProfile } }), profiles })).toHaveProperty([
    'kubeflow/s3-team-a',
  ]);
});

test("a database's credential names its volume; the object store's can be made anew, as in a migration", () => {
  const withClaims = Object.values(credentialsOf({})).filter(({ claims }) => claims);
  expect(Object.fromEntries(withClaims.map(({ name, claims }) => [name, claims]))).toEqual({
    'katib-mysql-secrets': ['katib-mysql'],
    'mysql-secret': ['mysql-pv-claim'],
  });
});

test.each([katib({ password: 'hunter2' }), s3({ endpoint: 'https://id:hunter2@s3.example.com' })])(
  'a secret given as a value is refused, and not repeated',
  (props) => {
    expect(() => create(props)).toThrow(/^(?![^]*hunter2)[^]*(secrets are references|no bucket, path or credentials)/);
  },
);

test("a replaced server's credential is no longer generated, and the user's is required", () => {
  const credentials = credentialsOf({ mysql: EXTERNAL_MYSQL, s3: EXTERNAL_S3 });
  expect(Object.values(credentials).filter(({ namespace }) => namespace === 'kubeflow')).toEqual([
    { namespace: 'kubeflow', name: 'db', keys: ['katib', 'pipelines'] },
    ...['s3-server', 's3-shared', 's3-team-a'].map((name) => ({ namespace: 'kubeflow', name, keys: ['id', 'key'] })),
  ]);
});

test('the Secret of the server that is replaced may keep its name', () => {
  const credentials = credentialsOf(katib({ password: { name: 'katib-mysql-secrets', key: 'password' } }));
  expect(credentials['kubeflow/katib-mysql-secrets']).toEqual({
    namespace: 'kubeflow',
    name: 'katib-mysql-secrets',
    keys: ['password'],
  });
});

test('any mix of components and external services leaves each claim a consumer and each Secret a source', async () => {
  const mix = fc.record({
    release: fc.constantFrom(...RELEASES),
    components: fc.record({
      pipelines: fc.constantFrom(true, false, 'kubernetes-native'),
      katib: fc.boolean(),
      'model-registry': fc.boolean(),
    }),
    mysql: fc.record(
      {
        pipelines: fc.constantFrom(EXTERNAL_MYSQL.pipelines, MYSQL_OVER_TLS.pipelines),
        katib: fc.constantFrom(EXTERNAL_MYSQL.katib, MYSQL_OVER_TLS.katib),
        modelRegistry: fc.constant(MYSQL_OVER_TLS.modelRegistry),
      },
      { requiredKeys: [] },
    ),
    s3: fc.constantFrom(undefined, EXTERNAL_S3),
  });
  const property = fc.property(mix, (props) => {
    const kubeflow = create({ ...props, storage: { className: 'fast' } });
    const used = kubeflow.select().flatMap(({ facts }) => facts.references?.map(({ to }) => to) ?? []);
    const claims = kubeflow.select({ kind: 'PersistentVolumeClaim' }).map(({ key }) => key);
    expect(used.filter((key) => key.startsWith('PersistentVolumeClaim/')).sort()).toEqual(claims.sort());

    const ours = /^Secret\/kubeflow\/(db$|s3-server|.*(mysql|minio|db-secrets))/;
    const declared = kubeflow.synthesize().plan.credentials.map(({ namespace, name }) => `Secret/${namespace}/${name}`);
    expect(new Set(used.filter((key) => ours.test(key)))).toEqual(new Set(declared.filter((key) => ours.test(key))));
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test('all that does not fit together is reported at once', () => {
  const props = {
    ...s3({ profileCredentials: { byProfile: { 'team-a': s3Key('a') } } }),
    components: { 'knative-serving': false },
    profiles: [{ name: 'default', owner: 'admin@example.com' }],
    scheduling: { components: { pipelines: { workloads: { mysql: { replicas: 2 } } } } },
  };
  expect(() => create(props)).toThrow(
    /components.knative-serving: [^]*workloads.mysql.replicas: [^]*profiles\[0\].name: [^]*s3.profileCredentials /,
  );
});
