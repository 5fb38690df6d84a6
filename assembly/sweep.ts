// One step of a frontier sweep over one block of states, and the same step backwards. src/solvers/sweep/spec.ts
// explains sweeps, and kernel/plan.ts beside it explains blocks.
//
// The caller lays everything out in one array of 32-bit words, and passes indices in that array. A state is a pairing,
// in two words, and then a count, least limb first. A layer is a list of runs, and the states of each run in turn. A run
// is two words: a pattern, and its number of states.
//
// The order of the states that a step makes must never change: a checkpoint stores backward counts in that order.

import { OUT_OF_ROOM, OVERFLOWED, setStatesMade } from "./sweep/outcome";
import {
  CLOSED,
  changeOf,
  changesOf,
  ENDS_TOUR,
  GOES_TO_P,
  GOES_TO_Q,
  loosePort,
  MOVE_WORDS,
  Q_IS_PORT,
  SLOT_P,
  SLOT_Q,
  spread,
} from "./sweep/pairings";
import { addProduct, startSum, takeSum } from "./sweep/products";
import { addressOf, setWord, WORDS, word } from "./sweep/words";

export { advanceDense, denseSize, toDense, toSparse } from "./sweep/dense";
export { statesMade } from "./sweep/outcome";
export { reserve, WORDS } from "./sweep/words";

const SLOT_BITS: u32 = 22;
/** The hash table for one pattern's states. A pattern has at most 15!! pairings, which fill under half of it. */
const SLOTS: usize = memory.data(4 << SLOT_BITS, 16);
/** A bit for each pattern that the step leads to; and for each such pattern, the first of its links. */
const TARGETS: usize = memory.data(1 << 13, 16);
const FIRST_LINKS: usize = memory.data(4 << 16, 16);

/** A link is a move that has states to take: the next link, the move's place, the first state's ordinal, and how many. */
const LINK_WORDS: u32 = 4;

/** After the 16 slots' sums comes one for the tour's ends, and then room for one more. */
const ENDS_SUM: u32 = 16;

/** 2^64 over the golden ratio, for Fibonacci hashing. */
const GOLDEN: u64 = (u64(0x9e3779b9) << 32) | 0x7f4a7c15;
const DROPPED: u32 = u32.MAX_VALUE;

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
 * Begins a step: lists, by target pattern, the moves that leave a layer's runs. Returns how many arcs they have, an arc
 * being one move of one state. `table` has where each pattern's moves begin, where the last end, and then the moves.
 * `alive` has a word for each pattern, in which `bit` stands for this block; a target without that bit is dropped.
 */
export function link(patterns: u32, table: u32, alive: u32, bit: u32, runs: u32, runCount: u32, links: u32): f64 {
  memory.fill(TARGETS, 0, (patterns >> 3) + 4);
  const moves = table + patterns + 1;
  let ordinal: u32 = 0;
  let arcs: u64 = 0;
  for (const end = runs + 2 * runCount; runs < end; runs += 2) {
    const count = word(runs + 1);
    const last = moves + MOVE_WORDS * word(table + word(runs) + 1);
    for (let move = moves + MOVE_WORDS * word(table + word(runs)); move < last; move += MOVE_WORDS) {
      const target = word(move) & 0xffff;
      if ((word(alive + target) & bit) === 0) continue;
      const marks = load<u32>((target >> 5) << 2, TARGETS);
      store<u32>((target >> 5) << 2, marks | (1 << target), TARGETS);
      // A target's links are kept in the reverse of the table's order, whatever the order of the runs.
      let before = FIRST_LINKS + (target << 2);
      let after = load<u32>(before) & -((marks >> target) & 1);
      while (word(after + 1) > move && after !== 0) {
        before = addressOf(after);
        after = word(after);
      }
      store<u32>(before, links);
      setWord(links, after);
      setWord(links + 1, move);
      setWord(links + 2, ordinal);
      setWord(links + 3, count);
      links += LINK_WORDS;
      arcs += count;
    }
    ordinal += count;
  }
  return <f64>arcs;
}

// What `follow` knows of the pattern that is being made. These are addresses, not indices.
let states: usize = 0;
let first: usize = 0;
let made: usize = 0;
let recorded: usize = 0;
let stateLimbs: u32 = 0;
let slotBits: u32 = 0;
let mayClose = false;
let hasOverflowed = false;

/**
 * Takes the states from `state` to `end` through one move, and adds each to the state that it becomes.
 *
 * Whether that state is new cannot be predicted, so nothing branches on it. Each pairing is first written after the
 * states made so far, with a count of 0, and an empty slot is read as if it led there. A slot that leads to a state of
 * an earlier pattern counts as empty, so the table need not be cleared between patterns.
 */
