// Lists the tours of up to 64 squares by meet in the middle, so that a tour costs a few block copies and no search.
//
// A _cut_ divides the board's moves into side 0 and side 1. A tour's moves on one side form a set of paths, called a
// _half_. A _pattern_ says how many moves each square at the cut gets from each side. Within one pattern, whether two
// halves make a tour depends only on how their paths pair up the squares at the cut. Say those are A, B, C and D: any
// half with paths A-B and C-D makes one loop with any half that has B-C and D-A, but two loops with a half that also
// has A-B and C-D. So 1,000 halves found on each side can give a million tours.
//
// A sublisting is one subproblem (subproblems.ts) with one cut (straight-cut.ts). joiner.ts goes through the cut's
// patterns, and for each pattern has the kernel find the halves and join them.

import { gridOf } from "../../board/board-graph.js";
import { newJoin } from "../../engine/index.js";
import type { Estimate } from "../../graph/belief-propagation.js";
import { estimate } from "../../graph/belief-propagation.js";
import { MAX_VERTICES, only, vertexAt } from "../../graph/bitboard.js";
import type { Edge } from "../../graph/edge-set.js";
import { EdgeSet } from "../../graph/edge-set.js";
import type { BitboardInstance } from "../../instance/bitboard-instance.js";
import { factorProblemOf, fitsBitboard, onBitboard } from "../../instance/bitboard-instance.js";
import type { Instance } from "../../instance/instance.js";
import { once } from "../../runtime/remember.js";
import type { Layout, Lister, ListRequest, Sublisting } from "../lister.js";
import { isInfeasible } from "../longest-path/path-finder.js";
import { EVERYTHING, isEverything } from "../marks.js";
import { codingOf } from "./coding.js";
import type { PathProblem } from "./cut.js";
import { Cut } from "./cut.js";
import { imageWriter } from "./image-writer.js";
import { fitsJoin, Joiner } from "./joiner.js";
import type { Mirror } from "./mirror.js";
import { mayHaveMirror, mirrorOf } from "./mirror.js";
import { markAt } from "./partition.js";
import { balancedCost, mirroredCost, straightCut } from "./straight-cut.js";
import type { Outline, Subproblem } from "./subproblems.js";
import { outlinesOf, subproblemOf } from "./subproblems.js";

const OWN_NUMBERS = /* @__PURE__ */ Uint8Array.from({ length: MAX_VERTICES }, (_, vertex) => vertex);

export interface JoinLayout extends Layout, Outline {
  /** The edges of the cut's side 1, by their squares. */
  readonly beyond: readonly Edge[];
}

/** Chooses the cut for a subproblem. `bits` is the base-2 logarithm of its estimated number of paths. */
export type Cutter = (bitboard: BitboardInstance, problem: PathProblem, bits: number) => Cut;

export interface CutProblem {
  readonly cut: Cut;
  readonly estimated: Estimate;
  readonly mirror?: Mirror;
}

const balancedCut: Cutter = (bitboard, problem, bits) => straightCut(bitboard, problem, bits, balancedCost);

/**
 * The last result of `cutOf`. `isWorthJoining` cuts a subproblem that the listing then needs again, and cutting is a
 * fair part of the time of a small listing.
 */
let latest: { instance: Instance; cutter: Cutter; first: number; last: number; result: CutProblem } | undefined;

export function cutOf(bitboard: BitboardInstance, { first, last, joint }: Outline, cutter = balancedCut): CutProblem {
  const { instance, graph } = bitboard;
  if (latest?.instance === instance && latest.cutter === cutter && latest.first === first && latest.last === last)
    return latest.result;
  const ends = { first: vertexAt(graph, first), last: vertexAt(graph, last) };
  const body = joint === undefined ? bitboard.body : graph.all ^ only(vertexAt(graph, joint));
  const factor = factorProblemOf(bitboard, body, ends.first, ends.last);
  const estimated = estimate(factor);
  const problem = { ...factor, ...ends, vertices: graph.vertices, numberOf: OWN_NUMBERS };
  latest = { instance, cutter, first, last, result: { cut: cutter(bitboard, problem, estimated.bits), estimated } };
  return latest.result;
}

/** A mirror saves searching but no splicing, and past about 2^40 tours nearly all the time goes to splicing. */
const MOST_MIRRORED_BITS = 40;

/** The subproblem with another cut, one that has a mirror (mirror.ts); or undefined, if none is found or worthwhile. */
function mirrored(bitboard: BitboardInstance, subproblem: Subproblem, usual: CutProblem): CutProblem | undefined {
  if (usual.estimated.bits > MOST_MIRRORED_BITS || !mayHaveMirror(bitboard.graph, subproblem)) return undefined;
  const cut = straightCut(bitboard, usual.cut.problem, usual.estimated.bits, mirroredCost);
  const mirror = mirrorOf(bitboard.graph, subproblem, cut);
  return mirror && { ...usual, cut, mirror };
}

