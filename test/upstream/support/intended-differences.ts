import { type Difference, isRenaming } from './differences';

interface Intended {
  /** Its row in docs/differences.md. */
  readonly id: string;
  readonly object: RegExp;
  readonly path: RegExp;
  readonly holds?: (difference: Difference) => boolean;
  /** @default all */
  readonly releases?: readonly string[];
}

const WHOLE = /^$/;
const added = ({ theirs }: Difference) => theirs === undefined;
const removed = ({ ours }: Difference) => ours === undefined;
const removedIf = (blank: unknown) => (each: Difference) =>
  removed(each) && JSON.stringify(each.theirs) === JSON.stringify(blank);
const argoAnnotation = (name: string) => new RegExp(`^/metadata/annotations/argocd\\.argoproj\\.io/${name}$`);
const DATA = /^(CustomResourceDefinition\.|Namespace\/|PersistentVolumeClaim\/)/;

const OLDER = ['26.03', 'v1.11.0'];
const NEWER = ['26.03.1', '26.03'];
/** A text that differs from upstream's in nothing but this. */
const retagged = (id: string, from: RegExp, to: string, releases?: readonly string[]): Intended => ({
  id,
  object: /./,
  path: /./,
  holds: ({ theirs, ours }) => typeof theirs === 'string' && theirs.replace(from, to) === ours,
  releases,
});
const addition = (id: string, object: RegExp, releases?: readonly string[]): Intended => ({
  id,
  object,
  path: WHOLE,
  holds: added,
  releases,
});
const API_SERVER = /^Deployment.apps\/kubeflow\/ml-pipeline$/;

