// The squares visited, in their order: as a line, or as numbers.

import type { Grid } from "../../board/grid.js";
import { isFlat } from "../../board/moves.js";
import { edgesAlong } from "../../graph/edge-set.js";
import type { Clue } from "../../rules/clues/clues.js";
import type { Animation } from "./animation.js";
import { drawArrowheads } from "./barriers.js";
import type { Canvas } from "./canvas.js";
import { centreOf, disc, sizeToFit, stamped, tileOf, written } from "./canvas.js";
import { element, group, pathOf } from "./markup.js";
import { LINK_STYLE, shapeOfMove } from "./moves.js";
import { along } from "./theme.js";

export interface Route {
  readonly path: readonly number[];
  /** How many squares a whole tour has. Colours are spread over it, so a route keeps them as it grows. */
  readonly length: number;
  readonly closed: boolean;
  readonly animation?: Animation;
}

/** What belongs to one place of a route. */
export const atPlace = ({ animation }: Route, place: number, markup: string): string =>
  animation ? animation.shownFrom(place, markup) : markup;

/** The line changes colour as it goes, which shows its direction, and on a large board its structure. */
const MOST_BANDS = 64;
/** Beyond this many squares a dot on each is only noise, and the line is thickened to stay visible. */
const MOST_DOTTED = 1024;

function drawMoves(grid: Grid, squares: readonly number[], stroke: string): string {
  if (squares.length < 2) return "";
  if (isFlat(grid))
    return element("polyline", { points: squares.map((square) => centreOf(grid, square)).join(" "), stroke });
  const shapes = edgesAlong(squares).map(([from, to]) => shapeOfMove(grid, from, to));
  const [leaps, links] = [false, true].map((isLink) =>
    shapes.flatMap((shape) => (shape.isLink === isLink ? shape.data : [])),
  );
  return pathOf(leaps, { stroke }) + pathOf(links, { ...LINK_STYLE, stroke });
}

/** Every link of the board, faintly, where no whole tour shows those that are used. */
export function drawLinks({ grid, theme }: Canvas): string {
  const arcs = grid.links.edges.map(([a, b]) => shapeOfMove(grid, a, b).data);
  const style = { ...LINK_STYLE, stroke: theme.faintInk, "stroke-width": 2, "stroke-linecap": "round" };
  return pathOf(arcs, style);
}

export function drawLine({ grid, theme }: Canvas, route: Route): string {
  const { path, length, closed, animation } = route;
  if (path.length === 0) return "";
  const points = closed ? [...path, path[0]] : path;
  const isDotted = length <= MOST_DOTTED;
  const movesEach = animation ? 1 : Math.ceil(length / MOST_BANDS);
  const colourAt = (at: number): string => along(theme.route, at / length);
  const bands: string[] = [];
  const dots: string[] = [];
  for (let at = 0; at < path.length; at += movesEach) {
    const squares = points.slice(at, at + movesEach + 1);
    const band = drawMoves(grid, squares, colourAt(at));
    bands.push(animation && band ? animation.traced(grid, at, band) : band);
    if (grid.barred.size > 0)
      dots.push(atPlace(route, at + 1, drawArrowheads(grid, edgesAlong(squares), colourAt(at))));
    if (!isDotted) continue;
    dots.push(atPlace(route, at, stamped(grid, path.slice(at, at + movesEach), disc(3.2), { fill: colourAt(at) })));
  }
  const radius = isDotted ? 7 : 16;
  const terminal = (name: string, at: number, fill: string): string =>
    stamped(grid, [path[at]], disc(radius), { class: name, fill, stroke: colourAt(at) });
  return group(
    { class: "line", "stroke-width": isDotted ? 2.2 : 6, "stroke-linecap": "round", "stroke-linejoin": "round" },
    [
      ...bands,
      // A thick line would bury the holes, which are drawn again in the colour that differs most from the squares'.
      isDotted ? "" : stamped(grid, grid.holes, tileOf(grid), { class: "holes", fill: theme.ink }),
      ...dots,
      path.length === length ? atPlace(route, length - 1, terminal("end", length - 1, theme.paper)) : "",
      terminal("start", 0, colourAt(0)),
    ],
  );
}

/** Numbers count from 1. The first square is tinted, and the last of a whole tour. */
export function drawNumbers({ grid, theme }: Canvas, route: Route): string {
  const { path, length } = route;
  if (path.length === 0) return "";
  const size = sizeToFit(String(length).length);
  const tint = (square: number, fill: string): string =>
    stamped(grid, [square], tileOf(grid), { fill, "fill-opacity": 0.35 });
  const numbered = path.length === length ? path : path.slice(0, -1);
  return group({ class: "numbers", fill: theme.ink }, [
    tint(path[0], theme.blue),
    path.length === length ? atPlace(route, length - 1, tint(path[length - 1], theme.orange)) : "",
    ...numbered.map((square, at) => atPlace(route, at, written(grid, square, String(at + 1), size))),
  ]);
}

/** A clue is a bold number on a disc, which sets it apart from a player's numbers and from the line under it. */
export function drawClues({ grid, theme }: Canvas, clues: readonly Clue[], { length }: Route): string {
  if (clues.length === 0) return "";
  const size = sizeToFit(Math.max(2, String(length).length + 0.5));
  const squares = clues.map(({ square }) => square);
  return group({ class: "clues", fill: theme.ink, "font-weight": "bold" }, [
    stamped(grid, squares, disc(16), { fill: theme.paper, stroke: theme.ink }),
    ...clues.map(({ square, place }) => written(grid, square, String(place + 1), size)),
  ]);
}

/** A waypoint is a light number on a dark disc. Where the squares have numbers of their own, it is small and in a corner. */
export function drawWaypoints({ grid, theme }: Canvas, waypoints: readonly number[], areSmall: boolean): string {
  const [radius, shift] = areSmall ? [7, -12] : [13, 0];
  const size = Math.min(1.25 * radius, (2.5 * radius) / String(waypoints.length).length ** 1.1);
  const transform = areSmall ? `translate(${shift} ${shift})` : undefined;
  const parts = waypoints.map((square, at) => written(grid, square, String(at + 1), size));
  return group({ class: "waypoints", fill: theme.paper, "font-weight": "bold", transform }, [
    ...(waypoints.length > 0 ? [stamped(grid, waypoints, disc(radius), { fill: theme.ink })] : []),
    ...parts,
  ]);
}
