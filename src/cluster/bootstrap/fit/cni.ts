import { CNI_FOLDERS, CNI_VOLUMES, type CniLayout } from '../../../kubernetes/cni-folders';
import { listAt, type Manifest, textAt } from '../../../kubernetes/manifest';
import type { Misfit, Survey } from './survey';

interface Distribution {
  readonly name: string;
  readonly layout: CniLayout;
  runs(node: Manifest): boolean;
}

const versionOf = (node: Manifest): string => textAt(node, 'status', 'nodeInfo', 'kubeletVersion') ?? '';
const hasLabel = ({ metadata }: Manifest, label: string): boolean => metadata.labels?.[label] !== undefined;

/** The first that some node runs counts. */
const DISTRIBUTIONS: readonly Distribution[] = [
  {
    name: 'GKE',
    layout: 'gke',
    runs: (node) => versionOf(node).includes('-gke') || hasLabel(node, 'cloud.google.com/gke-nodepool'),
  },
  {
    name: 'k3s without Flannel',
    layout: 'standard',
    runs: ({ metadata }) => /--flannel-backend(=|",\s*")none"/.test(metadata.annotations?.['k3s.io/node-args'] ?? ''),
  },
  { name: 'k3s', layout: 'k3s', runs: (node) => /[+-]k3s/.test(versionOf(node)) },
  { name: 'MicroK8s', layout: 'microk8s', runs: (node) => hasLabel(node, 'microk8s.io/cluster') },
];

/** What would keep Istio's CNI plugin from being called. No pod of the mesh starts without it. */
export async function cniMisfits(survey: Survey): Promise<Misfit[]> {
  const agents = survey.plan.objects.filter(
    ({ component, key }) => component === 'istio' && key.startsWith('DaemonSet.'),
  );
  if (agents.length === 0) return [];
  const distribution = DISTRIBUTIONS.find(({ runs }) => survey.nodes.some(runs));
  if (!distribution) return ciliumMisfits(survey);
  const wanted = [...(await survey.wanted(agents)).values()];
  return [...folderMisfits(distribution, wanted), ...ciliumMisfits(survey)];
}

function folderMisfits({ name, layout }: Distribution, agents: readonly Manifest[]): Misfit[] {
  const volumes = agents.flatMap((agent) => listAt(agent, 'spec', 'template', 'spec', 'volumes'));
  const paths = new Map(volumes.map((volume) => [textAt(volume, 'name'), textAt(volume, 'hostPath', 'path')]));
  // A folder of no known layout comes from a patch, whose author knows the nodes.
  const wrong = CNI_VOLUMES.find(
    (volume) =>
      paths.get(volume) !== CNI_FOLDERS[layout][volume] &&
      Object.values(CNI_FOLDERS).some((folders) => folders[volume] === paths.get(volume)),
  );
  if (!wrong) return [];
  const words = [...(agents.length > 1 ? ['ambient'] : []), ...(layout === 'standard' ? [] : [layout])];
  const setting = words.length > 0 ? `'${words.join('-')}'` : 'true';
  const text =
    `This is ${name}, where Istio's CNI plugin belongs in ${CNI_FOLDERS[layout][wrong]}, not ${paths.get(wrong)}, ` +
    `so no pod of the mesh would start. Set components.istio: ${setting}.`;
  return [{ text }];
}

function ciliumMisfits({ plan, systemSettings }: Survey): Misfit[] {
  const cilium = systemSettings.find(({ metadata }) => metadata.name === 'cilium-config');
  if (textAt(cilium, 'data', 'cni-exclusive') !== 'true') return [];
  const text =
    "Cilium removes other CNI plugins' configuration, Istio's too. Set its Helm value cni.exclusive to false.";
  // A platform under the same root may be about to.
  return [{ text, isRisk: plan.applications.some(({ platform }) => platform) }];
}
