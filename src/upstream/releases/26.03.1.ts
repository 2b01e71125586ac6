import { COMMON_REPAIRS } from '../repairs';
import { editorRoutes } from '../repairs/editor-routes';
import { formerStoreAddress } from '../repairs/former-store-address';
import { immutableFields } from '../repairs/immutable-fields';
import { modelNetwork } from '../repairs/model-network';
import { sparkConf } from '../repairs/spark-conf';
import {
  COMPONENTS,
  DISTRIBUTION,
  inFolder,
  MODEL_CATALOG_PATH,
  MODEL_REGISTRY_PATHS,
  ROLES,
  SAMPLE_USER,
  VARIANTS,
} from './common';
import type { ReleaseTable } from './table';

const leastKubernetes = '1.34.0';
const HUB = 'applications/hub/upstream';

export const KUBEFLOW_26_03_1: ReleaseTable = {
  name: '26.03.1',
  url: DISTRIBUTION,
  commit: 'f09f3eeaa25cc852665f460497a42b7fc68639ac',
  components: {
    ...COMPONENTS,
    'cert-manager': {
      ...COMPONENTS['cert-manager'],
      paths: inFolder('common/cert-manager', 'base', 'overlays/kubeflow'),
    },
    'knative-serving': { ...COMPONENTS['knative-serving'], leastKubernetes },
    'knative-eventing': {
      ...COMPONENTS['knative-eventing'],
      paths: ['common/knative/knative-eventing/overlays/security'],
      leastKubernetes,
    },
    // The distribution's copy is 2.16.1, which does not keep profiles apart. This is 2.17.0.
    pipelines: {
      ...COMPONENTS.pipelines,
      repository: {
        url: 'https://github.com/kubeflow/pipelines',
        commit: '4a3592cb2dd0a91a4652ab93893ec8beda1f3158',
        replaces: 'applications/pipeline/upstream',
        folder: 'manifests/kustomize',
        paths: ['manifests/kustomize/env/cert-manager/platform-agnostic-multi-user'],
      },
    },
    dashboard: { paths: ['applications/dashboard/overlays/istio'], scalable: ['dashboard'] },
    poddefaults: {
      paths: [],
      within: { component: 'dashboard', names: /poddefault/ },
      scalable: ['poddefaults-webhook-deployment'],
    },
    profiles: { paths: [], within: { component: 'dashboard', names: /^profiles/ } },
    notebooks: { ...COMPONENTS.notebooks, paths: ['applications/notebooks-v1/overlays/istio'] },
    volumes: { ...COMPONENTS.volumes, paths: [], within: { component: 'notebooks', names: /^(volumes-|pvcviewer)/ } },
    tensorboards: { ...COMPONENTS.tensorboards, paths: [], within: { component: 'notebooks', names: /^tensorboard/ } },
    kserve: {
      ...COMPONENTS.kserve,
      scalable: ['kserve-controller-manager', 'kserve-models-web-application', 'llmisvc-controller-manager'],
    },
    'model-registry': { ...COMPONENTS['model-registry'], paths: inFolder(HUB, ...MODEL_REGISTRY_PATHS), inMenu: true },
    'model-catalog': { ...COMPONENTS['model-catalog'], paths: inFolder(HUB, MODEL_CATALOG_PATH) },
  },
  // These overlays put Model Registry in the sample user's namespace, and fill the catalog with samples.
  leftOut: [SAMPLE_USER, 'applications/hub/overlays'],
  variants: VARIANTS,
  roles: {
    ...ROLES,
    'dashboard.server': 'Deployment/dashboard',
    'dashboard.menu': 'ConfigMap/dashboard-config',
    'kserve.webAppSettings': 'ConfigMap/kserve-models-web-application-config',
    'kserve.llmController': 'Deployment/llmisvc-controller-manager',
    'kserve.llmBinding': 'ClusterRoleBinding/llmisvc-manager-rolebinding',
    'kserve.llmValidator': 'ValidatingWebhookConfiguration/llminferenceservice.serving.kserve.io',
  },
  uiKnowsProxies: true,
  repairs: [...COMMON_REPAIRS, editorRoutes(8), modelNetwork, sparkConf, formerStoreAddress, immutableFields],
  renamed: {
    'admission-webhook': 'poddefaults-webhook',
    centraldashboard: 'dashboard',
    'central-dashboard': 'dashboard',
    kfam: 'access-management',
    'kserve-models-web-app': 'kserve-models-web-application',
    'namespace-labels-data': 'profiles-namespace-labels-data',
  },
  upgrade: {
    from: ['26.03'],
    harmless: {
      'data-removed CustomResourceDefinition.apiextensions.k8s.io/inferencemodels.inference.networking.x-k8s.io':
        'KServe no longer reads this kind. Its CRD stays in the cluster',
      'moved NetworkPolicy.networking.k8s.io/kubeflow/poddefaults':
        'It goes ahead of the former webhook, and the later layer makes it again with the new one',
    },
  },
};
