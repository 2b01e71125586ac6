import { deny, principalOf } from '../edits';
import type { Repair } from './repair';

/** The server decodes the colon of `NAME:read`, and the mesh does not. */
const PATHS = ['*:read', '*%3Aread', '*%3aread'];

export const artifactRoute: Repair = {
  id: 'artifact-route',
  components: ['pipelines'],
  reason: "The API server of Pipelines reads any profile's artifact that an editor names in a Workflow's status",
  source: 'kubeflow/pipelines 2.17.0, ResolveArtifactPath in backend/src/apiserver/resource/resource_manager.go',
  edits: (release) => [
    // The agent reads the metrics of v1 pipelines this way.
    deny(release.role('pipelines.api'), 'artifact-route', { ports: ['8888'], paths: PATHS }, [
      principalOf(release.role('pipelines.persistenceAgent')),
    ]),
  ],
};
