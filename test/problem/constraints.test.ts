import { describe, expect, it } from "vitest";
import * as k from "../../src/index.js";
import * as node from "../../src/node.js";
import { toInstance } from "../../src/problem/check.js";
import { Budget } from "../../src/runtime/budget.js";
import { findReason } from "../../src/solvers/certificates/certify.js";
import { boards, forAll, problems, withConstraints } from "../support/arbitraries.js";
import { casesOf, ENGINES, refusal } from "../support/cases.js";
import { countsOf, PROPERTIES, tallyOf } from "../support/census.js";
import { knightwise } from "../support/cli.js";
import { assertDecided, assertMeets, roller } from "../support/large.js";
import { countListed, fingerprint, listBy, TREE } from "../support/listing.js";
import { scratch } from "../support/processes.js";
import { allTours, classOf, keepsConstraints } from "../support/reference.js";

const constrained = (most, longestSide) => withConstraints(problems(boards(most, longestSide)));
const sorted = (tours) => tours.map(String).sort();
const list = (problem, options) => Array.from(k.enumerateTours(problem, options), ({ squares }) => squares);
const movesOf = (text) => text.split(" ").map((move) => move.split("-"));

describe.each(ENGINES)("required and forbidden moves on %s", (engine) => {
  it.each(casesOf("constraints"))("give $directed tours in case %#, by every method", async ({ problem, directed }) => {
    for (const strategy of ["search", "sweep"]) {
      expect((await k.countTours(problem, { engine, strategy })).directed).toBe(BigInt(directed));
    }
    for (const strategy of ["search", "join"])
      expect(countListed(problem, { engine, strategy })).toBe(Number(directed));
    assertDecided(problem, directed > 0, { engine });
  });

  it("are met by a tour that is found, from every start", () =>
    forAll(constrained(15), 500, (problem) => {
      const tours = allTours(problem);
      const { status, tour } = k.findTour(problem, { engine });
      if (tours.length > 0) expect(tours).toContainEqual(tour?.squares);
      else expect(status).toBe("impossible");
      for (const { start, status, tour } of k.solveEveryStart(problem, { engine })) {
        const own = allTours({ ...problem, start });
        if (own.length > 0) expect(own).toContainEqual(tour?.squares);
        else expect(status).toBe("impossible");
      }
    }));

  it("are met by every listing, in shards and up to symmetry", () =>
    forAll(constrained(17), 300, (problem) => {
      const tours = allTours(problem);
      const classes = (some) => some.map((tour) => classOf(tour, problem)).sort();
      const inShards = (options) =>
        [0, 1].flatMap((index) => list(problem, { engine, ...options, shard: { index, count: 2 } }));
      for (const strategy of ["search", "join"])
        expect(sorted(list(problem, { engine, strategy }))).toEqual(sorted(tours));
      if (tours.length === 0) return;
      expect(sorted(inShards({}))).toEqual(sorted(tours));
      for (const some of [list(problem, { engine, upToSymmetry: true }), inShards({ upToSymmetry: true })]) {
        expect(classes(some)).toEqual([...new Set(classes(tours))]);
      }
    }));

  it.each(["search", "sweep"])("are met by a count by %s, from every start too", (strategy) =>
    forAll(constrained(14, 5), 200, async (problem) => {
      expect((await k.countTours(problem, { engine, strategy })).directed).toBe(BigInt(allTours(problem).length));
      for (const { start, count } of await k.countEveryStart(problem, { engine, strategy })) {
        expect(count).toBe(BigInt(allTours({ ...problem, start }).length));
      }
    }),
  );

  it("give the same tours by search and by the join, where it cuts the board", async () => {
    const problem = {
      width: 6,
      height: 7,
      closed: true,
      require: movesOf("c3-d5 d5-b4 e2-d4"),
      forbid: movesOf("b2-c4"),
    };
    const print = (strategy) => fingerprint(problem, [{ engine, strategy }]);
    expect(print("join")).toEqual(print("search"));
    expect(BigInt(print("join").count)).toBe((await k.countTours(problem, { engine, strategy: "sweep" })).directed);
  });

  it("are met on the chessboard and on large boards", () => {
    const roll = roller(12);
    for (const width of [8, 8, 8, 9, 12, 30, 101, 300]) {
      const size = { width, height: width + roll(2) * Number(width > 8), closed: width % 2 === 0 && roll(2) === 0 };
      const { squares } = k.findTour(size, { seed: width }).tour;
      const places = Array.from({ length: 6 }, () => roll(squares.length - 1));
      const require = places.map((at) => squares.slice(at, at + 2));
      const unused = (at) =>
        k
          .legalMoves({ ...size, moves: [squares[at]] })
          .find((to) => Math.abs(squares.indexOf(to) - at) % (squares.length - 1) > 1);
      const forbid = places.flatMap((at) => (unused(at) ? [[squares[at], unused(at)]] : []));
      for (const problem of [
        { ...size, require, forbid },
        { ...size, require: require.slice(0, 1), forbid: forbid.slice(0, 1) },
      ]) {
        assertDecided(problem, true, { engine, seed: 3 });
        if (width > 30) continue;
        for (const { indices } of k.enumerateTours(problem, { engine, limit: 50 })) assertMeets(indices, problem);
      }
    }
  });
});

