import { groupKindOf, parseKey } from '../../../kubernetes/identity';
import type { Misfit, Survey } from './survey';

/** The kinds that settings write and that Kubeflow does not define. */
const FOREIGN_KINDS = [
  ['ExternalSecret.external-secrets.io', 'secrets.mode', 'the External Secrets Operator'],
  ['HTTPRoute.gateway.networking.k8s.io', 'domain.gateway', 'the Gateway API'],
  ['PodMonitor.monitoring.coreos.com', 'monitoring.podMonitors', 'the Prometheus Operator'],
] as const;

export async function operatorMisfits({ plan, cluster }: Survey): Promise<Misfit[]> {
  // A platform under the same root may bring them later.
  if (plan.applications.some(({ platform }) => platform)) return [];
  const ids = plan.objects.map(({ key }) => parseKey(key));
  const kinds = new Set(ids.map(groupKindOf));
  const used = FOREIGN_KINDS.filter(([kind]) => kinds.has(kind));
  if (used.length === 0) return [];
  const planned = ids.filter(({ kind }) => kind === 'CustomResourceDefinition').map(({ name }) => name);
  const crds = new Set([...planned, ...(await cluster.names('customresourcedefinitions'))]);
  return used
    .filter(([kind]) => !crds.has(kind.toLowerCase().replace('.', 's.')))
    .map(([kind, prop, operator]) => ({
      text: `The cluster does not know the kind ${kind}. Install ${operator}, or change ${prop}.`,
    }));
}
