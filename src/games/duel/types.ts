import type { Square } from "../../board/types.js";
import type { SearchOptions } from "../../input/options.js";

export type Player = "starter" | "second";

export interface DuelOptions extends SearchOptions {
  /** Whoever cannot move wins. */
  misere?: boolean | undefined;
  /** "auto" is matching for the normal game and search for the misere one. */
  method?: "auto" | "matching" | "search" | undefined;
  /** Give a matching verdict's proof with it. */
  proof?: boolean | undefined;
  /** Report the size of a search. */
  stats?: boolean | undefined;
  /** The most that the search's table may grow to. 256 by default. */
  memoryLimitMb?: number | undefined;
}

/** A winning strategy: play `first`, if it is the winner's turn, then answer each move with its partner. */
export interface DuelProof {
  winner: Player;
  first?: Square | undefined;
  pairs: [Square, Square][];
}

export interface DuelResult {
  toMove: Player;
  winner: Player | "unknown";
  /** In index order. Before the first move, the winning placements. */
  winningMoves: Square[];
  /** False if time ran out before all the winning moves were found. */
  complete: boolean;
  /** A winning move or, in a lost position, the move that leaves the fewest winning replies. */
  bestMove?: Square;
  proof?: DuelProof;
  /** How many positions the search expanded, if `stats` was asked for. */
  nodes?: number;
}

/** What either method finds, in indices. */
export interface Analysis {
  moverWins: boolean | undefined;
  winning: number[];
  complete: boolean;
  best: number | undefined;
  pairs?: [number, number][];
  nodes?: number;
}
