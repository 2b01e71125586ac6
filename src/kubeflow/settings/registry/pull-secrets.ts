import { bindings } from '../../../kubernetes/bindings';
import { makeKey } from '../../../kubernetes/identity';
import { listAt, nestAt, textAt } from '../../../kubernetes/manifest';
import { podTemplatePath } from '../../../kubernetes/pods';
import { mergedCredentials } from '../../../plan/credentials';
import type { Model, ModelObject } from '../../../plan/model';
import { patched } from '../../../plan/patching';
import { type Edit, patch, setEmbedded } from '../../../upstream/edits';
import type { Release } from '../../../upstream/release';
import type { PassTools } from '../../setting';
import { PROFILE_ACCOUNTS, profilesIn, withAccountsOf } from '../shared/profile-accounts';
import { setWorkflowDefault } from '../shared/workflow-defaults';

const ORIGIN = 'registry';

/** For the pods that controllers start, whatever account they run as. */
export function* forStartedPods(secrets: readonly string[], release: Release): Iterable<Edit> {
  const imagePullSecrets = secrets.map((name) => ({ name }));
  // Istio adds these to each pod that gets a sidecar.
  for (const injector of release.installed('istio.injector'))
    yield setEmbedded(injector, 'data.values.global.imagePullSecrets', secrets);
  yield* setWorkflowDefault(release, 'imagePullSecrets', imagePullSecrets);
  // Knative looks a model's image up before there is a pod.
  for (const runtime of release.objects.filter(({ facts }) => facts.kind === 'ClusterServingRuntime'))
    yield patch(runtime, { spec: { imagePullSecrets } });
  for (const settings of release.installed('kserve.configuration'))
    yield setEmbedded(settings, 'data.router.imagePullSecrets', secrets);
}

/**
 * Gives the Secrets to every pod: directly, and through each profile's ServiceAccounts. They are never fetched by an
 * ExternalSecret, since cert-manager's pods need them in a layer before the stores.
 */
export function withPullSecrets(model: Model, secrets: readonly string[], release: Release, tools: PassTools): Model {
  const profiles = profilesIn(model);
  const accountKeys = new Set(
    profiles.flatMap(({ facts }) => PROFILE_ACCOUNTS.map((name) => makeKey('ServiceAccount', facts.name, name))),
  );

  const namespaces = new Set<string>();
  const objects = withAccountsOf(profiles, model, ORIGIN, tools).objects.map((object) => {
    const template = podTemplatePath(object.facts);
    const path = template ? [...template, 'spec'] : accountKeys.has(object.key) ? [] : undefined;
    if (!path) return object;
    namespaces.add(object.facts.namespace!);
    const own = listAt(object.manifest, ...path, 'imagePullSecrets').map((secret) => textAt(secret, 'name'));
    const imagePullSecrets = [...new Set([...own, ...secrets])].map((name) => ({ name }));
    return patched(object, { type: 'merge', merge: nestAt(path, { imagePullSecrets }), origin: ORIGIN });
  });

  const provided = new Set(model.objects.flatMap(({ key, facts }) => [key, ...(facts.provides ?? [])]));
  const needed = [...namespaces]
    .flatMap((namespace) => secrets.map((name) => ({ namespace, name, keys: ['.dockerconfigjson'] })))
    .filter(({ namespace, name }) => !provided.has(makeKey('Secret', namespace, name)))
    .map((credential) => ({ credential, by: 'setting' as const }));
  const podDefaults = release.has('poddefaults')
    ? profiles.flatMap((profile) => podDefault(profile, secrets, tools))
    : [];
  return {
    ...model,
    objects: [...objects, ...podDefaults],
    credentials: mergedCredentials([...model.credentials, ...needed]),
  };
}

/** Katib's suggestions and MPI launchers have no sidecar, and accounts of their own. */
function podDefault(
  { facts, layer, component }: ModelObject,
  secrets: readonly string[],
  { author }: PassTools,
): ModelObject[] {
  const { PodDefault } = bindings.podDefault();
  const metadata = { name: 'kubeflow-pull-secrets', namespace: facts.name };
  const spec = {
    desc: 'Pull Secrets for pods without a sidecar (automatic)',
    selector: { matchLabels: { 'sidecar.istio.io/inject': 'false' } },
    imagePullSecrets: secrets.map((name) => ({ name })),
  };
  return author(
    { layer, component, origin: ORIGIN },
    (scope) => new PodDefault(scope, 'pull-secrets', { metadata, spec }),
  );
}
