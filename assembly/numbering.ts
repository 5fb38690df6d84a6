// Finds the Hamiltonian paths that have given vertices at given steps, by constraint propagation.
//
// Each vertex has a domain, the set of steps that it may still take, as a bitboard. numbering/propagator.ts narrows the
// domains. The search then takes the vertex with the fewest options. If that has its step, it tries one of its edges,
// and otherwise one of its steps; and afterwards it goes on without that choice. The records are saved before each
// choice. Of the saves before the last, only the words that differ from the next save are kept, on a trail.
//
// Each node owns a stretch of the line from 0 to 1, and gives its choice an equal share with the other options. Shards
// and progress are read off that line.
//
// A search of the whole line also learns: a vertex counts for more each time that propagation fails at it or beside it,
// and so is taken sooner (Boussemart's dom/wdeg). A search of a part cannot learn, since all
// parts must see the same tree.
import {
  ALIVE,
  base,
  clearQueue,
  culprit,
  DOMAIN,
  domainBytes,
  domainSize,
  endWord,
  enqueue,
  enqueueAround,
  evens,
  FORCED,
  firstWord,
  flipEdges,
  MOST_VERTICES,
  propagate,
  recordOf,
  setBase,
  setWords,
  size,
  strideOf,
  targetOf,
} from "./numbering/propagator";
import { firstBit, NARROWED, narrowBySums, stepOf, UNCHANGED } from "./numbering/sums";

export const FREE: usize = (__heap_base + 63) & ~63;

export { setEdges, setSize } from "./numbering/propagator";
export { setSums } from "./numbering/sums";
export { reserve } from "./shared/memory";

// For each depth the trail has some changes, and then a note: the choice, and the stretch for the case that it is wrong.
const VERTEX: usize = 0;
/** A bit of the vertex's domain; or the complement of an edge's place among its edges. */
const CHOICE: usize = 4;
const FROM: usize = 8;
const TO: usize = 16;
/** Where the depth's changes begin. */
const CHANGES: usize = 24;
const NOTE_BYTES: usize = 28;
/** A change is a word of the save before, and then its offset. */
const CHANGE_BYTES: usize = 12;

/** How much each vertex counts for, as an f64. */
const WEIGHTS: usize = memory.data(8 * MOST_VERTICES, 8);
/** For each vertex, the step to try first. */
const GUIDE: usize = memory.data(4 * MOST_VERTICES, 4);
/** In a search that remembers, each failure adds this many times as much weight as the one before. */
const RECENCY: f64 = 1.02;
const MOST_GAIN: f64 = 1e120;

/** The latest save, the bottom of the trail and its top. */
let saved: usize = 0;
let root: usize = 0;
let top: usize = 0;
let ranks: usize = 0;
let remembers: bool = false;
/** Zero until the first search begins. */
let gain: f64 = 0;
let least: f64 = 0;
let limit: f64 = 0;
let from: f64 = Infinity;
let to: f64 = 1;
/** Learning ends at the second path. Where there are many, the plain order lists them twice as fast. */
let pathsToLearn: i32 = 0;

function recordBytes(): usize {
  return <usize>size * strideOf(domainBytes);
}

/** Each choice forces an edge or fixes a step, which bounds the depth. A word changes at most once for each of its bits. */
export function stackBytes(): usize {
  const depths = <usize>(2 * size + 1);
  return 2 * recordBytes() + depths * NOTE_BYTES + ((min(depths, 66) * recordBytes()) / 8) * CHANGE_BYTES;
}

export function setOrder(ranksAt: usize, guide: usize, keepsSteps: bool, leastWanted: f64, limitWanted: f64): void {
  ranks = ranksAt;
  if (guide) memory.copy(GUIDE, guide, 4 * size);
  remembers = keepsSteps;
  least = leastWanted;
  limit = limitWanted;
}

