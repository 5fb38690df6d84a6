import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { enumerateTours } from "../../src/index.js";
import { streamBatches } from "../../src/node.js";
import { ENGINES, refusal } from "../support/cases.js";
import { knightwise } from "../support/cli.js";
import { scratch } from "../support/processes.js";

/** Every batch is kept until the end, and only then read. */
async function streamed(problem, options) {
  const batches = [];
  for await (const batch of streamBatches(problem, options)) batches.push(batch);
  return batches
    .flatMap(({ count, length, indices }) =>
      Array.from({ length: count }, (_, at) => String(indices.subarray(at * length, (at + 1) * length))),
    )
    .sort();
}

const listed = (problem, options, keeps = () => true) =>
  [...enumerateTours(problem, options)].flatMap(({ indices }) => (keeps(indices) ? String(indices) : [])).sort();

function moduleOf(valueText, before = "") {
  const file = join(scratch(), "test.mjs");
  const values = `Array.from({ length: count }, (_, at) => { const tour = indices.subarray(at * length, (at + 1) * length); return ${valueText} })`;
  writeFileSync(file, `${before}\nexport default ({ count, length, indices }) => ${values}`);
  return file;
}

describe("streamBatches", () => {
  // biome-ignore format: a case a line
  it.each([
    [{ width: 5 }, { threads: 1 }],
    [{ width: 6, closed: true }, { undirected: true, shard: { index: 1, count: 3 }, engine: "ts" }],
    [{ width: 6, closed: true }, { upToSymmetry: true, threads: 3 }],
    [{ width: 1, height: 300, leaper: "wazir", links: [["a1", "a300"], ["a9", "a200"]] }, {}],
    [{ width: 4, closed: true }, {}],
  ])("gives the listing of %j with %j", async (problem, options) =>
    expect(await streamed(problem, options)).toEqual(listed(problem, options)),
  );

  it.each(ENGINES)("keeps on %s the tours whose value is neither null nor false", async (engine) => {
    const module = moduleOf("[null, false, undefined, 0, 'kept'][tour[12] % 5]");
    const kept = listed({ width: 5 }, {}, (tour) => tour[12] % 5 > 2);
    expect(kept.length).toBeGreaterThan(100);
    expect(await streamed({ width: 5 }, { module, engine })).toEqual(kept);
    expect(await streamed({ width: 5 }, { module, engine, limit: 7 })).toHaveLength(7);
  });

  it("holds its threads back for a slow reader, and stops them when the loop is left", async () => {
    const log = join(scratch(), "log");
    const module = moduleOf(
      `(at === 0 && appendFileSync(${JSON.stringify(log)}, "."), true)`,
      'import { appendFileSync } from "node:fs";',
    );
    const batchesSeen = () => readFileSync(log, "utf8").length;
    for await (const _ of streamBatches({ closed: true }, { module, threads: 2 })) {
      await sleep(400);
      break;
    }
    const seen = batchesSeen();
    await sleep(50);
    expect([seen < 200, batchesSeen()]).toEqual([true, seen]);
  });

  it("ends with a timeout, a signal, or the module's fault", async () => {
    const module = moduleOf("false");
    await expect(streamed({}, { module, timeoutMs: 150 })).rejects.toEqual(refusal("timeout", /150 ms/));
    await expect(streamed({}, { module, signal: AbortSignal.timeout(150) })).rejects.toEqual(
      refusal("aborted", /stopped/),
    );
    await expect(streamed({}, { module: moduleOf("tour.no.such") })).rejects.toEqual(
      refusal("bad-module", /threw TypeError/),
    );
  });

  it("refuses bad input at the call", () => {
    expect(() => streamBatches({ width: 5, filter: 1 })).toThrow(refusal("bad-position", /filter/));
    expect(() => streamBatches({}, { threads: 0 })).toThrow(refusal("bad-option", /threads/));
  });
});

describe("the command line", () => {
  it("prints the tours that pass a module", async () => {
    const { stdout } = await knightwise(`tours --board 5x5 --module ${moduleOf("tour[0] === 12")}`);
    const plain = await knightwise("tours --board 5x5 --start c3");
    expect(stdout.split("\n").sort()).toEqual(plain.stdout.split("\n").sort());
  });

  it.each([
    "--board 5x5",
    "--board 6x6 --closed --format csv --measure turnCount",
    "--board 3x40 --closed",
    "--board 4x4",
  ])("samples %s alike on any number of threads", async (flags) => {
    const command = `sample ${flags} --seed 5 -n 3000`;
    expect(await knightwise(`${command} --threads 3`)).toEqual(await knightwise(command));
  });
});
