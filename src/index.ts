export type { IgnoreRule } from './argocd/ignore-rules';
export type { ProjectSpec } from './argocd/project';
export type { ArgoCdProps, Destination, RetryProps } from './argocd/settings';
export { GitOpsApp, type GitOpsAppProps } from './constructs/app';
export { Component } from './constructs/component';
export { HelmChart, type HelmChartProps } from './constructs/extend/helm-chart';
export { KustomizeFolder } from './constructs/extend/kustomize-folder';
export { ManifestObject } from './constructs/extend/manifest-object';
export { ManifestSet } from './constructs/extend/manifest-set';
export { setHook, setWave } from './constructs/extend/sync-order';
export { waive } from './constructs/extend/waive';
export { type FolderProps, YamlFiles } from './constructs/extend/yaml-files';
export { Installation, type InstallationProps } from './constructs/installation';
export { Layer, type LayerProps } from './constructs/layer';
export { type PatchOptions, UpstreamObject } from './constructs/upstream-object';
export type { Delivery, ManualStep, Plan, Topology } from './dist/plan';
export { Fleet } from './fleet/fleet';
export type { ClusterProps, FleetProps } from './fleet/props';
export type { ComponentsProps } from './kubeflow/components/props';
export { type EnvironmentProps, fromEnvironment } from './kubeflow/environment';
export { Kubeflow } from './kubeflow/kubeflow';
export type { KubeflowLayers } from './kubeflow/layers';
export type { ObjectQuery } from './kubeflow/lookup';
export type { KubeflowProps } from './kubeflow/props';
export type {
  CertificateSource,
  DomainProps,
  GatewayIngressProps,
  GatewayRouteProps,
  GatewayServiceProps,
  IssuerRef,
} from './kubeflow/settings/domain/props';
export type { ImagesProps } from './kubeflow/settings/images';
export type {
  CommonConnectorProps,
  ConnectorProps,
  GitHubConnectorProps,
  GitHubOrg,
  GoogleConnectorProps,
  LdapConnectorProps,
  LdapUserSearch,
  MicrosoftConnectorProps,
  OAuthConnectorProps,
  OidcConnectorProps,
} from './kubeflow/settings/login/connector-props';
export type { LoginProps, TokenIssuerProps, UserProps } from './kubeflow/settings/login/props';
export type { ModelRegistryProps } from './kubeflow/settings/model-registry';
export type { MonitoringProps } from './kubeflow/settings/monitoring';
export type {
  KatibMysqlProps,
  ModelRegistryMysqlProps,
  MysqlProps,
  MysqlServerProps,
  MysqlTlsProps,
  PipelinesMysqlProps,
} from './kubeflow/settings/mysql/props';
export type {
  CullingProps,
  GpuVendor,
  NotebookDefaults,
  NotebookImages,
  NotebookNodePool,
  NotebooksProps,
} from './kubeflow/settings/notebooks/props';
export type { MountProps, PodDefaultProps } from './kubeflow/settings/profiles/pod-default-props';
export type { ContributorProps, ProfileProps, QuotaProps } from './kubeflow/settings/profiles/props';
export type { ProxyProps } from './kubeflow/settings/proxy/props';
export type { RegistryProps } from './kubeflow/settings/registry';
export type { RepairsProps } from './kubeflow/settings/repairs';
export type { S3Credentials, S3ProfileCredentials, S3Props } from './kubeflow/settings/s3/props';
export type { GcsProps } from './kubeflow/settings/gcs';
export type { CloudIdentity } from './kubeflow/settings/shared/cloud-identity';
export type {
  ComponentScheduling,
  PodScheduling,
  SchedulingProps,
  WorkloadScheduling,
} from './kubeflow/settings/scheduling/props';
export type { SecretsProps } from './kubeflow/settings/secrets';
export type { ExternalSecretsProps, RemoteKey } from './kubeflow/settings/secrets/external-secrets';
export type { SelfServiceProps } from './kubeflow/settings/self-service';
export type { Quantities, Resources, Toleration } from './kubeflow/settings/shared/pod-props';
export type { SecretKeyRef } from './kubeflow/settings/shared/secret-ref';
export type { StorageProps, VolumeProps } from './kubeflow/settings/storage';
export type { Credential, ValueRecipe } from './kubernetes/credentials';
export type { ImageOverride } from './kubernetes/image-names';
export type { Labels, Manifest } from './kubernetes/manifest';
export type { MergePatch } from './kubernetes/merge-patch';
export type { JsonPatchOperation } from './kubernetes/patches';
export type { Hook, WaveMode } from './ordering/order';
export type { CrdProps } from './plan/crd-strategy';
export type { PlatformServices } from './plan/platform';
export type { Synthesis } from './plan/synthesize';
export {
  DirectoryApplication,
  type FolderApplicationProps,
  type GitFolder,
  HelmApplication,
  type HelmApplicationProps,
  KustomizeApplication,
  type PublishedChart,
} from './platform/applications';
export { PLATFORM_CHARTS, type PlatformChartName } from './platform/charts';
export { MetadataFiles, type MetadataFilesProps } from './platform/metadata-files';
export { Platform, type PlatformProps } from './platform/platform';
export { PlatformPreset } from './platform/preset';
export type { ChartOverride, PlatformPresetProps, RouteProps } from './platform/preset-props';
export { SourceApplication, type SourceApplicationProps } from './platform/source-application';
export type { RuleId } from './rules';
export type { ComponentName, RoleName } from './upstream/releases/names';
export type { RoleMap } from './upstream/roles';
export { UserError } from './util/errors';
