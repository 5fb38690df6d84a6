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
import type { Lister } from "../solver.js";
import { intervalOf } from "../solver.js";
import { codingOf } from "./coding.js";
import type { Cut } from "./cut.js";
import { imageWriter } from "./image-writer.js";
import { Joiner } from "./joiner.js";
import { markAt } from "./partition.js";
import { straightCut } from "./straight-cut.js";
import type { Subproblem } from "./subproblems.js";
import { subproblemsOf } from "./subproblems.js";

const IDENTITY = /* @__PURE__ */ Uint8Array.from({ length: MAX_VERTICES }, (_, vertex) => vertex);

function layOut(
  bitboard: BitboardInstance,
  { body, first, last }: Subproblem,
): { cut: Cut; workBits: number; estimated: Estimate } {
  const factor = factorProblemOf(bitboard, body, first, last);
  const estimated = estimate(factor);
  const problem = { ...factor, first, last, vertices: bitboard.graph.vertices, numberOf: IDENTITY };
  return { ...straightCut(bitboard, problem, estimated.bits), estimated };
}

export const meetInTheMiddle: Lister = {
  name: "join",
  honours: ["required edges", "removed edges", "another piece"],
  // A path needs an edge to be cut.
  fits: (instance) => fitsBitboard(instance) && instance.graph.vertexCount > 1,
  usesKernel: true,
  mostParts: Infinity,
  partsNest: true,
  *tasks(instance, request) {
    const bitboard = onBitboard(instance);
    const coding = codingOf(bitboard);
    let join: Join | undefined;
    for (const subproblem of subproblemsOf(bitboard, request, coding.isSymmetric)) {
      const { body, first, last, lanes, images } = subproblem;
      let layout: ReturnType<typeof layOut> | undefined;
      yield {
        *list(_, part) {
          if (!layout && isInfeasible(bitboard, body, first, only(last), request)) return;
          layout ??= layOut(bitboard, subproblem);
          join ??= newJoin(request);
          const joiner = new Joiner(join, layout.cut, imageWriter(bitboard, coding, subproblem, request.classes));
          yield* joiner.list(intervalOf(part), layout.estimated);
        },
        survey() {
          const { cut, estimated } = layOut(bitboard, subproblem);
          const mark = cut.allows([], 0) && markAt(1 / 3, cut, estimated);
          const tours = (2 ** estimated.bits * images.length) / lanes.length;
          return { tours, fingerprint: [first, last, images.length, [...cut.sides], mark] };
        },
      };
    }
  },
};

/** With fewer vertices, or fewer tours a subproblem, depth-first search is done before the join is under way. */
const FEWEST_VERTICES = 33;
const FEWEST_BITS = 14;
const SAMPLED = 4;
/** A lopsided cut still makes shards, but its small side has about one half a pattern, so it saves no search. */
const MOST_IMBALANCE = 0.12;
/** A gain this large needs no second opinion. */
const CLEAR_GAIN_BITS = 4;

/** Whether the first few subproblems have clearly fewer halves than tours. Cycles get credit for their extra symmetry. */
export function isWorthJoining(instance: Instance): boolean {
  const bitboard = onBitboard(instance);
  if (bitboard.bodyLength < FEWEST_VERTICES) return false;
  let gain = 0;
  let sampled = 0;
  for (const subproblem of subproblemsOf(bitboard, { undirected: true }, codingOf(bitboard).isSymmetric)) {
    const { estimated, cut, workBits } = layOut(bitboard, subproblem);
    const share = cut.sides.reduce((sum, side) => sum + side, 0) / cut.sides.length;
    if (estimated.bits < FEWEST_BITS || Math.abs(share - 0.5) > MOST_IMBALANCE) gain--;
    else
      gain +=
        estimated.bits - workBits + (subproblem.joint === undefined ? -0.5 : 0.3 * (subproblem.images.length - 1));
    if (gain > CLEAR_GAIN_BITS || ++sampled === SAMPLED) break;
  }
  return gain > 0;
}
