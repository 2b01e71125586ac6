import type { Construct } from 'constructs';
import { type ProjectSpec, widened } from '../argocd/project';
import { Layer } from '../constructs/layer';
import { MESH_GUARD_KINDS } from '../plan/mesh-guard';
import { accessProjectName } from '../plan/model';
import type { Catalog } from '../upstream/catalog';
import type { Shipped } from '../upstream/shipped';

export interface KubeflowLayers {
  /** Wave -2: every CRD of the enabled components. */
  readonly crds: Layer;
  /** Wave -1. */
  readonly certManager: Layer;
  /** Wave 0: namespaces, Issuers and Certificates, shared roles, Istio, Dex, oauth2-proxy and Knative. */
  readonly infrastructure: Layer;
  /** Wave 1: Pipelines, Notebooks, Katib, KServe and the other applications. */
  readonly kubeflow: Layer;
  /** Wave 2: users' Profiles and their bindings. */
  readonly profiles: Layer;
  /** Wave 3: your own objects. */
  readonly extensions: Layer;
}

export function createLayers(scope: Construct, name: string, catalog: Catalog): KubeflowLayers {
  // Argo CD cannot prune what a project forbids, so the project also allows the components that are turned off.
  const project = widened<ProjectSpec>(
    { name, namespaces: [], clusterKinds: MESH_GUARD_KINDS, namespacedKinds: 'any' },
    catalog.builds.flatMap(({ objects }) => objects),
  );
  const profilesProject: ProjectSpec = {
    name: accessProjectName(name),
    namespaces: 'any',
    clusterKinds: ['Namespace', 'Profile.kubeflow.org'],
    namespacedKinds: [
      'AuthorizationPolicy.security.istio.io',
      'LimitRange',
      'PodDefault.kubeflow.org',
      'RoleBinding.rbac.authorization.k8s.io',
      'ServiceAccount',
    ],
  };
  return {
    crds: new Layer(scope, `${name}-crds`, { wave: -2, project }),
    certManager: new Layer(scope, `${name}-cert-manager`, { wave: -1, project }),
    infrastructure: new Layer(scope, `${name}-infrastructure`, { wave: 0, project }),
    kubeflow: new Layer(scope, name, { wave: 1, project }),
    profiles: new Layer(scope, `${name}-profiles`, { wave: 2, project: profilesProject }),
    extensions: new Layer(scope, `${name}-extensions`, { wave: 3 }),
  };
}

/** The layer of an upstream object. */
export function layerNameOf({ facts, component: { name, entry, build } }: Shipped): keyof KubeflowLayers {
  if (facts.crd) return 'crds';
  if (facts.group === 'cert-manager.io') return 'infrastructure';
  if (name === 'cert-manager') return 'certManager';
  // The table's folders count, since a component from another repository has others.
  return facts.kind === 'Namespace' || (entry ?? build).paths[0]?.startsWith('common/') ? 'infrastructure' : 'kubeflow';
}
