import { patch, patchContainer } from '../edits';
import type { Repair } from './repair';

const SECONDS = 1800;
const periodSeconds = 5;

export const migrationTime: Repair = {
  id: 'migration-time',
  components: ['pipelines'],
  reason: 'The API server of Pipelines is killed after a minute, even halfway through migrating its database',
  source: 'kubeflow/pipelines, backend/src/apiserver/client_manager/client_manager.go',
  edits(release) {
    const api = release.role('pipelines.api');
    return [
      patchContainer(api, { startupProbe: { periodSeconds, failureThreshold: SECONDS / periodSeconds } }),
      // Past this, Argo CD would call it Degraded.
      patch(api, { spec: { progressDeadlineSeconds: SECONDS + 600 } }),
    ];
  },
};
