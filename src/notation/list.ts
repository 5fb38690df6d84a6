// Move lists: "g1 f3", "1. Ng1 2. Nf3", "g1-f3-e5", "Ng1-f3 Nf3-e5", "g1f3 f3e5".

import type { Size } from "../board/names.js";
import { joinedNames, locate } from "../board/names.js";
import type { Square } from "../board/types.js";
import { quote } from "../error.js";
import type { Play } from "../tours/read-tour.js";
import type { Line } from "./text.js";
import { cannotHold, unexpected, unreadable } from "./text.js";

const TOKEN = new RegExp(
  [
    /(?<gap>[\s,;|"'‘’“”[\]]+)/,
    /(?<result>(?:\*|1-0|0-1|1\/2-1\/2)(?=\s*$))/,
    /(?<figurine>[♘♞] ?)?(?<letters>[a-z]+)-?(?<rank>[1-9]\d*|0)[!?+#]*/,
    /(?<number>\d+)(?<mark>\.+|[):])?/,
    /(?<link>[-=>→⇒⟶➔➜]+)/,
    /(?<dots>\.+)/,
  ]
    .map((part) => part.source)
    .join("|"),
  "iy",
);

/** The knight in English, German, the Romance languages, and older English. */
const KNIGHT_LETTER = /^(?:kt|[nsc])(?=[a-z])/i;

/** Squares joined by dashes or arrows, or by nothing. */
interface Chain {
  line: Line;
  squares: Square[];
}

/** On a board wide enough, "cc4" is a square of its own, and not a knight on c4. */
function squareFrom(line: Line, letters: string, rank: string, size: Size, alwaysLettered: boolean): Square {
  const whole = (letters + rank).toLowerCase();
  const unlettered = whole.replace(KNIGHT_LETTER, "");
  if (alwaysLettered || unlettered === whole || locate(size, `${letters}1`, "a square") < 0) return unlettered;
  if (/^[A-Z][a-z]/.test(letters)) {
    unreadable(
      line,
      `${quote(letters + rank)} could be the square ${whole} or a knight on ${unlettered}; write one of those`,
    );
  }
  return whole;
}

function chainsOf(lines: readonly Line[], size: Size, alwaysLettered: boolean): Chain[] {
  const chains: Chain[] = [];
  let previous: "square" | "link" | "gap" = "gap";
  let bareNumber: number | undefined;
  /** Something that may stand only at the end. */
  let closing: { line: Line; text: string } | undefined;

  for (const line of lines) {
    for (let at = 0; at < line.text.length; at = TOKEN.lastIndex) {
      TOKEN.lastIndex = at;
      const match = TOKEN.exec(line.text);
      if (!match?.groups) unexpected(line, line.text.slice(at).split(/[\s,;|]/, 1)[0], 'a square such as "e4"');
      const { letters, rank, number, mark, link, dots, result } = match.groups;
      if (letters) {
        if (closing)
          unreadable(closing.line, `${quote(closing.text)} stands between two moves; give every move, and one game`);
        const square = squareFrom(line, letters, rank, size, alwaysLettered && !match.groups.figurine);
        if (previous === "gap" || chains.length === 0) chains.push({ line, squares: [] });
        chains[chains.length - 1].squares.push(square);
        previous = "square";
        continue;
      }
      if (number && !mark) {
        // A column of move numbers counts up from before the first move. Any other number is a slip.
        const expected =
          bareNumber === undefined ? chains.length === 0 && Number(number) <= 1 : Number(number) === bareNumber + 1;
        if (!expected) unexpected(line, number, 'a square such as "e4"');
        bareNumber = Number(number);
      }
      if ((result || dots?.length > 1) && chains.length > 0) closing = { line, text: match[0] };
      if (link) previous = "link";
      else if (number || previous === "square") previous = "gap";
    }
    if (previous === "square") previous = "gap";
  }
  return chains;
}

/** `start` is where a PGN game's knight stands before its first move; there every move has the knight's letter. */
export function readList(lines: readonly Line[], size: Size, pgn?: { start?: Square }): Square[] {
  const chains = chainsOf(lines, size, pgn !== undefined);
  const moves = pgn?.start ? [pgn.start] : [];
  // Written from-to, each move repeats the square on which the last one ended.
  const endBefore = (at: number): Square | undefined => (at > 0 ? chains[at - 1].squares.at(-1) : pgn?.start);
  const fromTo =
    chains.some(({ squares }, at) => squares.length > 1 && squares[0] === endBefore(at)) ||
    (!pgn && chains.length > 1 && chains.every(({ squares }) => squares.length === 2));
  for (const { line, squares } of chains) {
    const repeats = fromTo && squares.length > 1 && moves.length > 0;
    if (repeats && squares[0] !== moves.at(-1)) {
      unreadable(line, `the move ${squares[0]}-${squares[1]} does not start on ${moves.at(-1)}, where the knight is`);
    }
    for (let at = repeats ? 1 : 0; at < squares.length; at++) moves.push(squares[at]);
  }
  return moves;
}

export function* writeList({ grid, pennies, path }: Play): Generator<string> {
  if (pennies.length > 0) cannotHold("list", "pennies, whose order is unknown", '"fen"');
  if (path.length === 0) cannotHold("list", "a position with no move", '"grid" or "fen"');
  yield* joinedNames(grid, path, " ");
}
