import { itemsOf } from '../kubernetes/validation/constraint';
import type { CheckedObject } from './shared/checked-set';
import type { Problem, Rule } from './shared/rule';
import { schemaViolations } from './shared/schema-violations';

/** A cluster may have another range, and not even a dry run tells. */
function* oddNodePorts(target: CheckedObject): Generator<Problem> {
  if (target.facts.kind !== 'Service') return;
  for (const [path, { nodePort }] of itemsOf(target.manifest, 'spec', 'ports')) {
    if (!nodePort || (Number(nodePort) >= 30_000 && Number(nodePort) <= 32_767)) continue;
    yield {
      target,
      severity: 'warning',
      cause: `${path}.nodePort is outside 30000 to 32767`,
      fix: "Choose one in that range, unless the API server's --service-node-port-range is wider.",
    };
  }
}

export const invalidSpec: Rule = {
  consequence: "The API server refuses an object, or its pods, that breaks one of Kubernetes' rules for its kind.",
  find: (set) => [
    ...schemaViolations(set)
      .filter(({ type }) => type === 'constraint')
      .map(({ target, cause }) => ({ target, cause, fix: 'Correct the field. "kubectl explain" describes it.' })),
    ...set.objects.flatMap((target) => [...oddNodePorts(target)]),
  ],
};
