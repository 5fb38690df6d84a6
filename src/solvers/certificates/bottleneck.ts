// Taking k squares out of an open tour leaves at most k + 1 stretches, and out of a closed tour at most k. If the rest
// of the board needs more stretches than that, there is no tour. The k squares are a _separator_.

import { gridOf } from "../../board/board-graph.js";
import type { Grid } from "../../board/grid.js";
import { colourOf } from "../../board/moves.js";
import type { Adjacency } from "../../graph/adjacency.js";
import { degreeOf, neighboursIn } from "../../graph/adjacency.js";
import { signOf } from "../../graph/colouring.js";
import { componentFinder } from "../../graph/components.js";
import { fitsBitboard } from "../../instance/bitboard-instance.js";
import type { Instance } from "../../instance/instance.js";
import { fixedEnds } from "../../instance/instance.js";
import type { Reason } from "../../instance/reason.js";
import { sortedNames } from "../../instance/reason.js";
import type { Budget } from "../../runtime/budget.js";
import { counted, listed } from "../../words.js";

/** All separators of a size are tried only if that visits at most this many squares, which takes milliseconds. */
const MOST_STEPS = 60_000;

/**
 * The fixed ends are put in every separator, since taking an end out of a tour adds no stretch. A small board is then
 * tried with the ends left in, because an end may form one more part by itself.
 */
export function bottleneck(instance: Instance, adjacency: Adjacency, budget: Budget): Reason | undefined {
  const ends = fixedEnds(instance);
  const isTriedTwice = ends.length > 0 && fitsBitboard(instance);
  return (
    separator(instance, ends, adjacency, budget) ??
    (isTriedTwice ? separator(instance, [], adjacency, budget) : undefined)
  );
}

function separator(
  instance: Instance,
  ends: readonly number[],
  adjacency: Adjacency,
  budget: Budget,
): Reason | undefined {
  const { graph } = instance;
  const { colouring } = graph;
  const excessOf = (part: Int32Array): number =>
    colouring ? part.reduce((sum, at) => sum + signOf(colouring, at), 0) : 0;
  const partsWithout = componentFinder(adjacency, budget);
  for (const cut of candidates(ends, adjacency)) {
    const removed = [...ends, ...cut];
    const allowed = instance.anchor !== undefined ? Math.max(cut.length, 1) : cut.length + 1;
    const parts = partsWithout(removed);
    // A stretch changes colour at every move, so it has at most one more square of one colour than of the other.
    const needed = parts.reduce((sum, part) => sum + Math.max(1, Math.abs(excessOf(part))), 0);
    if (needed <= allowed) continue;

    const squares = sortedNames(graph, removed);
    const byColour =
      parts.length > allowed ? "" : `, whose colours call for at least ${needed} stretches${colouring?.footnote}`;
    const message =
      `taking out ${listed(squares)} would leave a tour in at most ${allowed} ${allowed > 1 ? "stretches" : "stretch"}, ` +
      `but leaves the board in ${counted(parts.length, "separate part")}${byColour}`;
    return { code: "bottleneck", message, squares };
  }
  return undefined;
}

function* candidates(ends: readonly number[], adjacency: Adjacency): Generator<readonly number[]> {
  const grid = gridOf(adjacency.graph);
  const isLoose = (square: number): boolean => !ends.includes(square);
  const squares = adjacency.vertices.filter(isLoose);

  // Pósa's argument for boards with a side of 4: the neighbours of the outer lines' squares of one colour.
  for (const outer of grid ? outerSets(grid, squares) : []) {
    yield [...new Set(Array.from(outer).flatMap((square) => neighboursIn(adjacency, square)))].filter(isLoose);
  }

  const junctions = squares.filter((square) => degreeOf(adjacency, square) > 2);
  for (let size = 0, sets = 1; size <= junctions.length && sets * adjacency.vertices.length <= MOST_STEPS; size++) {
    yield* subsets(junctions, size, 0, []);
    sets *= (junctions.length - size) / (size + 1);
  }

  // On a larger board the usual culprits are two squares with the same two neighbours and no other.
  const pairs = new Set<string>();
  const shared = new Set<number>();
  for (const square of squares.filter((square) => degreeOf(adjacency, square) === 2)) {
    const pair = neighboursIn(adjacency, square);
    if (pairs.has(String(pair))) for (const neighbour of pair.filter(isLoose)) shared.add(neighbour);
    pairs.add(String(pair));
  }
  yield [...shared].slice(0, 2);
  yield [...shared];
}

function* outerSets(grid: Grid, squares: Int32Array): Generator<Int32Array> {
  const onOuterFile = (square: number): boolean => (square + 1) % grid.width <= 1;
  const onOuterRank = (square: number): boolean => square < grid.width || square >= grid.width * (grid.height - 1);
  for (const isOuter of [onOuterFile, onOuterRank]) {
    for (const colour of [0, 1]) yield squares.filter((square) => colourOf(grid, square) === colour && isOuter(square));
  }
}

function* subsets(items: Int32Array, size: number, from: number, chosen: number[]): Generator<number[]> {
  if (chosen.length === size) yield chosen;
  else for (let at = from; at < items.length; at++) yield* subsets(items, size, at + 1, [...chosen, items[at]]);
}
