// Makes tours of an endgame's routes. The pieces are spelt out once, as a _text_ for each symmetry, and each tour is
// then a few block copies.
import { lowest, only, row, setRow, TABLE_BYTES, withoutLowest } from "../shared/bits";
import { ROUTE_BYTES } from "./endgames";
import { DEPTH, ENDGAME, mateIn, TRAIL, VERTEX_OF, VISIBLE } from "./state";

/** For each slot, the piece that is entered there, and the one that is left there: its offset in a text, and its bytes. */
const BY_ENTRY: usize = memory.data(2 * TABLE_BYTES, 16);
const BY_EXIT: usize = BY_ENTRY + TABLE_BYTES;

// An image is a symmetry and a direction. Its tours begin at its _pivot_, the vertex that it takes to the root.
const LABELS: usize = 0;
const TEXT: usize = 4;
const PIVOT: usize = 8;
const REVERSED: usize = 12;
// The rest is for the endgame at hand. A tour begins and ends within the pivot's piece.
/** The slots at the ends of that piece, the pivot's offset in a text, and whether the piece is read backwards. */
const ENTRY: usize = 16;
const EXIT: usize = 20;
const PLACE: usize = 24;
const BACKWARDS: usize = 28;
/** The address and the bytes of the piece's part after the pivot, and of its part before. */
const HEAD: usize = 32;
const HEAD_BYTES: usize = 36;
const TAIL: usize = 40;
const TAIL_BYTES: usize = 44;
/** Whether the direction depends on the route, because the pivot is visible. */
const IS_UNSURE: usize = 48;
const IMAGE_BYTES: usize = 64;
const IMAGES: usize = memory.data(16 * <i32>IMAGE_BYTES, 16);

let vertexCount: usize = 0;
/** How many vertices have a label. The others are left out of every text. */
let size: usize = 0;
/** An index has `1 << shift` bytes. */
let shift: usize = 0;
/** For each port of a vertex, the port by which a walk that leaves there leaves the next vertex. */
let exits: usize = 0;
/** The ports by which the pieces' vertices are left, in order; and each vertex's place in that order, and entry slot. */
let order: usize = 0;
let places: usize = 0;
let labels: usize = 0;
let texts: usize = 0;
let imagesEnd: usize = IMAGES;
let pieceCount: usize = 0;

let lead: usize = 0;
let leadBytes: usize = 0;
/** The bytes of the root at the start of a tour, and at its end. */
let rootFirst: usize = 0;
let rootLast: usize = 0;
let isReversible: bool = false;
let batch: usize = 0;
let batchEnd: usize = 0;
let target: usize = 0;

/** `work` has room for 6 bytes a vertex, and 2 more. For each symmetry, `allTexts` has two indices a vertex and 16 bytes. */
export function setGraph(
  vertices: usize,
  labelled: usize,
  indexShift: usize,
  exitTable: usize,
  allLabels: usize,
  work: usize,
  allTexts: usize,
): void {
  vertexCount = vertices;
  size = labelled;
  shift = indexShift;
  exits = exitTable;
  labels = allLabels;
  places = work;
  order = work + 4 * vertices;
  texts = allTexts;
  // `spell` reads two ports at a time, and so perhaps one past the last.
  store<u16>(order + 2 * labelled, 0);
}

export function setOutput(
  opening: usize,
  openingBytes: usize,
  first: usize,
  last: usize,
  reversible: bool,
  start: usize,
  bytes: usize,
): void {
  lead = opening;
  leadBytes = openingBytes;
  rootFirst = first << shift;
  rootLast = last << shift;
  isReversible = reversible;
  batch = start;
  batchEnd = start + bytes;
  target = start;
}

/** Sets one image, and drops those after it. Those of one symmetry must be together. */
export function setImage(ordinal: usize, symmetry: usize, pivot: usize, reversed: bool): void {
  const image = IMAGES + ordinal * IMAGE_BYTES;
  store<usize>(image, labels + 4 * vertexCount * symmetry, LABELS);
  store<usize>(image, texts + (((2 * size) << shift) + 16) * symmetry, TEXT);
  store<usize>(image, pivot, PIVOT);
  store<i32>(image, i32(reversed), REVERSED);
  imagesEnd = image + IMAGE_BYTES;
}

/** Empties the batch, and returns how many bytes it had. */
export function take(): usize {
  const bytes = target - batch;
  target = batch;
  return bytes;
}

