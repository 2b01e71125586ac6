import { load } from 'js-yaml';
import type { KubeObject, Labels } from '../api';
import { ownedBy } from '../objects';
import { reconcile } from './reconcile';
import type { World } from './world';

const FINALIZER = 'profile-finalizer';
const RBAC = 'rbac.authorization.k8s.io';

/** The controller's pods up to Kubeflow 26.03, and from 26.03.1. */
const CONTROLLER_LABELS: Labels[] = [{ 'kustomize.component': 'profiles' }, { app: 'profile-controller' }];

/** The controller's `setNamespaceLabels`: it overwrites no label, and an empty value removes one. */
function withLabels(present: Labels, configured: Labels): Labels {
  return Object.fromEntries(
    Object.entries({ ...configured, ...present }).filter(([key]) => !(key in configured) || configured[key]),
  );
}

/**
 * While the Profiles controller is Ready, a Profile gets a meshed namespace that it owns, and a finalizer.
 * A namespace that is there already, with the owner's annotation, gets only the configured labels: no mesh, no owner.
 * Only the controller lifts the finalizer, so a Profile deleted after the controller stays for ever.
 */
export function startProfiles(world: World): void {
  const api = world.client('profile-controller');
  const profiles = world.watchCustom('kubeflow.org/v1/profiles');
  const bindings = world.watch(`${RBAC}/v1/rolebindings`);
  const accounts = world.watch('v1/serviceaccounts');

  const namespaceLabels = ({ metadata, spec }: KubeObject): Labels => {
    const text = (spec.volumes ?? [])
      .map(({ configMap }: any) => configMap && world.configMaps.get(configMap.name, metadata.namespace))
      .map((configMap?: KubeObject) => configMap?.data?.['namespace-labels.yaml'])
      .find(Boolean);
    return { ...(text && (load(text) as Labels)) };
  };

  const sync = async (profile: KubeObject, configured: Labels) => {
    const { name, deletionTimestamp, finalizers = [] } = profile.metadata;
    const setFinalizers = (list: string[]) =>
      api.update(profiles.resource, profile, { metadata: { finalizers: list } });
    const owner = profile.spec?.owner?.name ?? '';
    const found = world.namespaces.get(name);
    if (found && found.metadata.annotations?.owner !== owner) return refuse(profile, owner);
    if (deletionTimestamp) {
      if (finalizers.includes(FINALIZER)) await setFinalizers(finalizers.filter((other) => other !== FINALIZER));
      return;
    }
    if (found?.metadata.deletionTimestamp) return;
    const ownerReferences = ownedBy(profile, 'kubeflow.org/v1', 'Profile');
    if (found) await relabel(found, configured);
    else {
      const labels = withLabels({ 'istio-injection': 'enabled' }, configured);
      await api.create('v1/namespaces', { metadata: { name, labels, annotations: { owner }, ownerReferences } });
    }
    for (const account of ['default-editor', 'default-viewer']) {
      if (accounts.get(account, name)) continue;
      await api.create(accounts.resource, { metadata: { name: account, namespace: name, ownerReferences } });
    }
    await bindOwner(name, owner, ownerReferences);
    if (!finalizers.includes(FINALIZER)) await setFinalizers([...finalizers, FINALIZER]);
  };

  /** In a binding that exists, the controller changes the subject, but not the annotation that the dashboard reads. */
  const bindOwner = async (namespace: string, user: string, ownerReferences: ReturnType<typeof ownedBy>) => {
    const found: any = bindings.get('namespaceAdmin', namespace);
    const subjects = [{ apiGroup: RBAC, kind: 'User', name: user }];
    if (found) return found.subjects[0].name === user || api.update(bindings.resource, found, { subjects });
    const metadata = { name: 'namespaceAdmin', namespace, ownerReferences, annotations: { user, role: 'admin' } };
    const roleRef = { apiGroup: RBAC, kind: 'ClusterRole', name: 'kubeflow-admin' };
    return api.create(bindings.resource, { metadata, roleRef, subjects });
  };

  const relabel = async (namespace: KubeObject, configured: Labels) => {
    const present = namespace.metadata.labels ?? {};
    const wanted = withLabels(present, configured);
    const changed = Object.keys(configured).filter((key) => wanted[key] !== present[key]);
    if (changed.length === 0) return;
    const labels = Object.fromEntries(changed.map((key) => [key, wanted[key] ?? null]));
    await api.update('v1/namespaces', namespace, { metadata: { labels } });
  };

  const refuse = async (profile: KubeObject, owner: string) => {
    const message = `namespace already exist, but not owned by profile creator ${owner}`;
    if (profile.status?.conditions?.[0]?.message === message) return;
    await api.update(profiles.resource, profile, { status: { conditions: [{ type: 'Failed', message }] } }, 'status');
  };

  reconcile('profiles', [world.pods, world.namespaces, profiles, accounts, bindings], () => {
    const controller = CONTROLLER_LABELS.map((labels) => world.readyPod(labels)).find(Boolean);
    if (!controller) return [];
    const labels = namespaceLabels(controller);
    return profiles.all().map((profile) => sync(profile, labels));
  });
}
