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

// A staged tour has 128 bytes, in which a cycle is written twice, and 128 more for a reversed copy of those bytes.
const MIRROR_END: usize = 255;
export const STAGED_IMAGES: usize = 256;
/** The place in this tour of the current image's pivot. */
const STAGED_PLACE: usize = 260;
export const STAGE_BYTES: usize = 272;
export const MOST_STAGED: i32 = 64;
export const STAGE: usize = memory.data(MOST_STAGED * <i32>STAGE_BYTES + 64, 64);

/** V8 would build a constant afresh at each use. */
const NIBBLE: usize = memory.data<u32>([0x0f0f0f0f, 0x0f0f0f0f, 0x0f0f0f0f, 0x0f0f0f0f], 16);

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

/** Makes the reversed copy of each tour's first `bytes`, so that a reversed image can be read forwards too. */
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

/** Where a code first is in a staged tour. */
function placeOf(tour: usize, code: v128): usize {
  const low =
    i8x16.bitmask(i8x16.eq(v128.load(tour), code)) | (i8x16.bitmask(i8x16.eq(v128.load(tour, 16), code)) << 16);
  const high =
    i8x16.bitmask(i8x16.eq(v128.load(tour, 32), code)) | (i8x16.bitmask(i8x16.eq(v128.load(tour, 48), code)) << 16);
  return <usize>ctz(((<u64>high) << 32) | <u64>(<u32>low));
}

/** Notes where the code `pivot` is in each staged tour. All staged tours begin with the same code. */
function findPivots(first: usize, end: usize, pivot: i32): void {
  const code = i8x16.splat(<i8>pivot);
  if (<i32>load<u8>(first) === pivot)
    for (let at = first; at < end; at += STAGE_BYTES) store<usize>(at, 0, STAGED_PLACE);
  else
    for (let at = first; at < end; at += STAGE_BYTES) store<usize>(at, inline.always(placeOf(at, code)), STAGED_PLACE);
}

/**
 * Writes one image of each tour from `first` up to `end`, `step` bytes apart. Going image by image keeps the tables in
 * registers, and leaves the loops no branch. Each image takes exactly `length` bytes, or 16 if `length` is less.
 */
function writeImage(image: usize, first: usize, end: usize, target: usize, step: usize, length: usize): void {
  const offset = <usize>load<u8>(image, OFFSET);
  const mirror = MIRROR_END * <usize>load<u8>(image, REVERSED);
  const fourth = max<usize>(16, length) - 16;
  const second = min<usize>(16, fourth);
  const third = min<usize>(32, fourth);
  if (load<u8>(image, IS_FLIP)) {
    const flip = v128.load8_splat(image, FLIP);
    const shift = v128.load8_splat(image, SHIFT);
    for (let tour = first; tour < end; tour += STAGE_BYTES, target += step) {
      const from = tour + ((load<usize>(tour, STAGED_PLACE) + offset) ^ mirror);
      const a = v128.load(from);
      const b = v128.load(from + second);
      const c = v128.load(from + third);
      const d = v128.load(from + fourth);
      v128.store(target, i8x16.add(v128.xor(a, flip), shift));
      v128.store(target + second, i8x16.add(v128.xor(b, flip), shift));
      v128.store(target + third, i8x16.add(v128.xor(c, flip), shift));
      v128.store(target + fourth, i8x16.add(v128.xor(d, flip), shift));
    }
    return;
  }
  const low = v128.load(image, LOW_TABLE);
  const high = v128.load(image, HIGH_TABLE);
  const nibble = v128.load(NIBBLE);
  for (let tour = first; tour < end; tour += STAGE_BYTES, target += step) {
    const from = tour + ((load<usize>(tour, STAGED_PLACE) + offset) ^ mirror);
    const a = v128.load(from);
    const b = v128.load(from + second);
    const c = v128.load(from + third);
    const d = v128.load(from + fourth);
    v128.store(target, inline.always(squares(a, low, high, nibble)));
    v128.store(target + second, inline.always(squares(b, low, high, nibble)));
    v128.store(target + third, inline.always(squares(c, low, high, nibble)));
    v128.store(target + fourth, inline.always(squares(d, low, high, nibble)));
  }
}

function writeImageOf64(image: usize, first: usize, end: usize, target: usize, step: usize): void {
  inline.always(writeImage(image, first, end, target, step, 64));
}

/** Writes the tours staged before `end` from `target` on, and returns where the next would go. */
export function writeStaged(end: usize, target: usize, length: usize, stride: usize): usize {
  for (let first = STAGE, last = first; first < end; first = last) {
    // Take a run of tours that want the same images. Tours under 16 bytes go singly, since each spills over the next.
    let images = load<i32>(first, STAGED_IMAGES);
    do last += STAGE_BYTES;
    while (last < end && load<i32>(last, STAGED_IMAGES) === images && length >= 16);
    const step = <usize>popcnt(images) * stride;
    let pivot = -1;
    for (let at = target; images !== 0; images &= images - 1, at += stride) {
      const image = IMAGES + <usize>(ctz(images) << IMAGE_SHIFT);
      if (<i32>load<u8>(image, PIVOT) !== pivot) {
        pivot = load<u8>(image, PIVOT);
        findPivots(first, last, pivot);
      }
      // Constant offsets are a quarter quicker, so the chessboard gets a copy of its own.
      if (length === 64) writeImageOf64(image, first, last, at, step);
      else writeImage(image, first, last, at, step, length);
    }
    target += step * ((last - first) / STAGE_BYTES);
  }
  return target;
}
