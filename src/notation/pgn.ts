// PGN: a FEN tag places the knight, and the other side passes with null moves.

import { namesOf } from "../board/names.js";
import { playMoves } from "../board/position.js";
import type { Play } from "../tours/read-tour.js";
import { namesIn } from "./coordinates.js";
import { readFen, writeFen } from "./fen.js";
import { readList } from "./list.js";
import type { Context } from "./options.js";
import type { Line, Reading } from "./text.js";
import { unexpected, unreadable } from "./text.js";

const TAG = /\s*\[\s*(\w+)([\s,;|]*)(?:"([^"\\]*(?:\\.[^"\\]*)*)"|[“”]([^“”]*)[“”])\s*\]/y;
const RESULT = /(?:^|\s)(?:\*|1-0|0-1|1\/2-1\/2)\s*$/;
const MOVES_A_LINE = 6;
/** The standard requires these seven tags, in this order, and has these values for what is unknown. */
const ROSTER = '[Event "?"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "?"]\n[White "?"]\n[Black "?"]\n[Result "*"]\n';

export function isPgn({ text }: Line): boolean {
  return /^\s*\[\s*[a-z]\w*[\s,;|]*["“]/i.test(text) || /^\s*1\..*\{/.test(text);
}

/** A line that the standard passes over. */
export const isPgnComment = ({ text }: Line): boolean => /^(?:%|\s*;)/.test(text);

export const endsGame = ({ text }: Line): boolean => RESULT.test(text.slice(-100));

/** The FEN tag, and the main line: no comments, variations, glyphs or null moves. */
function scan(lines: readonly Line[]): { fen?: Line; mainLine: Line[] } {
  let fen: Line | undefined;
  let comment: Line | undefined;
  let hasMoves = false;
  /** Under tags a semicolon starts a comment, unless a spreadsheet has put one in each tag too. */
  let isStandard = false;
  const variations: Line[] = [];
  const piece = /[{}();[]|[^{}();[]+/y;

  const mainLine = lines.map((line) => {
    // Otherwise it does so only if words follow it.
    const lastWord = [...line.text.matchAll(/[a-z]{3}\b/gi)].at(-1)?.index ?? -1;
    let text = "";
    for (let at = 0; at < line.text.length && line.text[0] !== "%"; ) {
      TAG.lastIndex = piece.lastIndex = at;
      const tag = line.text[at] === "[" && !comment && !hasMoves ? TAG.exec(line.text) : null;
      const [taken] = tag ?? (piece.exec(line.text) as RegExpExecArray);
      if (tag) {
        isStandard = !tag[2].includes(";");
        if (fen && tag[1].toUpperCase() === "FEN") unreadable(line, "this is a second FEN tag; give one game");
        if (tag[1].toUpperCase() === "FEN") fen = { number: line.number, text: tag[3] ?? tag[4] };
      } else if (comment) comment = taken === "}" ? undefined : comment;
      else if (taken === "{") comment = line;
      else if (taken === ";" && (isStandard || lastWord > at)) break;
      else if (taken === "(") variations.push(line);
      else if (taken === "[" || taken === "}" || (taken === ")" && variations.length === 0)) {
        unexpected(line, line.text.slice(at), "a move; give one game, with its tags on top");
      } else if (taken === ")") variations.pop();
      else if (variations.length === 0) {
        text += ` ${taken}`;
        hasMoves ||= /[^\s,;|]/.test(taken);
      }
      at += taken.length;
    }
    return { number: line.number, text: text.replace(/\$\d+|--|\bZ0\b/gi, " ") };
  });
  const unclosed = comment ?? variations[0];
  if (unclosed) unreadable(unclosed, "a comment or variation opens here and never closes");
  return { fen, mainLine };
}

export function readPgn(lines: readonly Line[], { size, movement }: Context): Reading {
  const { fen, mainLine } = scan(lines);
  const setUp = fen ? readFen(fen) : {};
  const { knight, pennies = [], ...board } = setUp;
  const moves = namesIn(readList(mainLine, { ...size, ...board }, { start: knight }));
  return pennies.length > 0 ? playMoves({ ...setUp, ...movement }, moves.slice(1)) : { ...board, moves };
}

export function* writePgn({ grid, pennies, path }: Play): Generator<string> {
  yield `${ROSTER}[SetUp "1"]\n[FEN "${[...writeFen({ grid, pennies, path: path.slice(0, 1) })].join("")}"]\n\n`;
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
