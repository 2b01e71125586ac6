import { GitOpsApp, Kubeflow } from '../../src';
import { EXTERNAL_MYSQL } from '../support/external-data';
import { RELEASES } from '../support/mirror';
import { createKubeflow, find, objectsIn, REPO_URL } from '../support/synth';

function synthesize(props: object) {
  const { plan, files } = createKubeflow(props).kubeflow.synthesize();
  return { plan, externals: objectsIn(files, 'manifests/').filter(({ kind }) => kind === 'ExternalSecret') };
}
const idsOf = (secrets: readonly any[]) => secrets.map(({ namespace, name }) => `${namespace}/${name}`).sort();
const vault = { mode: 'external-secrets', store: 'vault' };

describe.each(RELEASES)('%s', (release) => {
  const props = { release, components: { 'model-registry': true }, mysql: { katib: EXTERNAL_MYSQL.katib } };
  const generated = synthesize(props).plan;
  const { plan, externals } = synthesize({ ...props, secrets: vault });
  const specOf = (name: string) => find(externals, 'ExternalSecret', name).spec;

  test('by default all is generated but what the user refers to', () => {
    expect(idsOf(generated.credentials.filter(({ generate }) => !generate))).toEqual(['kubeflow/db']);
    expect(generated.logins).toHaveLength(1);
  });

  test('existing Secrets are the same ones, with no recipe and no password to show', () => {
    const existing = synthesize({ ...props, secrets: { mode: 'existing' } }).plan;
    expect(existing.credentials).toEqual(generated.credentials.map((each) => ({ ...each, generate: undefined })));
    expect(existing.logins).toEqual([]);
  });

  test('External Secrets provide every key, and leave bootstrap nothing', () => {
    const provided = externals.map(({ metadata, spec }) => ({
      namespace: metadata.namespace,
      name: spec.target.name,
      keys: [...spec.data.map((item: any) => item.secretKey), ...Object.keys(spec.target.template?.data ?? {})].sort(),
    }));
    const needed = generated.credentials.map(({ namespace, name, keys }) => ({
      namespace,
      name,
      keys: keys.toSorted(),
    }));
    expect(new Set(provided)).toEqual(new Set(needed));
    expect(plan).toMatchObject({ credentials: [], logins: [] });
    expect(specOf('mysql-secret')).toMatchObject({
      secretStoreRef: { kind: 'ClusterSecretStore', name: 'vault' },
      target: { template: { mergePolicy: 'Merge', data: { username: 'root' } } },
      data: [{ secretKey: 'password', remoteRef: { key: 'kubeflow/kubeflow/mysql-secret', property: 'password' } }],
    });
  });

  test('Dex and oauth2-proxy read their client secret from one place', () => {
    const remoteRef = { key: 'kubeflow/auth/dex-oidc-client', property: 'OIDC_CLIENT_SECRET' };
    expect(specOf('dex-oidc-client').data).toEqual([{ secretKey: 'OIDC_CLIENT_SECRET', remoteRef }]);
    expect(specOf('oauth2-proxy').data).toContainEqual({ secretKey: 'client-secret', remoteRef });
  });

  test('no Secret is ever deleted, and one that a volume depends on never changes', () => {
    for (const { spec } of externals)
      expect(spec.target).toMatchObject({ creationPolicy: 'Orphan', deletionPolicy: 'Retain' });
    expect(
      externals
        .filter(({ spec }) => spec.target.immutable)
        .map(({ metadata }) => metadata.name)
        .sort(),
    ).toEqual(['mlpipeline-minio-artifact', 'model-registry-db-secrets', 'mysql-secret']);
  });

  test.each([
    ['auth/dex-oidc-client', 'auth/dex'],
    ['oauth2-proxy/oauth2-proxy', 'oauth2-proxy/oauth2-proxy'],
    ['kubeflow/mysql-secret', 'kubeflow/mysql'],
    ['kubeflow/db', 'kubeflow/katib-db-manager'],
  ])('%s is fetched before %s starts', (secret, reader) => {
    const turnOf = (key: string) => {
      const { application, wave } = plan.objects.find((object) => object.key === key)!;
      return plan.applications.find(({ name }) => name === application)!.wave * 1000 + wave;
    };
    expect(turnOf(`ExternalSecret.external-secrets.io/${secret}`)).toBeLessThan(turnOf(`Deployment.apps/${reader}`));
  });
});

test('the store, the remote keys and the exceptions can be chosen', () => {
  const { plan, externals } = synthesize({
    secrets: {
      ...vault,
      storeKind: 'SecretStore',
      refreshInterval: '15m',
      remoteKey: ({ name }: { name: string }) => `prod-${name}`,
      except: ['kubeflow/mysql-secret'],
    },
  });
  expect(plan.credentials).toEqual([
    {
      namespace: 'kubeflow',
      name: 'mysql-secret',
      keys: ['password', 'username'],
      immutable: true,
      claims: ['mysql-pv-claim'],
    },
  ]);
  expect(idsOf(externals.map(({ metadata }) => metadata))).not.toContain('kubeflow/mysql-secret');
  expect(find(externals, 'ExternalSecret', 'katib-mysql-secrets').spec).toMatchObject({
    secretStoreRef: { kind: 'SecretStore' },
    refreshInterval: '15m',
    data: [{ remoteRef: { key: 'prod-katib-mysql-secrets' } }],
  });
});

test.each([
  ['existing', "secrets: use { mode: 'generated' }"],
  [{ mode: 'vault' }, "use { mode: 'generated' }"],
  [{ mode: 'external-secrets' }, 'secrets.store: missing'],
  [{ ...vault, remoteKey: () => '' }, 'secrets.remoteKey gave no key for auth/'],
  [{ ...vault, except: ['kubeflow/mysql-secrets'] }, 'Did you mean kubeflow/mysql-secret'],
  [{ ...vault, except: ['auth/dex-oidc-client'] }, 'auth/dex-oidc-client and oauth2-proxy/oauth2-proxy share a value'],
])('%j is refused', (secrets, message) => {
  expect(() => synthesize({ secrets })).toThrow(message);
});

test('nothing waits for a certificate that comes from the store', () => {
  const domain = { host: 'kubeflow.example.com', tls: { secretName: 'wildcard' } };
  const { plan, externals } = synthesize({ domain, secrets: vault });
  expect(plan.objects.find(({ key }) => key.endsWith('/istio-system/wildcard'))).toMatchObject({
    application: plan.applications.at(-1)!.name,
    wave: 100,
  });
  expect(find(externals, 'ExternalSecret', 'wildcard').metadata.annotations).toMatchObject({
    'argocd.argoproj.io/ignore-healthcheck': 'true',
  });
});

test('two environments cannot read the same entries by default', () => {
  const app = new GitOpsApp();
  const environment = (name: string, secrets: object = {}) =>
    new Kubeflow(app, name, {
      name,
      folder: name,
      argocd: { repoUrl: REPO_URL },
      secrets: { ...vault, ...secrets },
    } as any);
  environment('prod');
  environment('test', { store: 'other' });
  environment('stage', { remoteKey: ({ name }) => `stage/${name}` });
  expect(() => environment('dev')).toThrow('prod and dev would read the same passwords from the store vault');
});
