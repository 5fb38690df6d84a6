// Writes tours as lines of text. Each square has a piece of text, in a slot of 16 bytes whose last is its length.

export const FREE: usize = (__heap_base + 63) & ~63;

export { reserve } from "./shared/memory";

const LENGTH: usize = 15;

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
    if (indexBytes === 1 && longest <= 4) text = writePieces<u8, u32>(tours, end, pieces, text);
    else if (indexBytes === 1) text = writePieces<u8, u64>(tours, end, pieces, text);
    else if (indexBytes === 2 && longest <= 8) text = writePieces<u16, u64>(tours, end, pieces, text);
    else if (indexBytes === 2) text = writePieces<u16, v128>(tours, end, pieces, text);
    else text = writePieces<u32, v128>(tours, end, pieces, text);
    v128.store(text - 1, v128.load(tail));
    text += <usize>load<u8>(tail, LENGTH) - 1;
  }
  return text;
}
