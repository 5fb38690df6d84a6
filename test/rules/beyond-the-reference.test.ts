// The rules of order and named graphs: at sizes that the reference solver cannot reach, in long jobs, and with bad input.

import { describe, expect, it } from "vitest";
import { roller } from "../../bench/hard-boards.js";
import * as k from "../../src/index.js";
import * as node from "../../src/node.js";
import { forAll } from "../support/arbitraries.js";
import { casesOf, ENGINES, published, refusal } from "../support/cases.js";
import { share } from "../support/depth.js";
import { mixed } from "../support/mixed.js";
import { scratch } from "../support/processes.js";
import { allTours, drawingOf, keepsConstraints, movesOf, squaresOf, stepRuleOf } from "../support/reference.js";
import { expectFit } from "../support/statistics.js";

const whirling = casesOf("published-extremes").find(({ problem }) => problem.oneWay).problem;
const upTo = (count) => Array.from({ length: count }, (_, at) => at);
const expectFound = (problem, options) =>
  expect(k.verifyTour(k.findTour(problem, options).tour, problem).complete).toBe(true);

describe("a named graph", () => {
  const complete = (size) => upTo(size).flatMap((a) => upTo(a).map((b) => [a, b]));
  const wheel = (spokes) =>
    upTo(spokes).flatMap((at) => [
      [at, (at + 1) % spokes],
      ["hub", at],
    ]);

  it("gives its own names, indices and JSON", () => {
    const graph = {
      vertices: ["Z"],
      edges: [
        ["a", "A"],
        ["A", 7],
        [7, 7],
        ["7", "Z"],
        ["A", "a"],
      ],
    };
    const { tour } = k.findTour({ graph, start: "a" });
    expect([tour.squares, [...tour.indices]]).toEqual([
      ["a", "A", "7", "Z"],
      [1, 2, 3, 0],
    ]);
    expect(tour.toJSON()).toEqual({ graph, holes: [], closed: false, squares: tour.squares });
    expect([k.squareIndex(7, { graph }), k.squareName(0, { graph }), k.legalMoves({ graph, moves: ["A"] })]).toEqual([
      3,
      "Z",
      ["a", "7"],
    ]);
    expect(k.verifyTour([2, 1], { graph: { edges: [[1, 2]] } }).complete).toBe(true);
    expect(k.findTour({ graph, closed: true }).reason).toMatchObject({ code: "dead-end", squares: ["Z", "a"] });
  });

  it("is measured by its points as the board with those squares is", () => {
    const board = { width: 6 };
    const at = Object.fromEntries(
      squaresOf(board).map((square, index) => [square, [index % 6, Math.floor(index / 6)]]),
    );
    const { squares } = k.findTour({ ...board, closed: true }).tour;
    for (const closed of [true, false]) {
      const { crossings, turns, turnCount } = k.measureTour({ ...board, squares }, { closed });
      expect(k.measureTour({ graph: { edges: movesOf(board), at }, squares }, { closed })).toMatchObject({
        crossings,
        turns,
        turnCount,
      });
    }
  });

  it.each(ENGINES)("has no limit on a vertex's edges, on %s", async (engine) => {
    const graph = { edges: wheel(300) };
    expect((await k.countTours({ graph, closed: true }, { engine })).undirected).toBe(300n);
    expect((await k.countTours({ graph, start: "hub" }, { engine, strategy: "sweep" })).directed).toBe(600n);
    expect([...k.enumerateTours({ graph, closed: true }, { engine })]).toHaveLength(600);
    for (const size of [40, 70]) {
      const dense = { graph: { edges: complete(size) } };
      for (const more of [
        {},
        { closed: true, through: ["9", "3", "5", "1"] },
        { oneWay: [["1", "2"]], require: [["1", "2"]] },
        { clues: { 5: 20, 6: 9 } },
      ]) {
        const problem = { ...dense, ...more };
        const tours = [k.findTour(problem, { engine }).tour, ...k.enumerateTours(problem, { engine, limit: 3 })];
        expect(tours.map((tour) => k.verifyTour(tour, problem).complete)).toEqual([true, true, true, true]);
      }
      expect(k.randomTour({ ...dense, closed: true }, { engine, seed: 1 }).tour.closed).toBe(true);
    }
  });

  it.each([10_000, 5000, 1500])("has its hidden cycle found among %i random edges", (extra) => {
    const roll = roller(extra);
    const edges = upTo(5000).map((at) => [(at * 1237) % 5000, ((at + 1) * 1237) % 5000]);
    const graph = { vertices: upTo(5000), edges: edges.concat(upTo(extra).map(() => [roll(0, 4999), roll(0, 4999)])) };
    expectFound({ graph, closed: true });
    expectFound({ graph, end: "0", require: [["1237", "2474"]] });
  });

  it.each([
    [{ graph: { edges: [] } }, "bad-board", /no vertex/],
    [{ graph: { edges: [["a"]] } }, "bad-board", /two names/],
    [{ graph: { edges: [["a", null]] } }, "bad-board", /a name or a number/],
    [{ graph: { edges: [["a", "b"]], nodes: [] } }, "bad-board", /not "nodes"/],
    [{ graph: { edges: [["a", "b"]], at: { a: [0, 0] } } }, "bad-board", /no point for "b"/],
    [{ graph: { edges: [["a", "b"]] }, width: 2 }, "bad-board", /takes the place of width/],
    [{ graph: { edges: [["a", "b"]] }, start: "A" }, "bad-square", /"A" is not a vertex/],
    [{ graph: { edges: [["a", "b"]] }, magic: "ranks" }, "unsupported", /magic/],
    [{ graph: { edges: [["a", "b"]] }, symmetry: "mirror" }, "unsupported", /symmetry/],
    [{ graph: { edges: [["a", "b"]], directed: true }, oneWay: [["b", "a"]] }, "illegal-move", /oneWay: b to a/],
    [{ oneWay: [["a1", "a2"]] }, "illegal-move", /oneWay: a1 to a2/],
    [{ oneWay: [["a1", "b3"]], moves: ["b3", "a1"] }, "illegal-move", /against a one-way move/],
    [{ through: ["a1", "b3", "A1"] }, "bad-position", /a1 is listed twice/],
    [{ through: "a1" }, "bad-square", /an array/],
    [{ magic: true }, "bad-position", /"ranks", "files" or "both"/],
  ])("or a rule is refused: %j", (problem, code, message) => {
    expect(() => k.findTour(problem)).toThrow(refusal(code, message));
  });
});

