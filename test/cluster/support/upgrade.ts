import { expectNoDrift } from './install';
import { expectLayersInOrder } from './layer-order';
import type { Site } from './site';

/** What an upgrade must leave alone. */
export async function holdings(site: Site) {
  const { lab, plan } = site;
  const secrets = await Promise.all(
    plan.credentials.map(({ name, namespace }) => lab.get('v1/secrets', name, namespace)),
  );
  const [claims, profiles] = await Promise.all([
    lab.list('v1/persistentvolumeclaims'),
    lab.list('kubeflow.org/v1/profiles'),
  ]);
  for (const list of [secrets, claims, profiles]) expect(list).not.toHaveLength(0);
  const contents = [...secrets, ...claims, ...profiles].map((each) => [each!.metadata.uid, each!.data ?? each!.spec]);
  return { uids: await site.dataUids(), contents: Object.fromEntries(contents) };
}

/** Runs `change`, which returns its commit, and checks what must hold after every upgrade. */
export async function expectCleanUpgrade(site: Site, change: () => Promise<string>) {
  const { lab } = site;
  const before = await holdings(site);
  const formerPlan = site.plan;
  const since = Date.now();
  await site.converged(await change());

  expect(lab.refusedWrites()).toEqual([]);
  expect(await lab.podsWithoutSidecar()).toEqual([]);
  expect(await lab.allPodsReady()).toBe(true);

  const after = await holdings(site);
  expect(after.uids).toMatchObject(before.uids);
  for (const [uid, content] of Object.entries(before.contents)) expect(after.contents[uid]).toEqual(content);
  // Profiles from v1.11.0 still look for the object store there.
  expect(await lab.get('v1/services', 'minio-service', 'kubeflow')).toBeDefined();
  await expectNoDrift(site);

  const writes = lab.writes().filter(({ time, actor }) => time > since && actor === 'argocd');
  const layers = ['kubeflow-crds', 'kubeflow-cert-manager', 'kubeflow-infrastructure', 'kubeflow'];
  const applications = site.plan.applications.filter(({ name }) => layers.includes(name));
  expectLayersInOrder({ ...site.plan, applications }, writes, layers, formerPlan);
}

/** The objects of the dashboard, the PodDefaults webhook and the models web app under their names before 26.03.1. */
export async function formerDashboard({ lab }: Site): Promise<string[]> {
  const kinds = [
    'deployments,services,serviceaccounts,configmaps,roles,rolebindings,clusterroles,clusterrolebindings',
    'networkpolicies,mutatingwebhookconfigurations,certificates.cert-manager.io,issuers.cert-manager.io',
    'virtualservices,destinationrules,authorizationpolicies',
  ];
  const names = await lab.kubectl(['get', kinds.join(), '--all-namespaces', '--output=name']);
  return names
    .split('\n')
    .filter((name) => /\/(central-?dashboard|admission-webhook|kserve-models-web-app\b)/.test(name));
}

/** The step to 26.03.1 also replaces those three. */
export async function expectUpgradeTo26031(site: Site, change: () => Promise<string>) {
  expect(await formerDashboard(site)).toEqual(
    expect.arrayContaining([
      'deployment.apps/centraldashboard',
      'deployment.apps/admission-webhook-deployment',
      'deployment.apps/kserve-models-web-app',
      'virtualservice.networking.istio.io/centraldashboard',
      'virtualservice.networking.istio.io/kserve-models-web-app',
    ]),
  );
  await expectCleanUpgrade(site, change);
  expect(await formerDashboard(site)).toEqual([]);
  // It moves to a later layer under the same name.
  expect(await site.lab.get('networking.k8s.io/v1/networkpolicies', 'poddefaults', 'kubeflow')).toBeDefined();
  for (const name of ['dashboard', 'poddefaults-webhook-deployment', 'kserve-models-web-application']) {
    expect(await site.lab.get('apps/v1/deployments', name, 'kubeflow')).toBeDefined();
  }
}
