// Once the order of the terminals is settled, any Hamiltonian cycle of what is left of the network is a tour. Where much
// is left, the branching search lists those a hundred times as fast as the search by legs would.

import type { Edge } from "../../graph/edge-set.js";
import { EdgeSet } from "../../graph/edge-set.js";
import { ListGraph } from "../../graph/list-graph.js";
import { UNCONSTRAINED } from "../../instance/demands.js";
import type { Instance } from "../../instance/instance.js";
import { compile, prefixOf } from "../../instance/instance.js";
import { freeWaypointsOf } from "../../rules/through/rule.js";
import type { Batch, Slices } from "../batch.js";
import { CycleGraph } from "../branching/cycle-graph.js";
import { searchCycles } from "../branching/list.js";
import type { Work } from "../branching/search.js";
import type { CycleMerging } from "../two-factor/cycle-merging.js";
import { IN, OUT } from "../two-factor/propagator.js";

/** Turns round each tour whose waypoints run backwards. Its prefix and any anchor stay where they are. */
function orient(
  { count, length, indices }: Batch,
  { prefix, anchor, end }: Instance,
  waypoints: readonly number[],
): void {
  const first = prefix.length + Number(anchor !== undefined && anchor !== end);
  const last = length - 1 - Number(anchor !== undefined && anchor === end);
  for (let from = 0; from < count * length; from += length) {
    let at = from + first;
    while (indices[at] !== waypoints[0] && indices[at] !== waypoints[1]) at++;
    if (indices[at] === waypoints[0]) continue;
    for (let low = from + first, high = from + last; low < high; low++, high--) {
      const square = indices[low];
      indices[low] = indices[high];
      indices[high] = square;
    }
  }
}

/** The instance's tours that keep to a search's choices. `root` is the vertex of the first terminal. */
export function* completions(
  instance: Instance,
  { network, propagator }: CycleMerging,
  root: number,
  work: Omit<Work, "writes">,
): Slices {
  const { near, across, degrees, adjacency, isSplit } = network;
  const lists = Array.from(degrees, (): number[] => []);
  const taken: Edge[] = [];
  for (const [edge, state] of propagator.states.entries()) {
    const [a, b] = [near[edge], near[edge] ^ across[edge]];
    if (state === OUT) continue;
    lists[a].push(b);
    lists[b].push(a);
    if (state === IN) taken.push([a, b]);
  }
  const whole = new ListGraph(lists.map((list) => list.sort((a, b) => a - b)));
  const ends = instance.anchor !== undefined && instance.anchor === instance.end ? { end: root } : { opening: [root] };
  const rest = compile({ ...UNCONSTRAINED, ...ends, whole, closed: true, demanded: new EdgeSet(taken) });
  if (rest.contradiction) return;
  // A split network's square is written at its entry.
  const labels = degrees.map((_, vertex) => (isSplit && vertex & 1 ? -1 : (adjacency.vertices[vertex] ?? -1)));
  const relabelling = { labels, lead: prefixOf(instance) };
  const request = { engine: work.request.engine, undirected: true };
  const waypoints = freeWaypointsOf(instance);
  for (const slice of searchCycles(new CycleGraph(rest), { ...work, request, writes: true, relabelling })) {
    orient(slice, instance, waypoints);
    yield { count: slice.count, length: slice.length, indices: slice.indices };
  }
}
