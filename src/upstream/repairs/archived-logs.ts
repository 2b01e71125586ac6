import { setEnv } from '../edits';
import type { Repair } from './repair';

/** Each profile has a folder of its name in this one. */
export const PROFILES_FOLDER = 'private-artifacts';

const DAY = ['Y', 'm', 'd'].map((part) => `{{workflow.creationTimestamp.${part}}}`).join('/');

/** Where Argo Workflows puts a pod's log, and where the UI looks for it once the pod is gone. */
export const LOG_KEY_FORMAT = `${PROFILES_FOLDER}/{{workflow.namespace}}/{{workflow.name}}/${DAY}/{{pod.name}}`;

export const archivedLogs: Repair = {
  id: 'archived-logs',
  components: ['pipelines'],
  reason: 'The Pipelines UI looks for the log of a deleted pod in a folder where it is not',
  source: 'kubeflow/pipelines 2.17.0, frontend/server/configs.ts and pipelines-profile-controller/sync.py',
  edits: (release) => [setEnv(release.role('pipelines.ui'), { ARGO_KEYFORMAT: LOG_KEY_FORMAT })],
};
