// Every move of a large graph. A walk through a vertex's moves starts from its entry in `exits`, and ends at 0:
//
//   for (let rest = table.exits[vertex]; rest !== 0; rest = laterMoves(table, rest)) firstMove(table, vertex, rest);
import type { Budget } from "../runtime/budget.js";

export interface MoveTable {
  /** Each vertex's moves: on a flat board as a set of bits, and on any other graph as their number. */
  readonly exits: Uint8Array | Int32Array;
  /** What each move adds to the vertex's index. On a flat board one row serves every square. */
  readonly offsets: Int32Array;
  /** Unless the board is flat: where each vertex's row of `offsets` begins. A row has the last move first. */
  readonly rows: Int32Array | undefined;
}

/** A table with a row for each vertex. */
export function tabulateMoves(span: number, movesFrom: (vertex: number) => number[], budget?: Budget): MoveTable {
  const [exits, rows] = [new Int32Array(span), new Int32Array(span)];
  let offsets = new Int32Array(8 * span);
  for (let vertex = 0, used = 0; vertex < span; vertex++) {
    const targets = movesFrom(vertex);
    if (used + targets.length > offsets.length) {
      const filled = offsets;
      offsets = new Int32Array(2 * (used + targets.length));
      offsets.set(filled);
    }
    exits[vertex] = targets.length;
    rows[vertex] = used;
    for (let at = targets.length - 1; at >= 0; at--) offsets[used++] = targets[at] - vertex;
    budget?.tick(targets.length + 1);
  }
  return { exits, offsets, rows };
}

function removeArc(table: MoveTable, from: number, to: number): void {
  const { exits, offsets, rows } = table;
  let rest = exits[from];
  while (rest !== 0 && firstMove(table, from, rest) !== to) rest = laterMoves(table, rest);
  if (!rows) exits[from] ^= rest & -rest;
  else if (rest !== 0) offsets.copyWithin(rows[from] + rest - 1, rows[from] + rest, rows[from] + exits[from]--);
}

export function removeMove(table: MoveTable, a: number, b: number): void {
  removeArc(table, a, b);
  removeArc(table, b, a);
}

/** The vertex reached by the first of some moves. There must be one. */
export function firstMove({ offsets, rows }: MoveTable, vertex: number, rest: number): number {
  return vertex + offsets[rows === undefined ? 31 - Math.clz32(rest & -rest) : rows[vertex] + rest - 1];
}

/** Some moves without the first. */
export const laterMoves = ({ rows }: MoveTable, rest: number): number =>
  rows === undefined ? rest & (rest - 1) : rest - 1;