it.each([
  [
    {
      oneWay: [
        ["b3", "a1"],
        ["c2", "a1"],
      ],
      closed: true,
    },
    "dead-end",
    /a1 cannot be left/,
  ],
  [{ through: ["b3", "a1"], start: "a1" }, "conflict", /b3 before a1/],
  [{ width: 5, height: 4, magic: "ranks" }, "magic", /210, which 4 ranks cannot share/],
  [{ width: 7, magic: "files" }, "magic", /odd steps/],
])("says why %j has no tour", (problem, code, message) => {
  expect(k.findTour(problem).reason).toMatchObject({ code, message: expect.stringMatching(message) });
});

it("takes a wall or an arrow that touches a hole as nothing, and a wall between the ends as no way back", async () => {
  const moves = [["a1", "b3"]];
  expect(await k.countTours({ width: 5, holes: ["a1"], forbid: moves, oneWay: moves })).toEqual(
    await k.countTours({ width: 5, holes: ["a1"] }),
  );
  expect(k.findTour({ width: 2, leaper: "wazir", forbid: [["a1", "b1"]] }).tour.closed).toBe(false);
});

it.each([
  { width: 3, height: 12 },
  { width: 4, height: 7, leaper: "wazir", closed: true },
  { width: 9, height: 4 },
])("counts every height of %j with walls", async (board) => {
  const forbid = movesOf(board).filter((_, at) => at % 23 === 11);
  for (const { height, ...counts } of await k.countEveryHeight({ ...board, forbid })) {
    const below = forbid.filter((move) => move.every((square) => Number(square.slice(1)) <= height));
    expect(counts).toEqual(await k.countTours({ ...board, height, forbid: below }));
  }
});

