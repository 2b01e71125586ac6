// What Kubernetes, Istio and Knative do at run time, in any distribution. What differs by release is in its table.

import type { ObjectFacts, WebhookFacts } from './facts';

/** Fields of a webhook that its own server rewrites once it runs. */
export function rewrittenWebhookFields(webhook: WebhookFacts): readonly string[] {
  if (webhook.name.endsWith('validation.istio.io')) return ['failurePolicy'];
  if (isKnativeWebhook(webhook)) return ['rules'];
  return [];
}

export function isKnativeWebhook(webhook: WebhookFacts): boolean {
  return webhook.name.endsWith('.knative.dev');
}

export function isSidecarInjector(webhook: WebhookFacts): boolean {
  return webhook.name.endsWith('sidecar-injector.istio.io');
}

/** The DaemonSets that wire a pod into the mesh: Istio's CNI, and ztunnel in ambient mode. */
export function isMeshNodeAgent(facts: ObjectFacts): boolean {
  return isMeshCni(facts) || (facts.kind === 'DaemonSet' && facts.pod?.labels?.app === 'ztunnel');
}

export function isMeshCni({ kind, pod }: ObjectFacts): boolean {
  return kind === 'DaemonSet' && pod?.labels?.['k8s-app'] === 'istio-cni-node';
}

export function isMeshControlPlane({ kind, pod }: ObjectFacts): boolean {
  return kind === 'Deployment' && pod?.labels?.app === 'istiod';
}

/** Whether Istio's control plane writes this object while it runs. */
export function isWrittenByMesh(key: string): boolean {
  return key.startsWith('ConfigMap/') && key.endsWith('/istio-ca-root-cert');
}

/** Objects that Kubernetes itself makes. */
export function isMadeByKubernetes(key: string): boolean {
  return /^(Namespace\/(default|kube-[^/]+)|ServiceAccount\/[^/]+\/default|ConfigMap\/[^/]+\/kube-root-ca\.crt|PriorityClass\.[^/]+\/system-[^/]+)$/.test(
    key,
  );
}
