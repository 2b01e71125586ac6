import { patch } from '../edits';
import type { Repair } from './repair';

export const directModelCalls: Repair = {
  id: 'direct-model-calls',
  components: ['knative-serving'],
  // With no burst capacity, the activator is in the path only while a model has no pod.
  reason: "Knative's activator hides the caller, so a model refuses its own transformer, which sends no token",
  source: 'kserve/kserve, python/kserve/kserve/model.py',
  edits: (release) => [patch(release.role('knative-serving.autoscaling'), { data: { 'target-burst-capacity': '0' } })],
};
