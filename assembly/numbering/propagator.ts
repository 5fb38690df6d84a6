// Narrows the vertices' domains until nothing more follows.
//
// - A vertex keeps a step only if one neighbour can take the step before and another the step after.
// - An edge that serves no step is removed. One that is the only way in, or out, is forced, and must then be used.
// - A step that is taken leaves every other domain, and one that only one vertex can take is taken.

// A vertex's record: the edges that it may still use, those that it must, and its domain. After a domain of several words
// come two offsets, between which lie all the words that are not zero.
export const ALIVE: usize = 0;
export const FORCED: usize = 4;
export const DOMAIN: usize = 8;
const FIRST_WORD: usize = DOMAIN;
const END_WORD: usize = DOMAIN + 4;

export const MOST_VERTICES: i32 = 4096;
const MOST_WORDS: i32 = MOST_VERTICES / 64;
/** For each of a vertex's 32 edges: the offset of its target's record, the target, and the edge's place there. */
const TARGET_RECORD: usize = 0;
const TARGET: usize = 4;
const BACK: usize = 6;
/** For each vertex: the edges by which it may be entered, and those by which it may be left. */
const ENTRIES: usize = 0;
const EXITS: usize = 4;
const QUEUE: usize = memory.data(2 * MOST_VERTICES, 2);
const IS_QUEUED: usize = memory.data(MOST_VERTICES);
/** For each word of steps: those that one vertex or more can take, those that two or more can, and those taken. */
const ONCE: usize = memory.data(8 * MOST_WORDS, 8);
const TWICE: usize = memory.data(8 * MOST_WORDS, 8);
const TAKEN: usize = memory.data(8 * MOST_WORDS, 8);

export let size: i32 = 0;
export let evens: i32 = 0;
export let domainBytes: usize = 0;
/** Where the records begin. */
export let base: usize = 0;
/** The vertex at which the last propagation failed, if it was at one; or -1. */
export let culprit: i32 = -1;
let edges: usize = 0;
/** Zero if every edge leads both ways. */
let directions: usize = 0;
let lastBit: i32 = 0;
let isLastEven: bool = false;
let head: i32 = 0;
let tail: i32 = 0;

export function strideOf(bytes: usize): usize {
  return DOMAIN + bytes + (bytes > 8 ? 8 : 0);
}

export function setSize(count: i32, evenCount: i32, words: usize): void {
  size = count;
  evens = evenCount;
  domainBytes = 8 * words;
  lastBit = evens > 0 ? (size - 1) >> 1 : size - 1;
  isLastEven = evens > 0 && (size & 1) === 1;
}

/** `table` has room for 256 bytes a vertex. */
export function setEdges(table: usize, starts: usize, targets: usize, backs: usize, directionsAt: usize): void {
  edges = table;
  directions = directionsAt;
  for (let vertex = 0; vertex < size; vertex++, starts += 4) {
    for (let at = load<usize>(starts), edge = edgeOf(vertex, 1); at < load<usize>(starts, 4); at++, edge += 8) {
      const target = load<usize>(targets + 4 * at);
      store<u16>(edge, target, TARGET);
      store<u32>(edge, target * strideOf(domainBytes), TARGET_RECORD);
      store<u8>(edge, load<i32>(backs + 4 * at), BACK);
    }
  }
}

export function setBase(address: usize): void {
  base = address;
}

export function recordOf(vertex: i32): usize {
  return base + <usize>vertex * strideOf(domainBytes);
}

/** The first of a set of a vertex's edges. */
function edgeOf(vertex: i32, set: u32): usize {
  return edges + ((<usize>vertex) << 8) + ((<usize>ctz(set)) << 3);
}

export function firstWord(record: usize, bytes: usize): usize {
  return bytes > 8 ? load<usize>(record + bytes, FIRST_WORD) : 0;
}

export function endWord(record: usize, bytes: usize): usize {
  return bytes > 8 ? load<usize>(record + bytes, END_WORD) : 8;
}

