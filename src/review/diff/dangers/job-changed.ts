import { changedAmong, changedIn, describeFields, REFUSED, type Update, updateRule, valuesAt } from './rule';
import { isNeverUpdated } from './sync-options';

const FIXED = ['selector', 'completionMode', 'podFailurePolicy', 'successPolicy', 'backoffLimitPerIndex', 'managedBy'];
/** A Job that has been suspended from the start may still be told where to run. */
const PLACEMENT = ['affinity', 'nodeSelector', 'schedulingGates', 'tolerations'];
const POD = 'spec.template.spec';

export const jobChanged = updateRule('job-changed', ['Job.batch'], (update, sides) => {
  const fields = changedAmong(
    update,
    FIXED.map((field) => `spec.${field}`),
  );
  if (changesTemplate(update)) fields.unshift('spec.template');
  if (changesCompletions(update)) fields.push('spec.completions');
  if (fields.length === 0 || isNeverUpdated(update.after, sides)) return undefined;
  return {
    change: describeFields(fields),
    effect: REFUSED,
    fix: 'Give the Job a new name to run it once more, or make it a hook to run it at every sync.',
  };
});

function changesTemplate(update: Update): boolean {
  const changed = valuesAt(update, 'spec.suspend')[0]
    ? [...changedIn(update, POD, PLACEMENT), ...changedIn(update, `${POD}.affinity`, ['nodeAffinity'])]
    : changedAmong(update, ['spec.template']);
  return changed.length > 0;
}

function changesCompletions(update: Update): boolean {
  const [written, current] = valuesAt(update, 'spec.completions');
  const [oldParallelism, parallelism] = valuesAt(update, 'spec.parallelism');
  // The default of 1 is only for a Job that names neither field.
  const old = written ?? (oldParallelism === undefined ? 1 : undefined);
  if (current === old || (current === undefined && written === undefined)) return false;
  if (current === undefined) return !(old === 1 && parallelism === undefined);
  return !(valuesAt(update, 'spec.completionMode')[1] === 'Indexed' && current === (parallelism ?? 1));
}
