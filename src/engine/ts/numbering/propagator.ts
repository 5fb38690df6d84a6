// Narrows the vertices' domains until nothing more follows. assembly/numbering/propagator.ts tells the rules.

import { lowest, sizeOf, withoutLowest } from "../../../graph/bits.js";
import type { NumberingGraph } from "../../types.js";

// A vertex's record: the edges that it may still use, those that it must, and its domain.
export const ALIVE = 0;
export const FORCED = 1;
export const DOMAIN = 2;

const QUEUE_MASK = 511;

export class DomainPropagator {
  readonly graph: NumberingGraph;
  readonly stride: number;
  /** A record for each vertex, at each depth of the search. */
  readonly records: Int32Array;
  /** Where the current depth's begin. */
  base = 0;
  /** The vertex at which the last propagation failed, if it was at one; or -1. */
  culprit = -1;
  private readonly queue = new Int32Array(QUEUE_MASK + 1);
  private readonly isQueued: Uint8Array;
  private readonly contested: Int32Array;
  private readonly lone: Int32Array;
  private head = 0;
  private tail = 0;
  private readonly lastBit: number;
  private readonly isLastEven: boolean;

  constructor(graph: NumberingGraph) {
    const { size, evens, words } = graph;
    this.graph = graph;
    this.stride = DOMAIN + words;
    this.records = new Int32Array((2 * size + 1) * size * this.stride);
    this.contested = new Int32Array(words);
    this.lone = new Int32Array(words);
    this.isQueued = new Uint8Array(size);
    this.lastBit = evens > 0 ? (size - 1) >> 1 : size - 1;
    this.isLastEven = evens > 0 && size % 2 === 1;
  }

  reset(): void {
    this.base = this.head = this.tail = 0;
    this.isQueued.fill(0);
  }

  recordOf(vertex: number): number {
    return this.base + vertex * this.stride;
  }

  domainSize(vertex: number): number {
    const { records } = this;
    let size = 0;
    for (let at = this.recordOf(vertex) + DOMAIN, end = at + this.graph.words; at < end; at++)
      size += sizeOf(records[at]);
    return size;
  }

  enqueue(vertex: number): void {
    if (this.isQueued[vertex]) return;
    this.isQueued[vertex] = 1;
    this.queue[this.tail++ & QUEUE_MASK] = vertex;
  }

  enqueueAround(vertex: number): void {
    const { targets, starts } = this.graph;
    for (let rest = this.records[this.recordOf(vertex)]; rest !== 0; rest = withoutLowest(rest))
      this.enqueue(targets[starts[vertex] + lowest(rest)]);
  }

  removeEdges(vertex: number, edges: number): void {
    const { targets, backs, starts } = this.graph;
    this.records[this.recordOf(vertex) + ALIVE] &= ~edges;
    for (; edges !== 0; edges = withoutLowest(edges)) {
      const edge = starts[vertex] + lowest(edges);
      this.records[this.recordOf(targets[edge]) + ALIVE] &= ~(1 << backs[edge]);
      this.enqueue(targets[edge]);
    }
  }

  forceEdges(vertex: number, edges: number): void {
    const { targets, backs, starts } = this.graph;
    this.records[this.recordOf(vertex) + FORCED] |= edges;
    this.enqueue(vertex);
    for (; edges !== 0; edges = withoutLowest(edges)) {
      const edge = starts[vertex] + lowest(edges);
      this.records[this.recordOf(targets[edge]) + FORCED] |= 1 << backs[edge];
      this.enqueue(targets[edge]);
    }
  }

  /** False on a contradiction. */
  propagate(): boolean {
    const { queue, isQueued } = this;
    const { size, evens } = this.graph;
    let holds = true;
    this.culprit = -1;
    do {
      while (holds && this.head !== this.tail) {
        const vertex = queue[this.head++ & QUEUE_MASK];
        isQueued[vertex] = 0;
        holds = this.revise(vertex);
        if (!holds) this.culprit = vertex;
      }
      holds = holds && this.shareOut(0, evens) && this.shareOut(evens, size);
    } while (holds && this.head !== this.tail);
    while (this.head !== this.tail) isQueued[queue[this.head++ & QUEUE_MASK]] = 0;
    this.head = this.tail = 0;
    return holds;
  }

