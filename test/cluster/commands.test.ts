// bootstrap's checks and status's diagnoses, against an API server where the test plays Argo CD.
import { HEALTH_KEY } from '../../src/argocd/health-gate';
import { decode } from '../lab';
import { MINUTES, useSite } from './support/site';

jest.setTimeout(3 * MINUTES);

const THEIR_CHECK = 'return { status = "Suspended" }';
const site = useSite({ storageClass: false, argocdSettings: { [HEALTH_KEY]: THEIR_CHECK } });

const secret = (namespace: string, name: string, stringData: object) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { namespace, name },
  stringData,
});
const namespace = (name: string) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });
const storageClass = (isDefault: boolean) => ({
  apiVersion: 'storage.k8s.io/v1',
  kind: 'StorageClass',
  metadata: { name: 'slow', annotations: { 'storageclass.kubernetes.io/is-default-class': String(isDefault) } },
  provisioner: 'storage.test/none',
});
const workload = (
  kind: string,
  namespace: string,
  name: string,
  image: string,
  pod: object = {},
  container: object = {},
) => ({
  apiVersion: 'apps/v1',
  kind,
  metadata: { namespace, name },
  spec: {
    selector: { matchLabels: { app: name } },
    template: {
      metadata: { labels: { app: name } },
      spec: { containers: [{ name: 'main', image, ...container }], ...pod },
    },
  },
});
const layer = (name: string, status: object = {}) => ({
  apiVersion: 'argoproj.io/v1alpha1',
  kind: 'Application',
  metadata: { namespace: 'argocd', name },
  spec: { project: 'default', destination: {} },
  status: { sync: { status: 'OutOfSync' }, ...status },
});

beforeAll(() => site().lab.killController());

