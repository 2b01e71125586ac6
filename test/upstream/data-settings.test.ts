import { parseYaml } from '../../src/kubernetes/yaml';
import { EXTERNAL_MYSQL, EXTERNAL_S3 } from '../support/external-data';
import { RELEASES } from '../support/mirror';
import { render } from '../support/render';
import { find } from '../support/synth';

/** The variables of a Deployment, with ConfigMaps looked up and a Secret's key shown as `secret name/key`. */
function environmentOf(objects: any[], name: string) {
  const { env = [] } = find(objects, 'Deployment', name).spec.template.spec.containers[0];
  const valueOf = ({ value, valueFrom }: any) => {
    expect(Object.keys({ ...valueFrom, ...(value !== undefined && { value }) })).toHaveLength(1);
    const { secretKeyRef: secret, configMapKeyRef: config } = valueFrom ?? {};
    if (secret) return `secret ${secret.name}/${secret.key}`;
    return config ? find(objects, 'ConfigMap', config.name).data[config.key] : value;
  };
  return Object.fromEntries(env.map((variable: any) => [variable.name, valueOf(variable)]));
}

/** Each text value in the objects that fits, after the name of its object. */
function textsMatching(objects: any[], pattern: RegExp) {
  const textsIn = (value: unknown): string[] =>
    typeof value === 'object' && value ? Object.values(value).flatMap(textsIn) : [String(value)];
  return objects.flatMap((object) =>
    textsIn(object)
      .filter((text) => pattern.test(text))
      .map((text) => `${object.metadata.name}: ${text}`),
  );
}

describe.each(RELEASES)('%s with the bundled servers and every optional component', (release) => {
  let objects: any[];
  beforeAll(() => {
    ({ objects } = render({
      release,
      components: { 'model-registry': true, 'knative-eventing': true, 'training-operator': true, ray: true },
      storage: {
        className: 'standard',
        pipelinesDatabase: { size: '50Gi', className: 'fast' },
        pipelinesArtifacts: { size: '1Ti' },
        katibDatabase: { size: '11Gi' },
        modelRegistryDatabase: { size: '12Gi' },
      },
    }));
  });

  test('every claim has its class and size', () => {
    const claims = objects
      .filter(({ kind }) => kind === 'PersistentVolumeClaim')
      .map(({ metadata, spec }) => `${metadata.name} ${spec.storageClassName} ${spec.resources.requests.storage}`);
    expect(claims.sort()).toEqual([
      'katib-mysql standard 11Gi',
      'metadata-mysql standard 12Gi',
      'mysql-pv-claim fast 50Gi',
      'seaweedfs-pvc standard 1Ti',
    ]);
    expect(objects.filter(({ spec }) => spec?.volumeClaimTemplates?.length)).toEqual([]);
  });

  test('each database requires the password that its clients use', () => {
    expect(JSON.stringify(objects)).not.toContain('ALLOW_EMPTY_PASSWORD');
    expect(environmentOf(objects, 'mysql').MYSQL_ROOT_PASSWORD).toBe('secret mysql-secret/password');
    for (const client of ['ml-pipeline', 'cache-server', 'metadata-grpc-deployment'])
      expect(environmentOf(objects, client).DBCONFIG_PASSWORD).toBe('secret mysql-secret/password');
    const katibPassword = 'secret katib-mysql-secrets/MYSQL_ROOT_PASSWORD';
    expect(environmentOf(objects, 'katib-mysql').MYSQL_ROOT_PASSWORD).toBe(katibPassword);
    expect(environmentOf(objects, 'katib-db-manager').DB_PASSWORD).toBe(katibPassword);
    for (const name of ['model-registry-db', 'model-registry-deployment']) {
      const [{ envFrom }] = find(objects, 'Deployment', name).spec.template.spec.containers;
      expect(envFrom).toContainEqual({ secretRef: { name: 'model-registry-db-secrets' } });
    }
  });

  test('no public credential is left', () => {
    const filled = objects.filter(
      ({ kind, data, stringData }) => kind === 'Secret' && Object.keys({ ...data, ...stringData }).length,
    );
    expect(filled).toEqual([]);
    expect(textsMatching(objects, /\$2[aby]\$\d\d\$|PRIVATE KEY/)).toEqual([]);
    const literals = objects.flatMap(({ kind, data, spec }) => [
      ...(kind === 'ConfigMap' ? Object.keys(data ?? {}) : []),
      ...(spec?.template?.spec?.containers ?? []).flatMap(({ env = [] }) =>
        env.filter(({ value }) => value).map(({ name }) => name),
      ),
    ]);
    expect(literals.filter((name) => /password|access_?key|secret_?key|(client|cookie).secret/i.test(name))).toEqual(
      [],
    );
  });
});

