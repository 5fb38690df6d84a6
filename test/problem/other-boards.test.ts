// Other pieces, wrapped boards and links, through every function.
import { describe, expect, it } from "vitest";
import * as k from "../../src/index.js";
import * as node from "../../src/node.js";
import { toInstance } from "../../src/problem/check.js";
import { Budget } from "../../src/runtime/budget.js";
import { findReason } from "../../src/solvers/certificates/certify.js";
import { sweepOrderOf } from "../../src/solvers/sweep/order.js";
import { sweepableOf } from "../../src/solvers/sweep/sweepable.js";
import { forAll, otherBoards, positions, problems, withClues, withConstraints } from "../support/arbitraries.js";
import { casesOf, ENGINES, refusal } from "../support/cases.js";
import { countsOf, PROPERTIES, tallyOf } from "../support/census.js";
import { halfOf, IS_LONG } from "../support/depth.js";
import { countListed, fingerprint, listBy, TREE } from "../support/listing.js";
import { plainCounts } from "../support/plain-sweep.js";
import { scratch } from "../support/processes.js";
import {
  allTours,
  classOf,
  drawingOf,
  duelWinningMoves,
  moveRuleOf,
  movesOf,
  solitaireScores,
  squaresOf,
} from "../support/reference.js";
import { countsAmong, expectFit } from "../support/statistics.js";

const small = withConstraints(problems(otherBoards(1500)));
const sorted = (tours) => tours.map(String).sort();
const list = (problem, options) => Array.from(k.enumerateTours(problem, options), ({ squares }) => squares);

describe("the moves", () => {
  it("are those of the reference", () =>
    forAll(otherBoards(Infinity), 450, (board) => {
      const moves = squaresOf(board).flatMap((from) =>
        k.legalMoves({ ...board, moves: [from] }).map((to) => [from, to]),
      );
      expect(moves).toEqual(movesOf(board));
    }));

  it.each([
    [{ leaper: [[0, 0]] }, "bad-board", /\(0, 0\)/],
    [{ leaper: "unicorn" }, "bad-board", /zebra.*"unicorn"/],
    [{ leaper: [1, 2] }, "bad-board", /two integers/],
    [{ leaper: [[1, 2.5]] }, "bad-board", /two integers/],
    [{ surface: "sphere" }, "bad-board", /torus.*"sphere"/],
    [{ links: [["a1", "h8"]], holes: ["h8"] }, "bad-square", /links: h8 is a hole/],
    [{ links: [["a1", "j9"]] }, "bad-square", /links: j9/],
    [{ links: [["a1", "a1"]] }, "bad-board", /a1 is joined to itself/],
    [{ links: ["a1", "h8"] }, "bad-board", /two squares/],
    [{ links: { a1: "h8" } }, "bad-board", /an array of moves/],
    [{ leaper: [2, 3, 4, 5, 6].map((ranks) => [1, ranks]) }, "too-large", /at most 32 moves.*40/],
    [
      {
        links: squaresOf({})
          .slice(1, 40)
          .map((square) => ["a1", square]),
      },
      "too-large",
      /at most 32 moves.*a1 has 39/,
    ],
    [{ leaper: "zebra", moves: ["a1", "b3"] }, "illegal-move", /not a zebra move/],
  ])("refuse %j", (board, code, message) => {
    for (const call of [k.findTour, k.enumerateTours, k.legalMoves, k.solveDuel, k.renderSvg]) {
      expect(() => call(board)).toThrow(refusal(code, message));
    }
  });
});

