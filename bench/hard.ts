// Boards of walls, doors, corridors and narrow strips: how long a verdict takes, at the worst.
import assert from "node:assert/strict";
import { countTours, findTour, verifyTour } from "knightwise";
import { hardBoard, SHAPES } from "./hard-boards.js";
import { figure, medianOf, printTable, timed } from "./measure.js";

const TIMEOUT_MS = 2000;
const AIM_MS = 200;
/** A count checks "impossible" where it takes no longer than this side allows. */
const WIDEST_COUNTED = 5;

export async function run({ long }: { long?: boolean }): Promise<void> {
  const shapes = Object.keys(SHAPES);
  const results = shapes.map((): { status: string; ms: number }[] => []);
  for (let seed = 0; seed < (long ? 20_000 : 1000); seed++) {
    const problem = hardBoard(seed);
    const { result, seconds } = timed(() => findTour(problem, { timeoutMs: TIMEOUT_MS }));
    if (result.status === "found") assert.ok(verifyTour(result.tour, problem).complete);
    const isNarrow = Math.min(problem.width as number, problem.height as number) <= WIDEST_COUNTED;
    if (result.status === "impossible" && isNarrow)
      assert.equal((await countTours(problem, { strategy: "sweep" })).directed, 0n);
    results[seed % shapes.length].push({ status: result.status, ms: 1000 * seconds });
  }
  printTable(
    [...results, results.flat()].map((rows, at) => {
      const times = rows.map(({ ms }) => ms);
      const counts = ["found", "impossible", "unknown"].map((verdict) => [
        verdict,
        rows.filter(({ status }) => status === verdict).length,
      ]);
      return {
        shape: shapes[at] ?? "all",
        ...Object.fromEntries(counts),
        "median ms": figure(medianOf(times)),
        "worst ms": figure(Math.max(...times)),
        [`over ${AIM_MS} ms`]: times.filter((ms) => ms > AIM_MS).length,
      };
    }),
  );
}
