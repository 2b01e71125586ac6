import { deny } from '../edits';
import type { Repair } from './repair';

/** The run pages only read. */
const WRITES = { paths: ['/ml_metadata*'], notPaths: ['/ml_metadata.MetadataStoreService/Get*'] };

export const metadataRoute: Repair = {
  id: 'metadata-route',
  components: ['pipelines'],
  reason: "Any login can change all profiles' run metadata from outside",
  source: 'kubeflow/pipelines 2.17.0, manifests/kustomize/base/metadata/options/istio',
  // The proxy behind the route has no sidecar, so the gateway must refuse. The policy stays with Pipelines if Istio is external.
  edits: (release) => [
    {
      ...deny(release.role('istio.gateway'), 'metadata-writes', WRITES),
      object: release.role('pipelines.metadataService'),
    },
  ],
};