describe.each(ENGINES)("on %s", (engine) => {
  it("each known count is reached by search, by the sweep and by listing", async () => {
    for (const { problem, directed } of halfOf(casesOf("other-boards"), engine).filter(
      ({ directed }) => IS_LONG || directed < 30_000,
    )) {
      const counts = [countListed(problem, { engine })];
      for (const strategy of ["search", "sweep"])
        counts.push((await k.countTours(problem, { engine, strategy })).directed);
      expect(counts.map(String), JSON.stringify(problem)).toEqual([directed, directed, directed]);
    }
  });

  it("finding, checking and counting agree with the reference", () =>
    forAll(small, 360, async (problem) => {
      const tours = allTours(problem);
      for (const result of [k.findTour(problem, { engine }), k.randomTour(problem, { engine, seed: 1 })]) {
        if (tours.length === 0) expect(result.status).toBe("impossible");
        else {
          expect(tours).toContainEqual(result.tour?.squares);
          expect(k.verifyTour(result.tour, problem).complete).toBe(true);
          expect(k.toTour(JSON.parse(JSON.stringify(result.tour)))).toEqual(result.tour);
        }
      }
      const verdicts = k.solveEveryStart(problem, { engine });
      const expected = verdicts.map(({ start }) => ({ start, count: BigInt(allTours({ ...problem, start }).length) }));
      expect(verdicts.map(({ status }) => status)).toEqual(
        expected.map(({ count }) => (count > 0n ? "found" : "impossible")),
      );
      for (const strategy of ["search", "sweep"]) {
        expect((await k.countTours(problem, { engine, strategy })).directed).toBe(BigInt(tours.length));
        expect(await k.countEveryStart(problem, { engine, strategy })).toEqual(expected);
      }
    }));

  it("every listing agrees with the reference", () =>
    forAll(small, 360, (problem) => {
      const tours = allTours(problem);
      const classes = (some) => some.map((tour) => classOf(tour, problem)).sort();
      const shards = [0, 1].flatMap((index) => list(problem, { engine, shard: { index, count: 2 } }));
      for (const some of [list(problem, { engine }), list(problem, { engine, strategy: "join" }), shards])
        expect(sorted(some)).toEqual(sorted(tours));
      if (tours.length < 100)
        expect(classes(list(problem, { engine, upToSymmetry: true }))).toEqual([...new Set(classes(tours))]);
    }));

  it("clues and puzzles agree with the reference", () =>
    forAll(withClues(small), 240, (problem) => {
      const tours = allTours(problem);
      expect(sorted(list(problem, { engine }))).toEqual(sorted(tours));
      const { status, tour, deductions = [] } = k.solvePuzzle(problem, { engine });
      expect(status).toBe(["impossible", "unique"][tours.length] ?? "several");
      for (const { square, step } of deductions) expect(tour.squares[step - 1]).toBe(square);
      const made = k.makePuzzle(problem, { engine, seed: 1, difficulty: tours.length % 2 ? "hard" : "expert" });
      if (tours.length > 0) expect(allTours(made.puzzle)).toEqual([made.tour.squares]);
    }));

  it("both games agree with exhaustive search", () =>
    forAll(positions(otherBoards(3000), 3), 450, (position) => {
      const { moves } = k.analyzeSolitaire(position, { engine });
      expect(moves).toEqual(solitaireScores(position).map((move) => ({ ...move, proven: true })));
      for (const options of [{}, { method: "search" }, { misere: true }]) {
        const { winningMoves, proof } = k.solveDuel(position, { engine, proof: true, ...options });
        expect(winningMoves).toEqual(duelWinningMoves(position, options.misere));
        if (proof) expect(k.verifyDuelProof(position, proof)).toBe(true);
      }
    }));
});

describe("the solvers of large boards, on small ones", () => {
  const solvable = small.filter(
    (problem) => toInstance(problem).graph.vertexCount > 2 && !toInstance(problem).contradiction,
  );

  it("list by the search tree, in one direction or both", () =>
    forAll(solvable, 240, (problem) => {
      const tours = allTours(problem);
      const shards = [0, 1, 2].flatMap((index) => listBy(TREE, problem, { shard: { index, count: 3 } }));
      expect(sorted(shards)).toEqual(sorted(tours));
      const drawings = (some) => some.map((tour) => drawingOf(tour, problem.closed)).sort();
      expect(drawings(listBy(TREE, problem, { undirected: true }))).toEqual([...new Set(drawings(tours))]);
    }));

  it("count by the plain sweep", () =>
    forAll(solvable, 600, (problem) => {
      const instance = toInstance(problem);
      const { total } = plainCounts(sweepOrderOf(instance, () => false));
      expect(instance.reversible ? 2n * total : total).toBe(BigInt(allTours(problem).length));
    }));

  it("give a reason only where there is no tour, and name no knight unless it is one", () =>
    forAll(small, 600, (problem) => {
      const reason = findReason(toInstance(problem), new Budget());
      if (reason) expect(allTours(problem)).toEqual([]);
      if (reason && problem.leaper !== "knight") expect(reason.message).not.toMatch(/knight|undefined/);
    }));

  it("sample every tour and nothing else", () =>
    forAll(small, 240, (problem) => {
      const all = sorted(allTours(problem));
      const drawn = Array.from(k.sampleTours(problem, { seed: 2, limit: 20 * all.length + 1 }), ({ squares }) =>
        String(squares),
      );
      expect([...new Set(drawn)].sort()).toEqual(all);
    }));

  it.each([
    { width: 3, leaper: "king" },
    { width: 3, height: 4, leaper: "king", closed: true, require: [["b2", "b3"]] },
    { width: 4, leaper: "wazir", surface: "mobius", closed: true },
  ])("sample %j evenly", (problem) => {
    const all = list(problem).map(String);
    expectFit(
      countsAmong(
        all,
        Array.from(k.sampleTours(problem, { seed: 1, limit: 15 * all.length }), ({ squares }) => String(squares)),
      ),
    );
  });
});

