// The hot loops of a wide sweep: they take the states of one pattern to another, and their backward counts the other way.
// src/solvers/sweep/wide/bucket.ts is the caller, and src/engine/pairings.ts gives the contract.

import { moveBytes, NONE, packed, prepareBytes, renumbered, unpacked } from "./pairings/moves";
import { addProduct, startSum, takeSum } from "./sweep/products";
import { addressOf } from "./sweep/words";

export { reserve, WORDS } from "./sweep/words";

const MOST_NIBBLES: u32 = 16;
const DROPPED: u32 = u32.MAX_VALUE;

/** The bytes of a source pairing that came as nibbles. */
const UNPACKED: usize = memory.data(16, 16);

// The pattern that is being filled. A hash table's entry is a state's ordinal plus one, or 0 if it is empty.
let states: usize = 0;
let ports: u32 = 0;
let terminals: u32 = 0;
let limbs: u32 = 0;
let table: usize = 0;
let tableBits: u32 = 0;
let made: u32 = 0;

function hasNibbles(portCount: u32): bool {
  return portCount <= MOST_NIBBLES && terminals === 0;
}

function pairingBytes(portCount: u32): usize {
  return hasNibbles(portCount) ? 8 : (portCount + 7) & ~7;
}

export function open(at: u32, portCount: u32, terminalCount: u32, limbCount: u32, tableAt: u32, bits: u32): void {
  states = addressOf(at);
  ports = portCount;
  terminals = terminalCount;
  limbs = limbCount;
  table = addressOf(tableAt);
  tableBits = bits;
  made = 0;
  const end = table + ((<usize>4) << bits);
  for (let entry = table; entry < end; entry += 16) v128.store(entry, i32x4.splat(0));
}

/** Adds a number of `termLimbs` limbs to one of `sumLimbs` limbs, and returns the carry. */
function add(sum: usize, sumLimbs: u32, term: usize, termLimbs: u32): u32 {
  let carry: u64 = 0;
  for (let limb: usize = 0; limb < sumLimbs; limb++) {
    carry += <u64>load<u32>(sum + (limb << 2)) + <u64>select<u32>(load<u32>(term + (limb << 2)), 0, limb < termLimbs);
    store<u32>(sum + (limb << 2), <u32>carry);
    carry >>= 32;
  }
  return <u32>carry;
}

/** A move to or from a pairing of bytes. False if the state is dropped. */
function moveOther(target: usize, state: usize, sourcePorts: u32, move: u32, stops: u32): bool {
  if (hasNibbles(sourcePorts)) {
    v128.store(UNPACKED, inline.always(unpacked(state)));
    state = UNPACKED;
  }
  if (!inline.always(moveBytes(target, ports, state, sourcePorts, terminals, move, stops))) return false;
  if (hasNibbles(ports)) store<u64>(target, inline.always(packed(v128.load(target))));
  return true;
}

function haveSameRest(one: usize, other: usize, bytes: usize): bool {
  for (let at: usize = 8; at < bytes; at += 8) if (load<u64>(one + at) !== load<u64>(other + at)) return false;
  return true;
}

