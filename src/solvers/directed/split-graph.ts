// Makes one-way moves into a plain graph, so that every solver takes them. Each square is split into an _entry_ and an
// _exit_, which a required edge joins, and a move leads from one square's exit to another's entry. A Hamiltonian path of
// that graph passes each entry just before its exit, and so makes every move in an allowed direction.
//
// The squares, the required moves and the dummy are _nodes_. Node n has the entry 2n and the exit 2n + 1. A required move
// has a node of its own, since it may be made either way. The _root_ is the anchor, or else a dummy that leads to every
// possible start and from every possible end. The split instance asks for a path from the root's exit to its entry.

import type { Edge } from "../../graph/edge-set.js";
import { EdgeSet, NO_EDGES } from "../../graph/edge-set.js";
import { Graph } from "../../graph/graph.js";
import type { Indices } from "../../graph/types.js";
import { UNCONSTRAINED } from "../../instance/demands.js";
import type { Instance } from "../../instance/instance.js";
import { compile, tourLength } from "../../instance/instance.js";
import { coloursAllowEnd } from "../../instance/parity.js";
import { freeWaypointsOf, withWaypoints } from "../../rules/through/rule.js";
import { memoized } from "../../runtime/remember.js";
import type { Batch } from "../batch.js";
import type { Solver } from "../solver.js";

export const DIRECTED: Solver = {
  honours: ["oneWay", "through"],
  needs: "oneWay",
  fits: ({ graph }) => graph.vertexCount > 1,
};

class SplitGraph extends Graph {
  private readonly lists: readonly number[][];

  constructor(lists: readonly number[][], holes: ReadonlySet<number> = new Set(), removed = NO_EDGES) {
    super(lists.length, holes, removed);
    this.lists = lists;
  }

  movesFrom(vertex: number): number[] {
    return this.lists[vertex];
  }

  nameOf(vertex: number): string {
    return String(vertex);
  }

  protected remade(holes: ReadonlySet<number>, removed: EdgeSet): Graph {
    return new SplitGraph(this.lists, holes, removed);
  }
}

const NO_SQUARE = -1;

/** Fills each tour from its place `first` on. Four at a time is faster, since V8 then checks the arrays less often. */
function copySquares(
  squares: Int32Array,
  paths: Indices,
  from: number,
  stride: number,
  tours: Indices,
  first: number,
  length: number,
): void {
  for (let start = 0; start < tours.length; start += length, from += stride) {
    let at = from;
    let to = start + first;
    for (; to + 3 < start + length; to += 4, at += 8) {
      const a = squares[paths[at] >> 1];
      const b = squares[paths[at + 2] >> 1];
      const c = squares[paths[at + 4] >> 1];
      const d = squares[paths[at + 6] >> 1];
      tours[to] = a;
      tours[to + 1] = b;
      tours[to + 2] = c;
      tours[to + 3] = d;
    }
    for (; to < start + length; to++, at += 2) tours[to] = squares[paths[at] >> 1];
  }
}

export class Split {
  /** Its tours stand for the parent's directed tours, one for one. */
  readonly instance: Instance;
  /** Each node's square, or a negative number. */
  readonly squares: Int32Array;
  readonly root: number;
  private readonly parent: Instance;

  constructor(parent: Instance) {
    const { graph, required, barred, anchor, first, lasts, end } = parent;
    // A required move's node comes just after its first square, which keeps a sweep's frontier narrow.
    const nodeOf = new Int32Array(graph.span);
    const nodes: number[] = [];
    for (const square of graph.nearOrder()) {
      nodeOf[square] = nodes.push(square) - 1;
      for (const other of required.at(square)) if (square < other) nodes.push(NO_SQUARE);
    }
    const root = anchor === undefined ? nodes.push(NO_SQUARE) - 1 : nodeOf[anchor];
    const lists = Array.from({ length: 2 * nodes.length }, (_, vertex) => (vertex >> 1 === root ? [] : [vertex ^ 1]));
    function lead(from: number, to: number): void {
      lists[2 * from + 1].push(2 * to);
      lists[2 * to].push(2 * from + 1);
    }
    const mayEnd = new Set(lasts ?? graph.vertices());
    for (const square of graph.vertices()) {
      const node = nodeOf[square];
      for (const other of graph.neighbours(square))
        if (!barred.has(square, other) && !required.has(square, other)) lead(node, nodeOf[other]);
      for (const [at, other] of required
        .at(square)
        .filter((each) => square < each)
        .entries()) {
        for (const [from, to] of [
          [square, other],
          [other, square],
        ]) {
          if (barred.has(from, to)) continue;
          lead(nodeOf[from], node + 1 + at);
          lead(node + 1 + at, nodeOf[to]);
        }
      }
      if (anchor !== undefined) continue;
      if (square === (first ?? square) && coloursAllowEnd(graph, square, end)) lead(root, node);
      if (mayEnd.has(square) && coloursAllowEnd(graph, square, first)) lead(node, root);
    }
    const inner = nodes.flatMap((_, node): Edge[] => (node === root ? [] : [[2 * node, 2 * node + 1]]));
    const demands = {
      ...UNCONSTRAINED,
      whole: new SplitGraph(lists.map((list) => list.sort((a, b) => a - b))),
      opening: [2 * root + 1],
      end: 2 * root,
      demanded: new EdgeSet(inner),
    };
    this.parent = parent;
    this.squares = Int32Array.from(nodes);
    this.root = root;
    this.instance = compile(
      withWaypoints(
        demands,
        freeWaypointsOf(parent).flatMap((square) => [2 * nodeOf[square], 2 * nodeOf[square] + 1]),
      ),
    );
  }

  /** The parent's tours that some tours of the split instance stand for. They are written in `room`, if that is large enough. */
  join({ count, length: splitLength, indices: paths }: Batch, room?: Indices): Batch {
    const { squares, parent } = this;
    const { prefix, anchor, end, graph } = parent;
    const length = tourLength(parent);
    const indices =
      room && room.length >= count * length ? room.subarray(0, count * length) : graph.newIndices(count * length);
    // A path begins on the root's exit and finishes on its entry, so an anchor can be read first or last.
    const offset = Number(anchor !== undefined && anchor === end);
    // Without the node of a required move, a tour's squares are evenly spaced once any dummy is passed.
    if (parent.required.size === 0) {
      copySquares(squares, paths, anchor === undefined ? 2 : offset, splitLength, indices, prefix.length, length);
    } else {
      for (let from = 0, to = 0; from < count * splitLength; from += splitLength) {
        to += prefix.length;
        for (let at = from + offset, last = to + graph.vertexCount; to < last; at += 2)
          if (squares[paths[at] >> 1] !== NO_SQUARE) indices[to++] = squares[paths[at] >> 1];
      }
    }
    for (let to = 0; to < indices.length && prefix.length > 0; to += length) indices.set(prefix, to);
    return { count, length, indices };
  }

  joinOne(path: Indices): Indices {
    return this.join({ count: 1, length: path.length, indices: path }).indices;
  }
}

export const splitOf = /* @__PURE__ */ memoized((parent: Instance): Split => new Split(parent));
