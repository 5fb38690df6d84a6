// What a caller points out on a board: pairs, marked squares, labels and weights.

import { standingIndex } from "../../board/grid.js";
import { isFlat } from "../../board/moves.js";
import { nameOf } from "../../board/names.js";
import type { Square } from "../../board/types.js";
import { KnightwiseError, refuse } from "../../error.js";
import type { Weight } from "../../tours/costs.js";
import type { Canvas } from "./canvas.js";
import { centreOf, disc, sizeToFit, stamped, tileOf, written } from "./canvas.js";
import { group, pathOf, text } from "./markup.js";
import { shapeOfMove, toMove } from "./moves.js";
import { haloOf } from "./theme.js";

export function drawPairs({ grid, theme }: Canvas, pairs: readonly (readonly [Square, Square])[]): string {
  if (pairs.length === 0) return "";
  const ends = Array.from(pairs, (pair) => toMove(grid, pair, "pair"));
  const links = ends.map(([a, b]) =>
    isFlat(grid) ? `M${centreOf(grid, a)} ${centreOf(grid, b)}` : shapeOfMove(grid, a, b).data,
  );
  return group({ class: "pairs" }, [
    pathOf(links, { stroke: theme.blue, "stroke-width": 3, "stroke-opacity": 0.8 }),
    stamped(grid, ends.flat(), disc(5), { fill: theme.blue }),
  ]);
}

export function drawMarked({ grid, theme }: Canvas, marked: readonly Square[]): string {
  if (marked.length === 0) return "";
  const squares = new Set(Array.from(marked, (square) => standingIndex(grid, square, "marked square")));
  return stamped(grid, squares, tileOf(grid, 2.5), {
    class: "marked",
    fill: theme.orange,
    "fill-opacity": 0.18,
    stroke: theme.orange,
    "stroke-width": 2.5,
    "stroke-linejoin": "round",
  });
}

export function drawLabels({ grid, theme }: Canvas, labels: Readonly<Record<Square, string>>): string {
  const texts = Object.entries(labels).map(([name, label]) => {
    const square = standingIndex(grid, name, "labelled square");
    if (typeof label !== "string") refuse("bad-option", `the label of ${nameOf(grid, square)}`, "a string", label);
    return written(grid, square, label, sizeToFit(label.length + 1));
  });
  return group({ class: "labels", fill: theme.ink, "font-weight": "bold", ...haloOf(theme) }, texts);
}

/** How far along its edge a weight may stand, best first. All are short of the middle: an arrow back has its own weight. */
const WEIGHT_PLACES = [0.4, 0.34, 0.46, 0.28, 0.22, 0.16];
/** A weight this far from the other edges cannot be taken for theirs. */
const CLEARANCE = 12;
/** Among more edges than this no place is clear. */
const MOST_AVOIDED = 100;

type Point = readonly number[];
type Edge = readonly Point[];

const along = ([[x, y], [toX, toY]]: Edge, share: number): Point => [x + share * (toX - x), y + share * (toY - y)];

function distanceTo(edge: Edge, [x, y]: Point): number {
  const [[fromX, fromY], [toX, toY]] = edge;
  const [dx, dy] = [toX - fromX, toY - fromY];
  const share = ((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy || 1);
  const [nearX, nearY] = along(edge, Math.min(1, Math.max(0, share)));
  return Math.hypot(x - nearX, y - nearY);
}

export function drawWeights({ grid, theme }: Canvas, weights: readonly Weight[]): string {
  if (weights.length > 0 && !grid.named) throw new KnightwiseError("unsupported", "weights are drawn only on a graph");
  const edges = Array.from(weights, (item): Edge => {
    if (!Number.isFinite(item?.[2])) refuse("bad-option", "each of weights", "two vertices and a number", item);
    return toMove(grid, [item[0], item[1]], "weighted edge").map((vertex) => centreOf(grid, vertex));
  });
  const avoided = edges.length > MOST_AVOIDED ? [] : edges;
  const texts = edges.map((edge, at) => {
    const others = avoided.filter((other) => other.some((end) => distanceTo(edge, end) > 1));
    const roomAt = (place: Point): number => Math.min(CLEARANCE, ...others.map((other) => distanceTo(other, place)));
    const places = WEIGHT_PLACES.map((share) => along(edge, share));
    const [x, y] = places.reduce((best, place) => (roomAt(place) > roomAt(best) ? place : best));
    return text(String(weights[at][2]), x, y, 11);
  });
  return group({ class: "weights", fill: theme.ink, ...haloOf(theme), "stroke-width": 4 }, texts);
}
