import { execFileSync } from 'node:child_process';
import { ApiObject, Lazy, type ResolutionContext, Testing } from 'cdk8s';
import { Fleet, GitOpsApp, HelmApplication, Kubeflow, Platform, YamlFiles } from '../../src';
import { manifestsDir } from '../support/diff';
import { ROOT, runScript, scratchDir } from '../support/process';
import { createKubeflow, find, objectsIn, REPO_URL } from '../support/synth';

const argocd = { repoUrl: REPO_URL };
const login = { users: [{ email: 'admin@example.com' }] };
const profiles = [{ name: 'team-a', owner: 'admin@example.com' }];
const configMap = (name: string, data = {}) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data });
const WAVE = 'argocd.argoproj.io/sync-wave';

function onPlatform(props = {}) {
  const platform = new Platform(new GitOpsApp(), 'platform', { argocd });
  const chart = { repoUrl: 'https://charts.test', name: 'istiod', version: '1.0.0' };
  new HelmApplication(platform, 'istio', { wave: 1, namespace: 'istio-system', chart });
  return new Kubeflow(platform.node.root, 'kubeflow', { argocd, login, platform, ...props });
}

test("the mesh guard stays with a platform's Istio", () => {
  const { objects } = onPlatform({ components: { istio: 'external' } }).synthesize().plan;
  expect(objects.filter(({ key }) => key.endsWith('/kubeflow-needs-mesh'))).toHaveLength(2);
});

test("a layer's annotations give the wave that its Application has on a platform", () => {
  const kubeflow = onPlatform();
  const application = find(objectsIn(kubeflow.synthesize().files, 'applications/'), 'Application', 'kubeflow-crds');
  expect(application.metadata.annotations[WAVE]).not.toBe('-2');
  expect(kubeflow.layers.crds.annotations).toEqual({ [WAVE]: application.metadata.annotations[WAVE] });
});

test("synthesis reads Helm's hooks as Argo CD does", () => {
  const { kubeflow } = createKubeflow();
  const { extensions } = kubeflow.layers;
  const containers = [{ name: 'job', image: 'job:1', envFrom: [{ configMapRef: { name: 'settings' } }] }];
  new ApiObject(extensions, 'settings', configMap('settings'));
  new ApiObject(extensions, 'job', {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: { name: 'job', annotations: { 'helm.sh/hook': 'pre-install' } },
    spec: { template: { spec: { restartPolicy: 'Never', containers } } },
  });
  expect(() => kubeflow.synthesize()).toThrow(/PreSync/);
});

test('validation plugins are refused overlays, with the reason', () => {
  const env = { CDK8S_OUTDIR: scratchDir(), CDK8S_RECORD_CONSTRUCT_METADATA: 'true' };
  expect(runScript('src/main.ts', [], { env })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Set delivery: 'rendered'"),
  });
});

test('a layer of our own objects gives them as they are written, with their waves', () => {
  const { kubeflow } = createKubeflow({ profiles });
  const objects = Testing.synth(kubeflow.layers.profiles);
  expect(objects).toEqual(
    expect.arrayContaining(objectsIn(kubeflow.synthesize().files, 'manifests/kubeflow-profiles/')),
  );
  expect(find(objects, 'Profile', 'team-a').metadata).not.toHaveProperty('namespace');
  expect(objects.filter(({ metadata }) => !metadata.annotations[WAVE])).toEqual([]);
});