function portOf(slotPort: usize): usize {
  return 2 * <usize>load<u16>(slotPort & ~1, VERTEX_OF) + (slotPort & 1);
}

function pieceOf(from: usize, count: usize): u64 {
  return <u64>(from << shift) | ((<u64>(count << shift)) << 32);
}

function walkPieces(skips: bool): void {
  const table = exits;
  const ports = order;
  const placeOf = places;
  let place: usize = 0;
  pieceCount = 0;
  for (let rest = load<u64>(ENDGAME, VISIBLE); rest !== 0; pieceCount++) {
    const slot = lowest(rest);
    const mate = mateIn(ENDGAME, slot);
    const last = portOf(2 * mate + i32(mate !== slot));
    const from = place;
    rest = withoutLowest(rest) & ~only(mate);
    for (let port = portOf(2 * slot); ; port = load<u16>(table + 2 * port)) {
      store<u16>(ports + 2 * place, port);
      store<u32>(placeOf + 2 * (port & ~1), place | (slot << 16));
      place += skips ? usize(load<i32>(labels + 2 * (port & ~1)) >= 0) : 1;
      if (port === last) break;
    }
    const forwards = pieceOf(from, place - from);
    const backwards = pieceOf(2 * size - place, place - from);
    setRow(BY_ENTRY, mate, backwards);
    setRow(BY_EXIT, mate, forwards);
    setRow(BY_ENTRY, slot, forwards);
    setRow(BY_EXIT, slot, backwards);
  }
}