/** A domain is given as `words` int32s. */
export function begin(stack: usize, starts: usize, required: usize, domains: usize, words: usize): void {
  saved = stack + recordBytes();
  root = top = saved + recordBytes();
  from = 0;
  to = 1;
  setBase(stack);
  clearQueue();
  pathsToLearn = least === 0 && limit === Infinity ? 2 : 0;
  if (pathsToLearn === 0 || gain === 0) forget();
  memory.fill(base, 0, recordBytes());
  for (let vertex = 0; vertex < size; vertex++, starts += 4, required += 4, domains += 4 * words) {
    const record = recordOf(vertex);
    const degree: u64 = load<u32>(starts, 4) - load<u32>(starts);
    store<u32>(record, u32((u64(1) << degree) - 1), ALIVE);
    store<u32>(record, load<u32>(required), FORCED);
    memory.copy(record + DOMAIN, domains, 4 * words);
    setWords(record, domainBytes, 0, domainBytes);
    enqueue(vertex);
  }
  memory.copy(saved, base, recordBytes());
}

/** Takes every choice back. What was learnt at the root stays, so no path that has been found or ruled out there recurs. */
export function restart(): void {
  if (top !== root) clearQueue();
  while (top !== root) restore(top - NOTE_BYTES, load<usize>(top - NOTE_BYTES, CHANGES) === root);
  from = 0;
  to = 1;
}

export function position(): f64 {
  return from;
}

function weightOf(vertex: i32): f64 {
  return load<f64>(8 * <usize>vertex, WEIGHTS);
}

function setWeight(vertex: i32, weight: f64): void {
  store<f64>(8 * <usize>vertex, weight, WEIGHTS);
}

function forget(): void {
  for (let vertex = 0; vertex < size; vertex++) setWeight(vertex, 1);
  gain = 1;
}

function blame(vertex: i32): void {
  setWeight(vertex, weightOf(vertex) + 2 * gain);
  for (let rest = load<u32>(recordOf(vertex), ALIVE); rest !== 0; rest &= rest - 1)
    setWeight(targetOf(vertex, rest), weightOf(targetOf(vertex, rest)) + gain);
  if (remembers) gain *= RECENCY;
  if (gain < MOST_GAIN) return;
  for (let other = 0; other < size; other++) setWeight(other, 1 + weightOf(other) / sqrt(MOST_GAIN));
  gain /= sqrt(MOST_GAIN);
}

function entryOf(table: usize, vertex: i32): i32 {
  return load<i32>(table + 4 * <usize>vertex);
}

function openEdges(record: usize): u32 {
  return load<u32>(record, ALIVE) & ~load<u32>(record, FORCED);
}

function wordOf(vertex: i32, bit: i32): usize {
  return recordOf(vertex) + DOMAIN + 8 * <usize>(bit >> 6);
}

function write(path: usize): void {
  if (pathsToLearn > 0 && --pathsToLearn === 0) forget();
  for (let vertex = 0; vertex < size; vertex++) {
    const step = inline.always(stepOf(vertex, inline.always(firstBit(vertex))));
    store<u16>(path + 2 * <usize>step, vertex);
  }
}

function firstStep(vertex: i32): i32 {
  const bit = entryOf(GUIDE, vertex) >> i32(evens > 0);
  return (load<u64>(wordOf(vertex, bit)) >> <u64>bit) & 1 ? bit : firstBit(vertex);
}

/** The guide's edge, or else by Warnsdorff's rule the one to the vertex with the fewest. */
function firstEdge(vertex: i32): i32 {
  let best = 0;
  let lowest = i32.MAX_VALUE;
  for (let rest = openEdges(recordOf(vertex)); rest !== 0; rest &= rest - 1) {
    const target = targetOf(vertex, rest);
    const isGuided = abs(entryOf(GUIDE, target) - entryOf(GUIDE, vertex)) === 1;
    const cost = (isGuided ? 0 : (<i32>popcnt(load<u32>(recordOf(target), ALIVE))) << 16) + entryOf(ranks, target);
    if (cost >= lowest) continue;
    best = ctz(rest);
    lowest = cost;
  }
  return best;
}

/** The vertex with the fewest edges and steps for its weight, of those that offer a choice; or -1. */
function branchingVertex(bytes: usize): i32 {
  let best = -1;
  let lowest = Infinity;
  for (let vertex = 0, record = base; vertex < size; vertex++, record += inline.always(strideOf(bytes))) {
    const steps = inline.always(domainSize(record, bytes));
    const edges = <i32>popcnt(openEdges(record));
    const cost = f64(((steps + edges) << 16) + entryOf(ranks, vertex)) / weightOf(vertex);
    if (remembers && steps === 1) store<i32>(4 * <usize>vertex, stepOf(vertex, firstBit(vertex)), GUIDE);
    if ((steps | edges) < 2 || cost >= lowest) continue;
    best = vertex;
    lowest = cost;
  }
  return best;
}

