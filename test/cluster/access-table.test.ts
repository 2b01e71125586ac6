// The rows of the access table that RBAC and admission decide. One control plane takes each installation in turn.
import { isDeepStrictEqual } from 'node:util';
import { matchesSelector } from '../../src/kubernetes/selectors';
import { type Caller, CALLERS, install, installFormerVersion } from '../access/installation';
import type { Objects } from '../access/objects';
import { type Action, CALLER_NAMES, expected, TABLE } from '../access/table';
import { Traffic } from '../access/traffic';
import { hasCode, type KubeObject, pathOf, type Resource } from '../lab/api';
import { Cluster } from '../lab/cluster';
import { conditionOf } from '../lab/objects';
import { Workspace } from '../lab/workspace';
import { RELEASES } from '../support/mirror';
import { render } from '../support/render';
import { find, objectsIn } from '../support/synth';

const CRDS = 'apiextensions.k8s.io/v1/customresourcedefinitions';
const POLICIES = 'admissionregistration.k8s.io/v1';
/** The kinds that decide, and that go before the next installation comes. */
const DECIDING = /^((Cluster)?Role|ValidatingAdmissionPolicy)(Binding)?$/;

let workspace: Workspace;
let cluster: Cluster;
beforeAll(async () => {
  workspace = new Workspace();
  cluster = new Cluster(await workspace.startControlPlane('access', '127.64.0.0/16'), workspace.daemons);
});
afterAll(() => {
  cluster?.api.close();
  return workspace?.dispose();
});

const resourceOf = ({ apiVersion, kind }: KubeObject): Resource =>
  `${apiVersion}/${kind.toLowerCase().replace(/y$/, 'ie')}s`;

/** Upstream gives some cluster-wide objects a namespace, which kubectl and Argo CD drop. */
const scoped = (object: KubeObject): KubeObject =>
  object.kind.startsWith('Role') ? object : { ...object, metadata: { ...object.metadata, namespace: undefined } };

/** Creates the object, or replaces it. */
async function put(object: KubeObject): Promise<void> {
  const { name, namespace } = object.metadata;
  const live = await cluster.get(resourceOf(object), name, namespace);
  if (!live) return void (await cluster.api.create(resourceOf(object), object));
  const metadata = { ...object.metadata, resourceVersion: live.metadata.resourceVersion };
  await cluster.api.call('PUT', pathOf(resourceOf(object), namespace, name), { ...object, metadata });
}

async function define(crd: KubeObject): Promise<void> {
  await put(crd);
  await cluster.waitFor(crd.metadata.name, async () => {
    const live = await cluster.get(CRDS, crd.metadata.name);
    return conditionOf(live!, 'Established')?.status === 'True';
  });
}

const dryRun = (resource: Resource, object: KubeObject) =>
  cluster.api.call('POST', `${pathOf(resource, object.metadata.namespace)}?dryRun=All`, object);

/** Any refusal but that of a policy or of Pod Security is a mistake in the table. */
async function isAdmitted(resource: Resource, object: KubeObject): Promise<boolean> {
  try {
    return Boolean(await dryRun(resource, object));
  } catch (error) {
    if (hasCode(error, 403, 422) && /ValidatingAdmissionPolicy|violates PodSecurity/.test(String(error))) return false;
    throw error;
  }
}

async function isAggregated(): Promise<boolean> {
  const roles = await cluster.list('rbac.authorization.k8s.io/v1/clusterroles');
  return roles.every(({ aggregationRule, rules }) =>
    roles
      .filter(({ metadata }) =>
        aggregationRule?.clusterRoleSelectors.some((by: any) => matchesSelector(metadata.labels, by)),
      )
      .flatMap((part) => part.rules ?? [])
      .every((rule) => rules?.some((own: object) => isDeepStrictEqual(own, rule))),
  );
}

let markers = 0;

/** The API server loads policies in the background. Once it enforces a new one, it knows of all before. */
async function policiesLoaded(): Promise<void> {
  const metadata = { name: `marker-${++markers}` };
  const resourceRules = [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['podtemplates'] }];
  const validations = [{ expression: `object.metadata.name != '${metadata.name}'` }];
  await cluster.api.create(`${POLICIES}/validatingadmissionpolicies`, {
    metadata,
    spec: { matchConstraints: { resourceRules }, validations },
  });
  await cluster.api.create(`${POLICIES}/validatingadmissionpolicybindings`, {
    metadata,
    spec: { policyName: metadata.name, validationActions: ['Deny'] },
  });
  const template = { spec: { containers: [{ name: 'main', image: 'main' }] } };
  const marked = { metadata: { ...metadata, namespace: 'default' }, template };
  await cluster.waitFor('the policies', async () => !(await isAdmitted('v1/podtemplates', marked)));
}

