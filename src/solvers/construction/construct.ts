// Builds a tour of a large board in linear time. Only one small _block_, round the squares that the problem names, is
// searched with the problem's demands. The rest of the board is cut into _strips_ (decomposition.ts), and each strip is
// _spliced_ into the block's path: a move a-b is replaced by a detour that leaves from a, covers the strip and returns
// to b. A strip is covered in the same way, from a block of its own. Few kinds of block occur, so each kind is searched
// once and its path is copied (tiler.ts). Two given ends that are far apart are dealt with by router.ts.

import { plainKnightsGrid, requireGrid } from "../../board/board-graph.js";
import type { Grid } from "../../board/grid.js";
import { KnightwiseError } from "../../error.js";
import type { Indices } from "../../graph/types.js";
import { fitsBitboard } from "../../instance/bitboard-instance.js";
import type { Demands } from "../../instance/demands.js";
import { fixedSquares, hasMoveConstraints } from "../../instance/demands.js";
import type { Instance } from "../../instance/instance.js";
import { fixedEnds } from "../../instance/instance.js";
import type { Budget } from "../../runtime/budget.js";
import { hash32, numberOfSeed } from "../../runtime/random.js";
import type { Find, Finder } from "../solver.js";
import { MOST_SEARCHED } from "../two-factor/find.js";
import { constrainedSquares } from "./blocks.js";
import type { Piece } from "./decomposition.js";
import { areaOf, Decomposition } from "./decomposition.js";
import { Router } from "./router.js";
import { Tiler } from "./tiler.js";

/** An attempt fails if a path has no move to splice a strip into. Each has a new seed, and later ones wider margins. */
const ATTEMPTS = { sure: 64, hopeful: 4 };
/** The least room between a block's edge and its holes or given moves, for the path to go round them. */
const OBSTACLE_MARGIN = 4;

const isPlain = (instance: Instance): boolean =>
  instance.whole.holes.size === 0 && instance.opening.length < 2 && !hasMoveConstraints(instance);

/** Whether construction is expected to find a tour of this instance whenever there is one, with no deadline needed. */
function isAlwaysConstructed(instance: Instance, { width, height }: Grid): boolean {
  const isWide = Math.min(width, height) >= 6;
  return isPlain(instance) && !fitsBitboard(instance) && (isWide || fixedEnds(instance).length < 2);
}

/**
 * Whether a theorem promises a tour, given that `plainReason` finds nothing against one. For two given ends, the
 * theorem of Conrad, Hindrichs, Morsy and Wegener covers only square boards.
 */
export function isKnownToHaveTour(instance: Instance): boolean {
  const grid = plainKnightsGrid(instance.whole);
  if (!grid || instance.features.length > 0) return false;
  return isAlwaysConstructed(instance, grid) && (fixedEnds(instance).length < 2 || grid.width === grid.height);
}

/** `search` solves the blocks. The caller must have checked that `plainReason` finds nothing against the instance. */
export function construction(search: Find): Finder {
  const find: Find = (instance, { engine, seed = 0 }, budget) => {
    const grid = requireGrid(instance.whole);
    const { width, height } = grid;
    const decomposition = new Decomposition({ ...grid, holes: new Set() });
    const whole = { left: 0, bottom: 0, width, height, half: undefined };
    const isSure = isAlwaysConstructed(instance, grid);
    for (let attempt = 0; attempt < (isSure ? ATTEMPTS.sure : ATTEMPTS.hopeful); attempt++) {
      const options = { engine, seed: hash32(numberOfSeed(seed)) + attempt };
      const tiler = new Tiler(decomposition, (block, own) => search(block, options, own));
      const margin = isSure ? attempt >> 2 : 2 * attempt;
      let tour: Indices | undefined;
      if (!isPlain(instance)) tour = roundBlock(instance, tiler, whole, OBSTACLE_MARGIN + margin, budget);
      else tour = (fixedEnds(instance).length === 2 ? endToEnd : roundBlock)(instance, tiler, whole, margin);
      if (tour) return tour;
    }
    return "unknown";
  };
  return { fits: (instance) => !fitsBitboard(instance) && plainKnightsGrid(instance.whole) !== undefined, find };
}

function endToEnd(
  { whole: graph, opening, end }: Demands,
  tiler: Tiler,
  piece: Piece,
  margin: number,
): Indices | undefined {
  const router = new Router(tiler, margin);
  const route = { piece, first: opening[0], last: end as number };
  if (!router.isPassable(route)) return undefined;
  const tour = graph.newIndices(graph.vertexCount);
  return router.write(route, tour, 0) ? tour : undefined;
}

/**
 * Builds a tour outwards from one block that holds every square that the demands name. `budget` is given only for a
 * block with obstacles. If such a block fills most of the board, this gives up, and a later finder searches the board.
 */
function roundBlock(
  demands: Demands,
  tiler: Tiler,
  whole: Piece,
  margin: number,
  budget?: Budget,
): Indices | undefined {
  const { whole: graph, opening } = demands;
  const { decomposition } = tiler;
  const named = constrainedSquares(demands);
  // With no end given, a closed tour is written from square 0, so the block must hold that square.
  if (named.length === 0 || (fixedSquares(demands).length === 0 && demands.closed)) named.push(0);
  const block = decomposition.blockRound(whole, decomposition.spanOf(named), margin);
  const area = block.width * block.height;
  if (area - graph.holes.size - opening.length > MOST_SEARCHED) {
    const message = `the holes, the moves and the ends must lie within a box of 5 million squares, and here they need ${block.width}x${block.height}`;
    throw new KnightwiseError("too-large", message);
  }
  if (budget && 2 * area > areaOf(whole) && areaOf(whole) <= MOST_SEARCHED) return undefined;
  const path = tiler.solve(block, demands, budget);
  const tile = path && tiler.splice(whole, block, path, demands);
  if (!tile) return undefined;
  const tour = graph.newIndices(graph.vertexCount);
  return tiler.write(whole, block, tile, tour, 0) ? tour : undefined;
}
