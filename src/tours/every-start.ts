import { newIndices, squareCount } from "../board/grid.js";
import { nameOf } from "../board/names.js";
import type { Indices, Problem, Square } from "../board/types.js";
import { checkEngine } from "../engine/index.js";
import { KnightwiseError } from "../error.js";
import { PROBLEM_FIELDS } from "../input/fields.js";
import type { SearchOptions } from "../input/options.js";
import { SEARCH_OPTIONS } from "../input/options.js";
import type { Signature } from "../input/signature.js";
import { checkCall } from "../input/signature.js";
import { hasMoveConstraints } from "../problem/check.js";
import type { Instance } from "../problem/instance.js";
import { compile, startingOn, startsOf, toInstance } from "../problem/instance.js";
import { searchBudget } from "../runtime/budget.js";
import { plainReason } from "../solvers/certificates/certify.js";
import { isKnownToHaveTour } from "../solvers/construction/construct.js";
import { isTour } from "../solvers/solver.js";
import { grouped } from "../words.js";
import { findAny } from "./choose.js";
import type { FindResult } from "./find.js";
import { solve } from "./find.js";
import { tourMaker } from "./tour.js";

export type StartResult = { start: Square } & FindResult;
export type StartVerdict = { start: Square } & ({ status: "found" } | Exclude<FindResult, { status: "found" }>);

/** Past these, the rows alone would take most of a gigabyte. */
const MOST_ROWS = { withTours: 16_384, without: 4_000_000 };

function requireRoom({ problem: { grid, opening } }: Instance, wantsTours: boolean): void {
  const most = wantsTours ? MOST_ROWS.withTours : MOST_ROWS.without;
  if (opening.length > 0 || squareCount(grid) <= most) return;
  const advice = wantsTours ? "; ask for verdicts alone, with `tours: false`" : "";
  const limit = `${wantsTours ? "a tour from" : "a verdict on"} every start takes at most ${grouped(most)} squares`;
  throw new KnightwiseError("too-large", `${limit}, and this board has ${squareCount(grid)}${advice}`);
}

const SOLVE_EVERY_START: Signature = {
  name: "solveEveryStart",
  fields: PROBLEM_FIELDS,
  options: [...SEARCH_OPTIONS, "tours"],
};

/** The cycle from one of its squares on. Unless it is closed it loses its last move, so that must not be a required one. */
function enteredAt({ problem: { grid, closed, required } }: Instance, cycle: Indices, start: number): Indices {
  const indices = newIndices(grid, cycle.length);
  for (let at = 0, from = cycle.indexOf(start); at < cycle.length; at++) {
    indices[at] = cycle[from];
    if (++from === cycle.length) from = 0;
  }
  if (!closed && required.has(start, indices[cycle.length - 1])) indices.subarray(1).reverse();
  return indices;
}

/** A row for each square that is not a hole, in index order; only one, if the problem fixes the start. */
export function solveEveryStart(
  problem?: Problem,
  options?: SearchOptions & { tours?: true | undefined },
): StartResult[];
export function solveEveryStart(
  problem: Problem | undefined,
  options: SearchOptions & { tours?: boolean | undefined },
): StartVerdict[];
export function solveEveryStart(
  problem: Problem = {},
  options: SearchOptions & { tours?: boolean | undefined } = {},
): StartVerdict[] {
  checkCall(SOLVE_EVERY_START, problem, options);
  checkEngine(options);
  const instance = toInstance(problem);
  const { grid, opening, end, closed, required, clues, symmetry } = instance.problem;
  const wantsTours = options.tours !== false;
  requireRoom(instance, wantsTours);
  const makeTour = tourMaker(grid);
  const budget = searchBudget(options);
  // One cycle, entered at each square in turn, serves them all.
  const isFree =
    opening.length + clues.length === 0 && end === undefined && (closed || !symmetry) && !instance.contradiction;
  const cycle = isFree
    ? findAny(compile({ ...instance.problem, closed: true }, instance.graph), options, budget)
    : "none";
  // And one proof that there is no tour at all.
  const hasObstacles = grid.holes.size > 0 || clues.length > 0 || symmetry || hasMoveConstraints(instance.problem);
  const whole = !isTour(cycle) && opening.length === 0 && hasObstacles && solve(instance, options);

  return startsOf(instance).map((square): StartResult | StartVerdict => {
    const start = nameOf(grid, square);
    if (isTour(cycle) && (closed || required.at(square).length < 2)) {
      return wantsTours
        ? { start, status: "found", tour: makeTour(enteredAt(instance, cycle, square)) }
        : { start, status: "found" };
    }
    if (whole && whole.status === "impossible") return { start, ...whole };
    const own = startingOn(instance, square);
    const reason = plainReason(own);
    if (reason) return { start, status: "impossible", reason };
    if (!wantsTours && isKnownToHaveTour(own)) return { start, status: "found" };
    const result = solve(own, options);
    return !wantsTours && result.status === "found" ? { start, status: "found" } : { start, ...result };
  });
}
