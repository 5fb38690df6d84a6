// One-way moves, waypoints, magic lines, walls and named graphs, in every mix, against the reference solver.
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as k from "../../src/index.js";
import { forAll } from "../support/arbitraries.js";
import { casesOf, ENGINES } from "../support/cases.js";
import { halfOf, IS_LONG } from "../support/depth.js";
import { mixed } from "../support/mixed.js";
import { allTours, classOf, drawingOf, stepRuleOf } from "../support/reference.js";

const sorted = (tours) => Array.from(tours, (tour) => JSON.stringify(tour.squares ?? tour)).sort();
const drawingsOf = (tours, { closed }) => Array.from(tours, (tour) => drawingOf(tour.squares ?? tour, closed)).sort();

describe.each(ENGINES)("on %s", (engine) => {
  it.each(halfOf(casesOf("rules"), engine))("counts and lists case %#", async ({ problem, directed, undirected }) => {
    for (const strategy of ["auto", "sweep", "search"])
      expect(await k.countTours(problem, { engine, strategy })).toEqual({
        directed: BigInt(directed),
        undirected: BigInt(undirected),
      });
    expect(new Set(sorted(k.enumerateTours(problem, { engine }))).size).toBe(Number(directed));
    expect([...k.enumerateTours(problem, { engine, undirected: true })]).toHaveLength(Number(undirected));
    expect(k.findTour(problem, { engine }).status).toBe(directed === "0" ? "impossible" : "found");
  });

  const isQuick = ({ problem }) => IS_LONG || problem.oneWay || (problem.height <= 8 && problem.width === 4);
  const published = casesOf("published-extremes").filter(
    (each) => each.directed && each.problem.height !== 18 && isQuick(each),
  );
  it.each(published)("gives the published count $directed", async ({ problem, directed, undirected }) => {
    const counts = await k.countTours(problem, { engine });
    expect(counts).toMatchObject({ directed: BigInt(directed), ...(undirected && { undirected: BigInt(undirected) }) });
  });

  it("finds, lists, samples and checks as the reference does", () =>
    forAll(mixed, 1500, (problem) => {
      const tours = allTours(problem);
      const mayGo = stepRuleOf(problem);
      for (const result of [k.findTour(problem, { engine }), k.randomTour(problem, { engine, seed: 1 })]) {
        expect(result.status).toBe(tours.length > 0 ? "found" : "impossible");
        if (!result.tour) continue;
        const { squares, closed } = result.tour;
        expect(tours).toContainEqual(squares);
        expect(closed).toBe(squares.length > 2 && mayGo(squares.at(-1), squares[0]));
        expect(k.toTour(JSON.parse(JSON.stringify(result.tour))).toJSON()).toEqual(result.tour.toJSON());
      }
      for (const { start, tour } of k.solveEveryStart(problem, { engine })) {
        const own = allTours({ ...problem, start });
        if (tour || own.length > 0) expect(own).toContainEqual(tour?.squares);
      }
      const inShards = (options) =>
        [0, 1, 2].flatMap((index) => [
          ...k.enumerateTours(problem, { ...options, engine, shard: { index, count: 3 } }),
        ]);
      expect(sorted(k.enumerateTours(problem, { engine }))).toEqual(sorted(tours));
      expect(sorted(inShards({}))).toEqual(sorted(tours));
      const undirected = inShards({ undirected: true });
      expect(drawingsOf(undirected, problem)).toEqual([...new Set(drawingsOf(tours, problem))]);
      const sample = [...k.sampleTours(problem, { engine, seed: 1, limit: 5 })];
      expect(sample).toHaveLength(tours.length > 0 ? 5 : 0);
      expect(sorted(tours)).toEqual(expect.arrayContaining(sorted([...sample, ...undirected.slice(0, 50)])));
      const { through, magic, oneWay, forbid, ...plain } = problem;
      if (problem.closed && through) return;
      for (const tour of allTours(plain).slice(0, 10))
        expect(k.verifyTour(tour, problem).complete).toBe(sorted(tours).includes(JSON.stringify(tour)));
    }));

  it("counts as the reference does", () =>
    forAll(fc.tuple(mixed, fc.constantFrom("auto", "sweep", "sweep", "search")), 2000, async ([problem, strategy]) => {
      const tours = allTours(problem);
      const options = { engine, strategy };
      expect(await k.countTours(problem, { ...options, upToSymmetry: true })).toEqual({
        directed: BigInt(tours.length),
        undirected: BigInt(new Set(drawingsOf(tours, problem)).size),
        distinct: BigInt(new Set(tours.map((tour) => classOf(tour, problem))).size),
      });
      for (const { start, count } of await k.countEveryStart(problem, options))
        expect(count).toBe(BigInt(allTours({ ...problem, start }).length));
      const makes = (tour, [a, b]) =>
        [1, problem.closed && tour.length - 1].includes(Math.abs(tour.indexOf(a) - tour.indexOf(b)));
      for (const { move, count } of await k.countEveryMove(problem, options))
        expect(count).toBe(BigInt(tours.filter((tour) => makes(tour, move)).length));
    }));
});
