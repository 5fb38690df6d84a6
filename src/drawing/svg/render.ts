import { squareCount, toGrid } from "../../board/grid.js";
import { pieceName } from "../../board/moves.js";
import { nameOf } from "../../board/names.js";
import { closesLoop } from "../../board/path.js";
import type { Game } from "../../board/position.js";
import type { Board, Position, Problem } from "../../board/types.js";
import { KnightwiseError, requireObject } from "../../error.js";
import { checkCall } from "../../problem/signature.js";
import type { TourData } from "../../tours/read-tour.js";
import { isTourData, toPlay } from "../../tours/read-tour.js";
import type { Tour } from "../../tours/tour.js";
import { toTour } from "../../tours/tour.js";
import { counted, grouped } from "../../words.js";
import { Animation, requireAnimatable } from "./animation.js";
import { drawOneWayMoves, drawWalls } from "./barriers.js";
import type { Canvas } from "./canvas.js";
import { drawHeatMap } from "./heat-map.js";
import { drawHighlight } from "./highlight.js";
import { drawLabels, drawMarked, drawPairs, drawWeights } from "./marks.js";
import { drawMoveCounts } from "./move-counts.js";
import type { DrawOptions, Style } from "./options.js";
import { RENDER_SVG } from "./options.js";
import { drawKnight, drawPennies } from "./pieces.js";
import { puzzleOf } from "./puzzle.js";
import type { Route } from "./route.js";
import { atPlace, drawClues, drawLine, drawLinks, drawNumbers, drawWaypoints } from "./route.js";
import { drawSheet } from "./sheet.js";
import { drawHoles, drawSquares } from "./squares.js";
import { drawSums } from "./sums.js";
import { THEMES } from "./theme.js";

/** A numbered board of this area is 17 MB of markup, which is about what a browser will open. */
const MAX_DRAWN_AREA = 250_000;

const MOST_DRAWN_EDGES = 100_000;

/** Looks at the size alone, so that nothing is spent on a board that will be refused. */
export function requireDrawable(board: Board): void {
  if (Math.max(board.graph?.edges?.length ?? 0, board.graph?.vertices?.length ?? 0) > MOST_DRAWN_EDGES)
    throw new KnightwiseError("too-large", "a picture takes a graph of at most 100,000 edges, and as many vertices");
  const { width, height } = toGrid({ width: board.width, height: board.height });
  if (width * height <= MAX_DRAWN_AREA) return;
  const message = `a picture takes at most 250,000 squares, such as 500x500, and ${width}x${height} has more`;
  throw new KnightwiseError("too-large", message);
}

function gameOf(subject: TourData | Position): Game {
  requireObject("bad-position", "the tour or position", subject);
  requireDrawable(subject);
  const play = toPlay(isTourData(subject) ? toTour(subject) : subject);
  return { ...play, path: Array.from(play.path) };
}

function drawVisits(canvas: Canvas, { pennies, path }: Game, route: Route, style: Style): string {
  if (style === "line") return drawLine(canvas, route);
  if (style === "numbers") return drawNumbers(canvas, route);
  const left = path.slice(0, -1);
  if (!route.animation) return drawPennies(canvas, pennies.concat(left));
  return left.map((square, place) => atPlace(route, place, drawPennies(canvas, [square]))).join("\n");
}

function drawPiece(canvas: Canvas, { path, length, closed, animation }: Route, style: Style): string {
  if (path.length === 0) return "";
  const stays = path.length < length || style === "pennies";
  const piece = drawKnight(canvas, path[closed && style === "line" ? 0 : path.length - 1]);
  if (animation) return animation.carried(canvas.grid, piece, stays);
  return stays ? piece : "";
}

function routeOf(
  { grid, pennies, path }: Game,
  style: Style,
  { animate, durationMs, highlight, finished }: DrawOptions,
  isLoop: boolean | undefined,
): Route {
  if (pennies.length > 0 && (animate || highlight || style !== "pennies")) {
    const message = `${animate ? "an animation" : highlight ? "a highlight" : `the style "${style}"`} needs the moves in order, and pennies do not give them`;
    throw new KnightwiseError("bad-position", message);
  }
  const length = (finished && path.length) || squareCount(grid);
  const mayClose = finished ? isLoop === true : isLoop !== false || !highlight;
  const closed = mayClose && path.length === length && closesLoop(grid, path);
  if (finished && isLoop && !closed) throw new KnightwiseError("bad-position", "these moves do not make a loop");
  if (!animate || path.length < 2) return { path, length, closed };
  requireAnimatable(path.length);
  const stops = closed && style === "line" ? [...path, path[0]] : path;
  return { path, length, closed, animation: new Animation(stops, durationMs) };
}

