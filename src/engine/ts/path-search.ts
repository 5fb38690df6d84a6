// The twin of assembly/path-search.ts.

import type { BitboardGraph } from "../../graph/bitboard.js";
import { sizeAt } from "../../graph/bits.js";
import type { PathSearchKernel } from "../types.js";
import { BipartiteSearch } from "./path-search/bipartite.js";
import { GeneralSearch } from "./path-search/general.js";

export function tsPathSearch(): PathSearchKernel {
  const isSparse = ({ vertices, adjacency }: BitboardGraph): boolean =>
    vertices.every((vertex) => sizeAt(adjacency, 2 * vertex) <= 9);
  return (query) =>
    query.graph.isBipartite && isSparse(query.graph) ? new BipartiteSearch(query) : new GeneralSearch(query);
}
