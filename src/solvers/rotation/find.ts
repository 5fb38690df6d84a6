// Finds a tour by Posa's rotations. A path grows until its end is stuck. The end then takes an edge to an earlier vertex,
// which gives up its own next edge, and so the rest of the path turns round and has a new end:
//
//   a - b - c - d - e   with the edge e-b becomes   a - b - e - d - c
//
// If that edge is forced, the earlier vertex gives up the edge before it instead. That leaves a loop, which the path takes
// in again at another place: a _double rotation_. The new end is soon beside a vertex that is left, or at last beside the first one. This proves nothing, but on a graph
// without a shape it is far quicker than merging cycles, which needs short cycles that lie side by side.

import type { Indices } from "../../graph/types.js";
import { fixedSquares } from "../../instance/demands.js";
import type { Instance } from "../../instance/instance.js";
import { compile, reverseTour, tourAlong } from "../../instance/instance.js";
import type { Budget } from "../../runtime/budget.js";
import { unlessSpent } from "../../runtime/budget.js";
import { Random } from "../../runtime/random.js";
import { CycleGraph } from "../branching/cycle-graph.js";
import { NO_SYMMETRY } from "../branching/symmetry-plan.js";
import { Tree } from "../branching/tree.js";
import type { Finder } from "../solver.js";
import { isTour } from "../solver.js";

const NOWHERE = -1;
/** One rotation in so many is replaced by a change of ends, since one end may be shut in. */
const ROTATIONS_A_SWAP = 1024;

/** When both ends seem shut in, the path drops some vertices and grows again. */
const PATIENCE = 3;
const MOST_DROPPED = 20;

class RotatingPath {
  readonly path: Int32Array;
  private length = 0;
  /** A second rotation about the same vertex would only undo the first. */
  private lastPivot = NOWHERE;
  private readonly places: Int32Array;
  /** Each vertex's partners by the edges that every tour has, and its neighbours by the others that a tour may have. */
  private readonly forced: number[][];
  private readonly open: number[][];
  /** How many of a vertex's open neighbours are not on the path. */
  private readonly exits: Int32Array;
  private readonly random: Random;

  constructor({ graph, paths }: Tree, random: Random) {
    this.path = new Int32Array(graph.size);
    this.places = new Int32Array(graph.size).fill(NOWHERE);
    this.forced = graph.neighbours.map(() => []);
    for (const [a, b] of paths.edges()) {
      this.forced[a].push(b);
      this.forced[b].push(a);
    }
    this.open = graph.neighbours.map((_, vertex) => paths.movesOf(vertex));
    this.exits = Int32Array.from(this.open, ({ length }) => length);
    this.random = random;
    this.append(paths.order[random.below(paths.visibleCount)]);
  }

  /** Whether the path became a Hamiltonian cycle within so many rotations. */
  close(rotations: number, budget: Budget): boolean {
    const { path, open, exits, places } = this;
    for (let idle = 0; rotations > 0; budget.tick(16 + (this.length >> 6))) {
      const end = path[this.length - 1];
      const isWhole = this.length === path.length;
      if (isWhole && open[end].includes(path[0])) return true;
      if (exits[end] > 0) {
        this.append(
          open[end].reduce(
            (best, next) => (places[next] === NOWHERE && !(exits[best] <= exits[next]) ? next : best),
            NOWHERE,
          ),
        );
        [this.lastPivot, idle] = [NOWHERE, 0];
        continue;
      }
      // The fewer vertices are left, the longer it takes to come upon one.
      if (++idle * (path.length - this.length + 1) > PATIENCE * path.length) {
        this.shorten(1 + this.random.below(MOST_DROPPED));
        idle = 0;
      }
      if (--rotations % ROTATIONS_A_SWAP !== 0 && this.rotate()) continue;
      this.lastPivot = NOWHERE;
      this.reverse(0, this.length);
    }
    return false;
  }

