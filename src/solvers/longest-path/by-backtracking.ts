// Branch and bound, in Warnsdorff's order. It takes every question, and given the time it proves every answer.
//
// Each pass looks only for a path as long as the bound, and so prunes as hard as it can. A pass that finds none lowers the
// bound to the highest of those that it pruned.

import { Blocks } from "./blocks.js";
import { CycleCover } from "./cycle-cover.js";
import { Flow } from "./flow.js";
import { Trail } from "./move-lists.js";
import type { Incumbent, Method, PathQuestion } from "./question.js";
import { SHORTEST_LOOP, SLICE_WORK } from "./question.js";

/** A node's work for each edge of the graph. */
const WORK_AN_EDGE = 0.06;
/** The bounds know nothing of crossings to come, so where those are banned the search leaves most time to other methods. */
const UNCROSSED_CHARGE = 8;
const LAST_RANK = 2 ** 30;

interface Node {
  /** The edge that led to it, or -1. */
  readonly edge: number;
  /** No path that begins with the node's is longer. */
  readonly most: number;
  /** The edges still to try, with the next one last. */
  readonly onward: number[];
}

class Backtracking {
  private readonly question: PathQuestion;
  private readonly best: Incumbent;
  private readonly trail: Trail;
  private readonly blocks: Blocks;
  private readonly flow: Flow;
  private readonly cover: CycleCover | undefined;
  private path: number[] = [];
  /** How near each vertex is to where the path must finish. Until some path is known, the search heads there. */
  private nearness = new Map<number, number>();
  private highestPruned = 0;
  private work = 0;

  constructor(question: PathQuestion, best: Incumbent) {
    this.question = question;
    this.best = best;
    this.trail = new Trail(question.lists);
    this.blocks = new Blocks(this.trail);
    this.flow = new Flow(this.trail);
    this.cover = question.lists.isDirected ? new CycleCover(this.trail) : undefined;
  }

  *run(firsts: readonly number[]): Method {
    const { best, trail } = this;
    const { graph, opening, closed } = this.question;
    if (opening.length === 0) best.limit(this.flow.mostEdges(graph.vertices()) + Number(!closed));
    while (best.path.length < best.most) {
      this.highestPruned = 0;
      for (const root of opening.length > 0 ? [opening] : firsts.map((first) => [first])) {
        trail.layPath(root, 1);
        yield* this.search(root);
        trail.layPath(root, -1);
        // A loop is sought only from the earliest of the firsts that it passes.
        trail.isVisited[root[0]] = Number(closed);
      }
      trail.isVisited.fill(0);
      best.limit(this.highestPruned);
    }
  }

  /** The length that a path must pass to be of use. */
  private get floor(): number {
    const { path, most } = this.best;
    return path.length === 0 ? 0 : Math.max(path.length, most - 1);
  }

  private *search(opening: readonly number[]): Method {
    const { trail } = this;
    if (this.best.path.length === 0)
      this.nearness = new Map(this.blocks.reachFrom(this.question.end ?? opening[0]).map((vertex, at) => [vertex, at]));
    this.path = [...opening];
    for (const nodes = [this.branch(-1)]; nodes.length > 0; ) {
      const { most, onward, edge } = nodes[nodes.length - 1];
      const isPruned = most <= this.floor;
      if (isPruned) this.highestPruned = Math.max(this.highestPruned, most);
      const next = isPruned ? undefined : onward.pop();
      if (next !== undefined) {
        const vertex = this.path[this.path.length - 1] ^ trail.lists.across[next];
        this.path.push(vertex);
        trail.isVisited[vertex] = 1;
        trail.lay(next, 1);
        nodes.push(this.branch(next));
      } else if (nodes.pop() && edge >= 0) {
        trail.isVisited[this.path.pop() as number] = 0;
        trail.lay(edge, -1);
      }
      if (this.work < SLICE_WORK) continue;
      yield this.work * (trail.lists.hasCrossings ? UNCROSSED_CHARGE : 1);
      this.work = 0;
    }
  }

  private onwardFrom(vertex: number): number[] {
    const { trail } = this;
    const { edgesAt, across } = trail.lists;
    return edgesAt[vertex].filter((edge) => !trail.isVisited[vertex ^ across[edge]] && trail.isOpen(vertex, edge));
  }

  /** The node that `edge` has led to. A dead end is kept for last. */
  private branch(edge: number): Node {
    const most = this.visit();
    const head = this.path[this.path.length - 1];
    const rankOf = (vertex: number): number =>
      (this.best.path.length === 0 ? this.nearness.get(vertex) : this.onwardFrom(vertex).length || undefined) ??
      LAST_RANK;
    const ranked = this.onwardFrom(head).map((next) => [rankOf(head ^ this.trail.lists.across[next]), next]);
    return { edge, most, onward: ranked.sort((a, b) => b[0] - a[0] || b[1] - a[1]).map(([, next]) => next) };
  }

  private readonly isLast = (vertex: number): boolean => {
    const { end, closed, lists } = this.question;
    if (vertex !== (end ?? vertex)) return false;
    const closing = closed ? lists.edgeBetween(vertex, this.path[0]) : -1;
    return !closed || (closing >= 0 && this.trail.isOpen(vertex, closing));
  };

  /** Offers the path if it may stop here, and returns a length that no longer path which begins with it passes. */
  private visit(): number {
    const { path, best, blocks } = this;
    const { end, closed, lists } = this.question;
    const head = path[path.length - 1];
    this.work += 1 + WORK_AN_EDGE * lists.edges.length;
    if (this.isLast(head) && (!closed || path.length >= SHORTEST_LOOP)) best.offer(path);
    if (head === end) return 0;
    let most = best.possible(path.length + blocks.chainFrom(head, this.isLast));
    if (most > this.floor && this.cover) {
      const all = path.length + blocks.region.length - 1;
      most = best.possible(
        Math.min(most, all - this.cover.fewestLeftOut(blocks.region, this.isLast, all - this.floor)),
      );
    }
    if (most <= this.floor) return most;
    const last = end ?? (closed ? path[0] : undefined);
    const edges = this.flow.mostEdges(blocks.region, head, last);
    return best.possible(Math.min(most, path.length + edges - Number(last === path[0])));
  }
}

/** `firsts` are where a path may begin if there is no opening. Each loop must pass one of them. */
export function* byBacktracking(question: PathQuestion, best: Incumbent, firsts: readonly number[] = []): Method {
  yield* new Backtracking(question, best).run(firsts);
}
