// A huge board has holes, ends and given moves in only a few places. Reasons are sought on a shortened copy, which
// leaves out the middle of each long run of plain files or ranks and closes the gap at a _seam_. An even number of
// lines is left out, so squares keep their colours, and what remains of the run is still connected. So a reason that
// names no square near a seam also holds on the full board.

import { plainKnightsGrid } from "../../board/board-graph.js";
import { locate, nameOf } from "../../board/names.js";
import type { Instance } from "../../instance/instance.js";
import { compile } from "../../instance/instance.js";
import type { Reason } from "../../instance/reason.js";
import { constrainedSquares, movedTo } from "../construction/blocks.js";

/** How many lines are kept on each side of a seam, and how many of those, nearest the seam, a reason may not name. */
const MARGIN = { kept: 16, barred: 6 };

export interface Shortened {
  readonly instance: Instance;
  /** The same reason on the full board, if it holds there. The reason must not be one that counts all the squares. */
  restore(reason: Reason): Reason | undefined;
}

/** The lines that stay, in order. */
function keptLines(length: number, named: readonly number[]): number[] {
  const kept = [0];
  for (const line of Uint32Array.from([...named, length - 1]).sort()) {
    const last = kept[kept.length - 1];
    const dropped = Math.max(0, line - last - 2 * MARGIN.kept) & ~1;
    for (let next = last + 1; next <= line; next += next === last + MARGIN.kept ? dropped + 1 : 1) kept.push(next);
  }
  return kept;
}

/** The margins are a knight's, so another piece's board stays whole. */
export function shorten(given: Instance): Shortened {
  const grid = plainKnightsGrid(given.whole);
  if (!grid) return { instance: given, restore: (reason) => reason };
  const named = constrainedSquares(given);
  const fileOf = (square: number): number => square % grid.width;
  const rankOf = (square: number): number => Math.floor(square / grid.width);
  const [files, ranks] = [keptLines(grid.width, named.map(fileOf)), keptLines(grid.height, named.map(rankOf))];
  const [fileAt, rankAt] = [files, ranks].map((lines) => new Map(lines.map((line, at) => [line, at])));
  const image = (square: number): number =>
    (rankAt.get(rankOf(square)) as number) * files.length + (fileAt.get(fileOf(square)) as number);
  const small = { width: files.length, height: ranks.length };
  const instance = compile(movedTo(small, image, given));

  const restore = ({ code, message, squares = [] }: Reason): Reason | undefined => {
    let isClear = true;
    const lineAt = (lines: readonly number[], at: number): number => {
      const [from, to] = [Math.max(0, at - MARGIN.barred), Math.min(lines.length - 1, at + MARGIN.barred)];
      isClear &&= lines[to] - lines[from] === to - from;
      return lines[at];
    };
    const rename = (name: string): string => {
      const square = locate(small, name, "square");
      return nameOf(
        grid,
        lineAt(ranks, Math.floor(square / small.width)) * grid.width + lineAt(files, square % small.width),
      );
    };
    const reason = { code, message: message.replace(/[a-z]+\d+/g, rename), squares: squares.map(rename) };
    return isClear ? reason : undefined;
  };
  return { instance, restore };
}
