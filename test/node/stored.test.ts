// The examples in test/checkpoints/ were written when their format was new, and must never be made again. A version that
// cannot finish one of them has broken its users' checkpoints.
import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import * as main from "../../src/index.js";
import * as node from "../../src/node.js";
import { ENGINES, published } from "../support/cases.js";
import { countsOf } from "../support/census.js";
import { copyOf, withSteps } from "../support/crash.js";
import { halfOf, IS_LONG } from "../support/depth.js";
import { recordIn } from "../support/processes.js";

const [IN_MEMORY, ON_DISK] = [{ ...main }, { ...node }];
const SWEEP = { strategy: "sweep" };
const CLOSED_5X8 = { width: 5, height: 8, closed: true };
const CONSTRAINTS = { require: [["c3", "d5"]], forbid: [["b2", "c4"]] };
const HALF_TURN_6X8 = { width: 6, height: 8, closed: true, symmetry: "half-turn" };
const MODULE = new URL("../checkpoints/modules/middle.mjs", import.meta.url);

// biome-ignore format: an example a line, with the number of steps that it has left
const COUNTS = [
  ["answer", "countTours", CLOSED_5X8, 0],
  ["count", "countTours", CLOSED_5X8, 20],
  ["count-before-mirror", "countTours", CLOSED_5X8, 48],
  ["count-mirrored", "countTours", CLOSED_5X8, 19],
  ["count-constraints", "countTours", { ...CLOSED_5X8, ...CONSTRAINTS }, 24],
  ["count-king", "countTours", { width: 4, height: 5, leaper: "king", closed: true }, 2],
  ["count-cylinder", "countTours", { width: 3, height: 8, surface: "cylinder" }, 3],
  ["count-forced-moves", "countTours", { width: 6, height: 7, leaper: "wazir", start: "a1", holes: ["f7"], require: [["c3", "c4"]], forbid: [["b1", "b2"]] }, 2],
  ["count-symmetry", "countTours", { width: 6, closed: true, symmetry: "half-turn" }, 0],
  ["count-clues", "countTours", { width: 6, clues: { d4: 11 } }, 4],
  ["starts", "countEveryStart", { width: 3, height: 10 }, 20],
  ["starts-wazir", "countEveryStart", { width: 5, leaper: "wazir" }, 2],
  ["moves", "countEveryMove", { width: 5, height: 6, closed: true }, 18],
  ["moves-answer", "countEveryMove", { width: 3, height: 4 }, 0],
  ["heights", "countEveryHeight", { width: 3, height: 14, closed: true }, 5],
];

// biome-ignore format: an example a line
const CENSUSES = [
  ["census-search", { width: 6, closed: true }, { by: "symmetry" }],
  ["census-join", { width: 6, height: 8, closed: true }, { by: "symmetry" }],
  ["census-listing", { width: 3, height: 24, holes: ["c12", "a21", "b17", "b19", "c5", "c7"], start: "a1" }, { by: "symmetry" }],
  ["census-classes", { width: 6, height: 7, closed: true }, { by: "symmetry", upToSymmetry: true }],
  ["census-open-classes", { width: 6 }, { by: "symmetry", upToSymmetry: true }],
  ["census-listing-classes", { width: 3, height: 22, closed: true }, { by: "symmetry", upToSymmetry: true }],
  ["census-revision-2", { width: 3, height: 22, closed: true }, { by: "symmetry" }],
  ["census-revision-2-classes", { width: 6 }, { by: "symmetry", upToSymmetry: true }],
  ["census-king", { width: 4, leaper: "king", closed: true }, { by: "crossings" }],
  ["census-cylinder", { width: 4, height: 5, surface: "cylinder" }, { by: "ends" }],
  ["census-constraints", { width: 6, height: 7, closed: true, ...CONSTRAINTS }, { by: "crossings" }],
  ["census-symmetry", HALF_TURN_6X8, { by: "crossings" }],
  ["census-mirror-classes", { ...HALF_TURN_6X8, leaper: "wazir", symmetry: "mirror" }, { by: "turns", upToSymmetry: true }],
  ["census-tree", { width: 3, height: 23, leaper: "wazir", links: [["a11", "b12"]], closed: true }, { by: "ends" }],
  ["census-clues", { width: 6, clues: { a1: 1, d4: 11 } }, { by: "crossings" }],
  ["census-symmetry-clues", { ...HALF_TURN_6X8, clues: { a1: 1, d4: 11 } }, { by: "crossings" }],
  ["census-shard", { width: 6, height: 7, closed: true }, { by: "ends", shard: { index: 1, count: 3 } }],
  ["census-module", { width: 5 }, { module: MODULE }],
];

