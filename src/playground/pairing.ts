// The pairing that wins a duel. A position has many, so solving each turn afresh would show another each time.
import {
  type DuelProof,
  type KnightwiseError,
  type Move,
  type Player,
  type Position,
  type Square,
  solveDuel,
} from "../index.js";
import type { Scene } from "./scene.js";
import { positionOf } from "./scene.js";

export interface Pairing {
  readonly winner: Player;
  /** The winner's move, if it is the winner's turn. */
  readonly answer?: Square;
  /** The pairs not yet used up. The piece's own square is in one while its partner is the answer. */
  readonly pairs: readonly Move[];
}

export const toMove = ({ pennies, moves }: Pick<Scene, "pennies" | "moves">): Player =>
  (pennies.length + moves.length) % 2 === 0 ? "starter" : "second";

function proofOf(position: Position): DuelProof | undefined {
  try {
    return solveDuel(position, { method: "matching", proof: true }).proof;
  } catch (error) {
    // The method is refused where the squares in play have no two colours.
    if ((error as KnightwiseError).code === "bad-option") return undefined;
    throw error;
  }
}

/**
 * Follows the game from its beginning, and takes a new pairing only where the winner left the old one. So the same
 * moves always give the same pairing. Undefined if the board has no two colours, and so no pairing.
 */
export function pairingAfter(scene: Scene): Pairing | undefined {
  const { pennies, moves } = scene;
  let proof: DuelProof | undefined;
  let partners = new Map<Square, Square>();
  let answer: Square | undefined;
  // A diagram begins with its piece in place.
  for (let played = Math.min(pennies.length, 1); played <= moves.length; played++) {
    const last = moves[played - 1];
    if (proof && answer === undefined) answer = partners.get(last);
    else if (proof && answer === last) answer = undefined;
    else {
      proof = proofOf(positionOf({ ...scene, moves: moves.slice(0, played) }));
      partners = new Map(
        proof?.pairs.flatMap(([a, b]): Move[] => [
          [a, b],
          [b, a],
        ]),
      );
      answer = proof?.first;
    }
  }
  if (!proof) return undefined;
  const visited = new Set(moves);
  const unused = proof.pairs.filter((pair) => !pair.some((square) => visited.has(square)));
  const own: Move[] = answer !== undefined && moves.length > 0 ? [[moves[moves.length - 1], answer]] : [];
  return { winner: proof.winner, answer, pairs: [...own, ...unused] };
}
