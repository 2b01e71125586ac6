import * as fc from 'fast-check';
import { groupKindOf, keyOf } from '../../../src/kubernetes/identity';
import { loadCatalog } from '../../../src/upstream/load-catalog';
import { componentServedBy, componentsOf, tableOf } from '../../../src/upstream/components';
import { COMPONENT_NAMES } from '../../../src/upstream/releases/names';
import { RELEASES } from '../../support/mirror';
import { createKubeflow, find, objectsIn, patchesOf } from '../../support/synth';

const install = (components, props = {}) => createKubeflow({ components, login: undefined, ...props }).kubeflow;
const names = (kubeflow, kind) => kubeflow.select({ kind }).map(({ facts }) => facts.name);

/** What the planned objects name, that some component of the release has, and that this installation lacks. */
function dangling(kubeflow) {
  const { plan } = kubeflow.synthesize();
  const offers = (facts) => [keyOf(facts), ...(facts.provides ?? []), ...(facts.crd ? [facts.crd.defines] : [])];
  const installed = kubeflow.select().map(({ facts }) => facts);
  const known = new Set(loadCatalog(plan.release.name).builds.flatMap(({ objects }) => objects.flatMap(offers)));
  const present = new Set([
    ...installed.flatMap(offers),
    ...plan.objects.map(({ key }) => key),
    ...plan.credentials.map(({ namespace, name }) => `Secret/${namespace}/${name}`),
  ]);
  return installed.flatMap((facts) =>
    [
      groupKindOf(facts),
      `Namespace/${facts.namespace}`,
      facts.crd?.conversionService,
      ...(facts.references ?? []).map(({ to }) => to),
      ...(facts.webhooks ?? []).map(({ service }) => service),
    ]
      .filter((need) => known.has(need) && !present.has(need))
      .map((need) => `${keyOf(facts)} -> ${need}`),
  );
}

/** Turns off the component, and then whatever the error says needs it. */
function without(name, release) {
  const components = { [name]: false };
  for (;;) {
    try {
      return { kubeflow: install(components, { release }), off: Object.keys(components) };
    } catch (error) {
      const needers = [...(error as Error).message.matchAll(/: (\S+) needs it, as /g)].map((match) => match[1]);
      if (needers.length === 0) throw error;
      for (const needer of needers) components[needer] = false;
    }
  }
}

describe.each(RELEASES)('Kubeflow %s', (release) => {
  test('the typed names are those of the catalog', () => {
    const plain = componentsOf(loadCatalog(release)).filter(({ variant }) => !variant);
    expect(plain.map(({ name }) => name).sort()).toEqual([...COMPONENT_NAMES]);
  });

  test.each(COMPONENT_NAMES)('%s installs alone with its requirements', (name) => {
    const kubeflow = install({ only: [name] }, { release });
    expect(kubeflow.components).toContain(name);
    expect(dangling(kubeflow)).toEqual([]);
  });

  test.each(COMPONENT_NAMES)('%s can be turned off, with what needs it', (name) => {
    const { kubeflow, off } = without(name, release);
    expect(kubeflow.components.filter((each) => off.includes(each))).toEqual([]);
    expect(dangling(kubeflow)).toEqual([]);
  });

  test.each([
    { istio: 'gke', pipelines: 'kubernetes-native' },
    { istio: 'ambient', only: ['notebooks'] },
    { istio: 'ambient-gke', only: ['kserve'] },
    Object.fromEntries(COMPONENT_NAMES.map((name) => [name, true])),
  ])('%j leaves nothing dangling', (components) => {
    expect(dangling(install(components, { release }))).toEqual([]);
  });

  test('every shared object that names a component is tied to it', () => {
    const catalog = loadCatalog(release);
    const shared = componentsOf(catalog)
      .filter(({ name, variant }) => !variant && ['kubeflow-namespace', 'istio'].includes(name))
      .flatMap(({ name, objects }) => objects.filter((object) => !componentServedBy(tableOf(catalog), name, object)))
      .filter(({ kind }) => kind === 'NetworkPolicy' || kind === 'Sidecar');
    expect(shared.map(({ name }) => name).filter((name) => !/^default|istiod|^cert-manager/.test(name))).toEqual([]);
  });
});

test('any choice of components leaves nothing dangling', async () => {
  await fc.assert(
    fc.property(fc.subarray([...COMPONENT_NAMES], { minLength: 1, maxLength: 4 }), (only) => {
      expect(dangling(install({ only }))).toEqual([]);
    }),
    { seed: 4, numRuns: 10 },
  );
});

test('notebooks bring login, the mesh, Profiles and the dashboard, and no more', () => {
  const kubeflow = install({ only: ['notebooks'] });
  expect([...kubeflow.components].sort().join(' ')).toBe(
    'cert-manager dashboard dex istio kubeflow-gateway kubeflow-namespace kubeflow-roles notebooks oauth2-proxy poddefaults profiles',
  );
  expect(names(kubeflow, 'CustomResourceDefinition').filter((name) => name.endsWith('kubeflow.org'))).toEqual([
    'profiles.kubeflow.org',
    'poddefaults.kubeflow.org',
    'notebooks.kubeflow.org',
  ]);
  expect(names(kubeflow, 'Sidecar')).toEqual(['default', 'notebook-controller-exception']);
  expect(kubeflow.select({ kind: 'NetworkPolicy', namespace: 'kubeflow' }).map(({ facts }) => facts.name)).toEqual([
    'default-allow-same-namespace',
    'jupyter-web-app',
    'dashboard',
    'profiles-kfam',
    'poddefaults',
  ]);
  expect(install({ only: ['notebooks'], dashboard: false }).components).not.toContain('dashboard');
});

