// Lists the Hamiltonian paths of a graph, depth first, and writes each under several symmetries.
//
// Every vertex's number of free neighbours, less two, is held in three bit planes, and a fourth marks where it
// has gone below zero. A move then updates all the degrees, and finds all the dead ends, without a loop. The planes
// count modulo 8, so a vertex that began with over nine neighbours is counted afresh when it seems to go below zero.
import { lowest, only, prefer, row, sizeOf, TABLE_BYTES, withoutLowest } from "./shared/bits";

// A frame is a node with moves still to try. Forced moves get none.
const FREE: usize = 0;
const LASTS: usize = 8;
const MOVES: usize = 16;
const ONES: usize = 24;
const TWOS: usize = 32;
const FOURS: usize = 40;
/** The fourth plane: the vertices with fewer than two free neighbours. */
const THIN: usize = 48;
const DEPTH: usize = 56;
const FRAME_BYTES: usize = 64;

/** With fewer vertices left than this, a subtree is too small for the order of its moves to matter. */
const ORDERED_ABOVE: i32 = 24;

// All that a search remembers lies in one block, so that searches can take turns on one instance.
export const STATE_BYTES: i32 = 6784;
export const STATE: usize = memory.data(STATE_BYTES, 16);
export const ADJACENCY: usize = STATE;
/** For each vertex, the neighbours that a path must join it to. */
export const REQUIRED_EDGES: usize = ADJACENCY + TABLE_BYTES;
/** Up to 16 tables of 64 bytes: what to write for each vertex. */
export const IMAGES: usize = REQUIRED_EDGES + TABLE_BYTES;
const FRAMES: usize = IMAGES + 1024;
/** Preceded by 16 spare bytes, because reading it backwards overshoots. */
export const PATH: usize = FRAMES + 65 * FRAME_BYTES + 16;
const TOP: usize = PATH + 64;
const LENGTH: usize = TOP + 4;
const IMAGE_COUNT: usize = LENGTH + 4;
const REVERSED: usize = IMAGE_COUNT + 4;
const STRIDE: usize = REVERSED + 4;
/** The vertices that began with over nine neighbours. */
const CROWDED: usize = STRIDE + 8;

const BATCH_BYTES: i32 = 65536;
export const BATCH: usize = memory.data(BATCH_BYTES + 16, 16);

/** Bit `i` of `reversed` writes image `i` backwards. With no images, paths are only counted. */
export function begin(all: u64, first: i32, lasts: u64, imageCount: i32, reversed: i32, stride: i32): void {
  let ones: u64 = 0;
  let twos: u64 = 0;
  let fours: u64 = 0;
  let thin: u64 = 0;
  let crowded: u64 = 0;
  for (let rest = all; rest !== 0; rest = withoutLowest(rest)) {
    const vertex = lowest(rest);
    const spare = sizeOf(row(ADJACENCY, vertex) & all) - 2;
    if (spare & 1) ones |= only(vertex);
    if (spare & 2) twos |= only(vertex);
    if (spare & 4) fours |= only(vertex);
    if (spare < 0) thin |= only(vertex);
    if (spare > 7) crowded |= only(vertex);
  }
  store<u64>(CROWDED, crowded);
  storeFrame(FRAMES, all, lasts, only(first), ones, twos, fours, thin, 0);
  store<usize>(TOP, FRAMES);
  store<i32>(LENGTH, sizeOf(all));
  store<i32>(IMAGE_COUNT, imageCount);
  store<i32>(REVERSED, reversed);
  store<i32>(STRIDE, stride);
}

function storeFrame(
  at: usize,
  free: u64,
  lasts: u64,
  moves: u64,
  ones: u64,
  twos: u64,
  fours: u64,
  thin: u64,
  depth: i32,
): void {
  store<u64>(at, free, FREE);
  store<u64>(at, lasts, LASTS);
  store<u64>(at, moves, MOVES);
  store<u64>(at, ones, ONES);
  store<u64>(at, twos, TWOS);
  store<u64>(at, fours, FOURS);
  store<u64>(at, thin, THIN);
  store<i32>(at, depth, DEPTH);
}

/** How many vertices of PATH lead to the next node to try, or -1 when the search is over. */
export function depth(): i32 {
  const top = load<usize>(TOP);
  return top < FRAMES ? -1 : load<i32>(top, DEPTH);
}

/** Gives up every path that begins with the first `length` vertices of PATH. */
export function abandon(length: i32): void {
  while (depth() >= length) store<usize>(TOP, load<usize>(TOP) - FRAME_BYTES);
}

