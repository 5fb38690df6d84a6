// What a solver offers, and the one way in which solvers are chosen. A solver sees only an instance.

import { KnightwiseError } from "../error.js";
import type { Indices } from "../graph/types.js";
import type { SearchOptions } from "../input/options.js";
import type { Instance } from "../instance/instance.js";
import { relaxed } from "../instance/instance.js";
import type { Reason } from "../instance/reason.js";
import type { Budget } from "../runtime/budget.js";
import { listed } from "../words.js";

export interface Solver<Request = unknown> {
  /** The features that the solver handles. It is given no instance with any other, so no rule is ignored by mistake. */
  readonly honours?: readonly string[] | "all";
  /** The solver takes only instances that have this feature. */
  readonly needs?: string;
  /** Whether the solver can only show that there is no tour, so that another must take the instance too. */
  readonly onlyRefutes?: boolean;
  /** Any further limit, such as one of size. */
  fits?(instance: Instance, request: Request): boolean;
}

/** Something to be done with an instance, such as finding or counting. */
export interface Task<Method> {
  readonly name: string;
  /** In order of preference. */
  readonly methods: readonly Method[];
}

export function takes<Request>(solver: Solver<Request>, instance: Instance, request: Request): boolean {
  const { honours, needs } = solver;
  const { features } = instance;
  if (needs && !features.includes(needs)) return false;
  for (const feature of features) if (honours !== "all" && !honours?.includes(feature)) return false;
  return solver.fits?.(instance, request) ?? true;
}

/**
 * The methods that take an instance, the best first. A method is examined only when the caller asks for the next.
 * Throws `unsupported` if no method takes the instance, other than those that only refute.
 */
export function* select<Request, Method extends Solver<Request>>(
  { name, methods }: Task<Method & Solver<Request>>,
  instance: Instance,
  request: Request,
): Generator<Method, void> {
  let isTaken = false;
  for (let at = 0; at < methods.length; at++) {
    if (!takes(methods[at], instance, request)) continue;
    isTaken ||= !methods[at].onlyRefutes;
    yield methods[at];
  }
  if (isTaken) return;
  const fields = instance.features.length > 0 ? ` with ${listed(instance.features)}` : "";
  throw new KnightwiseError("unsupported", `${name} cannot take this board${fields}`);
}

/** A tour; a reason why there is none; "none" after a complete search; or "unknown", which proves nothing. */
export type Finding = Indices | Reason | "none" | "unknown";

export const isTour = (finding: Finding): finding is Indices => ArrayBuffer.isView(finding);

export type Find = (instance: Instance, options: SearchOptions, budget: Budget) => Finding;

export interface Finder extends Solver {
  readonly find: Find;
}

/** Asks each finder that takes the instance in turn, until one gives an answer other than "unknown". */
export function findBy(task: Task<Finder>): Find {
  return (instance, options, budget) => {
    if (instance.contradiction) return instance.contradiction;
    for (const { find } of select(task, instance, undefined)) {
      const finding = find(instance, options, budget);
      if (finding !== "unknown") return finding;
    }
    return "unknown";
  };
}

/** One case may be hard and another easy, so they take turns: `steps` each at first, and more in each round. */
const TURN = { steps: 256, growth: 4 };

/** A tour of any one of some cases, which together have every tour. */
export function findInTurns<Case>(
  cases: readonly Case[],
  budget: Budget,
  find: (one: Case, turn: Budget) => Indices | "none" | "unknown",
  steps = TURN.steps,
): Indices | "none" | "unknown" {
  for (let open = cases; open.length > 0; steps *= TURN.growth) {
    const undecided: Case[] = [];
    for (const one of open) {
      const found = find(one, open.length > 1 ? budget.limitedTo(steps) : budget);
      if (isTour(found) || (found === "unknown" && budget.isSpent())) return found;
      if (found === "unknown") undecided.push(one);
    }
    open = undecided;
  }
  return "none";
}

/** Leaving out a rule only allows more tours, and the methods for no rule are far better at showing that there is none. */
export const withoutRules = (find: Find): Finder => ({
  honours: "all",
  onlyRefutes: true,
  fits: ({ features }) => features.some((feature) => feature !== "symmetry" && feature !== "voltages"),
  find(instance, options, budget) {
    const plain = find(relaxed(instance), options, budget);
    return isTour(plain) ? "unknown" : plain;
  },
});
