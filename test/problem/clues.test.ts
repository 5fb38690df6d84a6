import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import * as k from "../../src/index.js";
import * as node from "../../src/node.js";
import { boards, forAll, problems, withClues, withConstraints } from "../support/arbitraries.js";
import { casesOf, ENGINES, refusal } from "../support/cases.js";
import { countsOf, PROPERTIES, tallyOf } from "../support/census.js";
import { knightwise } from "../support/cli.js";
import { IS_LONG } from "../support/depth.js";
import { roller } from "../support/large.js";
import { scratch } from "../support/processes.js";
import { allTours, classOf, drawingOf, keepsConstraints } from "../support/reference.js";

const clued = (most) => withClues(withConstraints(problems(boards(most))));
const sorted = (tours) => tours.map(String).sort();
const list = (problem, options) => Array.from(k.enumerateTours(problem, options), ({ squares }) => squares);
/** Carpenter's puzzle of 1881, counted in Knuth's pre-fascicle 8a, in which the top row has the squares of 1 to 8. */
const KNUTH = { clues: { a8: 1, b8: 4, c8: 9, d8: 16, e8: 25, f8: 36, g8: 49, h8: 64 } };

describe.each(ENGINES)("clues on %s", (engine) => {
  it.each(casesOf("clues"))("give $directed tours in case %#", async ({ problem, directed }) => {
    expect((await k.countTours(problem, { engine })).directed).toBe(BigInt(directed));
    expect(list(problem, { engine })).toHaveLength(Number(directed));
  });

  it.runIf(IS_LONG)("give Knuth's 41,366 tours", async () => {
    expect((await k.countTours(KNUTH, { engine })).directed).toBe(41_366n);
  });

  it("are met by a tour that is found, from every start, and counted", () =>
    forAll(clued(15), 600, async (problem) => {
      const tours = allTours(problem);
      for (const find of [k.findTour, k.randomTour]) {
        const { status, tour } = find(problem, { engine, seed: 5 });
        if (tours.length > 0) expect(tours).toContainEqual(tour?.squares);
        else expect(status).toBe("impossible");
      }
      const drawings = new Set(tours.map((tour) => drawingOf(tour, problem.closed)));
      expect(await k.countTours(problem, { engine })).toEqual({
        directed: BigInt(tours.length),
        undirected: BigInt(drawings.size),
      });
      const verdicts = k.solveEveryStart(problem, { engine });
      for (const [at, { start, count }] of (await k.countEveryStart(problem, { engine })).entries()) {
        const own = tours.filter(([first]) => first === start);
        expect(count).toBe(BigInt(own.length));
        if (own.length > 0) expect(own).toContainEqual(verdicts[at].tour?.squares);
        else expect(verdicts[at].status).toBe("impossible");
      }
    }));

  it("are met by every listing, undirected, in shards and up to symmetry", () =>
    forAll(clued(17), 450, (problem) => {
      const tours = allTours(problem);
      const shards = [0, 1, 2].flatMap((index) => list(problem, { engine, shard: { index, count: 3 } }));
      for (const some of [list(problem, { engine }), shards]) expect(sorted(some)).toEqual(sorted(tours));
      for (const [options, keyOf] of [
        [{ undirected: true }, (tour) => drawingOf(tour, problem.closed)],
        [{ upToSymmetry: true }, (tour) => classOf(tour, problem)],
      ]) {
        expect(
          list(problem, { engine, ...options })
            .map(keyOf)
            .sort(),
        ).toEqual([...new Set(tours.map(keyOf))].sort());
      }
    }));

  it.each([
    [{ width: 5, clues: { c3: 13 } }],
    [{ width: 6, closed: true, clues: { a1: 7, d4: 25 } }],
    [{ width: 6, closed: true, clues: { b2: 30 }, require: [["b2", "d3"]] }],
  ])("keep a symmetric or reversible listing whole: %j", (problem) => {
    const tours = list(problem, { engine });
    expect(tours.every((tour) => keepsConstraints(tour, problem))).toBe(true);
    expect(2 * list(problem, { engine, undirected: true }).length).toBe(tours.length);
    const classes = list(problem, { engine, upToSymmetry: true }).map((tour) => classOf(tour, problem));
    expect(classes.sort()).toEqual([...new Set(tours.map((tour) => classOf(tour, problem)))].sort());
  });

  it("are met on boards of up to 400 squares, by the same tour on both engines", () => {
    const roll = roller(15);
    for (const [width, count] of [
      [9, 3],
      [12, 8],
      [13, 30],
      [20, 2],
      [20, 150],
    ]) {
      const closed = width === 12;
      const { squares } = k.randomTour({ width, closed }, { seed: width }).tour;
      const places = Array.from({ length: count }, () => roll(squares.length));
      const problem = { width, closed, clues: Object.fromEntries(places.map((at) => [squares[at], at + 1])) };
      const { tour } = k.findTour(problem, { engine, timeoutMs: Infinity });
      expect([k.verifyTour(tour, problem).complete, keepsConstraints(tour.squares, problem)]).toEqual([true, true]);
      expect(tour.squares).toEqual(k.findTour(problem, { timeoutMs: Infinity }).tour.squares);
    }
  });
});

