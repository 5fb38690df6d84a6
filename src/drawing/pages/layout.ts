// Where things go on a printed page. Lengths are in millimetres.

import { KnightwiseError } from "../../error.js";
import type { CheckedProblem } from "../../problem/check.js";
import { counted } from "../../words.js";
import { extentOf } from "../svg/canvas.js";
import { wrapped } from "../svg/margins.js";

const PAPERS = { a4: { width: 210, height: 297 }, letter: { width: 215.9, height: 279.4 } };
export type Paper = keyof typeof PAPERS;
export const PAPER_NAMES = /* @__PURE__ */ Object.keys(PAPERS) as Paper[];

/** Clear of what a printer cannot reach. */
export const MARGIN = 15;
export const TITLE_HEIGHT = 11;
/** Of the rules: their font size, and the height of a line. */
export const TEXT = { size: 3.3, leading: 4.6 };
/** Round each board: its heading above, its coordinates to the left and below, and the space between boards. */
export const AROUND = { heading: 6.5, coordinates: 5, gap: 4 };
/** A square's side. A pencil needs `roomy`, and below `least` not even print can be read. */
const SIDE = { least: 4, roomy: 9, most: 18 };
export const MOST_PER_PAGE = 24;
const USUAL_PER_PAGE = [6, 4, 2, 1];

/** What decides how much room a puzzle takes. */
export interface Entry {
  readonly problem: CheckedProblem;
  readonly rules: readonly string[];
}

export interface PageLayout {
  readonly paper: { readonly width: number; readonly height: number };
  /** The lines of the rules that every puzzle has, which go at the top. */
  readonly sharedLines: readonly string[];
  /** For each puzzle, those of its other rules, which go under its board. */
  readonly ownLines: readonly (readonly string[])[];
  readonly perPage: number;
  readonly columns: number;
  /** The first puzzle's place; the others are as large. */
  readonly slot: { readonly top: number; readonly width: number; readonly height: number };
  /** For each puzzle, the side of its squares. */
  readonly sides: readonly number[];
}

const linesOf = (rules: readonly string[], width: number): string[] =>
  rules.flatMap((rule) => [...wrapped(rule, width / TEXT.size)]);

function layoutIn(entries: readonly Entry[], name: Paper, perPage: number, columns: number): PageLayout {
  const paper = PAPERS[name];
  const shared = entries[0].rules.filter((rule) => entries.every(({ rules }) => rules.includes(rule)));
  const sharedLines = linesOf(shared, paper.width - 2 * MARGIN);
  const top = MARGIN + TITLE_HEIGHT + TEXT.leading * sharedLines.length;
  const width = (paper.width - 2 * MARGIN) / columns;
  const height = (paper.height - MARGIN - top) / Math.ceil(perPage / columns);
  const ownLines = entries.map(({ rules }) =>
    linesOf(
      rules.filter((rule) => !shared.includes(rule)),
      width - AROUND.gap,
    ),
  );
  const sides = entries.map(({ problem: { grid } }, at) => {
    const beside = AROUND.coordinates + AROUND.gap;
    const room = height - beside - AROUND.heading - TEXT.leading * ownLines[at].length;
    const extent = extentOf(grid);
    return Math.min(SIDE.most, (width - beside) / extent.width, room / extent.height);
  });
  return { paper, sharedLines, ownLines, perPage, columns, slot: { top, width, height }, sides };
}

const leastSide = ({ sides }: PageLayout): number => sides.reduce((least, side) => Math.min(least, side));

/** More would leave a heading no room. */
const MOST_COLUMNS = 4;

function bestLayout(entries: readonly Entry[], paper: Paper, perPage: number): PageLayout {
  return Array.from({ length: Math.min(perPage, MOST_COLUMNS) }, (_, at) =>
    layoutIn(entries, paper, perPage, at + 1),
  ).reduce((best, layout) => (leastSide(layout) > leastSide(best) ? layout : best));
}

/** By default, as many to a page as leave room to write. */
export function layOut(entries: readonly Entry[], paper: Paper, perPage: number | undefined): PageLayout {
  const layouts = (perPage === undefined ? USUAL_PER_PAGE : [perPage]).map((each) => bestLayout(entries, paper, each));
  const layout = layouts.find((each) => leastSide(each) >= SIDE.roomy) ?? (layouts.at(-1) as PageLayout);
  if (leastSide(layout) >= SIDE.least) return layout;
  const { width, height, named } = entries[layout.sides.indexOf(leastSide(layout))].problem.grid;
  const size = named ? `${width} vertices` : `${width}x${height}`;
  const message = `a page has no room for ${counted(layout.perPage, "puzzle")} of ${size} and the rules, with squares of ${SIDE.least} mm or more`;
  throw new KnightwiseError("too-large", message);
}
