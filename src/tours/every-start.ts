import type { Problem, Square } from "../board/types.js";
import { checkEngine } from "../engine/index.js";
import { KnightwiseError } from "../error.js";
import type { Indices } from "../graph/types.js";
import type { SearchOptions } from "../input/options.js";
import { SEARCH_OPTIONS } from "../input/options.js";
import { hasMoveConstraints, ignoresStart } from "../instance/demands.js";
import type { Instance } from "../instance/instance.js";
import { compile, hasEveryStart, startingOn, startsOf } from "../instance/instance.js";
import { gridIn, toInstance } from "../problem/check.js";
import { PROBLEM_FIELDS } from "../problem/fields.js";
import type { Signature } from "../problem/signature.js";
import { checkCall } from "../problem/signature.js";
import { searchBudget } from "../runtime/budget.js";
import { plainReason } from "../solvers/certificates/certify.js";
import { isKnownToHaveTour } from "../solvers/construction/construct.js";
import { isTour } from "../solvers/solver.js";
import { grouped } from "../words.js";
import type { FindResult } from "./find.js";
import { solve } from "./find.js";
import { findAny } from "./finders.js";
import { tourMaker } from "./tour.js";

export type StartResult = { start: Square } & FindResult;
export type StartVerdict = { start: Square } & ({ status: "found" } | Exclude<FindResult, { status: "found" }>);

/** Past these, the rows alone would take most of a gigabyte. */
const MOST_ROWS = { withTours: 16_384, without: 4_000_000 };

function requireRoom({ whole, opening }: Instance, wantsTours: boolean): void {
  const most = wantsTours ? MOST_ROWS.withTours : MOST_ROWS.without;
  if (opening.length > 0 || whole.vertexCount <= most) return;
  const advice = wantsTours ? "; ask for verdicts alone, with `tours: false`" : "";
  const limit = `${wantsTours ? "a tour from" : "a verdict on"} every start takes at most ${grouped(most)} squares`;
  throw new KnightwiseError("too-large", `${limit}, and this board has ${grouped(whole.vertexCount)}${advice}`);
}

const SOLVE_EVERY_START: Signature = {
  name: "solveEveryStart",
  fields: PROBLEM_FIELDS,
  options: [...SEARCH_OPTIONS, "tours"],
};

/** The cycle from one of its squares on. Unless it is closed it loses its last move, so that must not be a required one. */
function enteredAt({ whole, closed, required }: Instance, cycle: Indices, start: number): Indices {
  const indices = whole.newIndices(cycle.length);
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
  const { whole, opening, end, closed, required, rules } = instance;
  const wantsTours = options.tours !== false;
  requireRoom(instance, wantsTours);
  const makeTour = tourMaker(gridIn(instance));
  const budget = searchBudget(options);
  // One cycle, entered at each square in turn, serves them all.
  const mayBeginAnywhere = rules.length === 0 || (closed && ignoresStart(instance));
  const isFree = opening.length === 0 && end === undefined && mayBeginAnywhere && !instance.contradiction;
  const cycle = isFree ? findAny(compile({ ...instance, closed: true }), options, budget) : "none";
  // And one proof that there is no tour at all.
  const hasObstacles = whole.holes.size > 0 || rules.length > 0 || hasMoveConstraints(instance);
  const coversStarts = hasEveryStart(instance) || mayBeginAnywhere;
  const all =
    !isTour(cycle) &&
    opening.length === 0 &&
    hasObstacles &&
    coversStarts &&
    solve(instance, options, searchBudget(options));

  return startsOf(instance).map((square): StartResult | StartVerdict => {
    const start = whole.nameOf(square);
    if (isTour(cycle) && (closed || required.at(square).length < 2)) {
      return wantsTours
        ? { start, status: "found", tour: makeTour(enteredAt(instance, cycle, square)) }
        : { start, status: "found" };
    }
    if (all && all.status === "impossible") return { start, ...all };
    const own = startingOn(instance, square);
    const reason = plainReason(own);
    if (reason) return { start, status: "impossible", reason };
    if (!wantsTours && isKnownToHaveTour(own)) return { start, status: "found" };
    const result = solve(own, options, searchBudget(options));
    return !wantsTours && result.status === "found" ? { start, status: "found" } : { start, ...result };
  });
}
