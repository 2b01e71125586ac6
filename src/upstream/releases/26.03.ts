import { COMMON_REPAIRS } from '../repairs';
import { argoWorkflows } from '../repairs/argo-workflows';
import { editorRoutes } from '../repairs/editor-routes';
import { eventingIsolation } from '../repairs/eventing-isolation';
import { formerStoreAddress } from '../repairs/former-store-address';
import { loginCookies } from '../repairs/login-cookies';
import { modelNetwork } from '../repairs/model-network';
import { sharedPipelineRights } from '../repairs/shared-pipeline-rights';
import { sparkConf } from '../repairs/spark-conf';
import { COMPONENTS, DISTRIBUTION, ROLES, SAMPLE_USER, VARIANTS } from './common';
import type { ReleaseTable } from './table';

const leastKubernetes = '1.33.0';

export const KUBEFLOW_26_03: ReleaseTable = {
  name: '26.03',
  url: DISTRIBUTION,
  commit: 'd68ebc7fab366ab40ddd1541d2ec22febb31bc83',
  components: {
    ...COMPONENTS,
    'knative-serving': { ...COMPONENTS['knative-serving'], leastKubernetes },
    'knative-eventing': { ...COMPONENTS['knative-eventing'], leastKubernetes },
  },
  leftOut: [SAMPLE_USER],
  variants: VARIANTS,
  roles: ROLES,
  repairs: [
    ...COMMON_REPAIRS,
    editorRoutes(8),
    modelNetwork,
    argoWorkflows,
    loginCookies,
    eventingIsolation,
    sparkConf,
    sharedPipelineRights,
    formerStoreAddress,
  ],
  upgrade: { from: ['v1.11.0'], harmless: {} },
};
