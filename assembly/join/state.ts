// The tables that the caller fills, and the halves that the join collects. Most tables have a part for each side.
import { TABLE_BYTES } from "../shared/bits";

/** Each side's free edges. A vertex on the cut has the same number on both sides; other numbers may be used twice. */
export const ADJACENCY: usize = memory.data(2 * TABLE_BYTES, 16);
/** How many free edges each side gives each vertex, in the current pattern. */
export const NEEDS: usize = memory.data(2 * 64, 16);
// The fixed edges, which every half of a side has. For each vertex: how many it has, its two neighbours along them, and
// the other end of the fixed path that ends there.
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
/** The output. There is room before it for a tour's opening, and after it for a wide store to overrun. */
export const BATCH: usize = memory.data(256 + BATCH_BYTES + 64, 64) + 256;

/** A _port_ is a vertex at which a path of a half ends. PORT_OF numbers the ports, alike for both sides. */
export const MOST_PORTS: i32 = 24;
export const PORT_OF: usize = memory.data(64);

/** How many halves of a side are held at once. */
export const CHUNK: i32 = 16384;

/** A half is a set of paths. Each has a record, which records.ts describes. */
export const SIDE_BYTES: i32 = CHUNK * (2 * MOST_PORTS + 2 * 64);
const RECORDS: usize = memory.data(2 * SIDE_BYTES + 64, 16);

// A sorted chunk has its halves in _groups_. The paths of all the halves in a group pair up the ports in the same way.
const SORTED_RECORDS: usize = memory.data(2 * CHUNK * 4, 16);
const SORTED_KEYS: usize = memory.data(2 * CHUNK * 16, 16);
/** The same keys for side 1, one lane at a time. The odd size keeps the lanes in different cache sets. */
export const LANE_BYTES: usize = 2 * <usize>CHUNK + 192;
export const KEYS_BY_LANE: usize = memory.data(8 * <i32>LANE_BYTES, 16);
/** A group's layout: for each port, the port at the other end of its path; then the range of the group's halves. */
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
