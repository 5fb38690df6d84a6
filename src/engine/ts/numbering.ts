// The twin of assembly/numbering.ts, which tells the idea. Its domains may have any number of words.

import { lowest, sizeOf, withoutLowest } from "../../graph/bits.js";
import type { Numbering, NumberingGraph, NumberingStart } from "../numbering.js";
import { MOST_NUMBERINGS } from "../numbering.js";
import { ALIVE, DOMAIN, DomainPropagator, END_WORD, FIRST_WORD, FORCED } from "./numbering/propagator.js";
import { firstBit, NARROWED, narrowBySums, stepOf, UNCHANGED } from "./numbering/sums.js";

/** A choice is a vertex with a bit of its domain or, as the complement of its place, one of its edges. */
interface Branch {
  vertex: number;
  choice: number;
  /** The stretch of the line for the case that the choice is wrong. */
  from: number;
  to: number;
  /** Where its changes begin on the trail. */
  changes: number;
}

const RECENCY = 1.02;
const MOST_GAIN = 1e120;

class TsNumbering implements Numbering {
  private readonly graph: NumberingGraph;
  private readonly propagator: DomainPropagator;
  private readonly paths: Uint16Array;
  private readonly weights: Float64Array;
  private readonly branches: Branch[] = [];
  private readonly saved: Int32Array;
  /** Two numbers a change: its place in the records, and the word that the save before had there. */
  private readonly trail: Int32Array;
  private top = 0;
  private readonly guide: Int32Array;
  private gain = 1;
  private start!: NumberingStart;
  private from = Infinity;
  private to = 1;
  private pathsToLearn = 0;

  constructor(graph: NumberingGraph) {
    this.graph = graph;
    this.propagator = new DomainPropagator(graph);
    this.saved = this.propagator.records.slice();
    this.trail = new Int32Array(2 * Math.min(2 * graph.size + 1, 34) * this.saved.length);
    this.guide = new Int32Array(graph.size);
    this.weights = new Float64Array(graph.size).fill(1);
    this.paths = new Uint16Array(MOST_NUMBERINGS * graph.size);
  }

  begin(start: NumberingStart): void {
    const { propagator } = this;
    const { size, words, starts, required } = this.graph;
    this.start = start;
    [this.from, this.to, this.branches.length, this.top] = [0, 1, 0, 0];
    propagator.clearQueue();
    this.pathsToLearn = start.least === 0 && start.limit === Infinity ? 2 : 0;
    if (this.pathsToLearn === 0) this.forget();
    if (start.guide) this.guide.set(start.guide);
    for (let vertex = 0; vertex < size; vertex++) {
      const record = propagator.recordOf(vertex);
      propagator.records[record + ALIVE] = 2 ** (starts[vertex + 1] - starts[vertex]) - 1;
      propagator.records[record + FORCED] = required[vertex];
      for (let word = 0; word < words; word++)
        propagator.records[record + DOMAIN + word] = start.domains[vertex * words + word];
      propagator.records[record + FIRST_WORD] = 0;
      propagator.records[record + END_WORD] = words;
      propagator.enqueue(vertex);
    }
    this.saved.set(propagator.records);
  }

  run(nodes: number, most: number): Uint16Array {
    const { least, limit } = this.start;
    let found = 0;
    for (; nodes > 0 && found < most && this.from < limit; nodes--) {
      if (this.settle() && this.to >= least) {
        if (this.branch()) continue;
        if (this.from >= least) this.write(found++);
      } else if (this.propagator.culprit >= 0 && this.pathsToLearn > 0) this.blame(this.propagator.culprit);
      this.backtrack();
    }
    if (this.from >= limit) this.from = Infinity;
    return this.paths.subarray(0, found * this.graph.size);
  }

  restart(ranks: Int32Array): void {
    const { branches } = this;
    if (branches.length > 0) this.propagator.clearQueue();
    for (let branch = branches.pop(); branch; branch = branches.pop())
      this.restore(branch.changes, branches.length === 0);
    [this.start, this.from, this.to] = [{ ...this.start, ranks }, 0, 1];
  }

  position(): number {
    return this.from;
  }

  private blame(vertex: number): void {
    const { propagator, weights } = this;
    const { starts, targets } = this.graph;
    weights[vertex] += 2 * this.gain;
    for (let rest = propagator.records[propagator.recordOf(vertex) + ALIVE]; rest !== 0; rest = withoutLowest(rest))
      weights[targets[starts[vertex] + lowest(rest)]] += this.gain;
    if (this.start.remembers) this.gain *= RECENCY;
    if (this.gain < MOST_GAIN) return;
    for (let other = 0; other < weights.length; other++) weights[other] = 1 + weights[other] / Math.sqrt(MOST_GAIN);
    this.gain /= Math.sqrt(MOST_GAIN);
  }

  private forget(): void {
    this.weights.fill(1);
    this.gain = 1;
  }

