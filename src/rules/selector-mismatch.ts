import { groupKindOf } from '../kubernetes/identity';
import { listAt, recordAt, textAt } from '../kubernetes/manifest';
import { type LabelSelector, matchesSelector } from '../kubernetes/selectors';
import { SELECTING_WORKLOADS } from '../kubernetes/workloads';
import type { Rule } from './shared/rule';

function selectorOf(manifest: unknown): LabelSelector {
  const terms = listAt(manifest, 'spec', 'selector', 'matchExpressions').map((term) => ({
    key: textAt(term, 'key') ?? '',
    operator: textAt(term, 'operator') ?? '',
    values: listAt(term, 'values').map(String),
  }));
  return { matchLabels: recordAt(manifest, 'spec', 'selector', 'matchLabels'), matchExpressions: terms };
}

export const selectorMismatch: Rule = {
  consequence: 'The API server refuses a workload that does not select its own pods.',
  *find({ objects }) {
    for (const target of objects) {
      const { facts, manifest } = target;
      if (!SELECTING_WORKLOADS.includes(groupKindOf(facts))) continue;
      const labels = recordAt(manifest, 'spec', 'template', 'metadata', 'labels');
      if (matchesSelector(labels, selectorOf(manifest))) continue;
      yield {
        target,
        cause: 'spec.selector does not match spec.template.metadata.labels',
        fix: 'Give the template every label of the selector.',
      };
    }
  },
};
