import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, it } from "vitest";
import { makePuzzle, renderPages, solvePuzzle } from "../../src/index.js";
import { knightwise } from "../support/cli.js";
import { scratch } from "../support/processes.js";
import { numbersOn, rulesIn } from "../support/svg.js";

const groupsOf = (html, name) => html.match(new RegExp(`<g class="${name}".*?\n</g>`, "gs"));

it("fills a page with different puzzles, each of which has the printed answer as its one solution", async () => {
  const { stdout, stderr, status } = await knightwise("puzzle --board 6 --closed --page letter --seed 3");
  expect([status, stderr]).toEqual([0, expect.stringMatching(/^6 puzzles on 1 page, and the answers on 1 more/)]);
  expect(rulesIn(stdout)).toMatch(/one move from 1/);
  const answers = groupsOf(stdout, "numbers").map((numbers) => Object.keys(numbersOn(numbers, 6)));
  const solutions = groupsOf(stdout, "clues").map((clues) =>
    solvePuzzle({ width: 6, closed: true, clues: numbersOn(clues, 6) }),
  );
  expect(solutions.slice(0, 6).map(({ tour }) => tour.squares)).toEqual(answers);
  expect(new Set(answers.map(String)).size).toBe(6);
});

it("prints a puzzle that it is given", async () => {
  const made = makePuzzle({ width: 5 }, { seed: 1 });
  const { stdout } = await knightwise("puzzle --page a4 --title Mine --no-answers", JSON.stringify(made.puzzle));
  expect(stdout).toBe(`${renderPages([made], { title: "Mine", answers: false, perPage: 1 }).html}\n`);
});

it("says when a board has too few tours, and writes each page as a file", async () => {
  const args = ["puzzle", ..."--board 4x3 --start a1 --page a4 --count 5 --per-page 1 --seed 1 --svg".split(" ")];
  const { stdout, stderr } = await knightwise([...args, join(scratch(), "new")]);
  expect(stderr).toMatch(/only 2 different answers, not 5/);
  const files = stdout.trim().split("\n");
  expect(files.map((file) => basename(file))).toEqual([1, 2, 3, 4].map((page) => `page-${page}.svg`));
  expect(files.map((file) => readFileSync(file, "utf8").includes(">Answers<"))).toEqual([false, false, true, true]);
});

it.each([
  ["--board 4 --page a4", 1, /No tour/],
  ["--board 5 --clues a1=1 --page a4", 1, /more than one solution/],
  ["--count 3", 2, /--count needs --page/],
  ["--board 3x100 --page a4", 3, /no room/],
])("prints no page for %s", async (args, status, message) => {
  expect(await knightwise(`puzzle ${args}`)).toMatchObject({
    status,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});

it("drew docs/page.svg", async () => {
  const { stdout } = await knightwise("puzzle --board 5x5 --difficulty easy --page a4 --seed 1");
  await expect(`${/<svg.*?<\/svg>/s.exec(stdout)[0]}\n`).toMatchFileSnapshot("../../docs/page.svg");
});
