// Move lists of number pairs: "(0, 0), (2, 1)", "1/5 2/3", "1,1 2,3". The caller must say what they mean.
import { KnightwiseError } from "../error.js";
import type { Coordinates } from "./coordinates.js";
import { newCoordinates } from "./coordinates.js";
import type { Context } from "./options.js";
import type { Line } from "./text.js";
import { unexpected, unreadable } from "./text.js";

export type Pair = readonly [number, number];

const PAIR = /\(\s*(\d+)[\s,;|]+(\d+)\s*\)|(?<![\d,/])(\d+)[/,](\d+)(?![\d/]|,\d)/g;
/** What may stand between pairs: separators, arrows, brackets and move numbers. */
const BETWEEN = /(?<!\d)\d+[.:)]|[\s,;|"'()[\]{}.=>→⇒⟶➔➜-]/g;

/** A lone "1,2" or "[1,2]" could be a row of a grid, which is for the grid's reader to tell. */
export function isPairLine(text: string): boolean {
  const pairs = text.match(PAIR) ?? [];
  const isMarked = pairs.some((pair) => /[(/]/.test(pair)) || (pairs.length > 1 && !/[[{]/.test(text));
  return isMarked && text.replace(PAIR, " ").replace(BETWEEN, "") === "";
}

export function pairsIn(line: Line): Pair[] {
  const rest = line.text.replace(PAIR, " ").replace(BETWEEN, " ").trim();
  if (rest !== "") unexpected(line, rest.split(" ", 1)[0], "a pair of numbers");
  return Array.from(line.text.matchAll(PAIR), ([, a, b, c = a, d = b]) => [Number(c), Number(d)]);
}

/** `line` is where the pairs begin. */
export function readPairs(line: Line, pairs: readonly Pair[], { pairs: convention, size }: Context): Coordinates {
  if (!convention) {
    const remedy = "say so with --pairs (the option pairs), such as row-col-0 or file-rank-1";
    unreadable(line, `number pairs do not say which is the file, nor where they count from; ${remedy}`);
  }
  const [first, second, from] = convention.split("-");
  const squares = newCoordinates(pairs.length);
  for (const [at, pair] of pairs.entries()) {
    const [file, across] = (first === "col" || first === "file" ? pair : [pair[1], pair[0]]).map(
      (number) => number - Number(from) + 1,
    );
    const rank = first === "row" || second === "row" ? size.height + 1 - across : across;
    if (file < 1 || file > size.width || rank < 1 || rank > size.height) {
      const board = `the ${size.width}x${size.height} board, read as ${convention}`;
      throw new KnightwiseError("illegal-move", `move ${at + 1}: (${pair.join(", ")}) is off ${board}`);
    }
    [squares.files[at], squares.ranks[at]] = [file, rank];
  }
  return squares;
}