describe.each(ENGINES)("on %s", (engine) => {
  it("counts by the sweep what is too many to list", async () => {
    const closed = { width: 5, height: 12, closed: true };
    // Every loop leaves the corner by this move in just one of its directions.
    const total = published("closed 5x12");
    if (engine === "wasm")
      expect(await k.countTours({ ...closed, through: ["a1", "c3", "e7"] })).toEqual({
        directed: total,
        undirected: total,
      });
    const strip = { width: 3, height: 40, closed: true };
    const { undirected } = await k.countTours(strip);
    expect((await k.countTours({ ...strip, oneWay: [["a1", "b3"]] }, { engine })).directed).toBe(undirected);
    // A loop has four squares in one of three orders.
    const orders = [
      ["b9", "c20", "a31"],
      ["c20", "b9", "a31"],
      ["b9", "a31", "c20"],
    ];
    let sum = 0n;
    for (const order of orders)
      sum += (await k.countTours({ ...strip, through: ["a1", ...order] }, { engine })).directed;
    expect(sum).toBe(undirected);
  });

  it("lists and counts what a filter leaves of a plain listing", async () => {
    // biome-ignore format: a list of boards
    const boards = [
      { width: 4, leaper: "king" }, { width: 5, height: 6 }, { width: 6, leaper: "wazir" }, { width: 4, height: 5, surface: "cylinder" },
      { width: 5, leaper: "wazir", surface: "cylinder" }, { width: 3, height: 12 }, { width: 3, height: 5, leaper: "king" },
    ];
    for (let seed = Number(engine === "ts"); seed < share(140); seed += 2) {
      const roll = roller(seed);
      const board = boards[seed % boards.length];
      const closed = roll(0, 1) === 0;
      const { squares } = k.randomTour({ ...board, closed }, { seed }).tour;
      const ends = [
        { start: squares[0] },
        { end: squares.at(-1) },
        { moves: squares.slice(0, 3) },
        { start: squares[0], end: squares.at(-1) },
      ][roll(0, 3)];
      const someMoves = (count) =>
        upTo(count)
          .map(() => roll(0, squares.length - 2))
          .map((at) => squares.slice(at, at + 2));
      const plain = { ...board, closed, ...((closed || roll(0, 3) > 0) && ends), require: someMoves(roll(0, 1)) };
      const through = squares.filter(() => roll(0, squares.length) < 6);
      const problem = { ...plain, through, oneWay: someMoves(roll(0, 1) * 3) };
      const mayGo = stepRuleOf({ ...board, oneWay: problem.oneWay });
      const against = problem.oneWay.filter(([a, b]) => !mayGo(b, a));
      const expected = [];
      for (const { squares: tour } of k.enumerateTours(plain)) {
        const follows = ([a, b]) => tour[(tour.indexOf(b) + 1) % (tour.length + Number(!closed))] !== a;
        if (against.every(follows) && keepsConstraints(tour, { through })) expected.push(String(tour));
      }
      const listed = (shard) =>
        Array.from(k.enumerateTours(problem, { engine, shard }), (tour) => String(tour.squares));
      expect(listed().sort()).toEqual(expected.sort());
      expect([0, 1].flatMap((index) => listed({ index, count: 2 })).sort()).toEqual(expected);
      expect((await k.countTours(problem, { engine })).directed).toBe(BigInt(expected.length));
    }
  });

  it("finds tours of the chessboard and of larger boards", () => {
    const arrows = movesOf({ width: 20 }).filter((_, at) => at % 13 === 5);
    const { squares } = k.randomTour({ width: 10, leaper: "king" }, { seed: 1 }).tour;
    for (const problem of [
      { magic: "both" },
      { ...whirling, clues: { a1: 1, h8: 31 } },
      { width: 20, oneWay: arrows, through: ["t20", "a1", "j10", "b19", "s2"] },
      { width: 60, closed: true, through: ["c3", "bh60", "a55", "z20", "ba2"] },
      { width: 300, closed: true, oneWay: [["c3", "d5"]] },
      { width: 10, leaper: "king", through: squares.filter((_, at) => at % 9 === 0) },
    ])
      expectFound(problem, { engine });
  });
});

