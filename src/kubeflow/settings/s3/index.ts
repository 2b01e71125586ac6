import { toYaml } from '../../../kubernetes/yaml';
import { type EnvValue, patch, redirectReaders, remove, runsOlderThan, setData, setEnv } from '../../../upstream/edits';
import type { Release } from '../../../upstream/release';
import { type Change, needsOf, type Setting } from '../../setting';
import { actAs } from '../shared/cloud-identity';
import { requireSecret } from '../shared/secret-ref';
import { replaceProfileHook } from './profile-hook';
import { artifactRepository } from './profile-objects';
import { POD_IDENTITY, type S3Credentials, type S3Props, s3Schema, type S3Settings } from './props';

const schema = s3Schema.optional();

const STORE_PARTS = ['', 'Service', 'Volume', 'Login', 'Account', 'MeshPolicy', 'MeshRoute', 'NetworkPolicy'] as const;

export const s3: Setting<S3Props, typeof schema> = {
  schema,
  needs: () => needsOf('ignore', ['s3', true, 'pipelines']),
  problems: ({ role }, release) =>
    role && release.has('pipelines') && runsOlderThan(release.role('pipelines.api'), '2.16')
      ? [
          `s3.role: Pipelines' API server in Kubeflow ${release.name} does not start without a key. Use keys, or 26.03 or later.`,
        ]
      : [],
  *changes(props, release) {
    if (!release.has('pipelines')) return;
    const roles = STORE_PARTS.map((part) => `pipelines.store${part}` as const);
    yield* release
      .installed(...roles, 'pipelines.formerStoreService', 'kubeflow-namespace.formerStorePolicy')
      .map(remove);
    yield* replaceProfileHook(release, props);
    yield* props.credentials ? useKeys(release, props, props.credentials) : useRole(release, props);
    yield* connectServers(release, props);
  },
};

function redirectKeyReaders(release: Release, accesskey: EnvValue, secretkey: EnvValue): Change[] {
  const hook = release.role('pipelines.profileHook');
  // Our own hook reads no key from its environment.
  return redirectReaders(release, release.role('pipelines.storeLogin'), { accesskey, secretkey }).filter(
    (edit) => 'object' in edit && edit.object !== hook,
  );
}

function* useKeys(release: Release, { profileCredentials }: S3Settings, servers: S3Credentials): Iterable<Change> {
  const { byProfile = {}, shared } = profileCredentials ?? {};
  const ui = release.role('pipelines.ui');
  for (const { accessKeyId, secretAccessKey } of [servers, ...Object.values(byProfile), ...(shared ? [shared] : [])])
    yield* [accessKeyId, secretAccessKey].map((reference) => requireSecret(ui.facts.namespace!, reference));
  yield* redirectKeyReaders(release, servers.accessKeyId, servers.secretAccessKey);
  yield setEnv(ui, { AWS_ACCESS_KEY_ID: servers.accessKeyId, AWS_SECRET_ACCESS_KEY: servers.secretAccessKey });
}

function* useRole(release: Release, { role, region }: S3Settings): Iterable<Change> {
  const [api, ui] = [release.role('pipelines.api'), release.role('pipelines.ui')];
  // A variable that is left out would mean the key that is built into the image.
  yield* redirectKeyReaders(release, '', '');
  // Only the UI's client for s3:// addresses takes a role.
  yield setEnv(ui, { ARGO_ARCHIVE_ARTIFACTORY: 's3' });
  if (role !== POD_IDENTITY) for (const server of [api, ui]) yield* actAs(release, server, { aws: role });

  if (runsOlderThan(api, '2.17')) {
    // Without a key, a step ignores the region in kfp-launcher, and EKS would give it the cluster's.
    const mainContainer = toYaml({ env: [{ name: 'AWS_REGION', value: region }] });
    yield patch(release.role('pipelines.workflowSettings'), { data: { mainContainer } });
    return;
  }
  // The UI would sign its links to TensorBoard with the store's key, which is now empty.
  const [namespace, name, key] = [ui.facts.namespace!, `${ui.facts.name}-signing`, 'key'];
  const generate = { [key]: { random: `${namespace}/${name}/${key}` } };
  yield { type: 'credential', credential: { namespace, name, keys: [key], generate } };
  yield setEnv(ui, { TENSORBOARD_PROXY_SIGNING_SECRET: { name, key } });
}

function* connectServers(release: Release, settings: S3Settings): Iterable<Change> {
  const { endpoint, region, bucket } = settings;
  const secure = endpoint.protocol === 'https:';
  const port = endpoint.port || (secure ? '443' : '80');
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
  });
}
