// Walks the sampler's tables, and chooses each step's option by the weights. src/solvers/sampling/weights.ts explains why
// that is exact. An attempt is abandoned as soon as a short cycle closes.
//
// A step divides an attempt's weight into cells, draws one, and tries the options in turn until it reaches the one that
// holds that cell. All the attempts of a round try their next option together. No branch then depends on a weight, and
// the weights are fetched from memory side by side.
import { random, seedRandom } from "./shared/random";

export const FREE: usize = (__heap_base + 63) & ~63;

export { reserve } from "./shared/memory";

// An attempt's record: the codes of its pattern's two halves, and its weight.
const FIRST: usize = 0;
const SECOND: usize = 4;
const WEIGHT: usize = 8;
/** The cell drawn, less the cells of the options tried. It is negative once an option holds it. */
const CELL: usize = 12;
/** The options of the current word that are still to try; the last one tried; and the weight that it leads to. */
const UNTRIED: usize = 16;
const OPTION: usize = 20;
const NEXT_WEIGHT: usize = 24;
const RECORD_SHIFT: usize = 5;

// The tables of one half's transition.
const KIND_OF: usize = 0;
const KINDS: usize = 4;
const NEXT: usize = 8;
const ALLOWED: usize = 12;
const HALF_BYTES: usize = 16;
// A step has two halves, and then these.
const WORDS: usize = 32;
const ROWS: usize = 36;
const WEIGHTS: usize = 40;
const STARTS: usize = 44;
const JOINS: usize = 48;

let size: usize = 0;
let vertices: usize = 0;
let records: usize = 0;
/** For each attempt and each end of a path, the path's other end. A vertex with no edge is its own far end. */
let farEnds: usize = 0;
let live: usize = 0;
let liveEnd: usize = 0;
/** Two words for each attempt that is still trying options: its record, and the weight that it wants. */
let undecided: usize = 0;

function chance(probability: f64): bool {
  for (let rest = probability; rest > 0; rest -= floor(rest)) {
    rest *= 4294967296;
    const drawn = <f64>random();
    if (drawn !== floor(rest)) return drawn < floor(rest);
  }
  return false;
}

/** `work` has 40 bytes for each attempt, and 2 more for each of its vertices. */
export function setRound(attempts: usize, vertexCount: usize, liveAttempts: usize, work: usize): void {
  size = attempts;
  vertices = vertexCount;
  live = liveAttempts;
  records = work;
  undecided = work + 32 * attempts;
  farEnds = work + 40 * attempts;
}

export function begin(weight: f32, a: u32, b: u32, c: u32, d: u32): void {
  seedRandom(a, b, c, d);
  const bytes = vertices * size * 2;
  for (let vertex: usize = 0; vertex < vertices; vertex++) store<u16>(farEnds + 2 * vertex, vertex);
  for (let filled = vertices * 2; filled < bytes; filled *= 2)
    memory.copy(farEnds + filled, farEnds, min(filled, bytes - filled));
  memory.fill(records, 0, size << RECORD_SHIFT);
  for (let attempt: usize = 0; attempt < size; attempt++) {
    store<usize>(live + 4 * attempt, attempt);
    store<f32>(records + (attempt << RECORD_SHIFT), weight, WEIGHT);
  }
  liveEnd = live + 4 * size;
}

function entry(table: usize, index: usize): usize {
  return load<usize>(table + 4 * index);
}

/** How many of a record's cells a weight of the next layer covers. The record's own weight has from 2^30 to 2^31. */
function cellsIn(record: usize, weight: f32, scale: f64): f64 {
  return <f64>weight * scale * reinterpret<f64>((<u64>(1180 - (load<u32>(record, WEIGHT) >> 23))) << 52);
}

