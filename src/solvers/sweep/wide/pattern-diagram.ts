// The patterns that one bucket passes through in one stage, and the arcs between them. States are not looked at here.

import { moveOf, NONE, stopsOf } from "../../../engine/pairings.js";
import { SLICE_STATES } from "../executor.js";
import { Layer } from "../layer.js";
import { digitOf, FULL, flip, isWithinBounds, NO_SLOT, PatternStep, PORT, portsOf, rankOf } from "./patterns.js";
import type { WideStage, WideStep } from "./plan.js";

export const NO_ARC = -1;
/** An arc's words: its source pattern, its choice, and the next arc into the same pattern. */
export const [SOURCE, CHOICE, NEXT, ARC_WORDS] = [0, 1, 2, 3];

/** The patterns after one step, with the arcs that lead to them. */
export class PatternLevel {
  readonly step: PatternStep;
  readonly sources: Layer;
  readonly patterns: Layer;
  /** For each pattern, its first arc. A pattern that cannot be finished has none. */
  firstArcs = new Int32Array(0);
  arcs = new Int32Array(0);
  private used = 0;
  private readonly bounds: WideStep;
  private readonly stage: WideStage;

  constructor(step: WideStep, stage: WideStage, sources: Layer) {
    this.step = new PatternStep(step, stage.dummy);
    this.bounds = step;
    this.stage = stage;
    this.sources = sources;
    this.patterns = new Layer(sources.keyWords, sources.count);
  }

  /** Follows the choices of a slice of the sources. */
  expand(from: number, isFirst: boolean): void {
    const { step, sources, patterns, bounds } = this;
    const { records, keyWords } = sources;
    const { own, firsts } = step;
    const to = Math.min(sources.count, from + SLICE_STATES);
    const pattern = new Uint32Array(keyWords);
    for (let source = from, at = from * keyWords; source < to; source++, at += keyWords) {
      const digit = digitOf(records, at, own);
      const edges = digit === FULL ? 0 : 2 - digit;
      if (edges === 2 && !isFirst && portsOf(this.stage, records, at) === 0) continue;
      for (let choice = firsts[edges]; choice < firsts[edges + 1]; choice++) {
        for (let word = 0; word < keyWords; word++) pattern[word] = records[at + word];
        flip(pattern, own, digit);
        if (!step.make(pattern, choice) || !isWithinBounds(pattern, bounds)) continue;
        const known = patterns.count;
        const target = patterns.add(pattern);
        if (this.used === this.arcs.length) this.grow();
        const { arcs, firstArcs, used } = this;
        arcs[used + SOURCE] = source;
        arcs[used + CHOICE] = choice;
        arcs[used + NEXT] = target === known ? NO_ARC : firstArcs[target];
        firstArcs[target] = used;
        this.used += ARC_WORDS;
      }
    }
  }

  /** Drops the patterns that are not marked, and marks the sources that lead to the others. */
  trim(marks: Uint8Array): Uint8Array {
    const { firstArcs, arcs } = this;
    const earlier = new Uint8Array(this.sources.count);
    for (let target = 0; target < marks.length; target++) {
      if (!marks[target]) firstArcs[target] = NO_ARC;
      for (let arc = firstArcs[target]; arc !== NO_ARC; arc = arcs[arc + NEXT]) earlier[arcs[arc + SOURCE]] = 1;
    }
    return earlier;
  }

  /** What an arc does to pairings. The link runs between the two slots that gain an edge, or from the own slot to one. */
  moveOf(arc: number, target: number): number {
    const { step, sources, patterns, arcs } = this;
    const before = arcs[arc + SOURCE] * sources.keyWords;
    const after = target * sources.keyWords;
    const one = step.slots[2 * arcs[arc + CHOICE]];
    const other = step.slots[2 * arcs[arc + CHOICE] + 1];
    if (one === NO_SLOT) return STAYS;
    const oneIsIn = digitOf(patterns.records, after, one) === PORT;
    const otherIsIn = other !== NO_SLOT && digitOf(patterns.records, after, other) === PORT;
    const a = oneIsIn ? rankOf(patterns.records, after, one) : rankOf(sources.records, before, one);
    const b = otherIsIn
      ? rankOf(patterns.records, after, other)
      : rankOf(sources.records, before, other === NO_SLOT ? step.own : other);
    if (oneIsIn !== otherIsIn) return oneIsIn ? moveOf(b, NONE, a, NONE) : moveOf(a, NONE, b, NONE);
    return oneIsIn
      ? moveOf(NONE, NONE, Math.min(a, b), Math.max(a, b))
      : moveOf(Math.min(a, b), Math.max(a, b), NONE, NONE);
  }

  /** The terminals that an arc's link meets. New ports come in the order of their slots, as in `moveOf`. */
  stopsOf(arc: number, target: number): number {
    const { step, patterns } = this;
    const { labels } = this.bounds;
    if (!labels) return 0;
    const choice = this.arcs[arc + CHOICE];
    const { places } = step.choices[choice];
    const { slots } = step;
    let stops = 0;
    for (let side = 0, lastSlot = NO_SLOT; side < places.length; side++) {
      const slot = slots[2 * choice + side];
      if (digitOf(patterns.records, target * patterns.keyWords, slot) !== PORT) continue;
      const label = labels[1 + places[side]];
      stops = lastSlot === NO_SLOT || slot < lastSlot ? stopsOf(label, stops, 0) : stopsOf(stops, label, 0);
      lastSlot = slot;
    }
    return stops | stopsOf(0, 0, places.length === 2 ? labels[0] : 0);
  }

  private grow(): void {
    const room = Math.max(2 * this.firstArcs.length, 2 * this.sources.count);
    const [firstArcs, arcs] = [new Int32Array(room), new Int32Array(ARC_WORDS * room)];
    firstArcs.set(this.firstArcs);
    arcs.set(this.arcs);
    [this.firstArcs, this.arcs] = [firstArcs, arcs];
  }
}

/** The move that lays no link. */
export const STAYS = /* @__PURE__ */ moveOf(NONE, NONE, NONE, NONE);

/** A level for each step of a stage. If `feasible` is given, only the arcs that lead to its patterns are kept. */
export function* patternDiagramOf(
  stage: WideStage,
  first: Layer,
  feasible: Int32Array | undefined,
): Generator<void, PatternLevel[]> {
  const levels: PatternLevel[] = [];
  let patterns = first;
  for (const step of stage.steps) {
    const level = new PatternLevel(step, stage, patterns);
    for (let from = 0; from < patterns.count; from += SLICE_STATES) {
      level.expand(from, stage.isFirst && levels.length === 0);
      yield;
    }
    levels.push(level);
    patterns = level.patterns;
  }
  if (!feasible) return levels;
  const words = new Uint32Array(feasible.buffer, feasible.byteOffset, feasible.length);
  const marks = new Uint8Array(patterns.count);
  for (let at = 0; at < words.length; at += patterns.keyWords) {
    const pattern = patterns.find(words, at);
    if (pattern >= 0) marks[pattern] = 1;
  }
  levels.reduceRight((later: Uint8Array, level) => level.trim(later), marks);
  return levels;
}
