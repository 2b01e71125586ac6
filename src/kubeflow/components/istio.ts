import { bindings } from '../../kubernetes/bindings';
import { CNI_FOLDERS, type CniFolders } from '../../kubernetes/cni-folders';
import { isMeshCni } from '../../kubernetes/special-cases';
import { patch, patchPod } from '../../upstream/edits';
import type { Release } from '../../upstream/release';
import { ISTIO_NAMESPACE } from '../../upstream/releases/names';
import { UserError } from '../../util/errors';
import { add, type Change } from '../setting';
import type { ComponentsProps } from './props';

type IstioChoice = ComponentsProps['istio'];

/** The choices that upstream has no overlay for: the choice that each builds on, and the folders that it moves. */
const MOVED_CNI: ReadonlyMap<IstioChoice, { readonly base: IstioChoice; readonly folders: CniFolders }> = new Map([
  ['k3s', { base: true, folders: CNI_FOLDERS.k3s }],
  ['microk8s', { base: true, folders: CNI_FOLDERS.microk8s }],
  ['ambient-k3s', { base: 'ambient', folders: CNI_FOLDERS.k3s }],
  ['ambient-microk8s', { base: 'ambient', folders: CNI_FOLDERS.microk8s }],
] as const);

export const upstreamIstio = (choice: IstioChoice): IstioChoice => MOVED_CNI.get(choice)?.base ?? choice;

function movedCni(release: Release, choice: IstioChoice): Change[] {
  const { folders } = MOVED_CNI.get(choice) ?? {};
  if (!folders) return [];
  const agent = release.objects.find(({ facts }) => isMeshCni(facts));
  if (!agent)
    throw new UserError(`components.istio: the Istio of Kubeflow ${release.name} has no CNI agent. Use true.`);
  return [patchPod(agent, { volumes: Object.entries(folders).map(([name, path]) => ({ name, hostPath: { path } })) })];
}

export function* istioChoice(release: Release, choice: IstioChoice): Iterable<Change> {
  yield* movedCni(release, choice);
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