/** A problem's free edges and then its fixed edges, as pairs of squares. That is the order of a cut's `sides`. */
const edgesOf = ({ graph: { squareOf } }: BitboardInstance, { edges, fixed }: PathProblem): Edge[] =>
  [...edges, ...fixed].map(([a, b]) => [squareOf[a], squareOf[b]]);

/** Sublistings that are given one `join` share its kernel, so only one of them may be listed at a time. */
export function joinedSublisting(
  bitboard: BitboardInstance,
  request: ListRequest,
  outline: Outline,
  cutter?: Cutter,
  join = once(() => newJoin(request)),
): Sublisting<JoinLayout> {
  const usual = once(() => cutOf(bitboard, outline, cutter));
  const feasible = once(() => {
    const subproblem = subproblemOf(bitboard, outline);
    const { body, first, last } = subproblem;
    return !isInfeasible(bitboard, body, first, only(last), request) && subproblem;
  });
  return {
    *list(_, range = EVERYTHING) {
      const subproblem = feasible();
      if (!subproblem) return;
      // A mirror changes the cut, which marks refer to, and the keys, which choose a class's canonical tour.
      const mayMirror = isEverything(range) && !request.classes;
      const { cut, estimated, mirror } = (mayMirror && mirrored(bitboard, subproblem, usual())) || usual();
      const writer = imageWriter(bitboard, codingOf(bitboard), subproblem, request.classes, mirror);
      yield* new Joiner(join(), cut, writer).list(range, estimated);
    },
    markAt: (share) => markAt(share, usual().cut, usual().estimated),
    estimate: () => (2 ** usual().estimated.bits * outline.images.length) / outline.lanes.length,
    layout() {
      const { problem, sides } = usual().cut;
      return { method: "join", ...outline, beyond: edgesOf(bitboard, problem).filter((_, at) => sides[at] === 1) };
    },
  };
}

export const meetInTheMiddle: Lister<JoinLayout> = {
  name: "join",
  fits(instance, { strategy = "auto", shard }) {
    // A single vertex has no edge to cut.
    if (!fitsBitboard(instance) || !fitsJoin(instance) || instance.graph.vertexCount === 1) return false;
    return strategy === "auto" ? isWorthJoining(instance, shard !== undefined) : strategy === "join";
  },
  usesKernel: true,
  *split(instance, request) {
    const [bitboard, join] = [onBitboard(instance), once(() => newJoin(request))];
    for (const outline of outlinesOf(bitboard, request, codingOf(bitboard).isSymmetric))
      yield joinedSublisting(bitboard, request, outline, undefined, join);
  },
  restore(instance, request, { method: _, beyond, ...outline }) {
    const edges = new EdgeSet(beyond);
    const cutter: Cutter = (bitboard, problem) =>
      new Cut(
        problem,
        Uint8Array.from(edgesOf(bitboard, problem), ([a, b]) => Number(edges.has(a, b))),
      );
    return joinedSublisting(onBitboard(instance), request, outline, cutter);
  },
};

/** With fewer vertices, branching is done before the join is under way. */
const FEWEST_VERTICES = { whole: 41, sharded: 33 };
/** The join's shards are the more even, which is worth this many bits of the estimate. */
const SHARD_BITS = 7;
const SAMPLED = 4;
/** A wider cut has too few halves in each pattern. A chessboard's is just within this. */
const MOST_PATTERN_BITS = 26;

/**
 * Whether any of the first few subproblems has enough tours to repay going through its cut's patterns. The weights were
 * fitted to timings of both methods on random boards.
 */
function isWorthJoining(instance: Instance, isSharded: boolean): boolean {
  const { graph } = instance;
  // A straight line does not cut a wrapped board in two, and the join may then search for minutes between tours.
  if (gridOf(graph)?.surface !== "plane" || graph.vertexCount < FEWEST_VERTICES[isSharded ? "sharded" : "whole"])
    return false;
  const bitboard = onBitboard(instance);
  let left = SAMPLED;
  for (const outline of outlinesOf(bitboard, { undirected: true }, codingOf(bitboard).isSymmetric)) {
    const { estimated, cut } = cutOf(bitboard, outline);
    const patternBits = cut.digits.reduce((sum, { least, most }) => sum + (most - least > 1 ? 1.6 : 1), 0);
    const bits = estimated.bits + (isSharded ? SHARD_BITS : 0);
    if (patternBits <= MOST_PATTERN_BITS && bits >= 11 + 0.45 * patternBits) return true;
    if (--left === 0) break;
  }
  return false;
}
