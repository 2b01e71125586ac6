import { type Edit, patch, setEmbedded } from '../../../upstream/edits';
import type { Shipment } from '../../../upstream/shipped';

/** Sets a field of every Workflow's spec, beside those that other settings set. */
export function* setWorkflowDefault(release: Shipment, field: string, value: object): Iterable<Edit> {
  for (const settings of release.installed('pipelines.workflowSettings')) {
    if (!settings.facts.keys?.includes('workflowDefaults'))
      yield patch(settings, { data: { workflowDefaults: 'spec: {}\n' } });
    yield setEmbedded(settings, `data.workflowDefaults.spec.${field}`, value);
  }
}