  private revise(vertex: number): boolean {
    const { records, base, stride, lastBit } = this;
    const { evens, words, starts, targets } = this.graph;
    const record = base + vertex * stride;
    const alive = records[record + ALIVE];
    const forced = records[record + FORCED];
    if (withoutLowest(withoutLowest(forced)) !== 0) return false;
    const firstEdge = starts[vertex];
    const isEven = vertex < evens;
    const up = isEven || evens === 0 ? 1 : 0;
    const down = isEven ? 0 : 1;
    let before = 0;
    let after = 0;
    let mayBeFirst = 0;
    let mayBeLast = 0;
    let left = 0;
    let lost = 0;
    for (let word = 0; word < words; word++) {
      const domain = records[record + DOMAIN + word];
      if (domain === 0) continue;
      const first = word === 0 ? up & domain : 0;
      const last = word === lastBit >> 5 && isEven === this.isLastEven ? (1 << lastBit) & domain : 0;
      let anyBefore = first;
      let anyAfter = last;
      let both = first & last;
      // The forced edges come last, and each forgets what the edges before it allowed without it.
      for (let rest = alive & ~forced, isForced = false; ; ) {
        if (rest === 0) {
          if (isForced || forced === 0) break;
          rest = forced;
          isForced = true;
        }
        const edge = rest & -rest;
        rest ^= edge;
        const at = base + targets[firstEdge + 31 - Math.clz32(edge)] * stride + DOMAIN + word;
        let asBefore = records[at] << up;
        let asAfter = records[at] >>> down;
        if (word > 0) asBefore |= (records[at - 1] >>> 31) & up;
        if (word + 1 < words) asAfter |= (records[at + 1] & down) << 31;
        asBefore &= domain;
        asAfter &= domain;
        before |= edge & ((asBefore | -asBefore) >> 31);
        after |= edge & ((asAfter | -asAfter) >> 31);
        const paired = (asBefore & anyAfter) | (asAfter & anyBefore);
        both = isForced ? paired : both | paired;
        anyBefore = isForced ? asBefore : anyBefore | asBefore;
        anyAfter = isForced ? asAfter : anyAfter | asAfter;
      }
      records[record + DOMAIN + word] = both;
      left |= both;
      lost |= both ^ domain;
      mayBeFirst |= both & first;
      mayBeLast |= both & last;
    }
    if (left === 0) return false;

    if (withoutLowest(forced) !== 0) {
      before &= forced;
      after &= forced;
    } else if (forced !== 0) {
      if ((forced & after) === 0) before = forced;
      else if ((forced & before) === 0) after = forced;
    }
    const useful = before | after;
    if (useful !== alive) this.removeEdges(vertex, alive ^ useful);
    let needed = 0;
    if (mayBeFirst === 0 && withoutLowest(before) === 0) needed = before;
    if (mayBeLast === 0 && withoutLowest(after) === 0) needed |= after;
    if ((mayBeFirst | mayBeLast) === 0 && withoutLowest(withoutLowest(useful)) === 0) needed = useful;
    if ((needed & ~forced) !== 0) this.forceEdges(vertex, needed & ~forced);
    if (lost !== 0) this.enqueueAround(vertex);
    return true;
  }

  private shareOut(from: number, to: number): boolean {
    const { records, stride, contested, lone } = this;
    const { words } = this.graph;
    const begin = this.recordOf(from) + DOMAIN;
    const end = this.recordOf(to) + DOMAIN;
    let steps = 0;
    let any = 0;
    for (let word = 0; word < words; word++) {
      let once = 0;
      let twice = 0;
      let taken = 0;
      for (let at = begin; at < end; at += stride) {
        const domain = records[at + word];
        twice |= once & domain;
        once |= domain;
        if (withoutLowest(domain) !== 0 || (words > 1 && (domain === 0 || this.hasOtherWords(at, word)))) continue;
        if ((taken & domain) !== 0) return false;
        taken |= domain;
      }
      steps += sizeOf(once);
      contested[word] = taken & twice;
      lone[word] = once & ~twice & ~taken;
      any |= contested[word] | lone[word];
    }
    if (steps < to - from) return false;

    for (let at = begin, vertex = from; any !== 0 && at < end; at += stride, vertex++) {
      let touched = 0;
      for (let word = 0; word < words; word++) touched |= records[at + word] & (contested[word] | lone[word]);
      if (touched === 0 || this.domainSize(vertex) === 1) continue;
      let own = 0;
      for (let word = 0; word < words; word++) own += sizeOf(records[at + word] & lone[word]);
      if (own > 1) return false;
      for (let word = 0; word < words; word++) records[at + word] &= own > 0 ? lone[word] : ~contested[word];
      this.enqueue(vertex);
      this.enqueueAround(vertex);
    }
    return true;
  }

  private hasOtherWords(domain: number, word: number): boolean {
    for (let other = 0; other < this.graph.words; other++)
      if (other !== word && this.records[domain + other] !== 0) return true;
    return false;
  }
}