  private settle(): boolean {
    const { propagator } = this;
    let outcome = NARROWED;
    while (outcome === NARROWED && propagator.propagate()) outcome = narrowBySums(propagator);
    propagator.clearQueue();
    return outcome === UNCHANGED;
  }

  private save(): void {
    const { saved, trail } = this;
    const { records, stride } = this.propagator;
    let { top } = this;
    for (let record = 0; record < records.length; record += stride) {
      // Of the domain, only the words that were not zero can have changed.
      const first = record + DOMAIN + saved[record + FIRST_WORD];
      for (
        let at = record, end = record + DOMAIN + saved[record + END_WORD];
        at < end;
        at = at + 1 === record + DOMAIN ? first : at + 1
      ) {
        if (saved[at] === records[at]) continue;
        trail[top++] = at;
        trail[top++] = saved[at];
        saved[at] = records[at];
      }
    }
    this.top = top;
  }

  private restore(changes: number, goesBack = true): void {
    const { saved, trail, top } = this;
    if (goesBack) this.propagator.records.set(saved);
    for (let at = changes; at < top; at += 2) saved[trail[at]] = trail[at + 1];
    this.top = changes;
  }

  private write(ordinal: number): void {
    const { size } = this.graph;
    if (this.pathsToLearn > 0 && --this.pathsToLearn === 0) this.forget();
    for (let vertex = 0; vertex < size; vertex++)
      this.paths[ordinal * size + stepOf(this.propagator, vertex, firstBit(this.propagator, vertex))] = vertex;
  }

  private openEdges(vertex: number): number {
    const { records } = this.propagator;
    const record = this.propagator.recordOf(vertex);
    return records[record + ALIVE] & ~records[record + FORCED];
  }

  /** False if every vertex has its step. */
  private branch(): boolean {
    const { propagator, weights } = this;
    const { records } = propagator;
    const { size } = this.graph;
    const { ranks, remembers } = this.start;
    let best = -1;
    for (let vertex = 0, least = Infinity; vertex < size; vertex++) {
      const steps = propagator.domainSize(vertex);
      const edges = sizeOf(this.openEdges(vertex));
      if (remembers && steps === 1) this.guide[vertex] = stepOf(propagator, vertex, firstBit(propagator, vertex));
      if ((steps | edges) < 2) continue;
      const cost = (((steps + edges) << 16) + ranks[vertex]) / weights[vertex];
      if (cost >= least) continue;
      best = vertex;
      least = cost;
    }
    if (best < 0) return false;
    const steps = propagator.domainSize(best);
    const choice = steps === 1 ? ~this.firstEdge(best) : this.firstStep(best);
    const middle = this.from + (this.to - this.from) / (steps === 1 ? sizeOf(this.openEdges(best)) : steps);
    this.branches.push({ vertex: best, choice, from: middle, to: this.to, changes: this.top });
    this.to = middle;
    this.save();
    if (choice < 0) propagator.forceEdges(best, 1 << ~choice);
    else {
      const domain = propagator.recordOf(best) + DOMAIN;
      records.fill(0, domain, domain + this.graph.words);
      records[domain + (choice >> 5)] = 1 << choice;
      propagator.enqueue(best);
      propagator.enqueueAround(best);
    }
    return true;
  }

  private firstStep(vertex: number): number {
    const bit = this.guide[vertex] >> Number(this.graph.evens > 0);
    const word = this.propagator.records[this.propagator.recordOf(vertex) + DOMAIN + (bit >> 5)];
    return (word >>> bit) & 1 ? bit : firstBit(this.propagator, vertex);
  }

  private firstEdge(vertex: number): number {
    const { propagator, guide } = this;
    const { starts, targets } = this.graph;
    const { ranks } = this.start;
    let [best, least] = [0, Infinity];
    for (let rest = this.openEdges(vertex); rest !== 0; rest = withoutLowest(rest)) {
      const target = targets[starts[vertex] + lowest(rest)];
      const isGuided = Math.abs(guide[target] - guide[vertex]) === 1;
      const cost =
        (isGuided ? 0 : sizeOf(propagator.records[propagator.recordOf(target) + ALIVE]) << 16) + ranks[target];
      if (cost < least) [best, least] = [lowest(rest), cost];
    }
    return best;
  }

  private backtrack(): void {
    const { propagator } = this;
    const branch = this.branches.pop();
    this.from = branch?.from ?? Infinity;
    if (!branch) return;
    const { vertex, choice } = branch;
    this.to = branch.to;
    this.restore(branch.changes);
    propagator.enqueue(vertex);
    if (choice < 0) propagator.removeEdges(vertex, 1 << ~choice);
    else {
      propagator.records[propagator.recordOf(vertex) + DOMAIN + (choice >> 5)] &= ~(1 << choice);
      propagator.enqueueAround(vertex);
    }
  }
}

export const tsNumbering = (graph: NumberingGraph): Numbering => new TsNumbering(graph);
