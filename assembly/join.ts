// Lists the Hamiltonian paths between two vertices by meet in the middle. src/solvers/meet-in-the-middle/list.ts
// explains the method and its terms.
//
// The caller sets one pattern at a time. halves.ts then finds each side's halves, records.ts writes them down, and
// chunk.ts groups them by how they pair the ports. pairs.ts finds the halves that fit together. Tours are written by
// splice.ts and images.ts for a board of up to 64 squares, and by concatenate.ts for a window of a larger board.
import { closeChunk, hasRoom, openChunk, size } from "./join/chunk";
import { concatenate, setFrame } from "./join/concatenate";
import { search, withDegree } from "./join/halves";
import { isAnyReversed, MOST_STAGED, mirrorStaged, repeatStaged, STAGE, STAGE_BYTES, writeStaged } from "./join/images";
import { isDone, MOST_TOURS, rewind, setEnds, setLanes } from "./join/pairs";
import { stageTours } from "./join/splice";
import { BATCH, BATCH_BYTES, byteAt, PORT_OF, setByte } from "./join/state";
import { has, lowest, sizeOf, withoutLowest } from "./shared/bits";

export { startSearch } from "./join/halves";
export { IMAGES } from "./join/images";
export { FIXED_KEY, TIES, takeTies } from "./join/pairs";
export { CODES, SEGMENTS, TEXT } from "./join/records";
export { IMAGES_BY_TIES } from "./join/splice";
export { ADJACENCY, BATCH, EDGE_KEYS, FIXED_DEGREES, FIXED_LINKS, FIXED_MATES, NEEDS } from "./join/state";

const UNFINISHED: i32 = 0;
const FULL: i32 = 1;
const EXHAUSTED: i32 = 2;
const MOST_ROUNDS: i32 = MOST_TOURS / MOST_STAGED;

let firstVertex: i32 = 0;
let lastVertex: i32 = 0;
/** The bytes of a tour if records are plain, or 0 if they are coded: see join/records.ts. */
let plainBytes: i32 = 0;
let isCycle: bool = false;
let hasReversals: bool = false;
let length: usize = 0;
let stride: usize = 0;
let imageCount: i32 = 0;
let spliced: usize = 0;

export function setPath(first: i32, last: i32, lanes: i32, reportsTies: bool): void {
  firstVertex = first;
  lastVertex = last;
  setLanes(lanes, reportsTies);
}

export function writeImages(anchor: i32, tourLength: usize, tourStride: usize, images: i32): void {
  plainBytes = 0;
  isCycle = anchor >= 0;
  length = tourLength;
  stride = tourStride;
  imageCount = images;
  hasReversals = isAnyReversed(images);
  for (let tour = 0; tour < MOST_STAGED; tour++) store<u8>(STAGE + <usize>tour * STAGE_BYTES, anchor);
}

export function writeSegments(prefixBytes: usize, suffixBytes: usize, tourBytes: i32): void {
  plainBytes = tourBytes;
  setFrame(prefixBytes, suffixBytes, <usize>tourBytes);
}

/** Empties a side's chunk. */
export function startChunk(side: i32): void {
  const ports0 = withDegree(0, 1, true);
  const ports1 = withDegree(1, 1, true);
  let count = 0;
  for (let rest = ports0 | ports1; rest !== 0; rest = withoutLowest(rest)) setByte(PORT_OF, lowest(rest), count++);
  setEnds(
    has(ports0, firstVertex) ? 0 : 1,
    byteAt(PORT_OF, firstVertex),
    byteAt(PORT_OF, lastVertex),
    (sizeOf(ports0) + sizeOf(ports1)) >> 1,
  );
  const ports = side === 0 ? ports0 : ports1;
  openChunk(side, ports | withDegree(side, 2, true), ports, count, plainBytes);
}

export function fillChunk(side: i32, budget: i32): i32 {
  const exhausted = search(side, budget);
  if (!exhausted && hasRoom()) return UNFINISHED;
  closeChunk();
  rewind();
  return exhausted ? EXHAUSTED : FULL;
}

export function chunkSize(): i32 {
  return size;
}

export function splicedCount(): usize {
  return spliced;
}

/** Writes the next tours of the two chunks into BATCH and returns how many, perhaps 0; or -1 if there are no more. */
export function splice(): i32 {
  if (isDone()) return -1;
  if (plainBytes > 0) return concatenate();
  const limit = BATCH + <usize>BATCH_BYTES - <usize>(MOST_STAGED * imageCount) * stride;
  let target = BATCH;
  spliced = 0;
  for (let round = 0; round < MOST_ROUNDS && target <= limit && !isDone(); round++) {
    const end = stageTours(isCycle ? 1 : 0, <i32>((target - BATCH) / stride));
    spliced += (end - STAGE) / STAGE_BYTES;
    if (isCycle) repeatStaged(end, length);
    if (hasReversals) mirrorStaged(end, isCycle ? 2 * length : length);
    target = writeStaged(end, target, length, stride);
  }
  return <i32>((target - BATCH) / stride);
}