describe("clues", () => {
  it.each([
    [{ a1: 5, c3: 5 }, ["a1", "c3"], /5 on a1 and 5 on c3 cannot both hold: each step is on one square/],
    [{ a1: 5, c3: 8 }, ["a1", "c3"], /colours must differ/],
    [{ a1: 5, h8: 7, e4: 40 }, ["a1", "h8"], /2 moves apart, and no route/],
    [{ a1: 10, b3: 15, c2: 21, e5: 40, d5: 55 }, ["c2", "b3"], /no tour that has 15 on b3 and 21 on c2$/],
  ])("that contradict each other are named: %j", (clues, squares, message) => {
    expect(k.findTour({ clues }).reason).toEqual({ code: "clues", squares, message: expect.stringMatching(message) });
  });

  it("are not blamed for a board that has no tour", async () => {
    const problem = { width: 4, height: 16, closed: true, clues: { b3: 7 } };
    expect(k.findTour(problem).reason.code).not.toBe("clues");
    expect([list(problem), (await k.countTours(problem)).directed]).toEqual([[], 0n]);
  });

  it.each([
    [{ clues: { a1: 0 } }, "bad-position", /a step from 1 to 64/],
    [{ clues: { a1: 65 } }, "bad-position", /a step from 1 to 64/],
    [{ clues: { a1: "3" } }, "bad-position", /a step from 1 to 64/],
    [{ clues: { j1: 3 } }, "bad-square", /j1/],
    [{ clues: { a1: 3 }, holes: ["a1"] }, "bad-square", /hole/],
    [{ clues: new Map([["a1", 3]]) }, "bad-position", /plain object/],
    [{ clues: { a1: 9 }, knight: "e4", pennies: ["f6"] }, "bad-position", /pennies/],
  ])("refuse %j", (problem, code, message) => {
    for (const call of [k.findTour, k.enumerateTours, k.sampleTours, k.legalMoves, k.renderSvg, k.solvePuzzle]) {
      expect(() => call(problem)).toThrow(refusal(code, message));
    }
  });

  it("are refused past 2,500 squares, and by the games", async () => {
    const problem = { width: 51, clues: { c3: 9 } };
    for (const call of [k.findTour, k.randomTour, k.enumerateTours, k.sampleTours])
      expect(() => call(problem)).toThrow(refusal("too-large", /at most 2,500/));
    await expect(k.countTours(problem)).rejects.toEqual(refusal("too-large", /at most 2,500/));
    for (const call of [k.analyzeSolitaire, k.solveDuel])
      expect(() => call({ clues: { c3: 9 } })).toThrow(refusal("bad-position", /cannot honour clues/));
  });

  it("let a count be stopped", async () => {
    const problem = { clues: { c3: 9 } };
    await expect(k.countTours(problem, { timeoutMs: 20 })).rejects.toEqual(refusal("timeout"));
    await expect(k.countTours(problem, { signal: AbortSignal.timeout(20) })).rejects.toEqual(refusal("aborted"));
  });

  it("are checked by verifyTour, and by each move as it is played", () =>
    forAll(clued(14), 400, ({ width, height, holes, clues }) => {
      const problem = { width, height, holes, clues };
      for (const tour of allTours({ width, height, holes }).slice(0, 8)) {
        const isKept = keepsConstraints(tour, problem);
        expect(k.verifyTour(tour, problem).legal).toBe(isKept);
        expect(
          tour.every((square, at) => k.legalMoves({ ...problem, moves: tour.slice(0, at) }).includes(square)),
        ).toBe(isKept);
      }
    }));

  it.each([
    { c3: 5, d5: 20 },
    { c3: 5, f2: 23 },
  ])("are met by a census and a checkpointed count: %j", async (clues) => {
    const problem = { width: 6, closed: true, clues };
    const checkpoint = scratch();
    const census = await node.takeCensus(problem, { by: "crossings", shards: 5, checkpoint });
    const tours = list(problem, { undirected: true });
    expect(tours.length).toBeGreaterThan(20);
    expect(countsOf(census)).toEqual(tallyOf(tours, (tour) => PROPERTIES.crossings(tour, problem)));
    expect((await node.takeCensus(problem, { by: "ends" })).total).toBe(BigInt(tours.length));
    expect(await node.countEveryStart(problem, { checkpoint: scratch() })).toEqual(await k.countEveryStart(problem));
    await expect(node.takeCensus({ ...problem, clues: { c3: 5 } }, { by: "crossings", checkpoint })).rejects.toEqual(
      refusal("bad-checkpoint"),
    );
  });
});

