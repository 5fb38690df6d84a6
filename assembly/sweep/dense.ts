// Dense layers. A dense run has a count for every pairing of its pattern's ports, in the order of their ranks (see
// ranks.ts), and no pairings. Where many of the pairings occur, that is several times faster than hashing.
//
// If the tour has one end so far, the loose port's mate is a dummy, in a slot above the rest.

import { OUT_OF_ROOM, OVERFLOWED, setStatesMade } from "./outcome";
import { ENDS_TOUR, JOINS, loosePort, MOVE_WORDS, path, SLOT_P, SLOT_Q, spread } from "./pairings";
import { ADDS, beginMoves, hasOverflowed, MERGES, moveCounts, pairingsOf, SHIFTS } from "./ranks";
import { addressOf, setWord, word } from "./words";

const DUMMY: u32 = 16;

/** For each pattern, the address of its counts in the layer that is being made, or 0. */
const PLACES: usize = memory.data(4 << 16, 16);
/** For each two slots, the pairing that has only a path between them. */
const PATHS: usize = memory.data(8 * 16 * (DUMMY + 1), 16);
for (let slots: u32 = 0; slots < 256; slots++) store<u64>(slots << 3, path(slots >> 4, slots & 15), PATHS);

function withDummy(ports: u32): u32 {
  return ports | ((popcnt(ports) & 1) << DUMMY);
}

function portsBelow(ports: u32, slot: u32): u32 {
  return popcnt(ports & ((1 << slot) - 1));
}

export function denseSize(runs: u32, runCount: u32, innerPorts: u32, outerPorts: u32): f64 {
  let size: u64 = 0;
  for (const end = runs + 2 * runCount; runs < end; runs += 2)
    size += pairingsOf(popcnt(word(innerPorts + word(runs)) | outerPorts));
  return <f64>size;
}

export function toDense(
  runs: u32,
  runCount: u32,
  innerPorts: u32,
  outerPorts: u32,
  source: u32,
  limbs: u32,
  target: u32,
  targetLimbs: u32,
): void {
  let state = addressOf(source);
  let counts = addressOf(target);
  for (const end = runs + 2 * runCount; runs < end; runs += 2) {
    const ports = word(innerPorts + word(runs)) | outerPorts;
    const portCount = popcnt(ports);
    const nibbles = portCount & 1 ? spread(ports) : 0;
    const size = pairingsOf(portCount);
    for (let left = word(runs + 1); left > 0; left--, state += 8 + 4 * limbs) {
      const pairing = load<u64>(state);
      let rest = ports;
      let rank: u32 = 0;
      if (nibbles !== 0) {
        const loose = inline.always(loosePort(pairing, nibbles));
        rank = portsBelow(rest, loose);
        rest ^= 1 << loose;
      }
      for (let radix = <i32>(portCount & ~1) - 1; radix > 1; radix -= 2) {
        const top = 31 - clz(rest);
        const mate = top ^ (<u32>(pairing >> u64(top << 2)) & 15);
        rank = rank * radix + portsBelow(rest, mate);
        rest ^= (1 << top) | (1 << mate);
      }
      const count = counts + ((rank * targetLimbs) << 2);
      store<u32>(count, load<u32>(state, 8));
      for (let at: u32 = 4; at < limbs << 2; at += 4) store<u32>(count + at, load<u32>(state + at, 8));
    }
    setWord(runs + 1, size);
    counts += (size * targetLimbs) << 2;
  }
}

