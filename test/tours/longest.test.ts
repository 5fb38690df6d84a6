import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { adjacencyOf } from "../../src/graph/adjacency.js";
import { longestPath } from "../../src/index.js";
import { checkProblem } from "../../src/problem/check.js";
import { Budget } from "../../src/runtime/budget.js";
import { Random } from "../../src/runtime/random.js";
import { byAnnealing } from "../../src/solvers/longest-path/by-annealing.js";
import { byBacktracking } from "../../src/solvers/longest-path/by-backtracking.js";
import { pathByCycleMerging } from "../../src/solvers/longest-path/by-cycle-merging.js";
import { byLengths } from "../../src/solvers/longest-path/by-lengths.js";
import { bySweep } from "../../src/solvers/longest-path/by-sweep.js";
import { Incumbent } from "../../src/solvers/longest-path/question.js";
import { questionOf } from "../../src/tours/path-question.js";
import { barredBoards, boards, forAll, otherBoards, problems } from "../support/arbitraries.js";
import { casesOf, ENGINES, refusal } from "../support/cases.js";
import { IS_LONG } from "../support/depth.js";
import { isPathOf, longestLength, squaresOf } from "../support/reference.js";

/** Checks that the answer is proved and legal, and returns its length. */
function provedLength(problem, options) {
  const result = longestPath(problem, { timeoutMs: Infinity, ...options });
  if (result.status === "impossible") return 0;
  expect([result.proven, result.bound]).toEqual([true, result.squares.length]);
  expect(isPathOf(result.squares, problem, options.uncrossed)).toBe(true);
  return result.squares.length;
}

/** Small problems of every kind, each with whether crossings are banned. A named graph is given points. */
const questions = fc
  .tuple(problems(fc.oneof(boards(17), otherBoards(500), barredBoards())), fc.noBias(fc.nat(9999)))
  .map(([problem, kind]) => {
    const { graph, surface = "plane", links = [] } = problem;
    const pointOf = (name, at) => [name, [(kind * (at + 1) ** 2) % 7, ((kind >> 3) * (at + 1) ** 3) % 11]];
    const placed = graph && { graph: { ...graph, at: Object.fromEntries(squaresOf({ graph }).map(pointOf)) } };
    return [{ ...problem, ...placed }, kind % 2 === 0 && surface === "plane" && links.length === 0];
  });

describe.each(ENGINES)("longestPath on %s", (engine) => {
  it("proves every known length", () => {
    const published = casesOf("published-extremes").filter(
      ({ problem, uncrossed }) => uncrossed && problem.width <= (IS_LONG ? 8 : problem.closed ? 7 : 6),
    );
    for (const { problem, uncrossed, squares } of [...casesOf("longest"), ...published])
      expect(provedLength(problem, { engine, uncrossed }), JSON.stringify(problem)).toBe(squares);
  }, 120_000);

  it("agrees with exhaustive search", () =>
    forAll(questions, 3000, ([problem, uncrossed]) => {
      expect(provedLength(problem, { engine, uncrossed })).toBe(longestLength(problem, uncrossed));
    }));

  it.each([
    [{ width: 4, height: 30, closed: true }, 118],
    [{ width: 9, closed: true }, 80],
    [{ width: 9, start: "b1" }, 80],
    [{ start: "a1", end: "h8" }, 63],
    [{ width: 12, start: "a1", end: "c1" }, 143],
    [{ width: 15, leaper: "wazir", holes: ["b1", "d1", "f1"], closed: true }, 218],
    [{ width: 20, leaper: "king", holes: ["a2", "b2"], closed: true }, 397],
    [{ width: 26, closed: true }, 676],
  ])("reaches the bound that colour or a dead end gives on %j", (problem, squares) => {
    expect(provedLength(problem, { engine })).toBe(squares);
  });
});