const OTHERS = ["census-swept", "census-line", "census-line-answer"];

it("tries every example", () => {
  const tried = [...COUNTS, ...CENSUSES].map(([example]) => example).concat(OTHERS);
  expect(readdirSync(new URL("../checkpoints/format-1", import.meta.url)).sort()).toEqual(tried.sort());
});

describe.each(ENGINES)("a checkpoint of format 1 on %s", (engine) => {
  it.each(halfOf(COUNTS, engine))("goes on with %s", async (example, count, problem, left) => {
    const options = { ...SWEEP, engine, checkpoint: copyOf(example) };
    const resumed = await withSteps(() => ON_DISK[count](problem, options));
    expect(resumed).toEqual({ result: await IN_MEMORY[count](problem), steps: left });
  });

  it("goes on with a census that was being swept", async () => {
    const options = { by: "symmetry", engine, checkpoint: copyOf("census-swept") };
    const { result, steps } = await withSteps(() => node.takeCensus(CLOSED_5X8, options));
    expect([result.total, steps]).toEqual([published("closed 5x8"), 29]);
  });
});

/** These have 12 million tours. `.ci/run` tries them, and every example on both engines. */
const isSlow = ([, { height }]) => height === 22;

it.each(CENSUSES.filter((census) => IS_LONG || !isSlow(census)))(
  "finishes the %s of format 1 as a fresh one would",
  async (example, problem, options) => {
    const { division, done } = recordIn(copyOf(example)).progress;
    const fresh = await node.takeCensus(problem, { ...options, threads: 1 });
    for (const engine of IS_LONG ? ENGINES : ["wasm"]) {
      const checkpoint = copyOf(example);
      const { result, steps } = await withSteps(() =>
        node.takeCensus(problem, { ...options, engine, checkpoint, threads: 1 }),
      );
      expect(steps).toBe(division.parts.reduce((sum, parts) => sum + parts) - done[0][1]);
      expect([result.total, countsOf(result)]).toEqual([fresh.total, countsOf(fresh)]);
    }
  },
);

it.each([
  ["census-line", "ends"],
  ["census-line-answer", "turns"],
])("does the %s again, whose tours 0.2.0 counted twice", async (example, by) => {
  const problem = {
    width: 40,
    height: 1,
    leaper: [
      [0, 1],
      [0, 3],
    ],
    closed: true,
  };
  expect((await node.takeCensus(problem, { by, checkpoint: copyOf(example) })).total).toBe(6765n);
});

const census = (options) => (problem, more) => node.takeCensus(problem, { ...options, ...more, threads: 1 });
const sweep = (count, options) => (problem, more) => ON_DISK[count](problem, { ...SWEEP, ...options, ...more });
const CLASSES = sweep("countTours", { upToSymmetry: true });
const CLOSED_3X10 = { width: 3, height: 10, closed: true };

