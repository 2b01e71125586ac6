import { patch } from '../edits';
import type { Repair } from './repair';

export const knativeBudgets: Repair = {
  id: 'knative-budgets',
  components: ['knative-serving', 'knative-eventing'],
  reason: "Knative's disruption budgets let no node drain while it has one replica",
  source: 'kubeflow/community-distribution 60a84528e',
  edits: ({ objects }) =>
    objects
      .filter(({ facts, component }) => facts.kind === 'PodDisruptionBudget' && component.name.startsWith('knative-'))
      .map((budget) => patch(budget, { spec: { minAvailable: 0 } })),
};
