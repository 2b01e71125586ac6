// What the tables share. Each release's file says how it differs.

import { ISTIO_NAMESPACE } from './names';
import type { ReleaseTable } from './table';

export const DISTRIBUTION = 'https://github.com/kubeflow/community-distribution';

export const inFolder = (folder: string, ...paths: string[]): string[] => paths.map((path) => `${folder}/${path}`);

export const MODEL_REGISTRY_PATHS = ['overlays/db', 'options/istio', 'options/ui/overlays/istio'];
export const MODEL_CATALOG_PATH = 'options/catalog/base';

export const COMPONENTS: ReleaseTable['components'] = {
  'cert-manager': {
    paths: ['common/cert-manager/overlays/kubeflow'],
    scalable: ['cert-manager', 'cert-manager-cainjector', 'cert-manager-webhook'],
  },
  istio: {
    paths: inFolder('common/istio', 'istio-crds/base', 'istio-namespace/base', 'istio-install/overlays/oauth2-proxy'),
    scalable: ['istiod', 'istio-ingressgateway'],
  },
  'oauth2-proxy': { paths: ['common/oauth2-proxy/overlays/m2m-dex-only'], scalable: ['oauth2-proxy'] },
  dex: { paths: ['common/dex/overlays/oauth2-proxy'], scalable: ['dex'] },
  'knative-serving': {
    paths: ['common/knative/knative-serving/overlays/gateways'],
    sharedObjects: /^allow-knative-/,
    scalable: ['activator', 'autoscaler', 'controller', 'net-istio-controller', 'net-istio-webhook', 'webhook'],
  },
  'cluster-local-gateway': { paths: ['common/istio/cluster-local-gateway/base'], scalable: ['cluster-local-gateway'] },
  'kubeflow-namespace': { paths: ['common/kubeflow-namespace/base'] },
  'kubeflow-roles': { paths: ['common/kubeflow-roles/base'] },
  'kubeflow-gateway': { paths: ['common/istio/kubeflow-istio-resources/base'] },
  pipelines: {
    paths: ['applications/pipeline/overlays'],
    sharedObjects: /^(ml-pipeline|cache-server|metadata-|metatada-|minio)/,
    scalable: [
      'metadata-envoy-deployment',
      'metadata-grpc-deployment',
      'ml-pipeline',
      'ml-pipeline-ui',
      'ml-pipeline-visualizationserver',
      'workflow-controller',
    ],
    amd64Only: /^gcr\.io\/tfx-oss-public\/|^ghcr\.io\/kubeflow\/kfp-(metadata-writer:|[\w-]+:2\.1[0-6]\.)/,
    builtInImages: [
      { of: 'pipelines.profileHook', sameAs: 'pipelines.ui', variables: ['FRONTEND_IMAGE', 'FRONTEND_TAG'] },
    ],
  },
  katib: {
    paths: ['applications/katib/upstream/installs/katib-with-kubeflow'],
    sharedObjects: /^katib-/,
    scalable: ['katib-db-manager', 'katib-ui'],
  },
  dashboard: {
    paths: ['applications/centraldashboard/overlays/oauth2-proxy'],
    sharedObjects: /^centraldashboard$/,
    scalable: ['centraldashboard'],
  },
  poddefaults: {
    paths: ['applications/admission-webhook/upstream/overlays/cert-manager'],
    sharedObjects: /^poddefaults$/,
    scalable: ['admission-webhook-deployment'],
  },
  notebooks: {
    paths: inFolder(
      'applications/jupyter',
      'jupyter-web-app/upstream/overlays/istio',
      'notebook-controller/upstream/overlays/kubeflow',
    ),
    sharedObjects: /^(jupyter-|notebook-)/,
    scalable: ['jupyter-web-app-deployment'],
  },
  profiles: { paths: ['applications/profiles/pss'] },
  volumes: {
    paths: inFolder('applications', 'pvcviewer-controller/upstream/base', 'volumes-web-app/upstream/overlays/istio'),
    sharedObjects: /^(volumes-|pvcviewer-)/,
    scalable: ['pvcviewer-controller-manager', 'volumes-web-app-deployment'],
  },
  tensorboards: {
    paths: inFolder(
      'applications/tensorboard',
      'tensorboard-controller/upstream/overlays/kubeflow',
      'tensorboards-web-app/upstream/overlays/istio',
    ),
    sharedObjects: /^tensorboards-/,
    scalable: ['tensorboards-web-app-deployment'],
  },
  trainer: {
    paths: ['applications/trainer/overlays'],
    sharedObjects: /^(trainer-|jobset-)/,
    scalable: ['jobset-controller-manager', 'kubeflow-trainer-controller-manager'],
  },
  kserve: {
    paths: inFolder('applications/kserve', 'kserve', 'models-web-app/overlays/kubeflow'),
    sharedObjects: /^kserve/,
    readAtStart: ['kserve.controller', 'kserve.configuration'],
    scalable: ['kserve-controller-manager', 'kserve-models-web-app', 'llmisvc-controller-manager'],
  },
  spark: {
    paths: ['applications/spark/spark-operator/overlays/kubeflow'],
    sharedObjects: /^spark-/,
    scalable: ['spark-operator-controller', 'spark-operator-webhook'],
  },
  'knative-eventing': {
    paths: ['common/knative/knative-eventing/base'],
    optional: true,
    scalable: ['eventing-controller', 'eventing-webhook', 'job-sink'],
  },
  'training-operator': {
    paths: ['applications/training-operator/upstream/overlays/kubeflow'],
    optional: true,
    sharedObjects: /^training-operator-/,
    builtInImages: [
      {
        of: 'training-operator.controller',
        flag: '--pytorch-init-container-image',
        image: 'docker.io/library/alpine:3.10',
      },
      {
        of: 'training-operator.controller',
        flag: '--mpi-kubectl-delivery-image',
        image: 'ghcr.io/kubeflow/training-v1/kubectl-delivery:latest',
      },
    ],
  },
  ray: {
    paths: ['experimental/ray/kuberay-operator/overlays/kubeflow'],
    optional: true,
    scalable: ['kuberay-operator'],
  },
  'model-registry': {
    paths: inFolder('applications/model-registry/upstream', ...MODEL_REGISTRY_PATHS),
    optional: true,
    namespace: 'kubeflow',
    sharedObjects: /^model-registry/,
    scalable: ['model-registry-deployment', 'model-registry-ui'],
  },
  'model-catalog': {
    paths: inFolder('applications/model-registry/upstream', MODEL_CATALOG_PATH),
    optional: true,
    namespace: 'kubeflow',
    sharedObjects: /^model-catalog/,
  },
};

