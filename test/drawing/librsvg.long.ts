// The largest pictures, in the program that most converters use.
import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { findTour, renderSvg, solveDuel, squareName } from "../../src/index.js";
import { onPath } from "../support/processes.js";

const converter = onPath("rsvg-convert");
if (!converter) process.stderr.write("Skipping the tests of large pictures: put rsvg-convert on PATH.\n");

const LARGEST = { width: 500 };
const everySquare = () => Array.from({ length: 250_000 }, (_, index) => squareName(index, LARGEST));

it.skipIf(!converter).each([
  ["a tour of 3x5000", () => renderSvg(findTour({ width: 3, height: 5000 }).tour)],
  ["a numbered tour of 5000x3", () => renderSvg(findTour({ width: 5000, height: 3 }).tour, { style: "numbers" })],
  ["one long file", () => renderSvg({ width: 1, height: 250_000 }, { theme: "print" })],
  ["one long rank", () => renderSvg({ width: 250_000, height: 1 })],
  ["pennies on 500x500", () => renderSvg(findTour(LARGEST).tour, { style: "pennies" })],
  ["holes on 500x500", () => renderSvg({ ...LARGEST, holes: everySquare().slice(1) })],
  ["pairs on 500x500", () => renderSvg(LARGEST, { pairs: solveDuel(LARGEST, { proof: true }).proof.pairs })],
])("opens %s", (_, draw) => {
  const { status, stderr } = spawnSync(converter, { input: draw(), stdio: ["pipe", "ignore", "pipe"] });
  expect([status, String(stderr)]).toEqual([0, ""]);
});