describe("published counts", () => {
  const isLong = ({ width, leaper, surface }) => width > (surface ? 6 : leaper === "king" ? 8 : 11);
  it.each(casesOf("published-variants").filter(({ problem }) => IS_LONG || !isLong(problem)))(
    "include $problem ($source)",
    async ({ problem, source: _, ...figures }) => {
      const { directed, undirected } = await k.countTours(problem);
      expect({ directed: String(directed), undirected: String(undirected) }).toMatchObject(figures);
    },
  );

  it.each([
    ["zebra", 5, 16],
    ["antelope", 7, 22],
  ])("have the first closed tour of the %s, %i wide, at a height of %i (OEIS A152138)", (leaper, width, first) => {
    const statuses = Array.from(
      { length: first },
      (_, at) => k.findTour({ width, height: at + 1, leaper, closed: true }).status,
    );
    expect(statuses).toEqual([...Array(first - 1).fill("impossible"), "found"]);
  });
});

describe("counting past a side of 8", () => {
  const ring = (side, thickness) => {
    const isInside = (square) =>
      [square % side, Math.floor(square / side)].every((line) => line >= thickness && line < side - thickness);
    return { width: side, holes: squaresOf({ width: side }).filter((_, square) => isInside(square)) };
  };

  it("takes a ring, with a checkpoint, and from every start", async () => {
    const problem = { ...ring(10, 2), leaper: "king", closed: true };
    const { undirected } = await node.countTours(problem, { checkpoint: scratch() });
    expect(plainCounts(sweepOrderOf(toInstance(problem), () => false)).total).toBe(undirected);
    expect(undirected).toBeGreaterThan(10n ** 9n);

    const open = { ...ring(10, 2), leaper: "wazir" };
    const total = (await k.countEveryStart(open)).reduce((sum, { count }) => sum + count, 0n);
    expect(total).toBe(BigInt(countListed(open, {})));
  });

  it("passes 16 squares on the frontier", async () => {
    const { squares } = k.randomTour({ width: 18, closed: true }, { seed: 1 }).tour;
    const require = squares.slice(1).flatMap((square, at) => (at % 4 < 3 ? [[squares[at], square]] : []));
    const problem = { width: 18, closed: true, require };
    expect(sweepableOf(toInstance(problem)).isWide).toBe(true);
    expect((await k.countTours(problem, { strategy: "sweep" })).directed).toBe(BigInt(countListed(problem, {})));
  });

  it.each([
    { width: 70, leaper: "king" },
    { width: 12, closed: true },
  ])("refuses %j early", async (problem) => {
    await expect(k.countTours(problem, { memoryLimitMb: 1500 })).rejects.toEqual(refusal("too-large"));
  });
});

