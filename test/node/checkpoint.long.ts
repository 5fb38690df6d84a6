import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { ENGINES, published } from "../support/cases.js";
import { roller } from "../support/large.js";
import { recordIn, scratch, start } from "../support/processes.js";

const KILLS = 20;

/** Prints each fraction on stderr, and the undirected total on stdout. */
function startJob(call, options) {
  const script = `
    import * as k from "${new URL("../../dist/esm/node.js", import.meta.url)}";
    const options = { ...${JSON.stringify(options)}, onProgress: ({ fraction }) => console.error(fraction) };
    console.log(String(${call}));`;
  return start(process.execPath, ["--input-type=module", "-e", script]);
}

function fractionIn(checkpoint) {
  const { progress, answer } = recordIn(checkpoint) ?? {};
  if (!progress) return answer === undefined ? 0 : 1;
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  return (
    progress.fraction ??
    sum(progress.done.map(([first, end]) => end - first)) / sum(progress.division.pieces.map(({ shards }) => shards))
  );
}

const count = (problem) => `(await k.countTours(${JSON.stringify(problem)}, options)).undirected`;
const STARTS = "(await k.countEveryStart({ width: 6, height: 8 }, options)).reduce((n, row) => n + row.count, 0n) / 2n";
const CENSUS = '(await k.takeCensus({ width: 6, height: 8, closed: true }, { ...options, by: "ends" })).total';

it.each([
  ...ENGINES.map((engine) => [`a count on ${engine}`, count({ width: 6, height: 18 }), { engine }, "open 6x18"]),
  ["a count that spills", count({ width: 7 }), { memoryLimitMb: 380 }, "open 7x7"],
  ["a count from every start", STARTS, {}, "open 6x8"],
  ["a census", CENSUS, {}, "closed 6x8"],
])("ends %s with the published figure after 20 kills at seeded moments", async (_, call, options, board) => {
  const answered = { status: 0, stdout: `${published(board)}\n` };
  const roll = roller(1048);
  const started = performance.now();
  expect(await startJob(call, options).ended).toMatchObject(answered);
  const wholeMs = performance.now() - started;

  const resumedAt = new Set();
  let checkpoint = scratch();
  for (let kills = 0; kills < KILLS; ) {
    const job = startJob(call, { ...options, checkpoint });
    await sleep((roll(1000) / 1000) * (wholeMs / 2));
    if ((await job.kill()).signal === "SIGKILL") {
      kills++;
      resumedAt.add(fractionIn(checkpoint));
      expect(Number(job.stderr.trim().split("\n").at(-1)) - fractionIn(checkpoint)).toBeLessThan(0.15);
    } else {
      expect(job).toMatchObject(answered);
      checkpoint = scratch();
    }
  }
  expect(resumedAt.size).toBeGreaterThan(4);
  expect(await startJob(call, { ...options, checkpoint }).ended).toMatchObject(answered);
});
