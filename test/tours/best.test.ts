import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { indexOn } from "../../src/board/grid.js";
import { bestTour, findTour, measureTour, verifyTour } from "../../src/index.js";
import { gridIn, toInstance } from "../../src/problem/check.js";
import { Budget } from "../../src/runtime/budget.js";
import { Random } from "../../src/runtime/random.js";
import { PricedGraph } from "../../src/solvers/best/priced-graph.js";
import { prove } from "../../src/solvers/best/prove.js";
import { Standing } from "../../src/solvers/best/standing.js";
import { toObjective } from "../../src/tours/costs.js";
import * as any from "../support/arbitraries.js";
import { casesOf, ENGINES, refusal } from "../support/cases.js";
import { costOf } from "../support/costs.js";
import { halfOf, IS_LONG } from "../support/depth.js";
import { allTours, drawingOf, movesOf, squaresOf, stepRuleOf } from "../support/reference.js";

const costIn = (goal) => goal.minimize ?? goal.maximize;

function expectBest(problem, goal, options, { value, ties }) {
  const result = bestTour(problem, { ...goal, ...options, ties: ties !== undefined, timeoutMs: Infinity });
  expect(result).toMatchObject({ status: "found", value, bound: value, proven: true });
  expect(result.ties).toBe(ties && BigInt(ties));
  expect(verifyTour(result.tour, problem).complete).toBe(true);
  expect(costOf(result.tour.squares, problem, costIn(goal))).toBe(value);
  return result.tour.squares;
}

/** On a small board a listing finishes first, so this runs the bound by itself, from the worst tour. */
function proveAlone(problem, goal, engine, worst) {
  const [instance, budget, random] = [toInstance(problem), new Budget(), new Random(0)];
  const objective = toObjective(gridIn(instance), Object.keys(goal)[0], costIn(goal));
  const tour = Uint8Array.from(worst, (square) => indexOn(gridIn(instance), square, ""));
  const standing = new Standing(new PricedGraph(instance, objective, budget), tour, random);
  Array.from(prove(standing, { engine, budget, ties: true }));
  return { value: (goal.minimize ? 1 : -1) * standing.value + 0, ties: Number(standing.ties) };
}

const isLongProof = ({ problem, goal }) => costIn(goal) === "crossings" && !problem.width;
const published = casesOf("published-extremes").filter(({ goal }) => goal);

describe("proves the best value and counts its ties, with one tour on both engines", () => {
  it.each([...casesOf("best"), ...published.filter((row) => !isLongProof(row))])("$problem $goal", (row) => {
    const engines = ENGINES.filter((engine) => IS_LONG || !row.source || halfOf(published, engine).includes(row));
    const tours = engines.map((engine) => expectBest(row.problem, row.goal, { engine }, row));
    expect(tours.at(-1)).toEqual(tours[0]);
  });
});

/** Stops a search once its value is good enough, and gives all that it reported. */
function reportsUpTo(problem, options, isEnough) {
  const [reports, stop] = [[], new AbortController()];
  const onImprove = (soFar) => reports.push(soFar) && isEnough(soFar.value) && stop.abort();
  expect(() => bestTour(problem, { ...options, onImprove, signal: stop.signal, timeoutMs: Infinity })).toThrow(
    refusal("aborted"),
  );
  return reports;
}

it("goes to a striped tour of a large board at once, before annealing has made many small gains", () => {
  const reports = reportsUpTo({ width: 100, closed: true }, { minimize: "turns" }, (value) => value < 2500);
  expect(reports.length).toBeLessThan(10);
});

it.each(published.filter(isLongProof))("finds $value crossings, by the same steps on both engines", (row) => {
  const [reports, onTs] = ENGINES.map((engine) =>
    reportsUpTo(row.problem, { ...row.goal, engine }, (value) => value === row.value),
  );
  expect(JSON.stringify(onTs)).toBe(JSON.stringify(reports));
  const sign = row.goal.minimize ? 1 : -1;
  for (const [at, { tour, value, bound, proven }] of reports.entries()) {
    expect([measureTour(tour).crossings, proven]).toEqual([value, false]);
    expect(sign * bound).toBeLessThanOrEqual(sign * row.value);
    if (at > 0) expect(sign * (value - bound)).toBeLessThan(sign * (reports[at - 1].value - reports[at - 1].bound));
  }
});

