import { type DuelOptions, type DuelResult, legalMoves, type Player, type Position } from "../../index.js";
import { listed } from "../../words.js";
import type { Flags } from "../flags.js";
import { optionsOf } from "../flags.js";
import { knightOf, pieceOf } from "../game.js";

export interface DuelFlags extends Flags {
  misere?: boolean;
  method?: DuelOptions["method"];
  explain?: boolean;
  table?: { least?: number; most?: number };
  play?: boolean;
  side?: Player;
}

export const PLAYER_NAMES: Record<Player, string> = { starter: "the starter", second: "the second player" };

export function duelOptionsOf(flags: DuelFlags): DuelOptions {
  return { ...optionsOf(flags), misere: flags.misere, method: flags.method, memoryLimitMb: flags.memory };
}

export function describeVerdict(
  position: Position,
  { toMove, winner, winningMoves, complete, bestMove }: DuelResult,
): string {
  const kind = knightOf(position) ? "move" : "placement";
  const turn = `It is ${PLAYER_NAMES[toMove]}'s turn${kind === "move" ? "" : `, to place the ${pieceOf(position)}`}.`;
  if (winner === "unknown") return `${turn} The winner is unknown: the search ran out of time. Raise --timeout.`;
  const verdict = `${turn} T${PLAYER_NAMES[winner].slice(1)} wins.`;
  if (legalMoves(position).length === 0) return `${verdict}\nNo move is left.`;
  if (winner !== toMove) return `${verdict}\nEvery ${kind} loses; ${bestMove} leaves the fewest winning replies.`;
  return `${verdict}\nWinning ${kind}s: ${listed(winningMoves)}.${complete ? "" : " Time ran out, so there may be more."}`;
}
