// One step of a frontier sweep over one block of states, and the same step backwards. src/solvers/sweep/spec.ts
// explains sweeps, and kernel/plan.ts beside it explains blocks.
//
// The caller lays everything out in one array of 32-bit words, and passes indices in that array. A state is a pairing,
// in two words, and then a count, least limb first. A port is a slot of the frontier with exactly one edge, and so the
// end of a path. The pairing has a nibble for each of the 16 slots: a port's number xor that of the port at its path's
// other end. The nibble is 0 for a slot that is no port, and also for the loose port, if any, whose path leads to an
// end of the tour.

import { addProduct, startSum, takeSum } from "./sweep/products";

const SLOT_BITS: i32 = 22;
/** The hash table for one pattern's states. A pattern has at most 15!! pairings, which fill under half of it. */
const SLOTS: usize = memory.data(4 << SLOT_BITS, 16);
export const WORDS: usize = (__heap_base + 63) & ~63;

// A move here is one choice of edges: it takes the states of one pattern to another by joining slots p and q. Its two
// words are the source pattern, and then these bits. The low 16 bits are the ports among the touched slots.
const MOVE_WORDS: u32 = 2;
const SLOT_P: u32 = 16;
const SLOT_Q: u32 = 20;
const P_IS_PORT: u32 = 1 << 24;
/** For a move that ends the tour at p: the tour has one end already. */
const Q_IS_PORT: u32 = 1 << 25;
const ENDS_TOUR: u32 = 1 << 26;
const JOINS: u32 = 1 << 27;
/** The step's square makes a move to the square in that slot. */
const GOES_TO_P: u32 = 1 << 28;
const GOES_TO_Q: u32 = 1 << 29;

/** After the 16 slots' sums comes one for the tour's ends, and then room for one more. */
const ENDS_SUM: u32 = 16;

const DROPPED: u32 = u32.MAX_VALUE;
const NIBBLE_ONES: u64 = 0x11111111 * (((<u64>1) << 32) + 1);
/** A value that no real pairing has: slot 0 is joined to slot 1, but slot 1 not to slot 0. */
const CLOSED: u64 = 1;

export function reserve(words: u32): bool {
  const pages = i32((u64(WORDS) + 4 * u64(words) + 0xffff) >> 16) - memory.size();
  return pages <= 0 || memory.grow(pages) >= 0;
}

function addressOf(at: u32): usize {
  return WORDS + ((<usize>at) << 2);
}

function word(at: u32): u32 {
  return load<u32>(addressOf(at));
}

function setWord(at: u32, value: u32): void {
  store<u32>(addressOf(at), value);
}

/** The lowest bit of each nibble whose slot is in the set. */
function spread(slots: u32): u64 {
  let nibbles: u64 = 0;
  for (; slots !== 0; slots &= slots - 1) nibbles |= u64(1) << u64(4 * ctz(slots));
  return nibbles;
}

function withPath(pairing: u64, a: u64, b: u64, link: u64): u64 {
  return (pairing & ~(((<u64>15) << (a << 2)) | ((<u64>15) << (b << 2)))) | (link << (a << 2)) | (link << (b << 2));
}

/** The pairing after a move, or CLOSED if the move finishes a loop or a whole tour. */
function moved(pairing: u64, move: u32, ports: u64): u64 {
  const p = <u64>((move >> SLOT_P) & 15);
  const q = <u64>((move >> SLOT_Q) & 15);
  const a = p ^ ((pairing >> (p << 2)) & 15);
  if (move & ENDS_TOUR) {
    if (!(move & Q_IS_PORT)) return withPath(pairing, p, a, 0);
    // With both its ends made, a tour counts as a loop through them, which merges more states.
    const loose = ctz(ports & ~(pairing | (pairing >> 1) | (pairing >> 2) | (pairing >> 3)) & NIBBLE_ONES) >> 2;
    return loose === p ? CLOSED : withPath(pairing & ~((<u64>15) << (p << 2)), a, loose, a ^ loose);
  }
  const b = q ^ ((pairing >> (q << 2)) & 15);
  const isLoose = (i32(a === p) & i32((move & P_IS_PORT) !== 0)) | (i32(b === q) & i32((move & Q_IS_PORT) !== 0));
  const joined = withPath(
    pairing & ~(((<u64>15) << (p << 2)) | ((<u64>15) << (q << 2))),
    a,
    b,
    select<u64>(0, a ^ b, isLoose),
  );
  return select<u64>(CLOSED, joined, a === q);
}

/** Adds a number of `limbs` limbs to one of `room` limbs. */
function add(sum: u32, room: u32, term: u32, limbs: u32): void {
  let carry: u64 = 0;
  for (let limb: u32 = 0; limb < room; limb++) {
    carry += <u64>word(sum + limb) + <u64>(limb < limbs ? word(term + limb) : 0);
    setWord(sum + limb, <u32>carry);
    carry >>= 32;
  }
  assert(carry === 0, "a count overflowed");
}

/**
 * Makes the layer at `target` from the layer at `source`, and returns its number of states. A layer is an index, of two
 * words a pattern (its first state's ordinal, and its number of states), and then the states. `table` has where each
 * target pattern's moves begin, where the last end, and then the moves.
 *
 * `alive` and `closing` have a word for each target pattern, in which `bit` stands for this block. A pattern is dropped
 * unless it is alive. A move may close a loop or finish the tour only if `closing` is not 0 and has the pattern's bit.
 * If `tape` is not 0, each move is recorded there, with the state that it leads to from each source state.
 */
