import type { Indices } from "../../graph/types.js";
import type { Options } from "../../input/options.js";
import type { Instance } from "../../instance/instance.js";
import { relaxed } from "../../instance/instance.js";
import type { Budget } from "../../runtime/budget.js";
import type { Random } from "../../runtime/random.js";
import { memoized } from "../../runtime/remember.js";
import { findAmong } from "../quotient/find.js";
import { repeatTest } from "../quotient/list.js";
import type { Quotient } from "../quotient/quotient.js";
import type { Find, Finding } from "../solver.js";
import { isTour } from "../solver.js";
import type { Axis } from "./axes.js";
import { axesOf } from "./axes.js";
import { Mixer } from "./mixer.js";
import { poseFolded, posePlain } from "./multigraph.js";

/** Each call gives a well-mixed tour; or, with `changes`, the last tour with about that many edges replaced. */
export type Walk = (changes?: number) => Indices;

const plainOf = /* @__PURE__ */ memoized((instance: Instance) =>
  instance.rules.every(({ field }) => field === "symmetry")
    ? instance
    : relaxed(instance, ({ field }) => field === "symmetry"),
);

const knownAxes = /* @__PURE__ */ new WeakMap<Instance, Axis[]>();

/**
 * Walks among the tours of an instance, heeding no rule but its symmetry. The instance must have a tour. The walk
 * starts from one that `find` gives, or from `known` if there is no symmetry. Throws `timeout` once the budget is
 * spent.
 */
export function walkOf(
  instance: Instance,
  find: Find,
  { engine }: Options,
  random: Random,
  budget: Budget,
  known?: Indices,
): Walk {
  const plain = plainOf(instance);
  function orTimeout(finding: Finding): Indices {
    if (!isTour(finding)) budget.check();
    return finding as Indices;
  }
  if (!plain.features.includes("symmetry")) {
    const first = known ?? orTimeout(find(plain, { engine, seed: random.next() }, budget));
    const mixer = new Mixer(instance, posePlain(plain, first), random, budget);
    return (changes) => mixer.next(changes);
  }

  // Only a proof drops an axis. If a search runs out of time instead, the check below throws.
  const hasTour = (quotients: Quotient[]): boolean => isTour(findAmong(quotients, find, { engine }, budget));
  const axes = knownAxes.get(plain) ?? axesOf(plain, hasTour, budget);
  budget.check();
  knownAxes.set(plain, axes);
  const mixerOf = memoized(({ quotients }: Axis): Mixer => {
    const first = orTimeout(findAmong(random.shuffled(quotients), find, { engine, seed: random.next() }, budget));
    return new Mixer(instance, poseFolded(plain, quotients[0].orbits, first), random, budget);
  });
  return (changes) => {
    for (;;) {
      const axis = axes[Number(random.fraction() >= axes[0].share)];
      const tour = mixerOf(axis).next(changes);
      // A tour with both symmetries would otherwise come twice as often.
      if (axis === axes[0] || !repeatTest(plain, axis.group)?.(tour, 0)) return tour;
    }
  };
}
