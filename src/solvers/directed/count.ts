import type { Instance } from "../../instance/instance.js";
import type { Counts, Wanted } from "../sweep/counts.js";
import { addTo, moveKey, newCounts } from "../sweep/counts.js";
import { splitOf } from "./split-graph.js";

/**
 * An instance's counts, from its split instance's. The edges of the dummy give the tours by their starts, if "ends" is
 * wanted, and otherwise by their last squares.
 */
export function joinedCounts(parent: Instance, wanted: Wanted, { total, byMove }: Counts): Counts {
  const { squares, root, instance } = splitOf(parent);
  const counts = { ...newCounts(), total };
  for (const [key, count] of byMove) {
    const vertices = [Math.floor(key / instance.graph.span), key % instance.graph.span];
    const [from, to] = (vertices[0] & 1 ? vertices : vertices.reverse()).map((vertex) => vertex >> 1);
    if (from === to) continue;
    if (squares[from] >= 0 && squares[to] >= 0)
      addTo(counts.byMove, moveKey(parent.graph.span, squares[from], squares[to]), count);
    else if (squares[root] < 0 && (wanted === "ends" ? from : to) === root)
      addTo(counts.byEnd, squares[from + to - root], count);
  }
  for (const [a, b] of parent.required.edges) addTo(counts.byMove, moveKey(parent.graph.span, a, b), total);
  return counts;
}
