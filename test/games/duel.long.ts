import { expect, it } from "vitest";
import { solveDuel } from "../../src/index.js";
import { casesOf } from "../support/cases.js";
import { expectMisereOpenings } from "./openings.js";

it.each([7, 8])("settles the normal game on a side of %i by search alone, as matching does", (width) => {
  expect(solveDuel({ width }, { method: "search", timeoutMs: Infinity })).toEqual(solveDuel({ width }));
});

it("finds the reported misere openings of 7x7", () => {
  expectMisereOpenings(casesOf("misere-openings").find(({ width, height }) => width === 7 && height === 7));
});
