import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, it } from "vitest";
import { longestPath, parsePosition, renderSvg } from "../../src/index.js";
import { refusal } from "../support/cases.js";
import { CLI, spawned } from "../support/cli.js";
import { IS_LONG } from "../support/depth.js";
import { isPathOf } from "../support/reference.js";

it("prints a numbered board, the moves and the verdict", () => {
  const { status, stdout } = spawned("longest --board 4x4 --start a1");
  const [board, moves, verdict] = stdout.split("\n\n");
  expect([status, verdict]).toEqual([0, "Longest path: 15 squares, proved.\n"]);
  expect(parsePosition(board).moves).toEqual(moves.split(" "));
  expect(isPathOf(moves.split(" "), { width: 4, start: "a1" }, false)).toBe(true);
});

it("gives the library's result as JSON, and the position alone in a form", () => {
  const result = longestPath({ width: 5, closed: true }, { uncrossed: true });
  const args = "longest --board 5x5 --closed --uncrossed";
  expect(JSON.parse(spawned(`${args} --json`).stdout)).toEqual(result);
  const { stdout, stderr } = spawned(`${args} --format json`);
  expect(parsePosition(stdout)).toMatchObject({ width: 5, closed: true, moves: result.squares });
  expect(stderr).toBe("Longest uncrossed loop: 8 squares, proved.\n");
});

it("takes a directed graph", () => {
  const { stdout } = spawned("longest --digraph - --json", "A,B\nB,C\nD,C\n");
  expect(JSON.parse(stdout).squares).toEqual(["A", "B", "C"]);
});

it.each([
  ["--board 3x3 --closed --uncrossed", 1, /No uncrossed loop \(exhausted\)/],
  ["--magic both", 3, /^error: longest cannot take --magic;/],
  ["--surface torus --uncrossed", 3, /uncrossed needs a plane/],
  ["--board 12x12 --uncrossed --timeout 0", 0, /so far, and none has more than 14\d\. Raise --timeout/],
])("answers %s with exit code %i", (args, code, words) => {
  const { status, stdout, stderr } = spawned(`longest ${args}`);
  expect([status, stdout + stderr]).toEqual([code, expect.stringMatching(words)]);
});

it.runIf(IS_LONG)("prints the best so far on Ctrl-C", async () => {
  const child = spawn(process.execPath, [
    CLI,
    ..."longest -b 14x14 --uncrossed --timeout 60 --json --no-input".split(" "),
  ]);
  const printed = child.stdout.toArray();
  await setTimeout(3000);
  child.kill("SIGINT");
  await once(child, "close");
  const { squares, proven } = JSON.parse((await printed).join(""));
  expect([isPathOf(squares, { width: 14 }, true), proven]).toEqual([true, false]);
});

const gallery = [...readFileSync("docs/longest.md", "utf8").matchAll(/`knightwise ([^`]*?)` *\| !\[.*?\]\((.*?)\)/g)];

it.each(gallery.filter(([, args]) => IS_LONG || args.includes("--closed")).map(([, args, file]) => [file, args]))(
  "drew docs/%s",
  async (file, args) => {
    await expect(spawned(args).stdout).toMatchFileSnapshot(`../../docs/${file}`);
  },
  60_000,
);

it("draws the closing move of a finished path only if a loop is asked for", () => {
  const moves = ["a1", "b3", "d4", "c2"];
  const segments = (subject) => renderSvg(subject, { finished: true }).match(/<polyline/g).length;
  expect([segments({ moves }), segments({ moves, closed: true })]).toEqual([3, 4]);
  expect(renderSvg({ moves, closed: true }, { finished: true })).toContain("A loop of 4 squares on the 8x8 board");
  expect(() => segments({ moves: moves.slice(1), closed: true })).toThrow(refusal("bad-position", /loop/));
});
