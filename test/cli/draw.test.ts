import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { findTour, renderSvg, solveDuel, solveEveryStart } from "../../src/index.js";
import { casesOf } from "../support/cases.js";
import { knightwise } from "../support/cli.js";

const drawn = (subject, options) => ({ status: 0, stderr: "", stdout: `${renderSvg(subject, options)}\n` });

it("finds a tour if it has no position, or is asked to finish one", async () => {
  expect(await knightwise("draw --board 6x5 --closed --start c2 --seed 4")).toMatchObject(
    drawn(findTour({ width: 6, height: 5, closed: true, start: "c2" }, { seed: 4 }).tour),
  );
  expect(await knightwise("draw g1 f3 --tour")).toMatchObject(drawn(findTour({ moves: ["g1", "f3"] }).tour));
});

it("draws a position as it is given, with the options", async () => {
  expect(
    await knightwise("draw g1 f3 --holes a1 --style numbers --theme dark --title <b> --no-coordinates"),
  ).toMatchObject(
    drawn(
      { moves: ["g1", "f3"], holes: ["a1"] },
      { style: "numbers", theme: "dark", title: "<b>", coordinates: false },
    ),
  );
  expect(await knightwise("draw", (await knightwise("tour --board 5")).stdout)).toMatchObject(
    drawn(findTour({ width: 5 }).tour),
  );
});

it("draws a blank board, an animation, and a puzzle with its rules", async () => {
  expect(await knightwise("draw g1 f3 --blank --holes a1 --theme print --pixels 300")).toMatchObject(
    drawn({ holes: ["a1"] }, { theme: "print", pixels: 300 }),
  );
  expect(await knightwise("draw --board 5 --duration 2.5")).toMatchObject(
    drawn(findTour({ width: 5 }).tour, { animate: true, durationMs: 2500 }),
  );
  expect(await knightwise("draw --clues a1=1 --closed")).toMatchObject(drawn({ clues: { a1: 1 }, closed: true }));
});

it("draws verdicts and the pairing", async () => {
  const board = { width: 3, height: 7 };
  expect(await knightwise("draw --board 3x7 --starts")).toMatchObject(drawn(board, { starts: solveEveryStart(board) }));
  const { first, pairs } = solveDuel({ moves: ["e4"] }, { proof: true }).proof;
  expect(await knightwise("draw --pairing --start e4")).toMatchObject(
    drawn({ moves: ["e4"] }, { pairs, marked: [first] }),
  );
});

it("exits 1 with the reason's squares marked", async () => {
  const { reason } = findTour({ width: 4 });
  expect(await knightwise("draw --board 4")).toMatchObject({
    ...drawn({ width: 4 }, { marked: reason.squares }),
    status: 1,
    stderr: expect.stringContaining(reason.message),
  });
});

it.each([
  ["--board 100 --leaper zebra --timeout 0", 3, /ran out of time/],
  ["--board 5000x5000", 3, /250,000 squares/],
  ["--board 60 --animate", 3, /2,500 squares/],
  ["g1 f3 --start a1", 2, /begins on g1/],
  ["--pairing --closed", 2, /cannot be used with/],
])("draws nothing for %s", async (args, status, message) => {
  expect(await knightwise(`draw ${args}`)).toMatchObject({
    status,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});

// These keep the manual's pictures current: `vitest run test/cli/draw -u` draws them again.
const pictures = [...readFileSync("docs/pictures.md", "utf8").matchAll(/`knightwise ([^`]*?)` *\| !\[.*?\]\((.*?)\)/g)];

it("finds the manual's pictures", () => {
  expect(pictures).toHaveLength(8);
});

it.each(pictures.map(([, args, file]) => [file, args]))("drew docs/%s", async (file, args) => {
  await expect((await knightwise(args)).stdout).toMatchFileSnapshot(`../../docs/${file}`);
});

it("drew docs/tour.svg", async () => {
  const { moves } = casesOf("historical-tours").find(({ name }) => name === "Euler, half-board");
  await expect((await knightwise("draw --theme dark", moves)).stdout).toMatchFileSnapshot("../../docs/tour.svg");
});