/** Its password is public. */
export const SAMPLE_USER = 'common/user-namespace';

const ISTIO_OVERLAYS = 'common/istio/istio-install/overlays';
const apart = { name: ISTIO_NAMESPACE, prefix: 'common/istio/istio-namespace/' };

export const VARIANTS: ReleaseTable['variants'] = [
  { variant: 'ambient', replaces: ISTIO_OVERLAYS, path: `${ISTIO_OVERLAYS}/ambient-oauth2-proxy`, apart },
  { variant: 'ambient-gke', replaces: ISTIO_OVERLAYS, path: `${ISTIO_OVERLAYS}/ambient-oauth2-proxy-gke`, apart },
  { variant: 'gke', replaces: ISTIO_OVERLAYS, path: `${ISTIO_OVERLAYS}/gke` },
  {
    variant: 'kubernetes-native',
    replaces: 'applications/pipeline/',
    path: 'applications/pipeline/upstream/env/cert-manager/platform-agnostic-multi-user-k8s-native',
  },
];

export const ROLES: ReleaseTable['roles'] = {
  'cert-manager.controller': 'Deployment/cert-manager',
  'cert-manager.editorRights': 'ClusterRole/cert-manager-edit',
  'cluster-local-gateway.gateway': 'Deployment/cluster-local-gateway',
  'dashboard.server': 'Deployment/centraldashboard',
  'dashboard.menu': 'ConfigMap/centraldashboard-config',
  'dex.server': 'Deployment/dex',
  'dex.service': 'Service/dex',
  'dex.configuration': 'ConfigMap/dex',
  'dex.client': 'Secret/dex-oidc-client',
  'dex.sampleUser': 'Secret/dex-passwords',
  'istio.controlPlane': 'Deployment/istiod',
  'istio.injector': 'ConfigMap/istio-sidecar-injector',
  'istio.gateway': 'Deployment/istio-ingressgateway',
  'istio.gatewayService': 'Service/istio-ingressgateway',
  'katib.databaseClient': 'Deployment/katib-db-manager',
  'katib.database': 'Deployment/katib-mysql',
  'katib.databaseService': 'Service/katib-mysql',
  'katib.databaseVolume': 'PersistentVolumeClaim/katib-mysql',
  'katib.databaseLogin': 'Secret/katib-mysql-secrets',
  'knative-eventing.namespace': 'Namespace/knative-eventing',
  'knative-eventing.webhook': 'Deployment/eventing-webhook',
  'knative-eventing.requestReply': 'StatefulSet/request-reply',
  'knative-serving.activator': 'Deployment/activator',
  'knative-serving.autoscaling': 'ConfigMap/config-autoscaler',
  'knative-serving.controller': 'Deployment/controller',
  'knative-serving.domains': 'ConfigMap/config-domain',
  'knative-serving.network': 'ConfigMap/config-network',
  'kserve.controller': 'Deployment/kserve-controller-manager',
  'kserve.configuration': 'ConfigMap/inferenceservice-config',
  'kserve.webAppSettings': 'ConfigMap/kserve-models-web-app-config',
  'kserve.llmController': false,
  'kserve.llmBinding': false,
  'kserve.llmValidator': false,
  'kubeflow-gateway.gateway': 'Gateway/kubeflow-gateway',
  'kubeflow-roles.editorRights': 'ClusterRole/kubeflow-kubernetes-edit',
  'model-catalog.server': 'Deployment/model-catalog-server',
  'model-catalog.databaseLogin': 'Secret/model-catalog-postgres',
  'model-catalog.hubKey': 'Secret/model-catalog-hf-api-key',
  'model-registry.ui': 'Deployment/model-registry-ui',
  'model-registry.uiPolicy': 'AuthorizationPolicy/model-registry-ui',
  'model-registry.serverPolicy': 'AuthorizationPolicy/model-registry-service',
  'model-registry.databaseSettings': 'ConfigMap/model-registry-db-parameters',
  'model-registry.databaseVolume': 'PersistentVolumeClaim/metadata-mysql',
  'model-registry.databaseLogin': 'Secret/model-registry-db-secrets',
  'notebooks.form': 'ConfigMap/jupyter-web-app-config',
  'notebooks.controllerSettings': 'ConfigMap/notebook-controller-config',
  'notebooks.webAppSettings': 'ConfigMap/jupyter-web-app-parameters',
  'oauth2-proxy.configuration': 'ConfigMap/oauth2-proxy',
  'oauth2-proxy.parameters': 'ConfigMap/oauth2-proxy-parameters',
  'oauth2-proxy.client': 'Secret/oauth2-proxy',
  'oauth2-proxy.dexTokens': 'RequestAuthentication/dex-jwt',
  'pipelines.api': 'Deployment/ml-pipeline',
  'pipelines.ui': 'Deployment/ml-pipeline-ui',
  'pipelines.uiRights': 'Role/ml-pipeline-ui',
  'pipelines.uiClusterRights': 'ClusterRole/ml-pipeline-ui',
  'pipelines.persistenceAgent': 'Deployment/ml-pipeline-persistenceagent',
  'pipelines.metacontroller': 'StatefulSet/metacontroller',
  'pipelines.settings': 'ConfigMap/pipeline-install-config',
  'pipelines.workflowSettings': 'ConfigMap/workflow-controller-configmap',
  'pipelines.profileHook': 'Deployment/kubeflow-pipelines-profile-controller',
  'pipelines.profileHookCode': 'ConfigMap/kubeflow-pipelines-profile-controller-code',
  'pipelines.profileHookService': 'Service/kubeflow-pipelines-profile-controller',
  'pipelines.profileHookTrigger': 'DecoratorController/kubeflow-pipelines-profile-controller',
  'pipelines.database': 'Deployment/mysql',
  'pipelines.databaseService': 'Service/mysql',
  'pipelines.databaseVolume': 'PersistentVolumeClaim/mysql-pv-claim',
  'pipelines.databaseLogin': 'Secret/mysql-secret',
  'pipelines.databaseAccount': 'ServiceAccount/mysql',
  'pipelines.databaseMeshPolicy': 'AuthorizationPolicy/mysql',
  'pipelines.databaseMeshRoute': 'DestinationRule/ml-pipeline-mysql',
  'pipelines.store': 'Deployment/seaweedfs',
  'pipelines.storeService': 'Service/seaweedfs',
  'pipelines.storeVolume': 'PersistentVolumeClaim/seaweedfs-pvc',
  'pipelines.storeLogin': 'Secret/mlpipeline-minio-artifact',
  'pipelines.storeAccount': 'ServiceAccount/seaweedfs',
  'pipelines.storeMeshPolicy': 'AuthorizationPolicy/seaweedfs-service',
  'pipelines.storeMeshRoute': 'DestinationRule/ml-pipeline-seaweedfs',
  'pipelines.storeNetworkPolicy': 'NetworkPolicy/seaweedfs',
  'pipelines.formerStoreService': false,
  'kubeflow-namespace.formerStorePolicy': false,
  'pipelines.metadataService': 'Service/metadata-grpc-service',
  'pipelines.viewerRights': 'ClusterRole/aggregate-to-kubeflow-pipelines-view',
  'pipelines.editorRights': 'ClusterRole/aggregate-to-kubeflow-pipelines-edit',
  'profiles.definition': 'CustomResourceDefinition/profiles.kubeflow.org',
  'profiles.controller': 'Deployment/profiles-deployment',
  'spark.controller': 'Deployment/spark-operator-controller',
  'tensorboards.webAppSettings': 'ConfigMap/tensorboards-web-app-parameters',
  'trainer.jobSetController': 'Deployment/jobset-controller-manager',
  'training-operator.controller': 'Deployment/training-operator',
  'volumes.webAppSettings': 'ConfigMap/volumes-web-app-parameters',
};
