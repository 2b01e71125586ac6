import type { Dependency } from './edges';
import { connectedGroups, type Edge, edgesByNode } from './graph';
import { chainOfCauses, solveWaves, type WaveNode } from './waves';

/** A guessed database, or an optional reference. What a webhook intercepts is a fact. */
const isPreference = ({ optional, rule }: Dependency): boolean => optional === true && rule !== 'webhook';

/** The edges, less each mere preference that contradicts a stated dependency or wave. */
export function withoutOverruled(nodes: readonly WaveNode[], edges: readonly Dependency[]): readonly Dependency[] {
  if (!edges.some(isPreference)) return edges;
  return withinPins(nodes, withoutStatedCycles(nodes, edges));
}

function withoutStatedCycles(nodes: readonly WaveNode[], edges: readonly Dependency[]): readonly Dependency[] {
  const groups = connectedGroups(
    nodes.map(({ key }) => key),
    edgesByNode(edges),
  );
  const groupOf = new Map(groups.flatMap((group) => group.map((key) => [key, group])));
  const cycleOf = ({ from, to }: Edge): string[] | undefined =>
    groupOf.get(from) === groupOf.get(to) ? groupOf.get(from) : undefined;
  const stated = new Set(edges.flatMap((edge) => (edge.rule === 'user' && cycleOf(edge) ? [cycleOf(edge)] : [])));
  return edges.filter((edge) => !isPreference(edge) || !stated.has(cycleOf(edge)));
}

function withinPins(nodes: readonly WaveNode[], edges: readonly Dependency[]): readonly Dependency[] {
  const pinned = nodes.filter(({ pin }) => pin !== undefined);
  if (pinned.length === 0) return edges;
  // Pins become floors here, so that one which is contradicted shows as a later wave and not as an error.
  const waves = solveWaves(
    nodes.map(({ key, floor, pin }) => ({ key, floor: pin ?? floor })),
    edges,
  );
  const overruled = new Set(
    pinned
      .filter(({ key, pin }) => waves.get(key)!.wave > pin!)
      .flatMap(({ key }) => (chainOfCauses(key, waves) as Dependency[]).find(isPreference) ?? []),
  );
  const kept = edges.filter((edge) => !overruled.has(edge));
  return overruled.size > 0 ? withinPins(nodes, kept) : edges;
}
