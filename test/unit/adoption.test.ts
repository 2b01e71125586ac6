import { adoptionSteps } from '../../src/cluster/bootstrap/adopt';
import { appliedFields } from '../../src/cluster/bootstrap/adopt/applied-fields';
import { staleReaderSteps } from '../../src/cluster/bootstrap/adopt/stale-readers';
import { takeoverMisfits } from '../../src/cluster/bootstrap/fit/takeover';
import { fakeCluster, object } from '../support/fake-cluster';
import { createKubeflow } from '../support/synth';

const planOf = (props: object = {}) => createKubeflow(props).kubeflow.synthesize().plan;
const everything = planOf();
const byKubectl = (fieldsV1: object = {}, ...others: object[]) => ({
  managedFields: [{ manager: 'kubectl', operation: 'Apply', fieldsV1 }, ...others],
});

test("what kubectl applied is told apart from defaults and others' fields", () => {
  const fields = {
    'f:spec': {
      'f:selector': {},
      'f:filled': {},
      'f:ports': { 'k:{"port":80,"protocol":"TCP"}': { '.': {}, 'f:port': {} } },
      'f:tags': { 'v:"a"': {} },
    },
  };
  const spec = {
    selector: { app: 'b' },
    filled: { by: 'controller' },
    ports: [
      { port: 53, protocol: 'TCP' },
      { port: 80, protocol: 'TCP' },
    ],
    tags: ['a', 'b'],
    type: 'ClusterIP',
  };
  const controller = { manager: 'controller', fieldsV1: { 'f:spec': { 'f:filled': { 'f:by': {} } } } };
  expect(appliedFields(object('v1', 'Service', 'a/b', byKubectl(fields, controller), { spec }))).toEqual(
    object(
      'v1',
      'Service',
      'a/b',
      {},
      { spec: { selector: { app: 'b' }, filled: {}, ports: [{ port: 80 }], tags: ['a'] } },
    ),
  );
  expect(appliedFields(object('v1', 'Service', 'a/b', { managedFields: [controller] }, { spec }))).toBeUndefined();
});

describe('the hand-over', () => {
  const dex = object('apps/v1', 'Deployment', 'auth/dex', byKubectl());
  const secret = (path: string, value: string) =>
    object('v1', 'Secret', path, byKubectl({ 'f:data': {} }), { data: { key: btoa(value) } });
  const PUBLIC = 'test';

  /** The annotations that are written, by name. */
  async function written(objects: any[], props?: object) {
    const found: Record<string, unknown> = {};
    const note = (name: string, { metadata }: any) => (found[name] = Object.values(metadata.annotations)[0]);
    const cluster = {
      ...fakeCluster(objects),
      applyParts: (items: any[]) => items.forEach((item) => note(item.metadata.name, item)),
      jsonPatch: (_: string, { name }: any, operations: object[]) => (found[name] = operations),
      mergePatch: (_: string, { name }: any, patch: object) => note(name, patch),
    };
    const target = { dist: '', plan: props ? planOf(props) : everything, hub: cluster, cluster };
    const steps = await adoptionSteps(target, { config: {} as any, secrets: new Map() }, { mirrors: {}, timeoutMs: 0 });
    for (const step of steps) await step.apply();
    return found;
  }

  test('has Argo CD prune what the components do without', async () => {
    const objects = [dex, secret('auth/dex-passwords', PUBLIC), secret('oauth2-proxy/oauth2-proxy-h675gf55ht', 'own')];
    expect(await written(objects)).toEqual({
      dex: expect.stringContaining('"kind":"Deployment"'),
      'dex-passwords': 'kubeflow-infrastructure:/Secret:auth/dex-passwords',
      'oauth2-proxy-h675gf55ht': 'kubeflow-infrastructure:/Secret:oauth2-proxy/oauth2-proxy-h675gf55ht',
    });
  });

  test('spares data, credentials, what others made, and components that are left out', async () => {
    const objects = [
      dex,
      secret('auth/dex-oidc-client', PUBLIC),
      secret('kubeflow/mysql-secret', 'the key to a volume'),
      object('v1', 'PersistentVolumeClaim', 'kubeflow/mysql-pv-claim', byKubectl()),
      object('v1', 'Service', 'kubeflow/mysql'),
      object('v1', 'ConfigMap', 'kubeflow/ours', byKubectl()),
      object('apps/v1', 'Deployment', 'kubeflow/katib-ui', byKubectl()),
      object('apps/v1', 'Deployment', 'cert-manager/cert-manager', byKubectl()),
      object('networking.k8s.io/v1', 'NetworkPolicy', 'kubeflow/katib-ui', byKubectl()),
      object('apps/v1', 'Deployment', 'kubeflow/mysql', byKubectl()),
    ];
    const mysql = { pipelines: { host: 'db.test', user: 'kfp', password: { name: 'db', key: 'password' } } };
    const props = { mysql, components: { katib: false, 'cert-manager': 'external' } };
    expect(await written(objects, props)).toEqual({
      dex: expect.any(String),
      mysql: 'kubeflow:apps/Deployment:kubeflow/mysql',
    });
  });

  test('leaves the record of a client-side apply alone', async () => {
    const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': '{}' };
    expect(await written([object('apps/v1', 'Deployment', 'auth/dex', { ...byKubectl(), annotations })])).toEqual({});
  });

  test("gives a CRD's fields to Argo CD's manager, unless that has some", async () => {
    const crd = (name: string, manager: string) => {
      const managedFields = [{ manager, operation: 'Apply' }, ...byKubectl().managedFields];
      return object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', name, { managedFields });
    };
    const crds = [
      crd('profiles.kubeflow.org', 'other'),
      crd('trials.kubeflow.org', 'argocd-controller'),
      crd('ours.shop.test', 'other'),
    ];
    const path = '/metadata/managedFields/1/manager';
    expect(await written([dex, ...crds])).toEqual({
      dex: expect.any(String),
      'profiles.kubeflow.org': [
        { op: 'test', path, value: 'kubectl' },
        { op: 'replace', path, value: 'argocd-controller' },
      ],
    });
  });

  test('is no part of a new install', async () => {
    expect(await written([secret('auth/dex-passwords', PUBLIC)])).toEqual({});
  });
});

