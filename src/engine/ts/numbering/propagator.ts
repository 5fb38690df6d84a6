// Narrows the vertices' domains until nothing more follows. assembly/numbering/propagator.ts tells the rules.

import { lowest, sizeOf, withoutLowest } from "../../../graph/bits.js";
import type { NumberingGraph } from "../../numbering.js";

// A vertex's record: the edges that it may still use, those that it must, the words of its domain that may not be zero
// (from the first up to the end), and its domain.
export const ALIVE = 0;
export const FORCED = 1;
export const FIRST_WORD = 2;
export const END_WORD = 3;
export const DOMAIN = 4;

const QUEUE_MASK = 4095;

export class DomainPropagator {
  readonly graph: NumberingGraph;
  readonly stride: number;
  readonly records: Int32Array;
  /** The vertex at which the last propagation failed, if it was at one; or -1. */
  culprit = -1;
  private readonly queue = new Int32Array(QUEUE_MASK + 1);
  private readonly isQueued: Uint8Array;
  private readonly contested: Int32Array;
  private readonly lone: Int32Array;
  private readonly taken: Int32Array;
  private head = 0;
  private tail = 0;
  private readonly lastBit: number;
  private readonly isLastEven: boolean;

  constructor(graph: NumberingGraph) {
    const { size, evens, words } = graph;
    this.graph = graph;
    this.stride = DOMAIN + words;
    this.records = new Int32Array(size * this.stride);
    this.contested = new Int32Array(words);
    this.lone = new Int32Array(words);
    this.taken = new Int32Array(words);
    this.isQueued = new Uint8Array(size);
    this.lastBit = evens > 0 ? (size - 1) >> 1 : size - 1;
    this.isLastEven = evens > 0 && size % 2 === 1;
  }

  recordOf(vertex: number): number {
    return vertex * this.stride;
  }

  domainSize(vertex: number): number {
    const { records } = this;
    let size = 0;
    const record = this.recordOf(vertex);
    for (let word = records[record + FIRST_WORD]; word < records[record + END_WORD]; word++)
      size += sizeOf(records[record + DOMAIN + word]);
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
    this.clearQueue();
    return holds;
  }

  clearQueue(): void {
    while (this.head !== this.tail) this.isQueued[this.queue[this.head++ & QUEUE_MASK]] = 0;
    this.head = this.tail = 0;
  }

  private revise(vertex: number): boolean {
    const { records, stride, lastBit } = this;
    const { evens, words, starts, targets, directions } = this.graph;
    const record = vertex * stride;
    const entries = directions ? directions[2 * vertex] : -1;
    const exits = directions ? directions[2 * vertex + 1] : -1;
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
    let lost = 0;
    let firstLeft = words;
    let endLeft = 0;
    for (let word = records[record + FIRST_WORD], end = records[record + END_WORD]; word < end; word++) {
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
        const at = targets[firstEdge + 31 - Math.clz32(edge)] * stride + DOMAIN + word;
        let asBefore = records[at] << up;
        let asAfter = records[at] >>> down;
        if (word > 0) asBefore |= (records[at - 1] >>> 31) & up;
        if (word + 1 < words) asAfter |= (records[at + 1] & down) << 31;
        asBefore &= entries & edge ? domain : 0;
        asAfter &= exits & edge ? domain : 0;
        before |= edge & ((asBefore | -asBefore) >> 31);
        after |= edge & ((asAfter | -asAfter) >> 31);
        const paired = (asBefore & anyAfter) | (asAfter & anyBefore);
        both = isForced ? paired : both | paired;
        anyBefore = isForced ? asBefore : anyBefore | asBefore;
        anyAfter = isForced ? asAfter : anyAfter | asAfter;
      }
      records[record + DOMAIN + word] = both;
      if (both !== 0) {
        if (endLeft === 0) firstLeft = word;
        endLeft = word + 1;
      }
      lost |= both ^ domain;
      mayBeFirst |= both & first;
      mayBeLast |= both & last;
    }
    if (endLeft === 0) return false;
    records[record + FIRST_WORD] = firstLeft;
    records[record + END_WORD] = endLeft;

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
    // Until the sets are complete, `lone` has the steps that some vertex can take, and `contested` those that two can.
    const { records, stride, contested, lone, taken } = this;
    const { words } = this.graph;
    for (let word = 0; word < words; word++) contested[word] = lone[word] = taken[word] = 0;
    for (let record = from * stride; record < to * stride; record += stride) {
      const first = records[record + FIRST_WORD];
      const end = records[record + END_WORD];
      for (let word = first; word < end; word++) {
        const domain = records[record + DOMAIN + word];
        contested[word] |= lone[word] & domain;
        lone[word] |= domain;
        if (domain === 0 || withoutLowest(domain) !== 0 || (end > first + 1 && this.domainSize(record / stride) > 1))
          continue;
        if ((taken[word] & domain) !== 0) return false;
        taken[word] |= domain;
      }
    }
    let steps = 0;
    let any = 0;
    for (let word = 0; word < words; word++) {
      steps += sizeOf(lone[word]);
      lone[word] &= ~contested[word] & ~taken[word];
      contested[word] &= taken[word];
      any |= contested[word] | lone[word];
    }
    if (steps < to - from) return false;

    for (let vertex = from, at = from * stride + DOMAIN; any !== 0 && vertex < to; vertex++, at += stride) {
      const first = records[at - DOMAIN + FIRST_WORD];
      const end = records[at - DOMAIN + END_WORD];
      let touched = 0;
      for (let word = first; word < end; word++) touched |= records[at + word] & (contested[word] | lone[word]);
      if (touched === 0 || this.domainSize(vertex) === 1) continue;
      let own = 0;
      for (let word = first; word < end; word++) own += sizeOf(records[at + word] & lone[word]);
      if (own > 1) return false;
      for (let word = first; word < end; word++) records[at + word] &= own > 0 ? lone[word] : ~contested[word];
      this.enqueue(vertex);
      this.enqueueAround(vertex);
    }
    return true;
  }
}
