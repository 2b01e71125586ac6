import type { PlannedObject } from '../../../dist/plan';
import { parseKey } from '../../../kubernetes/identity';
import { listAt, type Manifest, recordAt, textAt, valueAt } from '../../../kubernetes/manifest';
import { podTemplatePath } from '../../../kubernetes/pods';
import { hasLabels, type LabelSelector, matchesSelector } from '../../../kubernetes/selectors';
import { findRelease } from '../../../upstream/releases';
import type { ComponentEntry } from '../../../upstream/releases/component-entry';
import { ownEntry, sortedUnique } from '../../../util/collections';
import { someOf } from '../../../util/wording';
import type { Misfit, Survey } from './survey';

const ARCH = 'kubernetes.io/arch';
const architectureOf = (node: Manifest): string =>
  node.metadata.labels?.[ARCH] || textAt(node, 'status', 'nodeInfo', 'architecture') || 'amd64';
const isAmd64 = (node: Manifest): boolean => architectureOf(node) === 'amd64';

/** Workloads whose images are built only for amd64, and that would land on other nodes. */
export async function architectureMisfits(survey: Survey): Promise<Misfit[]> {
  const { plan, nodes } = survey;
  if (nodes.every(isAmd64)) return [];
  const components = findRelease(plan.release?.table)?.components;
  const isAmd64Only = ({ key, component, images = [] }: PlannedObject): boolean =>
    podTemplatePath(parseKey(key)) !== undefined &&
    images.some(({ image, source = image }) =>
      ownEntry<ComponentEntry>(components, component)?.amd64Only?.test(source),
    );
  const workloads = plan.objects.filter(isAmd64Only);
  const hasAmd64 = nodes.some(isAmd64);
  const wanted = await survey.wanted(hasAmd64 ? workloads : []);
  const hostsOf = ({ key }: PlannedObject): Manifest[] => {
    const pod = valueAt(wanted.get(key), ...podTemplatePath(parseKey(key))!, 'spec');
    return nodes.filter((node) => !pod || canHost(node, pod));
  };

  const astray = workloads.filter((workload) => !hostsOf(workload).every(isAmd64));
  return [...Map.groupBy(astray, ({ component }) => component)].map(([component, own]) => {
    const others = sortedUnique(nodes.filter((node) => !isAmd64(node)).map(architectureOf)).join(' or ');
    const names = own.map(({ key }) => parseKey(key).name);
    const isRisk = own.every((workload) => hostsOf(workload).some(isAmd64));
    const cure = hasAmd64
      ? `Set scheduling.components.${component}.nodeSelector: { '${ARCH}': 'amd64' }, and tolerate those nodes' taints.`
      : `Add an amd64 node, or set components.${component}: false.`;
    const text = `${component} has images only for amd64 (${someOf(names, 3)}), and its pods ${isRisk ? 'can' : 'would'} land on ${others} nodes. ${cure}`;
    return { text, isRisk };
  });
}

function canHost(node: Manifest, pod: unknown): boolean {
  const { labels } = node.metadata;
  const required = valueAt(pod, 'affinity', 'nodeAffinity', 'requiredDuringSchedulingIgnoredDuringExecution');
  const terms = listAt(required, 'nodeSelectorTerms') as LabelSelector[];
  const barring = listAt(node, 'spec', 'taints').filter(
    // Those of Kubernetes itself tell of a state that passes.
    (taint) =>
      textAt(taint, 'effect') !== 'PreferNoSchedule' && !textAt(taint, 'key')?.startsWith('node.kubernetes.io/'),
  );
  return (
    hasLabels(labels, recordAt(pod, 'nodeSelector')) &&
    (terms.length === 0 || terms.some((term) => matchesSelector(labels, term))) &&
    barring.every((taint) => listAt(pod, 'tolerations').some((toleration) => tolerates(toleration, taint)))
  );
}

function tolerates(toleration: unknown, taint: unknown): boolean {
  const agrees = (field: string): boolean => (textAt(toleration, field) ?? '') === (textAt(taint, field) ?? '');
  return (
    ['key', 'effect'].every((field) => !textAt(toleration, field) || agrees(field)) &&
    (textAt(toleration, 'operator') === 'Exists' || agrees('value'))
  );
}
