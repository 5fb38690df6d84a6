// Marks where a route's moves cross, or where it turns, and counts those places in the key.

import { edgesAlong } from "../../graph/edge-set.js";
import type { Point } from "../../graph/plane.js";
import { crossingFinder, crossingPoint } from "../../graph/plane.js";
import type { ShapeCost } from "../../tours/costs.js";
import { costName, toObjective } from "../../tours/costs.js";
import { grouped } from "../../words.js";
import type { Canvas } from "./canvas.js";
import { centreOf, disc } from "./canvas.js";
import type { KeyedLayer } from "./key.js";
import { NO_LAYER } from "./key.js";
import { pathOf } from "./markup.js";
import type { Route } from "./route.js";

export function drawHighlight(
  { grid, theme }: Canvas,
  { path, closed }: Route,
  cost: ShapeCost | undefined,
): KeyedLayer {
  if (cost === undefined) return NO_LAYER;
  const { points = [], ofTurn } = toObjective(grid, "minimize", cost);
  const moves = edgesAlong(closed ? [...path, path[0]] : path);
  const places: Point[] = [];
  const crossersOf = crossingFinder(points, ofTurn ? [] : moves);
  for (const [at, [from, to]] of moves.entries()) {
    const next = moves[closed ? (at + 1) % moves.length : at + 1];
    if (next && ofTurn?.(from, to, next[1])) places.push(centreOf(grid, to));
    for (const other of ofTurn ? [] : crossersOf(at)) {
      const [a, b, c, d] = [from, to, ...moves[other]].map((square) => points[square]);
      if (other > at) places.push(crossingPoint(a, b, c, d, centreOf(grid, from), centreOf(grid, to)));
    }
  }
  const ring = disc((ofTurn ? 10 : 3) + Math.min(8, Math.floor(Math.sqrt(path.length) / 6)));
  const rings = places.map(([x, y]) => `M${Number(x.toFixed(1))} ${Number(y.toFixed(1))}${ring}`);
  const style = {
    class: "highlight",
    fill: theme.highlight,
    "fill-opacity": 0.85,
    stroke: theme.ink,
    "stroke-width": 0.8,
  };
  return {
    markup: pathOf(rings, style),
    key: [{ colours: [theme.highlight], after: `${costName(cost)}: ${grouped(places.length)}` }],
  };
}
