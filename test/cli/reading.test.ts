import { expect, it } from "vitest";
import { renderSvg } from "../../src/index.js";
import { knightwise } from "../support/cli.js";

const TOUR_4X3 = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";
const RING = "1 6 3\n4 0 8\n7 2 5";

it.each(["list", "jsonl", "csv"])("checks each tour that is listed as %s", async (format) => {
  const tours = (await knightwise(`tours --board 5 -n 3 --format ${format}`)).stdout;
  const { stdout, stderr, status } = await knightwise("check --board 5", tours);
  expect(stdout.match(/An open tour of all 25 squares/g)).toHaveLength(3);
  expect(stderr).toContain("3 of 3 passed");
  expect(status).toBe(0);
});

it("fails if one of several tours is wrong, and names its line", async () => {
  const { stdout, stderr, status } = await knightwise(
    "check --board 4x3",
    `${TOUR_4X3}\n${TOUR_4X3.replace("d3 b2", "b2 d3")}`,
  );
  expect(stdout).toMatch(/Line 1: An open tour.*\nLine 2: Illegal at move 8/);
  expect(stderr).toContain("1 of 2 passed");
  expect(status).toBe(1);
});

it("says which lines it skipped", async () => {
  const { stderr, status } = await knightwise("check --board 4x3", `Found a tour\n\n${TOUR_4X3}\ntook 3 ms`);
  expect(stderr).toMatch(/Skipped lines 1\D+4/);
  expect(status).toBe(0);
});

it.each([
  [TOUR_4X3, "--board 4x3"],
  [RING, "--hole-sign 0"],
  [RING.replace("0", "."), "--hole-sign ."],
  ["a1 b3 c1 a2 c3 b1 a3 c2", "--board 3x3 --holes b2"],
])("names the flag that makes %j complete", async (text, flags) => {
  expect((await knightwise("check", text)).stdout).toMatch(new RegExp(`add ${flags}\n`));
  expect((await knightwise(`check ${flags}`, text)).status).toBe(0);
});

it.each([
  ["(0, 0), (2, 1)", "--pairs", "row-col-0", "a8 b6"],
  ["0 0 -1\n0 0 0\n1 0 0", "--hole-sign", "-1", "a1"],
])("refuses %j until %s settles it", async (text, flag, value, moves) => {
  const { stderr, status } = await knightwise("check", text);
  expect(stderr).toContain(flag);
  expect(status).toBe(2);
  expect((await knightwise(`check ${flag}=${value} --format list`, text)).stdout.trim()).toBe(moves);
});

it("draws an empty grid as a board, with no tour on it", async () => {
  const { stdout } = await knightwise("draw", ". . . .\n. # . .\n. . . .");
  expect(stdout.trim()).toBe(renderSvg({ width: 4, height: 3, holes: ["b2"] }).trim());
});
