import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { bestTour } from "../../src/index.js";
import { knightwise } from "../support/cli.js";

it("proves that a closed tour has at least 69 crossings, and that 40 have so few", () => {
  const result = bestTour({ closed: true }, { minimize: "crossings", ties: true, timeoutMs: Infinity });
  expect(result).toMatchObject({ value: 69, proven: true, ties: 40n });
});

// Which of the best tours is found may change with the search, so only the counts in the keys are compared.
const gallery = [...readFileSync("docs/best.md", "utf8").matchAll(/`knightwise (draw [^`]*?)` *\| !\[.*?\]\((.*?)\)/g)];
const keyOf = (svg) => />((?:crossings|turns)[^<]*: \d+)</.exec(svg)[1];

it.each(gallery.map(([, args, file]) => [file, args]))("draws as good a tour as docs/%s", async (file, args) => {
  expect(keyOf((await knightwise(args)).stdout)).toBe(keyOf(readFileSync(`docs/${file}`, "utf8")));
});
