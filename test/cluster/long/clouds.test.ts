import { expectCleanInstall, expectNoDrift } from '../support/install';
import { MINUTES, type Site, useSite } from '../support/site';

jest.setTimeout(12 * MINUTES);

/** Creates the Secrets that the cloud's page tells the user to. */
async function provideSecrets({ lab, plan }: Site) {
  for (const { namespace, name, keys } of plan.credentials.filter(({ generate }) => !generate)) {
    if (!(await lab.get('v1/namespaces', namespace))) await lab.kubectl(['create', 'namespace', namespace]);
    const values = keys.map((key) => `--from-literal=${key}=${name}-${key}`);
    await lab.kubectl(['create', 'secret', 'generic', name, '--namespace', namespace, ...values]);
  }
}

async function expectGreenInstall(site: Site) {
  expect(await site.bootstrap()).toMatchObject({ awaited: [] });
  await site.converged(undefined, 8 * MINUTES);
  await expectCleanInstall(site);
  await expectNoDrift(site);
}

describe('eks', () => {
  const site = useSite({ externalSecrets: true, loadBalancer: true, kinds: ['PodMonitor.monitoring.coreos.com'] });

  test('installs, with its monitors', async () => {
    const { lab } = site();
    await lab.kubectl(['create', 'namespace', 'monitoring']);
    const store = { apiVersion: 'external-secrets.io/v1', kind: 'ClusterSecretStore', spec: {} };
    await lab.api.create('external-secrets.io/v1/clustersecretstores', {
      ...store,
      metadata: { name: 'secrets-manager' },
    });
    await site().publishProgram('examples/eks/main.ts');
    await expectGreenInstall(site());
    expect((await lab.list('monitoring.coreos.com/v1/podmonitors')).length).toBeGreaterThan(20);
  });
});

describe('gke', () => {
  const site = useSite({
    nodeLabels: { 'cloud.google.com/gke-nodepool': 'default' },
    kinds: [
      'HTTPRoute.gateway.networking.k8s.io',
      'HealthCheckPolicy.networking.gke.io',
      'GCPBackendPolicy.networking.gke.io',
    ],
  });

  test('installs, with its route', async () => {
    await site().publishProgram('examples/gke/main.ts');
    await provideSecrets(site());
    await expectGreenInstall(site());
    expect(await site().lab.list('gateway.networking.k8s.io/v1/httproutes')).toHaveLength(1);
  });
});

describe('aks', () => {
  const site = useSite({ aks: true, loadBalancer: true });
  const selectorKeys = async () => {
    const resource = 'admissionregistration.k8s.io/v1/validatingwebhookconfigurations';
    const { webhooks } = (await site().lab.get(resource, 'cert-manager-webhook'))!;
    return webhooks[0].namespaceSelector.matchExpressions.map(({ key }: any) => key);
  };
  const AS_INSTALLED = ['cert-manager.io/disable-validation', 'control-plane', 'kubernetes.azure.com/managedby'];

  test('installs, although AKS edits its webhooks', async () => {
    await site().publishProgram('examples/aks/main.ts');
    await provideSecrets(site());
    await expectGreenInstall(site());
    expect(await selectorKeys()).toEqual(AS_INSTALLED);
  });

  test('a selector that differs from Git in more than that is still put right', async () => {
    const { lab } = site();
    const edit = [{ op: 'replace', path: '/webhooks/0/namespaceSelector/matchExpressions/0/key', value: 'other' }];
    const target = 'validatingwebhookconfiguration/cert-manager-webhook';
    await lab.kubectl(['patch', target, '--type=json', '--patch', JSON.stringify(edit)]);
    await lab.waitFor('self-heal', async () => (await selectorKeys()).join() === AS_INSTALLED.join(), 2 * MINUTES);
    await site().converged(undefined, MINUTES);
  });
});
