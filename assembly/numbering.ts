// Finds the Hamiltonian paths that have given vertices at given steps, by constraint propagation.
//
// Each vertex has a domain, the set of steps that it may still take, as a bitboard. numbering/propagator.ts narrows the
// domains. The search then takes the vertex with the fewest options. If that has its step, it tries one of its edges,
// and otherwise one of its steps; and afterwards it goes on without that choice. Each depth has its own copy of the
// vertices' records, so nothing has to be undone.
//
// Each node owns a stretch of the line from 0 to 1, and gives its choice an equal share with the other options. Shards
// and progress are read off that line.
//
// A search of the whole line also learns: a vertex counts for more each time that propagation fails at it or beside it,
// and so is taken sooner (Boussemart's dom/wdeg). A search of a part cannot, since all parts must see the same tree.
import {
  ALIVE,
  base,
  clearQueue,
  culprit,
  DOMAIN,
  domainBytes,
  domainSize,
  enqueue,
  enqueueAround,
  evens,
  FORCED,
  flipEdges,
  MOST_VERTICES,
  propagate,
  recordOf,
  setBase,
  size,
  targetOf,
} from "./numbering/propagator";

export const FREE: usize = (__heap_base + 63) & ~63;

export { setGraph } from "./numbering/propagator";
export { reserve } from "./shared/memory";

// After each depth's records comes its choice, and the stretch for the case that the choice is wrong.
const VERTEX: usize = 0;
/** A bit of the vertex's domain; or the complement of an edge's place among its edges. */
const CHOICE: usize = 4;
const FROM: usize = 8;
const TO: usize = 16;
const BRANCH_BYTES: usize = 24;

/** How much each vertex has gained, as an f64. */
const BLAME: usize = memory.data(8 * MOST_VERTICES, 8);

let root: usize = 0;
let ranks: usize = 0;
/** Zero if there is none. */
let guide: usize = 0;
let least: f64 = 0;
let limit: f64 = 0;
let from: f64 = Infinity;
let to: f64 = 1;
/** Learning ends at the second path. Where there are many, the plain order lists them twice as fast. */
let pathsToLearn: i32 = 0;

function recordBytes(): usize {
  return <usize>size * (DOMAIN + domainBytes);
}

/** Each choice forces an edge or fixes a step, which bounds the depth. */
export function stackBytes(): usize {
  return <usize>(2 * size + 1) * (recordBytes() + BRANCH_BYTES);
}

export function setOrder(ranksAt: usize, guideAt: usize, leastWanted: f64, limitWanted: f64): void {
  ranks = ranksAt;
  guide = guideAt;
  least = leastWanted;
  limit = limitWanted;
}

/** A domain is given as `words` int32s. */
export function begin(stack: usize, starts: usize, required: usize, domains: usize, words: usize): void {
  root = stack;
  from = 0;
  to = 1;
  setBase(root);
  clearQueue();
  pathsToLearn = least === 0 && limit === Infinity ? 2 : 0;
  if (pathsToLearn === 0) memory.fill(BLAME, 0, 8 * size);
  memory.fill(root, 0, recordBytes());
  for (let vertex = 0; vertex < size; vertex++, starts += 4, required += 4, domains += 4 * words) {
    const record = recordOf(vertex);
    const degree: u64 = load<u32>(starts, 4) - load<u32>(starts);
    store<u32>(record, u32((u64(1) << degree) - 1), ALIVE);
    store<u32>(record, load<u32>(required), FORCED);
    memory.copy(record + DOMAIN, domains, 4 * words);
    enqueue(vertex);
  }
}

export function position(): f64 {
  return from;
}

function addBlame(vertex: i32, amount: f64): void {
  store<f64>(8 * <usize>vertex, load<f64>(8 * <usize>vertex, BLAME) + amount, BLAME);
}