describe('bootstrap', () => {
  test('reports every problem at once, and writes nothing', async () => {
    const { lab } = site();
    await site().publishProgram('src/main.ts', { KUBEFLOW_REPO_URL: '', KUBEFLOW_DELIVERY: 'linked' });
    const old = workload('StatefulSet', 'argocd', 'argocd-application-controller', 'argocd:v3.1.9');
    await lab.apply(
      old,
      storageClass(false),
      namespace('auth'),
      secret('auth', 'dex-oidc-client', { OIDC_CLIENT_SECRET: 'already-here' }),
    );

    const before = lab.writes().filter(({ actor }) => actor === 'user').length;
    const { code, problems } = await site().report('bootstrap', '--yes');
    expect(code).toBe(1);
    expect(problems).toEqual([
      expect.stringContaining('is a placeholder'),
      expect.stringContaining('Argo CD is 3.1.9'),
      expect.stringMatching(/no default storage class.*has slow/),
      expect.stringContaining('lacks OIDC_CLIENT_ID'),
    ]);
    expect(lab.writes().filter(({ actor }) => actor === 'user')).toHaveLength(before);
    await lab.kubectl(['delete', 'statefulset', '--namespace=argocd', old.metadata.name]);
  });

  test('says where Argo CD is missing, and which context is unknown', async () => {
    site().publish({ delivery: 'linked', argocd: { repoUrl: '', namespace: 'gitops' } });
    expect((await site().report('bootstrap', '--yes')).problems[0]).toContain('not installed in the namespace gitops');
    expect(await site().cli('bootstrap', '--context=nowhere')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('nowhere'),
    });
    expect((await site().cli('status')).code).toBe(1);
  });

  test("refuses upstream's public password, and an external component that is not there", async () => {
    const { lab } = site();
    site().publish({ delivery: 'linked', components: { 'cert-manager': 'external' } });
    await lab.apply(namespace('kubeflow'), secret('kubeflow', 'mysql-secret', { username: 'root', password: '' }));
    const problems = (await site().report('bootstrap', '--yes')).problems.join();
    expect(problems).toContain('cert-manager is set to "external"');
    expect(problems).toContain("kubeflow/mysql-secret holds upstream's public password");
    await lab.kubectl(['delete', 'secret', '--namespace=kubeflow', 'mysql-secret']);
  });

  test('generates no password for a volume that was set up with another', async () => {
    const { lab } = site();
    site().publish({ delivery: 'linked' });
    const claim = {
      apiVersion: 'v1',
      kind: 'PersistentVolumeClaim',
      metadata: {
        namespace: 'kubeflow',
        name: 'mysql-pv-claim',
        annotations: { 'pv.kubernetes.io/bound-by-controller': 'yes' },
      },
      spec: { accessModes: ['ReadWriteOnce'], volumeName: 'old', resources: { requests: { storage: '1Gi' } } },
    };
    const problems = async () => (await site().report('bootstrap', '--dry-run')).problems.join();
    const LOST = 'kubeflow/mysql-secret is missing, but the volume mysql-pv-claim was set up with it';
    await lab.apply(claim);
    expect(await problems()).not.toContain(LOST);
    const bound = ['--subresource=status', '--type=merge', '--patch={"status":{"phase":"Bound"}}'];
    await lab.kubectl(['patch', '-n', 'kubeflow', 'pvc/mysql-pv-claim', ...bound]);
    expect(await problems()).toContain(LOST);

    const pod = { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'mysql-pv-claim' } }] };
    const waiting = { envFrom: [{ secretRef: { name: 'mysql-secret' } }] };
    await lab.apply(workload('Deployment', 'kubeflow', 'mysql', 'db:1', pod, waiting));
    expect(await problems()).not.toContain(LOST);

    await lab.apply(secret('kubeflow', 'mysql-secret', { username: 'root', password: 'first' }));
    await lab.kubectl(['rollout', 'status', '-n', 'kubeflow', 'deployment/mysql', '--timeout=60s']);
    await lab.kubectl(['delete', '-n', 'kubeflow', 'secret/mysql-secret']);
    expect(await problems()).toContain(LOST);
    await lab.kubectl(['set', 'image', '-n', 'kubeflow', 'deployment/mysql', '*=db:2']);
    expect(await problems()).toContain(LOST);
    await lab.kubectl(['delete', '-n', 'kubeflow', 'deployment/mysql', 'pvc/mysql-pv-claim']);
  });

  test('goes on once forced, keeps an existing Secret, agrees with it, and keeps an existing health check', async () => {
    const { lab } = site();
    site().publish({ components: { only: ['notebooks'] } });
    await lab.apply(
      storageClass(true),
      secret('auth', 'dex-oidc-client', {
        OIDC_CLIENT_ID: 'kubeflow-oidc-authservice',
        OIDC_CLIENT_SECRET: 'already-here',
      }),
    );
    const before = await lab.get('v1/secrets', 'dex-oidc-client', 'auth');
    await lab.kubectl(['label', 'nodes', '--all', 'microk8s.io/cluster=true']);
    const misfit = [expect.stringContaining("components.istio: 'microk8s'")];
    expect(await site().report('bootstrap', '--yes')).toMatchObject({ code: 1, problems: misfit, done: [] });
    expect(await site().bootstrap('--force')).toMatchObject({ warnings: misfit });
    expect(await site().bootstrap()).toMatchObject({ warnings: misfit, steps: [] });
    expect(await lab.get('v1/secrets', 'dex-oidc-client', 'auth')).toEqual(before);
    expect(decode((await lab.get('v1/secrets', 'oauth2-proxy', 'oauth2-proxy'))!.data['client-secret'])).toBe(
      'already-here',
    );
    expect((await lab.get('v1/configmaps', 'argocd-cm', 'argocd'))!.data[HEALTH_KEY]).toMatch(
      /gate: begin.*gate: end\nreturn \{ status = "Suspended" \}$/s,
    );
  });
});

test("uninstall refuses another environment's folder", async () => {
  site().publish({ delivery: 'linked', argocd: { repoUrl: '', path: 'elsewhere' } });
  expect(await site().cli('uninstall', '--yes')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/Nothing was changed.* follows .* dist.*, but .* elsewhere/),
  });
  expect((await site().lab.applications())[0]!.metadata).not.toHaveProperty('deletionTimestamp');
});

