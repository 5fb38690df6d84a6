// Hands the search to the kernel once few enough vertices are visible, and can take it back.

import type { Branching } from "../../engine/branching.js";
import { BRANCHING, FRAME } from "../../engine/branching.js";
import { MAX_VERTICES } from "../../graph/bitboard.js";
import { add, has } from "../../graph/bits.js";
import type { Fork, Tree } from "./tree.js";

/**
 * The most visible vertices of an endgame. With more than `moves` at a square, large endgames are too varied to be met
 * again. Where no vertex is bare, each piece has two, and so an endgame can be larger.
 */
const ENDGAME = { usual: 12, dense: 10, moves: 9 };

export class Finisher {
  private readonly kernel: Branching;
  private readonly tree: Tree;
  /** Each vertex's slot in the kernel, or -1. */
  private readonly slotOf: Int8Array;
  private readonly endgameSize: number;
  private readonly visible = new Int32Array(2);

  constructor(kernel: Branching, tree: Tree) {
    this.kernel = kernel;
    this.tree = tree;
    const { neighbours, squares } = tree.graph;
    const isDense = squares.some((_, vertex) => neighbours[vertex].length > ENDGAME.moves);
    const hasBare = tree.paths.degrees.includes(0);
    this.endgameSize = !hasBare ? BRANCHING.largestEndgame : isDense ? ENDGAME.dense : ENDGAME.usual;
    this.slotOf = new Int8Array(tree.graph.size).fill(-1);
  }

  /** A visible vertex that has more moves than the kernel can count. */
  crowdedVertex(): number | undefined {
    const { order, slacks, visibleCount } = this.tree.paths;
    for (let at = 0; at < visibleCount; at++) if (slacks[order[at]] > BRANCHING.mostSlack) return order[at];
    return undefined;
  }

  /** Starts the kernel from the tree's paths. */
  begin(): void {
    const { kernel, slotOf, visible } = this;
    const { order, mates, visibleCount } = this.tree.paths;
    for (let at = 0; at < visibleCount; at++) if (slotOf[order[at]] < 0) this.giveSlots();
    visible[0] = visible[1] = 0;
    for (let at = 0; at < visibleCount; at++) {
      const slot = slotOf[order[at]];
      add(visible, 0, slot);
      kernel.mates[slot] = slotOf[mates[order[at]]];
    }
    kernel.begin(visible[0], visible[1], this.endgameSize);
  }

  /**
   * Abandons a search that has found nothing of late, and gives the forks at which it still has choices to try. The last
   * choice of the last fork is the one under which it has been looking in vain. The paths are left as at that fork.
   */
  takeBack(images: Fork["images"]): [fork: Fork, choices: number[]][] {
    const { frames, trail, vertexOf } = this.kernel;
    const { paths } = this.tree;
    const last = this.kernel.settledEdges();
    const forks: [Fork, number[]][] = [];
    for (let edge = 0, frame = 0; edge <= last; edge++) {
      const [vertex, choice] = [vertexOf[trail[2 * edge] >> 1], vertexOf[trail[2 * edge + 1] >> 1]];
      const choices: number[] = [];
      if (frame < this.kernel.frameCount() && frames[FRAME.words * frame + FRAME.depth] === 2 * edge) {
        const moves = FRAME.words * frame++ + FRAME.moves;
        for (let slot = 0; slot < MAX_VERTICES; slot++) if (has(frames, moves, slot)) choices.push(vertexOf[slot]);
      }
      if (edge === last) choices.push(choice);
      if (choices.length > 0) forks.push([{ vertex, lower: undefined, depth: paths.edgeCount, images }, choices]);
      if (edge < last) paths.join(vertex, choice);
    }
    return forks;
  }

  /** Slots that are left over go to the vertices that were hidden last, so that they will serve for later states too. */
  private giveSlots(): void {
    const { kernel, slotOf } = this;
    const { paths, graph } = this.tree;
    const vertices = paths.order.slice(0, MAX_VERTICES).sort((a, b) => a - b);
    slotOf.fill(-1);
    for (let slot = 0; slot < vertices.length; slot++) slotOf[vertices[slot]] = slot;
    kernel.vertexOf.set(vertices);
    kernel.adjacency.fill(0);
    for (let slot = 0; slot < vertices.length; slot++)
      for (const other of graph.neighbours[vertices[slot]])
        if (slotOf[other] >= 0) add(kernel.adjacency, 2 * slot, slotOf[other]);
    kernel.forget();
  }
}
