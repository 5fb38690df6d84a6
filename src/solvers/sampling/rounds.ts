// An attempt walks the layers from the first to the last, and chooses each step's edges by the weights, which draws a
// uniform 2-factor. It is abandoned as soon as a short cycle closes, so the attempts that finish are uniform tours. A
// _round_ is many attempts side by side, which a kernel makes.

import type { AttemptPlan, Attempts } from "../../engine/attempts.js";
import type { Pairings } from "../../engine/ts/attempts.js";
import type { Instance } from "../../instance/instance.js";
import { placeOfStep, tourLength } from "../../instance/instance.js";
import type { Budget } from "../../runtime/budget.js";
import type { Random } from "../../runtime/random.js";
import type { Batch } from "../batch.js";
import { endsOf, pathAlong } from "../two-factor/network.js";
import type { Shape, Table } from "./layers.js";
import type { PairedTable, Pairer } from "./paired-layers.js";
import type { TablePlan } from "./plan.js";
import { NONE } from "./transitions.js";

/** A round has about this many vertices in all its attempts. */
const ROUND_VERTICES = 2 ** 17;

export function attemptPlanOf({ network, steps }: TablePlan, shapes: readonly Shape[]): AttemptPlan {
  const vertices = network.degrees.length;
  return {
    vertices,
    size: Math.ceil(ROUND_VERTICES / Math.max(vertices, 64)),
    steps: steps.map(({ options }, at) => {
      // The edge that closes the whole cycle is left out.
      const ends = options.map((edges) =>
        edges.slice(0, at < steps.length - 1 ? undefined : -1).flatMap((edge) => endsOf(network, edge)),
      );
      const starts = new Int32Array(options.length + 1);
      for (const [option, { length }] of ends.entries()) starts[option + 1] = starts[option] + length;
      const { rows, count } = shapes[at + 1].patterns;
      return {
        transitions: shapes[at].transitions,
        rows,
        patterns: count,
        starts,
        joins: Uint16Array.from(ends.flat()),
      };
    }),
  };
}

/** Follows each of `size` attempts through the tables that `tableAt` gives, which must come from the pairer. */
export function pairingsOf(pairer: Pairer, tableAt: (layer: number) => PairedTable, size: number): Pairings {
  /** For each attempt, the set of its paths' ends, and the rank of their pairing. */
  const [ends, ranks] = [new Int32Array(size), new Int32Array(size)];
  let { joins, blocks } = tableAt(0);
  return {
    enter(step) {
      if (step === 0) for (const each of [ends, ranks]) each.fill(0);
      ({ joins } = tableAt(step));
      ({ blocks } = tableAt(step + 1));
      return tableAt(step + 1).weights;
    },
    stateAfter(attempt, option, pattern) {
      const rank =
        blocks[pattern] === blocks[pattern + 1] ? NONE : pairer.follow(joins[option], ends[attempt], ranks[attempt]);
      return rank === NONE ? NONE : blocks[pattern] + rank;
    },
    advance(attempt, option) {
      const bits = joins[option];
      ranks[attempt] = pairer.follow(bits, ends[attempt], ranks[attempt]);
      for (let at = 0; at < bits.length; at++) ends[attempt] ^= bits[at];
    },
  };
}

export class Rounds {
  readonly size: number;
  private readonly instance: Instance;
  private readonly plan: TablePlan;
  private readonly attempts: Attempts;
  private readonly tableAt: (layer: number) => Table;
  /** Where a tour has each step of its path; and the same for the tour's reverse. */
  private readonly places: readonly Int32Array[];
  private readonly links: Int32Array;
  private readonly path: Int32Array;

  constructor(instance: Instance, plan: TablePlan, attempts: Attempts, tableAt: (layer: number) => Table) {
    const { vertexCount } = instance.graph;
    const forwards = new Int32Array(vertexCount).map((_, step) => placeOfStep(instance, step));
    const backwards = forwards.slice();
    backwards.subarray(instance.anchor === undefined ? 0 : 1).reverse();
    this.size = attempts.live.length;
    this.instance = instance;
    this.plan = plan;
    this.attempts = attempts;
    this.tableAt = tableAt;
    this.places = [forwards, instance.reversible ? backwards : forwards];
    this.links = new Int32Array(2 * plan.network.degrees.length);
    this.path = new Int32Array(vertexCount);
  }

  /** Makes a round, and returns how many of its attempts finished. */
  attempt(random: Random, budget: Budget): number {
    const { attempts, tableAt } = this;
    let count = this.size;
    attempts.begin(tableAt(0).weights[0], random.nextState());
    for (let step = 0; step < this.plan.steps.length && count > 0; step++) {
      count = attempts.step(tableAt(step).scale);
      budget.tick(count);
    }
    return count;
  }

  /** Makes a round, and gives its tours, of which there may be none. */
  draw(random: Random, budget: Budget): Batch {
    const { instance, links } = this;
    const [count, length] = [this.attempt(random, budget), tourLength(instance)];
    const indices = instance.graph.newIndices(count * length);
    for (let tour = 0; tour < count; tour++) {
      this.writeLinks(this.attempts.live[tour]);
      const path = pathAlong(this.plan.network, links, this.path);
      const places = this.places[random.next() >>> 31];
      if (instance.prefix.length > 0) indices.set(instance.prefix, tour * length);
      for (let step = 0; step < path.length; step++) indices[tour * length + places[step]] = path[step];
    }
    return { count, length, indices };
  }

  /** Writes each vertex's two edges in a finished attempt, from `2 * vertex` on. */
  private writeLinks(attempt: number): void {
    const { links, size } = this;
    const { steps, network } = this.plan;
    const { near, across } = network;
    const { choices } = this.attempts;
    for (let step = 0; step < steps.length; step++) {
      const edges = steps[step].options[choices[step * size + attempt]];
      for (let at = 0; at < edges.length; at++) {
        const a = 2 * near[edges[at]];
        const b = a ^ (2 * across[edges[at]]);
        links[a + 1] = links[a];
        links[b + 1] = links[b];
        links[a] = links[b] = edges[at];
      }
    }
  }
}