export const INTENDED: readonly Intended[] = [
  { id: 'waves', object: /./, path: argoAnnotation('sync-wave'), holds: added },
  { id: 'data-protection', object: DATA, path: argoAnnotation('(sync|compare)-options'), holds: added },
  {
    id: 'data-protection',
    object: /^PersistentVolumeClaim\//,
    path: argoAnnotation('ignore-healthcheck'),
    holds: added,
  },
  {
    id: 'no-validation',
    object: /./,
    path: argoAnnotation('sync-options'),
    holds: (each) => added(each) && each.ours === 'Validate=false',
  },
  addition('webhook-access', /^(Network|Authorization)Policy\..*-for-api-server$/, NEWER),
  { id: 'autoscalers', object: /^HorizontalPodAutoscaler\./, path: argoAnnotation('ignore-healthcheck'), holds: added },
  { id: 'blank-fields', object: /^ClusterRole\./, path: /^\/rules$/, holds: removedIf([]) },
  {
    id: 'blank-fields',
    object: /^CustomResourceDefinition\./,
    path: /^\/spec\/preserveUnknownFields$/,
    holds: removedIf(false),
  },
  {
    id: 'blank-fields',
    object: /^MutatingWebhookConfiguration\./,
    path: /\/clientConfig\/caBundle$/,
    holds: removedIf(''),
  },
  { id: 'blank-fields', object: /^Secret\//, path: /^\/data$/, holds: removedIf({}) },
  ...[
    'auth/dex-passwords',
    'auth/dex-oidc-client',
    'oauth2-proxy/oauth2-proxy',
    'kubeflow/mysql-secret',
    'kubeflow/mlpipeline-minio-artifact',
    'kubeflow/katib-mysql-secrets',
  ].map((name) => ({ id: 'public-secrets', object: new RegExp(`^Secret/${name}$`), path: WHOLE, holds: removed })),
  {
    id: 'public-secrets',
    object: /^Deployment.apps\/oauth2-proxy\//,
    path: /\/secretKeyRef\/name$/,
    holds: isRenaming,
  },
  {
    id: 'sample-user',
    object: /^Profile.kubeflow.org\/(kubeflow-user-example-com|\$\(profile-name\))$/,
    path: WHOLE,
    holds: removed,
  },
  {
    id: 'sample-user',
    object: /^ConfigMap\/default-install-config$/,
    path: WHOLE,
    holds: removed,
    releases: ['v1.11.0'],
  },
  { id: 'dex-users', object: /^ConfigMap\/auth\/dex$/, path: /^\/data\/config.yaml$/ },
  {
    id: 'dex-users',
    object: /^Deployment.apps\/auth\/dex$/,
    path: /\/(envFrom\/1|env\/PASSWORD_HASH_\w+)$/,
  },
  {
    id: 'issuer-tls',
    object: /^ConfigMap\/oauth2-proxy\/oauth2-proxy-parameters$/,
    path: /^\/data\/ALLOW_SELF_SIGNED_ISSUER$/,
    holds: ({ ours }) => ours === 'false',
  },
  {
    id: 'issuer-tls',
    object: /^(ConfigMap|Deployment.apps)\/oauth2-proxy\//,
    path: /\/(metadata|configMapKeyRef)\/name$/,
    holds: isRenaming,
  },
  {
    id: 'database-passwords',
    object: /^Deployment.apps\/kubeflow\/(katib-)?mysql$/,
    path: /\/env\/MYSQL_ALLOW_EMPTY_PASSWORD$/,
    holds: removed,
  },
  {
    id: 'database-passwords',
    object: /^Deployment.apps\/kubeflow\/mysql$/,
    path: /\/env\/MYSQL_ROOT_PASSWORD$/,
    holds: added,
  },
  {
    id: 'knative-ownership',
    object: /^Deployment.apps\/knative-serving\/(net-istio-)?webhook$/,
    path: /\/env\/WEBHOOK_DISABLE_NAMESPACE_OWNERSHIP$/,
    holds: added,
  },
  {
    id: 'mesh-guard',
    object: /^ValidatingAdmissionPolicy(Binding)?\.[^/]+\/kubeflow-needs-mesh$/,
    path: WHOLE,
    holds: added,
  },
  {
    id: 'istio-images',
    object: /\/(istio|kube)-system\//,
    path: /\/image$|^\/data\/(merged-|original-)?values$/,
    holds: ({ ours }) => String(ours).includes('docker.io/istio'),
  },
  { id: 'restarts', object: /^Deployment/, path: /\/cdk8s-kubeflow\/config-hash$/, holds: added },
  { id: 'dex-keys', object: /\/dex-jwt$/, path: /\/jwksUri$/, holds: added },
  { id: 'leaked-variable', object: /\/jobsets.jobset.x-k8s.io$/, path: /\/cert-manager.io\/inject-ca-from$/ },
  {
    id: 'model-registry',
    object: /\/kubeflow-user-example-com\/|\/model-(registry|catalog)/,
    path: WHOLE,
    holds: removed,
    releases: ['26.03.1'],
  },
  {
    id: 'leaked-variable',
    object: /^Certificate.*serving-cert$/,
    path: /\/issuerRef\/name$/,
    holds: ({ ours }) => ours === 'selfsigned-issuer',
    releases: ['26.03.1'],
  },
  {
    id: 'shared-pipeline-rights',
    object: /pipelines-profile-controller$/,
    path: /\/FRONTEND_TAG$/,
    holds: added,
    releases: ['26.03'],
  },
  { id: 'menu', object: /\/dashboard-config$/, path: /^\/data\/links$/, releases: ['26.03.1'] },
  { id: 'acme-rights', object: /\/cert-manager-edit$/, path: /^\/rules\/[23]/ },
  retagged('acme-rights', /(?<=cert-manager-\w+:v1\.16\.)1/, '5', ['v1.11.0']),
  retagged('acme-rights', /(?<=cert-manager-\w+:v1\.19\.)4/, '6', ['26.03']),
  retagged('acme-rights', /(?<=cert-manager-\w+:v1\.20\.)2/, '3', ['26.03.1']),
  retagged('argo-workflows', /(?<=argoproj\/[\w-]+:v3\.7\.)3/, '18', OLDER),
  retagged('login-cookies', /(?<=oauth2-proxy:v7\.).*/, '15.2', OLDER),
  retagged('spark-conf', /(?<=spark-operator\/controller:2\.5\.)0/, '2', NEWER),
  retagged('shared-pipeline-rights', /(?<=^(\S+\/kfp-[\w-]+:)?2\.16\.)0$/, '1', ['26.03']),
  retagged('floating-tags', /^mysql:8\.4$/, 'mysql:8.4.11'),
  retagged('floating-tags', /^mysql:8\.0$/, 'mysql:8.0.46'),
  { id: 'floating-tags', object: /\/inferenceservice-config$/, path: /^\/data\/explainers$/ },
  {
    id: 'knative-budgets',
    object: /^PodDisruptionBudget/,
    path: /minAvailable$/,
    holds: ({ ours }) => ours === 0,
    releases: ['v1.11.0'],
  },
  {
    id: 'object-store',
    object: /^Deployment.apps\/kubeflow\/seaweedfs$/,
    path: /\/(image|env\/AWS_\w+|lifecycle\/.*|requests\/\w+)$/,
  },
  {
    id: 'object-store',
    object: /^Deployment.*pipelines-profile-controller$/,
    path: /\/command\/\d$/,
    releases: ['26.03.1'],
  },
  addition('object-store', /\/seaweedfs-deny-open-ports$/),
  { id: 'private-pipelines', object: API_SERVER, path: /\/REQUIRE_NAMESPACE_FOR_PIPELINES$/, holds: added },
  addition('metadata-route', /\/istio-ingressgateway-deny-metadata-writes$/),
  addition('log-route', /\/ml-pipeline-deny-log-route$/),
  addition('artifact-route', /\/ml-pipeline-deny-artifact-route$/),
  addition('profile-hook-callers', /^NetworkPolicy.*\/kubeflow-pipelines-profile-controller$/),
  {
    id: 'profile-hook-callers',
    object: /^NetworkPolicy.*\/kubeflow\/default-allow-same-namespace/,
    path: /^\/spec\/podSelector\/matchExpressions$/,
    holds: added,
  },
  addition('ui-guard', /^ConfigMap\/kubeflow\/ml-pipeline-ui-guard$/),
  {
    id: 'ui-guard',
    object: /^Deployment.*\/ml-pipeline-ui$/,
    path: /\/(NODE_OPTIONS|guard|config-hash)$/,
    holds: added,
  },
  { id: 'ui-guard', object: /^(Cluster)?Role\..*\/ml-pipeline-ui$/, path: /^\/rules/ },
  { id: 'archived-logs', object: /^Deployment.*\/ml-pipeline-ui$/, path: /\/ARGO_KEYFORMAT$/, holds: added },
  { id: 'migration-time', object: API_SERVER, path: /\/(startupProbe\/failureThreshold|progressDeadlineSeconds)$/ },
  { id: 'viewer-rights', object: /\/aggregate-to-kubeflow-pipelines-(view|edit)$/, path: /^\/rules\/\d/ },
  { id: 'editor-routes', object: /\/kubeflow-kubernetes-edit$/, path: /^\/rules\/[89]\/resources\/[01]$/ },
  addition('model-network', /^NetworkPolicy.*-for-models$/, NEWER),
  { id: 'direct-model-calls', object: /\/config-autoscaler$/, path: /^\/data\/target-burst-capacity$/, holds: added },
  addition('spark-conf', /\/kubeflow-spark-stays-in-its-namespace$/),
  addition('self-service', /\/profiles-deployment-deny-self-service$/),
  addition('model-tokens', /^RequestAuthentication.*\/kubeflow-\w+-tokens$/),
  addition('former-store-address', /^Service\/kubeflow\/minio-service$/, NEWER),
  {
    id: 'immutable-fields',
    object: /^Deployment.*\/(jobset-controller-manager|profiles-deployment)$/,
    path: /^\/spec\/(selector\/matchLabels\/|template\/metadata\/labels\/kustomize.component$)/,
    releases: ['26.03.1'],
  },
  {
    id: 'immutable-fields',
    object: /^ClusterRoleBinding.*llmisvc-manager-role(binding)?$/,
    path: WHOLE,
    releases: ['26.03.1'],
  },
  {
    id: 'immutable-fields',
    object: /^ValidatingWebhookConfiguration.*\/llminferenceservice.serving.kserve.io$/,
    path: /^\/webhooks\/llminferenceservice.kserve-webhook-server.(v1alpha1.)?validator$/,
    releases: ['26.03.1'],
  },
];

export const explains = ({ object, path, holds }: Intended, difference: Difference): boolean =>
  object.test(difference.object) && path.test(difference.path) && (holds?.(difference) ?? true);
