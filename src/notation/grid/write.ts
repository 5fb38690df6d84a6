import { squareCount } from "../../board/grid.js";
import { fileName } from "../../board/names.js";
import { digitsOf, stepLabels } from "../../board/steps.js";
import type { Clue } from "../../rules/clues/clues.js";
import { besideWaypoints, rulesLine } from "../rules-line.js";
import type { Written } from "../text.js";
import { cannotHold } from "../text.js";
import { SHORTEST_FLAT } from "./flat.js";

export function* writeGrid(written: Written): Generator<string> {
  const { grid, pennies, waypoints, clues = [], goals } = written;
  const path = waypoints ?? written.path;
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
  // A finished tour cannot be taken for another problem, so it stays a plain table of numbers.
  if (path.length === squareCount(grid)) return;
  // The letters of its files tell a strip from a flat list.
  if (Math.min(grid.width, grid.height) === 1 && grid.width * grid.height >= SHORTEST_FLAT) {
    yield `\n${Array.from({ length: grid.width }, (_, file) => fileName(file).padStart(room)).join(" ")}`;
  }
  yield rulesLine(grid, waypoints ? besideWaypoints(goals) : goals);
}
