import { toYaml } from '../../../kubernetes/yaml';
import { redirectReaders, remove, setData, setEnv } from '../../../upstream/edits';
import type { Release } from '../../../upstream/release';
import { type Change, needsOf, type Setting } from '../../setting';
import { requireSecret } from '../shared/secret-ref';
import { replaceProfileHook } from './profile-hook';
import { artifactRepository } from './profile-objects';
import { type S3Props, s3Schema, type S3Settings } from './props';

const schema = s3Schema.optional();

const STORE_PARTS = ['', 'Service', 'Volume', 'Login', 'Account', 'MeshPolicy', 'MeshRoute', 'NetworkPolicy'] as const;

export const s3: Setting<S3Props, typeof schema> = {
  schema,
  needs: () => needsOf('ignore', ['s3', true, 'pipelines']),
  *changes(props, release) {
    if (!release.has('pipelines')) return;
    const { byProfile, shared } = props.profileCredentials;
    const namespace = release.role('pipelines.api').facts.namespace!;
    for (const { accessKeyId, secretAccessKey } of [
      props.credentials,
      ...Object.values(byProfile),
      ...(shared ? [shared] : []),
    ])
      yield* [requireSecret(namespace, accessKeyId), requireSecret(namespace, secretAccessKey)];

    const roles = STORE_PARTS.map((part) => `pipelines.store${part}` as const);
    yield* release
      .installed(...roles, 'pipelines.formerStoreService', 'kubeflow-namespace.formerStorePolicy')
      .map(remove);
    yield* replaceProfileHook(release, props);
    yield* connectServers(release, props);
  },
};

function* connectServers(release: Release, settings: S3Settings): Iterable<Change> {
  const { endpoint, region, bucket, credentials } = settings;
  const secure = endpoint.protocol === 'https:';
  const port = endpoint.port || (secure ? '443' : '80');
  const { accessKeyId: accesskey, secretAccessKey: secretkey } = credentials;
  const hook = release.role('pipelines.profileHook');
  // Our own hook reads no key from its environment.
  const readers = redirectReaders(release, release.role('pipelines.storeLogin'), { accesskey, secretkey });
  yield* readers.filter((edit) => 'object' in edit && edit.object !== hook);

  yield setData(release.role('pipelines.settings'), { bucketName: bucket });
  yield setData(release.role('pipelines.workflowSettings'), {
    artifactRepository: toYaml(artifactRepository(settings)),
  });
  yield setEnv(release.role('pipelines.api'), {
    OBJECTSTORECONFIG_HOST: endpoint.hostname,
    OBJECTSTORECONFIG_PORT: port,
    OBJECTSTORECONFIG_SECURE: String(secure),
    OBJECTSTORECONFIG_REGION: region,
  });
  // The UI has one client for minio:// addresses and archived logs, and one for s3:// addresses.
  yield setEnv(release.role('pipelines.ui'), {
    MINIO_HOST: endpoint.hostname,
    // The UI would append it to the host.
    MINIO_NAMESPACE: '',
    MINIO_PORT: port,
    MINIO_SSL: String(secure),
    ARGO_ARCHIVE_BUCKETNAME: bucket,
    AWS_S3_ENDPOINT: endpoint.hostname,
    AWS_REGION: region,
    AWS_ACCESS_KEY_ID: accesskey,
    AWS_SECRET_ACCESS_KEY: secretkey,
  });
}
