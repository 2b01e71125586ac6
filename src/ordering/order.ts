import { displayKey } from '../kubernetes/identity';
import { sortBy } from '../util/collections';
import { UserError } from '../util/errors';
import { type Dependency, findDependencies, type WaveMode } from './edges';
import { floorOf } from './floors';
import { ObjectIndex, type Subject } from './object-index';
import { withoutOverruled } from './overruled';
import { describeEdge, solveWaves, type Wave, type WaveNode } from './waves';

export type { WaveMode };

export type Hook = 'PreSync' | 'PostSync';

export interface LayerRef {
  readonly name: string;
  readonly wave: number;
}

export interface Placed extends Subject {
  readonly layer: LayerRef;
  readonly pin?: number;
  readonly hook?: Hook;
}

/** Every object of `dependents` comes after every object of `prerequisites`. */
export interface UserDependency {
  readonly dependents: readonly string[];
  readonly prerequisites: readonly string[];
  readonly reason: string;
}

export interface Order {
  readonly waves: ReadonlyMap<string, Wave>;
  /** The dependencies that hold, within a layer or on an earlier one. */
  readonly dependencies: readonly Dependency[];
}

export type Stage = Pick<Placed, 'layer' | 'hook'>;

const phaseOf = ({ hook }: Stage): number => (hook === 'PreSync' ? -1 : hook === 'PostSync' ? 1 : 0);
const describeStage = ({ layer, hook }: Stage): string =>
  `${layer.name} (wave ${layer.wave})${hook ? ` as a ${hook} hook` : ''}`;

/** Whether `to` is installed before `from`, alongside it, or too late. Two layers in one wave race. */
export function timing(from: Stage, to: Stage): 'earlier' | 'together' | 'later' {
  if (from.layer.name !== to.layer.name) return to.layer.wave < from.layer.wave ? 'earlier' : 'later';
  return phaseOf(to) === phaseOf(from) ? 'together' : phaseOf(to) < phaseOf(from) ? 'earlier' : 'later';
}

/** Gives each object its wave inside its layer, or throws with the reasons why no order exists. */
export function orderObjects(index: ObjectIndex<Placed>, mode: WaveMode, asked: readonly UserDependency[] = []): Order {
  let nodes: WaveNode[] = index.all.map(({ key, facts, pin }) => ({
    key,
    pin,
    floor: mode === 'compact' ? 1 : floorOf(facts),
  }));
  const barriers = new Map<string, Stage>();
  const stageOf = (key: string): Stage => index.get(key) ?? barriers.get(key)!;
  const stated = asked.flatMap((dependency) => userEdges(dependency, stageOf, barriers));
  for (const key of barriers.keys()) nodes.push({ key, floor: -Infinity });

  const byTiming = Map.groupBy([...findDependencies(index, mode), ...stated], (edge) =>
    timing(stageOf(edge.from), stageOf(edge.to)),
  );
  const broken = byTiming.get('later')?.filter(({ optional }) => !optional) ?? [];
  if (broken.length > 0) throw laterLayerError(broken, stageOf);

  const together = withoutOverruled(nodes, byTiming.get('together') ?? []);
  if (mode === 'compact') nodes = withWorkloadsDeferred(index, nodes, together);
  let waves = solveWaves(nodes, together);
  const delays = [...claimEdges(index, byTiming, waves), ...autoscalerEdges(index, together, waves)];
  if (delays.length > 0) waves = solveWaves(nodes, [...together, ...delays]);
  return { waves, dependencies: [...(byTiming.get('earlier') ?? []), ...together, ...delays] };
}

/**
 * A wave lasts as long as its slowest pod takes to start, and the first one rarely needs any. So workloads leave it,
 * in each layer where that adds no wave and contradicts no pin.
 */
function withWorkloadsDeferred(
  index: ObjectIndex<Placed>,
  nodes: readonly WaveNode[],
  edges: readonly Dependency[],
): WaveNode[] {
  const isWorkload = ({ key }: WaveNode): boolean => index.get(key)?.facts.pod !== undefined;
  const defer = (node: WaveNode): WaveNode => (isWorkload(node) ? { ...node, floor: node.floor + 1 } : node);
  const early = solveWaves(nodes, edges);
  // Pins become floors here, so that one which would be contradicted shows as a later wave and not as an error.
  const late = solveWaves(
    nodes.map((node) => ({ key: node.key, floor: node.pin ?? defer(node).floor })),
    edges,
  );

  const harmed = new Set<string>();
  for (const [stage, members] of Map.groupBy(index.all, describeStage)) {
    const last = members.reduce((wave, { key }) => Math.max(wave, early.get(key)!.wave), -Infinity);
    if (members.some(({ key, pin }) => late.get(key)!.wave > (pin ?? last))) harmed.add(stage);
  }
  return nodes.map((node) =>
    isWorkload(node) && !harmed.has(describeStage(index.get(node.key)!)) ? defer(node) : node,
  );
}