describe("agrees with the reference", () => {
  const choice = fc.noBias(fc.nat(99_999));
  /** Some weights are tiny beside others, where a bound that rounded carelessly would lose them. */
  const SCALES = [[1], [1], [6], [1, 1000], [1, 2 ** 40]];

  function goalFor(problem, kind, picks) {
    const { graph, surface = "plane", links = [] } = problem;
    const mayGo = stepRuleOf({ ...problem, forbid: [], oneWay: [] });
    const moves = movesOf(problem).filter(([a, b]) => (graph?.directed ? mayGo(a, b) : a < b));
    const scales = SCALES[(kind >> 4) % SCALES.length];
    const weights = moves.flatMap((move, at) => {
      const pick = picks[at % picks.length] >> (at / picks.length);
      return pick % 5 === 0 ? [] : [[...move, ((pick % 7) - 2) * scales[(pick >> 5) % scales.length]]];
    });
    const angles = graph ? [45, 90, 180] : problem.leaper?.length === 0 ? [] : [90, 0].slice(kind % 3);
    const costs = surface === "plane" && links.length === 0 ? ["crossings", "turns", { angles }] : [];
    return { [kind & 1 ? "minimize" : "maximize"]: costs[(kind >> 1) % 5] ?? { weights } };
  }

  /** The points of a small grid, so that many lie in line. */
  const placed = fc.tuple(any.namedGraphs(), choice).map(([{ graph, holes }, kind]) => {
    const cells = squaresOf({ graph }).map((name, at) => [name, (kind + 7 * at) % 12]);
    return { holes, graph: { ...graph, at: Object.fromEntries(cells.map(([name, at]) => [name, [at % 4, at >> 2]])) } };
  });
  const boards = fc.oneof(any.boards(20), any.otherBoards(2000));

  it.each([
    ["ends and moves", any.withConstraints(any.problems(boards))],
    ["named graphs", any.problems(placed)],
    ["one-way moves", any.problems(any.withBarriers(fc.oneof(boards, placed)))],
    ["symmetry", any.problems(any.symmetricBoards(4000))],
    ["clues and symmetry", any.withClues(any.problems(fc.oneof(boards, any.symmetricBoards(2000))))],
    ["waypoints", any.withWaypoints(any.problems(any.withBarriers(fc.oneof(boards, placed))))],
    ["magic lines", any.problems(any.magicBoards()).filter(({ pennies }) => !pennies)],
  ])("with %s", (_, problems) =>
    any.forAll(
      fc.tuple(problems, choice, fc.array(choice, { minLength: 20, maxLength: 20 })),
      200,
      ([problem, kind, picks]) => {
        const goal = goalFor(problem, kind, picks);
        const tours = allTours(problem);
        if (tours.length === 0) return expect(bestTour(problem, goal).status).toBe("impossible");
        const costs = tours.map((tour) => costOf(tour, problem, costIn(goal)));
        const value = costs.reduce((best, cost) => (goal.minimize ? Math.min : Math.max)(best, cost));
        const best = tours.filter((_, at) => costs[at] === value);
        const ties = new Set(best.map((tour) => drawingOf(tour, problem.closed))).size;
        const [onWasm, onTs] = ENGINES.map((engine) =>
          expectBest(problem, goal, { engine, seed: kind }, { value, ties }),
        );
        expect(onTs).toEqual(onWasm);
        expect(best.map(String)).toContain(String(onWasm));
        const worst = tours[costs.indexOf(costs.reduce((a, b) => (goal.minimize ? Math.max : Math.min)(a, b)))];
        if (worst.length > 1) expect(proveAlone(problem, goal, ENGINES[picks[0] & 1], worst)).toEqual({ value, ties });
      },
    ),
  );
});

it.each([
  ["in stripes", { width: 40, start: "a1" }, "turns", 462 * 0.8],
  ["in a pinwheel", { width: 14, closed: true }, "crossings", 125],
  ["by reworking", { width: 12, closed: true, symmetry: "half-turn" }, "turns", 90],
])("finds a good tour %s, by the same steps on both engines", (_, problem, minimize, enough) => {
  const [reports, onTs] = ENGINES.map((engine) =>
    reportsUpTo(problem, { minimize, engine }, (value) => value <= enough),
  );
  expect(JSON.stringify(onTs)).toBe(JSON.stringify(reports));
  const { tour, value } = reports.at(-1);
  expect(verifyTour(tour, problem).complete).toBe(true);
  expect(measureTour(tour, { closed: problem.closed ?? false })).toMatchObject({
    [minimize === "turns" ? "turnCount" : minimize]: value,
  });
});

