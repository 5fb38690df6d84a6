// Checks a pairing strategy against the rules alone. It uses nothing of the solvers.

import { isMove, neighbours } from "../../board/moves.js";
import { isName } from "../../board/named-graph.js";
import { isSquareName, locate } from "../../board/names.js";
import { gridInPlay, nextSquares, toGame } from "../../board/position.js";
import type { Position, Square } from "../../board/types.js";
import { POSITION_FIELDS } from "../../problem/fields.js";
import type { Signature } from "../../problem/signature.js";
import { checkCall } from "../../problem/signature.js";
import { playerToMove } from "./turn.js";
import type { DuelProof } from "./types.js";

const VERIFY_DUEL_PROOF: Signature = { name: "verifyDuelProof", fields: POSITION_FIELDS };

/** Whether the proof shows that its winner wins the normal duel from this position. */
export function verifyDuelProof(position: Position, proof: DuelProof): boolean {
  checkCall(VERIFY_DUEL_PROOF, position);
  let game = toGame(position);
  if (!Array.isArray(proof?.pairs) || (proof.winner !== "starter" && proof.winner !== "second")) return false;
  const indexOf = (square: Square | undefined): number =>
    (game.grid.named ? isName : isSquareName)(square) ? locate(game.grid, square as Square, "") : -1;

  if (proof.winner === playerToMove(game)) {
    const first = indexOf(proof.first);
    if (!nextSquares(game).includes(first)) return false;
    game = { ...game, path: [...game.path, first] };
  }

  // It is now the loser's turn. The pairs must be moves between unvisited squares, and share none.
  const grid = gridInPlay(game);
  const knight = game.path.at(-1);
  const isUnvisited = (square: number): boolean => square >= 0 && square !== knight && !grid.holes.has(square);
  const partners = new Map<number, number>();
  for (const pair of proof.pairs) {
    const [a, b] = Array.isArray(pair) && pair.length === 2 ? pair.map(indexOf) : [-1, -1];
    if (!isUnvisited(a) || !isUnvisited(b) || a === b || !isMove(grid, a, b)) return false;
    if (partners.has(a) || partners.has(b)) return false;
    partners.set(a, b).set(b, a);
  }

  // Every square that the loser can ever reach must have a partner that it leads to. The two are then always used up together.
  const reachable = new Set(nextSquares(game));
  for (const square of reachable) {
    const answer = partners.get(square);
    if (answer === undefined || !neighbours(grid, square).includes(answer)) return false;
    for (const next of neighbours(grid, answer)) if (next !== knight) reachable.add(next);
  }
  return true;
}
