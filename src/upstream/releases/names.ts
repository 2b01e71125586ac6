/** The components that a table can describe. Each name means the same on every release. */
export const COMPONENT_NAMES = [
  'cert-manager',
  'cluster-local-gateway',
  'dashboard',
  'dex',
  'istio',
  'katib',
  'knative-eventing',
  'knative-serving',
  'kserve',
  'kubeflow-gateway',
  'kubeflow-namespace',
  'kubeflow-roles',
  'model-catalog',
  'model-registry',
  'notebooks',
  'oauth2-proxy',
  'pipelines',
  'poddefaults',
  'profiles',
  'ray',
  'spark',
  'tensorboards',
  'trainer',
  'training-operator',
  'volumes',
] as const;

export type ComponentName = (typeof COMPONENT_NAMES)[number];

/** The ambient overlays ship Istio's Namespace too, so kustomize cannot build them with its folder. That goes apart. */
export const ISTIO_NAMESPACE = 'istio-namespace';

/** A part that one of upstream's objects plays, as `COMPONENT.part`. Settings and repairs know objects only by these. */
export type RoleName =
  | `cert-manager.${'controller' | 'editorRights'}`
  | `cluster-local-gateway.gateway`
  | `dashboard.${'menu' | 'server'}`
  | `dex.${'server' | 'service' | 'configuration' | 'client' | 'sampleUser'}`
  | `istio.${'controlPlane' | 'injector' | 'gateway' | 'gatewayService'}`
  | `katib.${'databaseClient' | 'database' | 'databaseService' | 'databaseVolume' | 'databaseLogin'}`
  | `knative-eventing.${'namespace' | 'webhook' | 'requestReply'}`
  | `knative-serving.${'domains' | 'network' | 'activator' | 'autoscaling' | 'controller'}`
  | `kserve.${'controller' | 'configuration' | 'webAppSettings' | 'llmController' | 'llmBinding' | 'llmValidator'}`
  | `kubeflow-gateway.gateway`
  | `kubeflow-roles.editorRights`
  | `model-catalog.${'server' | 'databaseLogin' | 'hubKey'}`
  | `model-registry.${'ui' | 'uiPolicy' | 'serverPolicy' | 'databaseSettings' | 'databaseVolume' | 'databaseLogin'}`
  | `notebooks.${'form' | 'controllerSettings' | 'webAppSettings'}`
  | `oauth2-proxy.${'configuration' | 'parameters' | 'client' | 'dexTokens'}`
  | `pipelines.${'api' | 'ui' | 'settings' | 'workflowSettings'}`
  | `pipelines.${'profileHook' | 'profileHookCode' | 'profileHookService' | 'profileHookTrigger'}`
  | `pipelines.database${'' | 'Service' | 'Volume' | 'Login' | 'Account' | 'MeshPolicy' | 'MeshRoute'}`
  | `pipelines.store${'' | 'Service' | 'Volume' | 'Login' | 'Account' | 'MeshPolicy' | 'MeshRoute' | 'NetworkPolicy'}`
  | `pipelines.formerStoreService`
  | `kubeflow-namespace.formerStorePolicy`
  | `pipelines.metadataService`
  | `pipelines.${'viewerRights' | 'editorRights'}`
  | `pipelines.${'uiRights' | 'uiClusterRights' | 'persistenceAgent' | 'metacontroller'}`
  | `profiles.${'controller' | 'definition'}`
  | `spark.controller`
  | `tensorboards.webAppSettings`
  | `trainer.jobSetController`
  | `training-operator.controller`
  | `volumes.webAppSettings`;

export const componentOfRole = (role: RoleName): ComponentName => role.slice(0, role.indexOf('.')) as ComponentName;
