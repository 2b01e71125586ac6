import { z } from 'zod';
import type { KubeObject, Labels } from '../lab/api';
import { isMeshed } from '../lab/mesh';
import { find } from '../support/synth';

export type Objects = readonly KubeObject[];

/** What the network and the mesh see of a pod. */
export interface Pod {
  readonly namespace: string;
  readonly namespaceLabels: Labels;
  readonly labels: Labels;
  readonly account: string;
  readonly namedPorts: Readonly<Record<string, number>>;
  readonly proxy: 'sidecar' | 'gateway' | undefined;
}

/** The pod that a template becomes in that namespace. */
export function podOf(objects: Objects, namespace: string, { metadata = {}, spec = {} }: any): Pod {
  const bypass = Object.keys(metadata.annotations ?? {}).find((key) => /^traffic\.sidecar\..*Inbound/.test(key));
  if (bypass) throw new Error(`The evaluator does not know the annotation ${bypass}`);
  const { labels } = find(objects, 'Namespace', namespace).metadata;
  const namespaceLabels = { ...labels, 'kubernetes.io/metadata.name': namespace };
  const containers: any[] = spec.containers ?? [];
  const ports = containers.flatMap((container) => container.ports ?? []).filter(({ name }) => name);
  const isGateway = containers.some(({ name, args }) => name === 'istio-proxy' && args?.includes('router'));
  const hasSidecar = isMeshed({ metadata: { ...metadata, namespace }, spec }, namespaceLabels);
  return {
    namespace,
    namespaceLabels,
    labels: metadata.labels ?? {},
    account: spec.serviceAccountName ?? 'default',
    namedPorts: Object.fromEntries(ports.map(({ name, containerPort }) => [name, containerPort])),
    proxy: isGateway ? 'gateway' : hasSidecar ? 'sidecar' : undefined,
  };
}

/** The specs of all objects of a kind. Throws if one holds something that `schema` does not know. */
export function specsOf<T extends object>(objects: Objects, kind: string, schema: z.ZodType<T>) {
  return objects
    .filter((object) => object.kind === kind)
    .map(({ metadata: { name, namespace, annotations = {} }, spec = {} }) => {
      const { data, error } = schema.safeParse(spec);
      const problem = error ? z.prettifyError(error) : 'istio.io/dry-run' in annotations && 'istio.io/dry-run';
      if (problem) throw new Error(`The evaluator does not know all of ${kind} ${namespace}/${name}:\n${problem}`);
      return { ...data!, name, namespace: namespace! };
    });
}
