// One printed page, of puzzles or of their answers, as SVG whose unit is the millimetre.
import { squareCount } from "../../board/grid.js";
import { drawOneWayMoves, drawWalls } from "../svg/barriers.js";
import { CELL, extentOf } from "../svg/canvas.js";
import { drawCoordinates, drawFrame } from "../svg/margins.js";
import { element, escaped, group, ROOT, rounded, text, widthOf } from "../svg/markup.js";
import { marksOf } from "../svg/puzzle.js";
import { drawClues, drawLine, drawLinks, drawNumbers, drawWaypoints } from "../svg/route.js";
import { drawHoles, drawSquares } from "../svg/squares.js";
import { THEMES } from "../svg/theme.js";
import type { Entry, PageLayout } from "./layout.js";
import { AROUND, MARGIN, TEXT, TITLE_HEIGHT } from "./layout.js";

export interface SolvedEntry extends Entry {
  readonly solution: readonly number[];
  readonly difficulty: string | undefined;
}

export interface Page {
  readonly title: string;
  /** The index of its first puzzle. */
  readonly first: number;
  readonly showsAnswers: boolean;
}

const START = { "text-anchor": "start" };
const FONT = { title: 6, heading: 3.8, coordinates: 2.8 };
const NAME_WIDTH = 62;

const drawLines = (lines: readonly string[], x: number, top: number): string =>
  group(
    { class: "rules", ...START },
    lines.map((line, at) => text(line, x, top + TEXT.leading * (at + 0.5), TEXT.size)),
  );

/** In a picture's units. `side` is a square's on the page. */
function drawBoard({ problem, solution }: SolvedEntry, side: number, showsAnswer: boolean): string[] {
  const canvas = { grid: problem.grid, theme: THEMES.print };
  const route = { path: showsAnswer ? solution : [], length: solution.length, closed: problem.closed };
  const em = (Math.min(FONT.coordinates, 0.45 * side) * CELL) / side;
  const { clues, waypoints, isZip } = marksOf(problem);
  return [
    ...drawSquares(canvas),
    ...drawHoles(canvas),
    drawLinks(canvas),
    drawWalls(canvas, true),
    drawOneWayMoves(canvas, false),
    (isZip ? drawLine : drawNumbers)(canvas, route),
    drawClues(canvas, clues, route),
    drawWaypoints(canvas, waypoints, !isZip),
    drawFrame(canvas, 2 * em),
    drawCoordinates(canvas, em),
  ];
}

function drawPuzzle(entry: SolvedEntry, index: number, layout: PageLayout, { first, showsAnswers }: Page): string {
  const { columns, slot, sides, ownLines } = layout;
  const { grid } = entry.problem;
  const { width, height } = extentOf(grid);
  const { waypoints, isZip } = marksOf(entry.problem);
  const side = sides[index];
  const left = MARGIN + slot.width * ((index - first) % columns);
  const top = slot.top + slot.height * Math.floor((index - first) / columns) + AROUND.gap;
  const middle = left + (slot.width + AROUND.coordinates) / 2;
  const corner = [middle - (side * width) / 2, top + AROUND.heading];
  const heading = `Puzzle ${index + 1}: 1 to ${isZip ? waypoints.length : squareCount(grid)}${entry.difficulty ? `, ${entry.difficulty}` : ""}`;
  const size = Math.min(FONT.heading, (slot.width - AROUND.coordinates) / widthOf(heading));
  const transform = `translate(${corner.map(rounded).join(" ")}) scale(${(side / CELL).toFixed(4)})`;
  return group({ class: "puzzle" }, [
    text(heading, middle, top + AROUND.heading / 2 - 0.5, size),
    group({ transform, fill: "none" }, drawBoard(entry, side, showsAnswers)),
    drawLines(ownLines[index], left + AROUND.gap / 2, corner[1] + side * height + AROUND.coordinates),
  ]);
}

function drawTitle({ title, showsAnswers }: Page, right: number): string[] {
  const y = MARGIN + TITLE_HEIGHT / 3;
  const size = Math.min(FONT.title, (right - MARGIN - NAME_WIDTH - AROUND.gap) / widthOf(title));
  const heading = text(title, MARGIN, y, size, START);
  if (showsAnswers) return [heading, text("Answers", right, y, FONT.title, { "text-anchor": "end" })];
  const line = { x1: right - NAME_WIDTH + 11, x2: right, y1: y + 1.5, y2: y + 1.5 };
  return [
    heading,
    text("Name", right - NAME_WIDTH, y, TEXT.size, START),
    element("line", { ...line, stroke: THEMES.print.ink, "stroke-width": 0.2 }),
  ];
}

export function drawPage(entries: readonly SolvedEntry[], layout: PageLayout, page: Page): string {
  const { width, height } = layout.paper;
  const { title, first, showsAnswers } = page;
  const root = { ...ROOT, width: `${width}mm`, height: `${height}mm`, viewBox: `0 0 ${width} ${height}` };
  return element("svg", { ...root, fill: THEMES.print.ink }, [
    element("title", {}, escaped(showsAnswers ? `${title}: answers` : title)),
    element("rect", { width, height, fill: THEMES.print.paper }),
    group({ class: "heading" }, drawTitle(page, width - MARGIN)),
    drawLines(layout.sharedLines, MARGIN, MARGIN + TITLE_HEIGHT),
    ...entries.slice(first, first + layout.perPage).map((entry, at) => drawPuzzle(entry, first + at, layout, page)),
  ]);
}