export function setWords(record: usize, bytes: usize, first: usize, end: usize): void {
  if (bytes === 8) return;
  store<usize>(record + bytes, first, FIRST_WORD);
  store<usize>(record + bytes, end, END_WORD);
}

export function targetOf(vertex: i32, set: u32): i32 {
  return <i32>load<u16>(edgeOf(vertex, set), TARGET);
}

export function domainSize(record: usize, bytes: usize): i32 {
  if (bytes === 8) return <i32>popcnt(load<u64>(record, DOMAIN));
  let steps = 0;
  for (let word = firstWord(record, bytes); word < endWord(record, bytes); word += 8)
    steps += <i32>popcnt(load<u64>(record + word, DOMAIN));
  return steps;
}

/** It has no branch. The queue always has a free place, since there are fewer vertices than places. */
export function enqueue(vertex: i32): void {
  store<u16>(2 * <usize>(tail & (MOST_VERTICES - 1)), vertex, QUEUE);
  tail += <i32>load<u8>(<usize>vertex, IS_QUEUED) ^ 1;
  store<u8>(<usize>vertex, 1, IS_QUEUED);
}

export function enqueueAround(vertex: i32): void {
  for (let rest = load<u32>(recordOf(vertex), ALIVE); rest !== 0; rest &= rest - 1)
    inline.always(enqueue(targetOf(vertex, rest)));
}

function dequeue(): i32 {
  const vertex = <i32>load<u16>(2 * <usize>(head++ & (MOST_VERTICES - 1)), QUEUE);
  store<u8>(<usize>vertex, 0, IS_QUEUED);
  return vertex;
}

export function clearQueue(): void {
  while (head !== tail) inline.always(dequeue());
}

/** Flips some of a vertex's edges in one of the two sets, at both their ends. */
export function flipEdges(vertex: i32, flipped: u32, set: usize): void {
  store<u32>(recordOf(vertex) + set, load<u32>(recordOf(vertex) + set) ^ flipped);
  for (; flipped !== 0; flipped &= flipped - 1) {
    const edge = edgeOf(vertex, flipped);
    const other = base + load<usize>(edge, TARGET_RECORD) + set;
    store<u32>(other, load<u32>(other) ^ (1 << (<i32>load<u8>(edge, BACK))));
    inline.always(enqueue(load<u16>(edge, TARGET)));
  }
}

/** The steps that a neighbour could come just before. `domain` is the address of one word of its domain. */
function stepsAfter(domain: usize, up: u64, hasLower: bool): u64 {
  return (load<u64>(domain) << up) | (hasLower ? (load<u64>(domain - 8) >> 63) & up : 0);
}

function stepsBefore(domain: usize, down: u64, hasHigher: bool): u64 {
  return (load<u64>(domain) >> down) | (hasHigher ? (load<u64>(domain, 8) & down) << 63 : 0);
}

/** Everything if the first of some edges is one of those allowed, and otherwise nothing. */
function allOrNothing(set: u32, allowed: u32): u64 {
  return <u64>0 - <u64>((allowed >> ctz(set)) & 1);
}

