// Several small installations side by side in one Argo CD, each with a repository of its own.
import { setTimeout as sleep } from 'node:timers/promises';
import { ApiObject } from 'cdk8s';
import { Fleet, GitOpsApp, type Kubeflow, type KubeflowProps, Layer, waive } from '../../../src';
import { replaceFolder } from '../../../src/dist/write';
import { MISSING_IMAGE_TAG } from '../../lab';
import { git } from '../../support/git';
import { ARGOCD_VERSIONS } from '../../support/tools';
import { MINUTES, Site, useSite } from '../support/site';

jest.setTimeout(15 * MINUTES);

const BROKEN = `example.org/app:${MISSING_IMAGE_TAG}`;
const GOOD = 'example.org/app:1';

function add(layer: Layer, name: string, body: any) {
  return new ApiObject(layer, name, { ...body, metadata: { name, namespace: 'default', ...body.metadata } });
}

const marker = (layer: Layer, name: string, value = 'first') =>
  add(layer, name, { apiVersion: 'v1', kind: 'ConfigMap', data: { value } });

/** A workload with a wave after it. A Job is a hook. */
function holdUp(layer: Layer, kind: 'DaemonSet' | 'Job', container: object) {
  const name = `${layer.name}-work`;
  const labels = { app: name };
  const isJob = kind === 'Job';
  const pod = { containers: [{ name: 'main', ...container }], restartPolicy: isJob ? 'Never' : 'Always' };
  const workload = add(layer, name, {
    apiVersion: isJob ? 'batch/v1' : 'apps/v1',
    kind,
    metadata: isJob ? { annotations: { 'argocd.argoproj.io/hook': 'Sync' } } : {},
    spec: { selector: isJob ? undefined : { matchLabels: labels }, template: { metadata: { labels }, spec: pod } },
  });
  marker(layer, `${layer.name}-after`).node.addDependency(workload);
}

