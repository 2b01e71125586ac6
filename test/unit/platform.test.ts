import { join } from 'node:path';
import {
  DirectoryApplication,
  GitOpsApp,
  HelmApplication,
  Kubeflow,
  KustomizeApplication,
  MetadataFiles,
  Platform,
  PLATFORM_CHARTS,
  PlatformPreset,
} from '../../src';
import { HEALTH_KEY, healthScript } from '../../src/argocd/health-gate';
import { removablePart } from '../../src/cluster/scope';
import { replaceFolder } from '../../src/dist/write';
import { parseYaml } from '../../src/kubernetes/yaml';
import { readMetadataFiles } from '../../src/platform/metadata-files';
import { diff } from '../../src/review/diff/diff';
import { writeFiles } from '../../src/util/write-files';
import { scratchDir } from '../support/process';
import { find, objectsIn, REPO_URL } from '../support/synth';
import { folderOf } from '../support/check';

const argocd = { repoUrl: REPO_URL };
const UNPINNED = 'cdk8s-kubeflow/unpinned';
const chart = { repoUrl: 'https://charts.test', name: 'thing', version: '1.2.3' };

const newPlatform = (props = {}) => new Platform(new GitOpsApp(), 'platform', { argocd, ...props });
const newPreset = ({ charts, ...props }: any = {}) =>
  new PlatformPreset(new GitOpsApp(), 'platform', { argocd, charts: { cilium: { values: {} }, ...charts }, ...props });
const filesOf = (platform: Platform) => (platform.node.root as GitOpsApp).files();
const childrenOf = (platform: Platform) => objectsIn(filesOf(platform), 'applications/');
const applicationsOf = (platform: Platform) => childrenOf(platform).filter(({ kind }) => kind === 'Application');
const wavesOf = (platform: Platform) =>
  Object.fromEntries(
    applicationsOf(platform).map(({ metadata }) => [
      metadata.name,
      Number(metadata.annotations['argocd.argoproj.io/sync-wave']),
    ]),
  );
const valuesOf = (platform: Platform, name: string): any =>
  parseYaml(find(childrenOf(platform), 'Application', name).spec.sources[0].helm.values);

describe('a platform', () => {
  test('orders Applications by wave or by dependsOn, and pins only those of its own repository', () => {
    const platform = newPlatform();
    const first = new HelmApplication(platform, 'first', {
      namespace: 'a',
      wave: -1,
      chart,
      values: { off: null, text: 'no' },
    });
    const second = new KustomizeApplication(platform, 'second', {
      namespace: 'a',
      source: { path: 'k' },
      dependsOn: [first],
    });
    new DirectoryApplication(platform, 'third', { namespace: 'a', source: { path: 'd' }, dependsOn: [first, second] });
    expect(wavesOf(platform)).toEqual({ first: -1, second: 0, third: 1 });
    const applications = applicationsOf(platform);
    expect(applications.map(({ metadata }) => UNPINNED in metadata.labels)).toEqual([true, false, false]);
    expect(applications[0].spec.sources).toMatchObject([
      { repoURL: chart.repoUrl, chart: 'thing', targetRevision: '1.2.3' },
      { name: 'branch' },
    ]);
    expect(applications[2].spec.sources).toMatchObject([
      { repoURL: REPO_URL, path: 'd', directory: { recurse: true } },
      { name: 'branch' },
    ]);
    expect(valuesOf(platform, 'first')).toEqual({ off: null, text: 'no' });
    expect(find(childrenOf(platform), 'AppProject', 'platform').spec.sourceRepos).toEqual([chart.repoUrl, REPO_URL]);
  });

  test('refuses a wave that its dependency rules out', () => {
    const platform = newPlatform();
    const first = new HelmApplication(platform, 'first', { namespace: 'a', chart });
    new HelmApplication(platform, 'second', { namespace: 'a', chart, wave: 0, dependsOn: [first] });
    expect(() => filesOf(platform)).toThrow(/second \(wave 0\) depends on first \(wave 0\).*wave 1 or more/);
  });

  test('lets an Application that retries without limit follow the branch', () => {
    const platform = newPlatform({ retry: 'unlimited' });
    new KustomizeApplication(platform, 'own', { namespace: 'a', source: { path: 'k' } });
    expect(applicationsOf(platform)).toMatchObject([
      { metadata: { labels: { [UNPINNED]: 'true' } }, spec: { syncPolicy: { retry: { limit: -1, refresh: true } } } },
    ]);
  });

  test.each([
    [{ ...chart, repoUrl: 'https://user:secret@charts.test' }, /credentials/],
    [{ repoUrl: 'https://git.test/other.git', path: 'chart' }, /revision/],
  ])('refuses the chart %j', (bad, message) => {
    expect(() => new HelmApplication(newPlatform(), 'x', { namespace: 'a', chart: bad })).toThrow(message);
  });

  test('is the only place for a chart', () => {
    expect(() => new HelmApplication(new GitOpsApp(), 'x', { namespace: 'a', chart })).toThrow(
      'must be created in a Platform',
    );
  });
});