describe.each([
  ['26.03', true],
  ['v1.11.0', true],
  ['26.03', 'kubernetes-native'],
] as const)('%s with external services and pipelines: %s', (release, pipelines) => {
  let objects: any[];
  beforeAll(() => {
    ({ objects } = render({ release, components: { pipelines }, mysql: EXTERNAL_MYSQL, s3: EXTERNAL_S3 }));
  });

  test('the only mentions of a bundled server are names of drivers, variables and what profiles get', () => {
    const others = objects.filter(({ metadata }) => !/profile-controller-code|ui-guard/.test(metadata.name));
    const mentions = textsMatching(others, /mysql|minio|seaweed/i).filter(
      (mention) => !/: ([A-Z_]+|--mysql_config_\w+=\$\(\w+\)|mysql(Host|Port))$/.test(mention),
    );
    expect(mentions.sort()).toEqual([
      'cache-server: mysql',
      'katib-db-manager: mysql',
      'pipeline-install-config: mysql',
      expect.stringMatching(/^workflow-controller-configmap: archiveLogs/),
    ]);
    expect(environmentOf(objects, 'cache-server').DBCONFIG_DRIVER).toBe('mysql');
    expect(environmentOf(objects, 'katib-db-manager').DB_NAME).toBe('mysql');
    expect(environmentOf(objects, 'ml-pipeline').DB_DRIVER_NAME).toBe('mysql');
    expect(textsMatching(objects, /seaweed|minio-service/i)).toEqual([]);
    expect(objects.filter(({ kind }) => kind === 'PersistentVolumeClaim')).toEqual([]);
  });

  test('every MySQL client is connected', () => {
    const login = { DBCONFIG_USER: 'kfp', DBCONFIG_PASSWORD: 'secret db/pipelines' };
    expect(environmentOf(objects, 'ml-pipeline')).toMatchObject({
      ...login,
      DBCONFIG_MYSQLCONFIG_HOST: 'db.example.com',
      DBCONFIG_MYSQLCONFIG_PORT: '3307',
      DBCONFIG_MYSQLCONFIG_USER: 'kfp',
      DBCONFIG_MYSQLCONFIG_PASSWORD: 'secret db/pipelines',
      DBCONFIG_MYSQLCONFIG_DBNAME: 'mlpipeline',
    });
    expect(environmentOf(objects, 'cache-server')).toMatchObject({
      ...login,
      DBCONFIG_HOST_NAME: 'db.example.com',
      DBCONFIG_PORT: '3307',
      DBCONFIG_DB_NAME: 'cachedb',
    });
    expect(environmentOf(objects, 'metadata-grpc-deployment')).toMatchObject({
      ...login,
      MYSQL_HOST: 'db.example.com',
      MYSQL_PORT: '3307',
      MYSQL_DATABASE: 'metadb',
    });
    expect(environmentOf(objects, 'katib-db-manager')).toMatchObject({
      KATIB_MYSQL_DB_HOST: 'tuning.example.com',
      KATIB_MYSQL_DB_PORT: '3306',
      KATIB_MYSQL_DB_DATABASE: 'trials',
      DB_USER: 'tuner',
      DB_PASSWORD: 'secret db/katib',
    });
  });

  test('every S3 client is connected', () => {
    const host = 's3.eu-west-1.amazonaws.com';
    expect(environmentOf(objects, 'ml-pipeline')).toMatchObject({
      OBJECTSTORECONFIG_HOST: host,
      OBJECTSTORECONFIG_PORT: '443',
      OBJECTSTORECONFIG_SECURE: 'true',
      OBJECTSTORECONFIG_REGION: 'eu-west-1',
      OBJECTSTORECONFIG_BUCKETNAME: 'artifacts',
      OBJECTSTORECONFIG_ACCESSKEY: 'secret s3-server/id',
      OBJECTSTORECONFIG_SECRETACCESSKEY: 'secret s3-server/key',
    });
    expect(environmentOf(objects, 'ml-pipeline-ui')).toMatchObject({
      MINIO_HOST: host,
      MINIO_NAMESPACE: '',
      MINIO_PORT: '443',
      MINIO_SSL: 'true',
      MINIO_SECRET_KEY: 'secret s3-server/key',
      AWS_S3_ENDPOINT: host,
      AWS_SECRET_ACCESS_KEY: 'secret s3-server/key',
      ARGO_ARCHIVE_BUCKETNAME: 'artifacts',
    });
    const { s3 } = parseYaml(
      find(objects, 'ConfigMap', 'workflow-controller-configmap').data.artifactRepository,
    ) as any;
    expect(s3).toMatchObject({ endpoint: host, insecure: false, bucket: 'artifacts', region: 'eu-west-1' });
    expect(s3.keyFormat).toMatch(/^private-artifacts\/\{\{workflow.namespace\}\}\//);
    expect(environmentOf(objects, 'ml-pipeline-ui').ARGO_KEYFORMAT).toBe(s3.keyFormat);
  });

  test('the profile hook is mounted, holds no key, and may update what profiles have', () => {
    const name = 'kubeflow-pipelines-profile-controller';
    const code = find(objects, 'ConfigMap', `${name}-code`);
    const { volumes, containers } = find(objects, 'Deployment', name).spec.template.spec;
    expect(code.data['sync.py']).toContain('def customize');
    expect(volumes[0].configMap).toEqual({ name: code.metadata.name });
    expect(containers[0].command.at(-1)).toBe(`${containers[0].volumeMounts[0].mountPath}/sync.py`);
    expect(JSON.stringify(containers)).not.toContain('secretKeyRef');
    const { attachments, hooks } = find(objects, 'DecoratorController', name).spec;
    expect(attachments.slice(0, 2).map(({ updateStrategy }: any) => updateStrategy.method)).toEqual([
      'InPlace',
      'InPlace',
    ]);
    expect(new URL(hooks.customize.webhook.url).host).toBe(new URL(hooks.sync.webhook.url).host);
  });

  test('nothing stands between the clients and a server outside the cluster', () => {
    expect(textsMatching(objects, /REGISTRY_ONLY/)).toEqual([]);
    const inKubeflow = (kind: string) => objects.filter((o) => o.kind === kind && o.metadata.namespace === 'kubeflow');
    expect(
      inKubeflow('NetworkPolicy').filter(({ spec }) => spec.egress ?? spec.policyTypes?.includes('Egress')),
    ).toEqual([]);
    expect(inKubeflow('DestinationRule').filter(({ spec }) => !spec.host.endsWith('.svc.cluster.local'))).toEqual([]);
  });
});
