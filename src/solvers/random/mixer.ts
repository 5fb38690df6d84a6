import type { Indices } from "../../graph/types.js";
import { Drawing } from "../../instance/drawing.js";
import type { Instance } from "../../instance/instance.js";
import type { Budget } from "../../runtime/budget.js";
import type { Random } from "../../runtime/random.js";
import type { Posed } from "./multigraph.js";
import { USED, Worm } from "./worm.js";

const E = (name: string, usual: number): number => Number(process.env[name] ?? usual);
const [CHANGES, LEAST, LAMBDA, LONG, SHORTEST, RATIO] = [
  E("CHANGES", 2),
  E("LEAST", 100),
  E("LAMBDA", 8),
  E("LONG", 8),
  E("SHORTEST", 16),
  E("RATIO", 8),
];

export class Mixer {
  private readonly posed: Posed;
  readonly worm: Worm;
  private readonly random: Random;
  private readonly budget: Budget;
  private readonly drawing: Drawing;
  private readonly scales: number[] = [];
  private counts: number[] = [];

  constructor(instance: Instance, posed: Posed, random: Random, budget: Budget) {
    this.posed = posed;
    this.worm = new Worm(posed, random);
    this.random = random;
    this.budget = budget;
    this.drawing = new Drawing(instance);
    const { worm, scales } = this;
    if (worm.freeCount === 0) return;
    for (let most = LONG * Math.max(32, worm.freeCount); most >= SHORTEST; most = Math.floor(most / RATIO))
      scales.push(most);
    this.counts = scales.map(() => 0);
    const spent = scales.map(() => 0);
    while (worm.changes < Math.max(LEAST, CHANGES * worm.freeCount) && worm.steps < 1e6 + 200 * worm.freeCount) {
      const scale = spent.indexOf(Math.min(...spent));
      const before = worm.steps;
      this.runOne(scale);
      spent[scale] += worm.steps - before;
      this.counts[scale]++;
    }
  }

  next(share = 1): Indices {
    const { counts, random, worm, drawing } = this;
    const total = counts.reduce((sum, count) => sum + count, 0);
    for (let left = share * total; left > 0; left--) {
      let [ordinal, scale] = [random.fraction() * total, 0];
      while (ordinal >= counts[scale]) ordinal -= counts[scale++];
      this.runOne(scale);
    }
    drawing.clear();
    for (let edge = 0; edge < worm.flags.length; edge++)
      if (worm.flags[edge] & USED) for (const [a, b] of this.posed.moves[edge]) drawing.add(a, b);
    (globalThis as any).steps = ((globalThis as any).steps ?? 0) + worm.steps;
    return drawing.toTour(random);
  }

  private runOne(scale: number): void {
    const most = this.scales[scale];
    this.worm.run(most, Math.min(1, ((LAMBDA / most) * 16 ** this.random.fraction()) / 4));
    this.budget.tick(16);
  }
}
