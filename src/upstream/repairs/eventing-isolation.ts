import { bindings } from '../../kubernetes/bindings';
import { beside, patch, patchContainer } from '../edits';
import type { Repair } from './repair';

const RESTRICTED = {
  runAsNonRoot: true,
  allowPrivilegeEscalation: false,
  capabilities: { drop: ['ALL'] },
  seccompProfile: { type: 'RuntimeDefault' },
};

export const eventingIsolation: Repair = {
  id: 'eventing-isolation',
  components: ['knative-eventing'],
  reason: "Every pod can reach Knative Eventing's, and their namespace has no Pod Security level",
  source: 'kubeflow/community-distribution a1ece3225',
  *edits(release) {
    const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
    yield patch(release.role('knative-eventing.namespace'), { metadata: { labels } });
    for (const workload of release.installed('knative-eventing.requestReply'))
      yield patchContainer(workload, { securityContext: RESTRICTED });

    const webhook = release.role('knative-eventing.webhook');
    const { namespace, selector } = webhook.facts;
    yield beside(webhook, (scope) => {
      const { KubeNetworkPolicy, IntOrString } = bindings.kubernetes();
      new KubeNetworkPolicy(scope, 'own-pods', {
        metadata: { name: 'from-own-pods', namespace },
        spec: { podSelector: {}, policyTypes: ['Ingress'], ingress: [{ from: [{ podSelector: {} }] }] },
      });
      // The API server is no pod, so no selector can name it.
      const ports = [{ protocol: 'TCP', port: IntOrString.fromNumber(8443) }];
      new KubeNetworkPolicy(scope, 'webhook', {
        metadata: { name: 'to-the-webhook', namespace },
        spec: { podSelector: { matchLabels: selector }, policyTypes: ['Ingress'], ingress: [{ ports }] },
      });
    });
  },
};
