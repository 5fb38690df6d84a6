// The longest path or loop, which may leave squares out. Several methods take turns, and share the best so far.

import { automorphismsOf } from "../board/automorphisms.js";
import { nameOf, namesOf } from "../board/names.js";
import { toGame } from "../board/position.js";
import type { Problem, Square } from "../board/types.js";
import { checkEngine } from "../engine/index.js";
import { KnightwiseError } from "../error.js";
import { adjacencyOf } from "../graph/adjacency.js";
import { requireAtMost } from "../graph/graph.js";
import { representative } from "../graph/types.js";
import type { SearchOptions } from "../input/options.js";
import { SEARCH_OPTIONS } from "../input/options.js";
import { compile } from "../instance/instance.js";
import type { Reason } from "../instance/reason.js";
import type { CheckedProblem } from "../problem/check.js";
import { checkProblem } from "../problem/check.js";
import { POSITION_FIELDS, PROBLEM_FIELDS } from "../problem/fields.js";
import type { Signature } from "../problem/signature.js";
import { checkCall, isBlank } from "../problem/signature.js";
import type { Budget } from "../runtime/budget.js";
import { searchBudget, unlessSpent } from "../runtime/budget.js";
import { numberOfSeed, Random } from "../runtime/random.js";
import { byAnnealing } from "../solvers/longest-path/by-annealing.js";
import { byBacktracking } from "../solvers/longest-path/by-backtracking.js";
import { walkOn } from "../solvers/longest-path/by-cycle-merging.js";
import { byLengths } from "../solvers/longest-path/by-lengths.js";
import { bySweep } from "../solvers/longest-path/by-sweep.js";
import { isProven } from "../solvers/longest-path/line.js";
import type { Method, PathQuestion } from "../solvers/longest-path/question.js";
import { Incumbent, together } from "../solvers/longest-path/question.js";
import { isTour } from "../solvers/solver.js";
import { findAny } from "./finders.js";
import { contradictionIn, isBackwards, questionOf } from "./path-question.js";

export interface LongestPath {
  status: "found";
  /** A loop does not have its first square again at the end. */
  squares: Square[];
  /** Whether no path is longer. */
  proven: boolean;
  /** No path has more squares than this. */
  bound: number;
}

export type LongestResult = LongestPath | { status: "impossible"; reason: Reason } | { status: "unknown" };

export interface LongestOptions extends SearchOptions {
  /** No two moves may cross. */
  uncrossed?: boolean | undefined;
  /** Called with the best path so far, whenever that grows or its bound falls. */
  onImprove?: ((best: LongestPath) => void) | undefined;
}

const HONOURED = [...POSITION_FIELDS, "end", "closed"];
const LONGEST_PATH: Signature = {
  name: "longestPath",
  fields: PROBLEM_FIELDS,
  options: [...SEARCH_OPTIONS, "uncrossed", "onImprove"],
};

/** 200x200. A step of the search takes time in proportion to the board. */
const MOST_SQUARES = 40_000;
/** The steps of the first search for a whole tour, and the work of a step for each square. */
const TOUR = { steps: 64, work: 2 };

/** No path is longer than a tour, and the methods that find tours are the quickest. */
function* byTour(problem: CheckedProblem, best: Incumbent, options: SearchOptions, budget: Budget): Method {
  const { vertexCount } = problem.whole;
  for (let steps = TOUR.steps; best.most === vertexCount; steps *= 4) {
    const finding = unlessSpent(() => findAny(compile(problem, budget), options, budget.limitedTo(steps)));
    if (isTour(finding)) best.offer(isBackwards(problem) ? finding.reverse() : finding);
    else if (finding !== "unknown") best.limit(vertexCount - 1);
    yield steps * vertexCount * TOUR.work;
  }
}

function methodsFor(
  problem: CheckedProblem,
  question: PathQuestion,
  best: Incumbent,
  options: SearchOptions,
  budget: Budget,
): Method[] {
  const random = new Random(numberOfSeed(options.seed ?? 0));
  const symmetries = automorphismsOf(problem.grid);
  const firsts = question.graph.vertices().filter((square) => representative(symmetries, square) === square);
  const { graph, lists, end, closed } = question;
  if (!lists.hasCrossings && !closed && end === undefined)
    best.offer(walkOn(adjacencyOf(graph), best.path, random, lists.barred));
  return [
    ...(lists.hasCrossings ? [] : [byTour(problem, best, options, budget)]),
    byBacktracking(question, best, firsts),
    byLengths(question, best, firsts, { options, random, budget }),
    bySweep(question, best, budget.timeoutMs),
    byAnnealing(question, best, random),
  ];
}

function noPath({ grid, opening, end, closed }: CheckedProblem, uncrossed: boolean): Reason {
  const kind = `${uncrossed ? "uncrossed " : ""}${closed ? "loop" : "path"}`;
  const from = opening.length > 0 ? ` from ${nameOf(grid, opening[opening.length - 1])}` : "";
  const to = end === undefined ? "" : ` to ${nameOf(grid, end)}`;
  return { code: "exhausted", message: `a complete search found no ${kind}${from}${to}` };
}

/** The longest path, or with `closed` the longest loop. If time runs out, it is the longest found, with a bound. */
export function longestPath(problem: Problem = {}, options: LongestOptions = {}): LongestResult {
  checkCall(LONGEST_PATH, problem, options);
  checkEngine(options);
  const { uncrossed = false, onImprove } = options;
  const budget = searchBudget(options);
  const game = toGame(problem, undefined, false);
  const refused = PROBLEM_FIELDS.find((key) => !HONOURED.includes(key) && !isBlank(key, problem[key as keyof Problem]));
  if (refused) throw new KnightwiseError("unsupported", `longestPath cannot honour ${refused}; leave it out`);
  const checked = checkProblem(problem, game);
  requireAtMost(MOST_SQUARES, checked.whole, "the longest path");
  const question = questionOf(checked, uncrossed);
  const contradiction = contradictionIn(question);
  if (contradiction) return { status: "impossible", reason: contradiction };

  const best = new Incumbent(question);
  const found = (): LongestPath => {
    const squares = namesOf(checked.grid, isBackwards(checked) ? best.path.toReversed() : best.path);
    return { status: "found", squares, proven: isProven(best), bound: best.most };
  };
  let gap = Infinity;
  const report = (): void => {
    if (best.path.length === 0 || best.most - best.path.length === gap) return;
    gap = best.most - best.path.length;
    onImprove?.(found());
  };
  const methods = methodsFor(checked, question, best, options, budget);
  report();
  for (const _ of together(best, methods)) {
    report();
    if (budget.isSpent()) break;
  }
  if (best.path.length > 0) return found();
  return best.most === 0 ? { status: "impossible", reason: noPath(checked, uncrossed) } : { status: "unknown" };
}
