// A Markov chain on 2-factors whose stationary distribution is uniform: the worm algorithm.
//
// A worm takes a random edge from a light vertex. The dark vertex that has lost it takes another at random; the light
// vertex at the end of that gives up one of its own; and so on, until an edge reaches the first vertex again. Each
// choice is among as many edges in one 2-factor as in any other, so the worm that undoes it is exactly as likely.
//
// A hold is an index into `edges` at which an edge in use stands. A step swaps another edge of its vertex into it.

import type { Random } from "../../runtime/random.js";
import type { CycleMerging } from "./cycle-merging.js";
import { OPEN } from "./propagator.js";

/** Worms of every scale get equal time: short ones mix each place, and long ones carry changes across the board. */
const SHORTEST = 16;
const SCALE_RATIO = 16;
const LONGEST_A_HOLD = 4;

export class Worms {
  /** How many edges are in use and open to change. */
  readonly holdCount: number;
  private readonly search: CycleMerging;
  private readonly random: Random;
  /** The open edges of each dark vertex, with those in use first. */
  private readonly edges: Int32Array;
  /** For each hold: where its vertex's unused edges begin and how many they are, and its edge as the 2-factor has it. */
  private readonly firstUnused: Int32Array;
  private readonly unusedCounts: Int32Array;
  private readonly saved: Int32Array;
  /** The holds that lead to each light vertex, from `2 * vertex` on; and the places of this list that are filled. */
  private readonly holds: Int32Array;
  private readonly filled: number[] = [];
  /** For each edge, the last such place of its light vertex. So it is odd if the vertex has two. */
  private readonly lastHoldOf: Int32Array;
  /** For each step of the last worm: its hold, the place of the edge that it took, and the place in `holds`. */
  private readonly log: Int32Array;

  /** The search's 2-factor must be full. */
  constructor(search: CycleMerging) {
    const { network, factor, propagator, random } = search;
    const { starts, incident, across, colours, degrees } = network;
    const { states } = propagator;
    this.search = search;
    this.random = random;
    const tables = new Int32Array(5 * states.length + 2 * degrees.length);
    const table = (ordinal: number): Int32Array => tables.subarray(ordinal * states.length);
    [this.edges, this.firstUnused, this.unusedCounts, this.saved, this.lastHoldOf, this.holds] = [0, 1, 2, 3, 4, 5].map(
      table,
    );
    const { edges, holds, filled } = this;
    const loads = new Uint8Array(degrees.length);
    for (let dark = 0, length = 0; dark < degrees.length; dark++) {
      if (colours[dark] !== 0) continue;
      const first = length;
      for (let link = 2 * dark; link < 2 * dark + 2; link++) {
        const edge = factor.links[link];
        if (states[edge] !== OPEN) continue;
        const light = dark ^ across[edge];
        filled.push(2 * light + loads[light]);
        holds[2 * light + loads[light]++] = length;
        this.saved[length] = edges[length++] = edge;
      }
      const unused = length;
      for (let at = starts[dark]; at < starts[dark + 1]; at++) {
        if (states[incident[at]] === OPEN && !factor.used[incident[at]]) edges[length++] = incident[at];
      }
      for (let hold = first; hold < unused; hold++)
        [this.firstUnused[hold], this.unusedCounts[hold]] = [unused, length - unused];
    }
    for (let edge = 0; edge < states.length; edge++) {
      const light = colours[network.near[edge]] === 0 ? network.near[edge] ^ across[edge] : network.near[edge];
      this.lastHoldOf[edge] = 2 * light + loads[light] - 1;
    }
    this.holdCount = filled.length;
    this.log = new Int32Array(3 * Math.max(SHORTEST, LONGEST_A_HOLD * filled.length));
  }

  /** Runs worms for about this many steps a hold, at each scale. */
  mix(sweeps: number): void {
    const { holdCount } = this;
    const longest = this.log.length / 3;
    for (let most = SHORTEST; most < (SCALE_RATIO * longest) / 2; most *= SCALE_RATIO) {
      // To stop after a number of steps, and not of worms, would favour the 2-factors that long worms leave.
      for (let worms = (sweeps * holdCount) / Math.min(most, holdCount / 2); worms > 0; worms--) {
        this.search.budget.tick(Math.abs(this.run(Math.min(most, longest))));
      }
    }
    this.save();
  }

  /** The same chain on Hamiltonian cycles alone: a worm that splits the cycle is taken back. */
  mixCycle(worms: number): void {
    const { cycles, budget } = this.search;
    for (; worms > 0 && this.holdCount > 0; worms--) {
      const steps = this.run(SHORTEST);
      if (steps < 0) continue;
      this.save();
      if (cycles.label(budget) > 1) this.undo(steps);
    }
    this.save();
  }

  /** Returns its steps; negated, if it reached `most` and was taken back. */
  private run(most: number): number {
    const { edges, firstUnused, unusedCounts, holds, lastHoldOf, log, random } = this;
    const start = this.filled[random.below(this.holdCount)];
    let hold = holds[start];
    for (let logged = 0; logged < 3 * most; logged += 3) {
      const bits = random.next();
      const taken = firstUnused[hold] + (((bits >>> 1) * unusedCounts[hold] * 2 ** -31) | 0);
      const edge = edges[taken];
      edges[taken] = edges[hold];
      edges[hold] = edge;
      const isClosed = lastHoldOf[edge] >> 1 === start >> 1;
      const place = isClosed ? start : lastHoldOf[edge] & ~(bits & 1);
      log[logged] = hold;
      log[logged + 1] = taken;
      log[logged + 2] = place;
      const next = holds[place];
      holds[place] = hold;
      if (isClosed) return logged / 3 + 1;
      hold = next;
    }
    this.undo(most, hold);
    return -most;
  }

  /** `displaced` is the hold that the last step displaced, which for a closed worm is its first. */
  private undo(steps: number, displaced = this.log[0]): void {
    const { edges, holds, log } = this;
    for (let logged = 3 * (steps - 1); logged >= 0; logged -= 3) {
      holds[log[logged + 2]] = displaced;
      displaced = log[logged];
      const edge = edges[displaced];
      edges[displaced] = edges[log[logged + 1]];
      edges[log[logged + 1]] = edge;
    }
  }

  /** Brings the search's 2-factor up to date. */
  private save(): void {
    const { edges, saved, holds, filled } = this;
    const { factor } = this.search;
    for (const place of filled) if (saved[holds[place]] !== edges[holds[place]]) factor.drop(saved[holds[place]]);
    for (const place of filled) {
      const hold = holds[place];
      if (saved[hold] !== edges[hold]) factor.use(edges[hold]);
      saved[hold] = edges[hold];
    }
  }
}
