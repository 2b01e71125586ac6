import { bindings } from '../../../kubernetes/bindings';
import type { ObjectFacts } from '../../../kubernetes/facts';
import { hasLabels } from '../../../kubernetes/selectors';
import type { ModelObject } from '../../../plan/model';
import type { PassTools } from '../../setting';

export const ORIGIN = 'scheduling';

export function autoscalerOf<T extends { readonly facts: ObjectFacts }>(
  objects: readonly T[],
  key: string,
): T | undefined {
  return objects.find(
    ({ facts }) => facts.kind === 'HorizontalPodAutoscaler' && facts.references?.some(({ to }) => to === key),
  );
}

/** Merge patches by the object that gets each, and a budget to add. */
export interface Scaling {
  readonly patches: readonly (readonly [ModelObject, Record<string, unknown>])[];
  readonly budgets: readonly ModelObject[];
}

export function scaling(
  workload: ModelObject,
  replicas: number,
  objects: readonly ModelObject[],
): Scaling['patches'][number] {
  const autoscaler = autoscalerOf(objects, workload.key);
  // Replicas on an autoscaled workload would have Argo CD and the autoscaler undo each other.
  if (!autoscaler) return [workload, { spec: { replicas } }];
  const maxReplicas = Math.max(replicas, autoscaler.facts.maxReplicas ?? replicas);
  return [autoscaler, { spec: { minReplicas: replicas, maxReplicas } }];
}

/** Lets a node drain take one of the workload's pods at a time. */
export function limitDisruption(
  workload: ModelObject,
  objects: readonly ModelObject[],
  { author }: PassTools,
): Scaling {
  const { namespace, name, selector, pod } = workload.facts;
  const neighbours = objects.filter(({ facts }) => facts.namespace === namespace);
  // A pod under two budgets can never be evicted, so upstream's is changed in place, and the program's own stays.
  const existing = neighbours.find(
    ({ facts }) => facts.kind === 'PodDisruptionBudget' && hasLabels(pod?.labels, facts.selector),
  );
  if (existing)
    return {
      patches: existing.upstream ? [[existing, { spec: { minAvailable: null, maxUnavailable: 1 } }]] : [],
      budgets: [],
    };

  const isShared = neighbours.some(
    (other) => other !== workload && other.facts.pod && hasLabels(other.facts.pod.labels, selector),
  );
  const { IntOrString, KubePodDisruptionBudget } = bindings.kubernetes();
  const spec = {
    maxUnavailable: IntOrString.fromNumber(1),
    selector: { matchLabels: isShared ? pod?.labels : selector },
  };
  const budgets = author(
    { ...workload, origin: ORIGIN },
    (scope) => new KubePodDisruptionBudget(scope, name, { metadata: { name, namespace }, spec }),
  );
  return { patches: [], budgets };
}
