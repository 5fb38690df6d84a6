import fc from "fast-check";
import { expect, it } from "vitest";
import { enumerateTours, findTour, measureTour } from "../../src/index.js";
import { takeCensus } from "../../src/node.js";
import { forAll, problems, symmetricBoards } from "../support/arbitraries.js";
import { casesOf, refusal } from "../support/cases.js";
import { countsOf, PROPERTIES, tallyOf } from "../support/census.js";
import { allTours, classOf, drawingOf } from "../support/reference.js";

const historical = (name) =>
  casesOf("historical-tours")
    .find((tour) => tour.name === name)
    .moves.split(" ");

it("finds Jaenisch's tour magic, and Euler's symmetric", () => {
  const sums = Array(8).fill(260);
  expect(measureTour(historical("Jaenisch"))).toMatchObject({ rankSums: sums, fileSums: sums, magic: true });
  expect(measureTour(historical("Euler, half-board"))).toMatchObject({ symmetry: "half-turn", magic: false });
  expect(measureTour(historical("Euler, half-board"), { closed: false }).symmetry).toBe("none");
});

it.each([
  { width: 12, height: 9, closed: true },
  { width: 10, leaper: "giraffe" },
  { width: 5, height: 2, leaper: "king", closed: true },
  {
    width: 3,
    height: 4,
    leaper: [
      [0, 1],
      [0, 2],
      [2, 3],
    ],
  },
  { width: 1 },
])("measures tours of %j as the reference does", (problem) => {
  const closed = problem.closed === true;
  for (const tour of enumerateTours(problem, { limit: 5 })) {
    const { crossings, symmetry, turns } = measureTour(tour, { closed });
    const text = turns.map(({ angle, count }) => `${angle}°:${count}`).join(" ") || "none";
    expect([crossings, symmetry, text]).toEqual(
      ["crossings", "symmetry", "turns"].map((by) => PROPERTIES[by](tour.squares, problem)),
    );
  }
});

it("leaves out what has no meaning on a torus, and refuses what is no tour", () => {
  expect(Object.keys(measureTour(findTour({ width: 4, surface: "torus" }).tour))).toEqual([
    "closed",
    "symmetry",
    "rankSums",
    "fileSums",
    "magic",
  ]);
  expect(() => measureTour(["a1", "b3"])).toThrow(refusal("bad-position", /all 64 squares/));
  expect(() => measureTour(historical("De Moivre"), { closed: true })).toThrow(
    refusal("bad-option", /no closing move/),
  );
});

it("counts a census by symmetry as a tally of the tours would", () => {
  const boards = symmetricBoards(4000).map((board) =>
    board.links.length % 3 === 1 ? board : { ...board, symmetry: undefined },
  );
  const whole = fc.tuple(boards, fc.boolean()).map(([board, closed]) => ({ ...board, closed }));
  return forAll(fc.oneof(whole, whole, problems(boards)), 100, async (problem) => {
    const tours = allTours(problem);
    const oneOfEach = (keyOf) => [...new Map(tours.map((tour) => [keyOf(tour), tour])).values()];
    const symmetryOf = (tour) => PROPERTIES.symmetry(tour, problem);
    for (const [options, some] of [
      [{ directed: true }, tours],
      [{}, oneOfEach((tour) => drawingOf(tour, problem.closed))],
      [{ upToSymmetry: true }, oneOfEach((tour) => classOf(tour, problem))],
    ].slice(0, tours.length > 0 ? 3 : 1)) {
      const census = await takeCensus(problem, { by: "symmetry", ...options });
      expect(countsOf(census)).toEqual(tallyOf(some, symmetryOf));
      for (const { value, example } of census.rows) {
        expect(tours).toContainEqual(example.squares);
        expect(symmetryOf(example.squares)).toBe(value);
      }
    }
  });
});