function revise(vertex: i32, bytes: usize, isDirected: bool): bool {
  const record = base + <usize>vertex * inline.always(strideOf(bytes));
  const entries = isDirected ? load<u32>(directions + 8 * <usize>vertex, ENTRIES) : 0;
  const exits = isDirected ? load<u32>(directions + 8 * <usize>vertex, EXITS) : 0;
  const alive = load<u32>(record, ALIVE);
  const forced = load<u32>(record, FORCED);
  if (popcnt(forced) > 2) return false;
  const isEven = vertex < evens;
  const up = u64(isEven || evens === 0);
  const down = u64(!isEven);
  // The edges that could lead in, and out.
  let before: u32 = 0;
  let after: u32 = 0;
  let mayBeFirst: u64 = 0;
  let mayBeLast: u64 = 0;
  let lost: u64 = 0;
  let firstLeft = bytes;
  let endLeft: usize = 0;
  const end = inline.always(endWord(record, bytes));
  for (let word = inline.always(firstWord(record, bytes)); word < end; word += 8) {
    const domain = load<u64>(record + word, DOMAIN);
    if (domain === 0) continue;
    const first = word === 0 ? up & domain : 0;
    const last = word === 8 * <usize>(lastBit >> 6) ? (u64(isEven === isLastEven) << (<u64>lastBit)) & domain : 0;
    const domains = base + DOMAIN + word;
    let anyBefore = first;
    let anyAfter = last;
    let both = first & last;
    for (let rest = alive & ~forced; rest !== 0; rest &= rest - 1) {
      const other = domains + load<usize>(edgeOf(vertex, rest), TARGET_RECORD);
      const asBefore =
        inline.always(stepsAfter(other, up, bytes > 8 && word > 0)) &
        (isDirected ? domain & allOrNothing(rest, entries) : domain);
      const asAfter =
        inline.always(stepsBefore(other, down, bytes > 8 && word + 8 < bytes)) &
        (isDirected ? domain & allOrNothing(rest, exits) : domain);
      before |= select<u32>(rest & -rest, 0, asBefore !== 0);
      after |= select<u32>(rest & -rest, 0, asAfter !== 0);
      both |= (asBefore & anyAfter) | (asAfter & anyBefore);
      anyBefore |= asBefore;
      anyAfter |= asAfter;
    }
    // A forced edge forgets what the edges before it allowed without it. One loop for both kinds is 6% slower.
    for (let rest = forced; rest !== 0; rest &= rest - 1) {
      const other = domains + load<usize>(edgeOf(vertex, rest), TARGET_RECORD);
      const asBefore =
        inline.always(stepsAfter(other, up, bytes > 8 && word > 0)) &
        (isDirected ? domain & allOrNothing(rest, entries) : domain);
      const asAfter =
        inline.always(stepsBefore(other, down, bytes > 8 && word + 8 < bytes)) &
        (isDirected ? domain & allOrNothing(rest, exits) : domain);
      before |= select<u32>(rest & -rest, 0, asBefore !== 0);
      after |= select<u32>(rest & -rest, 0, asAfter !== 0);
      both = (asBefore & anyAfter) | (asAfter & anyBefore);
      anyBefore = asBefore;
      anyAfter = asAfter;
    }
    store<u64>(record + word, both, DOMAIN);
    if (both !== 0) {
      firstLeft = min(firstLeft, word);
      endLeft = word + 8;
    }
    lost |= both ^ domain;
    mayBeFirst |= both & first;
    mayBeLast |= both & last;
  }
  if (endLeft === 0) return false;
  inline.always(setWords(record, bytes, firstLeft, endLeft));

  const hasTwo = popcnt(forced) === 2;
  const ways = before;
  before = select<u32>(before & forced, before, hasTwo || (forced & ~after) !== 0);
  after = select<u32>(after & forced, after, hasTwo || (forced & ~ways) !== 0);
  const useful = before | after;
  if (useful !== alive) flipEdges(vertex, alive ^ useful, ALIVE);
  const needed =
    select<u32>(before, 0, (mayBeFirst | u64(popcnt(before) ^ 1)) === 0) |
    select<u32>(after, 0, (mayBeLast | u64(popcnt(after) ^ 1)) === 0) |
    select<u32>(useful, 0, (mayBeFirst | mayBeLast | u64(popcnt(useful) ^ 2)) === 0);
  if (needed & ~forced) {
    enqueue(vertex);
    flipEdges(vertex, needed & ~forced, FORCED);
  }
  if (lost !== 0) inline.always(enqueueAround(vertex));
  return true;
}

