// Finds the halves of one side: every way to give its vertices the edges that they need, with no cycle.
//
// A step settles all the edges of the vertex with the least slack. Slack, a vertex's live neighbours less its need,
// is held in three bit planes, so a step updates and tests every vertex at once.
import { has, lowest, only, prefer, row, sizeOf, TABLE_BYTES, withoutLowest } from "../shared/bits";
import { addHalf, hasRoom } from "./chunk";
import { ADJACENCY, byteAt, FIXED_DEGREES, FIXED_LINKS, FIXED_MATES, NEEDS, setByte } from "./state";

// A frame of the search's stack: a vertex with choices still to try, and the state before those choices.
/** For a vertex at one end of a path, the other end. */
const MATES: usize = 0;
/** LIVE is the vertices that still need an edge, and DOUBLE those that need two. The three planes of slack follow. */
const LIVE: usize = 64;
const DOUBLE: usize = 72;
const ONES: usize = 80;
const TWOS: usize = 88;
const FOURS: usize = 96;
/** The next choice is the lowest of FIRSTS, and for a vertex that needs two also the lowest of SECONDS. */
const FIRSTS: usize = 104;
const SECONDS: usize = 112;
/** Negative in the root frame, which has not chosen a vertex. */
const VERTEX: usize = 120;
const FRAME_BYTES: usize = 128;

// The layout of one side's search.
const LINKS: usize = 0;
const TOP: usize = 128;
const ORDINAL: usize = 132;
const SLICE_FROM: usize = 136;
const SLICE_SPAN: usize = 140;
const FRAMES: usize = 256;
const SEARCH_BYTES: i32 = 256 + 65 * 128;
const SEARCHES: usize = memory.data(2 * SEARCH_BYTES, 16);

const CURRENT_MATES: usize = memory.data(64, 16);

function copy64(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  v128.store(to, v128.load(from, 32), 32);
  v128.store(to, v128.load(from, 48), 48);
}

/** The vertices to which a side gives this many edges: free ones alone, or fixed ones too. */
export function withDegree(side: i32, degree: i32, countsFixed: bool): u64 {
  let set: u64 = 0;
  for (let at = 0; at < 64; at += 16) {
    let degrees = v128.load(NEEDS + <usize>(64 * side + at));
    if (countsFixed) degrees = i8x16.add(degrees, v128.load(FIXED_DEGREES + <usize>(64 * side + at)));
    const matches = i8x16.eq(degrees, i8x16.splat(<i8>degree));
    set |= (<u64>i8x16.bitmask(matches)) << (<u64>at);
  }
  return set;
}

/** Begins a side's search. For shards, it keeps only the halves whose ordinal hashes into [from, to), out of 2^30. */
export function startSearch(side: i32, from: u32, to: u32): void {
  const search = SEARCHES + <usize>(side * SEARCH_BYTES);
  const frame = search + FRAMES;
  const double = withDegree(side, 2, false);
  const live = withDegree(side, 1, false) | double;
  let ones: u64 = 0;
  let twos: u64 = 0;
  let fours: u64 = 0;
  store<usize>(search, 0, TOP);
  for (let rest = live; rest !== 0; rest = withoutLowest(rest)) {
    const vertex = lowest(rest);
    const slack =
      sizeOf(row(ADJACENCY + <usize>(side * TABLE_BYTES), vertex) & live) - byteAt(NEEDS, 64 * side + vertex);
    if (slack < 0) return;
    ones |= (<u64>(slack & 1)) << (<u64>vertex);
    twos |= (<u64>((slack >> 1) & 1)) << (<u64>vertex);
    fours |= (<u64>(slack >> 2)) << (<u64>vertex);
  }
  copy64(frame + MATES, FIXED_MATES + <usize>(64 * side));
  copy64(search + LINKS, FIXED_LINKS + <usize>(128 * side));
  copy64(search + LINKS + 64, FIXED_LINKS + <usize>(128 * side + 64));
  storeSets(frame, live, double, ones, twos, fours);
  store<i32>(frame, -1, VERTEX);
  store<usize>(search, frame, TOP);
  store<u32>(search, 0, ORDINAL);
  store<u32>(search, from, SLICE_FROM);
  store<u32>(search, to - from, SLICE_SPAN);
}

function storeSets(frame: usize, live: u64, double: u64, ones: u64, twos: u64, fours: u64): void {
  store<u64>(frame, live, LIVE);
  store<u64>(frame, double, DOUBLE);
  store<u64>(frame, ones, ONES);
  store<u64>(frame, twos, TWOS);
  store<u64>(frame, fours, FOURS);
}