/** Saves one word, and returns the new top of the trail. It has no branch. */
function saveWord(at: usize, offset: usize): usize {
  const before = load<u64>(saved + offset);
  const now = load<u64>(base + offset);
  store<u64>(at, before);
  store<usize>(at, offset, 8);
  store<u64>(saved + offset, now);
  return at + select<usize>(CHANGE_BYTES, 0, before !== now);
}

/** Saves the records, and returns the address of the new depth's note. A word that was zero is zero still. */
function save(bytes: usize): usize {
  let at = top;
  for (let record: usize = 0, end = recordBytes(); record < end; record += inline.always(strideOf(bytes))) {
    const last = inline.always(endWord(saved + record, bytes));
    for (let word = inline.always(firstWord(saved + record, bytes)); word < last; word += 8)
      at = inline.always(saveWord(at, record + DOMAIN + word));
    at = inline.always(saveWord(at, record));
    if (bytes > 8) at = inline.always(saveWord(at, record + DOMAIN + bytes));
  }
  store<usize>(at, top, CHANGES);
  top = at + NOTE_BYTES;
  return at;
}

/** Drops the latest save, after going back to it if that is wanted. */
function restore(note: usize, goesBack: bool): void {
  if (goesBack) memory.copy(base, saved, recordBytes());
  top = load<usize>(note, CHANGES);
  for (let at = top; at < note; at += CHANGE_BYTES) store<u64>(saved + load<usize>(at, 8), load<u64>(at));
}

/** False on a contradiction. */
function settle(): bool {
  let outcome = NARROWED;
  while (outcome === NARROWED && propagate()) outcome = narrowBySums();
  clearQueue();
  return outcome === UNCHANGED;
}

/** False if every vertex has its step. */
function branch(): bool {
  const vertex = domainBytes === 8 ? inline.always(branchingVertex(8)) : branchingVertex(domainBytes);
  if (vertex < 0) return false;
  const steps = domainSize(recordOf(vertex), domainBytes);
  const choice = steps === 1 ? ~firstEdge(vertex) : firstStep(vertex);
  const middle = from + (to - from) / <f64>(steps === 1 ? <i32>popcnt(openEdges(recordOf(vertex))) : steps);
  const note = domainBytes === 8 ? inline.always(save(8)) : save(domainBytes);
  store<i32>(note, vertex, VERTEX);
  store<i32>(note, choice, CHOICE);
  store<f64>(note, middle, FROM);
  store<f64>(note, to, TO);
  to = middle;
  enqueue(vertex);
  if (choice < 0) flipEdges(vertex, 1 << ~choice, FORCED);
  else {
    for (let word: usize = 0; word < domainBytes; word += 8) store<u64>(recordOf(vertex) + word, 0, DOMAIN);
    store<u64>(wordOf(vertex, choice), (<u64>1) << (<u64>choice));
    enqueueAround(vertex);
  }
  return true;
}

function backtrack(): void {
  from = Infinity;
  if (top === root) return;
  const note = top - NOTE_BYTES;
  const vertex = load<i32>(note, VERTEX);
  const choice = load<i32>(note, CHOICE);
  from = load<f64>(note, FROM);
  to = load<f64>(note, TO);
  restore(note, true);
  enqueue(vertex);
  if (choice < 0) flipEdges(vertex, 1 << ~choice, ALIVE);
  else {
    store<u64>(wordOf(vertex, choice), load<u64>(wordOf(vertex, choice)) & ~((<u64>1) << (<u64>choice)));
    enqueueAround(vertex);
  }
}

/** Writes the paths that it finds end to end, and returns how many. */
export function run(nodes: i32, most: i32, paths: usize): i32 {
  let found = 0;
  for (; nodes > 0 && found < most && from < limit; nodes--) {
    if (settle() && to >= least) {
      if (branch()) continue;
      if (from >= least) write(paths + 2 * <usize>(size * found++));
    } else if (culprit >= 0 && pathsToLearn > 0) blame(culprit);
    backtrack();
  }
  if (from >= limit) from = Infinity;
  return found;
}
