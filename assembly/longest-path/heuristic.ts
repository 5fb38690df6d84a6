// Finds a long path quickly, with no promise that it is the longest: Warnsdorff's rule, and Pósa's rotation when stuck.
import { has, lowest, only, row, sizeOf, withoutLowest } from "../shared/bits";
import { ADJACENCY, PATH, REQUIRED_EDGES } from "./tables";

const WALK: usize = memory.data(64);

let tieBits: u32 = 1;

/** The next of a sequence that the seed fixes, for breaking ties. It draws no sample, so a 32-bit xorshift will do. */
function nextTieBits(): u32 {
  tieBits ^= tieBits << 13;
  tieBits ^= tieBits >>> 17;
  tieBits ^= tieBits << 5;
  return tieBits;
}

function walkAt(place: i32): i32 {
  return <i32>load<u8>(WALK + <usize>place);
}

/** The move with the fewest onward moves, but a dead end only if there is no other. */
function warnsdorff(moves: u64, free: u64): i32 {
  const salt = nextTieBits();
  let best: u32 = u32.MAX_VALUE;
  for (; moves !== 0; moves = withoutLowest(moves)) {
    const vertex = lowest(moves);
    const onward = <u32>(sizeOf(row(ADJACENCY, vertex) & free) - 1) & 15;
    best = min(best, (onward << 12) | (((salt * <u32>(2 * vertex + 1)) >> 26) << 6) | <u32>vertex);
  }
  return <i32>(best & 63);
}

/** Joins the walk's end to one of `pivots`, and reverses what followed it, which gives the walk a new end. */
function rotate(length: i32, pivots: u64): void {
  for (let skip = <i32>(nextTieBits() >>> 8) % sizeOf(pivots); skip > 0; skip--) pivots = withoutLowest(pivots);
  let from = length - 3;
  while (walkAt(from - 1) !== lowest(pivots)) from -= 2;
  if (has(row(REQUIRED_EDGES, walkAt(from)), lowest(pivots))) return;
  for (let to = length - 1; from < to; from++, to--) {
    const vertex = walkAt(from);
    store<u8>(WALK + <usize>from, walkAt(to));
    store<u8>(WALK + <usize>to, vertex);
  }
}

/** The most vertices that a path could have, by reach and colour. */
function upperBound(all: u64, first: i32): i32 {
  let reached = only(first);
  let own = 1;
  let other = 0;
  for (let layer = reached, far = 1; layer !== 0; far++) {
    let next: u64 = 0;
    for (; layer !== 0; layer = withoutLowest(layer)) next |= row(ADJACENCY, lowest(layer));
    layer = next & all & ~reached;
    reached |= layer;
    if (far & 1) other += sizeOf(layer);
    else own += sizeOf(layer);
  }
  return own > other ? 2 * other + 1 : 2 * own;
}

/** Leaves in PATH the longest path that it met from `first` to one of `lasts`, and returns its length, or 0. */
export function heuristicPath(all: u64, first: i32, lasts: u64, turns: i32, seed: u32): i32 {
  tieBits = seed | 1;
  const most = upperBound(all, first);
  let free = all & ~only(first);
  let length = 1;
  let best = 0;
  store<u8>(WALK, first);
  while (true) {
    const end = walkAt(length - 1);
    let moves = row(ADJACENCY, end) & free;
    // The only vertex left that may be last is saved for last.
    if (length + 1 < most && withoutLowest(lasts & free) === 0) moves &= ~lasts;
    const forced = row(REQUIRED_EDGES, end) & free;
    if (withoutLowest(forced) !== 0) return best;
    if (forced !== 0) moves = forced;
    if (moves !== 0) {
      const next = warnsdorff(moves, free);
      store<u8>(WALK + <usize>length, next);
      length++;
      free ^= only(next);
      continue;
    }
    if (length > best && has(lasts, end)) {
      best = length;
      memory.copy(PATH, WALK, 64);
    }
    if (best === most || length === 1 || turns-- === 0) return best;
    const pivots = row(ADJACENCY, end) & all & ~free & ~only(walkAt(length - 2));
    if (pivots !== 0) {
      rotate(length, pivots);
    } else {
      // A dead end cannot be rotated away from: step back, and leave it out.
      all ^= only(end);
      length--;
    }
  }
}
