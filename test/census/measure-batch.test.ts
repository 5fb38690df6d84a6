import { describe, expect, it } from "vitest";
import { enumerateBatches, measureBatch, measureTour, parsePosition, toTour } from "../../src/index.js";
import { takeCensus } from "../../src/node.js";
import { ENGINES, refusal } from "../support/cases.js";
import { knightwise } from "../support/cli.js";

const BOTH = ["crossings", "turnCount"];

/** The squares at which the tour does not go straight on, by coordinates. */
function turnsIn(indices, width, closed) {
  const points = Array.from(indices, (index) => [index % width, Math.floor(index / width)]);
  return points.filter(([x, y], at) => {
    if (!closed && (at === 0 || at === points.length - 1)) return false;
    const [[px, py], [nx, ny]] = [points.at(at - 1), points[(at + 1) % points.length]];
    return (x - px) * (ny - y) !== (y - py) * (nx - x) || (x - px) * (nx - x) + (y - py) * (ny - y) < 0;
  }).length;
}

describe.each(ENGINES)("measureBatch on %s", (engine) => {
  // biome-ignore format: a problem a line
  it.each([
    { width: 8, closed: true },
    { width: 6, holes: ["f5"], moves: ["a1", "c2"] },
    { width: 3, height: 4, leaper: [[0, 1], [0, 2], [1, 1]] },
    { width: 2, height: 5, leaper: "king", closed: true },
    { width: 18, leaper: "wazir", closed: true },
    { width: 52, closed: true },
    { width: 1, height: 2, leaper: "wazir" },
    { width: 1 },
  ])("measures each tour of %j as measureTour does", (problem) => {
    const { closed = false, moves: _, ...board } = problem;
    let seen = 0;
    for (const batch of enumerateBatches(problem, { limit: problem.width > 50 ? 2 : 150 })) {
      const { crossings, turnCount } = measureBatch(batch, problem, BOTH, { engine });
      expect([crossings.length, turnCount.length]).toEqual([batch.count, batch.count]);
      for (let at = 0; at < batch.count; at++, seen++) {
        const indices = batch.indices.subarray(at * batch.length, (at + 1) * batch.length);
        expect(measureTour({ ...board, indices }, { closed })).toMatchObject({ crossings: crossings[at], turnCount: turnCount[at] });
        expect(turnCount[at]).toBe(turnsIn(indices, problem.width, closed));
      }
    }
    expect(seen).toBeGreaterThan(0);
  });
});

it("refuses a batch of another problem, and what has no meaning", () => {
  const [batch] = enumerateBatches({ width: 4, height: 9 });
  expect(() => measureBatch(batch, { width: 6 }, BOTH)).toThrow(refusal("bad-position", /illegal move/));
  expect(() => measureBatch(batch, { width: 4, height: 9, closed: true }, BOTH)).toThrow(
    refusal("bad-position", /illegal move/),
  );
  expect(() => measureBatch(batch, {}, BOTH)).toThrow(refusal("bad-position", /64/));
  expect(() => measureBatch({ ...batch, count: 99 }, { width: 4, height: 9 }, BOTH)).toThrow(
    refusal("bad-position", /count/),
  );
  expect(() => measureBatch(batch, { width: 4, height: 9 }, ["turns"])).toThrow(refusal("bad-option", /turnCount/));
  expect(() => measureBatch(batch, { width: 4, height: 9, surface: "torus" }, BOTH)).toThrow(
    refusal("bad-option", /plane/),
  );
});

it("takes a census by turnCount", async () => {
  const problem = { width: 6, leaper: "wazir", closed: true };
  const counts = new Map();
  for (const { count, length, indices } of enumerateBatches(problem, { undirected: true })) {
    for (let at = 0; at < count; at++) {
      const turns = turnsIn(indices.subarray(at * length, (at + 1) * length), 6, true);
      counts.set(turns, (counts.get(turns) ?? 0n) + 1n);
    }
  }
  const { total, rows } = await takeCensus(problem, { by: "turnCount" });
  expect([total, new Map(rows.map(({ value, count }) => [value, count]))]).toEqual([1072n, counts]);
});

describe("--measure", () => {
  it("adds fields to JSON Lines that still revive and read", async () => {
    const { stdout } = await knightwise("sample --board 6x6 --closed -n 300 --json --measure crossings,turnCount");
    const lines = stdout.trimEnd().split("\n");
    expect(lines).toHaveLength(300);
    for (const { crossings, turnCount, ...data } of lines.map((line) => JSON.parse(line)))
      expect(measureTour(toTour({ ...data, crossings, turnCount }))).toMatchObject({ crossings, turnCount });
    expect(parsePosition(lines[0]).moves).toHaveLength(36);
  });

  it("adds columns to CSV that still reads", async () => {
    const { stdout } = await knightwise("tours --board 5x5 -n 40 --format csv --measure turnCount --measure crossings");
    const [header, ...rows] = stdout.trimEnd().split("\n");
    expect(header).toMatch(/,step25,turnCount,crossings$/);
    for (const cells of rows.map((row) => row.split(","))) {
      const { turnCount, crossings } = measureTour({ width: 5, squares: cells.slice(0, 25) });
      expect(cells.slice(25)).toEqual([turnCount, crossings].map(String));
    }
    expect(parsePosition(`${header}\n${rows[0]}\n`, { width: 5 }).moves).toEqual(rows[0].split(",").slice(0, 25));
  });

  it.each([
    ["--measure crossings", /csv and jsonl/],
    ["--json --measure turns", /crossings or turnCount/],
    ["--json --measure crossings --surface torus", /plane/],
  ])("refuses %s", async (flags, message) =>
    expect(await knightwise(`tours -n 1 ${flags}`)).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    }),
  );
});
