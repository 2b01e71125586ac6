import { phasesIn } from '../../../argocd/sync-settings';
import { textAt } from '../../../kubernetes/manifest';
import { changedAmong, describeFields, REFUSED, updateRule } from './rule';
import { isRecreated } from './sync-options';

const FIXED = {
  'spec.template': null,
  'spec.selector': null,
  'spec.completionMode': 'NonIndexed',
  'spec.podFailurePolicy': null,
  'spec.successPolicy': null,
  'spec.backoffLimitPerIndex': null,
};

export const jobChanged = updateRule('job-changed', ['Job.batch'], (update, sides) => {
  const { manifest } = update.after;
  const indexed = textAt(manifest, 'spec', 'completionMode') === 'Indexed';
  const fields = changedAmong(update, indexed ? FIXED : { ...FIXED, 'spec.completions': 1 });
  // Argo CD creates a hook anew for each sync.
  if (fields.length === 0 || phasesIn(manifest.metadata.annotations).length > 0 || isRecreated(update.after, sides))
    return undefined;
  return {
    change: describeFields(fields),
    effect: REFUSED,
    fix: 'Give the Job a new name to run it once more, or make it a hook to run it at every sync.',
  };
});