describe('a resolver', () => {
  const resolvers = [
    {
      resolve: (context: ResolutionContext) =>
        context.value === 'TOKEN' ? context.replaceValue('resolved') : undefined,
    },
  ];
  const customize = (kubeflow: Kubeflow) => {
    new ApiObject(kubeflow.layers.extensions, 'object', configMap('object', { object: 'TOKEN' }));
    new YamlFiles(kubeflow.layers.extensions, 'files', { path: manifestsDir(configMap('file', { file: 'TOKEN' })) });
    kubeflow.object('ConfigMap', 'katib-config').patch({ data: { patch: 'TOKEN' } });
  };
  const props = { argocd: { ...argocd, revision: 'TOKEN' }, login };

  test.each([
    ['a lone installation', (app: GitOpsApp) => customize(new Kubeflow(app, 'kubeflow', props))],
    ['a fleet', (app: GitOpsApp) => new Fleet(app, 'fleet', { kubeflow: props, clusters: [{ name: 'a' }], customize })],
  ])('reaches objects, added files, patches and Applications of %s', (_, create) => {
    const app = new GitOpsApp({ resolvers });
    create(app);
    const text = [...app.files().values()].join('\n');
    for (const field of ['object', 'file', 'patch', 'targetRevision']) expect(text).toContain(`${field}: resolved`);
    expect(text).not.toContain('TOKEN');
  });
});

test('a Lazy in a patch is produced at synthesis', () => {
  const { kubeflow } = createKubeflow();
  let gateway = 'early';
  kubeflow
    .object('Gateway', 'kubeflow-gateway')
    .patch({ spec: { selector: { istio: Lazy.any({ produce: () => gateway }) } } });
  gateway = 'late';
  expect([...kubeflow.synthesize().files.values()].join('')).toContain('istio: late');
});

test('a credential that is added later is fetched too', () => {
  const { kubeflow } = createKubeflow({ secrets: { mode: 'external-secrets', store: 'vault' } });
  kubeflow.addCredential({ namespace: 'kubeflow', name: 'mine', keys: ['token'] });
  expect(kubeflow.synthesize().plan.objects.map(({ key }) => key)).toContain(
    'ExternalSecret.external-secrets.io/kubeflow/mine',
  );
});

test('synthesizing changes nothing', () => {
  const { app, kubeflow } = createKubeflow({
    profiles,
    registry: { mirror: 'mirror.test', pullSecrets: ['pull'] },
    scheduling: { replicas: 2 },
  });
  const tree = () => app.node.findAll().map(({ node }) => node.path);
  const [before, first] = [tree(), kubeflow.synthesize()];
  expect(kubeflow.synthesize()).toEqual(first);
  expect(tree()).toEqual(before);
});

test('the formatter skips the output, but not src/dist', () => {
  const isIgnored = (path: string) =>
    JSON.parse(runScript('node_modules/prettier/bin/prettier.cjs', ['--file-info', path]).stdout).ignored;
  expect(['dist/root.yaml', 'src/dist/plan.ts'].map(isIgnored)).toEqual([true, false]);
});

test.each([{ yamlOutputType: 1 }, { outputFileExtension: '.yml' }])('the App prop %j is refused', (props) => {
  expect(() => new GitOpsApp(props as object)).toThrow('it would have no effect');
});

test('what settings add can be found and patched', () => {
  const domain = { host: 'kubeflow.example.com', tls: { secretName: 'tls' } };
  const { kubeflow } = createKubeflow({ profiles, domain } as object);
  kubeflow.object('Profile', 'team-a').annotate({ team: 'a' });
  const [service] = kubeflow.select({ kind: 'Service', component: 'domain' });
  service!.patch({ spec: { externalTrafficPolicy: 'Local' } });
  const objects = objectsIn(kubeflow.synthesize().files, 'manifests/');
  expect(find(objects, 'Profile', 'team-a').metadata.annotations.team).toBe('a');
  expect(find(objects, 'Service', service!.name).spec.externalTrafficPolicy).toBe('Local');
});

test('no handler is left on the process', () => {
  const program =
    "require('./src'); console.log(process.listenerCount('uncaughtException') + process.listenerCount('uncaughtExceptionMonitor'))";
  expect(execFileSync(process.execPath, ['-r', 'tsx/cjs', '-e', program], { cwd: ROOT, encoding: 'utf8' })).toBe('0\n');
});
