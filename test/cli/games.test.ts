import { describe, expect, it } from "vitest";
import { findTour } from "../../src/index.js";
import { formText } from "../support/cases.js";
import { knightwise } from "../support/cli.js";

const MIDGAME = "d6 e4 c3 b5 c7 e8 g7 h5 g3 h1 f2 d1 e3 c2 d4 e2";
const typed = (...lines) => `${lines.join("\n")}\n`;

describe("hint", () => {
  it("scores each move of a game or a diagram", async () => {
    for (const { stdout } of [
      await knightwise(`hint ${MIDGAME}`),
      await knightwise("hint", formText("diagram-midgame.txt")),
    ]) {
      expect(stdout).toMatch(
        /2 {2}\. \. o \. N o \. \.\n1 {2}\. \. 1 o \. \. 1 o\n.*Best score: 1\..*score 1: c1 g1 f4\n\nBest line: /s,
      );
    }
    expect((await knightwise(`hint ${MIDGAME} --format diagram`)).stdout).toContain(formText("diagram-midgame.txt"));
  });

  it("reviews a game, but not a diagram", async () => {
    expect((await knightwise(`hint --review ${MIDGAME}`)).stdout).toMatch(
      /48 squares left.*\n\nMove \d+, \w\d, cost 1 square\. Better: /s,
    );
    expect(await knightwise("hint --review", formText("diagram-midgame.txt"))).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/in order/),
    });
  });

  it("exits 3 if it could not prove its scores", async () => {
    expect(await knightwise(`hint ${MIDGAME} --timeout 0`)).toMatchObject({
      status: 3,
      stdout: expect.stringMatching(/or better/),
    });
  });
});

describe("play", () => {
  it("explains a typed capture, and resumes with the warnings that were turned on", async () => {
    const { stdout } = await knightwise("play a1", typed("Nxb3", "warn", "quit"));
    expect(stdout).toMatch(/Not played: nothing is captured here.*knightwise play --warn a1/s);
  });

  it("is won by a tour, whatever slips are typed on the way", async () => {
    const [, second, ...rest] = findTour({ width: 5, start: "a1" }).tour.squares;
    const { stdout, status } = await knightwise(
      "play --board 5x5 --start a1",
      typed("a2", "what", "", "undo", second, "a1", "undo", `N${second}`, "hint", ...rest),
    );
    expect(stdout).toMatch(
      /a1 to a2 is not a knight move\. Try c2 or b3\..*"what" is not a square.*no move to undo.*a1 was already visited/s,
    );
    expect(stdout).toMatch(/Best score: 0.*Score: 0\..*No move worsened/s);
    expect(status).toBe(0);
  });

  it("warns of a lost tour, and reviews a lost game", async () => {
    const { stdout } = await knightwise("play --warn --start c2", typed("d4", "b3", "c5", "undo", "a1"));
    expect(stdout).toMatch(/Warning: c5 has just lost the tour|Warning: b3 has just lost the tour/);
    expect(stdout).toMatch(/No move is left\. Score: 60\..*Move 4, a1, cost 59 squares/s);
  });

  it("shows no board when blindfold", async () => {
    const { stdout } = await knightwise("play --blindfold g1", typed("f3", "quit"));
    expect(stdout).toMatch(
      /The knight is on g1\.\nThe knight is on f3\.\n\nTo resume:\nknightwise play --blindfold g1 f3\n$/,
    );
    expect(stdout).not.toMatch(/a b c/);
  });

  it("deals the same start for a seed, and resumes from what it printed", async () => {
    const resume = async (args, input) => (await knightwise(args, input)).stdout.trim().split("\n").at(-1);
    const printed = await resume("play --board 6x5 --holes a1 --seed 3", "");
    expect(await resume("play --board 6x5 --holes a1 --seed 3", "q\n")).toBe(printed);
    expect(await resume(printed.replace("knightwise ", ""), "")).toBe(printed);
    expect(await resume("play --file test/forms/diagram-light.txt", "b6\n")).toBe(
      `knightwise play "${formText("fen-pawns.txt").trim()} w - - 0 1"`,
    );
  });
});