/** Takes the frame's next choice of edges, leaving FIRSTS empty after the last. */
function takeChoice(frame: usize): u64 {
  let firsts = load<u64>(frame, FIRSTS);
  let seconds = load<u64>(frame, SECONDS);
  const choice = (firsts & (0 - firsts)) | (seconds & (0 - seconds));
  if (withoutLowest(seconds) !== 0) {
    seconds = withoutLowest(seconds);
  } else {
    firsts = withoutLowest(firsts);
    if (seconds !== 0) {
      seconds = withoutLowest(firsts);
      if (seconds === 0) firsts = 0;
    }
  }
  store<u64>(frame, firsts, FIRSTS);
  store<u64>(frame, seconds, SECONDS);
  return choice;
}

/** Adds halves to the open chunk until it is full, or for about `budget` steps. True if there are no more. */
export function search(side: i32, budget: i32): bool {
  const state = SEARCHES + <usize>(side * SEARCH_BYTES);
  const adjacency = ADJACENCY + <usize>(side * TABLE_BYTES);
  let top = load<usize>(state, TOP);
  while (top >= state + FRAMES && budget > 0 && inline.always(hasRoom())) {
    let live = load<u64>(top, LIVE);
    let double = load<u64>(top, DOUBLE);
    let ones = load<u64>(top, ONES);
    let twos = load<u64>(top, TWOS);
    let fours = load<u64>(top, FOURS);
    let vertex = load<i32>(top, VERTEX);
    inline.always(copy64(CURRENT_MATES, top + MATES));
    let choice: u64 = vertex < 0 ? 0 : inline.always(takeChoice(top));
    if (vertex < 0 || load<u64>(top, FIRSTS) === 0) top -= FRAME_BYTES;

    for (let doomed: u64 = 0; doomed === 0; budget--) {
      if (choice === 0) {
        if (live === 0) {
          keepIfInSlice(state);
          break;
        }
        const forced = live & ~(ones | twos | fours);
        if (forced !== 0) {
          vertex = lowest(forced);
          choice = row(adjacency, vertex) & live;
        } else {
          vertex = lowest(prefer(prefer(prefer(prefer(live, ~fours), ~twos), ~ones), ~double));
          const near = row(adjacency, vertex) & live;
          top += FRAME_BYTES;
          inline.always(copy64(top + MATES, CURRENT_MATES));
          inline.always(storeSets(top, live, double, ones, twos, fours));
          store<i32>(top, vertex, VERTEX);
          store<u64>(top, near, FIRSTS);
          store<u64>(top, has(double, vertex) ? withoutLowest(near) : 0, SECONDS);
          choice = inline.always(takeChoice(top));
        }
      }

      // When a vertex has all its edges, each live neighbour that it was not joined to loses one slack.
      let slot = 2 * vertex + (has(double, vertex) ? 1 : 0);
      live ^= only(vertex);
      let losers = row(adjacency, vertex) & live & ~choice;
      while (true) {
        ones ^= losers;
        twos ^= losers & ones;
        fours ^= losers & ones & twos;
        doomed |= losers & ones & twos & fours;
        if (choice === 0) break;
        const other = lowest(choice);
        choice = withoutLowest(choice);
        const head = byteAt(CURRENT_MATES, vertex);
        const tail = byteAt(CURRENT_MATES, other);
        doomed |= select<u64>(1, 0, head === other);
        setByte(CURRENT_MATES, head, tail);
        setByte(CURRENT_MATES, tail, head);
        const neededTwo = (double >> <u64>other) & 1;
        setByte(state + LINKS, slot--, other);
        setByte(state + LINKS, 2 * other + <i32>neededTwo, vertex);
        double &= ~only(other);
        live ^= only(other) & (neededTwo - 1);
        losers = row(adjacency, other) & live & (neededTwo - 1);
      }
    }
  }
  store<usize>(state, top, TOP);
  return top < state + FRAMES;
}

/** Multiples of the golden ratio spread evenly, so any range of hashes gets its share of every part of the search. */
function keepIfInSlice(state: usize): void {
  const ordinal = load<u32>(state, ORDINAL) + 1;
  store<u32>(state, ordinal, ORDINAL);
  const hashed = (ordinal * 0x9e3779b9) >>> 2;
  if (hashed - load<u32>(state, SLICE_FROM) < load<u32>(state, SLICE_SPAN)) addHalf(state + LINKS, CURRENT_MATES);
}
