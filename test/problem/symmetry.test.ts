import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  countEveryMove,
  countEveryStart,
  countTours,
  enumerateTours,
  findTour,
  randomTour,
  sampleTours,
  solveEveryStart,
  verifyTour,
} from "../../src/index.js";
import { forAll, problems, symmetricBoards, withClues, withConstraints } from "../support/arbitraries.js";
import { ENGINES } from "../support/cases.js";
import { allTours, classOf, drawingOf, hasSymmetry } from "../support/reference.js";

const boards = symmetricBoards(6000);
const whole = fc.tuple(boards, fc.boolean()).map(([board, closed]) => ({ ...board, closed }));
const symmetricProblems = fc.oneof(
  whole,
  whole,
  problems(boards),
  withConstraints(whole),
  withClues(whole),
  withClues(withConstraints(problems(boards))),
);
const textsOf = (tours) => Array.from(tours, (tour) => String(tour.squares ?? tour)).sort();

describe.each(ENGINES)("on %s, against the reference", (engine) => {
  it("finds, lists, samples and counts symmetric tours", async () => {
    let solvable = 0;
    await forAll(symmetricProblems, Number(process.env.N ?? 1000), async (problem) => {
      const tours = allTours(problem);
      const texts = textsOf(tours);
      const drawings = new Set(tours.map((tour) => drawingOf(tour, problem.closed)));
      const classes = new Set(tours.map((tour) => classOf(tour, problem)));
      solvable += Number(tours.length > 0);

      expect(textsOf(enumerateTours(problem, { engine }))).toEqual(texts);
      const shards = [0, 1, 2].flatMap((index) => [...enumerateTours(problem, { engine, shard: { index, count: 3 } })]);
      expect(textsOf(shards)).toEqual(texts);
      expect([...enumerateTours(problem, { engine, undirected: true })]).toHaveLength(drawings.size);
      expect([...enumerateTours(problem, { engine, upToSymmetry: true })]).toHaveLength(classes.size);
      for (const strategy of ["auto", "sweep"]) {
        expect(await countTours(problem, { engine, strategy, upToSymmetry: true })).toEqual({
          directed: BigInt(tours.length),
          undirected: BigInt(drawings.size),
          distinct: BigInt(classes.size),
        });
      }
      for (const find of [findTour, randomTour]) {
        const { status, tour } = find(problem, { engine, seed: 1 });
        expect(status).toBe(tours.length > 0 ? "found" : "impossible");
        if (tour) expect(texts).toContain(String(tour.squares));
      }
      const sample = textsOf(sampleTours(problem, { engine, seed: 1, limit: 12 * Math.min(tours.length, 8) + 1 }));
      expect(tours.length > 8 ? sample.filter((text) => !texts.includes(text)) : [...new Set(sample)]).toEqual(
        tours.length > 8 ? [] : texts,
      );
    });
    console.log(solvable);
    expect(solvable).toBeGreaterThan(20);
  });

  it("tallies them by start and by move, and counts the classes of any problem", async () => {
    const either = fc
      .tuple(symmetricProblems, fc.boolean())
      .map(([problem, keeps]) => (keeps ? problem : { ...problem, symmetry: undefined }));
    await forAll(either, Number(process.env.N ?? 600), async (problem) => {
      const tours = allTours(problem);
      const made = tours.flatMap((tour) => (tour.length > 1 ? drawingOf(tour, problem.closed).split(" ") : []));
      const uses =
        Map.groupBy?.(made, String) ??
        made.reduce((all, move) => all.set(move, [move, ...(all.get(move) ?? [])]), new Map());
      const classes = new Set(tours.map((tour) => classOf(tour, problem)));
      for (const strategy of ["auto", "sweep"]) {
        const rows = await countEveryMove(problem, { engine, strategy });
        expect(rows.map(({ count }) => Number(count))).toEqual(
          rows.map(({ move }) => uses.get(drawingOf(move))?.length ?? 0),
        );
        expect(rows.reduce((sum, { count }) => sum + Number(count), 0)).toBe(made.length);
        expect((await countTours(problem, { engine, strategy, upToSymmetry: true })).distinct).toBe(
          BigInt(classes.size),
        );
      }
      if (problem.closed && !problem.end) return;
      const from = (start) => tours.filter(([first]) => first === start).length;
      for (const { start, count } of await countEveryStart(problem, { engine }))
        expect(Number(count)).toBe(from(start));
      for (const { start, status } of solveEveryStart(problem, { engine }))
        expect(status).toBe(from(start) > 0 ? "found" : "impossible");
    });
  });
});

it("checks a tour's symmetry", () =>
  forAll(whole, 500, (problem) => {
    for (const tour of allTours({ ...problem, symmetry: undefined }).slice(0, 200))
      expect(verifyTour(tour, problem).legal).toBe(hasSymmetry(tour, problem));
  }));
