import { hasLabels } from '../../kubernetes/selectors';
import { isKnativeWebhook } from '../../kubernetes/special-cases';
import { setEnv } from '../edits';
import type { Repair } from './repair';

export const knativeOwnership: Repair = {
  id: 'knative-ownership',
  components: ['knative-serving', 'knative-eventing'],
  // Left behind without their server, they would refuse Knative's own ConfigMaps at the next install.
  reason: 'Knative gives its webhook configurations an owner, so Argo CD never removes them',
  source: 'knative/pkg, webhook/env.go',
  edits({ objects }) {
    const webhooks = objects.flatMap(({ facts }) => facts.webhooks ?? []).filter(isKnativeWebhook);
    const services = objects.filter(({ key }) => webhooks.some(({ service }) => service === key));
    return objects
      .filter(({ facts: { kind, namespace, pod } }) =>
        services.some(
          ({ facts }) =>
            kind === 'Deployment' && namespace === facts.namespace && hasLabels(pod?.labels, facts.selector),
        ),
      )
      .map((server) => setEnv(server, { WEBHOOK_DISABLE_NAMESPACE_OWNERSHIP: 'true' }));
  },
};
