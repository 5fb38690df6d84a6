// Makes a random tour from any tour, by running worms (worm.ts) until the first tour is forgotten.
//
// Stopping as soon as enough edges had changed would favour the tours that large changes lead to. So a first run only
// measures how many worms are enough. A second run then has that many worms, whatever they do.

import type { Indices } from "../../graph/types.js";
import { Drawing } from "../../instance/drawing.js";
import type { Instance } from "../../instance/instance.js";
import type { Budget } from "../../runtime/budget.js";
import type { Random } from "../../runtime/random.js";
import type { Posed } from "./multigraph.js";
import { USED, Worm } from "./worm.js";

/** The first run replaces `aVertex` edges for each vertex that is free to change, and at least `least` edges. */
const CHANGES = { aVertex: 2, least: 100 };
/**
 * If replacing an edge takes more than `usual` steps, the graph probably has barriers that worms seldom cross. The
 * first run then replaces up to `most` times as many edges.
 */
const STIFFNESS = { usual: 3.5, most: 4 };
/**
 * Past this many vertices, the second run and the allowance for barriers both shrink, since one worm or one barrier
 * then affects only a small part of the tour.
 */
const LARGE = 1000;
/** The first run ends in any case after this many steps. */
const MOST_STEPS = { aVertex: 200, more: 1_000_000 };
/** Worms of every length get equal time: short ones mix each place, and long ones carry a change across the board. */
const LENGTHS = { shortest: 16, ratio: 8, longestAVertex: 16 };
/**
 * Sets each worm's weight for loops, so that it is likely to pinch off from one loop to dozens. A worm needs loops to
 * pass barriers, but must take them all back in.
 */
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

  /** Makes the first run. Tours are written as tours of `instance`, which may have rules that `posed` ignores. */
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

  /** The tour after another run; or, given `changes`, after enough of a run to replace about that many edges. */
  next(changes = Infinity): Indices {
    const { counts, random, worm, drawing } = this;
    const total = counts.reduce((sum, count) => sum + count, 0);
    // A random extra worm keeps the chain from merely alternating between two tours.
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

  /** Runs a worm of at most `lengths[kind]` steps, and returns how many it made. */
  private run(kind: number): number {
    const { worm, random } = this;
    const [length, before, skew] = [this.lengths[kind], worm.steps, random.fraction()];
    worm.run(length, Math.min(1, (LOOPS.fewest * (1 + LOOPS.range * skew * skew * skew * skew)) / length));
    this.budget.tick(worm.steps - before);
    return worm.steps - before;
  }
}
