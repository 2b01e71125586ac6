import { parseYaml } from '../../src/kubernetes/yaml';
import {
  awsRole,
  AZURE_CLIENT,
  EXTERNAL_MYSQL,
  EXTERNAL_S3,
  googleAccount,
  MYSQL_OVER_TLS,
  S3_BY_ROLE,
} from '../support/external-data';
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

const podOf = (objects: any[], name: string) => find(objects, 'Deployment', name).spec.template;
const annotationsOf = (objects: any[], namespace: string, name: string) =>
  find(objects, 'ServiceAccount', name, namespace).metadata.annotations;
const workflowSetting = (objects: any[], key: string): any =>
  parseYaml(find(objects, 'ConfigMap', 'workflow-controller-configmap').data[key] ?? 'null');

describe.each(RELEASES)('%s in a cloud', (release) => {
  const byRole = release !== 'v1.11.0';
  const identity = { aws: awsRole('team-a'), google: googleAccount('team-a'), azure: AZURE_CLIENT };
  let objects: any[];
  beforeAll(() => {
    ({ objects } = render({
      release,
      profiles: [{ name: 'team-a', owner: 'admin@example.com', identity }],
      components: { 'model-registry': true },
      mysql: MYSQL_OVER_TLS,
      notebooks: byRole ? { defaults: { podDefaults: ['pipelines'] } } : undefined,
      registry: { mirror: 'mirror.example.com', pullSecrets: ['pull'] },
      ...(byRole ? { s3: S3_BY_ROLE } : { gcs: { bucket: 'artifacts', serviceAccount: googleAccount('ui') } }),
    }));
  });

  test('every MySQL client asks for TLS, and has the authority', () => {
    const clients = objects.filter(({ spec }) => JSON.stringify(spec?.template ?? {}).includes('"name":"db"'));
    expect(clients).toHaveLength(5);
    for (const { containers, initContainers = [], volumes } of clients.map(({ spec }) => spec.template.spec)) {
      const { name, secret } = volumes.find((volume: any) => volume.secret?.secretName === 'db');
      expect(secret.items).toEqual([{ key: 'authority', path: 'ca.crt' }]);
      const mountIn = ({ volumeMounts = [] }: any) => volumeMounts.find((mount: any) => mount.name === name);
      const reader = [...containers, ...initContainers].find(mountIn);
      expect(reader.env).toContainEqual({ name: 'SSL_CERT_FILE', value: `${mountIn(reader).mountPath}/ca.crt` });
    }
    expect(environmentOf(objects, 'ml-pipeline').DBCONFIG_MYSQLCONFIG_EXTRAPARAMS).toBe('{"tls":"true"}');
    expect(podOf(objects, 'cache-server').spec.containers[0].args).toEqual(
      expect.arrayContaining(['--db_host=$(DBCONFIG_HOST_NAME)', '--db_extra_params={"tls":"true"}']),
    );
    expect(environmentOf(objects, 'katib-db-manager').KATIB_MYSQL_DB_DATABASE).toMatch(/^trials\?tls=true&/);
  });

  test("ML Metadata connects through its sidecar, which runs the UI's image", () => {
    const { initContainers } = podOf(objects, 'metadata-grpc-deployment').spec;
    const { image, env, restartPolicy } = initContainers.find(({ name }: any) => name === 'mysql-tls');
    expect([image, restartPolicy]).toEqual([podOf(objects, 'ml-pipeline-ui').spec.containers[0].image, 'Always']);
    const own = Object.fromEntries(env.map(({ name, value }: any) => [name, value]));
    expect(own).toMatchObject({ MYSQL_HOST: 'db.example.com', MYSQL_PORT: '3307' });
    expect(environmentOf(objects, 'metadata-grpc-deployment')).toMatchObject({
      MYSQL_HOST: '127.0.0.1',
      MYSQL_PORT: own.TUNNEL_PORT,
    });
  });

  test("Model Registry's bundled server is gone, and each variable in its arguments has a value", () => {
    expect(textsMatching(objects, /model-registry-db|metadata-mysql/)).toEqual([]);
    const [{ args, envFrom }] = podOf(objects, 'model-registry-deployment').spec.containers;
    const known = Object.assign(
      environmentOf(objects, 'model-registry-deployment'),
      ...envFrom.map(({ configMapRef }: any) => find(objects, 'ConfigMap', configMapRef.name).data),
    );
    expect(args.map((arg: string) => arg.replace(/\$\((\w+)\)/g, (_, name) => known[name]))).toEqual([
      '--hostname=0.0.0.0',
      '--port=8080',
      '--datastore-type=embedmd',
      '--embedmd-database-dsn=registry:secret db/registry@tcp(db.example.com:3306)/model_registry?charset=utf8mb4',
      '--embedmd-database-ssl-root-cert=/etc/mysql-ca/ca.crt',
      '--embedmd-database-ssl-verify-server-cert=true',
    ]);
  });

  test("a profile's notebooks, steps and models get its identity, and keep their pull Secrets", () => {
    for (const name of ['default', 'default-editor']) {
      expect(annotationsOf(objects, 'team-a', name)).toMatchObject({
        'eks.amazonaws.com/role-arn': identity.aws,
        'iam.gke.io/gcp-service-account': identity.google,
        'azure.workload.identity/client-id': identity.azure,
      });
      expect(find(objects, 'ServiceAccount', name, 'team-a').imagePullSecrets).toEqual([{ name: 'pull' }]);
    }
    const labels = { 'azure.workload.identity/use': 'true' };
    expect(workflowSetting(objects, 'workflowDefaults').spec).toMatchObject({
      podMetadata: { labels },
      imagePullSecrets: [{ name: 'pull' }],
    });
    expect(find(objects, 'ClusterServingRuntime', 'kserve-sklearnserver').spec.labels).toEqual(labels);
    expect(find(objects, 'PodDefault', 'kubeflow-azure-identity').spec.selector.matchLabels).toEqual(labels);
    const form: any = parseYaml(find(objects, 'ConfigMap', 'jupyter-web-app-config').data['spawner_ui_config.yaml']);
    expect(form.spawnerFormDefaults.configurations.value).toEqual([
      ...(byRole ? ['pipelines'] : []),
      ...Object.keys(labels),
    ]);
  });

  if (byRole)
    test('the servers have a role and no key', () => {
      for (const name of ['ml-pipeline', 'ml-pipeline-ui']) {
        const annotation = { 'eks.amazonaws.com/role-arn': S3_BY_ROLE.role };
        expect(annotationsOf(objects, 'kubeflow', name)).toMatchObject(annotation);
        expect(podOf(objects, name).metadata.annotations).toMatchObject(annotation);
      }
      expect(environmentOf(objects, 'ml-pipeline')).toMatchObject({
        OBJECTSTORECONFIG_HOST: 's3.eu-west-1.amazonaws.com',
        OBJECTSTORECONFIG_ACCESSKEY: '',
        OBJECTSTORECONFIG_SECRETACCESSKEY: '',
      });
      const ui = environmentOf(objects, 'ml-pipeline-ui');
      expect(ui).toMatchObject({ ARGO_ARCHIVE_ARTIFACTORY: 's3', AWS_REGION: 'eu-west-1', MINIO_SECRET_KEY: '' });
      expect(ui).not.toHaveProperty('AWS_ACCESS_KEY_ID');
      const { s3 } = workflowSetting(objects, 'artifactRepository');
      expect([s3.useSDKCreds, s3.accessKeySecret]).toEqual([true, undefined]);
      expect([ui.TENSORBOARD_PROXY_SIGNING_SECRET, workflowSetting(objects, 'mainContainer')]).toEqual(
        release === '26.03'
          ? [undefined, { env: [{ name: 'AWS_REGION', value: 'eu-west-1' }] }]
          : ['secret ml-pipeline-ui-signing/key', undefined],
      );
    });
  else
    test('the UI reads the Cloud Storage bucket as its service account', () => {
      expect(environmentOf(objects, 'ml-pipeline-ui').GCS_BUCKET).toBe('artifacts');
      expect(annotationsOf(objects, 'kubeflow', 'ml-pipeline-ui')).toMatchObject({
        'iam.gke.io/gcp-service-account': googleAccount('ui'),
      });
      const hook = 'kubeflow-pipelines-profile-controller';
      expect(environmentOf(objects, hook).PYTHONPATH).toBe(
        podOf(objects, hook).spec.containers[0].volumeMounts[0].mountPath,
      );
      expect(Object.keys(find(objects, 'ConfigMap', `${hook}-code`).data).sort()).toEqual([
        'sitecustomize.py',
        'sync.py',
      ]);
      const { attachments } = find(objects, 'DecoratorController', hook).spec;
      // Upstream's hook sends a Secret back as it got it, which in place would be an update without end.
      expect(attachments.slice(0, 2)).toMatchObject([
        { resource: 'secrets', updateStrategy: { method: 'OnDelete' } },
        { resource: 'configmaps', updateStrategy: { method: 'InPlace' } },
      ]);
    });
});
