// Branch and bound, in Warnsdorff's order. It takes every question, and given the time it proves every answer.

import { Blocks, Flow } from "./bounds.js";
import { Trail } from "./move-lists.js";
import type { Incumbent, Method, PathQuestion } from "./question.js";
import { SHORTEST_LOOP, SLICE_WORK } from "./question.js";

/** A node's work for each edge of the graph. */
const WORK_AN_EDGE = 0.06;

class Backtracking {
  readonly trail: Trail;
  private readonly question: PathQuestion;
  private readonly best: Incumbent;
  private readonly blocks: Blocks;
  private readonly flows: readonly Flow[];
  private readonly path: number[] = [];
  private work = 0;

  constructor(question: PathQuestion, best: Incumbent) {
    this.question = question;
    this.best = best;
    this.trail = new Trail(question.lists);
    this.blocks = new Blocks(this.trail);
    this.flows = (question.lists.isDirected ? ([1, 2] as const) : ([2] as const)).map(
      (width) => new Flow(this.trail, width),
    );
  }

  /** No path passes this length, wherever it begins. */
  wholeBound(): number {
    const { graph, closed } = this.question;
    return Math.min(...this.flows.map((flow) => flow.mostEdges(graph.vertices()))) + Number(!closed);
  }

  /** Calls `work` with an opening laid. */
  *after<Result>(opening: readonly number[], work: () => Generator<number, Result>): Generator<number, Result> {
    this.path.length = 0;
    for (const vertex of opening) this.path.push(vertex);
    this.trail.layPath(opening, 1);
    const result = yield* work();
    this.trail.layPath(opening, -1);
    return result;
  }

  *rootBound(): Generator<number, number> {
    const most = this.visit();
    if (this.work >= SLICE_WORK) yield this.takeWork();
    return most;
  }

  *search(): Generator<number, void> {
    const { path, trail, best } = this;
    const nodes = [this.branch(-1)];
    while (nodes.length > 0) {
      const { most, onward, edge } = nodes[nodes.length - 1];
      const next = onward.pop();
      if (next !== undefined && most > best.path.length) {
        const vertex = path[path.length - 1] ^ trail.lists.across[next];
        path.push(vertex);
        trail.isVisited[vertex] = 1;
        trail.lay(next, 1);
        nodes.push(this.branch(next));
        if (this.work >= SLICE_WORK) yield this.takeWork();
      } else if (nodes.pop() && edge >= 0) {
        trail.isVisited[path.pop() as number] = 0;
        trail.lay(edge, -1);
      }
    }
  }

  private takeWork(): number {
    const { work } = this;
    this.work = 0;
    return work;
  }

  private onwardFrom(vertex: number): number[] {
    const { trail } = this;
    const { edgesAt, across } = trail.lists;
    return edgesAt[vertex].filter((edge) => !trail.isVisited[vertex ^ across[edge]] && trail.isOpen(vertex, edge));
  }

  /** The node that `edge` has led to, with its onward edges: the most promising last, and a dead end first. */
  private branch(edge: number): { most: number; onward: number[]; edge: number } {
    const most = this.visit();
    if (most <= this.best.path.length) return { most, onward: [], edge };
    const head = this.path[this.path.length - 1];
    const ranked = this.onwardFrom(head).map((next) => [
      this.onwardFrom(head ^ this.trail.lists.across[next]).length || 2 ** 30,
      next,
    ]);
    return { most, onward: ranked.sort((a, b) => b[0] - a[0] || b[1] - a[1]).map(([, next]) => next), edge };
  }

  private readonly isLast = (vertex: number): boolean => {
    const { end, closed, lists } = this.question;
    if (vertex !== (end ?? vertex)) return false;
    const closing = closed ? lists.edgeBetween(vertex, this.path[0]) : -1;
    return !closed || (closing >= 0 && this.trail.isOpen(vertex, closing));
  };

  /** Offers the path if it may stop here, and returns a length that no path which begins with it passes. */
  private visit(): number {
    const { path, best, blocks } = this;
    const { end, closed, lists } = this.question;
    const head = path[path.length - 1];
    this.work += 1 + WORK_AN_EDGE * lists.edges.length;
    if (this.isLast(head) && (!closed || path.length >= SHORTEST_LOOP)) best.offer(path);
    if (head === end) return 0;
    let most = best.possible(path.length + blocks.chainFrom(head, this.isLast));
    const last = end ?? (closed ? path[0] : undefined);
    for (const flow of this.flows) {
      if (most <= best.path.length) break;
      const edges = flow.mostEdges(blocks.region, head, last);
      most = best.possible(Math.min(most, path.length + edges - Number(last === path[0])));
    }
    return most;
  }
}

/** `firsts` are where a path may begin if there is no opening. Each loop must pass one of them. */
export function* byBacktracking(question: PathQuestion, best: Incumbent, firsts: readonly number[] = []): Method {
  const { opening, closed } = question;
  const search = new Backtracking(question, best);
  const openings = opening.length > 0 ? [opening] : firsts.map((first) => [first]);
  if (opening.length === 0) best.limit(search.wholeBound());
  // A loop is sought only from the earliest of the firsts that it passes.
  const retire = ([first]: readonly number[]): void => {
    search.trail.isVisited[first] = Number(closed);
  };
  const bounds: number[] = [];
  for (const root of openings) {
    bounds.push(yield* search.after(root, () => search.rootBound()));
    retire(root);
  }
  search.trail.isVisited.fill(0);
  for (let at = bounds.length - 2; at >= 0; at--) bounds[at] = Math.max(bounds[at], bounds[at + 1]);
  for (const [at, root] of openings.entries()) {
    best.limit(bounds[at]);
    yield* search.after(root, () => search.search());
    retire(root);
  }
  best.limit(0);
}
