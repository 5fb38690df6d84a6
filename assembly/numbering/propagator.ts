// Narrows the vertices' domains until nothing more follows.
//
// - A vertex keeps a step only if one neighbour can take the step before and another the step after.
// - An edge that serves no step is removed. One that is the only way in, or out, is forced, and must then be used.
// - A step that is taken leaves every other domain, and one that only one vertex can take is taken.

// A vertex's record: the edges that it may still use, those that it must, and its domain.
export const ALIVE: usize = 0;
export const FORCED: usize = 4;
export const DOMAIN: usize = 8;

export const MOST_VERTICES: i32 = 512;
const MOST_WORDS: i32 = MOST_VERTICES / 64;
/** For each of a vertex's 32 edges: its target, the offset of that one's record, and the edge's bit in it. */
const EDGES: usize = memory.data(MOST_VERTICES * 32 * 8, 8);
const TARGET: usize = 0;
const TARGET_RECORD: usize = 2;
const BACK: usize = 4;
const QUEUE: usize = memory.data(2 * MOST_VERTICES, 2);
const IS_QUEUED: usize = memory.data(MOST_VERTICES);
const CONTESTED: usize = memory.data(8 * MOST_WORDS, 8);
const LONE: usize = memory.data(8 * MOST_WORDS, 8);

export let size: i32 = 0;
export let evens: i32 = 0;
export let domainBytes: usize = 0;
/** Where the current depth's records begin. */
export let base: usize = 0;
/** The vertex at which the last propagation failed, if it was at one; or -1. */
export let culprit: i32 = -1;
let lastBit: i32 = 0;
let isLastEven: bool = false;
let head: i32 = 0;
let tail: i32 = 0;

export function setGraph(count: i32, evenCount: i32, words: usize, starts: usize, targets: usize, backs: usize): void {
  size = count;
  evens = evenCount;
  domainBytes = 8 * words;
  lastBit = evens > 0 ? (size - 1) >> 1 : size - 1;
  isLastEven = evens > 0 && (size & 1) === 1;
  for (let vertex = 0; vertex < size; vertex++, starts += 4) {
    for (let at = load<usize>(starts), edge = edgeOf(vertex, 1); at < load<usize>(starts, 4); at++, edge += 8) {
      const target = load<usize>(targets + 4 * at);
      store<u16>(edge, target, TARGET);
      store<u16>(edge, target * (DOMAIN + domainBytes), TARGET_RECORD);
      store<u32>(edge, 1 << load<i32>(backs + 4 * at), BACK);
    }
  }
}

export function setBase(address: usize): void {
  base = address;
}

export function recordOf(vertex: i32): usize {
  return base + <usize>vertex * (DOMAIN + domainBytes);
}

/** The first of a set of a vertex's edges. */
function edgeOf(vertex: i32, edges: u32): usize {
  return EDGES + ((<usize>vertex) << 8) + ((<usize>ctz(edges)) << 3);
}

export function targetOf(vertex: i32, edges: u32): i32 {
  return <i32>load<u16>(edgeOf(vertex, edges), TARGET);
}

