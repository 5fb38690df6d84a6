import { expect, it } from "vitest";
import { boards, forAll, problems } from "../support/arbitraries.js";
import { casesOf, ENGINES, publishedCounts } from "../support/cases.js";
import { countListed, fingerprint } from "../support/listing.js";

const MOST_COMPARED = 3_000_000;

const listable = publishedCounts.filter(
  ({ problem, count }) => count < 1_500_000_000n && problem.width * problem.height <= 64,
);

it.each(listable)("lists $name", ({ problem, count }) => {
  expect(countListed(problem, { undirected: true })).toBe(Number(count));
});

it.each(casesOf("counts-with-holes"))("lists $problem", ({ problem, directed }) => {
  expect(countListed(problem, {})).toBe(Number(directed));
});

it("lists the same closed tours of 6x8 by search, by the join, and in 1,000 shards", () => {
  const problem = { width: 6, height: 8, closed: true };
  const print = (listings) =>
    fingerprint(
      problem,
      listings.map((options) => ({ ...options, undirected: true })),
    ).drawings;
  const expected = print([{ strategy: "search" }]);
  expect(print([{ strategy: "join" }])).toBe(expected);
  expect(
    print(Array.from({ length: 1000 }, (_, index) => ({ shard: { index, count: 1000 }, engine: ENGINES[index % 2] }))),
  ).toBe(expected);
});

it("joins and searches alike on random boards", () =>
  forAll(problems(boards(36, 8)), 1500, (problem) => {
    // A few compact boards have tens of millions of tours, which take minutes to sum up and show nothing more.
    if (countListed(problem, { limit: MOST_COMPARED }) === MOST_COMPARED) return;
    const expected = fingerprint(problem, [{ strategy: "search" }]);
    expect(fingerprint(problem, [{ strategy: "join" }])).toEqual(expected);
    if (expected.count > 0)
      expect(
        fingerprint(
          problem,
          ENGINES.map((engine, index) => ({ engine, shard: { index, count: 2 } })),
        ),
      ).toEqual(expected);
  }));
