import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { measureTour, parsePosition, renderSvg } from "../../src/index.js";
import { casesOf, refusal } from "../support/cases.js";
import { knightwise } from "../support/cli.js";
import { scratchFile, startKnightwise } from "../support/processes.js";

const ROADS = "from,to,km\nA,B,3\nB,C,4\nC,D,1\nD,A,9\nA,C,2\nB,D,7\nC,B,-5\nD,C,0\n";

describe("tour", () => {
  it("prints the best tour, with what is proved of it", async () => {
    const { status, stdout } = await knightwise("tour --board 5x5 --start c3 --minimize turns --ties");
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(/^c3 .*\n\nFewest turns: 22, proved; 16 undirected tours tie.\n$/m),
    ]);
  });

  it("writes the library's result as JSON", async () => {
    const { stdout } = await knightwise("tour --board 5x5 --start c3 --maximize angles=90 --ties --json");
    expect(JSON.parse(stdout)).toMatchObject({ value: 9, proven: true, bound: 9, ties: "8", tour: { width: 5 } });
  });

  it("takes weights from a file, and keeps its words out of another form", async () => {
    const { goal, value } = casesOf("best").find(
      ({ problem, goal }) => problem.start === "c3" && goal.minimize?.weights,
    );
    const path = scratchFile("weights.txt", goal.minimize.weights.map((row) => row.join(" ")).join("\r\n"));
    const args = "tour --board 5x5 --start c3 --minimize weights --format list --weights".split(" ");
    const { stdout, stderr } = await knightwise([...args, path]);
    expect([stdout.split(" ").length, stderr]).toEqual([25, `Least weight: ${value}, proved.\n`]);
  });

  it("takes weights from the third column of a graph, each for its own direction", async () => {
    const { stdout } = await knightwise([
      "tour",
      "--digraph",
      scratchFile("roads.csv", ROADS),
      "--minimize",
      "weights",
    ]);
    expect(stdout).toMatch(/^A C B D\n.*Least weight: 4, proved/s);
  });

  it("says what is left to do when time runs out", async () => {
    const { status, stdout } = await knightwise("tour --closed --maximize crossings --timeout 0.2");
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(/Most crossings: \d+ so far, and no tour has more than [\d,]+\. Raise/),
    ]);
  });

  it("prints the best so far at Ctrl-C", async () => {
    // Nothing shows when the search has begun, so a try that came too soon is made again with more patience.
    for (let ms = 700; ; ms *= 2) {
      const search = startKnightwise("tour --board 12x12 --closed --minimize crossings --timeout 600");
      await setTimeout(ms);
      const { signal, stdout } = await search.kill("SIGINT");
      if (!stdout.includes("so far") && ms < 10_000) continue;
      const [, squares, value] = /(.*)\n\nFewest crossings: (\d+) so far.*\d\. The search was interrupted/.exec(stdout);
      const { crossings } = measureTour({ width: 12, squares: squares.split(" ") });
      return expect([signal, Number(value)]).toEqual(["SIGINT", crossings]);
    }
  });

  it.each([
    ["tour --board 4x4 --minimize turns", 1, /^$/],
    ["tour --minimize length", 2, /crossings, turns, weights, or angles/],
    ["tour --minimize angles=45", 2, /36\.9/],
    ["tour --minimize turns --maximize crossings", 2, /cannot be used with/],
    ["tour --minimize turns --random", 2, /cannot be used with/],
    ["tour --ties", 2, /--ties needs/],
    ["tour --minimize turns --weights file", 2, /--weights needs/],
    ["tour --minimize weights", 2, /--weights FILE/],
    ["tour --surface torus --minimize crossings", 3, /plane/],
    ["draw --highlight weights", 2, /highlight must be/],
  ])("exits from %s with %i", async (args, status, message) => {
    expect(await knightwise(args)).toMatchObject({ status, stderr: expect.stringMatching(message) });
  });
});

describe("a picture", () => {
  const marksIn = (svg) => /<path[^>]*class="highlight"[^>]*>/.exec(svg)[0].match(/M[\d. ]+/g);
  const { moves } = parsePosition(casesOf("historical-tours").find(({ name }) => name === "Euler, half-board").moves);

  it.each([true, false])("marks what measureTour counts, with closed %s", (closed) => {
    const { crossings, turnCount, turns } = measureTour(moves, { closed });
    const counts = ["crossings", "turns", { angles: [90] }].map(
      (highlight) => marksIn(renderSvg({ moves, closed }, { highlight })).length,
    );
    expect(counts).toEqual([crossings, turnCount, turns.find(({ angle }) => angle === 90).count]);
  });

  it("puts a mark where two moves cross", () => {
    const position = { width: 2, leaper: "king", moves: ["a1", "b2", "b1", "a2"] };
    expect(marksIn(renderSvg(position, { highlight: "crossings" }))).toEqual(["M40 40"]);
    expect(() => renderSvg({ surface: "torus" }, { highlight: "turns" })).toThrow(refusal("unsupported"));
  });

  it("of a best tour marks its cost", async () => {
    const { stdout, stderr } = await knightwise("draw --board 3x10 --closed --minimize crossings");
    expect([marksIn(stdout).length, stderr]).toEqual([55, "Fewest crossings: 55, proved.\n"]);
  });
});

it.each(["turns", "crossings"])("has a tour of 50x50 in the manual with as few %s as it says", (cost) => {
  const position = parsePosition(readFileSync(`docs/best-50x50-${cost}.txt`, "utf8"), { width: 50 });
  const { turnCount, crossings } = measureTour({ width: 50, squares: position.moves }, { closed: true });
  expect(readFileSync("docs/best.md", "utf8")).toContain(
    `[${cost === "turns" ? turnCount : crossings} ${cost}](best-50x50-${cost}.txt)`,
  );
});