/** `inLanes` and `fixedLimbs` are constants at each call, so the compiler makes a loop for each case. 0 fixes nothing. */
function gatherBy(
  inLanes: bool,
  fixedLimbs: u32,
  source: usize,
  count: u32,
  sourcePorts: u32,
  sourceLimbs: u32,
  move: u32,
  stops: u32,
  tape: usize,
): i32 {
  const out1 = move & 255;
  const out2 = (move >> 8) & 255;
  const in1 = (move >> 16) & 255;
  const in2 = move >> 24;
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const ranks = inline.always(renumbered(lanes, out1, out2, in1, in2));
  // A swizzle gives 0 for an index past 15: here in the lanes that are no ports, and for a port that is NONE.
  const unused = i8x16.ge_s(lanes, i8x16.splat(<i8>ports));
  const origins = v128.or(inline.always(renumbered(lanes, in1, in2, out1, out2)), unused);
  const leavingA = i8x16.splat(<i8>out1);
  const leavingB = i8x16.splat(<i8>out2);
  const freshA = i8x16.splat(<i8>(out1 === NONE ? in2 : 0));
  const freshB = i8x16.splat(<i8>(out2 === NONE ? in1 : 0));
  if (!inLanes) prepareBytes(ports, move);

  const targetLimbs = fixedLimbs ? fixedLimbs : limbs;
  const sourceBytes: usize = inLanes ? 8 : pairingBytes(sourcePorts);
  const bytes: usize = inLanes ? 8 : pairingBytes(ports);
  const sourceStride = sourceBytes + ((fixedLimbs ? fixedLimbs : sourceLimbs) << 2);
  const stride = bytes + (targetLimbs << 2);
  const before = states - stride;
  const entries = table;
  const shift = <u64>(64 - tableBits);
  const mask = ((<u32>1) << tableBits) - 1;
  let total = made;
  let carries: u32 = 0;
  for (let state = source, end = source + <usize>count * sourceStride; state < end; state += sourceStride) {
    let key = load<u64>(state);
    let found: u32 = 0;
    const fresh = before + <usize>(total + 1) * stride;
    if (
      inLanes
        ? (<u32>(key >> (out1 << 2)) & 15) !== out2
        : inline.always(moveOther(fresh, state, sourcePorts, move, stops))
    ) {
      let hash: u64 = 0;
      if (inLanes) {
        const mates = i8x16.swizzle(ranks, inline.always(unpacked(state)));
        const a = v128.or(i8x16.swizzle(mates, leavingA), freshA);
        const b = v128.or(i8x16.swizzle(mates, leavingB), freshB);
        const kept = i8x16.swizzle(mates, origins);
        const moved = v128.bitselect(b, v128.bitselect(a, kept, i8x16.eq(lanes, b)), i8x16.eq(lanes, a));
        key = inline.always(packed(moved));
      } else {
        key = load<u64>(fresh);
        for (let at: usize = 8; at < bytes; at += 8) hash = rotl<u64>((hash ^ load<u64>(fresh + at)) * MIXER, 29);
      }
      let entry = <u32>(((hash ^ key) * MIXER) >> shift);
      let target: usize = 0;
      for (; ; entry = (entry + 1) & mask) {
        found = load<u32>(entries + (entry << 2));
        target = before + <usize>found * stride;
        if (found === 0 || (load<u64>(target) === key && (inLanes || haveSameRest(target, fresh, bytes)))) break;
      }
      const term = state + sourceBytes;
      if (found === 0) {
        found = ++total;
        store<u32>(entries + (entry << 2), found);
        store<u64>(fresh, key);
        if (fixedLimbs === 1) store<u32>(fresh + bytes, load<u32>(term));
        else if (fixedLimbs === 2) store<u64>(fresh + bytes, load<u64>(term));
        else {
          for (let at: usize = 0; at < sourceLimbs << 2; at += 16) v128.store(fresh + bytes + at, v128.load(term + at));
          for (let limb = sourceLimbs; limb < targetLimbs; limb++) store<u32>(fresh + bytes + (limb << 2), 0);
        }
      } else if (fixedLimbs === 2) {
        const sum = load<u64>(target + bytes) + load<u64>(term);
        store<u64>(target + bytes, sum);
        carries |= u32(sum < load<u64>(term));
      } else {
        carries |= inline.always(add(target + bytes, targetLimbs, term, fixedLimbs ? fixedLimbs : sourceLimbs));
      }
    }
    if (tape !== 0) {
      store<u32>(tape, found - 1);
      tape += 4;
    }
  }
  made = total;
  return carries === 0 ? total : -1;
}

/** 2^64 over the golden ratio. */
const MIXER: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;

export function gather(
  at: u32,
  count: u32,
  sourcePorts: u32,
  sourceLimbs: u32,
  move: u32,
  stops: u32,
  tapeAt: u32,
): i32 {
  const source = addressOf(at);
  const tape: usize = tapeAt === 0 ? 0 : addressOf(tapeAt);
  if (!hasNibbles(max(ports, sourcePorts)))
    return inline.always(gatherBy(false, 0, source, count, sourcePorts, sourceLimbs, move, stops, tape));
  if (limbs === 1) return inline.always(gatherBy(true, 1, source, count, sourcePorts, 1, move, 0, tape));
  if (limbs === 2 && sourceLimbs === 2)
    return inline.always(gatherBy(true, 2, source, count, sourcePorts, 2, move, 0, tape));
  return inline.always(gatherBy(true, 0, source, count, sourcePorts, sourceLimbs, move, 0, tape));
}

export function retreat(
  tapeAt: u32,
  count: u32,
  forward: u32,
  stride: u32,
  forwardLimbs: u32,
  earlier: u32,
  later: u32,
  backLimbs: u32,
  sum: u32,
  sumLimbs: u32,
  scratch: u32,
): void {
  const tours = addressOf(scratch);
  startSum(tours + (sumLimbs << 2), forwardLimbs, sumLimbs);
  for (let state: u32 = 0; state < count; state++) {
    const found = load<u32>(addressOf(tapeAt + state));
    if (found === DROPPED) continue;
    const after = addressOf(later + found * backLimbs);
    inline.always(add(addressOf(earlier + state * backLimbs), backLimbs, after, backLimbs));
    if (sum !== 0) inline.always(addProduct(addressOf(forward + state * stride), after, backLimbs));
  }
  if (sum === 0) return;
  takeSum(tours);
  add(addressOf(sum), sumLimbs, tours, sumLimbs);
}