function blame(vertex: i32): void {
  addBlame(vertex, 2);
  for (let rest = load<u32>(recordOf(vertex), ALIVE); rest !== 0; rest &= rest - 1) addBlame(targetOf(vertex, rest), 1);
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

function firstBit(vertex: i32): i32 {
  let bit = 0;
  while (load<u64>(wordOf(vertex, bit)) === 0) bit += 64;
  return bit + <i32>ctz(load<u64>(wordOf(vertex, bit)));
}

function write(path: usize): void {
  if (pathsToLearn > 0 && --pathsToLearn === 0) memory.fill(BLAME, 0, 8 * size);
  for (let vertex = 0; vertex < size; vertex++) {
    const bit = inline.always(firstBit(vertex));
    const step: i32 = evens === 0 ? bit : 2 * bit + i32(vertex >= evens);
    store<u16>(path + 2 * <usize>step, vertex);
  }
}

function firstStep(vertex: i32): i32 {
  const bit = guide ? entryOf(guide, vertex) >> i32(evens > 0) : 0;
  return (load<u64>(wordOf(vertex, bit)) >> <u64>bit) & 1 ? bit : firstBit(vertex);
}

/** The guide's edge, or else by Warnsdorff's rule the one to the vertex with the fewest. */
function firstEdge(vertex: i32): i32 {
  let best = 0;
  let lowest = i32.MAX_VALUE;
  for (let rest = openEdges(recordOf(vertex)); rest !== 0; rest &= rest - 1) {
    const target = targetOf(vertex, rest);
    const isGuided = guide !== 0 && abs(entryOf(guide, target) - entryOf(guide, vertex)) === 1;
    const cost = (isGuided ? 0 : (<i32>popcnt(load<u32>(recordOf(target), ALIVE))) << 16) + entryOf(ranks, target);
    if (cost >= lowest) continue;
    best = ctz(rest);
    lowest = cost;
  }
  return best;
}

/** The vertex with the fewest edges and steps for its blame, of those that offer a choice; or -1. */
function branchingVertex(bytes: usize): i32 {
  let best = -1;
  let lowest = Infinity;
  for (let vertex = 0, record = base; vertex < size; vertex++, record += DOMAIN + bytes) {
    const steps = inline.always(domainSize(record, bytes));
    const edges = <i32>popcnt(openEdges(record));
    const cost = f64(((steps + edges) << 16) + entryOf(ranks, vertex)) / (1 + load<f64>(8 * <usize>vertex, BLAME));
    if ((steps | edges) < 2 || cost >= lowest) continue;
    best = vertex;
    lowest = cost;
  }
  return best;
}

/** False if every vertex has its step. */
function branch(): bool {
  const vertex = domainBytes === 8 ? inline.always(branchingVertex(8)) : branchingVertex(domainBytes);
  if (vertex < 0) return false;
  const steps = domainSize(recordOf(vertex), domainBytes);
  const choice = steps === 1 ? ~firstEdge(vertex) : firstStep(vertex);
  const middle = from + (to - from) / <f64>(steps === 1 ? <i32>popcnt(openEdges(recordOf(vertex))) : steps);
  const note = base + recordBytes();
  store<i32>(note, vertex, VERTEX);
  store<i32>(note, choice, CHOICE);
  store<f64>(note, middle, FROM);
  store<f64>(note, to, TO);
  to = middle;
  memory.copy(note + BRANCH_BYTES, base, recordBytes());
  setBase(note + BRANCH_BYTES);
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
  if (base === root) return;
  const note = base - BRANCH_BYTES;
  const vertex = load<i32>(note, VERTEX);
  const choice = load<i32>(note, CHOICE);
  from = load<f64>(note, FROM);
  to = load<f64>(note, TO);
  setBase(note - recordBytes());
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
    if (propagate() && to >= least) {
      if (branch()) continue;
      if (from >= least) write(paths + 2 * <usize>(size * found++));
    } else if (culprit >= 0 && pathsToLearn > 0) blame(culprit);
    backtrack();
  }
  if (from >= limit) from = Infinity;
  return found;
}
