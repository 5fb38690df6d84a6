// Every move of a large graph, as a mask for each vertex.
import type { Budget } from "../runtime/budget.js";

export interface MoveTable {
  /** A square's moves, as a set of bits. */
  readonly masks: Uint8Array | Int32Array;
  /** At `square * stride + bit`, what that move adds to the square's index. */
  readonly offsets: Int32Array;
  /** 0 where one row of offsets serves every square, as on a flat board. */
  readonly stride: number;
}

export const newMasks = (span: number, mostMoves: number): MoveTable["masks"] =>
  mostMoves <= 8 ? new Uint8Array(span) : new Int32Array(span);

/** A table with a row of `stride` offsets for each vertex. */
export function tabulateMoves(
  span: number,
  stride: number,
  movesFrom: (vertex: number) => number[],
  budget?: Budget,
): MoveTable {
  const [masks, offsets] = [newMasks(span, stride), new Int32Array(stride * span)];
  for (let vertex = 0; vertex < span; vertex++) {
    const targets = movesFrom(vertex);
    masks[vertex] = 2 ** targets.length - 1;
    for (let bit = 0; bit < targets.length; bit++) offsets[vertex * stride + bit] = targets[bit] - vertex;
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
