// Move lists: "g1 f3", "1. Ng1 2. Nf3", "g1-f3-e5", "Ng1-f3 Nf3-e5", "g1f3 f3e5".

import type { Size } from "../board/names.js";
import { joinedNames, namesOf } from "../board/names.js";
import type { Square } from "../board/types.js";
import { quote } from "../error.js";
import type { Play } from "../tours/read-tour.js";
import type { Coordinates } from "./coordinates.js";
import { firstSquares, nameAt, newCoordinates } from "./coordinates.js";
import type { Line } from "./text.js";
import { cannotHold, newlinesIn, unexpected, unreadable } from "./text.js";
import { quoterOf } from "./vertices.js";

/** Everything in a list but its squares. */
const TOKEN = new RegExp(
  [
    /(?<gap>^\s*\[\d+\](?= +")|[\s,;|"'‘’“”[\]]+)/,
    /(?<closing>(?:\*|1-0|0-1|1\/2-1\/2)(?=\s*$)|[)}]|\.{2,})/,
    /(?<opening>[({])/,
    /(?<figurine>[♘♞] ?(?=[a-z]))/,
    /(?<number>\d+)(?<mark>\.+|[):])?/,
    /(?<link>[-=>→⇒⟶➔➜]+)/,
    /\./,
  ]
    .map((part) => part.source)
    .join("|"),
  "iy",
);

const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122;
/** A space, a line break, a comma or a quotation mark. */
const isPlainGap = (code: number): boolean => code === 32 || code === 10 || code === 44 || code === 34;
/** One of "!?+#". */
const isAnnotation = (code: number): boolean => code === 33 || code === 63 || code === 43 || code === 35;

/** The length of the knight's letter in English, German, the Romance languages or older English; or 0. */
function knightLetterAt(text: string, at: number, letters: number): number {
  const first = text.charCodeAt(at) | 32;
  if (letters > 1 && (first === 110 || first === 115 || first === 99)) return 1;
  return letters > 2 && first === 107 && (text.charCodeAt(at + 1) | 32) === 116 ? 2 : 0;
}

function fileOf(text: string, from: number, to: number): number {
  let file = 0;
  for (let at = from; at < to; at++) file = 26 * file + (text.charCodeAt(at) & 31);
  return file;
}

/** Collects a list's squares. It makes no string of one, since a list may have many millions. */
class Scanner {
  readonly squares: Coordinates;
  /** Whether each square is joined to the one before it, by a dash, an arrow or nothing. */
  readonly isJoined: Uint8Array;
  count = 0;
  private previous: "square" | "link" | "gap" = "gap";
  private bareNumber: number | undefined;
  /** Something that may stand only at the end. */
  private closing: { line: Line; text: string } | undefined;

  constructor(
    private readonly size: Size,
    room: number,
  ) {
    this.squares = newCoordinates(room);
    this.isJoined = new Uint8Array(room);
  }

  scan(line: Line, alwaysLettered: boolean): void {
    const { text } = line;
    for (let at = 0; at < text.length; ) {
      const code = text.charCodeAt(at);
      if (isLetter(code)) at = this.square(line, at, alwaysLettered);
      else if (!isPlainGap(code) || at === 0) at = this.token(line, at);
      else {
        at++;
        if (this.previous === "square") this.previous = "gap";
      }
    }
    if (this.previous === "square") this.previous = "gap";
  }

  private refuse({ number, text }: Line, at: number): never {
    const [piece] = text.slice(at, at + 100).split(/[\s,;|]/, 1);
    unexpected({ number: number + newlinesIn(text.slice(0, at)), text }, piece, 'a square such as "e4"');
  }

  /** Each of these two returns the place after what it read. */
  private square(line: Line, start: number, alwaysLettered: boolean): number {
    const { text } = line;
    // A list can have millions of squares, so each character is fetched once.
    let at = start;
    let code = text.charCodeAt(at);
    const isCapital = code < 97;
    let file = 0;
    for (; isLetter(code); code = text.charCodeAt(++at)) file = 26 * file + (code & 31);
    const lettersEnd = at;
    if (code === 45) code = text.charCodeAt(++at);
    if (!isDigit(code)) this.refuse(line, start);
    let rank = code - 48;
    for (code = text.charCodeAt(++at); rank > 0 && isDigit(code); code = text.charCodeAt(++at))
      rank = 10 * rank + code - 48;

    // On a board wide enough, "cc4" is a square of its own, and not a knight on c4.
    const isLettered = alwaysLettered || file > this.size.width;
    const skipped = isLettered || isCapital ? knightLetterAt(text, start, lettersEnd - start) : 0;
    if (skipped > 0 && isLettered) file = fileOf(text, start + skipped, lettersEnd);
    else if (skipped > 0 && text.charCodeAt(start + 1) >= 97) {
      const [typed, name] = [text.slice(start, at), text.slice(start, at).toLowerCase()];
      const readings = `the square ${name} or a knight on ${name.slice(skipped)}`;
      unreadable(line, `${quote(typed)} could be ${readings}; write one of those`);
    }
    if (file >= 2 ** 32 || rank >= 2 ** 32) this.refuse(line, start);
    if (this.closing) {
      const { line, text } = this.closing;
      unreadable(line, `${quote(text)} stands between two moves; give every move, and one game`);
    }
    this.add(file, rank);
    while (isAnnotation(code)) code = text.charCodeAt(++at);
    return at;
  }

  private token(line: Line, at: number): number {
    TOKEN.lastIndex = at;
    const match = TOKEN.exec(line.text);
    const { closing, opening, figurine, number, mark, link } = match?.groups ?? this.refuse(line, at);
    const end = TOKEN.lastIndex;
    if (figurine) return this.square(line, end, false);
    if (opening && this.count > 0) this.refuse(line, at);
    if (closing && this.count > 0) this.closing ??= { line, text: closing };
    if (number && !mark) {
      // A column of move numbers counts up from before the first move. Any other number is a slip.
      const isNext =
        this.bareNumber === undefined
          ? this.count === 0 && Number(number) <= 1
          : Number(number) === this.bareNumber + 1;
      if (!isNext) this.refuse(line, at);
      this.bareNumber = Number(number);
    }
    if (link) this.previous = "link";
    else if (number || this.previous === "square") this.previous = "gap";
    return end;
  }

  private add(file: number, rank: number): void {
    this.squares.files[this.count] = file;
    this.squares.ranks[this.count] = rank;
    this.isJoined[this.count] = Number(this.previous !== "gap" && this.count > 0);
    this.count++;
    this.previous = "square";
  }
}

/** `start` is where a PGN game's knight stands before its first move; there every move has the knight's letter. */
export function readList(lines: readonly Line[], size: Size, pgn?: { start?: Square }): Coordinates {
  const scanner = new Scanner(
    size,
    lines.reduce((room, { text }) => room + (text.length >> 1), 2),
  );
  if (pgn?.start) scanner.scan({ number: 0, text: pgn.start }, false);
  const countsAfter = lines.map((line) => {
    scanner.scan(line, pgn !== undefined);
    return scanner.count;
  });
  const { squares, isJoined, count } = scanner;
  const { files, ranks } = squares;

  // Written from-to, each move repeats the square on which the last one ended.
  const beginsMove = (at: number): boolean => isJoined[at] === 0 && isJoined[at + 1] === 1;
  const repeats = (at: number): boolean => files[at] === files[at - 1] && ranks[at] === ranks[at - 1];
  let isFromTo = false;
  let isAllPairs = !pgn && count > 2 && count % 2 === 0;
  for (let at = 1; at < count && !isFromTo; at++) {
    isFromTo = beginsMove(at) && repeats(at);
    isAllPairs &&= isJoined[at] === at % 2;
  }
  if (!isFromTo && !isAllPairs) return firstSquares(squares, count);

  let kept = 1;
  for (let at = 1; at < count; at++) {
    if (!beginsMove(at)) [files[kept], ranks[kept++]] = [files[at], ranks[at]];
    else if (!repeats(at)) {
      const [last, from, to] = [at - 1, at, at + 1].map((place) => nameAt(squares, place));
      const line = lines[countsAfter.findIndex((after) => after > at)];
      unreadable(line, `the move ${from}-${to} does not start on ${last}, where the last one ended`);
    }
  }
  return firstSquares(squares, kept);
}

export function* writeList({ grid, pennies, path }: Play): Generator<string> {
  if (pennies.length > 0) cannotHold("list", "pennies, whose order is unknown", grid.named ? '"json"' : '"fen"');
  if (path.length === 0) cannotHold("list", "a position with no move", grid.named ? '"json"' : '"grid" or "fen"');
  if (!grid.named) return yield* joinedNames(grid, path, " ");
  yield namesOf(grid, path).map(quoterOf(grid.named.names)).join(" ");
}
