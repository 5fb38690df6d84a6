import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import * as main from "../../src/index.js";
import * as node from "../../src/node.js";
import { countEveryStart, countTours, takeCensus } from "../../src/node.js";
import { ENGINES, published, refusal } from "../support/cases.js";
import { copyOf, cutShort, expectPatternsKept, withSteps } from "../support/crash.js";
import { halfOf } from "../support/depth.js";
import { HALF_TURN, SMALL_COUNTS } from "../support/kinds.js";
import { roller } from "../support/large.js";
import { contentsOf, recordIn, scratch, scratchFile, startKnightwise, until } from "../support/processes.js";
import { squaresOf } from "../support/reference.js";

const [IN_MEMORY, ON_DISK] = [{ ...main }, { ...node }];
const SWEEP = { strategy: "sweep" };
const CLOSED_5X8 = { width: 5, height: 8, closed: true };

describe.each(ENGINES)("a checkpoint on %s", (engine) => {
  const other = ENGINES.find((name) => name !== engine);

  it.each(halfOf(SMALL_COUNTS, engine))(
    "carries %s through stops at seeded steps, and from one engine to the other",
    async (name, call, problem, options) => {
      const checkpoint = join(scratch(), "not", "yet", "made");
      const count = (more) => () => ON_DISK[call](problem, { ...options, engine, checkpoint, ...more });
      const whole = await withSteps(count({ engine: "wasm", checkpoint: scratch() }));
      expect(whole.result).toEqual(await IN_MEMORY[call](problem, options));
      const roll = roller(name.length);
      let left = whole.steps;
      for (const engineNow of [other, engine, other]) {
        const steps = 1 + roll(left / 2);
        await cutShort(count({ engine: engineNow }), steps);
        left -= steps;
      }
      const last = await withSteps(count());
      expect(last.result).toEqual(whole.result);
      expect(last.steps).toBeLessThanOrEqual(left + whole.steps / 10);
      expect(readdirSync(checkpoint).sort()).toEqual(["checkpoint.json", "checkpoint.lock"]);
      expect(await withSteps(count())).toEqual({ result: whole.result, steps: 0 });
    },
  );

  it("carries a census on, cut as it was before", async () => {
    const [problem, options] = [
      { width: 6, closed: true },
      { by: "crossings", threads: 1, engine },
    ];
    const checkpoint = scratch();
    const whole = await withSteps(() => takeCensus(problem, { ...options, shards: 12 }));
    await cutShort(() => takeCensus(problem, { ...options, shards: 12, engine: other, checkpoint }), 5);
    expect(await withSteps(() => takeCensus(problem, { ...options, shards: 3, checkpoint }))).toEqual({
      result: whole.result,
      steps: whole.steps - 5,
    });
  });

  it("serves a count that has to visit its tours", async () => {
    const holes = squaresOf({ width: 12 }).filter((square) => !/^[c-g][3-7]$/.test(square));
    const problem = { width: 12, holes };
    expect((await countTours(problem, { engine, checkpoint: scratch() })).undirected).toBe(864n);
    expect(await countEveryStart(problem, { engine, checkpoint: scratch() })).toEqual(
      await main.countEveryStart(problem),
    );
  });
});

