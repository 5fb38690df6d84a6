// Turns the sums of a sweep's way back into counts of moves. A move is counted in the step of its earlier square. Moves
// that a symmetry takes to each other are in equally many tours, so the way back need only reach the latest of them. On
// most boards it can then stop halfway.

import type { Edge } from "../../../graph/edge-set.js";
import type { Symmetry } from "../../../graph/types.js";
import { IDENTITY } from "../../../graph/types.js";
import type { Instance } from "../../../instance/instance.js";
import { automorphisms } from "../../../instance/instance.js";
import { addTo, moveKey } from "../counts.js";
import type { Plan } from "../staged/course.js";
import type { Stage } from "./plan.js";

/** For each step of each stage, the square that each onward edge leads to: the next one taken from that edge's slot. */
function targetsOf({ stages, squares }: Plan<Stage>): number[][][] {
  const nextHolders: number[] = [];
  const targets = stages.map((): number[][] => []);
  for (let at = stages.length - 1; at >= 0; at--) {
    const { steps } = stages[at];
    const slotOf = (digit: number): number => stages[at].touched[digit];
    for (let step = steps.length - 1; step >= 0; step--) {
      targets[at][step] = steps[step].onward.map((digit) => nextHolders[slotOf(digit)]);
      nextHolders[slotOf(steps[step].own)] = squares[at][step];
    }
  }
  return targets;
}

export class MoveTally {
  private readonly plan: Plan<Stage>;
  private readonly span: number;
  private readonly symmetries: readonly Symmetry[];
  private readonly targets: number[][][];
  private readonly edges: readonly Edge[];
  /** The stage in which each square is taken. */
  private readonly stageOf: ReadonlyMap<number, number>;

  constructor(instance: Instance, plan: Plan<Stage>) {
    const isCycle = instance.anchor !== undefined;
    this.plan = plan;
    this.span = instance.graph.span;
    // The move that closes a loop with an opening is counted by the ends, which need the whole way back.
    this.symmetries = instance.closed && !isCycle ? [IDENTITY] : automorphisms(instance, isCycle ? [] : undefined);
    this.targets = targetsOf(plan);
    this.stageOf = new Map(plan.squares.flatMap((squares, at) => squares.map((square) => [square, at])));
    this.edges = plan.squares.flatMap((squares, at) =>
      squares.flatMap((square, step) => this.targets[at][step].map((target): Edge => [square, target])),
    );
  }

  /** The stage that the way back must reach. */
  firstStage(): number {
    if (this.symmetries.length === 1 || this.edges.length === 0) return 0;
    return this.edges.reduce((least, edge) => Math.min(least, this.stageOfEdge(this.latestImage(edge))), Infinity);
  }

  /** `sums` has the tours that go from a step's square to each slot. */
  add(byMove: Map<number, bigint>, at: number, step: number, sums: readonly bigint[]): void {
    const { touched, steps } = this.plan.stages[at];
    const square = this.plan.squares[at][step];
    for (const [edge, digit] of steps[step].onward.entries())
      addTo(byMove, moveKey(this.span, square, this.targets[at][step][edge]), sums[touched[digit]]);
  }

  /** Fills in the moves that the way back did not reach. */
  complete(byMove: Map<number, bigint>): void {
    const { span } = this;
    for (const edge of this.edges)
      byMove.set(moveKey(span, ...edge), byMove.get(moveKey(span, ...this.latestImage(edge))) ?? 0n);
  }

  private stageOfEdge([a, b]: Edge): number {
    return Math.min(Number(this.stageOf.get(a)), Number(this.stageOf.get(b)));
  }

  private latestImage([a, b]: Edge): Edge {
    const images = this.symmetries.map((image): Edge => [image(a), image(b)]);
    return images.reduce((latest, edge) => (this.stageOfEdge(edge) > this.stageOfEdge(latest) ? edge : latest));
  }
}
