import { KEPT } from '../../../argocd/annotations';
import { bindings } from '../../../kubernetes/bindings';
import { groupKindOf, makeKey } from '../../../kubernetes/identity';
import { listAt, nestAt, textAt } from '../../../kubernetes/manifest';
import { podTemplatePath } from '../../../kubernetes/pods';
import { mergedCredentials } from '../../../plan/credentials';
import type { Model, ModelObject } from '../../../plan/model';
import { patched } from '../../../plan/patching';
import type { PassTools } from '../../setting';

const ORIGIN = 'registry';
/** What notebooks, pipeline steps, trials, training jobs and model servers run as. */
const PROFILE_ACCOUNTS = ['default', 'default-editor'];

/**
 * Gives the Secrets to every pod: directly, and through each profile's ServiceAccounts. They are never fetched by an
 * ExternalSecret, since cert-manager's pods need them in a layer before the stores.
 */
export function withPullSecrets(model: Model, secrets: readonly string[], tools: PassTools): Model {
  const keys = new Set(model.objects.map(({ key }) => key));
  const profiles = model.objects.filter(({ facts }) => groupKindOf(facts) === 'Profile.kubeflow.org');
  const accounts = profiles.flatMap((profile) =>
    PROFILE_ACCOUNTS.map((name) => ({ profile, name, key: makeKey('ServiceAccount', profile.facts.name, name) })),
  );
  const accountKeys = new Set(accounts.map(({ key }) => key));
  const missing = accounts
    .filter(({ key }) => !keys.has(key))
    .flatMap(({ profile, name }) => serviceAccount(profile, name, tools));

  const namespaces = new Set<string>();
  const objects = [...model.objects, ...missing].map((object) => {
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
  return { ...model, objects, credentials: mergedCredentials([...model.credentials, ...needed]) };
}

/** The Profiles controller leaves alone an account that exists. Pruning one would void the tokens of running pods. */
function serviceAccount({ facts, layer, component }: ModelObject, name: string, { author }: PassTools): ModelObject[] {
  const { KubeServiceAccount } = bindings.kubernetes();
  const metadata = { name, namespace: facts.name, annotations: KEPT };
  return author({ layer, component, origin: ORIGIN }, (scope) => new KubeServiceAccount(scope, name, { metadata }));
}
