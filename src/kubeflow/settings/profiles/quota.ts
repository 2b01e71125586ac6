import type { Construct } from 'constructs';
import {
  type ProfileSpecResourceQuotaSpec,
  ProfileSpecResourceQuotaSpecHard,
} from '../../../../imports/profile-kubeflow.org';
import { KEPT } from '../../../argocd/annotations';
import { bindings } from '../../../kubernetes/bindings';
import { canonicalQuantity } from '../../../kubernetes/quantity';
import type { QuotaProps } from './props';

/** As a ResourceQuota spells them. */
export function hardLimits({ cpu, memory, storage, gpus, counts }: QuotaProps): Record<string, string> {
  const prefixed = (prefix: string, amounts: object = {}): [string, string][] =>
    Object.entries(amounts)
      .filter(([, amount]) => amount !== undefined)
      .map(([name, amount]) => [prefix + name, canonicalQuantity(String(amount))]);
  return Object.fromEntries([
    ...prefixed('requests.', { cpu, memory, storage, ...gpus }),
    ...prefixed('count/', counts),
  ]);
}

export function quotaSpec(quota: QuotaProps): ProfileSpecResourceQuotaSpec | undefined {
  const hard = Object.entries(hardLimits(quota)).map(([name, amount]) => [
    name,
    ProfileSpecResourceQuotaSpecHard.fromString(amount),
  ]);
  return hard.length > 0 ? { hard: Object.fromEntries(hard) } : undefined;
}

/** Under a quota on CPU or memory, Kubernetes refuses a container that requests none, as a pipeline step does. */
export function addDefaultRequests(scope: Construct, namespace: string, { cpu, memory }: QuotaProps): void {
  if (cpu === undefined && memory === undefined) return;
  const { KubeLimitRange, Quantity } = bindings.kubernetes();
  const defaultRequest = { cpu: Quantity.fromString('50m'), memory: Quantity.fromString('64Mi') };
  new KubeLimitRange(scope, 'default-requests', {
    // A removed profile keeps its quota, so it needs these as before.
    metadata: { name: 'default-requests', namespace, annotations: KEPT },
    spec: { limits: [{ type: 'Container', defaultRequest }] },
  });
}
