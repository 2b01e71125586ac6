// What Pipelines looks for in each profile's namespace.

import type { ObjectId } from '../../../kubernetes/identity';
import { toYaml } from '../../../kubernetes/yaml';
import { LOG_KEY_FORMAT, PROFILES_FOLDER } from '../../../upstream/repairs/archived-logs';
import { isHttpsOnDefaultPort, type S3Settings } from './props';

export const PROFILE_SECRET = 'mlpipeline-minio-artifact';
/** Stands for the profile's namespace. No validated setting can contain it. */
export const PROFILE_PLACEHOLDER = '<profile>';

export interface ProfileConfigMap {
  readonly name: string;
  readonly annotations?: Readonly<Record<string, string>>;
  readonly data: Readonly<Record<string, string>>;
}

/** Where Argo Workflows archives logs. It reads a Secret in the workflow's namespace. */
export function artifactRepository({ endpoint, region, bucket, role }: S3Settings): object {
  return {
    archiveLogs: true,
    s3: {
      endpoint: endpoint.host,
      insecure: endpoint.protocol === 'http:',
      region,
      bucket,
      keyFormat: LOG_KEY_FORMAT,
      ...(role
        ? { useSDKCreds: true }
        : {
            accessKeySecret: { name: PROFILE_SECRET, key: 'accesskey' },
            secretKeySecret: { name: PROFILE_SECRET, key: 'secretkey' },
          }),
    },
  };
}

/** Where the steps of a run keep their artifacts. */
function launcherConfig({ endpoint, region, bucket, role }: S3Settings): Record<string, string> {
  const provider = {
    default: {
      endpoint: endpoint.origin,
      disableSSL: endpoint.protocol === 'http:',
      region,
      forcePathStyle: true,
      credentials: role
        ? { fromEnv: true }
        : {
            fromEnv: false,
            secretRef: { secretName: PROFILE_SECRET, accessKeyKey: 'accesskey', secretKeyKey: 'secretkey' },
          },
    },
  };
  // The UI's client for s3:// addresses cannot be given a port.
  const scheme = isHttpsOnDefaultPort(endpoint) ? 's3' : 'minio';
  return {
    defaultPipelineRoot: `${scheme}://${bucket}/${PROFILES_FOLDER}/${PROFILE_PLACEHOLDER}/v2/artifacts`,
    // Without its own entry, minio:// would mean the bundled store.
    providers: toYaml({ s3: provider, minio: provider }),
  };
}

export function profileConfigMaps(s3: S3Settings, metadataService: ObjectId): ProfileConfigMap[] {
  const repository = 'default-namespaced';
  return [
    { name: 'kfp-launcher', data: launcherConfig(s3) },
    {
      name: 'artifact-repositories',
      annotations: { 'workflows.argoproj.io/default-artifact-repository': repository },
      data: { [repository]: toYaml(artifactRepository(s3)) },
    },
    {
      name: 'metadata-grpc-configmap',
      data: {
        METADATA_GRPC_SERVICE_HOST: `${metadataService.name}.${metadataService.namespace}`,
        METADATA_GRPC_SERVICE_PORT: '8080',
      },
    },
  ];
}
