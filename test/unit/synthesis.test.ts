import { ApiObject, App, Chart } from 'cdk8s';
import { Kubeflow, Layer } from '../../src';
import { SOURCE_LIMIT } from '../../src/argocd/limits';
import { createKubeflow, find, objectsIn, REPO_URL } from '../support/synth';

const WAVE = 'argocd.argoproj.io/sync-wave';
const configMap = (scope: Chart, id: string, name: string, data: object = {}) =>
  new ApiObject(scope, id, { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data });
const applicationsOf = (files: ReadonlyMap<string, string>) =>
  objectsIn(files, 'applications/').filter(({ kind }) => kind === 'Application');

describe('the default installation', () => {
  const { kubeflow } = createKubeflow();
  const { plan, files } = kubeflow.synthesize();
  const applications = applicationsOf(files);
  const layerOf = (key: string) => plan.objects.find((object) => object.key === key)?.application;

  test('has one Application for each layer that is not empty, under a root with its project', () => {
    expect(applications.map(({ metadata }) => [metadata.name, metadata.annotations[WAVE]])).toEqual([
      ['kubeflow-crds', '-2'],
      ['kubeflow-cert-manager', '-1'],
      ['kubeflow-infrastructure', '0'],
      ['kubeflow', '1'],
    ]);
    expect(Object.values(kubeflow.layers).map((layer) => [Chart.isChart(layer), layer.annotations[WAVE]])).toEqual(
      ['-2', '-1', '0', '1', '2', '3'].map((wave) => [true, wave]),
    );
    expect(objectsIn(files, 'root.yaml').map(({ kind, metadata }) => `${kind}/${metadata.name}`)).toEqual([
      'AppProject/kubeflow-root',
      'Application/kubeflow-root',
    ]);
  });

  test('puts each object in the layer that it belongs to', () => {
    const crds = plan.objects.filter(({ key }) => key.startsWith('CustomResourceDefinition.'));
    expect(plan.objects.filter(({ application }) => application === 'kubeflow-crds')).toEqual(crds);
    expect(crds).toHaveLength(79);
    expect(layerOf('Namespace/cert-manager')).toBe('kubeflow-cert-manager');
    expect(layerOf('Namespace/kubeflow')).toBe('kubeflow-infrastructure');
    expect(layerOf('Certificate.cert-manager.io/kubeflow/serving-cert')).toBe('kubeflow-infrastructure');
    expect(layerOf('Deployment.apps/kubeflow/katib-controller')).toBe('kubeflow');
  });

  test('finds the eight large CRDs by size, and ignores only what hides no real change', () => {
    const { ignoreDifferences, syncPolicy } = find(applications, 'Application', 'kubeflow-crds').spec;
    const large = ignoreDifferences.filter(({ jsonPointers }: any) => jsonPointers);
    expect(large.map(({ name }: any) => name.split('.')[0])).toEqual([
      'clustertrainingruntimes',
      'inferenceservices',
      'jobsets',
      'llminferenceserviceconfigs',
      'llminferenceservices',
      'scheduledsparkapplications',
      'sparkapplications',
      'trainingruntimes',
    ]);
    expect(large[2]).toMatchObject({
      jsonPointers: ['/metadata/annotations/kubectl.kubernetes.io~1last-applied-configuration'],
      jqPathExpressions: ['.spec.conversion.webhook.clientConfig.caBundle'],
    });
    expect(syncPolicy.syncOptions).toContain('ServerSideApply=true');
  });

  test('names the object in every ignore rule', () => {
    const rules = applications.flatMap(({ spec }) => spec.ignoreDifferences ?? []);
    expect(rules.filter(({ name }) => !name)).toEqual([]);
    expect(rules.find(({ name }) => name === 'istio-validator-istio-system').jqPathExpressions).toContain(
      '.webhooks[]?.failurePolicy',
    );
    expect(rules.find(({ name }) => name === 'webhook.serving.knative.dev').jqPathExpressions).toContain(
      '.webhooks[]?.rules',
    );
  });

  test('runs in a project with no wildcard', () => {
    const { spec } = find(objectsIn(files, 'applications/'), 'AppProject', 'kubeflow');
    expect(spec.sourceRepos).toEqual([REPO_URL]);
    expect(JSON.stringify(spec)).not.toContain('*');
  });

  test("leaves out upstream's Secrets that hold values, and its sample user", () => {
    expect(plan.credentials.map(({ name }) => name.replace(/-[\da-f]{12}$/, ''))).toEqual([
      'dex-oidc-client',
      'dex-user',
      'katib-mysql-secrets',
      'mlpipeline-minio-artifact',
      'mysql-secret',
      'oauth2-proxy',
    ]);
    for (const { namespace, name } of plan.credentials) expect(layerOf(`Secret/${namespace}/${name}`)).toBeUndefined();
    expect([...files.values()].join()).not.toContain('user@example.com');
  });

  test('is the same every time, and pins upstream by commit', () => {
    expect(createKubeflow().kubeflow.synthesize().files).toEqual(files);
    const bases = objectsIn(files, 'overlays/')
      .flatMap(({ resources }) => resources)
      .filter((base) => base !== '../base');
    for (const base of bases)
      expect(base).toMatch(
        /^https:\/\/github\.com\/kubeflow\/[\w-]+\/\/\S+\?ref=(f09f3eea|4a3592cb)[\da-f]{32}&timeout=50s&submodules=false$/,
      );
  });

  test('needs fewer waves when compact', () => {
    const count = (objects: typeof plan.objects) =>
      new Set(objects.map(({ application, wave }) => `${application} ${wave}`)).size;
    expect(count(createKubeflow({ waves: 'compact' }).kubeflow.synthesize().plan.objects)).toBeLessThan(
      count(plan.objects) / 1.5,
    );
  });
});