describe("duel", () => {
  it("says who wins, where, and why", async () => {
    expect((await knightwise("duel")).stdout).toMatch(/The second player wins\.\nEvery placement loses/);
    expect((await knightwise("duel --board 3x3")).stdout).toMatch(
      /2 {2}\. W \.\n.*The starter wins\.\nWinning placements: b2\./s,
    );
    expect((await knightwise("duel --explain")).stdout).toMatch(/makes 32 pairs/);
    expect(JSON.parse((await knightwise("duel --board 4x4 --misere --json")).stdout).winningMoves).toEqual([
      "a1",
      "d1",
      "a4",
      "d4",
    ]);
    expect(JSON.parse((await knightwise("duel --json", formText("diagram-dark.txt"))).stdout).toMove).toBe("second");
  });

  it("tabulates", async () => {
    expect((await knightwise("duel --table 3-5")).stdout).toMatch(
      /^ +3 +4 +5\n +3 +1 +2 +1\n +4 +2 +2 +2\n +5 +1 +2 +1\n/,
    );
    expect(JSON.parse((await knightwise("duel --table --json")).stdout)).toHaveLength(64);
  });

  it.each([
    ["duel --misere --timeout 0.05", 3, /unknown/],
    ["duel --misere --board 9x9", 3, /at most 64/],
    ["duel --misere --table 3-9", 3, /at most 64/],
    ["duel --misere --explain", 2, /cannot be used/],
    ["duel --table 9-3", 2, /range of sides/],
  ])("%s exits %i", async (args, status, message) => {
    const result = await knightwise(args);
    expect([result.status, result.stdout + result.stderr]).toEqual([status, expect.stringMatching(message)]);
  });

  it("plays either side, with undo and with slips explained", async () => {
    expect((await knightwise("duel --play --board 3x3", typed("d4", "a1", "undo", "b2"))).stdout).toMatch(
      /off the 3x3 board.*I play \w\d.*I cannot move\. You win\./s,
    );
    expect((await knightwise("duel --play --board 3x3 --side second")).stdout).toMatch(
      /I play b2.*You cannot move\. I win\./s,
    );
    expect((await knightwise("duel --play --board 3x3 --misere", "b2\n")).stdout).toMatch(/I cannot move\. I win\./);
    expect((await knightwise("duel --play", "e4\n")).stdout).toMatch(
      /knightwise duel --play --side starter e4 \w\d\n$/,
    );
  });
});

describe("walls, one-way moves and graphs", () => {
  const graph = JSON.stringify({
    graph: {
      directed: true,
      edges: [
        ["h", "Hall"],
        ["Hall", "End"],
        ["h", "Pit"],
        ["Room A", "h"],
      ],
    },
  });

  it("bar moves in the solitaire, and stay in the command that resumes it", async () => {
    const { stdout } = await knightwise(
      "play -b 4x4 --start a1 --forbid a1-b3 --one-way d4-c2",
      typed("b3", "c2", "d4"),
    );
    expect(stdout).toMatch(/a1 to b3 is forbidden.*c2 to d4 goes against a one-way move/s);
    expect(stdout).toContain("play --board 4x4 --forbid a1-b3 --one-way d4-c2 a1 c2");
  });

  it("count in the review of a game", async () => {
    const { stdout } = await knightwise(["play", graph, "--start", "h"], typed("Pit"));
    expect(stdout).toContain("Move 2, Pit, cost 1 square. Better: Hall.");
  });

  it("decide the duel, which then has no pairing to explain", async () => {
    expect((await knightwise(["duel", graph, "--start", "h"])).stdout).toContain("Winning moves: Pit.");
    expect((await knightwise(["duel", graph, "--play"], typed("h"))).stdout).toMatch(/I play Pit.*I win/s);
    for (const command of ["duel --explain", "draw --pairing"])
      expect(await knightwise(`${command} --one-way a1-b3`)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("one-way"),
      });
    expect((await knightwise("duel --table --forbid a1-b3")).status).toBe(2);
  });
});
