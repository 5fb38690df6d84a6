// PGN: a FEN tag places the knight, and the other side passes with null moves.

import type { Size } from "../board/names.js";
import { namesOf } from "../board/names.js";
import { playMoves } from "../board/position.js";
import type { Play } from "../tours/read-tour.js";
import { readFen, writeFen } from "./fen.js";
import { readList } from "./list.js";
import type { Line, Reading } from "./text.js";
import { unexpected, unreadable } from "./text.js";

const TAG = /\s*\[\s*(\w+)[\s,;|]+["“]((?:[^"“”\\]|\\.)*)["”]\s*\]/y;
const MOVES_A_LINE = 6;

export function isPgn({ text }: Line): boolean {
  return /^\s*\[\s*[a-z]\w*[\s,;|]+["“]/i.test(text) || /^\s*1\..*\{/.test(text);
}

/** Splits the tags at the top from the moves. */
function readTags(lines: readonly Line[]): { fen?: Line; movetext: Line[] } {
  let fen: Line | undefined;
  for (const [place, { number, text }] of lines.entries()) {
    let at = 0;
    TAG.lastIndex = 0;
    for (let tag = TAG.exec(text); tag; tag = TAG.exec(text)) {
      at = TAG.lastIndex;
      if (tag[1].toUpperCase() !== "FEN") continue;
      if (fen) unreadable(lines[place], "this is a second FEN tag; give one game");
      fen = { number, text: tag[2] };
    }
    if (/[^\s,;|]/.test(text.slice(at)))
      return { fen, movetext: [{ number, text: text.slice(at) }, ...lines.slice(place + 1)] };
  }
  return { fen, movetext: [] };
}

/** Leaves the main line: no comments, variations, glyphs or null moves. */
function mainLine(lines: readonly Line[]): Line[] {
  let comment: Line | undefined;
  const variations: Line[] = [];
  const kept = lines.map((line) => {
    // A semicolon starts a comment if words follow it. Otherwise it only stands between moves.
    const lastWord = [...line.text.matchAll(/[a-z]{3}\b/gi)].at(-1)?.index ?? -1;
    let text = "";
    for (const { 0: piece, index } of line.text.matchAll(/[{}();[]|[^{}();[]+/g)) {
      if (comment) comment = piece === "}" ? undefined : comment;
      else if (piece === "{") comment = line;
      else if (piece === ";" && lastWord > index) break;
      else if (piece === "(") variations.push(line);
      else if (piece === "[") unexpected(line, line.text.slice(index), "a move; give one game, with its tags on top");
      else if (!(piece === ")" && variations.pop()) && variations.length === 0) text += ` ${piece}`;
    }
    return { number: line.number, text: text.replace(/\$\d+|--|\bZ0\b/gi, " ") };
  });
  const unclosed = comment ?? variations[0];
  if (unclosed) unreadable(unclosed, "a comment or variation opens here and never closes");
  return kept;
}

export function readPgn(lines: readonly Line[], size: Size): Reading {
  const { fen, movetext } = readTags(lines);
  const setUp = fen ? readFen(fen) : {};
  const { knight, pennies = [], ...board } = setUp;
  const moves = readList(mainLine(movetext), { ...size, ...board }, { start: knight });
  return pennies.length > 0 ? playMoves(setUp, moves.slice(1)) : { ...board, moves };
}

export function* writePgn({ grid, pennies, path }: Play): Generator<string> {
  yield `[SetUp "1"]\n[FEN "${[...writeFen({ grid, pennies, path: path.slice(0, 1) })].join("")}"]\n\n`;
  for (let from = 1; from < path.length; from += MOVES_A_LINE) {
    yield namesOf(grid, path.slice(from, from + MOVES_A_LINE))
      .map((square, at) => {
        const number = from + at;
        return `${number}. N${square}${number + 1 < path.length ? " --" : ""}${number % MOVES_A_LINE ? " " : "\n"}`;
      })
      .join("");
  }
  yield "*";
}
