import { colourOf } from "../../board/moves.js";
import type { Canvas } from "./canvas.js";
import { CELL, stamped, WHOLE_SQUARE } from "./canvas.js";
import { element } from "./markup.js";

/** The dark squares of a rank are the dashes of one thick line, so the markup grows with the side and not the area. */
export function drawSquares({ grid, theme }: Canvas): string[] {
  const { width, height } = grid;
  const ranks = Array.from({ length: height }, (_, rank) => {
    return `M${CELL * colourOf(grid, rank * width)} ${CELL * (height - rank - 0.5)}H${CELL * width}`;
  });
  return [
    element("rect", { class: "board", width: CELL * width, height: CELL * height, fill: theme.squares[1] }),
    element("path", { d: ranks.join(""), stroke: theme.squares[0], "stroke-width": CELL, "stroke-dasharray": CELL }),
  ];
}

const CROSS = "m-6-6l12 12m0-12l-12 12";

export function drawHoles({ grid, theme }: Canvas): string[] {
  if (grid.holes.size === 0) return [];
  return [
    element("path", { class: "holes", d: stamped(grid, grid.holes, WHOLE_SQUARE), fill: theme.hole }),
    element("path", { d: stamped(grid, grid.holes, CROSS), stroke: "#ffffff", "stroke-opacity": 0.4 }),
  ];
}
