import { describe, expect, it } from "vitest";
import * as k from "../../src/index.js";
import * as node from "../../src/node.js";
import { refusal } from "../support/cases.js";

const census = (problem, options) => node.takeCensus(problem, { by: "ends", ...options });
const SOLVERS = [
  k.findTour,
  k.solveEveryStart,
  k.enumerateTours,
  k.enumerateBatches,
  k.randomTour,
  k.sampleBatches,
  k.solvePuzzle,
  k.makePuzzle,
  k.countEveryMove,
  k.countTours,
  k.countEveryStart,
  node.countTours,
  node.countEveryStart,
  census,
];
const GAMES = [k.analyzeSolitaire, k.solveDuel, (game, options) => k.reviewSolitaire({ moves: [], ...game }, options)];

const failureOf = async (call, ...args) => {
  try {
    return { result: await call(...args) };
  } catch (error) {
    return error;
  }
};

describe("a key that would change the answer is refused", () => {
  it.each([
    [{ width: 6, close: true }, {}, /"close"; did you mean closed\?/],
    [{ width: 6, isClosed: true }, {}, /did you mean closed/],
    [{ size: 5 }, {}, /did you mean width/],
    [{ rows: 5, cols: 6 }, {}, /did you mean height/],
    [{ width: 5, heigth: 6 }, {}, /did you mean height/],
    [{ Width: 5 }, {}, /did you mean width/],
    [{ width: 5, blocked: ["a1"] }, {}, /did you mean holes/],
    [{ width: 5, start_square: "a1" }, {}, /did you mean start/],
    [{ width: 5, required: [["a1", "b3"]] }, {}, /did you mean require/],
    [{ width: 5, forbidden: [["a1", "b3"]] }, {}, /did you mean forbid/],
    [{ width: 5 }, { limt: 1 }, /did you mean limit/],
    [{ width: 5 }, { timeout: 100 }, /did you mean timeoutMs/],
    [{ width: 5 }, { closed: true }, /closed is not an option; give it in \w+'s first argument/],
    [{ width: 5 }, { forbid: [["a1", "b3"]] }, /first argument/],
    [{ width: 5, timeoutMs: 100 }, {}, /timeoutMs is an option; give it in \w+'s second argument/],
    [{ width: 5, engine: "ts" }, {}, /second argument/],
    [{ width: 5, piece: "zebra" }, {}, /did you mean leaper/],
    [{ width: 5, symmetry: "round" }, {}, /symmetry must be half-turn/],
    [{ width: 5, clue: { a1: 3 } }, {}, /did you mean clues/],
    [{ width: 5, symmetric: "half-turn" }, {}, /did you mean symmetry/],
    [{ width: 5, startsAt: "a1" }, {}, /"startsAt"; did you mean start\?/],
    [{ width: 5, starts: ["a1"] }, {}, /"starts"; did you mean start\?/],
    [{ width: 5, depth: 3 }, {}, /does not know "depth"; keep your own data under meta/],
    [{ width: 5, name: undefined }, {}, /does not know "name"/],
    [{ width: 5, method: "mine" }, {}, /does not know "method"/],
    [{ width: 5, squares: ["a1", "b3"] }, {}, /does not know "squares"/],
    [{ width: 5, links: ["home"] }, {}, /each move of links/],
    [{ width: 5 }, { filter: () => true }, /does not know "filter"/],
    [{ width: 5 }, { minimize: "turns" }, /does not know "minimize"/],
    [{ width: 5 }, { shard: 3 }, /shard/],
    [{ status: "found" }, {}, /the result of a search/],
    [new Map([["width", 5]]), {}, /plain object/],
    [Promise.resolve({ width: 5 }), {}, /await it/],
    [{ width: 5 }, { signal: { aborted: false } }, /signal must be an AbortSignal/],
  ])("by every solver: %j %j", async (problem, options, message) => {
    for (const call of SOLVERS)
      expect(await failureOf(call, problem, options)).toEqual(refusal(expect.stringMatching(/^bad-/), message));
  });

  it.each([{ end: "a1" }, { closed: true }, { symmetry: "mirror" }, { require: [["a1", "b3"]] }])(
    "by the games: %j",
    async (goal) => {
      for (const call of GAMES)
        expect(await failureOf(call, { width: 4, ...goal })).toEqual(refusal("bad-position", /cannot honour/));
    },
  );

  it.each([
    [k.countTours, { checkpoint: "somewhere" }, /knightwise\/node/],
    [k.countEveryStart, { redis: "redis://127.0.0.1:1" }, /knightwise\/node/],
    [k.countEveryStart, { upToSymmetry: true }, /does not take upToSymmetry/],
    [node.countTours, { shard: { index: 0, count: 2 } }, /does not take shard/],
    [k.enumerateTours, { shard: { index: 0, count: 2, seed: 1 } }, /each key of a shard/],
    [k.enumerateTours, { directed: false }, /undirected/],
    [k.solveDuel, { misère: true }, /did you mean misere/],
    [k.renderSvg, { titel: "Mine" }, /did you mean title/],
  ])("where another function takes it (%#)", async (call, options, message) => {
    expect(await failureOf(call, { width: 4 }, options)).toEqual(refusal("bad-option", message));
  });

  it("by the functions of a board", () => {
    const calls = [
      k.legalMoves,
      k.randomStart,
      k.renderSvg,
      (board) => k.squareName(7, board),
      (board) => k.parsePosition("a1", board),
      (board) => k.verifyTour([], board),
    ];
    for (const call of calls) expect(() => call({ size: 5 })).toThrow(refusal("bad-position", /did you mean width/));
  });
});

describe("what changes nothing is accepted", () => {
  const board = { width: 4, height: 3 };
  const { tour } = k.findTour({ width: 3, holes: ["b2"], closed: true });
  const shared = {
    engine: "ts",
    seed: 0,
    timeoutMs: 60_000,
    limit: 1000,
    threads: 1,
    misere: false,
    title: "Mine",
    id: 7,
  };
  const own = { id: 7, meta: { name: "a1", size: 12 } };

  it.each([
    ["a program's own data", { ...board, ...own }, {}],
    ["one options object for every call", board, shared],
    ["one object as problem and options", { ...board, ...shared }, { ...board, ...shared }],
    [
      "fields that ask for nothing",
      { ...board, closed: false, require: [], leaper: "knight", surface: "plane" },
      { closed: false },
    ],
  ])("%s", async (_, problem, options) => {
    const plain = (result) => (result.next ? [...result.next().value.indices] : (result.puzzle?.clues ?? result));
    for (const call of [...SOLVERS, ...GAMES])
      expect(plain(await call(problem, { seed: 0, ...options }))).toEqual(plain(await call(board, { seed: 0 })));
  });

  it("a tour as a board", async () => {
    for (const given of [tour, tour.toJSON(), structuredClone(tour)]) {
      expect((await k.countTours(given)).undirected).toBe(1n);
      expect([k.analyzeSolitaire(given).bestScore, k.solveDuel(given).winner, k.legalMoves(given).length]).toEqual([
        0,
        "second",
        8,
      ]);
      expect([k.squareName(3, given), k.verifyTour(tour.squares, given).closed]).toEqual(["a2", true]);
    }
  });
});

describe("a start", () => {
  it("is the first move of a game", () => {
    expect(k.analyzeSolitaire({ width: 3, start: "b2" })).toMatchObject({ bestScore: 8, proven: true });
    expect(k.legalMoves({ start: "a1" })).toEqual(["c2", "b3"]);
    expect(k.solveDuel({ width: 5, start: "b1" })).toEqual(k.solveDuel({ width: 5, moves: ["b1"] }));
    expect([k.playMove({ start: "a1" }, "b3").moves, k.playMove({ start: "a1" }, "a1").moves]).toEqual([
      ["a1", "b3"],
      ["a1"],
    ]);
    expect(() => k.legalMoves({ start: "a1", moves: ["b1"] })).toThrow(refusal("bad-position", /start is a1/));
  });

  it("is checked by verifyTour, like an end", () => {
    const { tour } = k.findTour({ start: "a1", end: "h1" });
    expect(k.verifyTour(tour, { start: "a1", end: "h1" }).complete).toBe(true);
    expect(k.verifyTour(tour, { start: "b1" }).fault).toEqual({ at: 0, message: "the tour must start on b1" });
    expect(k.verifyTour(tour, { end: "a8" }).fault.message).toBe("the tour must end on a8");
  });
});