export function advance(
  patterns: u32,
  table: u32,
  alive: u32,
  bit: u32,
  outerPorts: u32,
  closing: u32,
  source: u32,
  sourceLimbs: u32,
  target: u32,
  limbs: u32,
  tape: u32,
): u32 {
  const sourceStride = 2 + sourceLimbs;
  const stride = 2 + limbs;
  const states = target + 2 * patterns;
  let made: u32 = 0;
  memory.fill(addressOf(target), 0, (<usize>patterns) << 3);
  for (let pattern: u32 = 0; pattern < patterns; pattern++) {
    if ((word(alive + pattern) & bit) === 0) continue;
    const movesFrom = table + patterns + 1 + MOVE_WORDS * word(table + pattern);
    const movesTo = table + patterns + 1 + MOVE_WORDS * word(table + pattern + 1);
    let arriving: u32 = 0;
    for (let at = movesFrom; at < movesTo; at += MOVE_WORDS) arriving += word(source + 2 * word(at) + 1);
    if (arriving === 0) continue;
    const slotBits = min<u32>(SLOT_BITS, 33 - clz(arriving));
    const slotMask = ((<u32>1) << slotBits) - 1;
    for (let slot: usize = 0; slot <= <usize>slotMask; slot += 4) v128.store(slot << 2, i32x4.splat(0), SLOTS);
    const first = made;
    const mayClose = closing !== 0 && (word(closing + pattern) & bit) !== 0;

    for (let at = movesFrom; at < movesTo; at += MOVE_WORDS) {
      const ordinal = word(source + 2 * word(at));
      const count = word(source + 2 * word(at) + 1);
      if (count === 0) continue;
      const move = word(at + 1);
      const ports = move & ENDS_TOUR ? spread((move & 0xffff) | outerPorts) : 0;
      if (tape !== 0) {
        setWord(tape++, count);
        setWord(tape++, move);
        setWord(tape++, ordinal);
      }
      let state = source + 2 * patterns + ordinal * sourceStride;
      for (const end = state + count * sourceStride; state < end; state += sourceStride) {
        let pairing = load<u64>(addressOf(state));
        if (move & JOINS) pairing = inline.always(moved(pairing, move, ports));
        if (pairing === CLOSED) {
          if (!mayClose) {
            if (tape !== 0) setWord(tape++, DROPPED);
            continue;
          }
          pairing = 0;
        }
        let slot = ((<u32>pairing + <u32>(pairing >> 32) * 0x2c1b3c6d) * 0x9e3779b1) >>> (32 - slotBits);
        let found = load<u32>((<usize>slot) << 2, SLOTS);
        while (found !== 0 && load<u64>(addressOf(states + (found - 1) * stride)) !== pairing) {
          slot = (slot + 1) & slotMask;
          found = load<u32>((<usize>slot) << 2, SLOTS);
        }
        if (found === 0) {
          const fresh = states + made * stride;
          found = ++made;
          store<u32>((<usize>slot) << 2, found, SLOTS);
          store<u64>(addressOf(fresh), pairing);
          setWord(fresh + 1 + limbs, 0);
          for (let limb: u32 = 0; limb < sourceLimbs; limb++) setWord(fresh + 2 + limb, word(state + 2 + limb));
        } else {
          inline.always(add(states + (found - 1) * stride + 2, limbs, state + 2, sourceLimbs));
        }
        if (tape !== 0) setWord(tape++, found - 1);
      }
    }
    setWord(target + 2 * pattern, first);
    setWord(target + 2 * pattern + 1, made - first);
  }
  if (tape !== 0) setWord(tape, 0);
  return made;
}

/** All the bits that are set in any of `count` words, `stride` apart. */
export function union(at: u32, count: u32, stride: u32): u32 {
  let bits: u32 = 0;
  for (; count > 0; count--, at += stride) bits |= word(at);
  return bits;
}

/**
 * Takes a recorded step backwards. A state's backward count is its number of ways to finish, which is the sum of its
 * targets' backward counts. The tours that go from a state to a target are the state's count times the target's
 * backward count. If the move has a bit of `wanted`, those tours are added to `sums`: to the sum of each slot that the
 * move goes to, and to the sum of the ends if it ends the tour.
 */
export function retreat(
  tape: u32,
  states: u32,
  countLimbs: u32,
  backward: u32,
  targetBackward: u32,
  limbs: u32,
  wanted: u32,
  sums: u32,
  sumLimbs: u32,
): void {
  const tours = sums + (ENDS_SUM + 1) * sumLimbs;
  // The hash table is idle on the way back, so the products borrow its memory.
  startSum(SLOTS, countLimbs, sumLimbs);
  for (let left = word(tape++); left !== 0; left = word(tape++)) {
    const move = word(tape++);
    const isWanted = (move & wanted) !== 0;
    for (let ordinal = word(tape++); left > 0; left--, ordinal++) {
      const found = word(tape++);
      if (found === DROPPED) continue;
      const after = targetBackward + found * limbs;
      inline.always(add(backward + ordinal * limbs, limbs, after, limbs));
      if (isWanted)
        inline.always(addProduct(addressOf(states + ordinal * (2 + countLimbs) + 2), addressOf(after), limbs));
    }
    if (!isWanted) continue;
    takeSum(addressOf(tours));
    if (move & wanted & GOES_TO_P) add(sums + ((move >> SLOT_P) & 15) * sumLimbs, sumLimbs, tours, sumLimbs);
    if (move & wanted & GOES_TO_Q) add(sums + ((move >> SLOT_Q) & 15) * sumLimbs, sumLimbs, tours, sumLimbs);
    if (move & ENDS_TOUR) add(sums + ENDS_SUM * sumLimbs, sumLimbs, tours, sumLimbs);
  }
}
