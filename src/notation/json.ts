// The library's own data: a position, a problem, a tour, or the result of findTour or makePuzzle.

import { BoardGraph } from "../board/board-graph.js";
import { boardOf, toGrid } from "../board/grid.js";
import type { Size } from "../board/names.js";
import { joinedNames, nameOf, namesOf } from "../board/names.js";
import { requireObject } from "../error.js";
import { FIELDS, PROBLEM_FIELDS, TOUR_KEYS } from "../problem/fields.js";
import type { Signature } from "../problem/signature.js";
import { checkCall } from "../problem/signature.js";
import { namedClues } from "../rules/clues/clues.js";
import { readList } from "./list.js";
import type { Line, Reading, Written } from "./text.js";
import { MAX_TEXT_LENGTH, unreadable } from "./text.js";

const JSON_PROBLEM: Signature = { name: "the reader of JSON", fields: PROBLEM_FIELDS, passes: TOUR_KEYS };

/** Each line, if each is an object, as in JSON Lines; otherwise all the lines as one. */
export function jsonValuesOf(lines: readonly Line[]): readonly Line[] {
  if (lines.every(({ text }) => /^\s*\{/.test(text) && text.trimEnd().endsWith("}"))) return lines;
  return [{ number: lines[0].number, text: lines.map(({ text }) => text).join("\n") }];
}

/** The value of a line, or the puzzle or the tour in it if it is the result of a search. */
export function subjectOf(line: Line): object {
  let whole: { tour?: object; puzzle?: object };
  try {
    whole = JSON.parse(line.text);
  } catch (error) {
    unreadable(line, `this is not one JSON value (${(error as Error).message})`);
  }
  for (const key of ["tour", "puzzle"] as const)
    if (whole[key] !== undefined) requireObject("bad-notation", `"${key}"`, whole[key]);
  return whole.puzzle ?? whole.tour ?? whole;
}

function readValue(line: Line): Reading {
  const data = subjectOf(line) as Reading & { squares?: Reading["moves"] };
  const { width, height, squares, moves = squares } = data;
  const fields = Object.entries(data).filter(([field]) => FIELDS.has(field));
  if (squares === undefined && fields.every(([field]) => ["end", "closed", "symmetry", "pennies"].includes(field)))
    unreadable(line, 'the JSON has no "moves", "squares" or "knight", and no board');
  checkCall(JSON_PROBLEM, data);
  const size = width === undefined && height === undefined ? undefined : toGrid({ width, height });
  // A tour's own `closed` is a fact about it, and asks for nothing.
  const closed = (squares === undefined && data.closed) || undefined;
  return { ...Object.fromEntries(fields), width: size?.width, height: size?.height, moves, closed };
}

/** `size` is for a text that gives none. */
export function readJson(line: Line, size: Size): Reading {
  const { number, text } = line;
  const key =
    text.length > MAX_TEXT_LENGTH &&
    !size.named &&
    !text.includes('"graph"') &&
    /"(?:squares|moves)"\s*:\s*\[/.exec(text);
  if (!key) return readValue(line);
  // JSON.parse would make a string of every square.
  const from = key.index + key[0].length;
  const to = text.indexOf("]", from);
  if (to < 0) unreadable(line, 'the JSON has no whole list of "moves" or "squares"');
  const { moves: _, ...reading } = readValue({ number, text: text.slice(0, from) + text.slice(to) });
  return {
    ...reading,
    path: readList([{ number, text: text.slice(from, to) }], reading.width ? (reading as Size) : size),
  };
}

/** The JSON of `head`, whose last value is an empty list, with a path's names in that list. */
export function* jsonWithNames(head: object, size: Size, path: ArrayLike<number>): Generator<string> {
  const text = JSON.stringify(head);
  const at = text.lastIndexOf("]");
  if (size.named)
    return yield text.slice(0, at - 1) + JSON.stringify(namesOf(size, Array.from(path))) + text.slice(at + 1);
  const quote = path.length > 0 ? '"' : "";
  yield text.slice(0, at) + quote;
  yield* joinedNames(size, path, '","');
  yield quote + text.slice(at);
}

export function writeJson({ grid, pennies, path, clues = [], goals }: Written): Iterable<string> {
  const board = {
    ...boardOf(grid),
    holes: namesOf(grid, grid.holes),
    ...goals,
    clues: clues.length > 0 ? namedClues(new BoardGraph(grid), clues) : undefined,
  };
  if (pennies.length === 0) return jsonWithNames({ ...board, moves: [] }, grid, path);
  return jsonWithNames({ ...board, knight: nameOf(grid, path[0]), pennies: [] }, grid, pennies);
}