describe.each(ARGOCD_VERSIONS)('on Argo CD %s', (argocdVersion) => {
  const shared = useSite({ argocdVersion, applicationSets: true });
  const lab = () => shared().lab;
  const valueOf = async (name: string) => (await lab().get('v1/configmaps', name, 'default'))?.data.value;
  const operationOf = async (name: string) => (await lab().application(name))?.status?.operationState;
  const untilWaiting = (name: string) =>
    lab().waitFor(
      `${name} to wait`,
      async () => /waiting for .*-work/.test((await operationOf(name))?.message),
      4 * MINUTES,
    );

  // Each bootstrap would write the gate.
  let queue: Promise<unknown> = Promise.resolve();
  const bootstrap = (site: Site, ...args: string[]) =>
    (queue = queue.catch(() => {}).then(() => site.bootstrap(...args)));

  /** Two layers without Kubeflow's components. `fill` fills the first, or leaves it out. */
  async function install(name: string, fill: (layer: Layer) => void) {
    const site = new Site(lab(), lab().newRepo());
    const publish = (change: typeof fill, value?: string, wave = 4) =>
      site.publish({ name, components: { only: [] }, profiles: [] }, (kubeflow) => {
        change(new Layer(kubeflow, `${name}-first`, { wave }));
        marker(new Layer(kubeflow, `${name}-last`, { wave: 5 }), `${name}-last`, value);
      });
    publish(fill);
    await bootstrap(site);
    await untilWaiting(`${name}-first`);
    return { site, publish };
  }

  test.concurrent.each([
    ['DaemonSet', 'a Git webhook'],
    ['DaemonSet', 'polling alone'],
    ['Job', 'a Git webhook'],
  ] as const)('the fix for a %s that never starts is taken up, with %s', async (kind, by) => {
    const name = `${kind.toLowerCase()}-${by.split(' ').at(-1)}`;
    const { site, publish } = await install(name, (layer) => holdUp(layer, kind, { image: BROKEN }));
    expect(await valueOf(`${name}-last`)).toBeUndefined();
    const fix = publish((layer) => holdUp(layer, kind, { image: GOOD }));
    if (by === 'a Git webhook') await site.notify();
    await site.converged(fix, 10 * MINUTES);
    expect(await valueOf(`${name}-first-after`)).toBe('first');
  });

  test.concurrent("the fix for a fleet's canary is taken up", async () => {
    const site = new Site(lab(), lab().newRepo());
    const publish = (image: string) => {
      const app = new GitOpsApp();
      new Fleet(app, 'fleet', {
        kubeflow: { name: 'fleet', argocd: { repoUrl: site.repo.url }, components: { only: [] } },
        customize: (kubeflow) => {
          holdUp(kubeflow.layers.extensions, 'DaemonSet', { image });
          marker(new Layer(kubeflow, 'fleet-last', { wave: 5 }), 'fleet-last');
        },
        clusters: [{ name: 'in-cluster', canary: true }],
      });
      replaceFolder(site.dist, app.files(), 'synth');
      site.repo.commit({}, 'Synthesize');
    };
    publish(BROKEN);
    await bootstrap(site, '--cluster=in-cluster');
    await untilWaiting('fleet-extensions.in-cluster');
    publish(GOOD);
    await site.notify();
    await lab().waitFor('the last layer', () => valueOf('fleet-last'), 10 * MINUTES);
  });

  test.concurrent('a slow hook is left to finish, whatever other repositories push', async () => {
    const envFrom = [{ configMapRef: { name: 'slow-input' } }];
    const { site } = await install('slow', (layer) => {
      holdUp(layer, 'Job', { image: GOOD, envFrom });
      waive(layer, 'missing-reference', 'The test creates it late');
    });
    const { startedAt } = await operationOf('slow-first');
    const hookUid = async () => (await lab().get('batch/v1/jobs', 'slow-first-work', 'default'))!.metadata.uid;
    const hook = await hookUid();
    await sleep(90_000);
    await site.notify();
    await sleep(15_000);
    expect((await lab().application('slow-root'))!.status.health.status).toBe('Progressing');
    expect(await valueOf('slow-last')).toBeUndefined();
    await lab().apply({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'slow-input', namespace: 'default' } });
    await site.converged();
    // A lagging cache can set off a self-heal of the last object. That runs no hook, and is not in the history.
    expect((await lab().application('slow-first'))!.status.history).toMatchObject([{ deployStartedAt: startedAt }]);
    expect(await hookUid()).toBe(hook);
    expect(await operationOf('slow-first')).toMatchObject({ phase: 'Succeeded' });
    expect((await operationOf('slow-root')).retryCount).toBeUndefined();
  });

  test.concurrent('a slow layer that is interrupted still runs the hook that was to come', async () => {
    const fill = (layer: Layer) => {
      const labels = { app: 'late-work' };
      const containers = [{ name: 'main', image: GOOD, envFrom: [{ configMapRef: { name: 'late-input' } }] }];
      const spec = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } };
      add(layer, 'late-work', { apiVersion: 'apps/v1', kind: 'DaemonSet', spec });
      const annotations = { 'argocd.argoproj.io/hook': 'PostSync' };
      add(layer, 'late-hook', {
        apiVersion: 'v1',
        kind: 'ConfigMap',
        metadata: { annotations },
        data: { value: 'ran' },
      });
      waive(layer, 'missing-reference', 'The test creates it late');
    };
    const { site, publish } = await install('late', fill);
    const unrelated = publish(fill, 'second');
    await site.notify();
    const isReplaced = async () =>
      (await lab().application('late-first'))!.spec.sources[0].targetRevision === unrelated;
    await lab().waitFor('the layer to be replaced', isReplaced, 8 * MINUTES);
    await lab().apply({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'late-input', namespace: 'default' } });
    await site.converged(unrelated);
    expect(await valueOf('late-hook')).toBe('ran');
  });

  test.concurrent.each(['DaemonSet', 'Job'] as const)('an install that waits for a %s can be removed', async (kind) => {
    const name = `gone-${kind.toLowerCase()}`;
    const { site } = await install(name, (layer) => holdUp(layer, kind, { image: BROKEN }));
    expect(await site.report('uninstall', '--yes', '--timeout=240')).toMatchObject({ code: 0 });
    expect(await site.applications()).toEqual([]);
  });

  test.concurrent('the fix under a new tag is taken up after one bootstrap', async () => {
    const site = new Site(lab(), lab().newRepo());
    const release = async (revision: string, image: string) => {
      site.publish({ name: 'tagged', components: { only: [] }, profiles: [], argocd: { revision } }, (kubeflow) =>
        holdUp(kubeflow.layers.extensions, 'DaemonSet', { image }),
      );
      git(site.repo.dir, ['tag', revision]);
      await bootstrap(site);
    };
    await release('v1', BROKEN);
    await untilWaiting('tagged-extensions');
    await release('v2', GOOD);
    await lab().waitFor('the wave after it', () => valueOf('tagged-extensions-after'), 10 * MINUTES);
  });

  test.concurrent('a fix that removes the waiting layer lets the others go on', async () => {
    const { site, publish } = await install('removed', (layer) => holdUp(layer, 'DaemonSet', { image: BROKEN }));
    publish(() => {}, 'second');
    await site.notify();
    await lab().waitFor('the last layer', async () => (await valueOf('removed-last')) === 'second', 10 * MINUTES);

    // Argo CD deletes no Application while its sync runs. Bringing the layer back, as the last one, ends that sync.
    const isGoing = async () => (await lab().application('removed-first'))!.metadata.deletionTimestamp;
    await lab().waitFor('the layer to be pruned', isGoing);
    const back = publish((layer) => marker(layer, 'removed-placeholder'), 'second', 6);
    await site.notify();
    await site.converged(back, 6 * MINUTES);
    expect(await lab().get('apps/v1/daemonsets', 'removed-first-work', 'default')).toBeUndefined();
  });

  test.concurrent('members come and go while an earlier layer waits, and while istiod is down', async () => {
    const site = new Site(lab(), lab().newRepo());
    const props = (...users: string[]): Partial<KubeflowProps> => ({
      components: { only: ['profiles'] },
      waves: 'compact',
      profiles: [
        { name: 'team', owner: 'admin@example.com', contributors: users.map((user) => ({ user, role: 'edit' })) },
      ],
    });
    const stuck = ({ layers }: Kubeflow) => holdUp(layers.infrastructure, 'DaemonSet', { image: BROKEN });
    const isMember = async (user: string) =>
      (await lab().list('rbac.authorization.k8s.io/v1/rolebindings', 'team')).some(
        ({ metadata }) => metadata.annotations?.user === user,
      );
    site.publish(props('ann@example.com'));
    await bootstrap(site);
    await site.converged();
    await site.push(props('ann@example.com'), stuck);
    await untilWaiting('kubeflow-infrastructure');

    await site.push(props('ann@example.com', 'bob@example.com'), stuck);
    await lab().waitFor('Bob to be added', () => isMember('bob@example.com'), 45_000);
    await lab().kubectl(['set', 'image', '--namespace=istio-system', 'deployment/istiod', `*=${BROKEN}`]);
    await lab().kubectl(['delete', 'replicasets', '--namespace=istio-system', '--selector=app=istiod']);
    await site.push(props('bob@example.com'), stuck);
    await lab().waitFor('Ann to be removed', async () => !(await isMember('ann@example.com')), 45_000);
    expect(await valueOf('kubeflow-infrastructure-after')).toBeUndefined();

    await site.converged(await site.push(props('bob@example.com')), 10 * MINUTES);
    expect(lab().refusedWrites()).toEqual([]);
  });
});
