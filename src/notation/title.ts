// A first line of words is a title. A first line of moves with a slip in it is not, and must not be skipped.
import type { Grid } from "../board/grid.js";
import { isLeap } from "../board/leaper.js";
import { locate } from "../board/names.js";
import type { Square } from "../board/types.js";
import type { Line } from "./text.js";
import { unreadable } from "./text.js";

const WORD = /^(?:[\p{L}\p{M}\ufffd]{2,}|\d+[x×]\d+|\p{L}{4,}\d+)$/iu;
const SQUARE = /^n?[a-z]{1,2}[1-9]\d*$/i;
/** What a grid's cell may hold, though it is letters. */
const CELL = /^(?:x+|null|none)$/i;

const tokensOf = ({ text }: Line): string[] => text.match(/[\p{L}\p{M}\ufffd\d×/]+/gu) ?? [];

export function isTitle(line: Line): boolean {
  if (/array\(\[/i.test(line.text)) return false;
  const tokens = tokensOf(line);
  const isWord = (token: string): boolean => token.split("/").every((part) => WORD.test(part)) && !CELL.test(token);
  const words = tokens.filter(isWord).length;
  const squares = tokens.filter((token) => SQUARE.test(token)).length;
  if (words === 0) return false;
  if (isWord(tokens[0])) return true;
  // "25 Dec 2026" is a title. "g1 f3 oops" and "3 6 oops 8" are not.
  return squares > 0 ? words > squares : 3 * words >= tokens.length;
}

/** Refuses a title that could be moves under a label: "Start: g1", "Tour g1 f3", or one that leads into the rest. */
export function checkTitle(title: Line, moves: readonly Square[], size: Grid): void {
  const tokens = tokensOf(title).map((token) =>
    SQUARE.test(token) ? token.toLowerCase().replace(/^n(?=[a-z])/, "") : undefined,
  );
  const at = tokens.findLastIndex(Boolean);
  const last = tokens[at];
  if (last === undefined || moves.includes(last)) return;
  const isLeapTo = (square: Square | undefined): boolean => {
    const [from, to] = [last, square ?? last].map((name) => locate(size, name, "a square"));
    return from >= 0 && to >= 0 && isLeap(size, from, to);
  };
  if (isLeapTo(moves[0]) || isLeapTo(tokens[at - 1]) || /:\s*n?[a-z]{1,2}\d+\s*$/i.test(title.text)) {
    unreadable(
      title,
      `this could be a title, or moves up to ${last} that go on below; remove the words or the squares`,
    );
  }
}