async function isAuthorized(user: string | undefined, { verb, resource: name, namespace }: Action): Promise<boolean> {
  const [, resource, group, subresource] = /^([^./]+)\.?([^/]*)\/?(.*)$/.exec(name)!;
  const home = /^system:serviceaccount:(.*):/.exec(user ?? '')?.[1];
  const groups = [
    user ? 'system:authenticated' : 'system:unauthenticated',
    ...(home ? ['system:serviceaccounts', `system:serviceaccounts:${home}`] : []),
  ];
  const resourceAttributes = { verb, group, resource, subresource, namespace };
  const spec = { user: user ?? 'system:anonymous', groups, resourceAttributes };
  return (await cluster.api.call('POST', pathOf('authorization.k8s.io/v1/subjectaccessreviews'), { spec })).status
    .allowed;
}

async function allowedTo(action: Action, traffic: Traffic) {
  const { object, through } = action;
  if (object && !(await isAdmitted(...object))) return [];
  const may = (caller: Caller) => {
    if (!through) return isAuthorized(caller.user, action);
    const { namespace, account } = traffic.pod(through.hops.at(-1)![0]);
    return traffic.reaches(caller, through) && isAuthorized(`system:serviceaccount:${namespace}:${account}`, action);
  };
  const verdicts = await Promise.all(CALLER_NAMES.map((name) => may(CALLERS[name])));
  return CALLER_NAMES.filter((_, index) => verdicts[index]);
}

async function answers(objects: Objects) {
  const deciding = objects.filter(({ kind }) => DECIDING.test(kind)).map(scoped);
  try {
    await Promise.all(objects.filter(({ kind }) => kind === 'Namespace').map(put));
    await define(find(objects, 'CustomResourceDefinition', 'sparkapplications.sparkoperator.k8s.io'));
    await Promise.all(
      [
        ...deciding,
        ...objects.filter(({ kind, metadata }) => kind === 'ServiceAccount' && metadata.name === 'default-editor'),
      ].map(put),
    );
    await cluster.waitFor('the roles to be aggregated', isAggregated);
    await policiesLoaded();
    const traffic = new Traffic(objects);
    const found: Record<string, string[]> = {};
    for (const [name, { action }] of Object.entries(TABLE)) if (action) found[name] = await allowedTo(action, traffic);
    return found;
  } finally {
    await Promise.all(deciding.map((object) => cluster.api.delete(resourceOf(object), object)));
  }
}

test.each(RELEASES)('the table holds on %s', async (release) => {
  expect(await answers(install(release))).toEqual(expected('action'));
});

test('version 0.2.0 fails in just the rows that are marked so', async () => {
  const found = await answers(installFormerVersion());
  expect(found).toEqual(expected('action', 'formerly'));
  expect(found).not.toEqual(expected('action'));
});

test.each(RELEASES)(
  "on %s, selfService's quota goes to the Profiles that KFAM writes, and to no others",
  async (release) => {
    // Each release has its own number, which shows that its definition is the one in force.
    const cpu = RELEASES.indexOf(release) + 1;
    const { files } = render({ release, components: { only: ['dashboard'] }, selfService: { quota: { cpu } } });
    await define(find(objectsIn(files, 'manifests/'), 'CustomResourceDefinition', 'profiles.kubeflow.org'));
    const quota = { hard: { 'requests.cpu': String(cpu) } };
    const profile = (version: string, name: string, spec: object) => ({
      apiVersion: `kubeflow.org/${version}`,
      kind: 'Profile',
      metadata: { name: `${name}-${cpu}` },
      spec: { owner: { kind: 'User', name: CALLERS.owner.user }, ...spec },
    });
    await cluster.waitFor('the definition', async () => {
      const { spec } = await dryRun('kubeflow.org/v1beta1/profiles', profile('v1beta1', 'trial', {}));
      return isDeepStrictEqual(spec.resourceQuotaSpec, quota);
    });

    /** As the controller reads it. */
    const stored = async (written: KubeObject) => {
      await put(written);
      return (await cluster.get('kubeflow.org/v1/profiles', written.metadata.name))!.spec.resourceQuotaSpec;
    };
    expect(await stored(profile('v1beta1', 'by-kfam', { resourceQuotaSpec: {} }))).toEqual(quota);
    expect(await stored(profile('v1', 'declared', {}))).toBeUndefined();
    expect(await stored(profile('v1', 'emptied', { resourceQuotaSpec: {} }))).toEqual({});
  },
);