describe("required and forbidden moves", () => {
  it("are met by the search tree", () =>
    forAll(
      constrained(16).filter((problem) => toInstance(problem).graph.vertexCount >= 4),
      400,
      (problem) => {
        expect(sorted(listBy(TREE, problem))).toEqual(sorted(allTours(problem)));
      },
    ));

  it("get a reason only where there is no tour", () =>
    forAll(constrained(14), 1500, (problem) => {
      if (allTours(problem).length > 0) expect(findReason(toInstance(problem), new Budget())).toBeUndefined();
    }));

  it("are checked by verifyTour, and by each move as it is played", () =>
    forAll(constrained(14), 400, ({ width, height, holes, closed, require, forbid }) => {
      const board = { width, height, holes, closed };
      const problem = { ...board, require, forbid };
      for (const tour of allTours(board).slice(0, 6)) {
        const isKept = keepsConstraints(tour, problem);
        expect(k.verifyTour(tour, problem).legal).toBe(isKept);
        expect(
          tour.every((square, at) => k.legalMoves({ ...problem, moves: tour.slice(0, at) }).includes(square)),
        ).toBe(isKept);
      }
    }));

  it("are met by a census, and are part of its checkpoint's job", async () => {
    const problem = { width: 6, closed: true, require: movesOf("c3-e4 d4-b3"), forbid: movesOf("b2-c4 e5-d3") };
    const checkpoint = scratch();
    const census = await node.takeCensus(problem, { by: "crossings", shards: 5, checkpoint });
    const tours = list(problem, { undirected: true });
    expect(tours.length).toBeGreaterThan(20);
    expect(countsOf(census)).toEqual(tallyOf(tours, (tour) => PROPERTIES.crossings(tour, problem)));
    const reordered = { ...problem, require: movesOf("b3-d4 e4-c3 c3-e4") };
    expect(await node.takeCensus(reordered, { by: "crossings", checkpoint })).toEqual(census);
    await expect(node.takeCensus({ ...problem, forbid: [] }, { by: "crossings", checkpoint })).rejects.toEqual(
      refusal("bad-checkpoint"),
    );
  });

  it.each([
    [{ require: movesOf("e4-f6"), forbid: movesOf("f6-e4") }, "conflict", /e4-f6, which is forbidden/],
    [{ moves: ["e4", "f6"], forbid: movesOf("f6-e4") }, "conflict", /forbidden/],
    [{ require: movesOf("e4-f6 e4-d6 e4-c3") }, "conflict", /e4 must be joined to c3, d6 and f6/],
    [{ start: "e4", require: movesOf("e4-f6 e4-d6") }, "conflict", /an end of the tour/],
    [{ require: movesOf("a1-b3 b3-d4 d4-c2 c2-a1") }, "conflict", /make a loop/],
    [{ start: "a1", end: "b3", require: movesOf("a1-b3") }, "conflict", /too soon/],
    [{ closed: true, forbid: movesOf("a1-b3") }, "dead-end", /rule out a1-b3, and then a1 has one neighbour/],
    [{ width: 200, forbid: movesOf("a1-b3 a1-c2") }, "disconnected", /joins a1/],
  ])("make %j impossible: %s", (problem, code, message) => {
    expect(k.findTour(problem).reason).toMatchObject({ code, message: expect.stringMatching(message) });
  });

  it.each([
    [{ require: movesOf("a1-a2") }, "illegal-move", /require: a1 to a2 is not a knight move/],
    [{ forbid: movesOf("h1-j2") }, "bad-square", /forbid: j2 is off/],
    [{ holes: ["b3"], require: movesOf("a1-b3") }, "bad-square", /b3 is a hole/],
    [{ knight: "b3", pennies: ["a1"], require: movesOf("a1-c2") }, "bad-square", /a1 has a penny/],
    [{ require: ["a1", "b3"] }, "bad-position", /two squares/],
    [{ forbid: "a1-b3" }, "bad-position", /an array of moves/],
  ])("refuse %j", (problem, code, message) => {
    for (const call of [k.findTour, k.enumerateTours, k.legalMoves, (given) => k.verifyTour([], given)]) {
      expect(() => call(problem)).toThrow(refusal(code, message));
    }
  });

  it("are flags of the command line", async () => {
    const flags = "--board 6x6 --closed --require d2-e4,e2f4 --forbid c5-d3";
    expect((await knightwise(`count ${flags}`)).stdout).toBe("894 directed\n447 undirected\n");
    const tour = (await knightwise(`tour ${flags}`)).stdout;
    expect((await knightwise(`check ${flags}`, tour)).status).toBe(0);
    expect(await knightwise("check --closed --forbid e4-d2", tour)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/forbidden/),
    });
    expect(await knightwise("tour --require a1,b3,c5")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/such as a1-b3/),
    });
  });
});
