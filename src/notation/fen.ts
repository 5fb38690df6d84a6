// FEN, for any size of board: a knight, pawns for pennies, and "*" for holes.

import { toGrid } from "../board/grid.js";
import { fileName } from "../board/names.js";
import type { Square } from "../board/types.js";
import type { Play } from "../tours/read-tour.js";
import type { Line, Reading } from "./text.js";
import { unexpected, unreadable } from "./text.js";

/** Side to move, castling, en passant and the clocks: none matters to one knight. */
const OTHER_FIELDS = /^(?:[wb](?: (?:-|[kq]{1,4})(?: (?:-|[a-h][36])(?: \d+){0,2})?)?)?$/i;

const fieldsOf = (line: Line, most?: number): string[] => line.text.split(/[\s,;|"]+/, most).filter(Boolean);

/** Neither "n/a", a date nor the number pair "1/5" is one. A FEN with a slip in it is. */
export function isFen(line: Line): boolean {
  const [placement = "", side = ""] = fieldsOf(line, 3);
  if (/^[wb]$/i.test(side) && /^[\dnp*/]+$/i.test(placement)) return true;
  if (!/^[\w*]+\/[\w*/]*$/.test(placement)) return false;
  const ranks = placement.split("/");
  if (/^[\d/]+$/.test(placement)) return side === "" && ranks.every((rank) => rank === ranks[0]);
  return /^[\dnp*/]+$/i.test(placement) || (ranks.length > 2 && ranks.some((rank) => /^[1-9]$/.test(rank)));
}

export function readFen(line: Line): Reading {
  const [placement = "", ...others] = fieldsOf(line);
  if (!OTHER_FIELDS.test(others.join(" "))) unexpected(line, others.join(" "), 'the end of a FEN, such as "w - - 0 1"');
  const ranks = placement.split("/").reverse();
  const found = { n: [] as Square[], p: [] as Square[], "*": [] as Square[] };
  let width: number | undefined;
  for (const [rank, text] of ranks.entries()) {
    let file = 0;
    for (const [piece, run] of text.matchAll(/([1-9]\d{0,8})|./g)) {
      const kind = piece.toLowerCase();
      if (kind === "n" || kind === "p" || kind === "*") found[kind].push(fileName(file) + (rank + 1));
      else if (!run) unexpected(line, piece, "a knight (N), a penny (p), a hole (*) or a count of empty squares");
      file += run ? Number(run) : 1;
    }
    width ??= file;
    if (file !== width) unreadable(line, `rank ${rank + 1} has ${file} squares, but rank 1 has ${width}`);
  }
  const { height } = toGrid({ width, height: ranks.length });
  return { width, height, holes: found["*"], ...standing(line, found.n, found.p) };
}

/** The part of a position that a picture of the board gives. */
export function standing(line: Line, knights: readonly Square[], pennies: Square[]): Reading {
  if (knights.length > 1)
    unreadable(line, `there are knights on both ${knights[0]} and ${knights[1]}; a position has one`);
  if (knights.length === 0 && pennies.length > 0) unreadable(line, "there are pennies but no knight");
  return knights.length === 0 ? { moves: [] } : { knight: knights[0], pennies };
}

export function* writeFen({ grid, pennies, path }: Play): Generator<string> {
  const signs = new Uint8Array(grid.width * grid.height);
  for (const hole of grid.holes) signs[hole] = 1;
  for (const visited of [pennies, path]) for (const square of visited) signs[square] = 2;
  if (path.length > 0) signs[path[path.length - 1]] = 3;
  for (let rank = grid.height - 1; rank >= 0; rank--) {
    let [text, run] = ["", 0];
    for (const sign of signs.subarray(rank * grid.width, (rank + 1) * grid.width)) {
      if (sign === 0) run++;
      else [text, run] = [`${text}${run || ""}${" *pN"[sign]}`, 0];
    }
    yield `${text}${run || ""}${rank > 0 ? "/" : " w - - 0 1"}`;
  }
}