describe('the preset', () => {
  const vaultOn = (storageClass: string) => ({ vault: { values: { server: { dataStorage: { storageClass } } } } });

  test('has its waves, and never prunes or cascades', () => {
    const preset = newPreset();
    expect(wavesOf(preset)).toEqual({
      'platform-namespaces': -2,
      cilium: -1,
      vault: -1,
      'external-secrets': 0,
      'cert-manager': 0,
      longhorn: 0,
      argocd: 1,
      'kube-prometheus-stack': 1,
      'platform-configuration': 1,
    });
    for (const { metadata, spec } of applicationsOf(preset)) {
      expect(metadata.finalizers).toBeUndefined();
      expect(spec.syncPolicy.automated.prune).toBeFalsy();
      expect(spec.syncPolicy.syncOptions).toEqual(
        expect.arrayContaining(['ServerSideApply=true', 'RespectIgnoreDifferences=true']),
      );
    }
  });

  test("keeps the gate in Argo CD's values, in front of the user's own check", () => {
    const own = 'return { status = "Suspended" }\n';
    const preset = newPreset({
      charts: { argocd: { version: '9.9.9', values: { configs: { cm: { [HEALTH_KEY]: own, url: 'u' } } } } },
    });
    expect(valuesOf(preset, 'argocd')).toEqual({ configs: { cm: { [HEALTH_KEY]: healthScript(own), url: 'u' } } });
    expect(find(childrenOf(preset), 'Application', 'argocd').spec.sources[0].targetRevision).toBe('9.9.9');
  });

  test.each(['cilium-ca', 'hubble-relay-server-certs', 'hubble-ui-client-certs', 'clustermesh-apiserver-remote-cert'])(
    'keeps the certificate in %s',
    (name) => {
      const { spec } = find(childrenOf(newPreset()), 'Application', 'cilium');
      expect(spec.ignoreDifferences).toContainEqual({ kind: 'Secret', name, jsonPointers: ['/data'] });
    },
  );

  test.each([
    [{}, ''],
    [{ vaultStorageClass: 'local' }, 'local'],
    [{ charts: vaultOn('fast') }, 'fast'],
  ])("has bootstrap look for Vault's storage class with %j", (props, needsStorageClass) => {
    const { applications } = newPreset(props).synthesize().plan;
    expect(applications.find(({ name }) => name === 'vault')).toMatchObject({ needsStorageClass });
  });

  test('writes routes and layer 2 policies', () => {
    const routes = [{ hostname: 'grafana.example.com', namespace: 'monitoring', service: 'grafana', port: 80 }];
    const preset = newPreset({
      charts: { cilium: { values: { kubeProxyReplacement: true } } },
      loadBalancerCidrs: ['192.0.2.0/28'],
      gateway: { name: 'main', namespace: 'edge', routes },
    });
    const objects = objectsIn(filesOf(preset), 'manifests/platform-configuration');
    expect(find(objects, 'HTTPRoute', 'grafana.example.com', 'monitoring').spec.parentRefs).toMatchObject([
      { name: 'main' },
    ]);
    expect(find(objects, 'CiliumLoadBalancerIPPool', 'load-balancers').spec.blocks).toEqual([{ cidr: '192.0.2.0/28' }]);
    expect(valuesOf(preset, 'cilium')).toEqual({ l2announcements: { enabled: true }, kubeProxyReplacement: true });
  });

  test.each([
    [{ charts: { cilium: undefined } }, /charts.cilium: give \{ values \}/],
    [{ vaultStorageClass: 'longhorn' }, /Vault would never start/],
    [{ charts: vaultOn('longhorn') }, /Vault would never start/],
    [{ loadBalancerCidrs: ['192.0.2.0/28'] }, /kubeProxyReplacement/],
    [{ charts: { vault: { vaules: {} } } }, /charts.vault.*Did you mean values/],
    [{ charts: { vault: true } }, /charts.vault: use false/],
    [{ charts: { valut: false } }, /Did you mean vault/],
    [{ topology: 'application-set', argocd: { ...argocd, sync: 'manual' } }, /argocd.sync/],
  ])('refuses %j', (props, message) => expect(() => newPreset(props)).toThrow(message));
});

