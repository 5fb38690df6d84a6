// Runs worms until the tour that they began with is forgotten.
//
// To stop as soon as enough had changed would favour the tours that large changes leave. So a first run only measures how
// many worms are enough, and then as many again are run whatever they do.

import type { Indices } from "../../graph/types.js";
import { Drawing } from "../../instance/drawing.js";
import type { Instance } from "../../instance/instance.js";
import type { Budget } from "../../runtime/budget.js";
import type { Random } from "../../runtime/random.js";
import type { Posed } from "./multigraph.js";
import { USED, Worm } from "./worm.js";

/** The first run replaces each edge about this often, and this many edges at the least. */
const CHANGES = { aVertex: 2, least: 100 };
/** Where a change takes more steps than this, barriers are likely, and it goes on for up to `most` times as long. */
const STIFFNESS = { usual: 3.5, most: 4 };
/** Past this many vertices each of those two precautions shrinks, since one worm or one barrier is a small part of the tour. */
const LARGE = 1000;
/** It ends in any case after this many steps. */
const MOST_STEPS = { aVertex: 200, more: 1_000_000 };
/** Worms of every length get equal time: short ones mix each place, and long ones carry a change across the board. */
const LENGTHS = { shortest: 16, ratio: 8, longestAVertex: 16 };
/** A worm is likely to pinch off from one to many loops: it needs them to pass barriers, but must take them all back in. */
const LOOPS = { fewest: 2, range: 48 };

export class Mixer {
  private readonly posed: Posed;
  private readonly worm: Worm;
  private readonly random: Random;
  private readonly budget: Budget;
  private readonly drawing: Drawing;
  private readonly lengths: number[] = [];
  /** How many worms of each length the first run had, and how many edges they replaced. */
  private readonly counts: number[];
  private readonly changes: number;
  private readonly care: number;

  /** Its tours are written as those of `instance`, which may have more rules than the one that was posed. */
  constructor(instance: Instance, posed: Posed, random: Random, budget: Budget) {
    const worm = new Worm(posed, random);
    const { freeCount } = worm;
    this.posed = posed;
    this.worm = worm;
    this.random = random;
    this.budget = budget;
    this.drawing = new Drawing(instance);
    const longest = freeCount > 0 ? LENGTHS.longestAVertex * Math.max(LENGTHS.shortest, freeCount) : 0;
    for (let length = longest; length >= LENGTHS.shortest; length = Math.floor(length / LENGTHS.ratio))
      this.lengths.push(length);
    this.counts = this.lengths.map(() => 0);

    const steps = this.lengths.map(() => 0);
    this.care = Math.min(1, LARGE / freeCount);
    const wanted = Math.max(CHANGES.least, CHANGES.aVertex * freeCount);
    const stiffness = (): number =>
      Math.min(1 + (STIFFNESS.most - 1) * this.care, Math.max(1, worm.steps / worm.changes / STIFFNESS.usual || 1));
    while (
      freeCount > 0 &&
      worm.changes < wanted * stiffness() &&
      worm.steps < MOST_STEPS.more + MOST_STEPS.aVertex * freeCount
    ) {
      const kind = steps.indexOf(Math.min(...steps));
      steps[kind] += this.run(kind);
      this.counts[kind]++;
    }
    this.changes = worm.changes;
  }

  /** The tour after a run like the first; or after a part of one, which replaces about this many edges. */
  next(changes = Infinity): Indices {
    const { counts, random, worm, drawing } = this;
    const total = counts.reduce((sum, count) => sum + count, 0);
    // One worm more or fewer keeps two tours from merely taking turns.
    for (let left = total && total * Math.min(this.care, changes / this.changes) + random.below(2); left > 0; left--) {
      let [ordinal, kind] = [random.below(total), 0];
      while (ordinal >= counts[kind]) ordinal -= counts[kind++];
      this.run(kind);
    }
    drawing.clear();
    for (let edge = 0; edge < worm.flags.length; edge++)
      if (worm.flags[edge] & USED) for (const [a, b] of this.posed.moves[edge]) drawing.add(a, b);
    return drawing.toTour(random);
  }

  /** Returns its steps. */
  private run(kind: number): number {
    const { worm, random } = this;
    const [length, before, skew] = [this.lengths[kind], worm.steps, random.fraction()];
    worm.run(length, Math.min(1, (LOOPS.fewest * (1 + LOOPS.range * skew * skew * skew * skew)) / length));
    this.budget.tick(worm.steps - before);
    return worm.steps - before;
  }
}
