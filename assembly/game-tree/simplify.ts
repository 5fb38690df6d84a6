// Reduces a duel position to a smaller one with the same winner, so that more positions meet in the table.
//
// One rule covers both games: a player who is stuck on a "fatal" vertex loses, and on any other wins. The normal
// game starts with every vertex fatal, the misere game with none. A move that surely loses can be taken away if the
// vertex that it leaves from is made fatal, since a player with nothing better would have had to play it.
import { has, lowest, only, row, setRow, TABLE_BYTES, withoutLowest } from "../shared/bits";

/** The vertices that each vertex has a move to; and those that have a move to it. */
export const ADJACENCY: usize = memory.data(TABLE_BYTES, 8);
const SOURCES: usize = memory.data(TABLE_BYTES, 8);
/** For each byte of a set and each value of it: the vertices with a move to one of its members, and with moves to two. */
const ONCE: usize = memory.data(8 * 256 * 8, 8);
const TWICE: usize = memory.data(8 * 256 * 8, 8);
/** Likewise, the vertices that its members have a move to. */
const ONWARD: usize = memory.data(8 * 256 * 8, 8);

/** The vertices that a one-way move leads to. */
let oneWayTargets: u64 = 0;

export const UNDECIDED: i32 = -1;

// A position, as `simplify` writes it.
export const FREE: usize = 0;
export const FATAL: usize = 8;
export const VERTEX: usize = 16;
/** 1 if an odd number of forced moves was made, so that the turn has passed. */
export const PASSED: usize = 20;

export function tabulateNeighbours(): void {
  oneWayTargets = 0;
  for (let to = 0; to < 64; to++) {
    let sources: u64 = 0;
    for (let from = 0; from < 64; from++) if (has(row(ADJACENCY, from), to)) sources |= only(from);
    setRow(SOURCES, to, sources);
    if ((sources & ~row(ADJACENCY, to)) !== 0) oneWayTargets |= only(to);
  }
  for (let entry = 0; entry < 8 * 256; entry++) {
    if ((entry & 255) === 0) continue;
    const member = 8 * (entry >> 8) + ctz(entry);
    const added = row(SOURCES, member);
    const rest = entry & (entry - 1);
    setRow(ONCE, entry, row(ONCE, rest) | added);
    setRow(TWICE, entry, row(TWICE, rest) | (row(ONCE, rest) & added));
    setRow(ONWARD, entry, row(ONWARD, rest) | row(ADJACENCY, member));
  }
}

function entryFor(set: u64, byte: i32): i32 {
  return (byte << 8) | (<i32>(set >> <u64>(8 * byte)) & 255);
}

function unionOf(table: usize, set: u64): u64 {
  let found: u64 = 0;
  for (let byte = 0; byte < 8; byte += 4) {
    found |= row(table, entryFor(set, byte)) | row(table, entryFor(set, byte + 1));
    found |= row(table, entryFor(set, byte + 2)) | row(table, entryFor(set, byte + 3));
  }
  return found;
}

/** The vertices that a move from the set leads to. Without one-way moves, one table in the cache serves both ways. */
export function after(set: u64): u64 {
  return oneWayTargets === 0 ? inline.always(unionOf(ONCE, set)) : inline.always(unionOf(ONWARD, set));
}

/** The vertices that have a move into the set. */
function before(set: u64): u64 {
  return inline.always(unionOf(ONCE, set));
}

/**
 * The free vertices from which there would be no move on. A vertex with one move on is among them if it can be entered only
 * from where that move leads: so not if it can be entered now, or by a one-way move.
 */
function deadEnds(free: u64, moves: u64): u64 {
  let once: u64 = 0;
  let twice: u64 = 0;
  for (let byte = 0; byte < 8; byte++) {
    const entry = entryFor(free, byte);
    twice |= row(TWICE, entry) | (once & row(ONCE, entry));
    once |= row(ONCE, entry);
  }
  return free & ~(once & (twice | moves | oneWayTargets));
}

/** 1 if the mover wins and 0 if not; or UNDECIDED, with what is left written to `position`. */
export function simplify(free: u64, fatal: u64, vertex: i32, position: usize): i32 {
  let passed = 0;
  while (true) {
    const moves = row(ADJACENCY, vertex) & free;
    if (moves === 0) return has(fatal, vertex) ? passed : passed ^ 1;
    if (withoutLowest(moves) === 0) {
      vertex = lowest(moves);
      free ^= only(vertex);
      passed ^= 1;
      continue;
    }
    const ends = deadEnds(free, moves);
    if (ends !== 0) {
      // To enter a fatal dead end wins, so to enter a vertex before it loses. To enter any other dead end loses.
      if ((ends & fatal & moves) !== 0) return passed ^ 1;
      const losing = (ends & ~fatal) | (before(ends & fatal) & free);
      fatal |= before(losing);
      free &= ~(ends | losing);
      continue;
    }
    let reached = moves;
    for (let known: u64 = 0; reached !== known; reached |= inline.always(after(reached)) & free) known = reached;
    store<u64>(position, reached, FREE);
    store<u64>(position, fatal & reached, FATAL);
    store<i32>(position, vertex, VERTEX);
    store<i32>(position, passed, PASSED);
    return UNDECIDED;
  }
}
