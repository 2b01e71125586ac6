import { isDeepStrictEqual } from 'node:util';
import type { ObjectFacts } from '../../../kubernetes/facts';
import { recordAt } from '../../../kubernetes/manifest';
import { podTemplatePath } from '../../../kubernetes/pods';
import type { ModelObject } from '../../../plan/model';
import { nonEmpty } from '../../../util/collections';
import type { PodScheduling, SchedulingProps, WorkloadScheduling } from './props';

const definedIn = <T extends object>(props: T | undefined): Partial<T> =>
  Object.fromEntries(Object.entries(props ?? {}).filter(([, value]) => value !== undefined)) as Partial<T>;

/** What the three levels say of one workload. `canScale` says whether wider levels may set its replicas. */
export function settingsOf(
  facts: ObjectFacts,
  component: string,
  scheduling: SchedulingProps,
  canScale: boolean,
): WorkloadScheduling {
  const ofComponent = scheduling.components?.[component];
  const own = definedIn(ofComponent?.workloads?.[facts.name]);
  const wider: PodScheduling = { ...scheduling, ...definedIn(ofComponent) };
  // A node agent must also run where users' pods do.
  if (facts.kind === 'DaemonSet') return { tolerations: wider.tolerations, ...own };
  const hasPriority = facts.references?.some(({ slot }) => slot === 'priorityClassName');
  return {
    ...wider,
    priorityClassName: hasPriority ? undefined : wider.priorityClassName,
    ...own,
    replicas: canScale ? (own.replicas ?? wider.replicas) : undefined,
  };
}

/** The fields to merge into the workload's pod spec. One that the program adds keeps the nodes and resources it asks for. */
export function placement(
  { facts, upstream, manifest }: ModelObject,
  wanted: WorkloadScheduling,
): Record<string, unknown> {
  const { containers, tolerations: present = [] } = (upstream?.original ?? facts).pod!;
  const own = recordAt<unknown>(manifest, ...podTemplatePath(facts)!, 'spec');
  const choosesNodes =
    own?.nodeName ?? recordAt(own, 'affinity', 'nodeAffinity') ?? nonEmpty(Object.keys(own?.nodeSelector ?? {}));
  const resized = (init: true | undefined): readonly object[] | undefined => {
    const all = containers
      .filter((container) => container.init === init)
      .map(({ name }) => {
        const resources = wanted.containers?.[name] ?? (init ? undefined : wanted.resources);
        // Merging could leave one of upstream's limits below a new request.
        return { name, resources: resources && { $patch: 'replace', ...resources } };
      });
    // kustomize moves the containers that a patch names to the front, so it names all of them.
    return upstream && all.some(({ resources }) => resources) ? all : undefined;
  };
  const added = nonEmpty(
    (wanted.tolerations ?? []).filter((each) => !present.some((other) => isDeepStrictEqual(each, other))),
  );
  return definedIn({
    nodeSelector: !choosesNodes && Object.keys(wanted.nodeSelector ?? {}).length > 0 ? wanted.nodeSelector : undefined,
    // A patch replaces this list whole.
    tolerations: added && [...present, ...added],
    priorityClassName: wanted.priorityClassName,
    initContainers: resized(true),
    containers: resized(undefined),
  });
}
