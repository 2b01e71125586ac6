import { listAt, valueAt } from '../../../kubernetes/manifest';
import { SELECTING_WORKLOADS } from '../../../kubernetes/workloads';
import { changedAmong, REFUSED, updateRule } from './rule';
import { isNeverUpdated, lineToRecreate, RECREATE_FIX } from './sync-options';

export const selectorChanged = updateRule('selector-changed', SELECTING_WORKLOADS, (update, sides) => {
  const { after } = update;
  if (changedAmong(update, ['spec.selector']).length === 0 || isNeverUpdated(after, sides)) return undefined;
  const verdict = { change: 'spec.selector changes', effect: REFUSED };
  const volumes = listAt(after.manifest, 'spec', 'template', 'spec', 'volumes');
  if (after.id.kind === 'StatefulSet' || volumes.some((volume) => valueAt(volume, 'persistentVolumeClaim'))) {
    const fix =
      'Keep the old selector. Or back up its volumes, merge, and delete the workload by hand, not its claims.';
    return { ...verdict, fix };
  }
  return { ...verdict, fix: RECREATE_FIX, code: lineToRecreate(after, sides) };
});
