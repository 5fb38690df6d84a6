import { expect, it } from "vitest";
import { countTours } from "../../src/index.js";
import { casesOf } from "../support/cases.js";

it.each(casesOf("half-turns"))("counts $problem, turned round", async ({ problem, ...figures }) => {
  const turned = { ...problem, width: problem.height, height: problem.width };
  const { undirected, distinct } = await countTours(turned, { upToSymmetry: true });
  expect({ undirected: String(undirected), distinct: String(distinct) }).toEqual(figures);
});
