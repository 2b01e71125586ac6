import { isIPv6 } from 'node:net';
import { listAt, type Manifest, textAt } from '../../../kubernetes/manifest';
import type { Misfit, Survey } from './survey';

const CLUSTER_DOMAIN = 'cluster.local';
const OPENSHIFT_CRDS = ['securitycontextconstraints.security.openshift.io', 'clusterversions.config.openshift.io'];

export async function unsupportedMisfits({ cluster, nodes, systemSettings }: Survey): Promise<Misfit[]> {
  const [openShiftCrds, [apiService]] = await Promise.all([
    cluster.get('customresourcedefinition', OPENSHIFT_CRDS),
    cluster.get('service', ['kubernetes'], 'default'),
  ]);
  const isOpenShift =
    openShiftCrds.length > 0 || nodes.some(({ metadata }) => metadata.labels?.['node.openshift.io/os_id']);
  // A Service that names no family gets that of the API server's, also where there are two.
  const servesIpv6 = isIPv6(textAt(apiService, 'spec', 'clusterIP') ?? '') || nodes.some(hasOnlyIpv6);
  const domains = systemSettings.flatMap(domainsIn);
  const texts = [
    isOpenShift &&
      "This is OpenShift, which is not supported: it refuses the fixed user ids of Kubeflow's pods, and Multus would not call Istio's CNI plugin.",
    servesIpv6 &&
      "This cluster is IPv6-only or IPv6-first, which is not supported: some of Kubeflow's servers listen only on IPv4. Use IPv4, or dual stack with IPv4 first.",
    domains.length > 0 &&
      !domains.includes(CLUSTER_DOMAIN) &&
      `The cluster domain is ${domains[0]}, which is not supported: Kubeflow and its mesh call Services under ${CLUSTER_DOMAIN}.`,
  ];
  return texts.flatMap((text) => (text ? { text } : []));
}

function hasOnlyIpv6(node: Manifest): boolean {
  const ranges = listAt(node, 'spec', 'podCIDRs').map((range) => String(range).split('/')[0]!);
  const own = listAt(node, 'status', 'addresses')
    .filter((each) => textAt(each, 'type') === 'InternalIP')
    .map((each) => textAt(each, 'address') ?? '');
  const addresses = ranges.length > 0 ? ranges : own;
  return addresses.length > 0 && addresses.every((address) => isIPv6(address));
}

/** The zones in which CoreDNS answers for Services, or the domain that kubeadm gives to kubelets. */
function domainsIn(settings: Manifest): string[] {
  const zones = (textAt(settings, 'data', 'Corefile') ?? '').matchAll(/^[ \t]*kubernetes[ \t]+([^{#\n]+)/gm);
  const kubelets = (textAt(settings, 'data', 'kubelet') ?? '').matchAll(/^clusterDomain: *["']?([\w.-]+)/gm);
  return [...zones, ...kubelets]
    .flatMap(([, words]) => words!.trim().split(/\s+/))
    .map((zone) => zone.toLowerCase().replace(/\.$/, ''))
    .filter((zone) => /^[\w.-]+$/.test(zone) && !zone.endsWith('.arpa'));
}