function follow(state: usize, end: usize, move: u32, ports: u64, limbs: u32, isPlain: bool): void {
  const changes = changesOf(move);
  const p = (<u64>((move >> SLOT_P) & 15)) << 2;
  const q = (<u64>((move >> SLOT_Q) & 15)) << 2;
  const stride: u32 = 8 + 4 * limbs;
  const shift = <u64>(64 - slotBits);
  const oldest = first;
  let fresh = made;
  for (; state < end; state += stride) {
    let pairing = load<u64>(state);
    const atQ = !isPlain && ports !== 0 ? loosePort(pairing, ports) : <u32>(pairing >> q) & 15;
    const change = changeOf(changes, <u32>(pairing >> p) & 15, atQ);
    pairing ^= change;
    if (change === CLOSED) {
      pairing = 0;
      if (!mayClose) {
        if (!isPlain) record(DROPPED);
        continue;
      }
    }
    let slot = (<usize>((pairing * GOLDEN) >> shift)) << 2;
    let found = load<usize>(slot, SLOTS);
    store<u64>(fresh, pairing);
    if (limbs === 1) store<u32>(fresh, 0, 8);
    else if (limbs === 2) store<u64>(fresh, 0, 8);
    found = select<usize>(fresh, found, found < oldest);
    if (load<u64>(found) !== pairing) {
      do {
        slot = (slot + 4) & ((4 << slotBits) - 1);
        found = load<usize>(slot, SLOTS);
        found = select<usize>(fresh, found, found < oldest);
      } while (load<u64>(found) !== pairing);
    }
    store<usize>(slot, found, SLOTS);
    if (limbs === 1) {
      const term = load<u32>(state, 8);
      const sum = load<u32>(found, 8) + term;
      store<u32>(found, sum, 8);
      if (sum < term) hasOverflowed = true;
    } else if (limbs === 2) {
      const term = load<u64>(state, 8);
      const sum = load<u64>(found, 8) + term;
      store<u64>(found, sum, 8);
      if (sum < term) hasOverflowed = true;
    } else if (found === fresh) {
      for (let at: u32 = 8; at < stride; at += 16) v128.store(found + at, v128.load(state + at));
    } else {
      let carry: u64 = 0;
      for (let at: u32 = 8; at < stride; at += 4) {
        carry += <u64>load<u32>(found + at) + <u64>load<u32>(state + at);
        store<u32>(found + at, <u32>carry);
        carry >>= 32;
      }
      if (carry !== 0) hasOverflowed = true;
    }
    fresh = select<usize>(fresh + stride, fresh, found === fresh);
    if (!isPlain && recorded !== 0) record(<u32>(found - states) / stride);
  }
  made = fresh;
}

function record(value: u32): void {
  if (recorded === 0) return;
  store<u32>(recorded, value);
  recorded += 4;
}

// `follow` is compiled apart for the two usual cases: short counts, no tape, and a move that needs no loose port.
function followOneLimb(state: usize, end: usize, move: u32, _: u64): void {
  inline.always(follow(state, end, move, 0, 1, true));
}

function followTwoLimbs(state: usize, end: usize, move: u32, _: u64): void {
  inline.always(follow(state, end, move, 0, 2, true));
}

function followAny(state: usize, end: usize, move: u32, ports: u64): void {
  inline.always(follow(state, end, move, ports, stateLimbs, false));
}

/**
 * Follows the links from the states at `source`, and returns how many runs it made, in the order of their patterns. It
 * returns OVERFLOWED if a count needs another limb, and OUT_OF_ROOM if the states might pass `room`; either may be put
 * right, and the call made again.
 *
 * A move may close a loop or finish the tour only if `closing` is not 0, and has `bit` in its target's word. If `tape`
 * is not 0, each link is recorded there, with the state that it leads to from each source state.
 */
export function advance(
  patterns: u32,
  bit: u32,
  outerPorts: u32,
  closing: u32,
  source: u32,
  limbs: u32,
  runs: u32,
  target: u32,
  room: u32,
  tape: u32,
): i32 {
  const stride: u32 = 8 + 4 * limbs;
  const followPlain = tape !== 0 || limbs > 2 ? followAny : limbs === 1 ? followOneLimb : followTwoLimbs;
  states = made = addressOf(target);
  recorded = tape !== 0 ? addressOf(tape) : 0;
  stateLimbs = limbs;
  hasOverflowed = false;
  let clearedBits: u32 = 0;
  let runCount = 0;
  for (let base: u32 = 0; base < patterns; base += 32) {
    for (let marks = load<u32>(base >> 3, TARGETS); marks !== 0; marks &= marks - 1) {
      const pattern = base + ctz(marks);
      const firstLink = load<u32>(pattern << 2, FIRST_LINKS);
      let arcs: u32 = 0;
      for (let at = firstLink; at !== 0; at = word(at)) arcs += word(at + 3);
      if (u64(made) + u64(min<u32>(arcs, 1 << (SLOT_BITS - 1)) + 2) * stride > u64(WORDS) + 4 * u64(room))
        return OUT_OF_ROOM;
      slotBits = min<u32>(SLOT_BITS, 34 - clz(arcs));
      if (slotBits > clearedBits) memory.fill(SLOTS, 0, 4 << slotBits);
      clearedBits = max(clearedBits, slotBits);
      first = made;
      mayClose = closing !== 0 && (word(closing + pattern) & bit) !== 0;

      for (let at = firstLink; at !== 0; at = word(at)) {
        const move = word(word(at + 1) + 1);
        const state = addressOf(source) + word(at + 2) * stride;
        const end = state + word(at + 3) * stride;
        record(word(at + 3));
        record(move);
        record(word(at + 2));
        if (move & ENDS_TOUR && move & Q_IS_PORT) followAny(state, end, move, spread((move & 0xffff) | outerPorts));
        else followPlain(state, end, move, 0);
      }
      if (hasOverflowed) return OVERFLOWED;
      if (made === first) continue;
      setWord(runs + 2 * runCount, pattern);
      setWord(runs + 2 * runCount++ + 1, <u32>(made - first) / stride);
    }
  }
  record(0);
  setStatesMade(<u32>(made - states) / stride);
  return runCount;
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
