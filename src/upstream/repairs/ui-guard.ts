import { addBeside, patch, patchContainer, patchPod, setEnv } from '../edits';
import type { Repair } from './repair';
import { UI_GUARD_PROGRAM } from './ui-guard-program';

const [VOLUME, FOLDER, FILE] = ['guard', '/etc/guard', 'guard.cjs'];

/**
 * Upstream also grants Secrets and Workflows. From a Workflow's status, which its profile's editors can write, the UI
 * would take the address of a log, and fetch that with its key to the whole bucket.
 */
const RULES = [
  { apiGroups: [''], resources: ['pods', 'pods/log'], verbs: ['get'] },
  { apiGroups: [''], resources: ['events'], verbs: ['list'] },
  { apiGroups: ['kubeflow.org'], resources: ['viewers'], verbs: ['get', 'list', 'watch', 'create', 'delete'] },
];

/**
 * Upstream's cure, a copy of the UI in each profile, would show that profile's token and Secrets to its viewers, and
 * find no archived log. The mesh cannot help, as its rules do not see a query. The owner check of 2.17 believes ML
 * Metadata, which anyone can write, and passes every request while that is down.
 */
export const uiGuard: Repair = {
  id: 'ui-guard',
  components: ['pipelines'],
  reason: "Through the Pipelines UI, any login can read other profiles' artifacts, Secrets and the UI's own files",
  source: 'CVE-2026-118758, CVE-2026-118760, CVE-2026-54745; kubeflow/pipelines dbc2319f44',
  *edits(release) {
    const ui = release.role('pipelines.ui');
    const metadata = { name: `${ui.facts.name}-guard`, namespace: ui.facts.namespace };
    const configMap = { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { [FILE]: UI_GUARD_PROGRAM } };
    yield addBeside(ui, configMap);
    yield patchPod(ui, { volumes: [{ name: VOLUME, configMap: { name: metadata.name } }] });
    yield patchContainer(ui, { volumeMounts: [{ name: VOLUME, mountPath: FOLDER, readOnly: true }] });
    yield setEnv(ui, { NODE_OPTIONS: `--require=${FOLDER}/${FILE}` });
    yield* release
      .installed('pipelines.uiRights', 'pipelines.uiClusterRights')
      .map((role) => patch(role, { rules: RULES }));
  },
};
