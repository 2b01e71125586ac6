import { isDeepStrictEqual } from 'node:util';
import { splitImage, tagOf } from '../../kubernetes/image-names';
import { isRecord, type Manifest, recordAt } from '../../kubernetes/manifest';
import { parseQuantity } from '../../kubernetes/quantity';
import { BUILT_IN, builtInSchema } from '../../kubernetes/schema/built-in';
import type { Schema } from '../../kubernetes/schema/schema';
import { ownEntry } from '../../util/collections';
import { secretData } from './objects';

const FILE_MODE = { defaultMode: 0o644 };
const WRITABLE = { readOnly: false };
const DEVICE_COUNT = { allocationMode: 'ExactCount', count: 1 };

/** What the API server takes for a field that is left out, by definition, in the parts that cannot change. */
const DEFAULTS: Readonly<Record<string, Readonly<Record<string, unknown>>>> = {
  CSIDriverSpec: { attachRequired: true, volumeLifecycleModes: ['Persistent'] },
  CSIPersistentVolumeSource: WRITABLE,
  ConfigMapVolumeSource: FILE_MODE,
  Container: {
    terminationMessagePath: '/dev/termination-log',
    terminationMessagePolicy: 'File',
    stdin: false,
    stdinOnce: false,
    tty: false,
  },
  ContainerPort: { protocol: 'TCP', hostPort: 0 },
  DeviceSubRequest: DEVICE_COUNT,
  DownwardAPIVolumeSource: FILE_MODE,
  ExactDeviceRequest: DEVICE_COUNT,
  HTTPGetAction: { scheme: 'HTTP', path: '/' },
  JobSpec: { completionMode: 'NonIndexed' },
  NFSVolumeSource: WRITABLE,
  ObjectFieldSelector: { apiVersion: 'v1' },
  PersistentVolumeClaimSpec: { volumeMode: 'Filesystem' },
  PersistentVolumeClaimVolumeSource: WRITABLE,
  PersistentVolumeSpec: { volumeMode: 'Filesystem' },
  PodSpec: {
    dnsPolicy: 'ClusterFirst',
    restartPolicy: 'Always',
    schedulerName: 'default-scheduler',
    terminationGracePeriodSeconds: 30,
    hostIPC: false,
    hostNetwork: false,
    hostPID: false,
  },
  PriorityClass: { value: 0, preemptionPolicy: 'PreemptLowerPriority' },
  Probe: { initialDelaySeconds: 0, timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 },
  ProjectedVolumeSource: FILE_MODE,
  Secret: { type: 'Opaque' },
  SecretVolumeSource: FILE_MODE,
  ServiceAccountTokenProjection: { expirationSeconds: 3600 },
  StatefulSetSpec: { podManagementPolicy: 'OrderedReady' },
  StorageClass: { reclaimPolicy: 'Delete', volumeBindingMode: 'Immediate' },
  VolumeMount: WRITABLE,
};

/** One of Kubernetes' own objects as the API server compares it: without defaults and empty fields, sizes by value. */
export function asStored(manifest: Manifest): Manifest {
  // It is large, and none of its fixed fields has a default.
  if (manifest.kind === 'CustomResourceDefinition') return manifest;
  const written = manifest.kind === 'Secret' ? { ...manifest, data: secretData(manifest) } : manifest;
  return plain(written, builtInSchema(manifest) ?? {}) as Manifest;
}

function plain(value: unknown, given: Schema): unknown {
  const schema = (given.$ref && BUILT_IN.definitions[given.$ref]) || given;
  if (schema.format === 'quantity') return parseQuantity(String(value).trim()) ?? value;
  if (Array.isArray(value)) return value.map((item) => plain(item, schema.items ?? {}));
  if (!isRecord(value)) return value;
  const { properties } = schema;
  if (!properties) {
    const inner = recordAt<never>(schema, 'additionalProperties') ?? {};
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, plain(each, inner)]));
  }
  const defaults = {
    ...ownEntry(DEFAULTS, given.$ref?.split('.').at(-1) ?? ''),
    ...(typeof value.image === 'string' && { imagePullPolicy: pullPolicyOf(value.image) }),
  };
  const fields = Object.entries(value).map(
    ([field, each]) => [field, plain(each, ownEntry(properties, field) ?? {})] as const,
  );
  return Object.fromEntries(
    fields.filter(([field, each]) => !saysNothing(field, each) && !isDeepStrictEqual(each, ownEntry(defaults, field))),
  );
}

function saysNothing(field: string, value: unknown): boolean {
  // An empty class means "none", and no class means the cluster's default.
  if (value === '') return field !== 'storageClassName';
  return value === null || value === undefined || (typeof value === 'object' && Object.keys(value).length === 0);
}

const pullPolicyOf = (image: string): string =>
  splitImage(image)[1] === '' || tagOf(image) === 'latest' ? 'Always' : 'IfNotPresent';