describe("a checkpoint", () => {
  const edit = (path, change) => writeFileSync(path, change(readFileSync(path, "latin1")), "latin1");

  it.each([
    ["an empty record", (record) => writeFileSync(record, ""), /not JSON/],
    ["half a record", (record) => edit(record, (text) => text.slice(0, 200)), /not JSON/],
    ["a changed record", (record) => edit(record, (text) => text.replace('"pass":', '"pass":1')), /checksum/],
    ["a later format", (record) => edit(record, (text) => text.replace('"format":1', '"format":4')), /format 4/],
    ["another program's record", (record) => writeFileSync(record, '{"epoch":3}'), /not knightwise's/],
    ["no record", (record) => rmSync(record), /checkpoint.json is missing/],
    ["a missing file", (_, file) => rmSync(file), /parcels is missing/],
    ["a short file", (_, file) => edit(file, (bytes) => bytes.slice(0, -4)), /parcels fails its checksum/],
    ["a changed byte", (_, file) => edit(file, (bytes) => `${bytes.slice(0, -1)}\x7f`), /parcels fails its checksum/],
  ])("with %s is reported, and left as it is", async (_, damage, message) => {
    const checkpoint = copyOf("count");
    const file = readdirSync(checkpoint).findLast((name) => name.endsWith(".parcels"));
    damage(join(checkpoint, "checkpoint.json"), join(checkpoint, file));
    const before = contentsOf(checkpoint);
    await expect(countTours(CLOSED_5X8, { ...SWEEP, checkpoint })).rejects.toEqual(refusal("bad-checkpoint", message));
    expect(contentsOf(checkpoint)).toEqual({ ...before, "checkpoint.lock": "" });
  });

  it.each([
    ["count", countTours, { ...CLOSED_5X8, closed: false }, {}],
    ["answer", countTours, { ...CLOSED_5X8, holes: ["a1", "a2"] }, {}],
    ["count", countEveryStart, CLOSED_5X8, {}],
    ["census-search", takeCensus, { width: 6, closed: true }, { by: "crossings" }],
    ["census-search", takeCensus, { width: 6, closed: true }, { by: "symmetry", directed: true }],
  ])("of %s is refused to another job", async (fixture, job, problem, options) => {
    const checkpoint = copyOf(fixture);
    const before = contentsOf(checkpoint);
    await expect(job(problem, { ...options, checkpoint })).rejects.toEqual(refusal("bad-checkpoint", /another job/));
    expect(contentsOf(checkpoint)).toEqual({ ...before, "checkpoint.lock": "" });
  });

  it("carries the terms of Burnside's lemma on, though it is stopped after every bucket", async () => {
    const options = { ...SWEEP, upToSymmetry: true, threads: 1, checkpoint: scratch() };
    const parts = new Set();
    let counts = null;
    while (!counts) {
      counts = await withSteps(() => countTours({ width: 3, height: 10, closed: true }, options), 1).catch(
        ({ message }) => {
          expect(message).toBe("cut short");
          parts.add(JSON.stringify(recordIn(options.checkpoint).part));
        },
      );
    }
    expect([counts.result, parts.size > 2]).toEqual([{ directed: 32n, undirected: 16n, distinct: 6n }, true]);
  });

  it("keeps the feasible patterns of a wide sweep", () =>
    expectPatternsKept((checkpoint) => node.countEveryMove({ width: 8, ...HALF_TURN }, { ...SWEEP, checkpoint })));

  it("belongs to the module's text", async () => {
    const module = scratchFile("same.mjs", "export default ({ count }) => Array(count).fill(1);");
    const options = { module, checkpoint: scratch() };
    await takeCensus({ width: 5 }, options);
    appendFileSync(module, "\n");
    await expect(takeCensus({ width: 5 }, options)).rejects.toEqual(refusal("bad-checkpoint", /another job/));
  });

  it.each([
    ["main.mjs", 'import { value } from "./part.mjs";', "part.mjs", "export const value = 1;"],
    ["main.mjs", 'const { value } = await import("./part.mjs");', "part.mjs", "export const value = 1;"],
    ["main.mjs", 'import { value } from "./between.mjs";', "part.mjs", "export const value = 1;"],
    ["main.mjs", 'import { value } from "part";', "node_modules/part/part.mjs", "export const value = 1;"],
    ["main.cjs", 'const { value } = require("./part");', "part.json", '{ "value": 1 }'],
  ])("belongs to the files that the module imports: %s with %s", async (name, importing, part, text) => {
    const folder = scratch();
    const exporting = name.endsWith("cjs") ? "module.exports =" : "export default";
    mkdirSync(join(folder, "node_modules/part"), { recursive: true });
    writeFileSync(join(folder, "node_modules/part/package.json"), '{ "exports": { "import": "./part.mjs" } }');
    writeFileSync(join(folder, "between.mjs"), 'import "node:fs"; export * from "./part.mjs";');
    writeFileSync(join(folder, part), text);
    writeFileSync(join(folder, name), `${importing} ${exporting} ({ count }) => Array(count).fill(value);`);
    const options = { module: join(folder, name), checkpoint: scratch(), threads: 1 };
    for (let run = 0; run < 2; run++) expect((await takeCensus({ width: 5 }, options)).rows[0].value).toBe(1);
    writeFileSync(join(folder, part), text.replace("1", "2"));
    await expect(takeCensus({ width: 5 }, options)).rejects.toEqual(refusal("bad-checkpoint", /another job/));
  });

  it("ignores what was written after its record, and keeps the user's own files", async () => {
    const checkpoint = copyOf("count");
    for (const name of readdirSync(checkpoint))
      if (name.endsWith(".parcels")) appendFileSync(join(checkpoint, name), "torn");
    for (const name of ["states-15-0.parcels", "checkpoint.json.next", "notes.txt"]) {
      writeFileSync(join(checkpoint, name), "left over");
    }
    expect((await countTours(CLOSED_5X8, { ...SWEEP, checkpoint })).undirected).toBe(published("closed 5x8"));
    expect(readdirSync(checkpoint).sort()).toEqual(["checkpoint.json", "checkpoint.lock", "notes.txt"]);
  });

  it("cannot be a file", async () => {
    const checkpoint = scratchFile("file", "mine");
    await expect(countTours(CLOSED_5X8, { checkpoint })).rejects.toEqual(refusal("disk-failed", /cannot use/));
    expect(readFileSync(checkpoint, "utf8")).toBe("mine");
  });

  it("is refused while another process has it, even a suspended one, and is free after kill -9", async () => {
    const checkpoint = scratch();
    const problem = { width: 6, height: 12, closed: true };
    const first = startKnightwise("count --board 6x12 --closed --threads 1 --checkpoint", [checkpoint]);
    await until(() => recordIn(checkpoint)?.progress);
    first.send("SIGSTOP");
    await expect(countTours(problem, { checkpoint })).rejects.toEqual(refusal("checkpoint-in-use"));
    expect(await first.kill()).toMatchObject({ signal: "SIGKILL", stdout: "" });
    expect((await countTours(problem, { checkpoint })).undirected).toBe(published("closed 6x12"));
  });

  it.runIf(existsSync("/bin/sh"))("ends a census with an error when there is no room for its record", async () => {
    expect(await startKnightwise("census --board 5x5 --by ends --checkpoint", [scratch()], {}, 0).ended).toMatchObject({
      status: 3,
      stderr: expect.stringMatching(/^error: there is no room left/),
    });
  });

  it.runIf(existsSync("/bin/sh"))("stays whole when there is no room for the next", async () => {
    const checkpoint = scratch();
    const problem = { width: 6, height: 8, closed: true };
    await cutShort(() => countTours(problem, { checkpoint }), 10);
    const before = recordIn(checkpoint);
    expect(await startKnightwise("count --board 6x8 --closed --checkpoint", [checkpoint], {}, 0).ended).toMatchObject({
      status: 3,
      stdout: "",
      stderr: expect.stringMatching(/^error: there is no room left in .*\n$/),
    });
    expect(recordIn(checkpoint)).toEqual(before);
    expect((await countTours(problem, { checkpoint })).undirected).toBe(published("closed 6x8"));
  });
});
