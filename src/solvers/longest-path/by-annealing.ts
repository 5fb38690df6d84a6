// Finds long paths, and proves nothing. It takes a stretch out of the path, and joins the two sides again by whichever of
// a few routes is longest once noise is added. An end that is free is let grow in the same way.

import type { Random } from "../../runtime/random.js";
import { Trail } from "./move-lists.js";
import type { Incumbent, Method, PathQuestion } from "./question.js";
import { SHORTEST_LOOP } from "./question.js";

const OPEN_END = -1;
/** The most vertices that a move takes out, the most that it gains, and the most nodes in its search for routes. */
const [MOST_CUT, MOST_GAINED, MOST_NODES] = [20, 8, 100];
/** The noise falls from the first to the second, in rounds of ever more moves. It is measured in vertices. */
const [HOTTEST, COLDEST] = [1, 0.5];
const FIRST_MOVES_A_VERTEX = 20;
const [SLICE_MOVES, WORK_A_MOVE] = [256, 4];

class Annealing {
  private readonly question: PathQuestion;
  private readonly random: Random;
  private readonly trail: Trail;
  /** A loop has its first vertex again at the end. */
  private path: number[] = [];
  /** Whether `path` is held from its last vertex to its first, which lets the first move too. */
  private isBackwards = false;
  // The search for a route: the vertices so far, the best route found with its score, and the nodes left.
  private readonly route: number[] = [];
  private chosen: number[] = [];
  private score = 0;
  private nodes = 0;
  private noise = 0;

  constructor(question: PathQuestion, random: Random) {
    this.question = question;
    this.random = random;
    this.trail = new Trail(question.lists);
  }

  get length(): number {
    return this.path.length - Number(this.question.closed);
  }

  adopt(path: readonly number[]): void {
    this.trail.layPath(this.path, -1);
    this.path = this.question.closed ? [...path, path[0]] : [...path];
    this.isBackwards = false;
    this.trail.layPath(this.path, 1);
  }

  answer(): number[] {
    return this.isBackwards ? this.path.toReversed() : this.path.slice(0, this.length);
  }

  /** Without an opening, a path has no first vertex to keep. */
  shift(): void {
    const { path, question } = this;
    if (question.opening.length > 0) return;
    if (!question.closed) {
      path.reverse();
      this.isBackwards = !this.isBackwards;
      return;
    }
    const cut = this.random.below(this.length);
    this.path = path.slice(cut, -1).concat(path.slice(0, cut + 1));
  }

  move(noise: number): void {
    const { path, trail, random, question } = this;
    const { opening, end, closed } = question;
    const isEndFree = end === undefined && !closed;
    const [first, last] = [Math.max(0, opening.length - 1), path.length - (closed && end !== undefined ? 2 : 1)];
    const from = first + random.below(last - first + 1);
    const to = Math.min(from + 1 + random.below(1 + random.below(MOST_CUT)), last + Number(isEndFree));
    if (to === from) return;
    const old = path.slice(from + 1, to);
    const lay = (inner: readonly number[], change: 1 | -1): void => {
      trail.layPath([path[from]].concat(inner, path[to] ?? []), change);
      trail.isVisited[path[from]] = trail.isVisited[path[to] ?? path[from]] = 1;
    };
    lay(old, -1);
    [this.chosen, this.nodes, this.noise] = [old, MOST_NODES, noise];
    this.score = this.scoreOf(old);
    this.explore(path[from], path[to] ?? OPEN_END, old.length + MOST_GAINED);
    if (closed && this.length - old.length + this.chosen.length < SHORTEST_LOOP) this.chosen = old;
    lay(this.chosen, 1);
    if (this.chosen !== old) path.splice(from + 1, old.length, ...this.chosen);
  }

  /** Adds noise of Gumbel's distribution, so that routes are chosen as a heat bath would choose them. */
  private scoreOf({ length }: readonly number[]): number {
    return length - this.noise * Math.log(-Math.log(this.random.fraction()));
  }

  private consider(): void {
    const score = this.scoreOf(this.route);
    if (score > this.score) [this.chosen, this.score] = [[...this.route], score];
  }

  private explore(vertex: number, target: number, room: number): void {
    const { trail, route } = this;
    const edges = trail.lists.edgesAt[vertex];
    if (target === OPEN_END) this.consider();
    const offset = this.random.next() >>> 8;
    for (let at = 0; at < edges.length; at++) {
      const edge = edges[(at + offset) % edges.length];
      const next = vertex ^ trail.lists.across[edge];
      if (!trail.isOpen(this.isBackwards ? next : vertex, edge)) continue;
      if (next === target) this.consider();
      if (trail.isVisited[next] || room === 0 || this.nodes-- <= 0) continue;
      trail.isVisited[next] = 1;
      trail.lay(edge, 1);
      route.push(next);
      this.explore(next, target, room - 1);
      route.pop();
      trail.lay(edge, -1);
      trail.isVisited[next] = 0;
    }
  }
}

/** It starts from the incumbent, and starts again from there whenever another method has improved that. */
export function* byAnnealing(question: PathQuestion, best: Incumbent, random: Random): Method {
  while (best.path.length === 0) yield SLICE_MOVES * WORK_A_MOVE;
  const annealing = new Annealing(question, random);
  // A long path takes too long to copy after every move.
  const stride = Math.ceil(question.graph.vertexCount / 200);
  let known = 0;
  for (let moves = FIRST_MOVES_A_VERTEX * question.graph.vertexCount; ; moves *= 2) {
    for (let made = 0; made < moves; made += SLICE_MOVES) {
      if (best.path.length > known) annealing.adopt(best.path);
      annealing.shift();
      const noise = HOTTEST + ((COLDEST - HOTTEST) * made) / moves;
      for (let left = SLICE_MOVES - 1; left >= 0; left--) {
        annealing.move(noise);
        if (left % stride === 0 && annealing.length > best.path.length) best.offer(annealing.answer());
      }
      known = best.path.length;
      yield SLICE_MOVES * WORK_A_MOVE;
    }
  }
}
