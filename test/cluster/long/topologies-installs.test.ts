import { join } from 'node:path';
import { HEALTH_KEY } from '../../../src/argocd/health-gate';
import { timedInstall } from '../support/install';
import { MINUTES, type Site, useSite } from '../support/site';

const CRD_RESOURCE = 'customresourcedefinitions';

async function install(site: Site, example: string) {
  await site.publishProgram(`examples/${example}/main.ts`);
  const { podsReady, green, pods } = await timedInstall(site);
  console.log(`${example}: ${pods} pods Ready after ${podsReady} s, everything Synced and Healthy after ${green} s`);
  expect(await site.lab.allPodsReady()).toBe(true);
  expect(site.lab.refusedWrites()).toEqual([]);
  expect(await site.lab.podsWithoutSidecar()).toEqual([]);
}

const crdsOf = ({ plan }: Site, application: string) =>
  plan.objects
    .filter((object) => object.application === application && object.key.startsWith('CustomResourceDefinition.'))
    .map(({ key }) => key.split('/')[1]!);

describe('one Application', () => {
  const site = useSite();
  test(
    'installs Kubeflow with no change to argocd-cm',
    async () => {
      await install(site(), 'single-application');
      expect((await site().lab.get('v1/configmaps', 'argocd-cm', 'argocd'))!.data?.[HEALTH_KEY]).toBeUndefined();
      expect(await site().report('status')).toMatchObject({ ready: true, applications: [{ name: 'kubeflow' }] });
    },
    15 * MINUTES,
  );
});

describe('CRDs in a chart', () => {
  const site = useSite();
  test(
    'install Kubeflow through Argo CD',
    async () => {
      await install(site(), 'crds-helm');
      const { status } = (await site().lab.application('kubeflow-crds'))!;
      expect(status.sourceTypes).toEqual(['Helm']);
      expect(status.resources).toHaveLength(crdsOf(site(), 'kubeflow-crds').length);
    },
    15 * MINUTES,
  );
});

describe('external CRDs', () => {
  const site = useSite();
  test(
    'install Kubeflow, and Argo CD never writes them',
    async () => {
      await install(site(), 'crds-external');
      const external = crdsOf(site(), 'kubeflow-external-crds');
      const writes = site()
        .lab.writes()
        .filter(
          ({ actor, resource, name }) => actor !== 'double' && resource === CRD_RESOURCE && external.includes(name!),
        );
      expect(writes.map(({ actor }) => actor)).toEqual(external.map(() => 'user'));
      expect(await site().report('status')).toMatchObject({ ready: true });
    },
    15 * MINUTES,
  );
});

describe('without Argo CD', () => {
  const site = useSite({ argocd: false });
  const established = async () =>
    (
      await site().lab.kubectl([
        'get',
        'crd',
        '-o',
        'jsonpath={.items[*].status.conditions[?(@.type=="Established")].status}',
      ])
    ).split(' ');

  test('the script applies the external CRDs and waits for them', async () => {
    await site().publishProgram('examples/crds-external/main.ts');
    expect(await site().lab.run('sh', [join(site().dist, 'install-crds.sh')])).toMatchObject({ code: 0 });
    expect(await established()).toEqual(crdsOf(site(), 'kubeflow-external-crds').map(() => 'True'));
  });

  test('plain helm install takes the chart', async () => {
    const { lab, dist } = site();
    await lab.kubectl(['delete', 'crd', '--all']);
    await site().publishProgram('examples/crds-helm/main.ts');
    const env = { HELM_CACHE_HOME: lab.scratchDir(), HELM_CONFIG_HOME: lab.scratchDir() };
    const result = await lab.run('helm', ['install', 'kubeflow-crds', join(dist, 'charts/kubeflow-crds')], { env });
    expect(result).toMatchObject({ code: 0 });
    expect(await established()).toEqual(crdsOf(site(), 'kubeflow-crds').map(() => 'True'));
  });
});
