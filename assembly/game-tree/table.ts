// The transposition table. An entry holds the whole position, so two positions are never taken for one another.
// A bucket is one cache line of three entries, and the entry that took least work gives way.

import { reserve } from "../shared/memory";
import { FATAL, FREE, UNDECIDED, VERTEX } from "./simplify";

const BUCKET_BYTES: usize = 64;
/** After a position's two sets: `work << 7 | verdict << 6 | vertex`. An entry is empty if no vertex is free. */
const NOTE: usize = 16;
const ENTRY_BYTES: usize = 20;
const ENTRIES_END: usize = 3 * ENTRY_BYTES;
const TABLE: usize = (__heap_base + 63) & ~63;

let buckets: u32 = 0;

function reserveBuckets(count: u32): bool {
  return reserve(TABLE + <usize>count * BUCKET_BYTES);
}

export function clearTable(count: u32): void {
  assert(reserveBuckets(count), "no room for the transposition table");
  buckets = count;
  memory.fill(TABLE, 0, <usize>count * BUCKET_BYTES);
}

function mix(hash: u32, word: u32): u32 {
  hash = (hash ^ word) * 0x2c1b3c6d;
  return hash ^ (hash >>> 15);
}

/** `key` is a position or an entry, which begin alike. */
function bucketOf(key: usize): usize {
  const free = load<u64>(key, FREE);
  const fatal = load<u64>(key, FATAL);
  const hash = mix(
    mix(mix(mix(mix(0, load<u32>(key, VERTEX) & 63), <u32>free), <u32>(free >> 32)), <u32>fatal),
    <u32>(fatal >> 32),
  );
  return TABLE + <usize>(hash & (buckets - 1)) * BUCKET_BYTES;
}

export function lookUp(position: usize): i32 {
  const sets = v128.load(position);
  const bucket = bucketOf(position);
  for (let entry = bucket; entry < bucket + ENTRIES_END; entry += ENTRY_BYTES) {
    const note = load<i32>(entry, NOTE);
    if ((note & 63) === load<i32>(position, VERTEX) && !v128.any_true(v128.xor(sets, v128.load(entry))))
      return (note >> 6) & 1;
  }
  return UNDECIDED;
}

function place(key: usize, note: i32): void {
  const bucket = bucketOf(key);
  let cheapest = bucket;
  for (let entry = bucket + ENTRY_BYTES; entry < bucket + ENTRIES_END; entry += ENTRY_BYTES) {
    if (load<i32>(entry, NOTE) < load<i32>(cheapest, NOTE)) cheapest = entry;
  }
  v128.store(cheapest, v128.load(key));
  store<i32>(cheapest, note, NOTE);
}

export function remember(position: usize, verdict: i32, nodes: u32): void {
  place(position, ((33 - <i32>clz(nodes)) << 7) | (verdict << 6) | load<i32>(position, VERTEX));
}

export function doubleTable(): bool {
  if (!reserveBuckets(2 * buckets)) return false;
  const end = TABLE + <usize>buckets * BUCKET_BYTES;
  memory.fill(end, 0, end - TABLE);
  buckets *= 2;
  for (let bucket = TABLE; bucket < end; bucket += BUCKET_BYTES) {
    for (let entry = bucket; entry < bucket + ENTRIES_END; entry += ENTRY_BYTES) {
      if (load<u64>(entry, FREE) === 0 || bucketOf(entry) === bucket) continue;
      place(entry, load<i32>(entry, NOTE));
      memory.fill(entry, 0, ENTRY_BYTES);
    }
  }
  return true;
}
