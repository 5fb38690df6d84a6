// The depth-first search. Slacks are held in bit planes, so an edge updates them all, and finds every forced edge and
// dead end, without a loop.
import { has, lowest, only, prefer, row, sizeOf, withoutLowest } from "../shared/bits";
import { addRoute, link } from "./endgames";
import {
  ADJACENCY,
  BARE,
  copyMates,
  DEPTH,
  EIGHTS,
  FOURS,
  FRAME_BYTES,
  FRAMES,
  MATES,
  MOVES,
  mateIn,
  ONES,
  SLOT,
  TRAIL,
  TWOS,
  VISIBLE,
} from "./state";

/** The latest frame. The stack is empty when this is below FRAMES. */
export let top: usize = 0;
/** How many edges have been chosen, modulo 2^32. */
export let steps: i32 = 0;
/** The trail is unchanged up to here since the last call of `settle`. */
export let settled: usize = 0;

export function settle(depth: usize): void {
  settled = depth;
}

export function pop(): void {
  top -= FRAME_BYTES;
}

/** The members of a set that have the least slack. */
function tightest(set: u64, ones: u64, twos: u64, fours: u64, eights: u64): u64 {
  return prefer(prefer(prefer(prefer(set, ~eights), ~fours), ~twos), ~ones);
}

/** Completes a frame whose mates are in place. It branches on a vertex without slack, or else the path's end with least. */
function push(
  frame: usize,
  visible: u64,
  bare: u64,
  ones: u64,
  twos: u64,
  fours: u64,
  eights: u64,
  depth: usize,
): void {
  const ends = (visible ^ bare) | (visible & ~(ones | twos | fours | eights));
  const slot = lowest(inline.always(tightest(ends, ones, twos, fours, eights)));
  store<u64>(frame, visible, VISIBLE);
  store<u64>(frame, bare, BARE);
  store<u64>(frame, row(ADJACENCY, slot) & visible & ~only(mateIn(frame, slot)), MOVES);
  store<u64>(frame, ones, ONES);
  store<u64>(frame, twos, TWOS);
  store<u64>(frame, fours, FOURS);
  store<u64>(frame, eights, EIGHTS);
  store<i32>(frame, slot, SLOT);
  store<usize>(frame, depth, DEPTH);
}

/** The first frame's mates must be in place. There must be a path, and no vertex with too few edges. */
export function start(visible: u64): void {
  let bare: u64 = 0;
  let ones: u64 = 0;
  let twos: u64 = 0;
  let fours: u64 = 0;
  let eights: u64 = 0;
  for (let rest = visible; rest !== 0; rest = withoutLowest(rest)) {
    const slot = lowest(rest);
    const mate = mateIn(FRAMES, slot);
    const slack = <u64>(sizeOf(row(ADJACENCY, slot) & visible & ~only(mate)) - 1 - i32(mate === slot));
    bare |= u64(mate === slot) << slot;
    ones |= (slack & 1) << slot;
    twos |= ((slack >> 1) & 1) << slot;
    fours |= ((slack >> 2) & 1) << slot;
    eights |= ((slack >> 3) & 1) << slot;
  }
  push(FRAMES, visible, bare, ones, twos, fours, eights, 0);
  top = FRAMES;
  settled = 0;
}

/**
 * Searches the frames from `floor` up. Outside an endgame it stops when it has pushed one, or at the step `limit`.
 * Within one it adds routes, and stops when there is no room for more.
 */
function explore(floor: usize, limit: i32, endgameSize: i32, isEndgame: bool): void {
  let frame = top;
  let count = steps;
  let goesOn: bool = true;
  while (goesOn && frame >= floor && (isEndgame || count - limit < 0)) {
    let visible = load<u64>(frame, VISIBLE);
    let bare = load<u64>(frame, BARE);
    let ones = load<u64>(frame, ONES);
    let twos = load<u64>(frame, TWOS);
    let fours = load<u64>(frame, FOURS);
    let eights = load<u64>(frame, EIGHTS);
    let depth = load<usize>(frame, DEPTH);
    let a = load<i32>(frame, SLOT);
    const moves = load<u64>(frame, MOVES);
    // Warnsdorff's order leaves a well-connected rest of the graph, in which few branches are dead ends.
    let b = lowest(isEndgame ? moves : inline.always(tightest(moves, ones, twos, fours, eights)));
    if (!isEndgame) settled = min(settled, depth);
    // A vertex without slack has only one way on, even if it is bare and so has two moves.
    const others = select<u64>(moves ^ only(b), 0, has(ones | twos | fours | eights, a));
    store<u64>(frame, others, MOVES);
    const work = frame + select<usize>(FRAME_BYTES, 0, others !== 0);
    inline.always(copyMates(work, frame));
    frame = work - FRAME_BYTES;

    while (true) {
      count++;
      const p = mateIn(work, a);
      const q = mateIn(work, b);
      store<u8>(work + <usize>p, q, MATES);
      store<u8>(work + <usize>q, p, MATES);
      const portA = 2 * a + i32(p !== a);
      const portB = 2 * b + i32(q !== b);
      if (isEndgame) inline.always(link(portA, portB));
      else store<u16>(depth, portA | (portB << 8), TRAIL);
      depth += 2;
      // A vertex that now has both its edges is lost to its neighbours, and the path's new ends are lost to each other.
      const pair = only(a) | only(b);
      const ends = only(p) | only(q);
      const nearA = select<u64>(row(ADJACENCY, a) & ~only(p), 0, p !== a);
      const nearB = select<u64>(row(ADJACENCY, b) & ~only(q), 0, q !== b);
      const closers = select<u64>(ends, 0, has(row(ADJACENCY, p), q));
      visible ^= pair & ~bare;
      if (isEndgame && visible === ends) {
        if (closers !== 0) goesOn = inline.always(addRoute(p, q));
        break;
      }
      const lostA = nearA & ~pair;
      const lostB = nearB & ~pair;
      const lostEnds = select<u64>(closers, 0, ends !== pair);
      bare &= ~pair;
      const once = lostA ^ lostB ^ lostEnds;
      const twice = (lostA & lostB) | (lostEnds & (lostA ^ lostB));
      let borrow = once & ~ones;
      ones ^= once;
      const second = twice ^ borrow;
      borrow = (second & ~twos) | (twice & borrow);
      twos ^= second;
      fours ^= borrow;
      borrow &= fours;
      eights ^= borrow;
      if ((borrow & eights & visible) !== 0) break;

      const forced = visible & ~(ones | twos | fours | eights);
      if (!isEndgame) goesOn = sizeOf(visible) > endgameSize;
      if (forced === 0 || !goesOn) {
        inline.always(push(work, visible, bare, ones, twos, fours, eights, depth));
        frame = work;
        break;
      }
      a = lowest(forced);
      b = lowest(row(ADJACENCY, a) & visible & ~only(mateIn(work, a)));
    }
  }
  top = frame;
  steps = count;
}

export function findEndgame(limit: i32, endgameSize: i32): void {
  inline.always(explore(FRAMES, limit, endgameSize, false));
}

export function searchEndgame(floor: usize): void {
  inline.always(explore(floor, 0, 0, true));
}
