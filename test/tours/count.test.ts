import { spawnSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { countEveryStart, countTours } from "../../src/index.js";
import { boards, forAll, problems } from "../support/arbitraries.js";
import { casesOf, ENGINES, published, publishedCounts, refusal } from "../support/cases.js";
import { halfOf, IS_LONG } from "../support/depth.js";
import { PEAK_MB } from "../support/processes.js";
import { allTours, drawingOf, squaresOf } from "../support/reference.js";

const both = (count) => ({ directed: 2n * count, undirected: count });
const sum = (rows) => rows.reduce((total, { count }) => total + count, 0n);

function isQuick({ problem: { width, height, closed } }) {
  const [short, long] = [Math.min(width, height), Math.max(width, height)];
  return long <= [40, 40, 40, 40, 14, closed ? 18 : 8, closed ? 8 : 6, 0, 0][short];
}

describe.each(ENGINES)("counting on %s", (engine) => {
  it.each(halfOf(publishedCounts.filter(isQuick), engine))("$name", async ({ problem, count }) => {
    expect(await countTours(problem, { engine })).toEqual(both(count));
  });

  it.each(halfOf(casesOf("counts-with-holes"), engine))("$problem", async ({ problem, directed, undirected }) => {
    expect(await countTours(problem, { engine })).toEqual({
      directed: BigInt(directed),
      undirected: BigInt(undirected),
    });
  });

  it.each(casesOf("counts-by-start").filter(({ width }) => width < (IS_LONG || engine === "wasm" ? 7 : 6)))(
    "each start of $width x $height",
    async ({ width, height, directed }) => {
      const rows = Object.entries(directed).map(([start, count]) => ({ start, count: BigInt(count) }));
      for (const strategy of ["auto", "sweep"])
        expect(await countEveryStart({ width, height }, { engine, strategy })).toEqual(rows);
    },
  );

  it.each(["search", "sweep"])("by %s agrees with the reference on every kind of problem", (strategy) =>
    forAll(problems(boards(15, 5)), 300, async (problem) => {
      const tours = allTours(problem);
      const drawings = new Set(tours.map((tour) => drawingOf(tour, problem.closed)));
      expect(await countTours(problem, { engine, strategy })).toEqual({
        directed: BigInt(tours.length),
        undirected: BigInt(drawings.size),
      });
      for (const { start, count } of await countEveryStart(problem, { engine, strategy })) {
        expect(count).toBe(BigInt(allTours({ ...problem, start }).length));
      }
    }),
  );

  it("by sweep agrees with the search on larger boards with holes", () =>
    forAll(problems(boards(30, 6)), 60, async (problem) => {
      const [swept, searched] = ["sweep", "search"].map((strategy) => countEveryStart(problem, { engine, strategy }));
      expect(await swept).toEqual(await searched);
    }));

  it("counts from each square of a long board, whichever way round, in numbers of many limbs", async () => {
    const rows = await countEveryStart({ width: 50, height: 3 }, { engine });
    expect(sum(rows)).toBe((await countTours({ width: 3, height: 50 }, { engine })).directed);
    for (const { start, count } of [rows[0], rows[59]]) {
      expect((await countTours({ width: 50, height: 3, start }, { engine })).directed).toBe(count);
    }
    expect(rows[0].count).toBeGreaterThan(2n ** 64n);
  });

  it("counts a small shape on a wide board", async () => {
    const holes = squaresOf({ width: 12 }).filter((square) => !/^[c-g][3-7]$/.test(square));
    expect(await countTours({ width: 12, holes }, { engine })).toEqual(both(864n));
  });

  it.runIf(IS_LONG || engine === "wasm")("gives the same answers on threads", async () => {
    if (IS_LONG)
      expect(await countTours({ width: 7, height: 8, closed: true }, { engine, threads: 3 })).toEqual(
        both(published("closed 7x8")),
      );
    expect(sum(await countEveryStart({ width: 6, height: 7 }, { engine, threads: 2 }))).toBe(
      2n * published("open 6x7"),
    );
  });

  it.runIf(IS_LONG || engine === "wasm")("reports progress that rises to 1", async () => {
    const fractions = [];
    await countTours(
      { width: 6, height: 9, closed: true },
      { engine, onProgress: ({ fraction }) => fractions.push(fraction) },
    );
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.some((fraction) => fraction > 0.1 && fraction < 0.9)).toBe(true);
    expect(fractions.at(-1)).toBe(1);
  });

  it.each(halfOf([2, 1], engine))("stops at a signal, with %i threads", async (threads) => {
    const stop = new AbortController();
    const onProgress = ({ fraction }) => fraction > 0.02 && stop.abort("enough");
    const counting = countTours(
      { width: 7, height: 8, closed: true },
      { engine, threads, onProgress, signal: stop.signal },
    );
    await expect(counting).rejects.toMatchObject({ code: "aborted", cause: "enough" });
  });

  it("lets timers run", async () => {
    await expect(countTours({}, { engine, signal: AbortSignal.timeout(50) })).rejects.toEqual(refusal("aborted"));
    await expect(countTours({ width: 5 }, { engine, signal: AbortSignal.abort() })).rejects.toEqual(refusal("aborted"));
  });
});

describe("in a process of its own", () => {
  function inChild(script) {
    const source = `import { countTours } from "${new URL("../../dist/esm/index.js", import.meta.url)}"; ${script}`;
    return spawnSync(process.execPath, ["--input-type=module", "-e", source], { encoding: "utf8", timeout: 60_000 });
  }

  it("starts threads only for a large count, and then ends by itself", () => {
    const { stdout, status } = inChild(`
      let started = 0;
      process.on("worker", () => started++);
      for (const width of [6, 7]) console.log((await countTours({ width, height: 8, closed: true }, { threads: 2 })).undirected, started);`);
    expect([stdout, status]).toEqual(["55488142n 0\n34524432316n 2\n", 0]);
  });

  it("refuses a count that cannot fit, without passing the limit", () => {
    const { stdout } = inChild(`
      const error = await countTours({ closed: true }, { memoryLimitMb: 400 }).catch((error) => error);
      console.log(error.code, ${PEAK_MB} < 400, error.message);`);
    expect(stdout).toMatch(/^too-large true the job does not fit in memory: it needs more than the limit of 400 MB/);
    expect(stdout).toMatch(/its states are estimated at \d+0 MB/);
  });
});
