// Turns the sums of a sweep's way back into counts of moves. A move is counted at the earlier of its squares, and has
// as many tours as its images do. So the way back need only reach one move of each orbit: on most boards, half of it.

import type { Edge } from "../../board/edge-set.js";
import type { Symmetry } from "../../board/symmetry.js";
import type { Graph } from "../../graph/graph.js";
import type { Instance } from "../../problem/instance.js";
import { automorphisms } from "../../problem/instance.js";
import type { Plan } from "./plan.js";
import { addTo, moveKey } from "./swept.js";

export class MoveTally {
  /** The way back goes as far as this stage. */
  readonly firstStage: number;
  private readonly plan: Plan;
  private readonly graph: Graph;
  private readonly symmetries: readonly Symmetry[];
  /** Where each square comes in the sweep. */
  private readonly ordinals: ReadonlyMap<number, number>;

  /** `graph` is the one that was planned, which may lack moves that no tour makes. */
  constructor(instance: Instance, graph: Graph, plan: Plan) {
    this.plan = plan;
    this.graph = graph;
    this.ordinals = new Map(plan.squares.flat().map((square, ordinal) => [square, ordinal]));
    const isCycle = instance.anchor !== undefined;
    // The move that closes a loop with an opening is counted by the ends, which need the whole way back.
    this.symmetries = automorphisms(instance, isCycle ? [] : undefined).slice(
      0,
      instance.problem.closed && !isCycle ? 1 : 8,
    );
    const least = graph
      .edges()
      .reduce((ordinal, edge) => Math.min(ordinal, this.ordinalOf(this.latestImage(edge))), Infinity);
    const stage = plan.squares.findIndex((squares) => squares.some((square) => this.ordinals.get(square) === least));
    this.firstStage = this.symmetries.length > 1 ? Math.max(0, stage) : 0;
  }

  /** `sums` has the tours that go from a step's square to each slot. */
  add(byMove: Map<number, bigint>, at: number, step: number, sums: readonly bigint[]): void {
    const { graph, plan, ordinals } = this;
    const { touched, steps } = plan.stages[at];
    const square = plan.squares[at][step];
    const ahead = graph.neighbours(square).filter((next) => Number(ordinals.get(next)) > Number(ordinals.get(square)));
    for (const [edge, digit] of steps[step].onward.entries())
      addTo(byMove, moveKey(graph.grid, square, ahead[edge]), sums[touched[digit]]);
  }

  /** Fills in the moves that the way back did not reach. */
  complete(byMove: Map<number, bigint>): void {
    const { grid } = this.graph;
    for (const edge of this.graph.edges())
      byMove.set(moveKey(grid, ...edge), byMove.get(moveKey(grid, ...this.latestImage(edge))) ?? 0n);
  }

  private ordinalOf([a, b]: Edge): number {
    return Math.min(Number(this.ordinals.get(a)), Number(this.ordinals.get(b)));
  }

  private latestImage([a, b]: Edge): Edge {
    const images = this.symmetries.map((image): Edge => [image(a), image(b)]);
    return images.reduce((latest, edge) => (this.ordinalOf(edge) > this.ordinalOf(latest) ? edge : latest));
  }
}
