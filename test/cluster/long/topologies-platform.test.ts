import { GitOpsApp, Kubeflow, MetadataFiles, PlatformPreset } from '../../../src';
import { HEALTH_KEY, healthScript } from '../../../src/argocd/health-gate';
import { replaceFolder } from '../../../src/dist/write';
import { isGreen } from '../../lab';
import { mirrors } from '../../support/mirror';
import { ciliumDaemonSet, LOCAL_CHARTS, localCharts, UNSEALED } from '../../support/platform';
import { MINUTES, type Site, useSite } from '../support/site';

const configMap = (name: string) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n`;
const userApp = (name: string, wave: string) => ({
  [`apps/team/${name}/metadata.yaml`]: `\uFEFFname: ${name}\r\nsyncWave: ${wave}\r\nnamespace: team-a\r\nappPath: apps/team/${name}/manifests\r\n`,
  [`apps/team/${name}/manifests/main.yaml`]: configMap(name),
});

/** The objects that stand for each wave, from -3 to 2. */
const WAVES = [
  ['configmaps/early'],
  ['namespaces/vault', 'namespaces/monitoring'],
  ['daemonsets/cilium', 'statefulsets/vault'],
  ['deployments/external-secrets', 'deployments/cert-manager', 'daemonsets/longhorn'],
  ['configmaps/argocd-cm', 'deployments/kube-prometheus-stack', 'clustersecretstores/vault'],
  ['configmaps/late'],
];

function publish({ lab, dist }: Site, topology: 'app-of-apps' | 'application-set', chartsUrl: string) {
  lab.repo.commit({ ...userApp('early', '" -3 "'), ...userApp('late', '2') }, 'Add two applications');
  const app = new GitOpsApp();
  const argocd = { repoUrl: lab.repo.url };
  const platform = new PlatformPreset(app, 'platform', { argocd, topology, charts: localCharts(chartsUrl) });
  new MetadataFiles(platform, 'apps', { checkout: lab.repo.dir });
  if (topology === 'app-of-apps') {
    new Kubeflow(app, 'kubeflow', {
      argocd,
      platform,
      ...mirrors(),
      delivery: 'rendered',
      components: { only: ['kubeflow-roles'] },
    });
  }
  replaceFolder(dist, app.files(), 'synth');
  lab.repo.commit({}, 'Synthesize');
}

describe.each(['app-of-apps', 'application-set'] as const)('the preset as an %s', (topology) => {
  const site = useSite({
    externalSecrets: true,
    applicationSets: topology === 'application-set' && { progressiveSyncs: true },
  });
  const cilium = async () => (await site().lab.get('apps/v1/daemonsets', 'cilium', 'kube-system'))!;
  const firstWrite = (object: string) =>
    site()
      .lab.writes()
      .find(({ actor, resource, name }) => actor === 'argocd' && `${resource}/${name}` === object)?.time;
  let charts: ReturnType<Site['lab']['newRepo']>;

  test(
    'waits for Vault, syncs in wave order, and adopts Cilium',
    async () => {
      const { lab } = site();
      const inline = ciliumDaemonSet('inline');
      await lab.apply({ ...inline, metadata: { name: 'cilium', namespace: 'kube-system' } });
      const before = await cilium();
      charts = lab.newRepo();
      charts.commit({ ...LOCAL_CHARTS, 'longhorn/templates/old.yaml': configMap('old') }, 'Add the charts');
      publish(site(), topology, charts.url);
      await site().bootstrap();

      await lab.waitFor('Cilium', async () => isGreen(await lab.application('cilium')));
      await lab.waitFor(
        'Vault',
        async () => (await lab.application('vault'))?.status?.health?.status === 'Progressing',
      );
      const { obstacles } = await site().report('status');
      expect(obstacles[0]).toMatchObject({
        application: 'vault',
        next: expect.stringContaining('vault operator init'),
      });
      expect(WAVES.slice(3).flat().filter(firstWrite)).toEqual([]);

      await lab.apply(UNSEALED);
      await site().converged(undefined, 2 * MINUTES);
      const times = WAVES.map((objects) => objects.map((object) => firstWrite(object) ?? NaN));
      times.slice(1).forEach((wave, index) => expect(Math.min(...wave)).toBeGreaterThan(Math.max(...times[index]!)));
      if (topology === 'app-of-apps')
        expect(firstWrite('clusterroles/kubeflow-admin')).toBeGreaterThan(times.at(-1)![0]!);
      expect(lab.refusedWrites()).toEqual([]);

      const after = await cilium();
      expect(after.metadata.uid).toBe(before.metadata.uid);
      expect(after.spec.template).toEqual(before.spec.template);
      expect((await lab.get('v1/configmaps', 'argocd-cm', 'argocd'))!.data[HEALTH_KEY]).toBe(healthScript());
    },
    4 * MINUTES,
  );

  if (topology === 'application-set') {
    test('bootstrap refuses a controller that would ignore the order', async () => {
      const params = { metadata: { name: 'argocd-cmd-params-cm', namespace: 'argocd' } };
      await site().lab.api.patch('v1/configmaps', params, { data: null });
      expect(await site().report('bootstrap', '--yes')).toMatchObject({
        code: 1,
        problems: [expect.stringContaining('progressive syncs off')],
      });
    });
  } else {
    test('an object that a chart drops stays, and does not hold up the root', async () => {
      const { lab } = site();
      charts.commit({ 'longhorn/templates/old.yaml': null }, 'Drop an object');
      await lab.refresh('normal', ['longhorn']);
      expect((await lab.application('longhorn'))!.status.sync.status).toBe('OutOfSync');
      lab.repo.commit({ 'apps/team/late/manifests/more.yaml': configMap('more') }, 'Change the last wave');
      await site().notify();
      await lab.waitFor('the last wave', () => lab.get('v1/configmaps', 'more', 'team-a'), MINUTES);
      expect(await lab.get('v1/configmaps', 'old', 'longhorn-system')).toBeDefined();
    });
  }

  test('uninstall leaves the platform', async () => {
    const { lab } = site();
    const { code, stderr } = await site().cli('uninstall', '--yes', '--timeout=45');
    expect({ code, stderr }).toMatchObject({ code: 0 });
    const left = (await lab.applications()).map(({ metadata }) => metadata.name);
    expect(left.sort()).toEqual(
      site()
        .plan.applications.filter(({ platform }) => platform)
        .map(({ name }) => name)
        .sort(),
    );
    expect((await cilium()).metadata.deletionTimestamp).toBeUndefined();
  });
});
