// What the command line says of a search that gave no tour.

import type { FindResult, Problem } from "../index.js";
import { toInstance } from "../problem/check.js";
import { MOST_SEARCHED } from "../solvers/two-factor/find.js";

export function whyNoTour(result: Exclude<FindResult, { status: "found" }>, problem: Problem): string {
  if (result.status === "impossible") return `No tour (${result.reason.code}): ${result.reason.message}.`;
  if (toInstance(problem).graph.vertexCount <= MOST_SEARCHED)
    return "Unknown: the search ran out of time. Raise --timeout.";
  return "Unknown: no tour was built, and a board of over 5 million squares is too large to search for a proof.";
}
