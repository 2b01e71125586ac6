import { parseKey } from '../../kubernetes/identity';
import type { Labels } from '../../kubernetes/manifest';
import { accountOf, addBeside, type Edit, jsonPatch, patch, remove } from '../edits';
import type { Shipment, Shipped } from '../shipped';
import type { Repair } from './repair';

export const immutableFields: Repair = {
  id: 'immutable-fields',
  components: ['trainer', 'profiles', 'kserve'],
  reason:
    '26.03.1 changes two selectors, a roleRef and the name of a webhook, which the API server refuses in an upgrade',
  source: 'kubeflow/community-distribution f09f3eeaa, README.md',
  forUpgrades: true,
  edits: (release) => [
    ...release
      .installed('trainer.jobSetController')
      .map((each) => select(each, { 'control-plane': 'controller-manager' })),
    ...release.installed('profiles.controller').map((each) => select(each, { 'kustomize.component': 'profiles' })),
    ...release.installed('kserve.llmBinding').flatMap((binding) => renamed(binding, release)),
    ...release.installed('kserve.llmValidator').flatMap(keepWebhookName),
  ],
};

/** The pods keep upstream's labels too, which Services and policies go by. */
function select(workload: Shipped, labels: Labels): Edit {
  const dropped = Object.fromEntries(Object.keys(workload.facts.selector ?? {}).map((key) => [key, null]));
  return patch(workload, {
    spec: { selector: { matchLabels: { ...dropped, ...labels } }, template: { metadata: { labels } } },
  });
}

/** Under a new name, the binding is there before the old one is pruned. */
function renamed(binding: Shipped, release: Shipment): Edit[] {
  const controller = release.role('kserve.llmController');
  const role = parseKey(binding.facts.references!.find(({ to }) => to.startsWith('ClusterRole.'))!.to);
  const manifest = {
    apiVersion: `${role.group}/v1`,
    kind: 'ClusterRoleBinding',
    metadata: { name: role.name },
    roleRef: { apiGroup: role.group, kind: role.kind, name: role.name },
    subjects: [{ kind: 'ServiceAccount', namespace: controller.facts.namespace, name: accountOf(controller) }],
  };
  return [remove(binding), addBeside(controller, manifest)];
}

/**
 * Argo CD copies each live webhook's ignored `caBundle` into what it applies, by name. A name that is gone comes back
 * as a webhook with nothing else, which the API server refuses at every sync.
 */
function keepWebhookName(configuration: Shipped): Edit[] {
  return (configuration.facts.webhooks ?? []).flatMap(({ name }, index) => {
    const value = name.replace('.v1alpha1.', '.');
    return value === name ? [] : jsonPatch(configuration, { op: 'replace', path: `/webhooks/${index}/name`, value });
  });
}
