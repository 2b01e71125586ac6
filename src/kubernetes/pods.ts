import { nonEmpty, ownEntry, sortedUnique } from '../util/collections';
import type { PodFacts, Reference } from './facts';
import { groupKindOf, makeKey, type ObjectId } from './identity';
import { listAt, recordAt, textAt, valueAt } from './manifest';

const TEMPLATE = ['spec', 'template'];
const TEMPLATE_PATHS: Readonly<Record<string, readonly string[]>> = {
  Pod: [],
  ReplicationController: TEMPLATE,
  'DaemonSet.apps': TEMPLATE,
  'Deployment.apps': TEMPLATE,
  'ReplicaSet.apps': TEMPLATE,
  'StatefulSet.apps': TEMPLATE,
  'Job.batch': TEMPLATE,
  'CronJob.batch': ['spec', 'jobTemplate', ...TEMPLATE],
};

/** Where a workload keeps its pod template; undefined for other kinds. */
export function podTemplatePath(id: Pick<ObjectId, 'group' | 'kind'>): readonly string[] | undefined {
  return ownEntry(TEMPLATE_PATHS, groupKindOf(id));
}

export function containersOf(template: unknown): readonly unknown[] {
  return [...listAt(template, 'spec', 'initContainers'), ...listAt(template, 'spec', 'containers')];
}

const HOST = /^(?:[a-z\d+]+:\/\/)?([a-z][a-z\d-]*)(?:[.:/]|$)/;

export function podFacts(template: unknown): PodFacts {
  const initCount = listAt(template, 'spec', 'initContainers').length;
  const containers = containersOf(template);
  const values = containers.flatMap((container) => listAt(container, 'env').map((env) => textAt(env, 'value') ?? ''));
  const refusesSidecar =
    valueAt(template, 'spec', 'hostNetwork') === true ||
    textAt(template, 'metadata', 'annotations', 'sidecar.istio.io/inject') === 'false';
  const unmeshed = textAt(template, 'metadata', 'annotations', 'traffic.sidecar.istio.io/excludeInboundPorts');
  const namedPorts = containers
    .flatMap((container) => listAt(container, 'ports'))
    .filter((port) => textAt(port, 'name'))
    .map((port) => [textAt(port, 'name')!, Number(valueAt(port, 'containerPort'))] as const);
  return {
    labels: recordAt(template, 'metadata', 'labels'),
    refusesSidecar: refusesSidecar || undefined,
    unmeshedPorts: unmeshed?.split(',').map(Number),
    namedPorts: namedPorts.length > 0 ? Object.fromEntries(namedPorts) : undefined,
    containers: containers.map((container, index) => ({
      name: textAt(container, 'name') ?? '',
      image: textAt(container, 'image'),
      init: index < initCount || undefined,
    })),
    hosts: nonEmpty(sortedUnique(values.flatMap((value) => HOST.exec(value)?.[1] ?? []))),
    tolerations: nonEmpty(listAt(template, 'spec', 'tolerations')),
  };
}

/** Everything that the pods mount, read or run as. */
export function podReferences(template: unknown, namespace: string | undefined): Reference[] {
  const references: Reference[] = [];
  const add = (slot: string, kind: string, source: unknown, nameField = 'name'): void => {
    const name = textAt(source, nameField);
    if (!name) return;
    const optional = valueAt(source, 'optional') === true || slot === 'imagePullSecrets' || undefined;
    references.push({ to: makeKey(kind, namespace, name), slot, key: textAt(source, 'key'), optional });
  };

  const spec = valueAt(template, 'spec');
  add(
    'serviceAccount',
    'ServiceAccount',
    spec,
    textAt(spec, 'serviceAccountName') ? 'serviceAccountName' : 'serviceAccount',
  );
  for (const secret of listAt(spec, 'imagePullSecrets')) add('imagePullSecrets', 'Secret', secret);
  const priorityClass = textAt(spec, 'priorityClassName');
  if (priorityClass)
    references.push({ to: `PriorityClass.scheduling.k8s.io/${priorityClass}`, slot: 'priorityClassName' });

  for (const volume of listAt(spec, 'volumes')) {
    const slot = `volume:${textAt(volume, 'name')}`;
    add(slot, 'PersistentVolumeClaim', valueAt(volume, 'persistentVolumeClaim'), 'claimName');
    add(slot, 'Secret', valueAt(volume, 'secret'), 'secretName');
    for (const source of [volume, ...listAt(volume, 'projected', 'sources')]) {
      add(slot, 'ConfigMap', valueAt(source, 'configMap'));
      add(slot, 'Secret', valueAt(source, 'secret'));
    }
  }
  for (const container of containersOf(template)) {
    const name = textAt(container, 'name');
    for (const source of listAt(container, 'envFrom')) {
      add(`envFrom:${name}`, 'ConfigMap', valueAt(source, 'configMapRef'));
      add(`envFrom:${name}`, 'Secret', valueAt(source, 'secretRef'));
    }
    for (const env of listAt(container, 'env')) {
      const slot = `env:${name}:${textAt(env, 'name')}`;
      add(slot, 'ConfigMap', valueAt(env, 'valueFrom', 'configMapKeyRef'));
      add(slot, 'Secret', valueAt(env, 'valueFrom', 'secretKeyRef'));
    }
  }
  return references;
}

/** The text as a variable's value. Kubernetes would expand $(NAME) in it, and turns $$ back into $. */
export function literalEnvValue(text: string): string {
  return text.replaceAll('$', '$$$$');
}