test("all of a large CRD's annotations can be ignored", () => {
  const { files } = createKubeflow({
    argocd: { repoUrl: REPO_URL, ignoreCrdAnnotations: 'all' },
  }).kubeflow.synthesize();
  expect(applicationsOf(files)[0].spec.ignoreDifferences[0].jsonPointers).toEqual(['/metadata/annotations']);
});

test('an added object keeps its annotations and sync options, and gets its wave', () => {
  const { kubeflow } = createKubeflow();
  const annotations = { team: 'a', 'argocd.argoproj.io/sync-options': 'Validate=false' };
  new ApiObject(kubeflow.layers.extensions, 'n', {
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name: 'tools', annotations },
  });
  expect(
    find(objectsIn(kubeflow.synthesize().files, 'manifests/kubeflow-extensions'), 'Namespace', 'tools').metadata,
  ).toEqual({
    name: 'tools',
    annotations: {
      team: 'a',
      [WAVE]: '1',
      'argocd.argoproj.io/sync-options': 'Validate=false,Prune=false,Delete=false',
      'argocd.argoproj.io/compare-options': 'IgnoreExtraneous',
    },
  });
});

describe('two objects with one identity', () => {
  test('are one object if identical', () => {
    const { kubeflow } = createKubeflow();
    configMap(kubeflow.layers.extensions, 'a', 'same', { x: '1' });
    configMap(kubeflow.layers.kubeflow, 'b', 'same', { x: '1' });
    expect(kubeflow.synthesize().plan.objects.filter(({ key }) => key.endsWith('/same'))).toMatchObject([
      { application: 'kubeflow' },
    ]);
  });

  test('are otherwise an error that names both origins', () => {
    const { kubeflow } = createKubeflow();
    configMap(kubeflow.layers.extensions, 'mine', 'katib-config');
    expect(() => kubeflow.synthesize()).toThrow(
      /ConfigMap\/kubeflow\/katib-config is defined twice.*\n.*kubeflow\/katib\/.*\n.*kubeflow-extensions\/mine/,
    );
  });
});

test('names that differ only in case or punctuation get files of their own', () => {
  const { kubeflow } = createKubeflow();
  const names = ['team:a', 'team-a', 'Team-A', 'team_a', `${'x'.repeat(200)}1`, `${'x'.repeat(200)}2`];
  for (const name of names)
    new ApiObject(kubeflow.layers.extensions, name, {
      apiVersion: 'rbac.authorization.k8s.io/v1',
      kind: 'ClusterRole',
      metadata: { name },
    });
  const paths = [...kubeflow.synthesize().files.keys()].filter((path) =>
    path.startsWith('manifests/kubeflow-extensions'),
  );
  expect(new Set(paths.map((path) => path.toLowerCase())).size).toBe(names.length);
  for (const path of paths) expect(path).toMatch(/^[\w./-]{1,200}$/);
});

test("no source exceeds Argo CD's size limit", () => {
  const { kubeflow } = createKubeflow();
  for (let index = 0; index < 15; index++)
    configMap(kubeflow.layers.extensions, `c${index}`, `c${index}`, { text: 'x'.repeat(900_000) });
  const { plan, files } = kubeflow.synthesize();
  const sizes = plan.applications
    .at(-1)!
    .sources.map(({ path }) =>
      [...files].filter(([file]) => file.startsWith(`${path}/`)).reduce((sum, [, text]) => sum + text.length, 0),
    );
  expect(sizes).toHaveLength(2);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(SOURCE_LIMIT);
  expect(sizes[0]! + sizes[1]!).toBeGreaterThan(15 * 900_000);
});

test('a Chart inside a layer belongs to that layer, and an object outside every layer is an error', () => {
  const { app, kubeflow } = createKubeflow();
  configMap(new Chart(new Layer(kubeflow, 'tools', { wave: 5 }), 'inner'), 'c', 'inside');
  expect(kubeflow.synthesize().plan.objects.find(({ key }) => key.endsWith('/inside'))?.application).toBe('tools');
  configMap(new Chart(app, 'stray'), 'c', 'outside');
  expect(() => app.files()).toThrow('stray/c: it is outside every installation');
});

test("cdk8s's own App is refused", () => {
  expect(
    () =>
      new Kubeflow(new App(), 'kubeflow', {
        argocd: { repoUrl: REPO_URL },
        login: { users: [{ email: 'a@example.com' }] },
      }),
  ).toThrow('GitOpsApp');
});

test.each([
  [{ release: '26.3' }, 'Use 26.03.1, 26.03, v1.11.0'],
  [{ upstream: 'not a url' }, 'git-url#ref'],
  [{ upstream: 'https://me:hunter2@git.test/k.git#26.03' }, 'take the credentials out'],
  [{ argocd: { repoUrl: 'https://hunter2@git.test/k.git' } }, 'take the credentials out'],
  [{ delivery: 'rendred' }, 'Did you mean rendered?'],
])('%j is refused', (props, advice) => {
  expect(() => createKubeflow(props as any)).toThrow(advice);
  expect(() => createKubeflow(props as any)).not.toThrow('hunter2');
});
