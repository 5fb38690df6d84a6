import { pieceName } from "../../board/moves.js";
import type { Problem } from "../../board/types.js";
import { KnightwiseError, refuse, requireObject } from "../../error.js";
import { integerFrom, oneOf } from "../../input/allowed.js";
import { checkProblem } from "../../problem/check.js";
import { PROBLEM_FIELDS } from "../../problem/fields.js";
import type { Signature } from "../../problem/signature.js";
import { checkCall } from "../../problem/signature.js";
import { refusePennies } from "../../rules/clues/clues.js";
import { numberedWaypointsOf } from "../../rules/through/numbered.js";
import type { TourData } from "../../tours/read-tour.js";
import { traceTour } from "../../tours/read-tour.js";
import { verifyTour } from "../../tours/verify.js";
import { grouped } from "../../words.js";
import { rulesOf } from "../rules.js";
import { requireDrawable } from "../svg/render.js";
import { documentOf } from "./html.js";
import type { Entry, Paper } from "./layout.js";
import { layOut, MOST_PER_PAGE, PAPER_NAMES } from "./layout.js";
import type { SolvedEntry } from "./page.js";
import { drawPage } from "./page.js";

/** What `makePuzzle` finds, or its JSON. */
export interface SolvedPuzzle {
  puzzle: Problem;
  tour: TourData;
  difficulty?: string | undefined;
}

export interface PageOptions {
  /** "a4" by default. */
  paper?: Paper | undefined;
  /** By default 6, 4, 2 or 1: the most that leave room to write. */
  perPage?: number | undefined;
  /** The heading of each page. It is only ever text. */
  title?: string | undefined;
  /** True by default. */
  answers?: boolean | undefined;
}

export interface Pages {
  /** An SVG document for each page of puzzles. */
  puzzles: string[];
  /** And for each page of their answers. */
  answers: string[];
  /** All of those as one document, for a browser to print. */
  html: string;
}

export const MOST_PUZZLES = 1000;

const RENDER_PAGES: Signature = {
  name: "renderPages",
  fields: [],
  passes: PROBLEM_FIELDS,
  options: ["title", "answers"],
  narrows: {
    paper: /* @__PURE__ */ oneOf(...PAPER_NAMES),
    perPage: ["an integer from 1 to 24", (value) => integerFrom(value, 1, MOST_PER_PAGE)],
  },
};

function entryOf(puzzle: Problem): Entry {
  requireDrawable(puzzle);
  const problem = checkProblem(puzzle);
  refusePennies(puzzle);
  return { problem, rules: rulesOf(problem) };
}

/** How many puzzles of a problem fill a page. Clues take no room, so this is known before any is made. */
export function puzzlesPerPage(problem: Problem, { paper = "a4", perPage }: PageOptions): number {
  return layOut([entryOf(problem)], paper, perPage).perPage;
}

function solvedEntryOf(solved: SolvedPuzzle, at: number): SolvedEntry {
  const name = `puzzle ${at + 1}`;
  requireObject("bad-position", name, solved);
  const { puzzle, tour, difficulty } = solved;
  if (!puzzle || !tour) {
    throw new KnightwiseError(
      "bad-position",
      `${name} needs a puzzle and a tour, as makePuzzle gives when it finds one`,
    );
  }
  requireObject("bad-position", name, puzzle);
  if (difficulty !== undefined && typeof difficulty !== "string") {
    refuse("bad-position", `the difficulty of ${name}`, "a string", difficulty);
  }
  const entry = entryOf(puzzle);
  const { complete, closed, fault } = verifyTour(tour, puzzle);
  if (!complete || (entry.problem.closed && !closed)) {
    const why = fault?.message ?? (complete ? "it is not closed" : "it leaves squares out");
    throw new KnightwiseError("bad-position", `the tour of ${name} does not solve it: ${why}`);
  }
  const data = Array.isArray(tour) ? { squares: tour } : tour;
  return { ...entry, difficulty, solution: Array.from(traceTour(data, entry.problem.grid).path) };
}

function titleOf(entries: readonly Entry[]): string {
  const [piece, ...others] = new Set(entries.map(({ problem }) => pieceName(problem.grid)));
  const name = others.length > 0 || piece === "piece" ? "Tour" : `${piece[0].toUpperCase()}${piece.slice(1)}'s tour`;
  const areZip =
    piece === "wazir" && others.length === 0 && entries.every(({ problem }) => numberedWaypointsOf(problem));
  return `${areZip ? "Zip" : name} puzzle${entries.length > 1 ? "s" : ""}`;
}

/** Pages to print: puzzles with their rules, and then their answers. Each answer is checked against its puzzle. */
export function renderPages(puzzles: readonly SolvedPuzzle[], options: PageOptions = {}): Pages {
  checkCall(RENDER_PAGES, {}, options);
  if (!Array.isArray(puzzles)) refuse("bad-position", "puzzles", "an array of what makePuzzle finds", puzzles);
  if (puzzles.length === 0) throw new KnightwiseError("bad-position", "there are no puzzles to print");
  if (puzzles.length > MOST_PUZZLES) {
    const message = `pages take at most ${grouped(MOST_PUZZLES)} puzzles at once, not ${grouped(puzzles.length)}`;
    throw new KnightwiseError("too-large", message);
  }
  const entries = Array.from(puzzles, solvedEntryOf);
  const { paper = "a4", perPage, title = titleOf(entries), answers: wantsAnswers = true } = options;
  const layout = layOut(entries, paper, perPage);
  const pagesOf = (showsAnswers: boolean): string[] =>
    Array.from({ length: Math.ceil(entries.length / layout.perPage) }, (_, page) =>
      drawPage(entries, layout, { title, first: page * layout.perPage, showsAnswers }),
    );
  const [questions, answers] = [pagesOf(false), wantsAnswers ? pagesOf(true) : []];
  return { puzzles: questions, answers, html: documentOf([...questions, ...answers], title, layout.paper) };
}