/** Each undecided attempt tries one more option. Returns the end of those that are still undecided. */
function tryOptions(step: usize, scale: f64, word: usize, end: usize): usize {
  const start = undecided;
  const firstKindOf = load<usize>(step, KIND_OF) + 64 * word;
  const firstKinds = load<usize>(step, KINDS);
  const firsts = load<usize>(step, NEXT);
  const secondKindOf = load<usize>(step, HALF_BYTES + KIND_OF) + 64 * word;
  const secondKinds = load<usize>(step, HALF_BYTES + KINDS);
  const seconds = load<usize>(step, HALF_BYTES + NEXT);
  const rows = load<usize>(step, ROWS);
  const weights = load<usize>(step, WEIGHTS);
  for (let at = start; at < end; at += 8) {
    const record = load<usize>(at);
    const untried = load<u32>(record, UNTRIED);
    const option = <usize>ctz(untried);
    const first = entry(firsts, load<usize>(record, FIRST) * firstKinds + load<u16>(firstKindOf + 2 * option));
    const second = entry(seconds, load<usize>(record, SECOND) * secondKinds + load<u16>(secondKindOf + 2 * option));
    store<u32>(record, untried & (untried - 1), UNTRIED);
    store<usize>(record, 32 * word + option, OPTION);
    store<usize>(at, weights + 4 * (entry(rows, first) + second), 4);
  }
  for (let at = start; at < end; at += 8) store<u32>(at, load<u32>(load<usize>(at, 4)), 4);
  let left = start;
  for (let at = start; at < end; at += 8) {
    const record = load<usize>(at);
    const weight = load<f32>(at, 4);
    // Adding 2^52 leaves a whole number in a float's low bits, which is quicker than a checked conversion.
    const cell =
      load<i32>(record, CELL) -
      <i32>reinterpret<i64>(ceil(inline.always(cellsIn(record, weight, scale))) + 4503599627370496);
    store<i32>(record, cell, CELL);
    store<f32>(record, weight, NEXT_WEIGHT);
    store<usize>(left, record);
    left += 8 * <usize>(i32(cell >= 0) & i32(load<u32>(record, UNTRIED) !== 0));
  }
  return left;
}

function nextCode(half: usize, code: usize, option: usize): usize {
  return entry(
    load<usize>(half, NEXT),
    code * load<usize>(half, KINDS) + load<u16>(load<usize>(half, KIND_OF) + 2 * option),
  );
}

/** Moves each attempt on by its option, and abandons those that have none or that close a short cycle. */
function advance(step: usize, scale: f64, choices: usize): void {
  const starts = load<usize>(step, STARTS);
  const joins = load<usize>(step, JOINS);
  const end = liveEnd;
  let kept = live;
  for (let at = live; at < end; at += 4) {
    const attempt = load<usize>(at);
    const record = records + (attempt << RECORD_SHIFT);
    const option = load<usize>(record, OPTION);
    if (load<i32>(record, CELL) >= -1) {
      // The option only partly fills its last cell.
      const cells = cellsIn(record, load<f32>(record, NEXT_WEIGHT), scale);
      if (load<i32>(record, CELL) >= 0 || !chance(cells - (ceil(cells) - 1))) continue;
    }
    store<usize>(record, inline.always(nextCode(step, load<usize>(record, FIRST), option)), FIRST);
    store<usize>(record, inline.always(nextCode(step + HALF_BYTES, load<usize>(record, SECOND), option)), SECOND);
    store<u32>(record, load<u32>(record, NEXT_WEIGHT), WEIGHT);
    store<u16>(choices + 2 * attempt, option);
    const ends = farEnds + 2 * vertices * attempt;
    const last = joins + 2 * entry(starts, option + 1);
    let closes = 0;
    for (let edge = joins + 2 * entry(starts, option); edge < last; edge += 4) {
      const b = <usize>load<u16>(edge, 2);
      const farA = <usize>load<u16>(ends + 2 * <usize>load<u16>(edge));
      const farB = <usize>load<u16>(ends + 2 * b);
      closes |= i32(farA === b);
      store<u16>(ends + 2 * farA, farB);
      store<u16>(ends + 2 * farB, farA);
    }
    store<usize>(kept, attempt);
    kept += 4 * <usize>(closes ^ 1);
  }
  liveEnd = kept;
}

/** Takes a step in every live attempt, notes the options in `choices`, and returns how many attempts are still live. */
export function takeStep(step: usize, scale: f64, choices: usize): usize {
  const words = load<usize>(step, WORDS);
  const end = liveEnd;
  // A draw that is too large is made again for the same attempt.
  for (let at = live; at < end; ) {
    const record = records + (load<usize>(at) << RECORD_SHIFT);
    const cell = inline.always(random()) >> 1;
    store<u32>(record, cell, CELL);
    at += 4 * <usize>i32(cell < ((load<u32>(record, WEIGHT) & 0x7fffff) | 0x800000) << 7);
  }
  for (let word: usize = 0; word < words; word++) {
    let left = undecided;
    for (let at = live; at < end; at += 4) {
      const record = records + (load<usize>(at) << RECORD_SHIFT);
      const allowed =
        entry(load<usize>(step, ALLOWED), load<usize>(record, FIRST) * words + word) &
        entry(load<usize>(step, HALF_BYTES + ALLOWED), load<usize>(record, SECOND) * words + word);
      store<usize>(record, allowed, UNTRIED);
      store<usize>(left, record);
      left += 8 * <usize>(i32(allowed !== 0) & i32(load<i32>(record, CELL) >= 0));
    }
    while (left > undecided) left = tryOptions(step, scale, word, left);
  }
  advance(step, scale, choices);
  return (liveEnd - live) >> 2;
}