describe("a grid with gaps in its numbers", () => {
  const text = readFileSync(new URL("../pasted/clues.txt", import.meta.url), "utf8");
  const puzzle = { width: 5, height: 5, clues: { d5: 18, c4: 6, b3: 8, c3: 25, a2: 16, d2: 9, a1: 1, c1: 15, d1: 20 } };

  it.each([
    ["as it is", text],
    ["with zeros", text.replaceAll(".", "0")],
    ["with -1", text.replaceAll(" .", "-1")],
    [
      "from a spreadsheet",
      `\ufeff${text.trim().replace(/^ +/gm, "").replace(/ +/g, ",").replaceAll(".", "").replaceAll("\n", "\r\n")}`,
    ],
    ["under a title", `Puzzle 12\n\n${text}`],
    ["counted from 0", text.replace(/\d+/g, (step) => step - 1)],
  ])("is read as clues %s", (_, given) => {
    expect(k.parsePosition(given)).toEqual(puzzle);
  });

  it("is what the writers give, or else they refuse", () => {
    for (const form of ["grid", "json"]) expect(k.parsePosition(k.formatPosition(puzzle, form))).toMatchObject(puzzle);
    for (const form of ["list", "pgn", "fen", "diagram"])
      expect(() => k.formatPosition({ moves: ["e4"], clues: { a1: 30 } }, form)).toThrow(
        refusal("bad-position", /cannot hold clues/),
      );
    expect(k.parsePosition(k.formatPosition({ moves: ["e4", "f6"], clues: { a1: 30 } }, "grid")).clues).toEqual({
      e4: 1,
      f6: 2,
      a1: 30,
    });
    expect(() => k.formatPosition({ moves: ["e4"], clues: { e4: 30 } }, "grid")).toThrow(
      refusal("bad-position", /cannot hold/),
    );
    expect(() => k.parsePosition(text.replace("25", "26"))).toThrow(refusal("bad-notation", /clues go up to 25/));
  });

  it("is drawn with its numbers", () => {
    const numbers = /<g class="clues".*?<\/g>/s.exec(k.renderSvg(puzzle))[0].match(/\d+(?=<\/text>)/g);
    expect(numbers.map(Number)).toEqual(Object.values(puzzle.clues).sort((a, b) => a - b));
  });

  it("works on the command line, as --clues does", async () => {
    expect((await knightwise("count", text)).stdout).toBe("1 directed\n1 undirected\n");
    expect((await knightwise("count --board 5 --clues c3=13")).stdout).toBe("256 directed\n128 undirected\n");
    const tour = (await knightwise("tour", text)).stdout;
    expect((await knightwise("check --clues c3:25", tour)).status).toBe(0);
    expect(await knightwise("check --clues c3=23", tour)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/a clue puts 23 on c3/),
    });
    expect(await knightwise("check", text)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/no square has step 2/),
    });
    expect(await knightwise("tour --clues c3")).toMatchObject({ status: 2, stderr: expect.stringMatching(/a1=1/) });
  });
});

describe("a loop's lone clue", () => {
  it("is listed at once on a large board, with symmetry too", () => {
    for (const symmetry of [undefined, "half-turn"]) {
      const problem = { width: 10, height: 8, symmetry, closed: true, clues: { j3: 14 } };
      const tours = [...k.enumerateTours(problem, { limit: 500, timeoutMs: 5000 })];
      expect(new Set(tours.map(({ indices }) => String(indices))).size).toBe(500);
      for (const tour of tours) expect(k.verifyTour(tour, problem).complete).toBe(true);
    }
  });

  it("is counted by the sweep", async () => {
    const { directed } = await k.countTours(
      { width: 6, height: 8, closed: true, clues: { c4: 17 } },
      { timeoutMs: 20_000 },
    );
    expect(directed).toBe(2n * 55_488_142n);
  });
});

it("finds a symmetric tour whose clue is a few steps from an image of the opening", () => {
  const problem = { width: 11, height: 9, symmetry: "half-turn", moves: ["f4", "g6", "i7", "k8"], end: "f6" };
  const clued = { ...problem, clues: { f8: 91, c3: 97 } };
  expect(k.verifyTour(k.findTour(clued).tour, clued).complete).toBe(true);
});