test.each([
  ['before the Secret changed', '10', '11', 1],
  ['after it changed', '12', '11', 0],
  ['with a Secret that is gone', '12', undefined, 1],
])('a reader that started %s', async (_, started, changed, restarts) => {
  const at = (hour?: string) => `2026-01-01T${hour}:00:00Z`;
  const labels = { app: 'client' };
  const template = { spec: { containers: [{ name: 'a', envFrom: [{ secretRef: { name: 'db' } }] }] } };
  const cluster = fakeCluster([
    object('apps/v1', 'Deployment', 'a/client', {}, { spec: { selector: { matchLabels: labels }, template } }),
    object('v1', 'Pod', 'a/client-1', { labels, creationTimestamp: at(started) }),
    object('v1', 'Pod', 'a/other', { creationTimestamp: at('08') }),
  ]);
  const secret =
    changed && object('v1', 'Secret', 'a/db', { creationTimestamp: at('09'), managedFields: [{ time: at(changed) }] });
  const secrets = new Map([[{ namespace: 'a', name: 'db', keys: [], generate: {} }, secret]]);
  const steps = await staleReaderSteps({ plan: { objects: [], applications: [] }, cluster } as any, secrets, 0);
  expect(steps.map(({ description }) => description)).toEqual(Array(restarts).fill('restart Deployment/a/client'));
});

describe('a Profile that is taken over', () => {
  const KEY = 'Profile.kubeflow.org/team';
  const profile = (hard: object, rest: object = {}) =>
    object(
      'kubeflow.org/v1',
      'Profile',
      'team',
      {},
      { spec: { owner: { name: 'ada' }, resourceQuotaSpec: { hard }, ...rest } },
    );
  const misfits = (live: any, wanted: any) =>
    takeoverMisfits({
      plan: { objects: [{ key: KEY }] },
      cluster: fakeCluster([live]),
      applications: new Map(),
      wanted: async () => new Map([[KEY, wanted]]),
    } as any);

  test('must not lose a limit or a plugin', async () => {
    const live = profile({ cpu: '8', 'limits.cpu': '9' }, { plugins: [{ kind: 'WorkloadIdentity' }] });
    expect(await misfits(live, profile({ 'requests.cpu': '8' }))).toEqual([
      { text: expect.stringContaining('has the quota limits.cpu: 9 and the plugin WorkloadIdentity,') },
    ]);
  });

  test('may get other amounts, and with a warning another owner', async () => {
    expect(await misfits(profile({ cpu: '8' }), profile({ 'requests.cpu': '4' }, { owner: { name: 'bo' } }))).toEqual([
      { text: 'The Profile team passes from ada to bo.', isRisk: true },
    ]);
  });
});
