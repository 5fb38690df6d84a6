// On some boards nearly every move changes colour, and the few that do not are across a joined edge or by a link: a
// knight on a cylinder 5 wide is an example. The search is far better with colours, so it is first tried with a few of
// those moves required and the rest left out. Such a required move is a _bridge_, and gets a vertex of the other colour
// in its middle. This search can find a tour, but its failure proves nothing.

import { chequeringOf, gridOf } from "../../board/board-graph.js";
import type { Adjacency } from "../../graph/adjacency.js";
import { neighboursIn } from "../../graph/adjacency.js";
import type { Colouring } from "../../graph/colouring.js";
import { signOf } from "../../graph/colouring.js";
import type { Edge } from "../../graph/edge-set.js";
import type { Graph } from "../../graph/graph.js";
import type { Instance } from "../../instance/instance.js";
import type { Random } from "../../runtime/random.js";
import type { Query } from "./network.js";

/** The board's dark and light squares, for a graph without colours whose piece normally changes colour. */
export function roughColouringOf(graph: Graph): Colouring | undefined {
  const grid = gridOf(graph);
  return !graph.colouring && grid?.leaper.changesColour ? chequeringOf(grid) : undefined;
}

/** The instance with enough random bridges to balance its rough colouring. Undefined if too few are found. */
export function withBridges(instance: Instance, adjacency: Adjacency, random: Random): Query | undefined {
  const { graph, required, anchor, first } = instance;
  const colouring = roughColouringOf(graph) as Colouring;
  const isOdd = ([a, b]: Edge): boolean => colouring.of(a) === colouring.of(b);
  const lasts = instance.lasts && random.shuffled(instance.lasts).slice(0, 1);
  const ends = [first, lasts?.[0]].filter((end) => end !== undefined);
  const bridges = required.edges.filter(isOdd);
  const excessWith = (some: readonly Edge[]): number =>
    some.reduce((sum, [a]) => sum - signOf(colouring, a), colouring.excess);
  const endsExcess = ends.reduce((sum, end) => sum + signOf(colouring, end), 0);
  const allowed = anchor !== undefined ? [0] : [[-1, 0, 1], [0, endsExcess], [endsExcess / 2]][ends.length];

  const isBusy = new Set([...required.vertices(), ...ends]);
  const spare: Edge[] = [];
  const odd = Array.from(adjacency.vertices).flatMap((a) =>
    neighboursIn(adjacency, a).flatMap((b): Edge[] => (a < b && isOdd([a, b]) ? [[a, b]] : [])),
  );
  for (const edge of random.shuffled(odd)) {
    if (edge.some((square) => isBusy.has(square))) continue;
    for (const square of edge) isBusy.add(square);
    spare.push(edge);
  }
  let excess = excessWith(bridges);
  for (const edge of spare) {
    if (allowed.includes(excess)) break;
    if (signOf(colouring, edge[0]) !== Math.sign(excess - allowed[0])) continue;
    bridges.push(edge);
    excess -= signOf(colouring, edge[0]);
  }
  return allowed.includes(excess) ? { anchor, first, lasts, required, bridged: { colouring, bridges } } : undefined;
}
