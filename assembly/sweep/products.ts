// A sum of products of long numbers, by product scanning (Comba's method), four columns at a time.
//
// Carries wait until the sum is taken. Until then a column has two 64-bit totals of its limbs' products: one of the
// whole products, which may wrap round, and one of their high halves. The total of the low halves follows from these.

const BLOCK_BYTES: usize = 64;
const HIGHS: usize = 32;
/** So few products of limbs are faster one at a time. */
const MOST_SINGLY: i32 = 6;

/** A copy of the first factor, with three zero limbs on each side. */
let padded: usize = 0;
let columns: usize = 0;
let firstLimbs: i32 = 0;
let sumLimbs: i32 = 0;

/** `scratch` needs 20 bytes for each limb of the sum, and 128 more. Every first factor has `limbs` limbs. */
export function startSum(scratch: usize, limbs: i32, limbsOfSum: i32): void {
  firstLimbs = limbs;
  sumLimbs = limbsOfSum;
  columns = scratch;
  padded = columns + <usize>((sumLimbs + 3) >> 2) * BLOCK_BYTES + 16;
  memory.fill(scratch, 0, padded + ((<usize>limbs) << 2) + 16 - scratch);
}

function columnAt(column: usize): usize {
  return columns + (column >> 2) * BLOCK_BYTES + ((column & 3) << 3);
}

export function addProduct(first: usize, second: usize, secondLimbs: i32): void {
  while (secondLimbs > 0 && load<u32>(second + ((<usize>(secondLimbs - 1)) << 2)) === 0) secondLimbs--;
  if (firstLimbs * secondLimbs > MOST_SINGLY) addByBlocks(first, second, secondLimbs);
  else inline.always(addSingly(first, second, secondLimbs));
}

function addSingly(first: usize, second: usize, secondLimbs: i32): void {
  for (let j: usize = 0; j < <usize>secondLimbs; j++) {
    for (let i: usize = 0; i < <usize>firstLimbs; i++) {
      const product = <u64>load<u32>(first + (i << 2)) * <u64>load<u32>(second + (j << 2));
      const column = inline.always(columnAt(i + j));
      store<u64>(column, load<u64>(column) + product);
      store<u64>(column, load<u64>(column, HIGHS) + (product >> 32), HIGHS);
    }
  }
}

function addByBlocks(first: usize, second: usize, secondLimbs: i32): void {
  const limbs = firstLimbs;
  const copy = padded;
  for (let at: usize = 0; at < (<usize>limbs) << 2; at += 16) v128.store(copy + at, v128.load(first + at));
  v128.store(copy + ((<usize>limbs) << 2), i32x4.splat(0));
  for (let column = 0, block = columns; column < limbs + secondLimbs - 1; column += 4, block += BLOCK_BYTES) {
    let wholes01 = v128.load(block);
    let wholes23 = v128.load(block, 16);
    let highs01 = v128.load(block, HIGHS);
    let highs23 = v128.load(block, HIGHS + 16);
    const from = max(0, column - limbs + 1);
    const end = second + ((<usize>min(secondLimbs, column + 4)) << 2);
    let window = copy + ((<usize>(column - from)) << 2);
    for (let at = second + ((<usize>from) << 2); at < end; at += 4, window -= 4) {
      const four = v128.load(window);
      const factor = v128.load32_splat(at);
      const products01 = i64x2.extmul_low_i32x4_u(four, factor);
      const products23 = i64x2.extmul_high_i32x4_u(four, factor);
      wholes01 = i64x2.add(wholes01, products01);
      wholes23 = i64x2.add(wholes23, products23);
      highs01 = i64x2.add(highs01, i64x2.shr_u(products01, 32));
      highs23 = i64x2.add(highs23, i64x2.shr_u(products23, 32));
    }
    v128.store(block, wholes01);
    v128.store(block, wholes23, 16);
    v128.store(block, highs01, HIGHS);
    v128.store(block, highs23, HIGHS + 16);
  }
}

/** Writes the sum's limbs, and begins again from zero. */
export function takeSum(target: usize): void {
  let carry: u64 = 0;
  for (let limb: usize = 0; limb < <usize>sumLimbs; limb++) {
    const column = inline.always(columnAt(limb));
    const highs = load<u64>(column, HIGHS);
    carry += load<u64>(column) - (highs << 32);
    store<u32>(target + (limb << 2), <u32>carry);
    carry = (carry >> 32) + highs;
    store<u64>(column, 0);
    store<u64>(column, 0, HIGHS);
  }
}
