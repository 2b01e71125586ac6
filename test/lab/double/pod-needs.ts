import type { KubeObject } from '../api';
import { isReady } from '../objects';
import type { World } from './world';

/** Why a container is waiting, in the kubelet's words. */
export interface Waiting {
  readonly reason: string;
  readonly message: string;
}

interface Need {
  readonly kind: 'secret' | 'configmap';
  readonly name: string;
  readonly keys: readonly string[];
}

export function containersOf({ spec }: KubeObject): any[] {
  return [...(spec.initContainers ?? []), ...spec.containers];
}

/** The first Secret, ConfigMap or key that a pod requires and that does not exist. */
export function unmetNeed(world: World, pod: KubeObject): Waiting | undefined {
  const { namespace } = pod.metadata;
  const firstMissing = (needs: Need[]) => {
    for (const { kind, name, keys } of needs) {
      const object = (kind === 'secret' ? world.secrets : world.configMaps).get(name, namespace);
      if (!object) return `${kind} "${name}" not found`;
      const key = keys.find((candidate) => (object.data?.[candidate] ?? object.binaryData?.[candidate]) === undefined);
      if (key) return `couldn't find key ${key} in ${kind === 'secret' ? 'Secret' : 'ConfigMap'} ${namespace}/${name}`;
    }
    return undefined;
  };
  const volume = firstMissing(volumeNeeds(pod));
  if (volume) return { reason: 'ContainerCreating', message: `MountVolume.SetUp failed: ${volume}` };
  const variable = firstMissing(containersOf(pod).flatMap(environmentNeeds));
  return variable ? { reason: 'CreateContainerConfigError', message: variable } : undefined;
}

/** Pipelines' init containers end only once the Service in their WAIT_HOST answers. */
export function awaitsServer(world: World, { metadata: { namespace }, spec }: KubeObject): boolean {
  const valueOf = ({ value, valueFrom }: any): string =>
    value ?? world.configMaps.get(valueFrom.configMapKeyRef?.name, namespace)?.data?.[valueFrom.configMapKeyRef.key];
  return (spec.initContainers ?? [])
    .flatMap(({ env = [] }: any) => env.filter(({ name }: any) => name === 'WAIT_HOST'))
    .flatMap((variable: any) => world.services.get(valueOf(variable), namespace) ?? [])
    .some((service: KubeObject) => service.spec.selector && !world.runningPodsBehind(service).some(isReady));
}

/** The names of the Secrets that a pod must mount. */
export function mountedSecrets(pod: KubeObject): string[] {
  return volumeNeeds(pod).flatMap(({ kind, name }) => (kind === 'secret' ? name : []));
}

function volumeNeeds({ spec }: KubeObject): Need[] {
  return (spec.volumes ?? [])
    .flatMap((volume: any) => volume.projected?.sources ?? volume)
    .flatMap((source: any) => [...need('secret', source.secret), ...need('configmap', source.configMap)]);
}

function environmentNeeds({ env = [], envFrom = [] }: any): Need[] {
  return [...envFrom, ...env.map((variable: any) => variable.valueFrom ?? {})].flatMap((source) => [
    ...need('secret', source.secretRef ?? source.secretKeyRef),
    ...need('configmap', source.configMapRef ?? source.configMapKeyRef),
  ]);
}

function need(kind: Need['kind'], reference: any): Need[] {
  if (!reference || reference.optional) return [];
  const keys = reference.key ? [reference.key] : (reference.items ?? []).map((item: any) => item.key);
  return [{ kind, name: reference.secretName ?? reference.name, keys }];
}
