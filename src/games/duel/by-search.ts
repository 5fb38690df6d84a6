// Either duel, by game-tree search. The kernel judges single positions; symmetry and the root are dealt with here.

import { automorphismsOf } from "../../board/automorphisms.js";
import { BoardGraph } from "../../board/board-graph.js";
import type { Grid } from "../../board/grid.js";
import { barredInPlay } from "../../board/grid.js";
import type { Game } from "../../board/position.js";
import { gridInPlay, nextSquares } from "../../board/position.js";
import type { GameTreeKernel } from "../../engine/game-tree.js";
import { BUCKET_BYTES } from "../../engine/game-tree.js";
import { gameTreeKernel } from "../../engine/index.js";
import { UNDECIDED } from "../../engine/types.js";
import type { BitboardGraph } from "../../graph/bitboard.js";
import { bitboardOf, MAX_VERTICES, setOf, vertexAt } from "../../graph/bitboard.js";
import { remove } from "../../graph/bits.js";
import { requireAtMost } from "../../graph/graph.js";
import type { Symmetry } from "../../graph/types.js";
import { representative } from "../../graph/types.js";
import type { Budget } from "../../runtime/budget.js";
import type { Analysis, DuelOptions } from "./types.js";

const SLICE_NODES = 4096;
const FEWEST_BUCKETS = 2 ** 10;
/** Wasm addresses stay below 2 GiB. */
const MOST_BUCKETS = 2 ** 24;
const DEFAULT_MEMORY_MB = 256;

const after = (game: Game, move: number): Game => ({ ...game, path: [...game.path, move] });

function symmetriesOfGame(game: Game): Symmetry[] {
  return automorphismsOf(gridInPlay(game)).filter((image) =>
    game.path.slice(-1).every((square) => image(square) === square),
  );
}

/** Judges the positions that follow from one, with one table for them all. Undefined means that time ran out. */
class GameTreeSearch {
  private buckets = FEWEST_BUCKETS;
  private readonly kernel: GameTreeKernel;
  private readonly graph: BitboardGraph;
  private readonly misere: boolean;
  private readonly mostBuckets: number;
  private readonly budget: Budget;

  constructor(kernel: GameTreeKernel, graph: BitboardGraph, options: DuelOptions, budget: Budget) {
    this.kernel = kernel;
    this.graph = graph;
    this.misere = options.misere ?? false;
    this.mostBuckets = Math.min(MOST_BUCKETS, ((options.memoryLimitMb ?? DEFAULT_MEMORY_MB) * 2 ** 20) / BUCKET_BYTES);
    this.budget = budget;
    kernel.load(graph, this.buckets);
  }

  /** Each legal move in index order, with whether it wins. Of moves that are alike, only the first is searched. */
  *judgeMoves(game: Game): Generator<[move: number, wins: boolean | undefined]> {
    const symmetries = symmetriesOfGame(game);
    const verdicts = new Map<number, boolean | undefined>();
    for (const move of nextSquares(game)) {
      const like = representative(symmetries, move);
      if (like === move) verdicts.set(move, this.moverLoses(after(game, move)));
      yield [move, verdicts.get(like)];
    }
  }

  private moverLoses(game: Game): boolean | undefined {
    if (symmetriesOfGame(game).length === 1 || nextSquares(game).length === 0) return this.run(game);
    for (const [, wins] of this.judgeMoves(game)) {
      if (wins === undefined) return undefined;
      if (wins) return false;
    }
    return true;
  }

  private run({ path }: Game): boolean | undefined {
    const { kernel, graph } = this;
    const free = graph.all & ~setOf(graph, path);
    let verdict = kernel.begin(free, this.misere, vertexAt(graph, path[path.length - 1]));
    while (verdict === UNDECIDED) {
      if (this.budget.isSpent()) return undefined;
      verdict = kernel.run(SLICE_NODES);
      // The table starts small, so that a small game costs no memory, and doubles as it fills.
      while (kernel.nodes() > this.buckets && 2 * this.buckets <= this.mostBuckets && kernel.doubleTable())
        this.buckets *= 2;
    }
    return verdict === 0;
  }
}

/** The losing move that leaves the fewest winning replies, as far as time allows. */
function mostStubborn(search: GameTreeSearch, game: Game): number | undefined {
  const symmetries = symmetriesOfGame(game);
  const moves = nextSquares(game).filter((move) => representative(symmetries, move) === move);
  let best = moves.at(0);
  let fewest = Infinity;
  for (const move of moves.length > 1 ? moves : []) {
    let replies = 0;
    for (const [, wins] of search.judgeMoves(after(game, move))) {
      if (wins === undefined) return best;
      if (wins && ++replies >= fewest) break;
    }
    if (replies < fewest) [best, fewest] = [move, replies];
  }
  return best;
}

function movesOn(grid: Grid): BitboardGraph {
  const graph = bitboardOf(new BoardGraph(grid));
  const adjacency = graph.adjacency.slice();
  for (const [from, to] of barredInPlay(grid)) remove(adjacency, 2 * vertexAt(graph, from), vertexAt(graph, to));
  return { ...graph, adjacency };
}

export function solveBySearch(game: Game, options: DuelOptions, budget: Budget): Analysis {
  const grid = gridInPlay(game);
  requireAtMost(MAX_VERTICES, new BoardGraph(grid), "the duel's search");
  const kernel = gameTreeKernel(options);
  const search = new GameTreeSearch(kernel, movesOn(grid), options, budget);

  const verdicts = [...search.judgeMoves(game)];
  const winning = verdicts.filter(([, wins]) => wins).map(([move]) => move);
  const complete = verdicts.every(([, wins]) => wins !== undefined);
  const stuckAndWinning = verdicts.length === 0 && options.misere === true;
  const moverWins = winning.length > 0 || (complete ? stuckAndWinning : undefined);
  const best = moverWins === false ? mostStubborn(search, game) : winning.at(0);
  const nodes = kernel.nodes();
  kernel.release();
  return { moverWins, winning, complete, best, nodes };
}
