import { bindings } from '../../kubernetes/bindings';
import { patch } from '../../upstream/edits';
import type { Release } from '../../upstream/release';
import { ISTIO_NAMESPACE } from '../../upstream/releases/names';
import { add, type Change } from '../setting';

export function* istioChoice(release: Release): Iterable<Change> {
  for (const namespace of release.objects.filter(({ facts }) => facts.kind === 'Namespace')) {
    const { name, labels } = namespace.facts;
    // ztunnel needs more than the "restricted" level allows.
    if (namespace.component.name === ISTIO_NAMESPACE)
      yield patch(namespace, { metadata: { labels: { 'pod-security.kubernetes.io/enforce': 'privileged' } } });
    // Upstream denies by default in the whole mesh. In a mesh that others use, that must stop at Kubeflow's namespaces.
    if (!release.isExternal('istio') || labels?.['istio-injection'] !== 'enabled') continue;
    const { AuthorizationPolicy } = bindings.authorizationPolicy();
    const metadata = { name: 'kubeflow-deny-by-default', namespace: name };
    yield add(
      { layer: 'infrastructure', component: 'istio' },
      (scope) => new AuthorizationPolicy(scope, name, { metadata, spec: {} }),
    );
  }
}
