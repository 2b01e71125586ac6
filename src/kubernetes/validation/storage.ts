import { listAt, recordAt, textAt, valueAt } from '../manifest';
import { type Constraints, type Fault, type Fields, isSet, keyFaults, must, setAmong } from './constraint';
import { ABSOLUTE_PATH, amountOf, DATA_KEY, DNS_LABEL, DNS_NAME, FILE_MODE, INNER_PATH, oneOf } from './forms';

const CLAIM_FORMS = {
  accessModes: oneOf('ReadWriteOnce', 'ReadOnlyMany', 'ReadWriteMany', 'ReadWriteOncePod'),
  volumeMode: oneOf('Filesystem', 'Block'),
  storageClassName: DNS_NAME,
};
const VOLUME_SETTINGS = [
  ...Object.keys(CLAIM_FORMS),
  'capacity',
  'claimRef',
  'mountOptions',
  'nodeAffinity',
  'persistentVolumeReclaimPolicy',
  'volumeAttributesClassName',
];
const FILE = { required: ['path'], forms: { path: INNER_PATH, mode: FILE_MODE } };
const MODE = { defaultMode: FILE_MODE };

function* sizeFaults(spec: Fields, ...path: string[]): Generator<Fault> {
  const size = valueAt(spec, ...path);
  if (!isSet(size) || amountOf(size) <= 0) yield* must(path.join('.'), 'a size above zero');
  const modes = listAt(spec, 'accessModes');
  if (modes.includes('ReadWriteOncePod') && new Set(modes).size > 1)
    yield ['accessModes', 'must have no other mode beside ReadWriteOncePod'];
}

const SECRET_KEYS: ReadonlyMap<unknown, readonly string[]> = new Map([
  ['kubernetes.io/tls', ['tls.crt', 'tls.key']],
  ['kubernetes.io/dockerconfigjson', ['.dockerconfigjson']],
  ['kubernetes.io/dockercfg', ['.dockercfg']],
  ['kubernetes.io/ssh-auth', ['ssh-privatekey']],
]);

export const STORAGE: Constraints = {
  'core.v1.Volume': {
    required: ['name'],
    forms: { name: DNS_LABEL },
    *also(volume) {
      if (setAmong(volume).filter((field) => field !== 'name').length > 1) yield ['', 'must have only one source'];
    },
  },
  'core.v1.ConfigMapVolumeSource': { required: ['name'], forms: MODE },
  'core.v1.SecretVolumeSource': { required: ['secretName'], forms: MODE },
  'core.v1.ProjectedVolumeSource': { forms: MODE },
  'core.v1.DownwardAPIVolumeSource': { forms: MODE },
  'core.v1.ConfigMapProjection': { required: ['name'] },
  'core.v1.SecretProjection': { required: ['name'] },
  'core.v1.KeyToPath': { ...FILE, required: ['key', 'path'] },
  'core.v1.DownwardAPIVolumeFile': { ...FILE, either: ['fieldRef', 'resourceFieldRef'] },
  'core.v1.ServiceAccountTokenProjection': {
    required: ['path'],
    also: ({ expirationSeconds }) =>
      must('expirationSeconds', Number(expirationSeconds ?? 600) < 600 ? 'at least 600' : undefined),
  },
  'core.v1.PersistentVolumeClaimVolumeSource': { required: ['claimName'] },
  'core.v1.HostPathVolumeSource': {
    required: ['path'],
    forms: {
      type: oneOf('Directory', 'DirectoryOrCreate', 'File', 'FileOrCreate', 'Socket', 'CharDevice', 'BlockDevice'),
    },
  },
  'core.v1.NFSVolumeSource': { required: ['server', 'path'], forms: { path: ABSOLUTE_PATH } },
  'core.v1.CSIVolumeSource': { required: ['driver'] },
  'core.v1.CSIPersistentVolumeSource': { required: ['driver', 'volumeHandle'] },
  'core.v1.PersistentVolumeClaim': { required: ['spec'] },
  'core.v1.PersistentVolumeClaimSpec': {
    required: ['accessModes'],
    forms: CLAIM_FORMS,
    also: (spec) => sizeFaults(spec, 'resources', 'requests', 'storage'),
  },
  'core.v1.PersistentVolume': { required: ['spec'] },
  'core.v1.PersistentVolumeSpec': {
    required: ['accessModes'],
    forms: { ...CLAIM_FORMS, persistentVolumeReclaimPolicy: oneOf('Retain', 'Delete', 'Recycle') },
    *also(spec) {
      yield* sizeFaults(spec, 'capacity', 'storage');
      if (setAmong(spec).filter((field) => !VOLUME_SETTINGS.includes(field)).length !== 1)
        yield ['', 'must have exactly one source, such as csi or nfs'];
      if (spec.local && !spec.nodeAffinity) yield ['nodeAffinity', 'is required for a local volume'];
    },
  },
  'storage.v1.StorageClass': {
    required: ['provisioner'],
    forms: { reclaimPolicy: oneOf('Retain', 'Delete'), volumeBindingMode: oneOf('Immediate', 'WaitForFirstConsumer') },
  },
  'core.v1.ConfigMap': {
    *also(configMap) {
      for (const field of ['data', 'binaryData']) yield* keyFaults(configMap, field, DATA_KEY);
      for (const key in recordAt(configMap, 'binaryData'))
        if (Object.hasOwn(recordAt(configMap, 'data') ?? {}, key))
          yield ['binaryData', `repeats the key "${key}" of data`];
    },
  },
  'core.v1.Secret': {
    *also(secret) {
      for (const field of ['data', 'stringData']) yield* keyFaults(secret, field, DATA_KEY);
      const keys = Object.keys({ ...recordAt(secret, 'data'), ...recordAt(secret, 'stringData') });
      for (const key of SECRET_KEYS.get(secret.type) ?? [])
        if (!keys.includes(key)) yield ['data', `needs the key ${key} in a Secret of this type`];
      if (secret.type === 'kubernetes.io/basic-auth' && !keys.includes('username') && !keys.includes('password'))
        yield ['data', 'needs the key username or password in a Secret of this type'];
      const account = 'kubernetes.io/service-account.name';
      if (secret.type === 'kubernetes.io/service-account-token' && !textAt(secret, 'metadata', 'annotations', account))
        yield ['metadata.annotations', `needs ${account} in a Secret of this type`];
    },
  },
};
