// What a move does to a pairing.
//
// A port is a slot of the frontier with exactly one edge, and so the end of a path. A pairing has a nibble for each of
// the 16 slots: a port's number xor that of the port at its path's other end. The nibble is 0 for a slot that is no
// port, and also for the loose port, if any, whose path leads to an end of the tour.
//
// A move here is one choice of edges, which joins slots p and q. These are its bits. The low 16 are the ports among the
// touched slots.

/** A move is its source pattern and its target pattern, in the halves of a word, and then its bits. */
export const MOVE_WORDS: u32 = 2;
export const SLOT_P: u32 = 16;
export const SLOT_Q: u32 = 20;
const P_IS_PORT: u32 = 1 << 24;
/** For a move that ends the tour at p: the tour has one end already. */
export const Q_IS_PORT: u32 = 1 << 25;
export const ENDS_TOUR: u32 = 1 << 26;
export const JOINS: u32 = 1 << 27;
/** The step's square makes a move to the square in that slot. */
export const GOES_TO_P: u32 = 1 << 28;
export const GOES_TO_Q: u32 = 1 << 29;

/** The bits from SLOT_P to JOINS tell all that a move does to a pairing. */
const KINDS: usize = 1 << 12;
const TABLE_BYTES: usize = 256 * 8;
const CHANGES: usize = memory.data(<i32>(KINDS * TABLE_BYTES), 16);
const IS_TABULATED: usize = memory.data(<i32>KINDS);

/** In place of a change: the move finishes a loop or a whole tour. No real change is to one nibble alone. */
export const CLOSED: u64 = 1;

/** The lowest bit of each nibble whose slot is in the set. */
export function spread(slots: u32): u64 {
  let nibbles: u64 = 0;
  for (; slots !== 0; slots &= slots - 1) nibbles |= u64(1) << u64(4 * ctz(slots));
  return nibbles;
}

/** `ports` is spread. */
export function loosePort(pairing: u64, ports: u64): u32 {
  return <u32>ctz(ports & ~(pairing | (pairing >> 1) | (pairing >> 2) | (pairing >> 3))) >> 2;
}

/** The pairing that has only a path from a to b; or nothing, if they are the same slot. */
export function path(a: u32, b: u32): u64 {
  return (u64(a ^ b) << u64(4 * a)) | (u64(a ^ b) << u64(4 * b));
}

/** `a` is the slot at the far end of p's path, or p itself if it has none; and `b` is the same for q. */
function change(move: u32, p: u32, a: u32, q: u32, b: u32): u64 {
  if (a === q) return CLOSED;
  const isLoose = (a === p && (move & P_IS_PORT) !== 0) || (b === q && (move & Q_IS_PORT) !== 0);
  return path(p, a) ^ path(q, b) ^ (isLoose ? 0 : path(a, b));
}

/** With both its ends made, a tour counts as a loop through them, which merges more states. */
function changeOfEnding(move: u32, p: u32, a: u32, loose: u32): u64 {
  if (!(move & Q_IS_PORT)) return path(p, a);
  return loose === p ? CLOSED : path(p, a) ^ path(a, loose);
}

/** A move's table for `changeOf`, which is filled when first needed. */
export function changesOf(move: u32): usize {
  const kind = <usize>(move >> SLOT_P) & (KINDS - 1);
  const changes = CHANGES + kind * TABLE_BYTES;
  if (move & JOINS && !load<bool>(kind, IS_TABULATED)) tabulate(move, changes);
  store<bool>(kind, true, IS_TABULATED);
  return changes;
}

function tabulate(move: u32, changes: usize): void {
  const p = (move >> SLOT_P) & 15;
  const q = (move >> SLOT_Q) & 15;
  for (let nibbles: u32 = 0; nibbles < 256; nibbles++) {
    const a = p ^ (nibbles & 15);
    const atQ = nibbles >> 4;
    store<u64>(
      changes + 8 * nibbles,
      move & ENDS_TOUR ? changeOfEnding(move, p, a, atQ) : change(move, p, a, q, q ^ atQ),
    );
  }
}

/**
 * What a move xors into a pairing, given the pairing's nibbles at p and at q. For the move that makes the tour's second
 * end, `atQ` is the loose port instead.
 */
export function changeOf(changes: usize, atP: u32, atQ: u32): u64 {
  return load<u64>(changes + ((atP + (atQ << 4)) << 3));
}