export function domainSize(record: usize, bytes: usize): i32 {
  let steps = <i32>popcnt(load<u64>(record, DOMAIN));
  for (let word: usize = 8; word < bytes; word += 8) steps += <i32>popcnt(load<u64>(record + word, DOMAIN));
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
export function flipEdges(vertex: i32, edges: u32, set: usize): void {
  store<u32>(recordOf(vertex) + set, load<u32>(recordOf(vertex) + set) ^ edges);
  for (; edges !== 0; edges &= edges - 1) {
    const edge = edgeOf(vertex, edges);
    const other = base + <usize>load<u16>(edge, TARGET_RECORD) + set;
    store<u32>(other, load<u32>(other) ^ load<u32>(edge, BACK));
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

function revise(vertex: i32, bytes: usize): bool {
  const record = base + <usize>vertex * (DOMAIN + bytes);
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
  let left: u64 = 0;
  let lost: u64 = 0;
  for (let word: usize = 0; word < bytes; word += 8) {
    const domain = load<u64>(record + word, DOMAIN);
    if (domain === 0) continue;
    const first = word === 0 ? up & domain : 0;
    const last = word === 8 * <usize>(lastBit >> 6) ? (u64(isEven === isLastEven) << (<u64>lastBit)) & domain : 0;
    const domains = base + DOMAIN + word;
    let anyBefore = first;
    let anyAfter = last;
    let both = first & last;
    for (let rest = alive & ~forced; rest !== 0; rest &= rest - 1) {
      const other = domains + <usize>load<u16>(edgeOf(vertex, rest), TARGET_RECORD);
      const asBefore = inline.always(stepsAfter(other, up, bytes > 8 && word > 0)) & domain;
      const asAfter = inline.always(stepsBefore(other, down, bytes > 8 && word + 8 < bytes)) & domain;
      before |= select<u32>(rest & -rest, 0, asBefore !== 0);
      after |= select<u32>(rest & -rest, 0, asAfter !== 0);
      both |= (asBefore & anyAfter) | (asAfter & anyBefore);
      anyBefore |= asBefore;
      anyAfter |= asAfter;
    }
    // A forced edge forgets what the edges before it allowed without it.
    for (let rest = forced; rest !== 0; rest &= rest - 1) {
      const other = domains + <usize>load<u16>(edgeOf(vertex, rest), TARGET_RECORD);
      const asBefore = inline.always(stepsAfter(other, up, bytes > 8 && word > 0)) & domain;
      const asAfter = inline.always(stepsBefore(other, down, bytes > 8 && word + 8 < bytes)) & domain;
      before |= select<u32>(rest & -rest, 0, asBefore !== 0);
      after |= select<u32>(rest & -rest, 0, asAfter !== 0);
      both = (asBefore & anyAfter) | (asAfter & anyBefore);
      anyBefore = asBefore;
      anyAfter = asAfter;
    }
    store<u64>(record + word, both, DOMAIN);
    left |= both;
    lost |= both ^ domain;
    mayBeFirst |= both & first;
    mayBeLast |= both & last;
  }
  if (left === 0) return false;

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
  const stride = DOMAIN + bytes;
  const begin = base + <usize>from * stride;
  const end = base + <usize>to * stride;
  let steps = 0;
  let any: u64 = 0;
  for (let word: usize = 0; word < bytes; word += 8) {
    let once: u64 = 0;
    let twice: u64 = 0;
    let taken: u64 = 0;
    let clashes: u64 = 0;
    for (let record = begin; record < end; record += stride) {
      const domain = load<u64>(record + word, DOMAIN);
      const own = select<u64>(domain, 0, inline.always(domainSize(record, bytes)) === 1);
      twice |= once & domain;
      once |= domain;
      clashes |= taken & own;
      taken |= own;
    }
    if (clashes !== 0) return false;
    steps += <i32>popcnt(once);
    store<u64>(word, taken & twice, CONTESTED);
    store<u64>(word, once & ~twice & ~taken, LONE);
    any |= (taken & twice) | (once & ~twice & ~taken);
  }
  if (steps < to - from) return false;

  for (let record = begin, vertex = from; any !== 0 && record < end; record += stride, vertex++) {
    let contested: u64 = 0;
    let own = 0;
    for (let word: usize = 0; word < bytes; word += 8) {
      contested |= load<u64>(record + word, DOMAIN) & load<u64>(word, CONTESTED);
      own += <i32>popcnt(load<u64>(record + word, DOMAIN) & load<u64>(word, LONE));
    }
    if ((contested | own) === 0 || inline.always(domainSize(record, bytes)) === 1) continue;
    if (own > 1) return false;
    for (let word: usize = 0; word < bytes; word += 8) {
      const kept = own > 0 ? load<u64>(word, LONE) : ~load<u64>(word, CONTESTED);
      store<u64>(record + word, load<u64>(record + word, DOMAIN) & kept, DOMAIN);
    }
    enqueue(vertex);
    enqueueAround(vertex);
  }
  return true;
}

function settle(bytes: usize): bool {
  do {
    while (head !== tail) {
      const vertex = inline.always(dequeue());
      if (inline.always(revise(vertex, bytes))) continue;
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
  const holds = domainBytes === 8 ? inline.always(settle(8)) : settle(domainBytes);
  clearQueue();
  return holds;
}
