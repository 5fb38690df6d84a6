// Judges duel positions by depth-first search of the game tree. A verdict is 1 if the mover wins, and 0 if not.
import {
  ADJACENCY,
  after,
  FATAL,
  FREE,
  PASSED,
  simplify,
  tabulateNeighbours,
  UNDECIDED,
  VERTEX,
} from "./game-tree/simplify";
import { clearTable, lookUp, remember } from "./game-tree/table";
import { has, lowest, only, row, sizeOf, withoutLowest } from "./shared/bits";

export { ADJACENCY } from "./game-tree/simplify";
export { doubleTable } from "./game-tree/table";

// The stack holds, for each node on the way down, its children that are still to try, with the next on top.
/** For move ordering. Until that is worked out, it holds what the table knows of the node. */
const PRIORITY: usize = 24;
/** The count of nodes when this one was expanded. */
const ENTERED: usize = 28;
/** Where the node that this is a child of lies. */
const PARENT: usize = 32;
const NODE_BYTES: usize = 48;
const STACK: usize = memory.data(64 * 32 * <i32>NODE_BYTES, 16);
const SWAP: usize = memory.data(<i32>NODE_BYTES, 16);

/** Tuned by coordinate descent on the misere boards from 6x6 to 7x6. A move on is worse the more onward moves it has. */
const BY_ONWARD_MOVES: usize = memory.data<i8>([0, -9, -10, -1, 11, 23]);

let darkVertices: u64 = 0;
let top: usize = 0;
let expanded: u64 = 0;

export function reset(dark: u64, buckets: u32): void {
  darkVertices = dark;
  expanded = 0;
  tabulateNeighbours();
  clearTable(buckets);
}

export function nodes(): f64 {
  return <f64>expanded;
}

export function begin(free: u64, misere: bool, vertex: i32): i32 {
  top = STACK;
  const verdict = simplify(free, misere ? 0 : free | only(vertex), vertex, top);
  if (verdict !== UNDECIDED) return verdict;
  const known = lookUp(top);
  return known === UNDECIDED ? known : known ^ load<i32>(top, PASSED);
}

/** How soon to try a child: small positions first, and those that leave the opponent little room. */
function priorityOf(child: usize): i32 {
  const free = load<u64>(child, FREE);
  if (load<i32>(child, PASSED)) return 54 - 5 * sizeOf(free);
  const fatal = load<u64>(child, FATAL);
  const vertex = load<i32>(child, VERTEX);
  const theirs = has(darkVertices, vertex) ? darkVertices : ~darkVertices;
  const moves = row(ADJACENCY, vertex) & free;
  let cost = 5 * sizeOf(free) + 12 * (sizeOf(fatal & ~theirs) - sizeOf(fatal & theirs));
  cost += 16 * sizeOf(moves & fatal) + 8 * sizeOf(after(moves) & fatal);
  for (let rest = moves; rest !== 0; rest = withoutLowest(rest)) {
    cost += load<i8>(BY_ONWARD_MOVES + <usize>min(5, sizeOf(row(ADJACENCY, lowest(rest)) & free)));
  }
  return -cost;
}

function copyNode(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
}

/** Judges the top node if its children are all known or one is a win. Otherwise it pushes the others. */
function expand(): i32 {
  const node = top;
  const free = load<u64>(node, FREE);
  store<u32>(node, <u32>expanded, ENTERED);
  expanded++;
  let end = node + NODE_BYTES;
  for (let moves = row(ADJACENCY, load<i32>(node, VERTEX)) & free; moves !== 0; moves = withoutLowest(moves)) {
    const verdict = simplify(free ^ only(lowest(moves)), load<u64>(node, FATAL), lowest(moves), end);
    if (verdict === 0) return 1;
    if (verdict === UNDECIDED) end += NODE_BYTES;
  }
  // Looked up together, so that their cache misses overlap.
  for (let child = node + NODE_BYTES; child < end; child += NODE_BYTES) store<i32>(child, lookUp(child), PRIORITY);
  for (let child = node + NODE_BYTES; child < end; child += NODE_BYTES) {
    if (load<i32>(child, PRIORITY) === load<i32>(child, PASSED)) return 1;
  }
  for (let child = node + NODE_BYTES; child < end; child += NODE_BYTES) {
    if (load<i32>(child, PRIORITY) !== UNDECIDED) continue;
    const rank = priorityOf(child);
    store<i32>(child, rank, PRIORITY);
    copyNode(SWAP, child);
    top += NODE_BYTES;
    store<usize>(top, node, PARENT);
    let at = top;
    for (; at > node + NODE_BYTES && load<i32>(at - NODE_BYTES, PRIORITY) >= rank; at -= NODE_BYTES)
      copyNode(at, at - NODE_BYTES);
    copyNode(at, SWAP);
  }
  return top === node ? 0 : UNDECIDED;
}

/** Expands at most `budget` nodes. */
export function run(budget: i32): i32 {
  for (; budget > 0; budget--) {
    let verdict = expand();
    while (verdict !== UNDECIDED) {
      remember(top, verdict, <u32>expanded - load<u32>(top, ENTERED));
      verdict ^= load<i32>(top, PASSED);
      if (top === STACK) return verdict;
      // A child that loses wins for its parent. One that wins is popped, and if it was the last the parent loses.
      const parent = load<usize>(top, PARENT);
      top = verdict === 0 ? parent : top - NODE_BYTES;
      verdict = top === parent ? verdict ^ 1 : UNDECIDED;
    }
  }
  return UNDECIDED;
}