function notThin(vertices: u64, free: u64): u64 {
  let found: u64 = 0;
  for (; vertices !== 0; vertices = withoutLowest(vertices)) {
    if (sizeOf(row(ADJACENCY, lowest(vertices)) & free) > 1) found |= vertices & (0 - vertices);
  }
  return found;
}

/** Searches about `budget` nodes, or until it has found `most` paths, and returns how many it found. */
export function run(budget: i32, most: i32): i32 {
  const length = load<i32>(LENGTH);
  const crowded = load<u64>(CROWDED);
  let top = load<usize>(TOP);
  let found = 0;
  while (top >= FRAMES && budget > 0) {
    let free = load<u64>(top, FREE);
    let lasts = load<u64>(top, LASTS);
    let ones = load<u64>(top, ONES);
    let twos = load<u64>(top, TWOS);
    let fours = load<u64>(top, FOURS);
    let thin = load<u64>(top, THIN);
    let depth = load<i32>(top, DEPTH);
    let moves = load<u64>(top, MOVES);
    top -= FRAME_BYTES;

    while (moves !== 0) {
      let move = moves;
      if (withoutLowest(moves) !== 0) {
        // Warnsdorff's order: fewest onward moves first.
        if (length - depth > ORDERED_ABOVE) move = prefer(prefer(prefer(prefer(moves, thin), ~fours), ~twos), ~ones);
        move &= 0 - move;
        top += FRAME_BYTES;
        inline.always(storeFrame(top, free, lasts, moves ^ move, ones, twos, fours, thin, depth));
      }
      budget--;
      const near = row(ADJACENCY, lowest(move));
      store<u8>(<usize>depth, lowest(move), PATH);
      depth++;
      free ^= move;

      if (withoutLowest(free) === 0) {
        if (free === 0 ? (lasts & move) === 0 : (lasts & free & near) === 0) break;
        if (free !== 0) store<u8>(<usize>depth, lowest(free), PATH);
        writeImages(found);
        if (++found === most) budget = 0;
        break;
      }

      ones ^= near;
      twos ^= near & ones;
      fours ^= near & ones & twos;
      thin = (thin | (near & ones & twos & fours)) & free;
      if ((thin & near & crowded) !== 0) thin &= ~notThin(thin & near & crowded, free);

      // A vertex with one free neighbour must be last, unless the knight goes there now. One with none is lost.
      const stranded = thin & ~near;
      lasts &= select<u64>(stranded, free, stranded !== 0);
      const urgent = thin & near & ~lasts;
      if ((withoutLowest(stranded) | withoutLowest(urgent) | (thin & ~ones)) !== 0 || lasts === 0) break;
      moves = select<u64>(urgent, near & free & select<u64>(-1, ~lasts, withoutLowest(lasts) !== 0), urgent !== 0);

      // A required edge is taken on leaving whichever of its ends is reached first.
      const forced = row(REQUIRED_EDGES, lowest(move)) & free;
      if (forced !== 0) moves &= select<u64>(0, forced, withoutLowest(forced) !== 0);
    }
  }
  store<usize>(TOP, top);
  return found;
}

/** Each write may spill up to 15 bytes, which the next one covers. */
function writeImages(ordinal: i32): void {
  const count = load<i32>(IMAGE_COUNT);
  const length = <usize>load<i32>(LENGTH);
  const stride = <usize>load<i32>(STRIDE);
  const reversed = load<i32>(REVERSED);
  const sixteen = i8x16.splat(16);
  let target = BATCH + <usize>(ordinal * count) * stride;
  for (let image = 0; image < count; image++, target += stride) {
    const table = IMAGES + ((<usize>image) << 6);
    for (let at: usize = 0; at < length; at += 16) {
      let vertices = (reversed >> image) & 1 ? backwards(v128.load(PATH + length - at - 16)) : v128.load(PATH + at);
      // A swizzle looks up 16 entries and gives 0 outside them, so four cover the table.
      let squares = i8x16.swizzle(v128.load(table), vertices);
      vertices = i8x16.sub(vertices, sixteen);
      squares = v128.or(squares, i8x16.swizzle(v128.load(table, 16), vertices));
      vertices = i8x16.sub(vertices, sixteen);
      squares = v128.or(squares, i8x16.swizzle(v128.load(table, 32), vertices));
      vertices = i8x16.sub(vertices, sixteen);
      v128.store(target + at, v128.or(squares, i8x16.swizzle(v128.load(table, 48), vertices)));
    }
  }
}

function backwards(bytes: v128): v128 {
  return i8x16.shuffle(bytes, bytes, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
}
