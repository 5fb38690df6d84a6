// The normal duel, settled by one maximum matching of the unvisited squares.
// A move wins exactly when some maximum matching leaves its square single.

import { BoardGraph } from "../../board/board-graph.js";
import { barredInPlay, without } from "../../board/grid.js";
import type { Game } from "../../board/position.js";
import { nextSquares } from "../../board/position.js";
import { KnightwiseError } from "../../error.js";
import { neighboursIn } from "../../graph/adjacency.js";
import { makeSingle, NEVER_SINGLE, numberCycles, traceSingles } from "../../graph/alternating-paths.js";
import type { Matching } from "../../graph/matching.js";
import { maximumMatching } from "../../graph/matching.js";
import { firstMove, laterMoves } from "../../graph/move-table.js";
import type { Analysis } from "./types.js";

const MAX_MATCHING_AREA = 10_000_000;

/** If matching cannot settle the position, the result is a sentence that says why. */
export function solveByMatching(game: Game, wantsPairs: boolean): Analysis | string {
  const { width, height } = game.grid;
  if (width * height > MAX_MATCHING_AREA) {
    throw new KnightwiseError(
      "too-large",
      `the duel takes at most 10 million squares, and ${width}x${height} has more`,
    );
  }
  const unvisited = new BoardGraph(without(game.grid, game.pennies.concat(game.path)));
  if (barredInPlay(unvisited.grid).length > 0) return "matching cannot take one-way moves";
  if (!unvisited.colouring) return "matching needs moves that change colour";
  const moves = nextSquares(game);
  const matching = maximumMatching(unvisited);
  const before = traceSingles(matching);
  const winning = moves.filter((move) => before[move] !== NEVER_SINGLE);
  const moverWins = winning.length > 0;
  const best = moverWins ? winning[0] : mostStubborn(matching, before, moves);
  if (!wantsPairs) return { moverWins, winning, complete: true, best };

  if (moverWins) makeSingle(matching, before, winning[0]);
  const threats = moverWins ? neighboursIn(matching, winning[0]) : moves;
  return { moverWins, winning, complete: true, best, pairs: pairsInPlay(matching, threats) };
}

/** The losing move with the fewest winning replies. A reply wins if some maximum matching pairs it with the move. */
function mostStubborn(matching: Matching, before: Int32Array, moves: readonly number[]): number | undefined {
  const { exits, mates } = matching;
  const cycles = numberCycles(matching, moves);
  let best: number | undefined;
  let fewest = Infinity;
  for (const move of moves) {
    let replies = 0;
    for (let rest = exits[move]; rest !== 0 && replies < fewest; rest = laterMoves(matching, rest)) {
      const reply = firstMove(matching, move, rest);
      if (before[reply] !== NEVER_SINGLE || cycles[mates[reply]] === cycles[move]) replies++;
    }
    if (replies < fewest) [best, fewest] = [move, replies];
  }
  return best;
}

/** The pairs that can come into play, if the loser may move next to any of `threats`. */
function pairsInPlay(matching: Matching, threats: readonly number[]): [number, number][] {
  const { mates } = matching;
  const reached = new Uint8Array(mates.length);
  const pairs: [number, number][] = [];
  const reach = (square: number): void => {
    if (reached[square]) return;
    reached[square] = reached[mates[square]] = 1;
    pairs.push([square, mates[square]]);
  };
  for (const threat of threats) reach(threat);
  for (const [, answer] of pairs) for (const next of neighboursIn(matching, answer)) reach(next);
  return pairs;
}
