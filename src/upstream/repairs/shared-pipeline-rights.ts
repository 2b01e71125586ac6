import { raisedTag, tagOf } from '../../kubernetes/image-names';
import { mainContainer, setData } from '../edits';
import { toPatchRelease } from './patch-releases';
import type { Repair } from './repair';

const PATCH = '2.16.1';

export const sharedPipelineRights: Repair = {
  id: 'shared-pipeline-rights',
  components: ['pipelines'],
  reason: 'In Pipelines 2.16.0, any user can change or delete shared pipelines',
  source: 'kubeflow/pipelines 2.16.1, backend/src/apiserver/server/pipeline_server.go',
  *edits(release) {
    yield toPatchRelease(/\/kfp-[\w-]+$/, PATCH);
    const appVersion = raisedTag(tagOf(mainContainer(release.role('pipelines.api')).image), [PATCH]);
    if (appVersion === PATCH) yield setData(release.role('pipelines.settings'), { appVersion });
  },
};