/** A text has the pieces, and then the same backwards. */
function spell<Index extends number>(text: usize, labelOf: usize): void {
  const bytes = size * sizeof<Index>();
  const end = order + 2 * size;
  for (let at = order, to = text; at < end; at += 4, to += 2 * sizeof<Index>()) {
    const two = load<u32>(at);
    store<Index>(to, <Index>load<u32>(labelOf + 2 * (two & 0xfffe)));
    store<Index>(to, <Index>load<u32>(labelOf + 2 * ((two >> 16) & 0xfffe)), sizeof<Index>());
  }
  for (let at: usize = 0; at < bytes; at += 16) {
    const some = v128.load(text + bytes - 16 - at);
    v128.store(
      text + bytes + at,
      sizeof<Index>() === 1
        ? i8x16.shuffle(some, some, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
        : sizeof<Index>() === 2
          ? i16x8.shuffle(some, some, 7, 6, 5, 4, 3, 2, 1, 0)
          : i32x4.shuffle(some, some, 3, 2, 1, 0),
    );
  }
}

function setDirection(image: usize, backwards: i32): void {
  const text = load<usize>(image, TEXT);
  const along = load<usize>(image, PLACE);
  const place = select<usize>(((2 * size - 1) << shift) - along, along, backwards);
  const piece = row(select(BY_EXIT, BY_ENTRY, backwards), load<i32>(image, ENTRY));
  const head = place + (1 << shift) - rootFirst;
  store<i32>(image, backwards, BACKWARDS);
  store<usize>(image, text + head, HEAD);
  store<usize>(image, <usize>piece + <usize>(piece >> 32) - head, HEAD_BYTES);
  store<usize>(image, text + <usize>piece, TAIL);
  store<usize>(image, place + rootLast - <usize>piece, TAIL_BYTES);
}

/** Prepares to write the latest endgame. The exits must hold the trail up to `from`. */
export function layOut(from: usize): void {
  for (let at = from; at < load<usize>(ENDGAME, DEPTH); at += 2) {
    const a = portOf(load<u8>(at, TRAIL));
    const b = portOf(load<u8>(at, TRAIL + 1));
    store<u16>(exits + 2 * a, b ^ 1);
    store<u16>(exits + 2 * b, a ^ 1);
  }
  if (size < vertexCount) walkPieces(true);
  else inline.always(walkPieces(false));
  for (let image = IMAGES, spelt: usize = 0; image < imagesEnd; image += IMAGE_BYTES) {
    const text = load<usize>(image, TEXT);
    const labelOf = load<usize>(image, LABELS);
    if (text !== spelt) {
      if (shift === 0) spell<u8>(text, labelOf);
      else if (shift === 1) spell<u16>(text, labelOf);
      else spell<u32>(text, labelOf);
    }
    spelt = text;
    const pivot = load<usize>(image, PIVOT);
    const place = <usize>load<u16>(places + 4 * pivot);
    const slot = <i32>load<u16>(places + 4 * pivot, 2);
    const mate = mateIn(ENDGAME, slot);
    const isVisible = i32(portOf(2 * slot) === 2 * pivot) | i32(portOf(2 * mate) === 2 * pivot);
    store<i32>(image, slot, ENTRY);
    store<i32>(image, mate, EXIT);
    store<i32>(image, isVisible & i32(isReversible), IS_UNSURE);
    store<usize>(image, place << shift, PLACE);
    // A tour leaves the root by its first port; or, if it is reversible, for the lower index. While the pivot is
    // visible that is only a guess.
    const one = load<u32>(labelOf + 2 * (<usize>load<u16>(exits + 4 * pivot) & ~1));
    const other = load<u32>(labelOf + 2 * (<usize>load<u16>(exits + 4 * pivot, 2) & ~1));
    const port = i32(isReversible) & i32(other < one);
    inline.always(setDirection(image, (<i32>load<u16>(order + 2 * place) & 1) ^ port ^ load<i32>(image, REVERSED)));
  }
}

/** It may spill up to 32 bytes. Returns where the next copy goes. */
function append(to: usize, from: usize, bytes: usize): usize {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  if (bytes > 32) {
    let at: usize = 32;
    do {
      v128.store(to + at, v128.load(from + at));
      v128.store(to + at, v128.load(from + at, 16), 16);
      at += 32;
    } while (at < bytes);
  }
  return to + bytes;
}

/** Writes one image of a route from `to` on, without the lead, and returns where it ends. */
function splice(route: usize, pieces: usize, image: usize, to: usize): usize {
  const text = load<usize>(image, TEXT);
  const slots = v128.load(route);
  const entries = i8x16.bitmask(i8x16.eq(slots, v128.load8_splat(image, ENTRY)));
  const position = ctz(entries | i8x16.bitmask(i8x16.eq(slots, v128.load8_splat(image, EXIT))));
  // If the route runs through the pivot's piece against the tour's direction, the route is read from its end.
  const against = (~(entries >> position) & 1) ^ load<i32>(image, BACKWARDS);
  const table = select(BY_EXIT, BY_ENTRY, against);
  const step = select<usize>(-1, 1, against);
  const last = route + <usize>position + select<usize>(0, pieces, against);
  to = inline.always(append(to, load<usize>(image, HEAD), load<usize>(image, HEAD_BYTES)));
  for (let at = route + <usize>position + select<usize>(pieces, 0, against) + step; at !== last; at += step) {
    const piece = table + 8 * <usize>load<u8>(at);
    to = inline.always(append(to, text + load<usize>(piece), load<usize>(piece, 4)));
  }
  return inline.always(append(to, load<usize>(image, TAIL), load<usize>(image, TAIL_BYTES)));
}

/** Whether the tour between two addresses, which has no lead, runs the way that its image should. */
function hasRightDirection(image: usize, start: usize, end: usize): bool {
  const mask = <u32>-1 >> (32 - (8 << (<u32>shift)));
  const isDescending = (load<u32>(start + rootFirst) & mask) > (load<u32>(end - rootLast - (1 << shift)) & mask);
  return i32(isDescending) === load<i32>(image, REVERSED);
}

/** Writes every image of the routes from `route` up to `end`, as far as there is room. Returns the first one left. */
export function writeRoutes(route: usize, end: usize): usize {
  const tourBytes = leadBytes + rootFirst + rootLast + ((size - 1) << shift);
  const limit = batchEnd - tourBytes * ((imagesEnd - IMAGES) / IMAGE_BYTES);
  const pieces = pieceCount;
  let to = target;
  for (; route < end && to <= limit; route += ROUTE_BYTES) {
    for (let image = IMAGES; image < imagesEnd; image += IMAGE_BYTES) {
      const start = leadBytes === 0 ? to : inline.always(append(to, lead, leadBytes));
      while (true) {
        to = inline.always(splice(route, pieces, image, start));
        if (!load<i32>(image, IS_UNSURE) || inline.always(hasRightDirection(image, start, to))) break;
        inline.always(setDirection(image, load<i32>(image, BACKWARDS) ^ 1));
      }
    }
  }
  target = to;
  return route;
}
