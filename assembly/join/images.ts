// Writes each spliced tour as squares, under some of up to 16 images.

// An image is a symmetry, a direction and a place to begin. A square is the sum of two look-ups, one for each
// nibble of its code, which takes half the swizzles of one table of 64.
const LOW_TABLE: usize = 0;
const HIGH_TABLE: usize = 16;
/** The image begins OFFSET places after this code, in a tour that is written out twice. */
const PIVOT: usize = 32;
const OFFSET: usize = 33;
const REVERSED: usize = 34;
/** If set, a square is also just `(code ^ FLIP) + SHIFT`, which is three times as quick. */
const IS_FLIP: usize = 35;
const FLIP: usize = 36;
const SHIFT: usize = 37;
const IMAGE_SHIFT: i32 = 6;
export const IMAGES: usize = memory.data(16 << IMAGE_SHIFT, 16);

// A staged tour has 128 bytes to be written twice in, and 128 more for the mirror image of those.
const MIRROR_END: usize = 255;
export const STAGED_IMAGES: usize = 256;
export const STAGE_BYTES: usize = 272;
export const MOST_STAGED: i32 = 64;
export const STAGE: usize = memory.data(MOST_STAGED * <i32>STAGE_BYTES + 64, 64);

function matches(at: usize, wanted: v128): u32 {
  return i8x16.bitmask(i8x16.eq(v128.load(at), wanted)) | (i8x16.bitmask(i8x16.eq(v128.load(at, 16), wanted)) << 16);
}

function squares(codes: v128, lowTable: v128, highTable: v128, nibble: v128): v128 {
  const low = i8x16.swizzle(lowTable, v128.and(codes, nibble));
  return i8x16.add(low, i8x16.swizzle(highTable, v128.and(i16x8.shr_u(codes, 4), nibble)));
}

function backwards(bytes: v128): v128 {
  return i8x16.shuffle(bytes, bytes, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
}

/** Writes each loop again after itself, so that it can be read from any place. */
export function repeatStaged(end: usize, length: usize): void {
  for (let tour = STAGE; tour < end; tour += STAGE_BYTES) {
    const a = v128.load(tour);
    const b = v128.load(tour, 16);
    const c = v128.load(tour, 32);
    const d = v128.load(tour, 48);
    v128.store(tour + length, a);
    v128.store(tour + length, b, 16);
    v128.store(tour + length, c, 32);
    v128.store(tour + length, d, 48);
  }
}

/** Mirrors the first `bytes` of each tour, so that a reversed image can be read forwards too. */
export function mirrorStaged(end: usize, bytes: usize): void {
  for (let tour = STAGE; tour < end; tour += STAGE_BYTES) {
    for (let at: usize = 0; at < bytes; at += 32) {
      v128.store(tour - at, backwards(v128.load(tour + at)), MIRROR_END - 15);
      v128.store(tour - at, backwards(v128.load(tour + at, 16)), MIRROR_END - 31);
    }
  }
}

export function isAnyReversed(imageCount: i32): bool {
  for (let image = 0; image < imageCount; image++)
    if (load<u8>(IMAGES + <usize>(image << IMAGE_SHIFT), REVERSED)) return true;
  return false;
}

/** Writes the tours staged before `end` from `target` on, and returns where the next would go. Each spills over the next. */
export function writeStaged(end: usize, target: usize, stride: usize): usize {
  for (let tour = STAGE; tour < end; tour += STAGE_BYTES) {
    let pivot = load<u8>(tour);
    let place: usize = 0;
    let images = load<i32>(tour, STAGED_IMAGES);
    do {
      const image = <usize>(ctz(images) << IMAGE_SHIFT);
      if (load<u8>(image, IMAGES + PIVOT) !== pivot) {
        pivot = load<u8>(image, IMAGES + PIVOT);
        const wanted = i8x16.splat(<i8>pivot);
        place = <usize>(
          ctz(((<u64>inline.always(matches(tour + 32, wanted))) << 32) | <u64>inline.always(matches(tour, wanted)))
        );
      }
      const from =
        tour +
        ((place + <usize>load<u8>(image, IMAGES + OFFSET)) ^ (MIRROR_END * <usize>load<u8>(image, IMAGES + REVERSED)));
      if (load<u8>(image, IMAGES + IS_FLIP)) {
        const flip = v128.load8_splat(image, IMAGES + FLIP);
        const shift = v128.load8_splat(image, IMAGES + SHIFT);
        v128.store(target, i8x16.add(v128.xor(v128.load(from), flip), shift));
        v128.store(target, i8x16.add(v128.xor(v128.load(from, 16), flip), shift), 16);
        v128.store(target, i8x16.add(v128.xor(v128.load(from, 32), flip), shift), 32);
        v128.store(target, i8x16.add(v128.xor(v128.load(from, 48), flip), shift), 48);
      } else {
        const low = v128.load(image, IMAGES + LOW_TABLE);
        const high = v128.load(image, IMAGES + HIGH_TABLE);
        const nibble = i8x16.splat(15);
        v128.store(target, inline.always(squares(v128.load(from), low, high, nibble)));
        v128.store(target, inline.always(squares(v128.load(from, 16), low, high, nibble)), 16);
        v128.store(target, inline.always(squares(v128.load(from, 32), low, high, nibble)), 32);
        if (stride > 48) v128.store(target, inline.always(squares(v128.load(from, 48), low, high, nibble)), 48);
      }
      target += stride;
      images &= images - 1;
    } while (images !== 0);
  }
  return target;
}
