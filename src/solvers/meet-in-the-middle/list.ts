// Lists up to 64 squares by meet in the middle, so that a tour costs a few block copies and no search of its own.

import { newJoin } from "../../engine/index.js";
import type { Join } from "../../engine/types.js";
import type { Estimate } from "../../graph/belief-propagation.js";
import { estimate } from "../../graph/belief-propagation.js";
import { MAX_VERTICES, only } from "../../graph/bitboard.js";
import type { BitboardInstance } from "../../problem/bitboard-instance.js";
import { factorProblemOf, fitsBitboard, onBitboard } from "../../problem/bitboard-instance.js";
import type { Instance } from "../../problem/instance.js";
import { isInfeasible } from "../longest-path/path-finder.js";
import type { Lister, ListRequest, Task } from "../solver.js";
import { intervalOf } from "../solver.js";
import { codingOf } from "./coding.js";
import type { Cut } from "./cut.js";
import { imageWriter } from "./image-writer.js";
import { Joiner } from "./joiner.js";
import type { Mirror } from "./mirror.js";
import { mayHaveMirror, mirrorOf } from "./mirror.js";
import { markAt } from "./partition.js";
import type { CutCost } from "./straight-cut.js";
import { balancedCost, mirroredCost, straightCut } from "./straight-cut.js";
import type { Subproblem } from "./subproblems.js";
import { subproblemsOf } from "./subproblems.js";

const IDENTITY = /* @__PURE__ */ Uint8Array.from({ length: MAX_VERTICES }, (_, vertex) => vertex);

interface Layout {
  readonly cut: Cut;
  readonly estimated: Estimate;
  readonly mirror?: Mirror;
}

/** Choosing a lister lays out a subproblem or two, and that is a fair part of the time of a small listing. */
let latest: { instance: Instance; costOf: CutCost; first: number; last: number; layout: Layout } | undefined;

function layOut(bitboard: BitboardInstance, { body, first, last }: Subproblem, costOf: CutCost): Layout {
  const { instance } = bitboard;
  if (latest?.instance === instance && latest.costOf === costOf && latest.first === first && latest.last === last)
    return latest.layout;
  const factor = factorProblemOf(bitboard, body, first, last);
  const estimated = estimate(factor);
  const problem = { ...factor, first, last, vertices: bitboard.graph.vertices, numberOf: IDENTITY };
  const layout = { cut: straightCut(bitboard, problem, estimated.bits, costOf), estimated };
  latest = { instance, costOf, first, last, layout };
  return layout;
}

/** With more tours, nearly all the time goes to splicing, and a mirror saves none of that. */
const MOST_MIRRORED_BITS = 40;

/** The layout with a cut that has a mirror, if there is one that fits the kernel. */
function mirrored(bitboard: BitboardInstance, subproblem: Subproblem, usual: Layout): Layout | undefined {
  if (usual.estimated.bits > MOST_MIRRORED_BITS || !mayHaveMirror(bitboard.graph, subproblem)) return undefined;
  const cut = straightCut(bitboard, usual.cut.problem, usual.estimated.bits, mirroredCost);
  const mirror = mirrorOf(bitboard.graph, subproblem, cut);
  return mirror && { ...usual, cut, mirror };
}

/** A task for each subproblem. They share one kernel, so only one may be listed at a time. */
export function* joinTasks(instance: Instance, request: ListRequest, costOf = balancedCost): Generator<Task> {
  const bitboard = onBitboard(instance);
  const coding = codingOf(bitboard);
  let join: Join | undefined;
  for (const subproblem of subproblemsOf(bitboard, request, coding.isSymmetric)) {
    const { body, first, last, lanes, images } = subproblem;
    let layout: Layout | undefined;
    yield {
      *list(_, part) {
        if (!layout && isInfeasible(bitboard, body, first, only(last), request)) return;
        layout ??= layOut(bitboard, subproblem, costOf);
        join ??= newJoin(request);
        // Parts rest on the usual cut, and classes on the usual keys.
        const { cut, mirror } = (!part && !request.classes && mirrored(bitboard, subproblem, layout)) || layout;
        const joiner = new Joiner(join, cut, imageWriter(bitboard, coding, subproblem, request.classes, mirror));
        yield* joiner.list(intervalOf(part), layout.estimated);
      },
      survey() {
        const { cut, estimated } = layOut(bitboard, subproblem, costOf);
        const mark = cut.allows([], 0) && markAt(1 / 3, cut, estimated);
        const tours = (2 ** estimated.bits * images.length) / lanes.length;
        return { tours, fingerprint: [first, last, images.length, [...cut.sides], mark] };
      },
    };
  }
}

export const meetInTheMiddle: Lister = {
  name: "join",
  honours: ["required edges", "removed edges", "other moves"],
  // A path needs an edge to be cut.
  fits: (instance) => fitsBitboard(instance) && instance.graph.vertexCount > 1,
  usesKernel: true,
  mostParts: Infinity,
  partsNest: true,
  tasks: joinTasks,
};

/** With fewer vertices, depth-first search is done before the join is under way. */
const FEWEST_VERTICES = 33;
const SAMPLED = 4;

/**
 * Whether one of the first few subproblems has enough tours for its cut. Depth-first search serves many subproblems
 * at once, so each of them counts against the join. The weights were fitted to timings of both on random boards.
 */
export function isWorthJoining(instance: Instance): boolean {
  const bitboard = onBitboard(instance);
  if (bitboard.bodyLength < FEWEST_VERTICES) return false;
  const subproblems = [...subproblemsOf(bitboard, { undirected: true }, codingOf(bitboard).isSymmetric)];
  return subproblems.slice(0, SAMPLED).some((subproblem) => {
    const { estimated, cut } = layOut(bitboard, subproblem, balancedCost);
    const patternBits = cut.digits.reduce((sum, { least, most }) => sum + (most - least > 1 ? 1.6 : 1), 0);
    return estimated.bits >= 7 + 0.35 * patternBits + 0.4 * (32 - Math.clz32(subproblems.length - 1));
  });
}
