// Writes down a half as a _record_: an entry for each port, and then each path in both directions.
//
// A _coded_ record has a byte for each vertex, from which any symmetric image can be written. An entry is two bytes:
// the offset in the record of the path from that port, and the path's number of edges.
//
// A _plain_ record has the very bytes that the tour will have, for a board of any size. Each edge stands for a
// _segment_ of those bytes: the edge's first square, and then the squares outside the window, if any, that the tour
// visits before the edge's second square. An entry is the path's address, and its length in bytes.
import { lowest, only } from "../shared/bits";
import { arcOf, byteAt, EDGE_KEYS, PORT_OF, setByte } from "./state";

export const CODES: usize = memory.data(64, 16);
/** For each arc, the offset of its segment in TEXT, and the segment's length in bytes. */
export const SEGMENTS: usize = memory.data(2 * 64 * 64 * 8, 16);
const TEXT_BYTES: i32 = 1 << 17;
export const TEXT: usize = memory.data(TEXT_BYTES + 64, 16);

export const PLAIN_ENTRY_BYTES: i32 = 8;

/** The vertex after `next` on a path that comes from `vertex`. Past the path's end it is rubbish, but below 64. */
function after(links: usize, vertex: i32, next: i32): i32 {
  return byteAt(links, 2 * next) ^ vertex ^ byteAt(links + 1, 2 * next);
}

/** Returns the record's end. The half's key goes to `key`. */
export function writeCoded(
  record: usize,
  side: i32,
  ports: u64,
  portCount: i32,
  vertexCount: i32,
  links: usize,
  mates: usize,
  key: usize,
): usize {
  const mirror = 4 * portCount + 2 * vertexCount - 1;
  let at = 2 * portCount;
  let keys = i16x8.splat(0);
  for (let rest = ports; rest !== 0; at++) {
    const from = lowest(rest);
    const to = byteAt(mates, from);
    rest ^= only(from) | only(to);
    const start = at;
    let vertex = from;
    let next = byteAt(links, 2 * from);
    while (true) {
      setByte(record, at, byteAt(CODES, vertex));
      setByte(record, mirror - at, byteAt(CODES, vertex));
      if (vertex === to) break;
      keys = v128.xor(keys, v128.load(16 * arcOf(side, vertex, next), EDGE_KEYS));
      const third = inline.always(after(links, vertex, next));
      vertex = next;
      next = third;
      at++;
    }
    store<u16>(record + 2 * <usize>byteAt(PORT_OF, from), ((at - start) << 8) | start);
    store<u16>(record + 2 * <usize>byteAt(PORT_OF, to), ((at - start) << 8) | (mirror - at));
  }
  v128.store(key, keys);
  return record + <usize>(2 * portCount + 2 * vertexCount);
}

/** Copies at least `bytes`, and up to 32 more. */
export function copyOver(target: usize, source: usize, bytes: usize): void {
  let at: usize = 0;
  do {
    const second = v128.load(source + at, 16);
    v128.store(target + at, v128.load(source + at));
    v128.store(target + at, second, 16);
    at += 32;
  } while (at < bytes);
}

/** As `writeCoded`, for a plain record. */
export function writePlain(
  record: usize,
  side: i32,
  ports: u64,
  portCount: i32,
  links: usize,
  mates: usize,
  key: usize,
): usize {
  let target = record + <usize>(PLAIN_ENTRY_BYTES * portCount);
  let keys = i16x8.splat(0);
  for (let rest = ports; rest !== 0; rest &= rest - 1) {
    const from = lowest(rest);
    const to = byteAt(mates, from);
    const start = target;
    let pathKeys = i16x8.splat(0);
    for (let vertex = from, next = byteAt(links, 2 * from); vertex !== to; ) {
      const arc = arcOf(side, vertex, next);
      const bytes = load<usize>(8 * arc, SEGMENTS + 4);
      inline.always(copyOver(target, TEXT + load<usize>(8 * arc, SEGMENTS), bytes));
      target += bytes;
      pathKeys = v128.xor(pathKeys, v128.load(16 * arc, EDGE_KEYS));
      const third = inline.always(after(links, vertex, next));
      vertex = next;
      next = third;
    }
    if (from < to) keys = v128.xor(keys, pathKeys);
    const entry = record + <usize>(PLAIN_ENTRY_BYTES * byteAt(PORT_OF, from));
    store<usize>(entry, start);
    store<usize>(entry, target - start, 4);
  }
  v128.store(key, keys);
  return target;
}