test("the default keeps all of upstream's shared objects, and its menu", () => {
  const kubeflow = install(undefined, { release: '26.03' });
  expect(names(kubeflow, 'NetworkPolicy')).toContain('model-registry');
  expect(patchesOf(kubeflow.object('ConfigMap', 'centraldashboard-config'))).toEqual([]);
});

test.each(RELEASES)('by default, %s has neither Model Registry nor a link to it', (release) => {
  const kubeflow = install(undefined, { release });
  expect(kubeflow.components.filter((name) => name.startsWith('model-'))).toEqual([]);
  expect(JSON.stringify(patchesOf(kubeflow.object('ConfigMap', 'centraldashboard-config')))).not.toContain('registry');
  const everything = install({ 'model-catalog': true }, { release }).synthesize().plan.objects;
  expect(everything.filter(({ key }) => key.includes('user-example'))).toEqual([]);
});

test('the dashboard links to what is enabled', () => {
  const kubeflow = install({ pipelines: false, katib: false, 'model-registry': true });
  const links = JSON.parse(patchesOf(kubeflow.object('ConfigMap', 'dashboard-config'))[0].merge.data.links);
  expect(links.menuLinks.map(({ link }) => link)).toEqual([
    '/jupyter/',
    '/tensorboards/',
    '/volumes/',
    '/kserve-endpoints/',
    '/model-registry/',
  ]);
  expect(links.quickLinks.map(({ link }) => link)).toEqual(['/jupyter/new']);
});

test('declared Profiles pull in their controller', () => {
  const profiles = [{ name: 'team-a', owner: 'admin@example.com' }];
  expect(install({ only: ['spark'] }, { profiles }).components).toContain('profiles');
  expect(() => install({ only: ['spark'], profiles: false }, { profiles })).toThrow('the prop "profiles" needs it');
});

test.each([
  [{ 'knative-serving': false }, 'components.knative-serving: kserve needs it, as it runs models as Knative Services'],
  [{ 'cert-manager': false }, /katib needs it, as Certificate\/kubeflow\/katib-webhook-cert needs its CRD\n.*kserve/],
  [{ 'oauth2-proxy': false }, 'any visitor could claim to be any user'],
  [{ katb: false, istio: 'ambiant' }, /istio: .*Did you mean ambient\?\n.*"katb". Did you mean katib\?/],
  [{ only: ['notebook'] }, /components.only\[0\].*Did you mean notebooks\?/],
  [{ only: ['katib'], katib: false }, 'it is off, but "only" lists it'],
  [{ spark: 'external' }, 'components.spark: use true or false'],
  [{ fork: { sprk: false } }, /lacks some components:\n {2}sprk. Did you mean spark\?/],
])('%j is refused', (components, message) => {
  expect(() => install(components)).toThrow(message);
});

test('an object of a component that is off says whose it is', () => {
  expect(() => install({ katib: false }).object('Deployment', 'katib-ui')).toThrow('belongs to katib, which is off');
});

describe('bring your own', () => {
  const kubeflow = install({ istio: 'external', 'cert-manager': 'external' });
  const { plan, files } = kubeflow.synthesize();

  test('installs nothing of them, and tells the plan what they provide', () => {
    expect(plan.objects.filter(({ component }) => component === 'cert-manager')).toEqual([]);
    expect(names(kubeflow, 'Deployment')).not.toContain('istiod');
    expect(plan.applications.map(({ name }) => name)).not.toContain('kubeflow-cert-manager');
    expect(plan.externalComponents).toEqual([
      { name: 'cert-manager', kinds: expect.arrayContaining(['Certificate.cert-manager.io']) },
      { name: 'istio', kinds: expect.arrayContaining(['VirtualService.networking.istio.io']) },
    ]);
    expect(dangling(kubeflow).filter((line) => !/-> .*(istio|cert-manager\.io)/.test(line))).toEqual([]);
  });

  test("denies by default in Kubeflow's namespaces, and not in the whole mesh", () => {
    const policies = objectsIn(files, 'manifests/kubeflow-infrastructure/istio/');
    expect(policies.map(({ metadata, spec }) => [metadata.namespace, spec]).sort()).toEqual([
      ['knative-serving', {}],
      ['kubeflow', {}],
      ['kubeflow-system', {}],
    ]);
    expect(names(kubeflow, 'AuthorizationPolicy')).not.toContain('global-deny-all');
  });

  test("the mesh guard waits for the namespace's label, and for no injector by name", () => {
    const guard = objectsIn(files, 'manifests/kubeflow/mesh-guard/');
    const { spec } = find(guard, 'ValidatingAdmissionPolicy', 'kubeflow-needs-mesh');
    expect(spec.paramKind).toBeUndefined();
    expect(spec.validations[0].expression).toContain('"kubeflow"');
    expect(find(guard, 'ValidatingAdmissionPolicyBinding', 'kubeflow-needs-mesh').spec.paramRef).toBeUndefined();
  });
});

test('ambient keeps one copy of each Namespace, and orders ztunnel before meshed pods', () => {
  const kubeflow = install({ istio: 'ambient' });
  expect(kubeflow.object('Namespace', 'istio-system').facts.labels).toMatchObject({
    'istio-injection': 'disabled',
    'pod-security.kubernetes.io/enforce': 'privileged',
  });
  expect(kubeflow.object('Namespace', 'kubeflow').facts.labels).not.toHaveProperty(['istio.io/dataplane-mode']);
  const wave = (key) => kubeflow.synthesize().plan.objects.find((object) => object.key === key).wave;
  expect(wave('DaemonSet.apps/istio-system/ztunnel')).toBeLessThan(wave('Deployment.apps/knative-serving/activator'));
});
