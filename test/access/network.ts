// Kubernetes' NetworkPolicy, as its API reference defines it. A field that is not listed here is an error.
import { z } from 'zod';
import { type Objects, type Pod, specsOf } from './objects';

const selector = z.strictObject({
  matchLabels: z.record(z.string(), z.string()).optional(),
  matchExpressions: z
    .array(
      z.strictObject({
        key: z.string(),
        operator: z.enum(['In', 'NotIn', 'Exists', 'DoesNotExist']),
        values: z.array(z.string()).default([]),
      }),
    )
    .optional(),
});
const peer = z.strictObject({ namespaceSelector: selector.optional(), podSelector: selector.optional() });
const port = z.strictObject({ port: z.union([z.number(), z.string()]), protocol: z.literal('TCP').optional() });
const policy = z.strictObject({
  podSelector: selector,
  policyTypes: z.tuple([z.literal('Ingress')]).optional(),
  ingress: z.array(z.strictObject({ from: z.array(peer).default([]), ports: z.array(port).default([]) })).default([]),
});

function selects({ matchLabels = {}, matchExpressions = [] }: z.output<typeof selector>, labels: Pod['labels']) {
  return (
    Object.entries(matchLabels).every(([key, value]) => labels[key] === value) &&
    matchExpressions.every(({ key, operator, values }) => {
      const [exists, isIn] = [key in labels, values.includes(labels[key]!)];
      return { In: isIn, NotIn: !isIn, Exists: exists, DoesNotExist: !exists }[operator];
    })
  );
}

export class Network {
  private readonly policies;

  constructor(objects: Objects) {
    this.policies = specsOf(objects, 'NetworkPolicy', policy);
  }

  /** `from` is absent for a caller outside the cluster. */
  admits(from: Pod | undefined, to: Pod, number: number): boolean {
    const isPeer = ({ namespaceSelector, podSelector = {} }: z.output<typeof peer>) =>
      from !== undefined &&
      (namespaceSelector ? selects(namespaceSelector, from.namespaceLabels) : from.namespace === to.namespace) &&
      selects(podSelector, from.labels);
    const selecting = this.policies.filter(
      ({ namespace, podSelector }) => namespace === to.namespace && selects(podSelector, to.labels),
    );
    if (selecting.length === 0) return true;
    return selecting
      .flatMap(({ ingress }) => ingress)
      .filter(({ ports }) => ports.length === 0 || ports.some(({ port }) => (to.namedPorts[port] ?? port) === number))
      .some((rule) => rule.from.length === 0 || rule.from.some(isPeer));
  }
}
