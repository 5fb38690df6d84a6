// What the join is told, and the halves that it collects. Side 0 and side 1 each have one of every table.
import { TABLE_BYTES } from "../shared/bits";

/** Each side's free edges. A vertex on the cut has one number; any other shares its number with one of the other side. */
export const ADJACENCY: usize = memory.data(2 * TABLE_BYTES, 16);
/** How many of those each side gives each vertex, in the pattern at hand. */
export const NEEDS: usize = memory.data(2 * 64, 16);
// The edges that every half of a side has: how many at each vertex, its two neighbours, and its path's other end.
export const FIXED_DEGREES: usize = memory.data(2 * 64, 16);
export const FIXED_LINKS: usize = memory.data(2 * 128, 16);
export const FIXED_MATES: usize = memory.data(2 * 64, 16);
/** For each edge, eight 16-bit keys: those of its images under some symmetries. */
export const EDGE_KEYS: usize = memory.data(2 * 64 * 64 * 16, 16);

/** The place of an edge, in one direction, in a table of all. */
export function arcOf(side: i32, from: i32, to: i32): usize {
  return <usize>((side << 12) | (from << 6) | to);
}

export const BATCH_BYTES: i32 = 1 << 18;
/** With room before it for a tour's opening, and after it for the last store's spill. */
export const BATCH: usize = memory.data(256 + BATCH_BYTES + 64, 64) + 256;

/** A port is a vertex at which a side's paths end. Each has a number, the same for both sides. */
export const MOST_PORTS: i32 = 24;
export const PORT_OF: usize = memory.data(64);

/** How many halves of a side are held at once. */
export const CHUNK: i32 = 16384;

/** A half is a set of paths. Each has a record, which records.ts describes. */
export const SIDE_BYTES: i32 = CHUNK * (2 * MOST_PORTS + 2 * 64);
const RECORDS: usize = memory.data(2 * SIDE_BYTES + 64, 16);

// Once a chunk is sorted: the halves in groups that pair the ports alike.
const SORTED_RECORDS: usize = memory.data(2 * CHUNK * 4, 16);
const SORTED_KEYS: usize = memory.data(2 * CHUNK * 16, 16);
/** The same keys for side 1, one lane at a time. The odd size keeps the lanes in different cache sets. */
export const LANE_BYTES: usize = 2 * <usize>CHUNK + 192;
export const KEYS_BY_LANE: usize = memory.data(8 * <i32>LANE_BYTES, 16);
/** A group: for each port the other end of its path, then the range of its halves. */
export const GROUP_START: usize = 24;
export const GROUP_END: usize = 28;
const GROUPS: usize = memory.data(2 * CHUNK * 32, 16);
const GROUP_COUNTS: usize = memory.data(8, 4);

export function recordsOf(side: i32): usize {
  return RECORDS + <usize>(side * SIDE_BYTES);
}

export function sortedRecordAt(side: i32, place: i32): usize {
  return SORTED_RECORDS + 4 * <usize>(side * CHUNK + place);
}

export function sortedKeyAt(side: i32, place: i32): usize {
  return SORTED_KEYS + 16 * <usize>(side * CHUNK + place);
}

export function groupAt(side: i32, group: i32): usize {
  return GROUPS + 32 * <usize>(side * CHUNK + group);
}

export function groupCount(side: i32): i32 {
  return load<i32>(GROUP_COUNTS + 4 * <usize>side);
}

export function setGroupCount(side: i32, count: i32): void {
  store<i32>(GROUP_COUNTS + 4 * <usize>side, count);
}

export function byteAt(table: usize, place: i32): i32 {
  return <i32>load<u8>(table + <usize>place);
}

export function setByte(table: usize, place: i32, value: i32): void {
  store<u8>(table + <usize>place, value);
}
