import { groupKindOf } from '../kubernetes/identity';
import { recordAt } from '../kubernetes/manifest';
import { hasLabels } from '../kubernetes/selectors';
import { SELECTING_WORKLOADS } from '../kubernetes/workloads';
import type { Rule } from './shared/rule';

export const selectorMismatch: Rule = {
  consequence: 'The API server refuses a workload that does not select its own pods.',
  *find({ objects }) {
    for (const target of objects) {
      const { facts, manifest } = target;
      if (!SELECTING_WORKLOADS.includes(groupKindOf(facts))) continue;
      const labels = recordAt(manifest, 'spec', 'template', 'metadata', 'labels');
      if (hasLabels(labels, recordAt(manifest, 'spec', 'selector', 'matchLabels'))) continue;
      yield {
        target,
        cause: 'spec.selector.matchLabels does not match spec.template.metadata.labels',
        fix: 'Give the template every label of the selector.',
      };
    }
  },
};