const SURFACE_NAMES = {
  plane: "board",
  cylinder: "cylinder",
  torus: "torus",
  mobius: "Möbius strip",
  klein: "Klein bottle",
};

function describe({ grid, pennies, path }: Game, { length, closed }: Route): string {
  const shape = grid.named
    ? `graph of ${grouped(grid.width)} vertices`
    : `${grid.width}x${grid.height} ${SURFACE_NAMES[grid.surface]}`;
  const board = `${shape}${grid.holes.size > 0 ? ` with ${counted(grid.holes.size, "hole")}` : ""}`;
  if (path.length === 0) return `The ${board}`;
  const piece = pieceName(grid);
  const [first, last] = [nameOf(grid, path[0]), nameOf(grid, path[path.length - 1])];
  if (path.length === length && length < squareCount(grid))
    return `A ${closed ? "loop" : "path"} of ${counted(length, "square")} on the ${board}, from ${first} to ${last}`;
  return path.length === length
    ? `${closed ? "A closed" : "An open"} ${grid.named ? "" : `${piece}'s `}tour of the ${board}, from ${first} to ${last}`
    : `${piece === "antelope" ? "An" : "A"} ${piece} on ${last} of the ${board}, with ${counted(length - pennies.length - path.length, "square")} left`;
}

/** A picture of a tour or a position, as an SVG document that needs no other file. There is no newline at the end. */
export function renderSvg(subject: Tour | TourData | Problem, options: DrawOptions = {}): string {
  checkCall(RENDER_SVG, subject, options);
  const game = gameOf(subject);
  const { grid, path } = game;
  const { clues, waypoints, isZip, lines, rules } = puzzleOf(subject, game, options.rules);
  const isTour = path.length === squareCount(grid) || (options.finished === true && path.length > 0);
  const {
    title = "",
    style = lines.length > 0 && !isZip
      ? "numbers"
      : isTour || isZip || (options.highlight && game.pennies.length === 0)
        ? "line"
        : clues.length > 0
          ? "numbers"
          : "pennies",
    theme = "light",
    coordinates = true,
    pixels,
  } = options;
  const route = routeOf(game, style, options, (subject as Problem).closed);
  const { starts = [], moveCounts = [], pairs = [], marked = [], labels = {}, weights = [] } = options;

  const canvas = { grid, theme: THEMES[theme] };
  const heatMap = drawHeatMap(canvas, starts);
  const weighted = drawMoveCounts(canvas, moveCounts);
  const highlight = drawHighlight(canvas, route, options.highlight);
  // A whole tour's line shows the moves that matter, and those that it does not make would only hide it.
  const showsMoves = !(isTour && style === "line") && moveCounts.length === 0;
  const areWaypointsSmall =
    starts.length > 0 || (style === "numbers" && path.length > 0) || (!isZip && (clues.length > 0 || rules.length > 0));
  const layers = [
    ...drawSquares(canvas, moveCounts.length === 0),
    ...drawHoles(canvas),
    heatMap.markup,
    weighted.markup,
    showsMoves ? drawLinks(canvas) : "",
    drawWalls(canvas, showsMoves),
    showsMoves || grid.named || moveCounts.length > 0 ? drawOneWayMoves(canvas, moveCounts.length > 0) : "",
    drawMarked(canvas, marked),
    drawPairs(canvas, pairs),
    // A crossing's mark is so small that the line would hide it. A turn's mark lies round the line's own dot.
    options.highlight === "crossings" ? "" : highlight.markup,
    drawVisits(canvas, game, route, style),
    options.highlight === "crossings" ? highlight.markup : "",
    drawClues(canvas, clues, route),
    isZip && path.length === 1 ? "" : drawPiece(canvas, route, style),
    drawWaypoints(canvas, waypoints, areWaypointsSmall),
    drawLabels(canvas, labels),
    drawWeights(canvas, weights),
  ];
  const hasWriting =
    style === "numbers" ||
    clues.length + waypoints.length + weights.length > 0 ||
    (grid.named !== undefined && coordinates) ||
    starts.some((row) => "count" in row) ||
    Object.keys(labels).length > 0;
  const description = describe(game, route) + (clues.length > 0 ? `, with ${counted(clues.length, "clue")}` : "");
  const key = [...heatMap.key, ...weighted.key, ...highlight.key];
  const overhang = drawSums(canvas, lines, route);
  return drawSheet(canvas, { layers, overhang, title, description, coordinates, key, rules, pixels, hasWriting });
}
