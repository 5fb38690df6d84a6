// The twin of assembly/longest-path.ts, on low and high halves: here one colour may have more than 32 vertices.
import type { BitboardGraph, VertexSet } from "../../graph/bitboard.js";
import { highHalf, lowHalf, members, only, rowAt } from "../../graph/bitboard.js";
import { add, has, highBit, lowBit, lowestOf } from "../../graph/bits.js";
import type { LongestPathKernel } from "../longest-path.js";
import { UNDECIDED } from "../types.js";
import { chooseBranch, forgetConflicts, noteConflict } from "./longest-path/branching.js";
import { fillFlow, freezeFlow, mergeHalfUsed } from "./longest-path/flow.js";
import { heuristicPath } from "./longest-path/heuristic.js";
import {
  close,
  dropUnreachable,
  EXIT,
  edgesAt,
  FIRST,
  forbid,
  GOAL,
  isSettled,
  keep,
  markRequired,
  OPEN,
  propagate,
  reset,
  STATE_LENGTH,
  state,
} from "./longest-path/propagator.js";
import { adjacency, path, requiredEdges } from "./longest-path/tables.js";

const MOST_BRANCHES = 128;
const FIRST_RESTART = 60;

function settle(): boolean {
  do {
    if (!(propagate() && dropUnreachable() && fillFlow() && freezeFlow())) return false;
  } while (!isSettled());
  mergeHalfUsed(0);
  mergeHalfUsed(-1);
  return true;
}

function keepRequired(all: VertexSet): boolean {
  for (const vertex of members(all)) {
    if ((requiredEdges[2 * vertex] | requiredEdges[2 * vertex + 1]) === 0) continue;
    for (const other of members(rowAt(requiredEdges, vertex) & all)) {
      if (other < vertex) continue;
      if (!has(state, OPEN + 2 * vertex, other)) return false;
      keep(vertex, other);
    }
  }
  return true;
}

export function tsLongestPath(): LongestPathKernel {
  const saved: Int32Array[] = [];
  const branches = new Uint16Array(MOST_BRANCHES);
  const allowedLasts = new Int32Array(2);
  const onPath = new Int32Array(2);
  let depth = 0;
  let latest = 0;
  let nodes = 0;
  let restartAt = 0;
  let isRuledOut = false;

  function begin(all: VertexSet, dark: VertexSet, first: number, lasts: VertexSet, length: number): void {
    reset(all, all & (dark & only(first) ? dark : ~dark), first, lasts, length);
    forgetConflicts();
    allowedLasts[0] = lowHalf(lasts);
    allowedLasts[1] = highHalf(lasts);
    depth = 0;
    nodes = 0;
    restartAt = FIRST_RESTART;
    isRuledOut = !keepRequired(all);
  }

  function followFlow(): number {
    let best = 0;
    onPath[0] = lowBit(state[EXIT]);
    onPath[1] = highBit(state[EXIT]);
    for (let low = lowBit(state[FIRST]), high = highBit(state[FIRST]), length = 0; (low | high) !== 0; ) {
      const vertex = lowestOf(low, high);
      path[length++] = vertex;
      if (has(allowedLasts, 0, vertex)) best = length;
      add(onPath, 0, vertex);
      low = edgesAt(vertex, 0) & ~onPath[0];
      high = edgesAt(vertex, 1) & ~onPath[1];
    }
    return best;
  }

  function run(budget: number): number {
    if (isRuledOut) return 0;
    for (; budget > 0; budget--, nodes++) {
      if (!settle()) {
        if (depth === 0) return 0;
        noteConflict(latest);
        state.set(saved[--depth]);
        latest = branches[depth];
        if (latest >> 6 === (latest & 63)) close(latest & 63);
        else forbid(latest >> 6, latest & 63);
        continue;
      }
      const length = followFlow();
      if (length >= state[GOAL]) return length;
      if (nodes > restartAt && depth > 0) {
        restartAt += restartAt >> 1;
        nodes = 0;
        depth = 0;
        state.set(saved[0]);
        continue;
      }
      latest = chooseBranch(onPath);
      saved[depth] ??= new Int32Array(STATE_LENGTH);
      saved[depth].set(state);
      branches[depth++] = latest;
      if (latest >> 6 === (latest & 63)) markRequired(lowBit(latest & 63), highBit(latest & 63));
      else keep(latest >> 6, latest & 63);
    }
    return UNDECIDED;
  }

  function load(graph: BitboardGraph, required: Int32Array): void {
    adjacency.set(graph.adjacency);
    requiredEdges.set(required);
  }

  return { path, load, heuristicPath, begin, run };
}
