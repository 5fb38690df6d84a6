// Makes a puzzle from a random tour. Every square begins as a clue, and clues are dropped in random order, each only if
// the rest still force it. So the solution is proved unique at every stage, and time may run out at any.

import { shapeOf } from "../board/grid.js";
import { namesOf } from "../board/names.js";
import type { Problem } from "../board/types.js";
import { checkEngine } from "../engine/index.js";
import { requireAtMost } from "../graph/graph.js";
import type { Indices } from "../graph/types.js";
import { oneOf } from "../input/allowed.js";
import { SEARCH_OPTIONS } from "../input/options.js";
import type { Demands } from "../instance/demands.js";
import { ignoresStart } from "../instance/demands.js";
import { compile } from "../instance/instance.js";
import { gridIn, toInstance } from "../problem/check.js";
import { PROBLEM_FIELDS } from "../problem/fields.js";
import type { Signature } from "../problem/signature.js";
import { checkCall, isBlank } from "../problem/signature.js";
import type { Clue } from "../rules/clues/clues.js";
import { cluesOf, givensOf, namedClues, refusePennies, sortedClues } from "../rules/clues/clues.js";
import { withClues } from "../rules/clues/rule.js";
import { Budget, searchBudget, unlessSpent } from "../runtime/budget.js";
import { Random } from "../runtime/random.js";
import { MOST_NUMBERED } from "../solvers/numbering/search.js";
import { isTour } from "../solvers/solver.js";
import { solve } from "../tours/find.js";
import { findAny } from "../tours/finders.js";
import { findRandom } from "../tours/mixers.js";
import { tourMaker } from "../tours/tour.js";
import { anotherTour } from "./another-tour.js";
import { Deducer, isHarder } from "./deduce.js";
import { routeOf } from "./make-waypoints.js";
import type { Difficulty, PuzzleOptions, PuzzleResult } from "./types.js";
import { DIFFICULTIES, levelAskedBy } from "./types.js";

const MAKE_PUZZLE: Signature = {
  name: "makePuzzle",
  fields: PROBLEM_FIELDS,
  options: [...SEARCH_OPTIONS, "numbers"],
  narrows: { difficulty: /* @__PURE__ */ oneOf(...DIFFICULTIES) },
};

/** A small board may have no puzzle of the level that is asked for. */
const MOST_TOURS_TRIED = 40;
/** The rest of the time is kept for making a hard puzzle instead. */
const EXPERT_SHARE = 0.75;

interface Draft {
  readonly tour: Indices;
  /** Those that are added to the problem's own. */
  readonly clues: readonly Clue[];
  readonly difficulty: Difficulty;
}

class Maker {
  private readonly demands: Demands;
  private readonly options: PuzzleOptions;
  private readonly random: Random;
  private readonly budget: Budget;
  private readonly deducer: Deducer;
  private readonly givens: readonly Clue[];

  constructor(demands: Demands, options: PuzzleOptions, random: Random, budget: Budget) {
    this.demands = demands;
    this.options = options;
    this.random = random;
    this.budget = budget;
    this.deducer = new Deducer(demands);
    this.givens = givensOf(demands);
  }

  draft(found: Indices, wanted: Difficulty): Draft {
    const { demands, random, budget, givens } = this;
    // A loop may be numbered from any square, unless the problem says.
    const shift = demands.closed && givens.length === 0 && ignoresStart(demands) ? random.below(found.length) : 0;
    const tour = found.map((_, place) => found[(place + shift) % found.length]);
    const given = new Set(givens.map(({ place }) => place));
    const all = Array.from(tour, (square, place) => ({ square, place })).filter(({ place }) => !given.has(place));
    let clues = this.thinned(random.shuffled(all), "easy", new Budget());
    if (wanted !== "easy") clues = this.thinned(clues, "medium", budget);
    const fewest = wanted === "expert" ? this.minimal(clues, tour, budget.shareOfRest(EXPERT_SHARE)) : undefined;
    const difficulty = fewest && this.levelOf(fewest, budget);
    if (fewest && difficulty && difficulty !== "unknown") return { tour, clues: fewest, difficulty };

    const plain = { tour, clues, difficulty: this.levelOf(clues, new Budget()) as Difficulty };
    if (!isHarder(wanted, "medium")) return plain;
    const fewer = this.thinned(clues, "hard", budget.shareOfRest(EXPERT_SHARE));
    // A trial's limit on length can, rarely, make it fail with more numbers where it worked with fewer.
    const level = this.levelOf(fewer, budget);
    return level === "unknown" || level === "expert" ? plain : { tour, clues: fewer, difficulty: level };
  }

