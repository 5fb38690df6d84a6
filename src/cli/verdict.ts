// What the command line says of a search that gave no tour.

import type { FindResult, Problem } from "../index.js";
import { otherPiece } from "../notation/other-piece.js";
import { checkProblem, toInstance } from "../problem/check.js";
import { cluesOf } from "../rules/clues/clues.js";
import { MOST_SEARCHED } from "../solvers/two-factor/find.js";
import { hasOutputFile } from "./destination.js";
import { whyUnknown } from "./interrupt.js";
import { print } from "./output.js";

type NoTour = Exclude<FindResult, { status: "found" }>;

export function whyNoTour(result: NoTour, problem: Problem): string {
  if (result.status === "impossible") {
    const checked = checkProblem(problem);
    return `No tour (${result.reason.code}): ${result.reason.message}${otherPiece(checked.grid, cluesOf(checked))}.`;
  }
  if (toInstance(problem).graph.vertexCount <= MOST_SEARCHED) return whyUnknown();
  return "Unknown: no tour was built, and a board of over 5 million squares is too large to search for a proof.";
}

/** The file of --output was meant for a tour, and is left alone. */
export async function printNoTour(result: NoTour, problem: Problem): Promise<void> {
  await (hasOutputFile() ? console.error : print)(whyNoTour(result, problem));
}
