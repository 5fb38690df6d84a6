// What can be told of magic lines without a search.

import type { MagicLines } from "../../board/types.js";
import type { Colouring } from "../../graph/colouring.js";
import type { Graph } from "../../graph/graph.js";
import type { Reason } from "../../instance/reason.js";
import { counted, grouped } from "../../words.js";
import type { Line } from "./lines.js";
import { linesOf } from "./lines.js";

/** If every move changes colour, the odd steps are all on one colour, and so each line's sum is known to be odd or even. */
function parityClash(colouring: Colouring, lines: readonly Line[]): string | undefined {
  const oddColours = [0, 1].filter((colour) => colouring.excess * (1 - 2 * colour) >= 0);
  const faults = oddColours.map((colour) => {
    const oddSteps = ({ squares }: Line): number => squares.filter((square) => colouring.of(square) === colour).length;
    const line = lines.find((each) => (oddSteps(each) + each.sum) % 2 === 1);
    return (
      line &&
      `with the odd steps on the ${colouring.names[colour]} squares, ${line.name} has ${counted(oddSteps(line), "odd step")}, and cannot add up to ${grouped(line.sum)}`
    );
  });
  return faults.every(Boolean) ? `every move changes colour; ${faults.join("; ")}${colouring.footnote}` : undefined;
}

/** Why the lines cannot have one sum, whatever the tour. */
export function imbalanceIn(graph: Graph, which: MagicLines): Reason | undefined {
  const { vertexCount, colouring } = graph;
  const lines = linesOf(graph, which);
  const because = (message: string | undefined): Reason | undefined =>
    message ? { code: "magic", message } : undefined;
  for (const { family, name, squares, sum } of lines) {
    const { length } = squares;
    if (!Number.isInteger(sum)) {
      const count = lines.filter((line) => line.family === family).length;
      return because(
        `the steps add up to ${grouped((vertexCount * (vertexCount + 1)) / 2)}, which ${count} ${family} cannot share equally`,
      );
    }
    if (2 * sum < length * (length + 1) || 2 * sum > length * (2 * vertexCount + 1 - length))
      return because(`${name} has ${counted(length, "square")}, whose steps cannot add up to ${grouped(sum)}`);
  }
  return colouring && !colouring.isDisconnected ? because(parityClash(colouring, lines)) : undefined;
}
