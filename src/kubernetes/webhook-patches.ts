import { JsonPatch } from 'cdk8s';
import { copyOf, mergeMaps } from '../util/merge';
import type { WebhookFacts } from './facts';
import { listAt, textAt, valueAt } from './manifest';

type Edits =
  | { readonly merge: unknown }
  | { readonly operations: readonly { readonly op: string; readonly path: string; readonly value?: unknown }[] };

/** Follows what a patch does to the namespaces that webhooks select. */
export function webhooksAfterPatch(webhooks: readonly WebhookFacts[], patch: Edits): readonly WebhookFacts[] {
  if ('merge' in patch) {
    return webhooks.map((webhook) => {
      const own = listAt(patch.merge, 'webhooks').find((each) => textAt(each, 'name') === webhook.name);
      const namespaceSelector = valueAt(own, 'namespaceSelector');
      return namespaceSelector === undefined ? webhook : mergeMaps(webhook, { namespaceSelector } as WebhookFacts);
    });
  }
  return patch.operations.reduce((current, { op, path, value }) => {
    if (!/^\/webhooks\/\d+\/namespaceSelector(\/|$)/.test(path)) return current;
    if (op !== 'add' && op !== 'replace' && op !== 'remove') return current;
    try {
      return JsonPatch.apply(copyOf(current), JsonPatch[op](path.slice('/webhooks'.length), value)) as WebhookFacts[];
    } catch {
      // It is for a webhook that an earlier patch added, or it is wrong, which kustomize reports.
      return current;
    }
  }, webhooks);
}
