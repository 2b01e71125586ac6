import { jsonPatch } from '../edits';
import type { Repair } from './repair';

const VIEWERS = { apiGroups: ['kubeflow.org'], resources: ['viewers'] };
const VISUALIZATIONS = { apiGroups: ['pipelines.kubeflow.org'], resources: ['visualizations'] };

export const viewerRights: Repair = {
  id: 'viewer-rights',
  components: ['pipelines'],
  reason: 'A viewer can start any image in the profile, as a TensorBoard of the Pipelines UI',
  source: 'kubeflow/pipelines, view-edit-cluster-roles.yaml and frontend/server/handlers/tensorboard.ts',
  edits: (release) => [
    jsonPatch(
      release.role('pipelines.viewerRights'),
      { op: 'test', path: '/rules/3/resources', value: VISUALIZATIONS.resources },
      { op: 'remove', path: '/rules/3' },
      { op: 'test', path: '/rules/2/resources', value: VIEWERS.resources },
      { op: 'replace', path: '/rules/2/verbs', value: ['get'] },
    ),
    jsonPatch(
      release.role('pipelines.editorRights'),
      { op: 'add', path: '/rules/-', value: { ...VIEWERS, verbs: ['create', 'delete'] } },
      { op: 'add', path: '/rules/-', value: { ...VISUALIZATIONS, verbs: ['create'] } },
    ),
  ],
};