/** Many objects that wait for many go through one barrier node per stage, which keeps the graph linear. */
function userEdges(asked: UserDependency, stageOf: (key: string) => Stage, barriers: Map<string, Stage>): Dependency[] {
  const { dependents, prerequisites, reason } = asked;
  const edge = (from: string, to: string, relation: Dependency['relation']): Dependency => ({
    from,
    to,
    relation,
    reason,
    rule: 'user',
  });
  if (dependents.length === 1 || prerequisites.length === 1) {
    return dependents.flatMap((from) => prerequisites.map((to) => edge(from, to, 'after')));
  }
  return [...Map.groupBy(prerequisites, (key) => describeStage(stageOf(key))).values()].flatMap((keys) => {
    const barrier = `Group/${barriers.size + 1}`;
    barriers.set(barrier, stageOf(keys[0]!));
    return [
      ...dependents.map((from) => edge(from, barrier, 'after')),
      ...keys.map((to) => edge(barrier, to, 'no earlier than')),
    ];
  });
}

/** On WaitForFirstConsumer storage a claim is not Healthy until a pod uses it, so it must arrive with its first one. */
function claimEdges(
  index: ObjectIndex<Placed>,
  byTiming: ReadonlyMap<string, readonly Dependency[]>,
  waves: ReadonlyMap<string, Wave>,
): Dependency[] {
  const isMount = ({ rule, to }: Dependency): boolean =>
    rule === 'reference' && to.startsWith('PersistentVolumeClaim/');
  const mounts = Map.groupBy(byTiming.get('together')?.filter(isMount) ?? [], ({ to }) => to);
  const stranded = byTiming.get('earlier')?.find((edge) => isMount(edge) && !mounts.has(edge.to));
  if (stranded) {
    throw new UserError(
      `${displayKey(stranded.to)} is in ${describeStage(index.get(stranded.to)!)}, but its first consumer, ` +
        `${displayKey(stranded.from)}, is in ${describeStage(index.get(stranded.from)!)}. ` +
        'A claim may stay unbound until a pod uses it, so the install would hang. Put both in one layer.',
    );
  }
  return [...mounts].map(([claim, edges]) => {
    const consumers = edges.map(({ from }) => from).sort();
    const first = consumers.reduce((best, key) => (waves.get(key)!.wave < waves.get(best)!.wave ? key : best));
    return {
      from: claim,
      to: first,
      relation: 'no earlier than',
      rule: 'reference',
      reason: 'it binds only when this first uses it',
    };
  });
}

/** An autoscaler is Progressing for its first 15 seconds. Argo CD does not wait for the last wave, so it goes there. */
function autoscalerEdges(
  index: ObjectIndex<Placed>,
  edges: readonly Dependency[],
  waves: ReadonlyMap<string, Wave>,
): Dependency[] {
  const needed = new Set(edges.map(({ to }) => to));
  const waveOf = ({ key }: Placed): number => waves.get(key)!.wave;
  return [...Map.groupBy(index.all, describeStage).values()].flatMap((members) => {
    const last = members.reduce((latest, member) => (waveOf(member) > waveOf(latest) ? member : latest));
    return members
      .filter((member) => member.facts.kind === 'HorizontalPodAutoscaler' && waveOf(member) < waveOf(last))
      .filter(({ key, pin }) => pin === undefined && !needed.has(key))
      .map(({ key }): Dependency => ({
        from: key,
        to: last.key,
        relation: 'no earlier than',
        rule: 'reference',
        reason: 'nothing should wait for an autoscaler, so it joins the last wave',
      }));
  });
}

const MOST_LISTED = 10;

function laterLayerError(edges: readonly Dependency[], stageOf: (key: string) => Stage): UserError {
  const lines = sortBy(edges, describeEdge).map(
    (edge) =>
      `  ${describeEdge(edge)}.\n    The first is in ${describeStage(stageOf(edge.from))}, ` +
      `the second in ${describeStage(stageOf(edge.to))}.`,
  );
  const rest = lines.length > MOST_LISTED ? [`  and ${lines.length - MOST_LISTED} more`] : [];
  return new UserError(
    [
      'Some objects need what is only installed by a later layer or phase:',
      ...lines.slice(0, MOST_LISTED),
      ...rest,
      'Move the first to a later layer, or the second to an earlier one.',
    ].join('\n'),
  );
}