// biome-ignore format: an example a line, with the number of steps that it has left
const FORMAT_2 = [
  ["count", sweep("countTours"), CLOSED_5X8, 25],
  ["starts", sweep("countEveryStart"), { width: 4, height: 5, leaper: "king", holes: ["b2"] }, 2],
  ["moves", sweep("countEveryMove"), { width: 5, height: 6, closed: true }, 34],
  ["heights", sweep("countEveryHeight"), { width: 3, height: 14, closed: true }, 11],
  ["census-branching", census({ by: "crossings" }), { width: 5, height: 4, leaper: "king", closed: true }, 4],
  ["census-join", census({ by: "crossings" }), { width: 6, height: 7, closed: true, ...CONSTRAINTS }, 4],
  ["census-join-classes", census({ by: "symmetry", upToSymmetry: true }), { width: 6, height: 7, closed: true }, 4],
  ["census-window", census({ by: "ends" }), { width: 3, height: 24, holes: ["c12", "a21", "b17", "b19", "c5", "c7"], start: "a1" }, 4],
  ["census-branching-large", census({ by: "ends" }), { width: 3, height: 23, leaper: "wazir", links: [["a11", "b12"]], closed: true }, 4],
  ["census-numbering", census({ by: "crossings" }), { width: 6, clues: { a1: 1, d4: 11, f5: 30 } }, 4],
  ["census-quotient", census({ by: "crossings" }), HALF_TURN_6X8, 4],
  ["census-module", census({ module: MODULE }), { width: 5 }, 4],
];

// biome-ignore format: the same
const FORMAT_3 = [
  ["count", sweep("countTours"), CLOSED_5X8, 8],
  ["count-symmetric", sweep("countTours"), HALF_TURN_6X8, 2],
  ["count-classes", CLASSES, CLOSED_3X10, 2],
  ["answer-classes", CLASSES, CLOSED_3X10, 0],
  ["count-wide", sweep("countTours"), { width: 5, height: 6, start: "a1", oneWay: [["b3", "c5"]] }, 73],
  ["count-one-way", sweep("countTours"), { width: 3, height: 12, closed: true, oneWay: [["b3", "c5"]] }, 17],
  ["count-waypoints", sweep("countTours"), { width: 5, height: 6, through: ["a1", "c3", "e5", "b2"] }, 3],
  ["count-clues", sweep("countTours", { strategy: "auto", threads: 1 }), { width: 6, clues: { a1: 1, d4: 21 } }, 40],
  ["starts", sweep("countEveryStart"), { width: 4, height: 6 }, 14],
  ["starts-in-parts", sweep("countEveryStart"), { width: 5, height: 7, symmetry: "half-turn" }, 2],
  ["moves", sweep("countEveryMove"), { width: 5, height: 6, closed: true }, 10],
  ["moves-wide", sweep("countEveryMove"), { width: 8, closed: true, symmetry: "half-turn" }, 6],
  ["heights", sweep("countEveryHeight"), { width: 3, height: 14, closed: true }, 6],
  ["heights-in-parts", sweep("countEveryHeight"), { width: 8, height: 5, closed: true }, 9],
  ["census", census({ by: "crossings" }), { width: 6, closed: true }, 4],
  ["census-swept", census({ by: "symmetry" }), CLOSED_5X8, 10],
];

// The example "shared" needs a server, and shared.test.ts tries it.
describe.each([
  [2, FORMAT_2, []],
  [3, FORMAT_3, ["shared"]],
])("a checkpoint of format %i", (format, examples, others) => {
  it("has no example that is not tried", () => {
    const names = readdirSync(new URL(`../checkpoints/format-${format}`, import.meta.url));
    expect(names.sort()).toEqual([...examples.map(([example]) => example), ...others].sort());
  });

  it.each(examples)("goes on with %s", async (example, job, problem, left) => {
    const answerIn = (result) => (result.rows ? [result.total, countsOf(result)] : result);
    const { result, steps } = await withSteps(() => job(problem, { checkpoint: copyOf(example, format) }));
    expect([answerIn(result), steps]).toEqual([answerIn(await job(problem)), left]);
  });
});
