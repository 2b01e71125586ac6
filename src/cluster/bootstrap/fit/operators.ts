import { CRD, groupKindOf, parseKey } from '../../../kubernetes/identity';
import { listAt, textAt, valueAt } from '../../../kubernetes/manifest';
import type { Misfit, Survey } from './survey';

/** The kinds that settings write and that Kubeflow does not define. */
const FOREIGN_KINDS = [
  ['ExternalSecret.external-secrets.io', 'secrets.mode', 'the External Secrets Operator'],
  ['HTTPRoute.gateway.networking.k8s.io', 'domain.gateway', 'the Gateway API'],
  ['PodMonitor.monitoring.coreos.com', 'monitoring.podMonitors', 'the Prometheus Operator'],
] as const;
/** That in which settings write each of them. */
const VERSION = 'v1';

const crdNameOf = (kind: string): string => kind.toLowerCase().replace('.', 's.');

export async function operatorMisfits({ plan, cluster }: Survey): Promise<Misfit[]> {
  // A platform under the same root may bring them later.
  if (plan.applications.some(({ platform }) => platform)) return [];
  const keys = new Set(plan.objects.map(({ key }) => key));
  const kinds = new Set([...keys].map(parseKey).map(groupKindOf));
  const needed = FOREIGN_KINDS.filter(([kind]) => kinds.has(kind) && !keys.has(`${CRD}/${crdNameOf(kind)}`));
  const crds = await cluster.get(
    CRD,
    needed.map(([kind]) => crdNameOf(kind)),
  );
  return needed.flatMap(([kind, prop, operator]) => {
    const crd = crds.find(({ metadata }) => metadata.name === crdNameOf(kind));
    if (!crd) return { text: `The cluster does not know the kind ${kind}. Install ${operator}, or change ${prop}.` };
    const isServed = listAt(crd, 'spec', 'versions').some(
      (version) => textAt(version, 'name') === VERSION && valueAt(version, 'served'),
    );
    const text = `The cluster does not serve ${kind} in ${VERSION}. Upgrade ${operator}, or change ${prop}.`;
    return isServed ? [] : { text };
  });
}
