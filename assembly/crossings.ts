// Counts the pairs of moves that cross, in 64 tours at once. Each edge of the board has a row, with a byte for each
// tour that says whether it uses the edge. One pass over the crossing pairs of edges then serves all 64.

const ROW_BYTES: usize = 64;
const SUMS: usize = memory.data(2 * <i32>ROW_BYTES, 16);

/** This many edges' crossings fit 16 bits. */
let edgesASum: i32 = 1;

export function setLongestList(length: i32): void {
  edgesASum = 0xffff / max(length, 1);
}

export const FREE: usize = (__heap_base + 63) & ~63;

export { reserve } from "./shared/memory";

/** The row of a move is its first square's number of rows past the address that `offsets` has for the difference. */
function mark(from: usize, to: usize, offsets: usize, column: usize): void {
  store<u8>(load<usize>(offsets + ((to - from) << 2)) + (from << 6) + column, 1);
}

function draw<Index>(tours: usize, count: usize, length: usize, step: usize, closed: bool, offsets: usize): void {
  for (let column: usize = 0; column < count; column++, tours += (step - 1) * length * sizeof<Index>()) {
    const end = tours + length * sizeof<Index>();
    let from = <usize>load<Index>(tours);
    if (closed) inline.always(mark(<usize>load<Index>(end - sizeof<Index>()), from, offsets, column));
    for (tours += sizeof<Index>(); tours + 3 * sizeof<Index>() < end; tours += 4 * sizeof<Index>()) {
      const a = <usize>load<Index>(tours);
      const b = <usize>load<Index>(tours, sizeof<Index>());
      const c = <usize>load<Index>(tours, 2 * sizeof<Index>());
      const d = <usize>load<Index>(tours, 3 * sizeof<Index>());
      inline.always(mark(from, a, offsets, column));
      inline.always(mark(a, b, offsets, column));
      inline.always(mark(b, c, offsets, column));
      inline.always(mark(c, d, offsets, column));
      from = d;
    }
    for (; tours < end; tours += sizeof<Index>()) {
      inline.always(mark(from, <usize>load<Index>(tours), offsets, column));
      from = <usize>load<Index>(tours);
    }
  }
}

/** Adds 16 tours' crossings at one edge to their sums, where they use it. */
function addWhere(uses: v128, crossings: v128, sums: usize): void {
  const own = v128.and(crossings, i8x16.neg(uses));
  v128.store(sums, i16x8.add(v128.load(sums), i16x8.extend_low_i8x16_u(own)));
  v128.store(sums, i16x8.add(v128.load(sums, 16), i16x8.extend_high_i8x16_u(own)), 16);
}

function flush(totals: usize): void {
  for (let at: usize = 0; at < ROW_BYTES; at += 4) {
    v128.store(totals + 4 * at, i32x4.add(v128.load(totals + 4 * at), v128.load16x4_u(SUMS + 2 * at)));
  }
  memory.fill(SUMS, 0, 2 * ROW_BYTES);
}

/** `lists` has, for each edge: its row, the end of its list, and the rows of the later edges that cross it. */
function addUp(lists: usize, listsEnd: usize, totals: usize): void {
  const zero = i8x16.splat(0);
  for (let left = edgesASum; lists < listsEnd; ) {
    const row = load<usize>(lists);
    const end = load<usize>(lists, 4);
    if (
      v128.any_true(
        v128.or(v128.or(v128.load(row), v128.load(row, 16)), v128.or(v128.load(row, 32), v128.load(row, 48))),
      )
    ) {
      let a = zero;
      let b = zero;
      let c = zero;
      let d = zero;
      for (let at = lists + 8; at < end; at += 4) {
        const other = load<usize>(at);
        a = i8x16.add(a, v128.load(other));
        b = i8x16.add(b, v128.load(other, 16));
        c = i8x16.add(c, v128.load(other, 32));
        d = i8x16.add(d, v128.load(other, 48));
      }
      inline.always(addWhere(v128.load(row), a, SUMS));
      inline.always(addWhere(v128.load(row, 16), b, SUMS + 32));
      inline.always(addWhere(v128.load(row, 32), c, SUMS + 64));
      inline.always(addWhere(v128.load(row, 48), d, SUMS + 96));
      // No later edge looks at this row, so it is cleared for the next 64 tours.
      v128.store(row, zero);
      v128.store(row, zero, 16);
      v128.store(row, zero, 32);
      v128.store(row, zero, 48);
    }
    lists = end;
    if (--left > 0) continue;
    flush(totals);
    left = edgesASum;
  }
  flush(totals);
}

/** Writes the crossings of `tourCount` tours, `step` apart, to `totals`, which has room for 64 more. An index is 1 or 2 bytes. */
export function count(
  tours: usize,
  tourCount: usize,
  length: usize,
  step: usize,
  indexBytes: usize,
  closed: bool,
  offsets: usize,
  lists: usize,
  listsEnd: usize,
  totals: usize,
): void {
  for (let done: usize = 0; done < tourCount; done += ROW_BYTES) {
    const from = tours + done * step * length * indexBytes;
    if (indexBytes === 1) draw<u8>(from, min(ROW_BYTES, tourCount - done), length, step, closed, offsets);
    else draw<u16>(from, min(ROW_BYTES, tourCount - done), length, step, closed, offsets);
    memory.fill(totals + 4 * done, 0, 4 * ROW_BYTES);
    addUp(lists, listsEnd, totals + 4 * done);
  }
}
