import { expect, it } from "vitest";
import { countEveryStart, countTours } from "../../src/index.js";
import { boards, forAll, problems } from "../support/arbitraries.js";
import { casesOf, publishedCounts } from "../support/cases.js";

/** The longest side that is tried, for a short side of 7 and of 8. Narrower boards are all tried. */
const REACH = { closed: { 7: 12, 8: 8 }, open: { 7: 8, 8: 0 } };

const reachable = publishedCounts.filter(({ problem: { width, height, closed } }) => {
  return Math.max(width, height) <= (REACH[closed ? "closed" : "open"][Math.min(width, height)] ?? Infinity);
});

it.each(reachable)("$name", async ({ problem, count }) => {
  expect((await countTours(problem)).undirected).toBe(count);
});

it("counts from each square of 7x7", async () => {
  const { directed } = casesOf("counts-by-start").find(({ width }) => width === 7);
  expect(
    Object.fromEntries((await countEveryStart({ width: 7 })).map(({ start, count }) => [start, String(count)])),
  ).toEqual(directed);
});

it("sweeps and searches alike on random boards up to 8 wide", () =>
  forAll(problems(boards(36, 8)), 120, async (problem) => {
    expect(await countEveryStart(problem, { strategy: "sweep" })).toEqual(
      await countEveryStart(problem, { strategy: "search" }),
    );
  }));

it.each(casesOf("wide-counts"))("counts $problem, turned round", async ({ problem, undirected }) => {
  const turned = { ...problem, width: problem.height, height: problem.width };
  expect(String((await countTours(turned)).undirected)).toBe(undirected);
});
