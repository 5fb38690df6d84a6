// Makes one-way moves into a plain graph, so that every solver takes them. Each square is split into an _entry_ and an
// _exit_, which a required edge joins, and a move leads from one square's exit to another's entry. A Hamiltonian path of
// that graph passes each entry just before its exit, and so makes every move in an allowed direction.
//
// The squares, the required moves and the dummy are _nodes_. Node n has the entry 2n and the exit 2n + 1. A required move
// has a node of its own, since it may be made either way. The _root_ is the anchor, or else a dummy that leads to every
// possible start and from every possible end. The split instance asks for a path from the root's exit to its entry.

import type { Edge } from "../../graph/edge-set.js";
import { EdgeSet } from "../../graph/edge-set.js";
import { ListGraph } from "../../graph/list-graph.js";
import type { Indices } from "../../graph/types.js";
import { UNCONSTRAINED } from "../../instance/demands.js";
import type { Instance } from "../../instance/instance.js";
import { compile, prefixOf, tourLength } from "../../instance/instance.js";
import { coloursAllowEnd } from "../../instance/parity.js";
import { freeWaypointsOf, withWaypoints } from "../../rules/through/rule.js";
import { memoized } from "../../runtime/remember.js";
import type { Relabelling } from "../branching/cycle-graph.js";
import type { Solver } from "../solver.js";

export const DIRECTED: Solver = {
  honours: ["oneWay", "through"],
  needs: "oneWay",
  fits: ({ graph }) => graph.vertexCount > 1,
};

const NO_SQUARE = -1;

export type SplitInstance = Instance & { readonly unsplit: Instance };

export class Split {
  /** Its tours stand for the parent's directed tours, one for one. */
  readonly instance: SplitInstance;
  /** Each node's square, or a negative number. */
  readonly squares: Int32Array;
  readonly root: number;
  readonly relabelling: Relabelling;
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
      whole: new ListGraph(lists.map((list) => list.sort((a, b) => a - b))),
      opening: [2 * root + 1],
      end: 2 * root,
      demanded: new EdgeSet(inner),
    };
    this.parent = parent;
    this.squares = Int32Array.from(nodes);
    this.root = root;
    // A path begins on the root's exit and finishes on its entry, so an anchor can be written first or last.
    const side = anchor !== undefined && anchor === end ? 0 : 1;
    this.relabelling = {
      lead: prefixOf(parent),
      labels: Int32Array.from(lists, (_, vertex) => ((vertex & 1) === side ? nodes[vertex >> 1] : NO_SQUARE)),
    };
    const split = compile(
      withWaypoints(
        demands,
        freeWaypointsOf(parent).flatMap((square) => [2 * nodeOf[square], 2 * nodeOf[square] + 1]),
      ),
    );
    this.instance = { ...split, unsplit: parent };
  }

  /** The parent's tour that a tour of the split instance stands for. */
  join(path: Indices): Indices {
    const { lead, labels } = this.relabelling;
    const tour = this.parent.graph.newIndices(tourLength(this.parent));
    tour.set(lead);
    for (let at = 0, to = lead.length; to < tour.length; at++)
      if (labels[path[at]] !== NO_SQUARE) tour[to++] = labels[path[at]];
    return tour;
  }
}

export const splitOf = /* @__PURE__ */ memoized((parent: Instance): Split => new Split(parent));
