// Walls and one-way moves.

import type { Grid } from "../../board/grid.js";
import { landing } from "../../board/moves.js";
import type { Edge } from "../../graph/edge-set.js";
import type { Canvas } from "./canvas.js";
import { CELL, centreOf, VERTEX_RADIUS } from "./canvas.js";
import { group, pathOf, rounded } from "./markup.js";
import { shapeOfMove } from "./moves.js";

const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/** The sides of one square that it shares with another, also across a joined edge, as path data. */
function sidesBetween(grid: Grid, square: number, other: number): string[] {
  const [x, y] = centreOf(grid, square);
  return SIDES.filter(([files, ranks]) => !grid.named && landing(grid, square, files, ranks) === other).map(
    ([files, ranks]) =>
      `M${x + (CELL * (files || -1)) / 2} ${y - (CELL * (ranks || 1)) / 2}${files ? "v" : "h"}${CELL}`,
  );
}

/** Whether a wall stands between neighbours, where a picture shows it as a thick line. */
export const isSideWall = (grid: Grid, [a, b]: Edge): boolean => sidesBetween(grid, a, b).length > 0;

/** A point so far back along a move from its end, and so far to one side. */
function placesOn(grid: Grid, [from, to]: Edge): (back: number, aside?: number) => string {
  const [[x, y], [across, down]] = [centreOf(grid, to), shapeOfMove(grid, from, to).heading];
  const unit = Math.hypot(across, down) || 1;
  return (back, aside = 0) =>
    `${rounded(x - (back * across + aside * down) / unit)} ${rounded(y - (back * down - aside * across) / unit)}`;
}

/** How far from the centre of a square the line of a barrier stops, which leaves room for a number. */
const clearanceOn = ({ named }: Grid): number => (named ? VERTEX_RADIUS + 1 : 13);

function lineOf(grid: Grid, move: Edge): string {
  const { data, length } = shapeOfMove(grid, ...move);
  const placeAt = placesOn(grid, move);
  return length === undefined ? data : `M${placeAt(length - clearanceOn(grid))} ${placeAt(clearanceOn(grid))}`;
}

/** A wall between neighbours is a thick line. If `showsAll`, any other is a dashed move with a bar across it. */
export function drawWalls({ grid, theme }: Canvas, showsAll: boolean): string {
  const sides = new Set(
    grid.walls.edges.flatMap(([a, b]) => [...sidesBetween(grid, a, b), ...sidesBetween(grid, b, a)]),
  );
  const others = showsAll ? grid.walls.edges.filter((wall) => !isSideWall(grid, wall)) : [];
  const bars = others.map((wall) => {
    const [placeAt, { length = CELL }] = [placesOn(grid, wall), shapeOfMove(grid, ...wall)];
    return `M${placeAt(length / 2, -6)} ${placeAt(length / 2, 6)}`;
  });
  const parts = [
    pathOf([...sides], { "stroke-width": 5 }),
    pathOf(
      others.map((wall) => lineOf(grid, wall)),
      { stroke: theme.faintInk, "stroke-dasharray": "2 3" },
    ),
    pathOf(bars, { "stroke-width": 3 }),
  ];
  return group({ class: "walls", stroke: theme.ink, "stroke-linecap": "round" }, parts.filter(Boolean));
}

const ARROWHEAD = { length: 9, halfWidth: 4 };

/** The head of an arrow on each of these moves that can be made only one way. */
export function drawArrowheads(grid: Grid, moves: readonly Edge[], fill: string): string {
  const tip = clearanceOn(grid) - 1;
  const heads = moves
    .filter(([from, to]) => grid.barred.has(to, from))
    .map((move) => {
      const [placeAt, base] = [placesOn(grid, move), tip + ARROWHEAD.length];
      return `M${placeAt(tip)} ${placeAt(base, ARROWHEAD.halfWidth)} ${placeAt(base, -ARROWHEAD.halfWidth)}z`;
    });
  return pathOf(heads, { class: "arrowheads", fill });
}

/** Every one-way move as an arrow. Where its line is drawn already, as a graph's edge is, it needs only a head. */
export function drawOneWayMoves({ grid, theme }: Canvas, hasLines: boolean): string {
  const moves = grid.barred.missingReverses();
  const lines = hasLines || grid.named ? [] : moves.map((move) => lineOf(grid, move));
  const parts = [
    pathOf(lines, { stroke: theme.faintInk, "stroke-width": 1.3 }),
    drawArrowheads(grid, moves, theme.faintInk),
  ];
  return group({ class: "one-way" }, parts.filter(Boolean));
}