describe('status', () => {
  /** What status says while only this Application and these objects exist. */
  async function obstacleOf(application: ReturnType<typeof layer>, ...objects: object[]) {
    await site().lab.apply(application, ...objects);
    const { code, obstacles } = await site().report('status');
    const input = JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [application, ...objects] });
    await site().lab.kubectl(['delete', '--wait=false', '--filename=-'], { input });
    expect(code).toBe(1);
    return obstacles[0];
  }
  const refused = (kind: string, group: string, name: string, message: string) => ({
    operationState: {
      phase: 'Failed',
      operation: {},
      startedAt: '2026-01-01T00:00:00Z',
      syncResult: {
        revision: 'a',
        resources: [{ kind, group, version: 'v1', namespace: 'kubeflow', name, status: 'SyncFailed', message }],
      },
    },
  });

  beforeAll(() => void site().publish({ delivery: 'linked' }));

  test('names a missing Secret', async () => {
    const reader = workload(
      'Deployment',
      'kubeflow',
      'mysql',
      'db:1',
      {},
      { envFrom: [{ secretRef: { name: 'mysql-secret' } }] },
    );
    expect(await obstacleOf(layer('kubeflow'), reader)).toEqual({
      application: 'kubeflow',
      wave: 7,
      object: 'Deployment/kubeflow/mysql',
      cause: 'missing-secret',
      why: 'its pods wait for the Secret kubeflow/mysql-secret',
      next: expect.stringContaining('bootstrap'),
    });
  });

  test('names an unbound claim', async () => {
    const spec = {
      storageClassName: 'gone',
      accessModes: ['ReadWriteOnce'],
      resources: { requests: { storage: '1Gi' } },
    };
    const claim = {
      apiVersion: 'v1',
      kind: 'PersistentVolumeClaim',
      metadata: { namespace: 'kubeflow', name: 'seaweedfs-pvc' },
      spec,
    };
    expect(await obstacleOf(layer('kubeflow'), claim)).toMatchObject({
      cause: 'unbound-pvc',
      why: expect.stringContaining('storage class gone'),
    });
  });

  test('sees that a Certificate waits for cert-manager', async () => {
    const spec = { secretName: 's', issuerRef: { name: 'i' } };
    const certificate = {
      apiVersion: 'cert-manager.io/v1',
      kind: 'Certificate',
      metadata: { namespace: 'kubeflow', name: 'serving-cert' },
      spec,
    };
    expect(await obstacleOf(layer('kubeflow-infrastructure'), certificate)).toMatchObject({
      cause: 'cert-manager-not-ready',
      wave: 9,
    });
  });

  test('sees a CRD that is not established', async () => {
    const crd = (plural: string, kind: string) => ({
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: `${plural}.kubeflow.org` },
      spec: {
        group: 'kubeflow.org',
        scope: 'Namespaced',
        names: { plural, kind },
        versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }],
      },
    });
    // The kind is taken, so the API server never accepts the names.
    expect(await obstacleOf(layer('kubeflow-crds'), crd('trials', 'Notebook'))).toMatchObject({
      object: 'CustomResourceDefinition/trials.kubeflow.org',
      cause: 'crd-not-established',
    });
  });

  test.each([
    ['refused-apply', 'Service "katib-ui" is invalid'],
    ['crd-not-established', 'The Kubernetes API could not find shop.test/Widget for requested resource a/b'],
    ['cert-manager-not-ready', 'failed calling webhook "webhook.cert-manager.io": connection refused'],
  ])('tells %s from what Argo CD reports', async (cause, message) => {
    expect(await obstacleOf(layer('kubeflow', refused('Service', '', 'katib-ui', message)))).toMatchObject({
      wave: 4,
      object: 'Service/kubeflow/katib-ui',
      cause,
      why: expect.stringContaining(message),
    });
  });
});
