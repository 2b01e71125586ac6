/** Where a node keeps CNI plugins and their configuration, by the names of the volumes of Istio's CNI agent. */
export type CniFolders = Readonly<Record<(typeof CNI_VOLUMES)[number], string>>;

export const CNI_VOLUMES = ['cni-bin-dir', 'cni-net-dir'] as const;

/** As in Istio's `manifests/helm-profiles/platform-*.yaml`. */
export const CNI_FOLDERS = {
  standard: { 'cni-bin-dir': '/opt/cni/bin', 'cni-net-dir': '/etc/cni/net.d' },
  gke: { 'cni-bin-dir': '/home/kubernetes/bin', 'cni-net-dir': '/etc/cni/net.d' },
  k3s: { 'cni-bin-dir': '/var/lib/rancher/k3s/data/cni', 'cni-net-dir': '/var/lib/rancher/k3s/agent/etc/cni/net.d' },
  microk8s: {
    'cni-bin-dir': '/var/snap/microk8s/current/opt/cni/bin',
    'cni-net-dir': '/var/snap/microk8s/current/args/cni-network',
  },
} as const satisfies Record<string, CniFolders>;

export type CniLayout = keyof typeof CNI_FOLDERS;
