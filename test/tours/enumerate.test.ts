import { describe, expect, it } from "vitest";
import {
  compareEngines,
  enumerateBatches,
  enumerateTours,
  findTour,
  sampleBatches,
  sampleTours,
  squareName,
  verifyTour,
} from "../../src/index.js";
import { boards, forAll, problems } from "../support/arbitraries.js";
import { casesOf, ENGINES, refusal } from "../support/cases.js";
import { halfOf } from "../support/depth.js";
import { allTours, drawingOf, squaresOf } from "../support/reference.js";

const list = (problem, options) => Array.from(enumerateTours(problem, options), ({ squares }) => squares.join(" "));

const FILES = Array.from({ length: 40 }, (_, file) => squareName(file, { width: 40 }).slice(0, -1));
const LINE_LINKS = [1, 3].flatMap((leap) => FILES.slice(leap).map((file, at) => [FILES[at], file]));
const OUTER_RANKS = FILES.flatMap((file) => [`${file}1`, `${file}3`]);

describe.each(ENGINES)("listing on %s", (engine) => {
  it("gives the reference's tours, each once, for every kind of problem", () =>
    forAll(problems(boards(18)), 1500, (problem) => {
      const tours = allTours(problem);
      expect(list(problem, { engine }).sort()).toEqual(tours.map((tour) => tour.join(" ")).sort());

      const undirected = Array.from(enumerateTours(problem, { engine, undirected: true }), ({ squares }) => squares);
      const drawings = (some) => some.map((tour) => drawingOf(tour, problem.closed)).sort();
      expect(drawings(undirected)).toEqual([...new Set(drawings(tours))]);
      expect(tours).toEqual(expect.arrayContaining(undirected.slice(0, 5)));
    }));

  it.each(
    halfOf(
      [
        [{ width: 1 }, 1, 1],
        [{ width: 5 }, 1728, 864],
        [{ width: 5, start: "a1" }, 304, 304],
        [{ width: 6, closed: true }, 19724, 9862],
        [{ width: 6, closed: true, start: "c3" }, 19724, 9862],
        [{ width: 6, closed: true, end: "c3" }, 19724, 9862],
        [{ width: 5, height: 6 }, 37568, 18784],
        [{ width: 6, height: 5 }, 37568, 18784],
      ],
      engine,
    ),
  )("lists %j: %i and %i distinct, legal tours", (problem, directed, undirected) => {
    for (const [options, count] of [
      [{ engine }, directed],
      [{ engine, undirected: true }, undirected],
    ]) {
      const tours = [...enumerateTours(problem, options)];
      expect([tours.length, new Set(tours.map(({ indices }) => indices.join())).size]).toEqual([count, count]);
      expect(tours.every((tour) => verifyTour(tour).complete && verifyTour(tour).closed === tour.closed)).toBe(true);
    }
  });

  it("lists a small shape on a board whose indices pass a byte", () => {
    const shape = new Set(squaresOf({ width: 5 }).map((square) => square[0] + (Number(square[1]) + 15)));
    const holes = squaresOf({ width: 20 }).filter((square) => !shape.has(square));
    const lowered = list({ width: 20, holes, moves: ["a16", "b18"] }, { engine }).map((tour) =>
      tour.replace(/\d+/g, (rank) => rank - 15),
    );
    expect(lowered.sort()).toEqual(list({ width: 5, moves: ["a1", "b3"] }, { engine }).sort());
  });

  it("is lazy, and never stalls on the chessboard", () => {
    for (const end of ["h1", "b1", "d5", "a8"])
      expect(list({ start: "a1", end }, { engine, limit: 500 })).toHaveLength(500);
    for (const { kind, moves, bestScore } of casesOf("positions")) {
      if (kind === "hard")
        expect(list({ moves: moves.split(" ") }, { engine, limit: 1 })).toHaveLength(bestScore === 0 ? 1 : 0);
    }
  });

  it("interleaves iterators with each other and with other calls", () => {
    const wanted = [
      { width: 6, closed: true },
      { width: 5, height: 6, start: "a1" },
    ];
    const iterators = wanted.map((problem) => enumerateTours(problem, { engine }));
    const seen = [[], []];
    for (let step = 0; step < 20_000; step++) {
      for (const [at, iterator] of iterators.entries()) seen[at].push(iterator.next().value?.squares.join(" "));
      if (step % 100 === 0) findTour({}, { engine, seed: step });
    }
    expect(seen.map((tours) => tours.filter(Boolean))).toEqual(wanted.map((problem) => list(problem, { engine })));
  });

  it.each([
    {
      leaper: [
        [0, 1],
        [0, 3],
      ],
    },
    { leaper: [], links: LINE_LINKS },
  ])("lists no tour twice where a mirror leaves every square in place (%#)", (movement) => {
    for (const size of [
      { width: 40, height: 1 },
      { width: 40, height: 3, holes: OUTER_RANKS },
    ]) {
      const links = movement.links?.map((link) => link.map((file) => file + (size.height + 1) / 2));
      const tours = list({ ...size, ...movement, links, closed: true }, { engine });
      expect([tours.length, new Set(tours).size]).toEqual([13_530, 13_530]);
    }
  });

  it.each([
    [enumerateBatches, enumerateTours, { width: 6, closed: true }],
    [enumerateBatches, enumerateTours, { width: 10, closed: true }],
    [sampleBatches, sampleTours, { width: 6, closed: true }],
  ])("gives batches that may be kept (%#)", (inBatches, oneByOne, problem) => {
    const options = { engine, seed: 1, limit: 19_724 };
    const joined = (parts) => Buffer.concat([...parts].map(({ indices }) => indices));
    expect(joined(inBatches(problem, options)).equals(joined(oneByOne(problem, options)))).toBe(true);
  });

  it("keeps a reused batch whole until its own iterator moves", () => {
    const [batch] = enumerateBatches({}, { engine, reuse: true });
    const copy = batch.indices.slice();
    list({ width: 5 }, { engine });
    expect(batch.indices).toEqual(copy);
    expect([batch.length, batch.indices.length]).toEqual([64, 64 * batch.count]);
  });

  it("stops at the limit", () => {
    for (const limit of [0, 1, 17, 1728, 5000]) {
      expect(list({ width: 5 }, { engine, limit })).toEqual(list({ width: 5 }, { engine }).slice(0, limit));
    }
  });

  it("throws when time runs out", () => {
    const drain = () => {
      for (const _ of enumerateBatches({}, { engine, timeoutMs: 20 }));
    };
    expect(drain).toThrow(refusal("timeout", /20 ms/));
  });
});

it("compares the engines", () => {
  const speeds = compareEngines({ width: 5 }, { durationMs: 20 });
  expect(speeds.map(({ engine }) => engine)).toEqual(["wasm", "ts"]);
  for (const { toursPerSecond } of speeds) expect(toursPerSecond).toBeGreaterThan(0);
  expect(compareEngines({ width: 4 }, { durationMs: 5 }).map(({ toursPerSecond }) => toursPerSecond)).toEqual([0, 0]);
});

it("shows a Wasm figure only for a listing that runs Wasm", () => {
  const enginesOn = (problem) => compareEngines(problem, { durationMs: 5 }).map(({ engine }) => engine);
  expect(enginesOn({ width: 10, closed: true })).toEqual(["wasm", "ts"]);
  expect(enginesOn({ width: 9, closed: true })).toEqual(["ts"]);
});
