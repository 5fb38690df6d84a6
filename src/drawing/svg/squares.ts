import { squaresOf } from "../../board/grid.js";
import { colourOf, movesFrom } from "../../board/moves.js";
import type { Size } from "../../board/names.js";
import type { Canvas } from "./canvas.js";
import { CELL, centreOf, extentOf, stamped, tileOf } from "./canvas.js";
import { element, pathOf } from "./markup.js";

function gridLines({ width, height }: Size): string[] {
  const between = (extent: number): number[] => Array.from({ length: extent - 1 }, (_, at) => CELL * (at + 1));
  const upright = between(width).map((x) => `M${x} 0V${CELL * height}`);
  return upright.concat(between(height).map((y) => `M0 ${y}H${CELL * width}`));
}

/** A graph's edges, and over them its vertices. A hole has no edge. */
function drawGraph({ grid, theme }: Canvas, showsEdges: boolean): string[] {
  const { width, height } = extentOf(grid);
  const vertices = squaresOf(grid);
  const edges = (showsEdges ? vertices : []).flatMap((from) =>
    movesFrom(grid, from)
      .filter((to) => from < to && !grid.holes.has(to) && !grid.walls.has(from, to))
      .map((to) => `M${centreOf(grid, from).join(" ")} ${centreOf(grid, to).join(" ")}`),
  );
  return [
    element("rect", { class: "board", width: CELL * width, height: CELL * height }),
    pathOf(edges, { class: "edges", stroke: theme.faintInk, "stroke-width": 1, "stroke-opacity": 0.55 }),
    stamped(grid, vertices, tileOf(grid), { class: "vertices", fill: theme.squares[1], stroke: theme.faintInk }),
  ];
}

/** The dark squares of a rank are the dashes of one thick line, so the markup grows with the side and not the area. */
export function drawSquares(canvas: Canvas, showsEdges = true): string[] {
  const { grid, theme } = canvas;
  if (grid.named) return drawGraph(canvas, showsEdges);
  const { width, height } = grid;
  const ranks = Array.from({ length: height }, (_, rank) => {
    return `M${CELL * colourOf(grid, rank * width)} ${CELL * (height - rank - 0.5)}H${CELL * width}`;
  });
  return [
    element("rect", { class: "board", width: CELL * width, height: CELL * height, fill: theme.squares[1] }),
    pathOf(ranks, { stroke: theme.squares[0], "stroke-width": CELL, "stroke-dasharray": CELL }),
    theme.gridLines ? pathOf(gridLines(grid), { stroke: theme.gridLines, "stroke-width": 0.7 }) : "",
  ];
}

const CROSS = "m-6-6l12 12m0-12l-12 12";

export function drawHoles({ grid, theme }: Canvas): string[] {
  if (grid.holes.size === 0) return [];
  return [
    stamped(grid, grid.holes, tileOf(grid), { class: "holes", fill: theme.hole }),
    stamped(grid, grid.holes, CROSS, { stroke: "#ffffff", "stroke-opacity": 0.4 }),
  ];
}
