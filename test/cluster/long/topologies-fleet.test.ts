import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApiObject } from 'cdk8s';
import { type ClusterProps, Fleet, GitOpsApp, type Kubeflow } from '../../../src';
import { replaceFolder } from '../../../src/dist/write';
import { parseYaml } from '../../../src/kubernetes/yaml';
import { type Cluster, isGreen } from '../../lab';
import { mirrors } from '../../support/mirror';
import { MINUTES, useSite } from '../support/site';

const site = useSite({ applicationSets: true, remote: { name: 'remote', labels: { kubeflow: 'enabled' } } });

const note = (name: string, text: string) => (kubeflow: Kubeflow) =>
  void new ApiObject(kubeflow.layers.extensions, name, {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name, namespace: 'default' },
    data: { text },
  });

// The hub is its own canary. The second API server is found by its label.
const CANARY: ClusterProps = { name: 'in-cluster', canary: true, customize: note('canary-only', 'yes') };

async function publish(version: string, selected = true) {
  const { lab, dist } = site();
  const app = new GitOpsApp();
  new Fleet(app, 'fleet', {
    kubeflow: {
      argocd: { repoUrl: lab.repo.url },
      ...mirrors(),
      delivery: 'rendered',
      waves: 'compact',
      components: { only: ['cert-manager'] },
    },
    customize: (kubeflow) => {
      note('version', version)(kubeflow);
      kubeflow.addCredential({ namespace: 'default', name: 'token', keys: ['a'], generate: { a: { random: 'a' } } });
    },
    clusters: [CANARY],
    selector: selected ? { kubeflow: 'enabled' } : undefined,
  });
  replaceFolder(dist, app.files(), 'synth');
  lab.repo.commit({}, version);
}

/** One kubeconfig with the hub as its current context, and the second cluster as `second`. */
async function addSecondContext() {
  const { lab } = site();
  const view = async (cluster: Cluster): Promise<any> =>
    parseYaml(await cluster.kubectl(['config', 'view', '--flatten']));
  const [hub, remote] = [await view(lab), await view(lab.remote)];
  hub.clusters.push({ ...remote.clusters[0], name: 'second' });
  hub.users.push({ ...remote.users[0], name: 'second' });
  hub.contexts.push({ name: 'second', context: { cluster: 'second', user: 'second' } });
  lab.env.KUBECONFIG = join(lab.scratchDir(), 'kubeconfig');
  writeFileSync(lab.env.KUBECONFIG, JSON.stringify(hub), { mode: 0o600 });
}

const textOf = async (cluster: Cluster, name: string) =>
  (await cluster.get('v1/configmaps', name, 'default'))?.data.text;
const installs = (cluster: Cluster, since = 0) =>
  cluster.writes().filter(({ actor, group, time }) => actor === 'argocd' && group !== 'argoproj.io' && time > since);

async function arrival(version: string) {
  const { lab } = site();
  await lab.waitFor(`version ${version}`, async () => (await textOf(lab.remote, 'version')) === version, 3 * MINUTES);
  await lab.waitFor('every Application', () => lab.allApplicationsGreen(['kubeflow-root.remote']), 2 * MINUTES);
}

test(
  'a hub installs onto a second API server, after its canary',
  async () => {
    const { lab } = site();
    await publish('one');
    await addSecondContext();
    await site().bootstrap('--cluster=in-cluster');
    await site().bootstrap('--cluster=remote', '--destination-context=second');
    await arrival('one');

    expect(await lab.remote.allPodsReady()).toBe(true);
    expect([...lab.refusedWrites(), ...lab.remote.refusedWrites()]).toEqual([]);
    expect(installs(lab.remote)[0]!.time).toBeGreaterThan(installs(lab).at(-1)!.time);
    expect([await textOf(lab, 'canary-only'), await textOf(lab.remote, 'canary-only')]).toEqual(['yes', undefined]);
    const tokens = await Promise.all([lab, lab.remote].map((cluster) => cluster.get('v1/secrets', 'token', 'default')));
    expect(tokens[0]!.data.a).not.toBe(tokens[1]!.data.a);
    expect(await site().report('status', '--cluster=remote', '--destination-context=second')).toMatchObject({
      ready: true,
    });
  },
  6 * MINUTES,
);

test('a commit reaches the canary first', async () => {
  const { lab } = site();
  const start = Date.now();
  await publish('two');
  await lab.refresh();
  await arrival('two');
  expect(installs(lab.remote, start)[0]!.time).toBeGreaterThan(installs(lab, start).at(-1)!.time);
});

test('a cluster that leaves the fleet keeps everything', async () => {
  const { lab } = site();
  const start = Date.now();
  await publish('two', false);
  await site().notify();
  await lab.waitFor('its root to go', async () => !(await lab.application('kubeflow-root.remote')));
  await lab.refresh();
  expect(isGreen(await lab.application('kubeflow-cert-manager.remote'))).toBe(true);
  expect(installs(lab.remote, start)).toEqual([]);
  expect(await lab.remote.allPodsReady()).toBe(true);
});