describe("large boards", () => {
  const SURFACES = ["plane", "cylinder", "torus", "mobius", "klein"];

  it.each(["zebra", "giraffe", "antelope", "king", "wazir", "knight"])(
    "have tours of the %s on every surface",
    (leaper) => {
      for (const [at, surface] of SURFACES.entries()) {
        for (const width of IS_LONG ? [25, 26, 50, 100] : [25, 26]) {
          const problem = { width, leaper, surface, closed: width % 2 === 0 || surface !== "plane" };
          const { tour } = (at % 2 ? k.randomTour : k.findTour)(problem, { seed: at });
          expect(k.verifyTour(tour)).toMatchObject({ complete: true, closed: problem.closed || tour.closed });
          const isMove = moveRuleOf(problem);
          if (width <= 26)
            expect(tour.squares.slice(1).every((square, place) => isMove(tour.squares[place], square))).toBe(true);
        }
      }
    },
  );

  it("keep their ends and required moves across a joined edge", () => {
    const board = { width: 15, leaper: "wazir", surface: "cylinder" };
    for (const asked of [
      { start: "b1", end: "d3" },
      { start: "b1" },
      { closed: true, require: [["a3", "o3"]] },
      { closed: true, moves: ["a2", "o2"] },
    ]) {
      for (const find of [k.findTour, k.randomTour])
        expect(k.verifyTour(find({ ...board, ...asked }, { seed: 1 }).tour, { ...board, ...asked }).complete).toBe(
          true,
        );
    }
  });

  it("are listed without a repeat, in the same order on both engines", () => {
    for (const problem of [
      { width: 10, leaper: "giraffe", closed: true },
      { width: 9, leaper: "king" },
      {
        width: 7,
        leaper: [
          [0, 1],
          [1, 2],
        ],
      },
    ]) {
      const tours = [...k.enumerateTours(problem, { limit: 1000 })];
      expect(new Set(tours.map(({ indices }) => String(indices))).size).toBe(1000);
      expect(tours.every((tour) => k.verifyTour(tour, problem).complete)).toBe(true);
      const [wasm, ts] = ENGINES.map((engine) => fingerprint(problem, [{ engine, limit: 1000 }], true));
      expect(ts).toEqual(wasm);
    }
    expect(countListed({ width: 5, height: 16, leaper: "zebra", closed: true }, { undirected: true })).toBe(90);
  });

  it("have reasons that are true of their graphs", () => {
    for (const width of [8, 9, 5000]) expect(k.findTour({ width, leaper: "camel" }).reason.code).toBe("disconnected");
    expect(k.findTour({ width: 9, leaper: "wazir", closed: true }).reason.message).toMatch(/^the wazir changes colour/);
    const star = { width: 4, height: 1, leaper: [], links: ["b1", "c1", "d1"].map((square) => ["a1", square]) };
    expect(k.findTour(star).reason.message).toMatch(/1 even and 3 odd squares.*moves from a1/);
    expect(() => k.findTour({ width: 3000, leaper: "zebra" })).toThrow(refusal("too-large", /5 million/));
  });

  it("take the duel by matching where there are two colours, and otherwise refuse it", () => {
    const position = { width: 12, leaper: "camel", moves: ["c3"] };
    expect(k.verifyDuelProof(position, k.solveDuel(position, { proof: true }).proof)).toBe(true);
    expect(() => k.solveDuel({ width: 9, leaper: "king" })).toThrow(refusal("too-large", /change colour.*at most 64/));
    expect(() => k.solveDuel({ width: 3, leaper: "king" }, { method: "matching" })).toThrow(
      refusal("bad-option", /change colour/),
    );
    expect(k.analyzeSolitaire({ leaper: "king", holes: ["a2", "b2"] })).toMatchObject({ bestScore: 0, proven: true });
  });
});

describe("a census", () => {
  it.each([
    { width: 3, height: 4, leaper: "king", closed: true },
    { width: 3, leaper: "king" },
    { width: 1, height: 5, leaper: "wazir" },
    { width: 4, leaper: "wazir" },
    {
      width: 4,
      height: 3,
      leaper: [
        [2, 3],
        [0, 1],
      ],
      closed: true,
    },
  ])("tallies %j as the reference does", async (problem) => {
    const tours = list(problem, { undirected: true });
    for (const by of ["crossings", "symmetry"])
      expect(countsOf(await node.takeCensus(problem, { by }))).toEqual(
        tallyOf(tours, (tour) => PROPERTIES[by](tour, problem)),
      );
  });

  it("has the board's moves in its checkpoint, and counts no crossings off the plane", async () => {
    const [problem, checkpoint] = [{ width: 3, surface: "cylinder", closed: true }, scratch()];
    expect((await node.takeCensus(problem, { by: "symmetry", checkpoint })).total).toBe(48n);
    await expect(node.takeCensus({ ...problem, surface: "torus" }, { by: "symmetry", checkpoint })).rejects.toEqual(
      refusal("bad-checkpoint"),
    );
    await expect(node.takeCensus(problem, { by: "crossings" })).rejects.toEqual(refusal("bad-option", /plane/));
  });
});
