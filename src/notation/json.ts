// The library's own data: a position, a tour, or the result of findTour.

import { toGrid } from "../board/grid.js";
import type { Size } from "../board/names.js";
import { joinedNames, nameOf, namesOf } from "../board/names.js";
import { requireObject } from "../error.js";
import type { Play } from "../tours/read-tour.js";
import type { Line, Reading } from "./text.js";
import { unreadable } from "./text.js";

export function readJson(lines: readonly Line[]): Reading {
  let data: Reading & { tour?: Reading; squares?: Reading["moves"] };
  try {
    data = JSON.parse(lines.map(({ text }) => text).join("\n"));
  } catch (error) {
    unreadable(lines[0], `this is not one JSON value (${(error as Error).message})`);
  }
  if (data.tour !== undefined) requireObject("bad-notation", '"tour"', data.tour);
  const { width, height, holes, squares, moves = squares, knight, pennies }: typeof data = data.tour ?? data;
  if (moves === undefined && knight === undefined)
    unreadable(lines[0], 'the JSON has no "moves", "squares" or "knight"');
  const size = width === undefined && height === undefined ? undefined : toGrid({ width, height });
  return { width: size?.width, height: size?.height, holes, moves, knight, pennies };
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

export function writeJson({ grid, pennies, path }: Play): Iterable<string> {
  const board = { width: grid.width, height: grid.height, holes: namesOf(grid, grid.holes) };
  if (pennies.length === 0) return jsonWithNames({ ...board, moves: [] }, grid, path);
  return jsonWithNames({ ...board, knight: nameOf(grid, path[0]), pennies: [] }, grid, pennies);
}
