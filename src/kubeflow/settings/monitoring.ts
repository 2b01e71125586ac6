import { ApiObject } from 'cdk8s';
import type { Construct } from 'constructs';
import { z } from 'zod';
import { makeKey } from '../../kubernetes/identity';
import type { Labels } from '../../kubernetes/manifest';
import type { Model } from '../../plan/model';
import { type Edit, mainContainer, patch, patchContainer } from '../../upstream/edits';
import type { Release } from '../../upstream/release';
import { METRICS, type MetricsPage } from '../../upstream/releases/metrics';
import type { ComponentName } from '../../upstream/releases/names';
import type { Shipped } from '../../upstream/shipped';
import { ownEntry } from '../../util/collections';
import { dnsLabel } from '../../util/validate';
import { Doors } from '../doors';
import { add, LAST_WAVE, type PassTools, type Setting } from '../setting';
import { labelsSchema } from './shared/pod-props';

export interface MonitoringProps {
  /** Where Prometheus runs. The PodMonitors go there too. */
  readonly namespace: string;
  /**
   * The labels by which Prometheus selects PodMonitors, such as `{ release: 'kube-prometheus-stack' }`.
   * @default - none
   */
  readonly labels?: Readonly<Record<string, string>>;
  /**
   * False for a Prometheus without the operator: it is only let through.
   * @default true
   */
  readonly podMonitors?: boolean;
}

const propsSchema = z.strictObject({
  namespace: dnsLabel,
  labels: labelsSchema.optional(),
  podMonitors: z.boolean().default(true),
});
const schema = z.preprocess((props) => (props === false ? undefined : props), propsSchema.optional());

interface Target extends MetricsPage {
  readonly workload: Shipped;
  readonly path: string;
}

export const monitoring: Setting<MonitoringProps | false, typeof schema> = {
  schema,
  *changes({ namespace, labels, podMonitors }, release) {
    const targets = targetsIn(release);
    yield* turnedOn(targets, release);
    yield { type: 'pass', name: 'monitoring', run: (model, tools) => admitting(namespace, targets, model, tools) };
    if (!podMonitors) return;
    // A layer of their own, so that nothing else depends on the operator.
    const allows = { namespaces: [namespace], clusterKinds: [], namespacedKinds: ['PodMonitor.monitoring.coreos.com'] };
    const layer = { suffix: 'monitoring', wave: LAST_WAVE, namespace, allows };
    yield add({ layer, component: 'monitoring' }, (scope) => {
      for (const target of targets) addPodMonitor(scope, target, labels);
    });
  },
};

function targetsIn({ objects }: Release): Target[] {
  return objects.flatMap((workload) => {
    const page = workload.facts.pod && ownEntry(METRICS[workload.component.name as ComponentName], workload.facts.name);
    return page ? { path: '/metrics', ...page, workload } : [];
  });
}

function* turnedOn(targets: readonly Target[], { objects }: Release): Iterable<Edit> {
  const wanted = new Map<string, Labels>();
  for (const { workload, container, settings } of targets) {
    if (container) yield patchContainer(workload, container);
    if (settings) wanted.set(makeKey('ConfigMap', workload.facts.namespace, settings.name), settings.data);
  }
  for (const object of objects) if (wanted.has(object.key)) yield patch(object, { data: wanted.get(object.key) });
}

function admitting(from: string, targets: readonly Target[], model: Model, tools: PassTools): Model {
  const doors = new Doors(model, tools);
  const policies = targets.flatMap(({ workload, port, path, besideApi }) => {
    const server = doors.index.get(workload.key);
    const opening = { ports: [port], purpose: 'prometheus', from, path: besideApi && path };
    return server ? doors.open(server, opening, 'monitoring') : [];
  });
  return { ...model, objects: [...model.objects, ...policies] };
}

function addPodMonitor(scope: Construct, { workload, port, path, https }: Target, labels: Labels | undefined): void {
  const { name, namespace, selector } = workload.facts;
  const pod = '__meta_kubernetes_pod';
  // Many of these ports have no name. The action is spelt out, as Argo CD would see its default as drift.
  const relabelings = [
    { action: 'keep', sourceLabels: [`${pod}_container_name`], regex: mainContainer(workload).name },
    { action: 'replace', sourceLabels: [`${pod}_ip`], targetLabel: '__address__', replacement: `$1:${port}` },
    { action: 'replace', targetLabel: 'job', replacement: `${namespace}/${name}` },
  ];
  new ApiObject(scope, workload.key, {
    apiVersion: 'monitoring.coreos.com/v1',
    kind: 'PodMonitor',
    metadata: { name: `kubeflow.${namespace}.${name}`, labels },
    spec: {
      namespaceSelector: { matchNames: [namespace] },
      selector: { matchLabels: selector },
      podMetricsEndpoints: [
        { path, relabelings, ...(https && { scheme: 'https', tlsConfig: { insecureSkipVerify: true } }) },
      ],
    },
  });
}