  private levelOf(clues: readonly Clue[], budget: Budget): Difficulty | "unknown" {
    return unlessSpent(() => this.deducer.levelOf(this.givens.concat(clues), budget));
  }

  /** Drops each clue that deductions of this level can write again. The 1 stays, as a place to begin. */
  private thinned(clues: readonly Clue[], level: Difficulty, budget: Budget): readonly Clue[] {
    let kept = clues;
    for (const clue of clues) {
      if (budget.isSpent()) break;
      if (clue.place === 0) continue;
      const others = kept.filter((other) => other !== clue);
      if (unlessSpent(() => this.deducer.derives(this.givens.concat(others), level, budget, clue.place)) === true)
        kept = others;
    }
    return kept;
  }

  /** Drops each clue without which a complete search finds no other tour. Undefined if time runs out. */
  private minimal(clues: readonly Clue[], guide: Indices, budget: Budget): readonly Clue[] | undefined {
    const { demands, options, givens } = this;
    let kept = clues;
    for (const barred of clues) {
      const others = kept.filter((other) => other !== barred);
      if (others.length + givens.length === 0) return guide.length > 1 ? kept : others;
      const instance = compile(withClues(demands, sortedClues(cluesOf(demands).concat(others))));
      const second = anotherTour(instance, guide, options, budget, barred);
      if (second === "unknown" || budget.isSpent()) return undefined;
      if (second === "none") kept = others;
    }
    return kept;
  }
}

/** Adds clues or waypoints to a problem until it has one solution. Without a seed it differs from call to call. */
export function makePuzzle(problem: Problem = {}, options: PuzzleOptions = {}): PuzzleResult {
  checkCall(MAKE_PUZZLE, problem, options);
  checkEngine(options);
  const instance = toInstance(problem);
  const grid = gridIn(instance);
  requireAtMost(MOST_NUMBERED, instance.whole, "a puzzle");
  refusePennies(problem);
  const { numbers, engine } = options;
  const wanted = levelAskedBy(options);
  const budget = searchBudget(options);
  const random = new Random(options.seed);
  // Magic tours are too rare to be mixed, and a puzzle needs only some tour that the seed picks.
  const find = instance.features.includes("magic") ? findAny : findRandom;
  const first = solve(instance, { ...options, seed: random.next() }, budget, find);
  if (first.status !== "found") return first;

  const given = PROBLEM_FIELDS.map((field) => [field, problem[field as keyof Problem]] as const).filter(
    ([field, value]) => value === false || !isBlank(field, value),
  );
  const fields: Problem = { ...shapeOf(grid), ...structuredClone(Object.fromEntries(given)) };
  if (numbers === "through") {
    const route = unlessSpent(() => routeOf(instance, first.tour.indices, wanted, options, random, budget));
    if (route === "unknown") return { status: "unknown" };
    const through = namesOf(grid, route.waypoints);
    const puzzle = { ...fields, start: through[0], end: through.at(-1), through };
    return { status: "found", tour: first.tour, puzzle, difficulty: route.difficulty };
  }
  // A loop starts on its first waypoint only while it has no clue, so the puzzle must say so.
  if (problem.closed && problem.through?.length && instance.opening.length > 0)
    fields.start = instance.whole.nameOf(instance.opening[0]);

  const maker = new Maker(instance, options, random, budget);
  let best = maker.draft(first.tour.indices, wanted);
  for (let tried = 1; best.difficulty !== wanted && tried < MOST_TOURS_TRIED && !budget.isSpent(); tried++) {
    const tour = find(instance, { engine, seed: random.next() }, budget);
    const draft = isTour(tour) ? maker.draft(tour, wanted) : best;
    if (isHarder(draft.difficulty, best.difficulty)) best = draft;
  }
  const clues = { ...problem.clues, ...namedClues(instance.whole, sortedClues(best.clues)) };
  const puzzle = { ...fields, clues };
  return { status: "found", tour: tourMaker(grid)(best.tour), puzzle, difficulty: best.difficulty };
}
