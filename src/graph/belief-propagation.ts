// Estimates how many f-factors a graph has, by belief propagation. That is roughly the number of tours, though
// cycles are not ruled out. It steers the work and never decides an answer.
//
// Shards made on different machines must fit together, so `weigh` uses only arithmetic that IEEE 754 defines exactly.
import type { FactorProblem } from "./factor-problem.js";

/** Keeps a forced or impossible edge finite. */
const EXTREME = 1e9;

/** Some of a vertex's edges, and how many of them it must use. An arc is `2 * edge`, plus 1 at the edge's second end. */
export interface Demand {
  readonly arcs: readonly number[];
  readonly need: number;
}

/** For each arc, the odds that its own end gives for using the edge. */
export type Odds = Float64Array;

/** The weight of choosing `need` of these arcs, by the odds from their far ends. `skipped` is left out. */
export function weigh(odds: Odds, { arcs, need }: Demand, skipped = -1): number {
  let one = 0;
  let two = 0;
  for (let at = 0; at < arcs.length; at++) {
    if (arcs[at] === skipped) continue;
    const arriving = odds[arcs[at] ^ 1];
    two += one * arriving;
    one += arriving;
  }
  return need === 2 ? two : need === 1 ? one : need === 0 ? 1 : 0;
}

export function propagate(odds: Odds, demands: readonly Demand[], rounds: number): void {
  for (let round = 0; round < rounds; round++) {
    for (const demand of demands) {
      const fewer = { arcs: demand.arcs, need: demand.need - 1 };
      for (const arc of demand.arcs) {
        const ratio = weigh(odds, fewer, arc) / weigh(odds, demand, arc);
        odds[arc] = ratio > 1 / EXTREME ? Math.min(ratio, EXTREME) : 1 / EXTREME;
      }
    }
  }
}

export interface Estimate {
  /** One for each vertex. */
  readonly demands: readonly Demand[];
  readonly odds: Odds;
  /** Roughly the base-2 logarithm of the number of ways. */
  readonly bits: number;
}

const ROUNDS = 12;

export function estimate({ edges, needs }: FactorProblem): Estimate {
  const demands = Array.from(needs, (need) => ({ arcs: [] as number[], need }));
  for (const [edge, [a, b]] of edges.entries()) {
    demands[a].arcs.push(2 * edge);
    demands[b].arcs.push(2 * edge + 1);
  }
  const odds = new Float64Array(2 * edges.length).fill(1);
  propagate(odds, demands, ROUNDS);
  // Bethe's formula. Rounding hides the last digits of a logarithm, in which JavaScript engines may differ.
  let bits = 0;
  for (const demand of demands) bits += Math.log2(weigh(odds, demand));
  for (let arc = 0; arc < odds.length; arc += 2) bits -= Math.log2(1 + odds[arc] * odds[arc + 1]);
  return { demands, odds, bits: Math.max(0, Math.round(bits)) };
}
