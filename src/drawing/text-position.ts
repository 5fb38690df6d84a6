import type { Grid } from "../board/grid.js";
import { namesOf } from "../board/names.js";
import { toGame } from "../board/position.js";
import type { Position } from "../board/types.js";
import type { CellMark } from "./text-board.js";
import { drawBoard } from "./text-board.js";

export const signOf = ({ leaper }: Grid): string => (leaper.name === "knight" ? "N" : "@");

/** A board with a sign for the piece, "o" for each penny, and any further marks. */
export function drawPosition(position: Position, marks: readonly CellMark[] = []): string {
  const { grid, pennies, path } = toGame(position);
  const visited = namesOf(grid, pennies.concat(path));
  return drawBoard(grid, [
    ...visited.map((square, at): CellMark => [square, at === visited.length - 1 ? signOf(grid) : "o"]),
    ...marks,
  ]);
}
