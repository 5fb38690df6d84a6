// Decides whether a path of a given length exists, by branching on edges and vertices under the flow test.
import { chooseBranch, forgetConflicts, noteConflict } from "./longest-path/branching";
import { fillFlow, freezeFlow, mergeHalfUsed } from "./longest-path/flow";
import {
  close,
  dropUnreachable,
  edgesAt,
  exit,
  first,
  forbid,
  goal,
  isSettled,
  keep,
  markRequired,
  near,
  OPEN,
  propagate,
  reset,
  restore,
  STATE,
  STATE_BYTES,
} from "./longest-path/propagator";
import { PATH, REQUIRED_EDGES } from "./longest-path/tables";
import { has, lowest, only, row, withoutLowest } from "./shared/bits";

export { heuristicPath } from "./longest-path/heuristic";
export { ADJACENCY, PATH, REQUIRED_EDGES } from "./longest-path/tables";

/** Each branch taken keeps an edge or requires a vertex, and there are at most 64 of each. */
const MOST_BRANCHES: i32 = 128;
const SAVED: usize = memory.data(MOST_BRANCHES * STATE_BYTES, 16);
const BRANCHES: usize = memory.data(2 * MOST_BRANCHES, 2);
const FIRST_RESTART: i32 = 60;

let allowedLasts: u64 = 0;
let depth: i32 = 0;
let latest: i32 = 0;
let nodes: i32 = 0;
let restartAt: i32 = 0;
let isRuledOut: bool = false;
let onPath: u64 = 0;

/** Asks for a path of `length` >= 2 vertices from `from` to one of `lasts`. `all` must have at most 63. */
export function begin(all: u64, dark: u64, from: i32, lasts: u64, length: i32): void {
  reset(all, all & (has(dark, from) ? dark : ~dark), from, lasts, length);
  forgetConflicts();
  allowedLasts = lasts;
  depth = 0;
  nodes = 0;
  restartAt = FIRST_RESTART;
  isRuledOut = !keepRequired(all);
}

/** False if a required edge within `all` cannot be kept. */
function keepRequired(all: u64): bool {
  for (let rest = all; rest !== 0; rest = withoutLowest(rest)) {
    const vertex = lowest(rest);
    for (let others = row(REQUIRED_EDGES, vertex) & rest; others !== 0; others = withoutLowest(others)) {
      if (!has(row(OPEN, vertex), lowest(others))) return false;
      keep(vertex, lowest(others));
    }
  }
  return true;
}

function settle(): bool {
  do {
    if (!(propagate() && dropUnreachable() && fillFlow() && freezeFlow())) return false;
  } while (!isSettled());
  mergeHalfUsed(near);
  mergeHalfUsed(~near);
  return true;
}

/** Copies the flow's own path into PATH, and returns the length of its longest part that ends where it may. */
function followFlow(): i32 {
  let best = 0;
  onPath = only(exit);
  for (let next = only(first), length = 0; next !== 0; next = edgesAt(lowest(next)) & ~onPath) {
    store<u8>(PATH + <usize>length, lowest(next));
    length++;
    if ((next & allowedLasts) !== 0) best = length;
    onPath |= next;
  }
  return best;
}

function savedAt(level: i32): usize {
  return SAVED + <usize>(level * STATE_BYTES);
}

/** Searches `budget` nodes. Returns the length of a path in PATH, which may pass the goal; 0 if none; -1 if undecided. */
export function run(budget: i32): i32 {
  if (isRuledOut) return 0;
  for (; budget > 0; budget--, nodes++) {
    if (!settle()) {
      if (depth === 0) return 0;
      noteConflict(latest);
      restore(savedAt(--depth));
      latest = <i32>load<u16>(BRANCHES + 2 * <usize>depth);
      if (latest >> 6 === (latest & 63)) close(latest & 63);
      else forbid(latest >> 6, only(latest & 63));
      continue;
    }
    const length = followFlow();
    if (length >= goal) return length;
    if (nodes > restartAt && depth > 0) {
      // The conflicts met so far make a better top for the tree. The gaps grow, so the search still ends.
      restartAt += restartAt >> 1;
      nodes = 0;
      depth = 0;
      restore(SAVED);
      continue;
    }
    latest = chooseBranch(onPath);
    memory.copy(savedAt(depth), STATE, STATE_BYTES);
    store<u16>(BRANCHES + 2 * <usize>depth, latest);
    depth++;
    if (latest >> 6 === (latest & 63)) markRequired(only(latest & 63));
    else keep(latest >> 6, latest & 63);
  }
  return -1;
}
