// Every move of a large board, as a mask for each square.
import type { Budget } from "../runtime/budget.js";
import type { Grid } from "./grid.js";
import { isFlat, mostMoves, movesFrom } from "./moves.js";

export interface MoveTable {
  /** A square's moves, as a set of bits. */
  readonly masks: Uint8Array | Int32Array;
  /** At `square * stride + bit`, what that move adds to the square's index. */
  readonly offsets: Int32Array;
  /** 0 on a flat board, where one row of offsets serves every square. */
  readonly stride: number;
}

/** The moves between squares that are not holes. */
export function moveTable(grid: Grid, budget?: Budget): MoveTable {
  const { width, height, holes } = grid;
  const most = mostMoves(grid);
  const masks = most <= 8 ? new Uint8Array(width * height) : new Int32Array(width * height);
  const table = isFlat(grid) ? flatTable(grid, masks, budget) : fullTable(grid, masks, most, budget);
  for (const hole of holes) while (masks[hole] !== 0) removeMove(table, hole, firstMove(table, hole, masks[hole]));
  return table;
}

function flatTable({ width, height, leaper }: Grid, masks: MoveTable["masks"], budget?: Budget): MoveTable {
  const { fileSteps, rankSteps } = leaper;
  const maskAlong = (steps: readonly number[], place: number, extent: number): number =>
    steps.reduce((mask, step, leap) => (place + step >= 0 && place + step < extent ? mask | (1 << leap) : mask), 0);
  const byFile = masks.slice(0, width).map((_, file) => maskAlong(fileSteps, file, width));
  for (let rank = 0, square = 0; rank < height; rank++) {
    const byRank = maskAlong(rankSteps, rank, height);
    for (let file = 0; file < width; file++) masks[square++] = byFile[file] & byRank;
    budget?.tick(width);
  }
  return { masks, offsets: Int32Array.from(fileSteps, (step, leap) => rankSteps[leap] * width + step), stride: 0 };
}

function fullTable(grid: Grid, masks: MoveTable["masks"], stride: number, budget?: Budget): MoveTable {
  const offsets = new Int32Array(stride * masks.length);
  for (let square = 0; square < masks.length; square++) {
    const targets = movesFrom(grid, square);
    masks[square] = 2 ** targets.length - 1;
    for (let bit = 0; bit < targets.length; bit++) offsets[square * stride + bit] = targets[bit] - square;
    budget?.tick(stride);
  }
  return { masks, offsets, stride };
}

function removeOneWay(table: MoveTable, from: number, to: number): void {
  for (let rest = table.masks[from]; rest !== 0; rest &= rest - 1) {
    if (firstMove(table, from, rest) === to) table.masks[from] ^= rest & -rest;
  }
}

export function removeMove(table: MoveTable, a: number, b: number): void {
  removeOneWay(table, a, b);
  removeOneWay(table, b, a);
}

/** The square reached by the first move of a mask, which must not be empty. */
export function firstMove({ offsets, stride }: MoveTable, square: number, mask: number): number {
  return square + offsets[square * stride + 31 - Math.clz32(mask & -mask)];
}
