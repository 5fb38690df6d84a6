// Lists up to 64 squares by meet in the middle, so that a tour costs a few block copies and no search of its own.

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

/** Chooses where to cut the paths of a subproblem, given their estimated number. */
export type Cutter = (bitboard: BitboardInstance, problem: PathProblem, bits: number) => Cut;

export interface CutProblem {
  readonly cut: Cut;
  readonly estimated: Estimate;
  readonly mirror?: Mirror;
}

const balancedCut: Cutter = (bitboard, problem, bits) => straightCut(bitboard, problem, bits, balancedCost);

/** Choosing a lister cuts a subproblem or two, and that is a fair part of the time of a small listing. */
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

/** With more tours, nearly all the time goes to splicing, and a mirror saves none of that. */
const MOST_MIRRORED_BITS = 40;

/** A cut that has a mirror, if there is one that fits the kernel. */
function mirrored(bitboard: BitboardInstance, subproblem: Subproblem, usual: CutProblem): CutProblem | undefined {
  if (usual.estimated.bits > MOST_MIRRORED_BITS || !mayHaveMirror(bitboard.graph, subproblem)) return undefined;
  const cut = straightCut(bitboard, usual.cut.problem, usual.estimated.bits, mirroredCost);
  const mirror = mirrorOf(bitboard.graph, subproblem, cut);
  return mirror && { ...usual, cut, mirror };
}

/** A cut's free edges and then its fixed ones, by their squares. */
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
      // Marks rest on the usual cut, and classes on the usual keys.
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
    // A path needs an edge to be cut.
    if (!fitsBitboard(instance) || !fitsJoin(instance) || instance.graph.vertexCount === 1) return false;
    // A straight line does not part a board whose edges are joined. Elsewhere the join makes the more even shards.
    const suits = (): boolean => gridOf(instance.graph)?.surface === "plane" && (!!shard || isWorthJoining(instance));
    return strategy === "auto" ? suits() : strategy === "join";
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

/** With fewer vertices, depth-first search is done before the join is under way. */
const FEWEST_VERTICES = 33;
const SAMPLED = 4;

/**
 * Whether one of the first few subproblems has enough tours for its cut. Depth-first search serves many subproblems
 * at once, so each of them counts against the join. The weights were fitted to timings of both on random boards.
 */
function isWorthJoining(instance: Instance): boolean {
  const bitboard = onBitboard(instance);
  if (bitboard.bodyLength < FEWEST_VERTICES) return false;
  const outlines = [...outlinesOf(bitboard, { undirected: true }, codingOf(bitboard).isSymmetric)];
  return outlines.slice(0, SAMPLED).some((outline) => {
    const { estimated, cut } = cutOf(bitboard, outline);
    const patternBits = cut.digits.reduce((sum, { least, most }) => sum + (most - least > 1 ? 1.6 : 1), 0);
    return estimated.bits >= 7 + 0.35 * patternBits + 0.4 * (32 - Math.clz32(outlines.length - 1));
  });
}
