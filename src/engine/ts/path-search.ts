// The twin of assembly/path-search.ts.

import type { PathSearchKernel } from "../types.js";
import { BipartiteSearch } from "./path-search/bipartite.js";
import { GeneralSearch } from "./path-search/general.js";

export function tsPathSearch(): PathSearchKernel {
  return (query) => (query.graph.isBipartite ? new BipartiteSearch(query) : new GeneralSearch(query));
}