describe('Kubeflow on a platform', () => {
  const stack = (platform: Platform, props = {}) =>
    new Kubeflow(platform.node.root, 'kubeflow', {
      argocd,
      platform,
      login: { users: [{ email: 'admin@example.com' }] },
      ...props,
    });

  test('starts after it, and uses its cert-manager, storage class and secret store', () => {
    const { plan, files } = stack(newPreset()).synthesize();
    expect(plan.applications.filter(({ platform }) => !platform)[0]).toMatchObject({ name: 'kubeflow-crds', wave: 2 });
    expect(plan.objects.map(({ key }) => key)).not.toContain('Deployment.apps/cert-manager/cert-manager');
    const claims = plan.objects.filter(({ key }) => key.startsWith('PersistentVolumeClaim/'));
    expect(new Set(claims.map(({ storageClass }) => storageClass))).toEqual(new Set(['longhorn']));
    const secret = find(objectsIn(files, 'manifests/'), 'ExternalSecret', 'mysql-secret');
    expect(secret.spec.secretStoreRef).toEqual({ kind: 'ClusterSecretStore', name: 'vault' });
    expect(removablePart(plan).objects.map(({ key }) => key)).not.toContain('Namespace/vault');
  });

  test('keeps settings of its own', () => {
    const { plan } = stack(newPreset(), {
      storage: { className: 'fast' },
      secrets: { mode: 'generated' },
    }).synthesize();
    expect(plan.objects.find(({ key }) => key.endsWith('/mysql-pv-claim'))!.storageClass).toBe('fast');
    expect(plan.credentials.map(({ name }) => name)).toContain('mysql-secret');
  });

  test('refuses what one root cannot order', () => {
    expect(() => stack(newPreset({ topology: 'application-set' }))).toThrow('if both are an app-of-apps');
    expect(() => stack(newPreset(), { argocd: { ...argocd, revision: 'other' } })).toThrow('the same "argocd"');
  });
});

