import { addBeside, patch } from '../edits';
import type { Repair } from './repair';

/** The hook has no sidecar and asks for no login, so only the network can guard it. */
export const profileHookCallers: Repair = {
  id: 'profile-hook-callers',
  components: ['pipelines'],
  reason: "Pipelines' profile hook makes a key to any profile's artifacts for any pod beside it, such as the UI",
  source: 'kubeflow/pipelines 2.17.0, pipelines-profile-controller/sync.py',
  *edits(release) {
    const hook = release.role('pipelines.profileHook');
    const { name, namespace, selector } = hook.facts;
    // Policies add up, so those for the whole namespace must leave the hook out. v1.11.0 has seven.
    const general = release.objects.filter(
      ({ facts }) =>
        facts.kind === 'NetworkPolicy' &&
        facts.namespace === namespace &&
        facts.name.startsWith('default-allow-same-namespace'),
    );
    const matchExpressions = [{ key: 'app', operator: 'NotIn', values: [selector!.app] }];
    yield* general.map((policy) => patch(policy, { spec: { podSelector: { matchExpressions } } }));

    const from = [{ podSelector: { matchLabels: release.role('pipelines.metacontroller').facts.selector } }];
    const spec = { podSelector: { matchLabels: selector }, policyTypes: ['Ingress'], ingress: [{ from }] };
    const policy = { apiVersion: 'networking.k8s.io/v1', kind: 'NetworkPolicy', metadata: { name, namespace }, spec };
    // In the same layer as those, as a pod that no policy selects admits everyone.
    yield addBeside(general[0] ?? hook, policy);
  },
};