it.each([0, 1, 2, 3])("agrees with Held and Karp on a round trip through clusters of points, from seed %i", (seed) => {
  const [random, size] = [new Random(seed), 14];
  const points = Array.from({ length: size }, (_, at) => [
    500 * (at % 2) + random.below(99),
    (at & 2) * 200 + random.below(99),
  ]);
  const distance = (a, b) => Math.round(Math.hypot(points[a][0] - points[b][0], points[a][1] - points[b][1]));
  // For each set of points and its last, the shortest path from point 0 through them.
  const shortest = Array.from({ length: 2 ** size }, (_, set) =>
    points.map((_, last) => (set === 1 && last === 0 ? 0 : Infinity)),
  );
  for (const [set, lengths] of shortest.entries()) {
    for (let last = 0; last < size; last++) {
      for (let next = 0; next < size && lengths[last] < Infinity; next++) {
        const onward = shortest[set | (1 << next)];
        if (onward !== lengths) onward[next] = Math.min(onward[next], lengths[last] + distance(last, next));
      }
    }
  }
  const value = Math.min(...shortest.at(-1).map((length, last) => length + distance(last, 0)));
  const weights = points.flatMap((_, a) => points.slice(0, a).map((_, b) => [`${a}`, `${b}`, distance(a, b)]));
  const problem = { graph: { edges: weights.map(([a, b]) => [a, b]) }, closed: true };
  const [onWasm, onTs] = ENGINES.map((engine) => expectBest(problem, { minimize: { weights } }, { engine }, { value }));
  expect(onTs).toEqual(onWasm);
  expect(proveAlone(problem, { minimize: { weights } }, "wasm", findTour(problem).tour.squares).value).toBe(value);
});

it("sees no turn where decimal points lie in line", () => {
  const at = { A: [0.1, 0.3], B: [0.2, 0.6], C: [0.3, 0.9], D: [0.7, 2.1] };
  const graph = { edges: ["AB", "BC", "CD"].map((edge) => [...edge]), at };
  expect(bestTour({ graph }, { minimize: "turns" })).toMatchObject({ value: 0, proven: true });
});

describe("when time runs out", () => {
  it("gives the first tour, even on a board too large to make the tables for", () => {
    const result = bestTour({ width: 300, closed: true }, { maximize: "turns", timeoutMs: 100 });
    expect(result).toMatchObject({ value: measureTour(result.tour).turnCount, bound: 90_000, proven: false });
  });

  it("gives the best so far, with a bound and no ties", () => {
    const result = bestTour({ width: 12, closed: true }, { minimize: "crossings", ties: true, timeoutMs: 300 });
    expect(result).toMatchObject({ status: "found", proven: false, value: measureTour(result.tour).crossings });
    expect(result.bound).toBeLessThanOrEqual(96);
    expect(result).not.toHaveProperty("ties");
  });

  it("keeps a proof, if only the ties were left to count", () => {
    const result = bestTour({ width: 10 }, { minimize: { weights: [["a1", "b3", 1]] }, ties: true, timeoutMs: 200 });
    expect(result).toMatchObject({ value: 0, proven: true });
    expect(result).not.toHaveProperty("ties");
  });
});

describe("refuses", () => {
  const weights = (...list) => ({ minimize: { weights: list } });
  const directed = { graph: { edges: ["AB", "BC", "CA"].map((edge) => [...edge]), directed: true } };

  it.each([
    [{}, {}, "bad-option", /one of minimize and maximize/],
    [{}, undefined, "bad-option", /one of minimize and maximize/],
    [{}, { minimize: "turns", maximize: "crossings" }, "bad-option", /one of minimize and maximize/],
    [{}, { minimize: "length" }, "bad-option", /minimize must be "crossings", "turns"/],
    [{}, { maximize: { angles: [90], weights: [] } }, "bad-option", /maximize must be/],
    [{}, { minimise: "turns" }, "bad-option", /did you mean minimize/],
    [{ minimize: "turns" }, {}, "bad-position", /second argument/],
    [{}, { minimize: { angles: [37] } }, "bad-option", /36\.9, 53\.1, 90/],
    [{}, { minimize: { angles: ["90"] } }, "bad-option", /each angle/],
    [{}, weights(["a1", "b3", 0.5]), "bad-option", /an integer/],
    [{}, weights(["a1", "b3", 1], ["b3", "a1", 1]), "bad-option", /listed twice/],
    [{}, weights(["a1", "b2", 1]), "illegal-move", /a1 to b2/],
    [{}, weights(["a1", "b3", 2 ** 52]), "too-large", /weights/],
    [directed, weights(["B", "A", 1]), "illegal-move", /B to A/],
    [directed, { minimize: "turns" }, "unsupported", /turns.*points/],
    [{ surface: "torus" }, { minimize: "crossings" }, "unsupported", /crossings/],
    [{ width: 4, links: [["a1", "d4"]] }, { minimize: { angles: [90] } }, "unsupported", /angles/],
    [{ width: 1000 }, { minimize: "turns" }, "too-large", /100,000/],
  ])("%j %j", (problem, options, code, message) => {
    expect(() => bestTour(problem, options)).toThrow(refusal(code, message));
  });

  it("a cost that is given to another function", () => {
    expect(() => findTour({}, { minimize: "turns" })).toThrow(refusal("bad-option", /minimize/));
  });
});
