// What a board's geometry alone rules out. These reasons look at no squares, so they serve a board of any size.

import { gridOf, plainKnightsGrid } from "../../board/board-graph.js";
import { isOuter } from "../../board/knight.js";
import { isFlat } from "../../board/moves.js";
import { namesOf } from "../../board/names.js";
import type { Instance } from "../../instance/instance.js";
import type { Reason } from "../../instance/reason.js";
import { listed } from "../../words.js";

export function keepsToOneColour({ whole }: Instance): Reason | undefined {
  const grid = gridOf(whole);
  const hasBoth = whole.vertexCount > Math.ceil(whole.span / 2);
  if (!grid || !hasBoth || !isFlat(grid) || grid.leaper.leaps.some(([a, b]) => (a + b) % 2 === 1)) return undefined;
  return {
    code: "disconnected",
    message: `the ${whole.pieceName()} never changes colour, so no move joins the dark squares to the light`,
  };
}

/** For the knight on a narrow board without holes. */
export function narrowness({ whole, opening, end, closed }: Instance): Reason | undefined {
  const grid = plainKnightsGrid(whole);
  if (!grid) return undefined;
  const { width, height, holes } = grid;
  const side = Math.min(width, height);
  if (holes.size > 0 || width * height <= 16) return undefined;
  const lines = width === side ? "ranks" : "files";
  if (side === 1) return { code: "disconnected", message: "the knight has no move on a board 1 square across" };
  if (side === 2) {
    const message = `on a board 2 squares across every move spans two ${lines}, so none joins the odd ${lines} to the even`;
    return { code: "disconnected", message };
  }
  if (side !== 4) return undefined;

  // Pósa's argument.
  const inner = [opening[0], end].filter((square) => square !== undefined && !isOuter(grid, square)) as number[];
  if (!closed && inner.length === 0) return undefined;
  const squares = namesOf(grid, inner);
  const premise =
    `half the squares are on the two outer ${width === side ? "files" : "ranks"}, and no move joins two of those; ` +
    "a tour that went from outer to inner and back at every move would meet outer squares of one colour only";
  const rule = closed
    ? "a closed tour has no other way"
    : `so both ends must be outer, and ${listed(squares)} ${squares.length > 1 ? "are" : "is"} not`;
  return { code: "bottleneck", message: `${premise}; ${rule}`, ...(closed ? {} : { squares }) };
}
