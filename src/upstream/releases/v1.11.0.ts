import { COMMON_REPAIRS } from '../repairs';
import { argoWorkflows } from '../repairs/argo-workflows';
import { editorRoutes } from '../repairs/editor-routes';
import { eventingIsolation } from '../repairs/eventing-isolation';
import { knativeBudgets } from '../repairs/knative-budgets';
import { loginCookies } from '../repairs/login-cookies';
import { sparkConf } from '../repairs/spark-conf';
import { COMPONENTS, DISTRIBUTION, inFolder, ROLES, SAMPLE_USER, VARIANTS } from './common';
import type { ReleaseTable } from './table';

export const KUBEFLOW_1_11_0: ReleaseTable = {
  name: 'v1.11.0',
  url: DISTRIBUTION,
  commit: '854bd3a21044f767204def71b2dcda83e376891f',
  components: {
    ...COMPONENTS,
    'cert-manager': {
      ...COMPONENTS['cert-manager'],
      paths: inFolder('common/cert-manager', 'base', 'kubeflow-issuer/base'),
    },
    'kubeflow-namespace': { paths: inFolder('common', 'kubeflow-namespace/base', 'networkpolicies/base') },
    pipelines: {
      ...COMPONENTS.pipelines,
      paths: ['applications/pipeline/upstream/env/cert-manager/platform-agnostic-multi-user'],
    },
  },
  leftOut: [SAMPLE_USER],
  variants: VARIANTS,
  roles: {
    ...ROLES,
    'knative-eventing.requestReply': false,
    'pipelines.formerStoreService': 'Service/minio-service',
    'kubeflow-namespace.formerStorePolicy': 'NetworkPolicy/minio',
  },
  repairs: [
    ...COMMON_REPAIRS,
    editorRoutes(9),
    sparkConf,
    argoWorkflows,
    loginCookies,
    eventingIsolation,
    knativeBudgets,
  ],
  upgrade: { from: [], harmless: {} },
};