  /** Gives the path another end: one that can go on, if there is one. False if there is no way to. */
  private rotate(): boolean {
    const { path, places, open, forced, exits, length } = this;
    const [end, isWhole] = [path[length - 1], length === path.length];
    // The end takes an edge to `pivot`. A double rotation also cuts the loop that this makes, just before `cut`.
    let [pivot, cut, isForwards, choices] = [NOWHERE, NOWHERE, false, 0];
    const offer = (via: number, at: number, newEnd: number): void => {
      if (choices < 0) return;
      const goesOn = isWhole ? open[path[newEnd]].includes(path[0]) : exits[path[newEnd]] > 0;
      choices = goesOn ? -1 : choices + 1;
      if (goesOn || this.random.below(choices) === 0) [pivot, cut, isForwards] = [via, at, newEnd < at];
    };
    const mayCut = (at: number): boolean => !forced[path[at]].includes(path[at - 1]);
    for (const via of open[end]) {
      const place = places[via];
      if (via === this.lastPivot || place === NOWHERE || place === length - 2) continue;
      if (mayCut(place + 1)) offer(via, NOWHERE, place + 1);
      else if (place > 0 && mayCut(place)) {
        for (const other of open[path[place - 1]]) {
          const at = places[other];
          if (at > place && mayCut(at)) offer(via, at, at - 1);
          if (at > place && at < length - 1 && mayCut(at + 1)) offer(via, at + 1, at + 1);
        }
      }
    }
    if (pivot === NOWHERE) return false;
    const from = places[pivot];
    this.lastPivot = cut === NOWHERE ? pivot : path[isForwards ? cut : cut - 1];
    if (cut === NOWHERE) this.reverse(from + 1, length);
    else {
      this.reverse(from, cut);
      this.reverse(cut, length);
      if (isForwards) this.reverse(from, length);
    }
    return true;
  }

  /** Drops at least so many vertices from the end, but no part of a forced path without the rest. */
  private shorten(count: number): void {
    const { path, forced } = this;
    let kept = this.length - count;
    while (kept > 0 && forced[path[kept]].includes(path[kept - 1])) kept--;
    while (kept > 0 && this.length > kept) {
      const vertex = path[--this.length];
      this.places[vertex] = NOWHERE;
      for (const other of this.open[vertex]) this.exits[other]++;
    }
  }

  private reverse(from: number, to: number): void {
    const { path, places } = this;
    for (let last = to - 1; from < last; from++, last--) {
      const vertex = path[from];
      path[from] = path[last];
      path[last] = vertex;
      places[path[from]] = from;
      places[vertex] = last;
    }
  }

  /** Adds a vertex, and those that forced edges lead on to. */
  private append(first: number): void {
    for (let vertex: number | undefined = first; vertex !== undefined; ) {
      this.places[vertex] = this.length;
      this.path[this.length++] = vertex;
      for (const other of this.open[vertex]) this.exits[other]--;
      vertex = this.forced[vertex].find((next) => this.places[next] === NOWHERE);
    }
  }
}

/** The instance's tour that a cycle of its cycle graph stands for. */
function tourOf({ instance, root, hasDummy, squares }: CycleGraph, cycle: Int32Array): Indices {
  const from = cycle.indexOf(root) + Number(hasDummy);
  const path = Int32Array.from(squares, (_, at) => squares[cycle[(from + at) % cycle.length]]);
  const { first, lasts } = instance;
  const isBackwards = first === undefined ? lasts?.[0] === path[0] : first !== path[0];
  return tourAlong(instance, isBackwards ? path.reverse() : path);
}

function rotate(instance: Instance, rotations: number, random: Random, budget: Budget): Indices | "none" | "unknown" {
  const tree = new Tree(new CycleGraph(instance), NO_SYMMETRY);
  if (!tree.root) return "none";
  // The other methods are as quick where forced edges settle the whole tour.
  if (tree.paths.isWhole) return "unknown";
  const path = new RotatingPath(tree, random);
  return path.close(rotations, budget) ? tourOf(tree.graph, path.path) : "unknown";
}

/** A free end may be anywhere, so it leaves no edge forced. A cycle has forced edges, and serves as a path too. */
function findPath(instance: Instance, rotations: number, random: Random, budget: Budget): Indices | "none" | "unknown" {
  if (!instance.closed && fixedSquares(instance).length <= 1) {
    const loop = compile({ ...instance, closed: true });
    const cycle = loop.contradiction ? "none" : rotate(loop, rotations, random, budget);
    for (let turns = 0; isTour(cycle) && turns < 2; turns++, reverseTour(loop, cycle))
      if (!instance.required.has(cycle[0], cycle[cycle.length - 1])) return cycle;
  }
  return rotate(instance, rotations, random, budget);
}

/** A rotation takes time in proportion to the path. */
const VERTICES = { least: 65, most: 200_000 };

export const rotationFinder = (rotationsAVertex: number): Finder => ({
  fits: ({ graph }) =>
    !graph.hasShape() && !graph.colouring && graph.vertexCount >= VERTICES.least && graph.vertexCount <= VERTICES.most,
  find: (instance, { seed = 0 }, budget) =>
    unlessSpent(() =>
      findPath(
        instance,
        rotationsAVertex * instance.graph.vertexCount,
        new Random(`${seed} ${rotationsAVertex}`),
        budget,
      ),
    ),
});
