import { numbering } from "../../board/path.js";
import type { Play } from "../../tours/read-tour.js";
import { cannotHold } from "../text.js";

export function* writeGrid({ grid, pennies, path }: Play): Generator<string> {
  if (pennies.length > 0) cannotHold("grid", "pennies, whose order is unknown", '"fen"');
  const numberAt = numbering(grid, path);
  const room = String(path.length).length;
  for (let rank = grid.height - 1; rank >= 0; rank--) {
    const cells: string[] = [];
    for (let square = rank * grid.width; cells.length < grid.width; square++) {
      cells.push((numberAt(square) ?? (grid.holes.has(square) ? "#" : ".")).padStart(room));
    }
    yield cells.join(" ") + (rank > 0 ? "\n" : "");
  }
}
