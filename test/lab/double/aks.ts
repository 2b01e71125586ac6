import { isDeepStrictEqual } from 'node:util';
import { reconcile } from './reconcile';
import { editWebhooks } from './webhook-configurations';
import type { World } from './world';

const EXCLUSIONS = [
  { key: 'control-plane', operator: 'NotIn', values: ['true'] },
  { key: 'kubernetes.azure.com/managedby', operator: 'NotIn', values: ['aks'] },
];

/** AKS's admissions enforcer, which keeps every webhook from AKS's own namespaces. */
export function startAdmissionsEnforcer(world: World): void {
  const api = world.client('admissionsenforcer');
  reconcile('aks', world.webhookConfigurations, () =>
    editWebhooks(world, api, (webhook) => {
      const present: object[] = webhook.namespaceSelector?.matchExpressions ?? [];
      const missing = EXCLUSIONS.filter((wanted) => !present.some((each) => isDeepStrictEqual(each, wanted)));
      webhook.namespaceSelector = { ...webhook.namespaceSelector, matchExpressions: [...present, ...missing] };
    }),
  );
}