export function advanceDense(
  table: u32,
  patterns: u32,
  alive: u32,
  bit: u32,
  outerPorts: u32,
  closing: u32,
  sourceRuns: u32,
  sourceRunCount: u32,
  source: u32,
  limbs: u32,
  runs: u32,
  target: u32,
  room: u32,
): i32 {
  const moves = table + patterns + 1;
  let counts = addressOf(source);
  let free = target;
  let run = runs;
  let isOutOfRoom = false;
  beginMoves(limbs);
  for (const end = sourceRuns + 2 * sourceRunCount; sourceRuns < end; sourceRuns += 2) {
    const last = moves + MOVE_WORDS * word(table + word(sourceRuns) + 1);
    for (let at = moves + MOVE_WORDS * word(table + word(sourceRuns)); at < last; at += MOVE_WORDS) {
      const pattern = word(at) & 0xffff;
      if ((word(alive + pattern) & bit) === 0) continue;
      const move = word(at + 1);
      const p = (move >> SLOT_P) & 15;
      const q = move & ENDS_TOUR ? DUMMY : (move >> SLOT_Q) & 15;
      const before = withDummy((move & 0xffff) | outerPorts);
      const changed: u32 = move & JOINS ? (1 << p) | (1 << q) : 0;
      const after = before ^ changed;
      const closes = after === 0 && before !== 0;
      if (closes && (closing === 0 || (word(closing + pattern) & bit) === 0)) continue;

      let sums = load<usize>(pattern << 2, PLACES);
      if (sums === 0) {
        const size = pairingsOf(popcnt(after));
        isOutOfRoom = u64(free) + u64(size) * limbs + 4 > room;
        if (isOutOfRoom) break;
        sums = addressOf(free);
        store<usize>(pattern << 2, sums, PLACES);
        setWord(run++, pattern);
        setWord(run++, size);
        free += size * limbs;
        if (size * limbs > 256) memory.fill(sums, 0, (size * limbs) << 2);
        else for (let zeros = sums; zeros < addressOf(free); zeros += 16) v128.store(zeros, i32x4.splat(0));
      }
      const leaving = changed & before;
      const coming = changed & after;
      if (changed === 0 || closes) moveCounts(SHIFTS, popcnt(after), 0, 0, counts, sums);
      else if (leaving === 0)
        moveCounts(ADDS, popcnt(after), portsBelow(after, min(p, q)), portsBelow(after, max(p, q)), counts, sums);
      else if (coming === 0)
        moveCounts(MERGES, popcnt(before), portsBelow(before, min(p, q)), portsBelow(before, max(p, q)), counts, sums);
      else
        moveCounts(SHIFTS, popcnt(after), popcnt(before & (leaving - 1)), popcnt(after & (coming - 1)), counts, sums);
    }
    if (isOutOfRoom || hasOverflowed) break;
    counts += (word(sourceRuns + 1) * limbs) << 2;
  }
  for (let at = runs; at < run; at += 2) store<usize>(word(at) << 2, 0, PLACES);
  setStatesMade((free - target) / limbs);
  return isOutOfRoom ? OUT_OF_ROOM : hasOverflowed ? OVERFLOWED : (run - runs) >> 1;
}

// Where `listStates` reads and writes.
let nextCount: usize = 0;
let nextState: usize = 0;
let countBytes: u32 = 0;

function pathOf(higher: u32, lower: u32): u64 {
  return load<u64>(((higher << 4) | lower) << 3, PATHS);
}

/** Writes a state, and returns the place of the next. That is the same place if the count is 0. */
function putState(state: usize, pairing: u64, count: usize, bytes: u32): usize {
  store<u64>(state, pairing);
  let bits = load<u32>(count);
  store<u32>(state, bits, 8);
  for (let at: u32 = 4; at < bytes; at += 4) {
    store<u32>(state + at, load<u32>(count + at), 8);
    bits |= load<u32>(count + at);
  }
  return select<usize>(state + 8 + bytes, state, bits !== 0);
}

/** Goes through the ways to add paths between `ports` to a pairing, in the order of their ranks. */
function listStates(ports: u32, pairing: u64): void {
  const bytes = countBytes;
  if (ports === 0) {
    nextState = putState(nextState, pairing, nextCount, bytes);
    nextCount += bytes;
    return;
  }
  const top = 31 - clz(ports);
  const rest = ports ^ (1 << top);
  if (popcnt(rest) !== 5) {
    for (let mates = rest; mates !== 0; mates &= mates - 1)
      listStates(rest ^ (mates & -mates), pairing ^ pathOf(top, ctz(mates)));
    return;
  }
  // Most of the time goes on the last six ports, so their 15 pairings are listed without a call.
  let state = nextState;
  let count = nextCount;
  for (let mates = rest; mates !== 0; mates &= mates - 1, count += 3 * bytes) {
    const upper = pairing ^ pathOf(top, ctz(mates));
    const four = rest ^ (mates & -mates);
    const three = four & (four - 1);
    const a = ctz(four);
    const b = ctz(three);
    const c = ctz(three & (three - 1));
    const d = 31 - clz(four);
    state = inline.always(putState(state, upper ^ pathOf(d, a) ^ pathOf(c, b), count, bytes));
    state = inline.always(putState(state, upper ^ pathOf(d, b) ^ pathOf(c, a), count + bytes, bytes));
    state = inline.always(putState(state, upper ^ pathOf(d, c) ^ pathOf(b, a), count + 2 * bytes, bytes));
  }
  nextState = state;
  nextCount = count;
}

export function toSparse(
  runs: u32,
  runCount: u32,
  innerPorts: u32,
  outerPorts: u32,
  source: u32,
  limbs: u32,
  target: u32,
): u32 {
  nextCount = addressOf(source);
  nextState = addressOf(target);
  countBytes = limbs << 2;
  let kept = runs;
  for (let run = runs; run < runs + 2 * runCount; run += 2) {
    const first = nextState;
    listStates(withDummy(word(innerPorts + word(run)) | outerPorts), 0);
    const count = <u32>(nextState - first) / (8 + countBytes);
    if (count === 0) continue;
    setWord(kept++, word(run));
    setWord(kept++, count);
  }
  setStatesMade(<u32>(nextState - addressOf(target)) / (8 + countBytes));
  return (kept - runs) >> 1;
}
