// What every reader shares: clean lines, and errors that give their place.

import type { Problem } from "../board/types.js";
import type { ErrorCode } from "../error.js";
import { KnightwiseError, quote, refuse } from "../error.js";
import type { Play } from "../tours/read-tour.js";
import type { Coordinates } from "./coordinates.js";

export interface Line {
  /** From 1, in the text as it was given. */
  readonly number: number;
  readonly text: string;
}

/** What a text says, before its moves are checked. It has a size only if its form holds one. */
export interface Reading extends Problem {
  /** In place of `moves`. */
  path?: Coordinates;
  /** The sign that a grid's unvisited squares have. */
  filler?: string;
  /** Whether a grid's one 0 was taken for its first move. */
  startsAtZero?: boolean;
  /** Whether a grid's numbers were read as waypoints. */
  hasWaypoints?: boolean;
  /** What a line of rules says of those numbers. */
  numbers?: "through";
}

/** What a problem asks of a tour, beyond its opening and its clues. */
export type Goals = Pick<Problem, "end" | "closed" | "require" | "symmetry" | "through" | "magic">;

/** What the writers take. */
export interface Written extends Play {
  readonly goals?: Goals;
  /** The waypoints, if a grid can show the whole problem by numbering them. */
  readonly waypoints?: readonly number[] | undefined;
}

/** A position, and the number of its first line. */
export interface Found {
  readonly reading: Reading;
  readonly number: number;
}

/** The longest text whose every square may be made a string: twice what a tour of 1000x1000 takes. */
export const MAX_TEXT_LENGTH = 16_000_000;

export function requireText(text: string): void {
  if (typeof text !== "string") refuse("bad-notation", "the text", "a string", text);
  if (text.length <= MAX_TEXT_LENGTH) return;
  throw new KnightwiseError("too-large", `the text has ${text.length} characters, past the limit of 16 million`);
}

const TERMINAL_COLOUR = /\p{Cc}\[[\d;]*m/gu;

function normalised(text: string): string {
  if (!/[\u0080-\uffff]/.test(text) && !text.includes("\x1b")) return text;
  return text
    .replace(TERMINAL_COLOUR, "")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replaceAll("…", "...")
    .replace(/[\u0085\u2028\u2029]/g, "\n");
}

/** A longer text may have a line for each of millions of squares, so there a run of them is held as one `Line`. */
const MOST_SEPARATE_LINES = 2 ** 14;
const LINE = /([^\r\n]*)(?:\r\n?|\n|$)/y;
const RUN_OF_SQUARES = /((?:[ \t\d.,;"]*[a-z]+\d+[ \t,;"]*\r?\n){2,1000})/iy;

/**
 * The lines that are neither blank nor a code fence, with the invisible and typographic differences removed.
 * A line of tabs is kept: it may be a spreadsheet's empty row.
 */
export function linesOf(given: string): Line[] {
  const whole = normalised(given);
  const lines: Line[] = [];
  for (let [at, number] = [0, 1]; at < whole.length; ) {
    RUN_OF_SQUARES.lastIndex = LINE.lastIndex = at;
    const run = number > MOST_SEPARATE_LINES ? RUN_OF_SQUARES.exec(whole) : null;
    const [taken, text] = run ?? (LINE.exec(whole) as RegExpExecArray);
    if (/[\S\t]/.test(text) && !text.startsWith("```")) lines.push({ number, text });
    number += run ? newlinesIn(text) : 1;
    at += taken.length;
  }
  return lines;
}

/** The lines that are not blank, with no character changed, since they may hold the names of vertices. */
export const exactLinesOf = (text: string): Line[] =>
  text
    .replace(/^\ufeff/, "")
    .split(/\r\n?|\n/)
    .map((line, at) => ({ number: at + 1, text: line }))
    .filter((line) => line.text.trim() !== "");

export function newlinesIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

export function unreadable(line: Line, cause: string): never {
  throw new KnightwiseError("bad-notation", `line ${line.number}: ${cause}`);
}

/** Refuses a piece of a line, saying what should have been there. */
export function unexpected(line: Line, piece: string, expected: string): never {
  const hint = piece.includes("\ufffd") || piece.includes("\0") ? " (the file may need saving as UTF-8)" : "";
  unreadable(line, `${quote(piece)} is not ${expected}${hint}`);
}

/** Refuses to write a position in a form that would lose part of it. */
export function cannotHold(form: string, what: string, instead: string, code: ErrorCode = "bad-position"): never {
  throw new KnightwiseError(code, `the form "${form}" cannot hold ${what}; use ${instead}`);
}
