import * as fc from 'fast-check';
import type { Edge } from '../../src/ordering/graph';
import { chainOfCauses, describeEdge, solveWaves, type WaveNode } from '../../src/ordering/waves';

const SEEDED = { seed: 2603, numRuns: 300 };
const edge = (from: string, to: string, strict = true): Edge => ({
  from,
  to,
  relation: strict ? 'after' : 'no earlier than',
  reason: 'a test says so',
});
const gap = ({ relation }: Edge) => (relation === 'after' ? 1 : 0);

/** Strict edges go down the ranks, and the others never up, so every cycle can be satisfied. */
const graphs = fc
  .array(fc.record({ floor: fc.integer({ min: 1, max: 9 }), rank: fc.nat(6) }), { minLength: 1, maxLength: 30 })
  .chain((specs) => {
    const index = fc.nat(specs.length - 1);
    return fc.array(fc.tuple(index, index, fc.boolean()), { maxLength: 80 }).map((triples) => ({
      nodes: specs.map(({ floor }, position): WaveNode => ({ key: `Node/n${position}`, floor })),
      edges: triples
        .filter(([a, b]) => specs[a]!.rank >= specs[b]!.rank)
        .map(([a, b, strict]) => edge(`Node/n${a}`, `Node/n${b}`, strict && specs[a]!.rank > specs[b]!.rank)),
    }));
  });

const shuffled = <T>(items: T[]) => fc.shuffledSubarray(items, { minLength: items.length });

test('every edge holds, in the earliest waves that allow it', async () => {
  await fc.assert(
    fc.property(graphs, ({ nodes, edges }) => {
      const waves = solveWaves(nodes, edges);
      for (const each of edges)
        expect(waves.get(each.from)!.wave).toBeGreaterThanOrEqual(waves.get(each.to)!.wave + gap(each));

      const least = new Map(nodes.map(({ key, floor }) => [key, floor]));
      for (const _round of nodes)
        for (const each of edges)
          least.set(each.from, Math.max(least.get(each.from)!, least.get(each.to)! + gap(each)));
      expect(new Map([...waves].map(([key, { wave }]) => [key, wave]))).toEqual(least);
    }),
    SEEDED,
  );
});

test('the chain of causes adds up to the wave', async () => {
  await fc.assert(
    fc.property(graphs, ({ nodes, edges }) => {
      const waves = solveWaves(nodes, edges);
      for (const { key } of nodes) {
        const chain = chainOfCauses(key, waves);
        const { floor } = nodes.find((node) => node.key === (chain.at(-1)?.to ?? key))!;
        expect(chain.reduce((wave, each) => wave + gap(each), floor)).toBe(waves.get(key)!.wave);
      }
    }),
    SEEDED,
  );
});

test('waves and reasons do not depend on the order of the input', async () => {
  const twice = graphs.chain((graph) => fc.tuple(fc.constant(graph), shuffled(graph.nodes), shuffled(graph.edges)));
  await fc.assert(
    fc.property(twice, ([graph, nodes, edges]) => {
      expect([...solveWaves(nodes, edges)]).toEqual([...solveWaves(graph.nodes, graph.edges)]);
    }),
    SEEDED,
  );
});

test('a cycle is reported whole, and nothing else is', async () => {
  await fc.assert(
    fc.property(graphs, fc.array(fc.boolean(), { maxLength: 12 }), ({ nodes, edges }, strictness) => {
      const ring = [true, ...strictness].map((strict, index, all) =>
        edge(`Ring/r${index}`, `Ring/r${(index + 1) % all.length}`, strict),
      );
      const all = [...nodes, ...ring.map(({ from }) => ({ key: from, floor: 1 }))];
      let message = '';
      try {
        solveWaves(all, [...edges, ...ring, edge('Ring/r0', nodes[0]!.key)]);
      } catch (error) {
        message = (error as Error).message;
      }
      const reported = message
        .split('\n')
        .slice(1, -1)
        .map((line) => line.trim());
      expect(reported.sort()).toEqual(ring.map(describeEdge).sort());
    }),
    SEEDED,
  );
});

test('a pin may go below the floor, and moves what depends on it', () => {
  const nodes = [
    { key: 'Job/early', floor: 7, pin: -3 },
    { key: 'Secret/late', floor: 3, pin: 20 },
    { key: 'Pod/reader', floor: 7 },
  ];
  const waves = solveWaves(nodes, [edge('Pod/reader', 'Secret/late')]);
  expect(nodes.map(({ key }) => waves.get(key)!.wave)).toEqual([-3, 20, 21]);
});

test('an impossible pin prints the path that rules it out', () => {
  const nodes = [
    { key: 'Job/c', floor: 1, pin: 2 },
    { key: 'Pod/b', floor: 1 },
    { key: 'Secret/a', floor: 3 },
  ];
  expect(() => solveWaves(nodes, [edge('Job/c', 'Pod/b'), edge('Pod/b', 'Secret/a', false)])).toThrow(
    /Job\/c is set to wave 2, but cannot come before wave 4:\n {2}Job\/c comes after Pod\/b.*\n {2}Pod\/b comes no earlier than Secret\/a.*\n {2}Secret\/a is in wave 3/,
  );
});

test('a very long chain does not overflow the stack', () => {
  const nodes = Array.from({ length: 30_000 }, (_, index) => ({ key: `Node/n${index}`, floor: 1 }));
  const edges = nodes.slice(1).map(({ key }, index) => edge(nodes[index]!.key, key));
  expect(solveWaves(nodes, edges).get('Node/n0')!.wave).toBe(30_000);
});