describe("each method alone", () => {
  const firsts = ({ graph }) => graph.vertices();
  const setting = (engine) => ({ options: { engine }, random: new Random(0), budget: new Budget() });
  const METHODS = {
    backtracking: (question, best) => byBacktracking(question, best, firsts(question)),
    sweep: bySweep,
    "lengths on wasm": (question, best) => byLengths(question, best, firsts(question), setting("wasm")),
    "lengths on ts": (question, best) => byLengths(question, best, firsts(question), setting("ts")),
  };

  /** Runs a method until it stops or proves its answer, and checks every path and bound on the way. */
  function outcomeOf(method, problem, uncrossed, length) {
    const question = questionOf(checkProblem(problem), uncrossed);
    const best = new Incumbent(question);
    for (const _ of method(question, best)) if (best.path.length === best.most) break;
    const squares = best.path.map((vertex) => question.graph.nameOf(vertex));
    if (squares.length > 0) expect(isPathOf(squares, problem, uncrossed)).toBe(true);
    expect(best.most).toBeGreaterThanOrEqual(length);
    return { question, best };
  }

  /** The methods take no problem that has only an end, or that contradicts itself. */
  const isForwards = ([problem, uncrossed]) =>
    (!problem.end || checkProblem(problem).opening.length > 0) &&
    !["ends", "conflict"].includes(longestPath(problem, { uncrossed, timeoutMs: 0 }).reason?.code);
  const forwards = questions.filter(isForwards);

  it.each(Object.keys(METHODS))("%s agrees with exhaustive search", (name) =>
    forAll(forwards, 2000, ([problem, uncrossed]) => {
      const length = longestLength(problem, uncrossed);
      const { question, best } = outcomeOf(METHODS[name], problem, uncrossed, length);
      const { lists, opening } = question;
      const isTaken = !name.startsWith("lengths") || !lists.hasCrossings;
      if (isTaken && length > opening.length) expect([best.path.length, best.most]).toEqual([length, length]);
    }),
  );

  it.each(Object.keys(METHODS))("%s finds no loop once the second square is the end", (name) => {
    const problem = { width: 4, leaper: "wazir", moves: ["d4", "c4"], end: "c4", closed: true };
    expect(outcomeOf(METHODS[name], problem, false, 0).best.path).toEqual([]);
  });

  it("annealing keeps to the problem", () =>
    forAll(forwards, 1000, ([problem, uncrossed]) => {
      function* fromFirstPath(question, best) {
        const proof = new Incumbent(question);
        proof.offer = (path) => {
          if (best.path.length === 0) best.offer(path);
          Incumbent.prototype.offer.call(proof, path);
        };
        Array.from(byBacktracking(question, proof, firsts(question)));
        const annealing = byAnnealing(question, best, new Random(0));
        for (let slices = 0; slices < 3; slices++) yield annealing.next().value;
      }
      outcomeOf(fromFirstPath, problem, uncrossed, 0);
    }));

  it("cycle merging finds a path of the longest length from a free start, and none longer", () =>
    forAll(boards(40, 9), 600, (board) => {
      const { whole } = checkProblem(board);
      const sides = [0, 1].map((colour) => whole.vertices().filter((at) => whole.colouring.of(at) === colour));
      const hasPath = (length) =>
        sides.some(
          (lasts) =>
            lasts.length > 0 &&
            pathByCycleMerging(adjacencyOf(whole), { lasts, length }, new Random(0), Infinity, new Budget()) !== "none",
        );
      const length = provedLength(board, {});
      expect([length < 2 || hasPath(length), hasPath(length + 1)]).toEqual([true, false]);
    }));

  it("past 64 squares, asking for lengths agrees with the sweep", () => {
    // Holes that keep apart make no narrow place, where cycle merging alone is slow.
    const size = { width: 6, height: 13, leaper: "wazir" };
    const holed = fc
      .subarray("b2 e2 c4 f5 a6 d7 b9 e10 c12 f13".split(" "), { minLength: 5 })
      .map((holes) => ({ ...size, holes }));
    const asked = problems(holed).filter((problem) => isForwards([problem, false]));
    return forAll(asked, 200, (problem) => {
      const { length } = outcomeOf(METHODS.sweep, problem, false, 0).best.path;
      if (length > (problem.moves?.length ?? 1))
        expect(outcomeOf(METHODS["lengths on ts"], problem, false, length).best.path).toHaveLength(length);
    });
  });
});

it("gives the same path on both engines", () =>
  forAll(problems(boards(50, 9)), 300, (problem) => {
    const [wasm, ts] = ENGINES.map((engine) => longestPath(problem, { engine, seed: 3, timeoutMs: Infinity }));
    expect(ts).toEqual(wasm);
  }));

it("reports each gain and each fall of the bound, and ends on its result", () => {
  const reports = [];
  const result = longestPath({ width: 6 }, { uncrossed: true, onImprove: (best) => reports.push(best) });
  expect(reports.at(-1)).toEqual(result);
  expect(reports.length).toBeGreaterThan(2);
  for (const [at, { squares, bound, proven }] of reports.entries()) {
    expect([isPathOf(squares, { width: 6 }, true), proven]).toEqual([true, at === reports.length - 1]);
    expect(squares.length <= 18 && bound >= 18).toBe(true);
    if (at > 0) expect(bound - squares.length).toBeLessThan(reports[at - 1].bound - reports[at - 1].squares.length);
  }
});

it("gives a real path and a true bound when time runs out", () => {
  const { squares, proven, bound } = longestPath({ width: 14 }, { uncrossed: true, timeoutMs: 50 });
  expect([isPathOf(squares, { width: 14 }, true), proven, bound >= 136]).toEqual([true, false, true]);
  expect(() => longestPath({}, { signal: AbortSignal.abort() })).toThrow(refusal("aborted"));
});

it.each([
  [{ moves: ["a1", "b3"], end: "a1" }, "ends", /cannot end on a1/],
  [{ start: "a1", end: "h8", closed: true }, "ends", /return from h8 to a1/],
  [{ moves: ["a1", "b3"], forbid: [["a1", "b3"]] }, "conflict", /a1-b3 is forbidden/],
  [{ moves: ["a1", "b3", "c1", "a2"] }, "conflict", /c1-a2 crosses a1-b3/],
  [{ width: 3, closed: true }, "exhausted", /no uncrossed loop/],
])("says why %j has no uncrossed path", (problem, code, message) => {
  expect(longestPath(problem, { uncrossed: true }).reason).toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

it("refuses what it cannot honour", () => {
  const fields = { require: [["a1", "b3"]], through: ["a1"], clues: { a1: 1 }, symmetry: "half-turn", magic: "both" };
  for (const [field, value] of Object.entries(fields))
    expect(() => longestPath({ [field]: value })).toThrow(refusal("unsupported", new RegExp(field)));
  for (const board of [{ surface: "torus" }, { links: [["a1", "h8"]] }, { graph: { edges: [["a", "b"]] } }])
    expect(() => longestPath(board, { uncrossed: true })).toThrow(refusal("unsupported", /uncrossed/));
  expect(() => longestPath({ width: 201 })).toThrow(refusal("too-large", /40,000/));
  expect(() => longestPath({ uncrossed: true })).toThrow(refusal("bad-position", /is an option/));
});
