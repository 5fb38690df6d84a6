// Writes tours as lines of text. Each square has a piece of text, in a slot of 16 bytes whose last is its length.
// Every piece ends in the same byte, the separator.

export const FREE: usize = (__heap_base + 63) & ~63;

export { reserve } from "./shared/memory";

const LENGTH: usize = 15;
/** The first byte of each square's piece, and then the second. */
const COLUMNS: usize = memory.data(128, 16);

let hasTriples = false;
let lastByte: u8 = 0;

/** Overlapping stores are slow, so a piece is copied as the narrowest `Word` that holds every one. */
function writePieces<Index, Word>(tour: usize, end: usize, pieces: usize, text: usize): usize {
  for (; tour + 3 * sizeof<Index>() < end; tour += 4 * sizeof<Index>()) {
    const a = pieces + ((<usize>load<Index>(tour)) << 4);
    const b = pieces + ((<usize>load<Index>(tour, sizeof<Index>())) << 4);
    const c = pieces + ((<usize>load<Index>(tour, 2 * sizeof<Index>())) << 4);
    const d = pieces + ((<usize>load<Index>(tour, 3 * sizeof<Index>())) << 4);
    const second = text + <usize>load<u8>(a, LENGTH);
    const third = second + <usize>load<u8>(b, LENGTH);
    const fourth = third + <usize>load<u8>(c, LENGTH);
    const next = fourth + <usize>load<u8>(d, LENGTH);
    const wordB = load<Word>(b);
    const wordC = load<Word>(c);
    const wordD = load<Word>(d);
    store<Word>(text, load<Word>(a));
    store<Word>(second, wordB);
    store<Word>(third, wordC);
    store<Word>(fourth, wordD);
    text = next;
  }
  for (; tour < end; tour += sizeof<Index>()) {
    const piece = pieces + ((<usize>load<Index>(tour)) << 4);
    v128.store(text, v128.load(piece));
    text += <usize>load<u8>(piece, LENGTH);
  }
  return text;
}

/** The bytes at `place` in the pieces of 16 squares, of which none is numbered above 63. */
function lookUp(place: usize, squares: v128): v128 {
  const table = COLUMNS + 64 * place;
  const low = v128.or(
    i8x16.swizzle(v128.load(table), squares),
    i8x16.swizzle(v128.load(table, 16), v128.xor(squares, i8x16.splat(16))),
  );
  const high = v128.or(
    i8x16.swizzle(v128.load(table, 32), v128.xor(squares, i8x16.splat(32))),
    i8x16.swizzle(v128.load(table, 48), v128.xor(squares, i8x16.splat(48))),
  );
  return v128.or(low, high);
}

/** For pieces that are all two characters and the same separator: 16 at a time, at three times the speed. */
function writeTriples(tour: usize, end: usize, separator: v128, text: usize): usize {
  const textEnd = text + 3 * (end - tour);
  for (; tour < end; tour += 16, text += 48) {
    const files = lookUp(0, v128.load(tour));
    const ranks = lookUp(1, v128.load(tour));
    const first = i8x16.shuffle(files, ranks, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    const last = i8x16.shuffle(files, ranks, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
    const middle = i8x16.shuffle(first, last, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23);
    v128.store(text, i8x16.shuffle(first, separator, 0, 1, 16, 2, 3, 16, 4, 5, 16, 6, 7, 16, 8, 9, 16, 10));
    v128.store(text, i8x16.shuffle(middle, separator, 3, 16, 4, 5, 16, 6, 7, 16, 8, 9, 16, 10, 11, 16, 12, 13), 16);
    v128.store(text, i8x16.shuffle(last, separator, 16, 6, 7, 16, 8, 9, 16, 10, 11, 16, 12, 13, 16, 14, 15, 16), 32);
  }
  return textEnd;
}

/** Prepares `writeTriples`, if the pieces of a board of this area suit it. A hole's piece is empty. */
export function usePieces(pieces: usize, area: usize): void {
  hasTriples = area <= 64;
  for (let square: usize = 0; square < area && hasTriples; square++, pieces += 16) {
    const length = load<u8>(pieces, LENGTH);
    if (length === 0) continue;
    hasTriples = length === 3;
    store<u8>(COLUMNS + square, load<u8>(pieces));
    store<u8>(COLUMNS + square, load<u8>(pieces, 1), 64);
    lastByte = load<u8>(pieces, 2);
  }
}

/**
 * A line is a head, its squares' pieces, and a tail in place of their last byte. The tail is a slot too. `heads` has an
 * address and a length for each kind, and `kinds` a byte for each tour. Returns the text's end, which it spills over.
 */
export function write(
  tours: usize,
  count: usize,
  tourBytes: usize,
  indexBytes: usize,
  pieces: usize,
  longest: usize,
  tail: usize,
  heads: usize,
  kinds: usize,
  text: usize,
): usize {
  for (let tour: usize = 0; tour < count; tour++, tours += tourBytes) {
    const head = heads + 8 * <usize>load<u8>(kinds + tour);
    for (let at: usize = 0; at < load<usize>(head, 4); at += 16)
      v128.store(text + at, v128.load(load<usize>(head) + at));
    text += load<usize>(head, 4);
    const end = tours + tourBytes;
    if (hasTriples) text = writeTriples(tours, end, i8x16.splat(lastByte), text);
    else if (indexBytes === 1 && longest <= 4) text = writePieces<u8, u32>(tours, end, pieces, text);
    else if (indexBytes === 1) text = writePieces<u8, u64>(tours, end, pieces, text);
    else if (indexBytes === 2 && longest <= 8) text = writePieces<u16, u64>(tours, end, pieces, text);
    else if (indexBytes === 2) text = writePieces<u16, v128>(tours, end, pieces, text);
    else text = writePieces<u32, v128>(tours, end, pieces, text);
    v128.store(text - 1, v128.load(tail));
    text += <usize>load<u8>(tail, LENGTH) - 1;
  }
  return text;
}