/** The vertices from `from` up to `to` take one each of as many steps. */
function shareOut(from: i32, to: i32, bytes: usize): bool {
  const stride = inline.always(strideOf(bytes));
  const begin = base + <usize>from * stride;
  const end = base + <usize>to * stride;
  // The sets of the first word are kept in registers, since most domains have no other.
  let once: u64 = 0;
  let twice: u64 = 0;
  let taken: u64 = 0;
  let clashes: u64 = 0;
  for (let word: usize = 8; word < bytes; word += 8) setSets(word, 0, 0, 0);
  for (let record = begin; record < end; record += stride) {
    const isSingle = inline.always(domainSize(record, bytes)) === 1;
    const first = load<u64>(record, DOMAIN);
    twice |= once & first;
    once |= first;
    clashes |= taken & select<u64>(first, 0, isSingle);
    taken |= select<u64>(first, 0, isSingle);
    for (let word = max(8, firstWord(record, bytes)); bytes > 8 && word < endWord(record, bytes); word += 8) {
      const domain = load<u64>(record + word, DOMAIN);
      const own = select<u64>(domain, 0, isSingle);
      const seen = load<u64>(word, ONCE);
      clashes |= load<u64>(word, TAKEN) & own;
      setSets(word, seen | domain, load<u64>(word, TWICE) | (seen & domain), load<u64>(word, TAKEN) | own);
    }
  }
  setSets(0, once, twice, taken);
  let steps = 0;
  let any: u64 = 0;
  for (let word: usize = 0; word < bytes; word += 8) {
    steps += <i32>popcnt(load<u64>(word, ONCE));
    any |= contestedIn(word) | loneIn(word);
  }
  if (clashes !== 0 || steps < to - from) return false;

  for (let record = begin, vertex = from; any !== 0 && record < end; record += stride, vertex++) {
    const firstOwn = inline.always(firstWord(record, bytes));
    const endOwn = inline.always(endWord(record, bytes));
    let contested: u64 = 0;
    let own = 0;
    for (let word = firstOwn; word < endOwn; word += 8) {
      contested |= load<u64>(record + word, DOMAIN) & inline.always(contestedIn(word));
      own += <i32>popcnt(load<u64>(record + word, DOMAIN) & inline.always(loneIn(word)));
    }
    if ((contested | own) === 0 || inline.always(domainSize(record, bytes)) === 1) continue;
    if (own > 1) return false;
    for (let word = firstOwn; word < endOwn; word += 8) {
      const kept = own > 0 ? loneIn(word) : ~contestedIn(word);
      store<u64>(record + word, load<u64>(record + word, DOMAIN) & kept, DOMAIN);
    }
    enqueue(vertex);
    enqueueAround(vertex);
  }
  return true;
}

function setSets(word: usize, once: u64, twice: u64, taken: u64): void {
  store<u64>(word, once, ONCE);
  store<u64>(word, twice, TWICE);
  store<u64>(word, taken, TAKEN);
}

/** The steps that are taken, and still in another domain. */
function contestedIn(word: usize): u64 {
  return load<u64>(word, TAKEN) & load<u64>(word, TWICE);
}

/** The steps that only one vertex can take, and that has not yet taken. */
function loneIn(word: usize): u64 {
  return load<u64>(word, ONCE) & ~load<u64>(word, TWICE) & ~load<u64>(word, TAKEN);
}

function settle(bytes: usize, isDirected: bool): bool {
  do {
    while (head !== tail) {
      const vertex = inline.always(dequeue());
      if (inline.always(revise(vertex, bytes, isDirected))) continue;
      culprit = vertex;
      return false;
    }
    if (!inline.always(shareOut(0, evens, bytes)) || !inline.always(shareOut(evens, size, bytes))) return false;
  } while (head !== tail);
  return true;
}

/** False on a contradiction. Domains of one word, which is up to 128 squares, get a copy of the code without loops. */
export function propagate(): bool {
  culprit = -1;
  const holds =
    domainBytes === 8 && directions === 0 ? inline.always(settle(8, false)) : settle(domainBytes, directions !== 0);
  clearQueue();
  return holds;
}