describe('metadata files', () => {
  const text = (name: string, wave = '0') =>
    `name: ${name}\nsyncWave: ${wave}\nnamespace: a\nappPath: apps/g/${name}/src\n`;
  const checkoutWith = (files: Record<string, string>) => {
    const checkout = scratchDir();
    writeFiles(checkout, new Map(Object.entries(files).map(([name, each]) => [`apps/g/${name}/metadata.yaml`, each])));
    return checkout;
  };
  const read = (files: Record<string, string>) => readMetadataFiles(join(checkoutWith(files), 'apps'));

  test.each([
    text('a', '-1'),
    text('a', '"-1"'),
    text('a', '" -1 "'),
    `\uFEFF---\n${text('a', '-1')}owner: team-a\n---\n`.replaceAll('\n', '\r\n'),
  ])('reads %j', (each) => {
    expect(read({ a: each })).toEqual([{ name: 'a', syncWave: -1, namespace: 'a', appPath: 'apps/g/a/src' }]);
  });

  test.each([
    [{ a: 'name: a\nsyncWave: 0\nappPath: x\n' }, /a\/metadata.yaml is not valid:\n {2}namespace: missing/],
    [{ a: text('a', '""') }, /a\/metadata.yaml is not valid:\n {2}syncWave: give it a whole number/],
    [{ a: text('a', '1.5') }, /syncWave: give it a whole number/],
    [{ a: text('same'), b: text('same') }, /a\/metadata.yaml and .*b\/metadata.yaml share the name same/],
    [{ a: 'name: [' }, /a\/metadata.yaml:\d is not valid YAML/],
    [{ a: `${text('a')}token: *secret\n` }, /a\/metadata.yaml:5 is not valid YAML: unidentified alias\. Fix/],
    [{ 'a/deeper': text('a') }, /deeper\/metadata.yaml lies too deep/],
    [{}, /There is no .*apps\/\*\/\*\/metadata.yaml/],
  ])('names the file in %j', (files, message) => expect(() => read(files)).toThrow(message));

  test.each([
    ['g/b/metadata.yml', text('b'), true],
    ['g/b/Metadata.yaml', 'name: b', true],
    ['b/metadata.yaml', text('b'), true],
    ['g/a/metadata.yml', text('b'), true],
    ['g/a/metadata.json', '{"chart":"a"}', false],
    ['g/a/src/metadata.yml', 'kind: ConfigMap', false],
  ])('%s is not passed over if it describes an Application', (path, content, isRefused) => {
    const folder = folderOf([
      ['g/a/metadata.yaml', text('a')],
      [path, content],
    ]);
    if (isRefused) expect(() => readMetadataFiles(folder)).toThrow(`${path} would be left out`);
    else expect(readMetadataFiles(folder)).toHaveLength(1);
  });

  test('become an app-of-apps, or an ApplicationSet with a step for each wave', () => {
    const checkout = checkoutWith({ a: text('a', '"10"'), b: text('b', '-1'), c: text('c', '2') });
    const [plain, set] = [newPlatform(), newPlatform({ topology: 'application-set' })];
    for (const platform of [plain, set]) new MetadataFiles(platform, 'apps', { checkout });
    expect(wavesOf(plain)).toEqual({ a: 10, b: -1, c: 2 });
    const { spec } = find(childrenOf(set), 'ApplicationSet', 'platform');
    expect(spec.generators[0].git.files).toEqual([{ path: 'apps/*/*/metadata.yaml' }]);
    expect(
      spec.strategy.rollingSync.steps.map(({ matchExpressions: [each] }: any) => `${each.operator} ${each.values}`),
    ).toEqual(['In w-1', 'In w2', 'In w10', 'NotIn w-1,w2,w10']);
  });

  test('that synthesis writes read back as the same Applications', () => {
    const checkout = scratchDir();
    writeFiles(checkout, filesOf(newPreset({ topology: 'application-set', charts: { argocd: false } })));
    const again = newPlatform();
    new MetadataFiles(again, 'apps', { checkout });
    const byName = (platform: Platform) =>
      Object.fromEntries(applicationsOf(platform).map((each) => [each.metadata.name, each]));
    expect(byName(again)).toEqual(byName(newPreset({ charts: { argocd: false } })));
  });

  test('show a new chart version in diff', async () => {
    const [before, after] = [undefined, { version: '99.0.0' }].map((vault) => {
      const dist = scratchDir();
      replaceFolder(dist, filesOf(newPreset({ topology: 'application-set', charts: { vault } })), 'synth');
      return dist;
    });
    const report = JSON.stringify(await diff(before!, after!));
    expect(report).toContain(PLATFORM_CHARTS.vault.version);
    expect(report).toContain('99.0.0');
  });

  test("leave the user's braces as text", () => {
    const platform = newPlatform({
      topology: 'application-set',
      argocd: { ...argocd, destination: { name: '{{x}}' } },
    });
    new HelmApplication(platform, 'a', { namespace: 'a', chart });
    expect(find(childrenOf(platform), 'ApplicationSet', 'platform').spec.template.spec.destination.name).toBe(
      '{{`{{`}}x}}',
    );
  });
});
