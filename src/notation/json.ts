// The library's own data: a position, a problem, a tour, or the result of findTour or makePuzzle.

import { BoardGraph } from "../board/board-graph.js";
import { movementOf, toGrid } from "../board/grid.js";
import type { Size } from "../board/names.js";
import { joinedNames, nameOf, namesOf } from "../board/names.js";
import { requireObject } from "../error.js";
import { PROBLEM_FIELDS, ruleFieldsOf, TOUR_KEYS } from "../problem/fields.js";
import type { Signature } from "../problem/signature.js";
import { checkCall } from "../problem/signature.js";
import { namedClues } from "../rules/clues/clues.js";
import { readList } from "./list.js";
import type { Line, Reading, Written } from "./text.js";
import { MAX_TEXT_LENGTH, unreadable } from "./text.js";

const JSON_PROBLEM: Signature = { name: "the reader of JSON", fields: PROBLEM_FIELDS, passes: TOUR_KEYS };

function readValue(line: Line): Reading {
  let whole: { tour?: object; puzzle?: object };
  try {
    whole = JSON.parse(line.text);
  } catch (error) {
    unreadable(line, `this is not one JSON value (${(error as Error).message})`);
  }
  for (const key of ["tour", "puzzle"] as const)
    if (whole[key] !== undefined) requireObject("bad-notation", `"${key}"`, whole[key]);
  const data = (whole.puzzle ?? whole.tour ?? whole) as Reading & { squares?: Reading["moves"] };
  const { width, height, holes, squares, moves = squares, knight, pennies, start, end, require, forbid, clues } = data;
  if (
    [moves, knight, width, holes, start, clues, data.leaper, data.surface, data.links].every(
      (field) => field === undefined,
    )
  ) {
    unreadable(line, 'the JSON has no "moves", "squares" or "knight", and no board');
  }
  checkCall(JSON_PROBLEM, data);
  const size = width === undefined && height === undefined ? undefined : toGrid({ width, height });
  // A tour's own `closed` is a fact about it, and asks for nothing.
  const closed = (squares === undefined && data.closed) || undefined;
  return {
    width: size?.width,
    height: size?.height,
    holes,
    moves,
    knight,
    pennies,
    start,
    end,
    closed,
    require,
    forbid,
    ...ruleFieldsOf(data),
    leaper: data.leaper,
    surface: data.surface,
    links: data.links,
  };
}

/** `size` is for a text that gives none. */
export function readJson(lines: readonly Line[], size: Size): Reading {
  const { number } = lines[0];
  const text = lines.map((line) => line.text).join("\n");
  const key = text.length > MAX_TEXT_LENGTH && /"(?:squares|moves)"\s*:\s*\[/.exec(text);
  if (!key) return readValue({ number, text });
  // JSON.parse would make a string of every square.
  const from = key.index + key[0].length;
  const to = text.indexOf("]", from);
  if (to < 0) unreadable(lines[0], 'the JSON has no whole list of "moves" or "squares"');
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
  const quote = path.length > 0 ? '"' : "";
  yield text.slice(0, at) + quote;
  yield* joinedNames(size, path, '","');
  yield quote + text.slice(at);
}

export function writeJson({ grid, pennies, path, clues = [], goals }: Written): Iterable<string> {
  const board = {
    width: grid.width,
    height: grid.height,
    holes: namesOf(grid, grid.holes),
    ...movementOf(grid),
    ...goals,
    clues: clues.length > 0 ? namedClues(new BoardGraph(grid), clues) : undefined,
  };
  if (pennies.length === 0) return jsonWithNames({ ...board, moves: [] }, grid, path);
  return jsonWithNames({ ...board, knight: nameOf(grid, path[0]), pennies: [] }, grid, pennies);
}
