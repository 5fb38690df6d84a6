import { digitsOf, stepLabels } from "../../board/steps.js";
import type { Clue } from "../../rules/clues/clues.js";
import type { Play } from "../../tours/read-tour.js";
import { cannotHold } from "../text.js";

export function* writeGrid({ grid, pennies, path, clues = [] }: Play): Generator<string> {
  if (pennies.length > 0) cannotHold("grid", "pennies, whose order is unknown", '"fen"');
  const numberAt = stepLabels(grid, path, clues);
  const isShown = ({ square, place }: Clue, at: number): boolean =>
    numberAt(square) === String(place + 1) && place !== clues[at - 1]?.place && (path[place] ?? square) === square;
  if (!clues.every(isShown)) cannotHold("grid", "a number twice, or two on a square", '"json"');
  const room = digitsOf(path, clues);
  for (let rank = grid.height - 1; rank >= 0; rank--) {
    const cells: string[] = [];
    for (let square = rank * grid.width; cells.length < grid.width; square++) {
      cells.push((numberAt(square) ?? (grid.holes.has(square) ? "#" : ".")).padStart(room));
    }
    yield cells.join(" ") + (rank > 0 ? "\n" : "");
  }
}