it.each([
  { width: 6, start: "a1", oneWay: movesOf({ width: 6 }).filter((_, at) => at % 14 === 3) },
  { width: 6, leaper: "wazir", through: ["b2", "e5", "b5", "f1"] },
  { width: 3, height: 30, closed: true, through: ["a1", "b9", "c20", "a25"], oneWay: [["a10", "b12"]] },
])("draws each move as often as the counts say (%#)", async (problem) => {
  const [{ directed }, moves] = [await k.countTours(problem), await k.countEveryMove(problem)];
  const { move, count } = moves.find((row) => 3n * row.count > directed && 3n * row.count < 2n * directed);
  const share = Number(count) / Number(directed);
  for (const tours of [
    [...k.sampleTours(problem, { seed: 1, limit: 2000 })],
    upTo(100).map((seed) => k.randomTour(problem, { seed }).tour),
  ]) {
    expect(tours.every((tour) => k.verifyTour(tour, problem).complete)).toBe(true);
    const made = tours.filter(({ squares }) =>
      drawingOf(squares, problem.closed).split(" ").includes(drawingOf(move)),
    ).length;
    expectFit([made, tours.length - made], [share, 1 - share]);
  }
});

it("samples the chessboard under a few arrows and waypoints", () => {
  const problem = {
    width: 6,
    height: 8,
    closed: true,
    oneWay: [
      ["c3", "d5"],
      ["e4", "c5"],
    ],
    through: ["a1", "f8", "c4", "b7"],
  };
  const tours = [...k.sampleTours(problem, { seed: "any text", limit: 50 })];
  expect(tours.filter((tour) => k.verifyTour(tour, problem).closed)).toHaveLength(50);
});

it("keeps checkpoints, and takes a census on threads", () =>
  forAll(mixed, 80, async (problem) => {
    const tours = allTours(problem);
    const drawings = new Set(tours.map((tour) => drawingOf(tour, problem.closed))).size;
    const checkpoint = scratch();
    for (const _ of ["counts", "reads the result"])
      expect(await node.countTours(problem, { checkpoint })).toEqual({
        directed: BigInt(tours.length),
        undirected: BigInt(drawings),
      });
    for (const { start, count } of await node.countEveryStart(problem, { checkpoint: scratch() }))
      expect(count).toBe(BigInt(allTours({ ...problem, start }).length));
    const census = await node.takeCensus(problem, { by: "ends", shards: 3, checkpoint: scratch() });
    expect(census.total).toBe(BigInt(drawings));
    for (const { example } of census.rows) expect(tours).toContainEqual(example.squares);
    const bySymmetry = node.takeCensus(problem, { by: "symmetry" });
    if (problem.graph) await expect(bySymmetry).rejects.toEqual(refusal("unsupported", /symmetry.*graph/));
    else expect((await bySymmetry).total).toBe(BigInt(drawings));
  }));

it("takes a string as a seed, and digits as their number", () => {
  const tourOf = (seed) => String(k.randomTour({}, { seed }).tour.squares);
  expect([tourOf("2027-01-04"), tourOf("42")]).toEqual([tourOf("2027-01-04"), tourOf(42)]);
  expect(new Set(["2027-01-04", "2027-01-05", "2027-04-01", "", "042", "42"].map(tourOf)).size).toBe(6);
});
