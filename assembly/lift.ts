// Lifts tours of a quotient graph to drawings on a board of up to 256 squares: one for each choice of voltages.
//
// A symmetry is its kind, from 0 to 7. A vertex's frame is the symmetry that takes it to its square in the drawing.

/** At `a * 256 + b`, the set of that edge's voltages. */
export const VOLTAGES: usize = memory.data(1 << 16, 16);
/** At `kind * 256 + square`, that image. */
export const IMAGES: usize = memory.data(8 << 8, 16);
/** At `first * 8 + second`, the symmetry that does one and then the other. */
export const PRODUCTS: usize = memory.data(64, 16);
export const PATHS: usize = memory.data(1 << 16, 16);
/** A copy may spill up to 15 bytes. */
export const DRAWINGS: usize = memory.data((1 << 16) + 16, 16);
/** The drawing in hand, and a word for each edge with voltages left to try: its place, the frame before it, and those. */
const DRAWING: usize = memory.data(256 + 16, 16);
const FORKS: usize = memory.data(4 * 260, 16);

const NONE: i32 = -1;

let size: i32 = 0;
let length: i32 = 0;
let area: i32 = 0;
let generators: i32 = 0;
let firstKind: i32 = NONE;
let lastKind: i32 = NONE;
let path: usize = 0;
let pathsEnd: usize = 0;
let forks: i32 = 0;

/** `closing` is the set of frames in which a cycle may come back to its first vertex, or 0 for a path. */
export function cover(vertices: i32, squares: i32, allSquares: i32, closing: i32, first: i32, last: i32): void {
  size = vertices;
  length = squares;
  area = allSquares;
  generators = closing;
  firstKind = first;
  lastKind = last;
}

export function begin(count: i32): void {
  path = PATHS - <usize>size;
  pathsEnd = path + <usize>(count * size);
  forks = 0;
}

function compose(first: i32, second: i32): i32 {
  return load<u8>(<usize>((first << 3) | second), PRODUCTS);
}

function image(kind: i32, square: i32): i32 {
  return load<u8>(<usize>((kind << 8) | square), IMAGES);
}

function squareAt(place: i32): i32 {
  return load<u8>(<usize>place, DRAWING);
}

/** Goes on from the latest fork to the path's end. Gives the frame there, or NONE if the lift is not a single loop. */
function walk(): i32 {
  const vertices = path;
  const last = size - 1;
  // An open tour's pivot is its middle, so the path from there is written backwards.
  const step = firstKind !== NONE && lastKind === NONE ? -1 : 1;
  let top = forks - 1;
  const fork = load<i32>((<usize>top) << 2, FORKS);
  let at = fork >> 16;
  let frame = (fork >> 8) & 7;
  let choices = fork & 255;
  for (let place = step < 0 ? last - at : at; ; place += step) {
    const others = choices & (choices - 1);
    if (others !== 0) store<i32>(usize(top++) << 2, (at << 16) | (frame << 8) | others, FORKS);
    frame = compose(ctz(choices), frame);
    if (at > last) break;
    const vertex = <i32>load<u8>(vertices + <usize>at);
    store<u8>(<usize>place, image(frame, vertex), DRAWING);
    if (at++ === last && generators === 0) break;
    choices = load<u8>(<usize>((vertex << 8) | load<u8>(vertices + <usize>(at > last ? 0 : at))), VOLTAGES);
  }
  forks = top;
  return generators === 0 || (generators >> frame) & 1 ? frame : NONE;
}

/** Completes the drawing from its first stretch, whose last frame this is. */
function unfold(frame: i32): void {
  let written = size;
  let shift = frame;
  if (firstKind !== NONE) {
    // The second stretch is the first run backwards, under the symmetry of the pivot between them.
    const undone = compose(frame, compose(frame, frame));
    const kind = lastKind === NONE ? firstKind : compose(compose(undone, lastKind), frame);
    const least = i32(lastKind !== NONE && image(firstKind, squareAt(0)) === squareAt(0));
    for (let at = size - 1 - i32(image(kind, squareAt(size - 1)) === squareAt(size - 1)); at >= least; at--)
      store<u8>(usize(written++), image(kind, squareAt(at)), DRAWING);
    shift = compose(firstKind, kind);
  }
  // Each later stretch is the image of the one before it. Where that is long enough, it is looked up 16 squares at a time.
  if (written < 16)
    for (let at = written; at < length; at++) store<u8>(<usize>at, image(shift, squareAt(at - written)), DRAWING);
  for (let at = written; written >= 16 && at < length; at += 16) {
    let squares = v128.load(<usize>(at - written), DRAWING);
    let images = i8x16.splat(0);
    for (let from = 0; from < area; from += 16) {
      images = v128.or(images, i8x16.swizzle(v128.load(<usize>((shift << 8) | from), IMAGES), squares));
      squares = i8x16.sub(squares, i8x16.splat(16));
    }
    v128.store(<usize>at, images, DRAWING);
  }
}

/** Writes up to `most` drawings. Fewer means that the paths are done with. */
export function run(most: i32): i32 {
  let count = 0;
  while (count < most) {
    if (forks === 0) {
      if (path === pathsEnd) break;
      path += <usize>size;
      // A walk starts as if from a fork before the first vertex, whose one voltage is the identity.
      store<i32>(FORKS, 1);
      forks = 1;
    }
    const frame = inline.always(walk());
    if (frame === NONE) continue;
    inline.always(unfold(frame));
    const target = DRAWINGS + <usize>(count++ * length);
    for (let at: usize = 0; at < <usize>length; at += 16) v128.store(target + at, v128.load(at, DRAWING));
  }
  return count;
}
