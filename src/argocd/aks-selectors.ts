// AKS appends expressions to the namespaceSelector of every webhook, to keep it from AKS's own namespaces.

import type { WebhookFacts } from '../kubernetes/facts';

const LISTS = '.webhooks[]?.namespaceSelector.matchExpressions | arrays';
const IS_ADDED = 'select(.key == "control-plane" or .key == "kubernetes.azure.com/managedby")';

/**
 * jq paths to what AKS adds to these webhooks. Argo CD applies the live list in place of one with an ignored item, so
 * they match only while the rest is as declared. Otherwise a changed selector could never be synced.
 */
export function aksAdditionsTo(webhooks: readonly WebhookFacts[]): string[] {
  const paths = webhooks.flatMap(({ namespaceSelector }) => {
    const declared = (namespaceSelector?.matchExpressions ?? []).map(({ key, operator, values = [] }) => [
      key,
      operator,
      ...values,
    ]);
    if (declared.length === 0) return [];
    const start = `.[:${declared.length}] | map([.key, .operator, .values[]?])`;
    return `${LISTS} | select((${start}) == ${JSON.stringify(declared)}) | .[${declared.length}:][] | ${IS_ADDED}`;
  });
  return [...new Set(paths)];
}

/** For webhooks that synthesis does not see. */
export const ANY_AKS_ADDITION = {
  group: 'admissionregistration.k8s.io',
  kind: '*WebhookConfiguration',
  jqPathExpressions: [`${LISTS} | .[] | select(.operator == "NotIn") | ${IS_ADDED}`],
};
