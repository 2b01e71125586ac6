import { listAt, textAt, valueAt } from '../../../kubernetes/manifest';
import { WEBHOOK_CONFIGURATIONS } from '../../../kubernetes/scopes';
import type { InputObject } from '../../input';
import { argoCdObjectIn } from '../model';
import { updateRule } from './rule';

const namesIn = ({ manifest }: InputObject): string[] =>
  listAt(manifest, 'webhooks').map((each) => textAt(each, 'name') ?? '');

/** Argo CD copies ignored fields from the live webhooks by name, and so brings a former one back with nothing else. */
export const webhookRemoved = updateRule('webhook-removed', WEBHOOK_CONFIGURATIONS, ({ before, after }, sides) => {
  const gone = namesIn(before).filter((name) => !namesIn(after).includes(name));
  const spec = valueAt(argoCdObjectIn(sides.after, 'Application', after.application), 'spec');
  const copiesFields =
    listAt(spec, 'syncPolicy', 'syncOptions').includes('RespectIgnoreDifferences=true') &&
    listAt(spec, 'ignoreDifferences').some(
      (rule) => textAt(rule, 'kind') === after.id.kind && (textAt(rule, 'name') ?? after.id.name) === after.id.name,
    );
  if (gone.length === 0 || !copiesFields) return undefined;
  return {
    change: `loses the webhook ${gone.join(' and ')}`,
    effect: 'Argo CD sends what it ignores of that webhook along, which the API server refuses, so the sync fails.',
    fix: "Keep the webhook's name. Or merge, and delete the configuration by hand: Argo CD makes it anew.",
  };
});
