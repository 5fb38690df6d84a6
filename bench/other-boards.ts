// Other pieces and wrapped boards: counting beside TdZdd, and finding on large boards.
import assert from "node:assert/strict";
import type { Problem, Surface } from "knightwise";
import { findTour, verifyTour } from "knightwise";
import type { Peer } from "./measure.js";
import { casesOf, figure, medianOf, printTable, runAfresh, timed, timePeers } from "./measure.js";

const titleOf = ({ leaper = "knight", width = 8, surface }: Problem): string =>
  `${leaper}-${width}x${width}${surface ? `-${surface}` : ""}`;

function printCounting(peers: readonly Peer[]): void {
  const titles = ["king-10x10", "wazir-16x16", "wazir-8x8-torus"];
  const cases = casesOf<{ problem: Problem; undirected: string }>("published-variants");
  printTable(
    titles.map((title) => {
      const { problem, undirected } = cases.find((each) => titleOf(each.problem) === title) as (typeof cases)[number];
      const [other] = timePeers(peers, `count-${title}`, undirected);
      const { count, seconds, mb } = runAfresh<{ count: string; seconds: number; mb: number }>(`
        import { countTours } from "knightwise";
        const started = performance.now();
        const count = String((await countTours(${JSON.stringify(problem)}, { threads: 1 })).undirected);
        console.log(JSON.stringify({ count, seconds: (performance.now() - started) / 1000, mb: process.resourceUsage().maxRSS / 1024 }));`);
      assert.equal(count, undirected);
      return {
        "closed tours": `count-${title}`,
        seconds: figure(seconds) + (other ? ` (${figure(other.seconds / seconds)}x)` : ""),
        "peak MB": figure(mb),
        peer: other ? `${other.name}, ${figure(other.seconds)}` : "",
      };
    }),
  );
}

/** Open and closed, on every surface. */
function printFinding(long?: boolean): void {
  const surfaces: Surface[] = ["plane", "cylinder", "torus", "mobius", "klein"];
  const widths = long ? Array.from({ length: 81 }, (_, at) => 20 + at) : [20, 50, 100];
  printTable(
    (["zebra", "giraffe", "antelope", "king", "wazir"] as const).map((leaper) => {
      const problems = widths.flatMap((width) =>
        surfaces.flatMap((surface) => [false, true].map((closed) => ({ width, leaper, surface, closed }))),
      );
      const runs = problems.map((problem) => {
        const { result, seconds } = timed(() => findTour(problem));
        if (result.status === "found") assert.ok(verifyTour(result.tour, problem).complete);
        return { status: result.status, ms: 1000 * seconds };
      });
      const counts = ["found", "impossible", "unknown"].map((verdict) => [
        verdict,
        runs.filter(({ status }) => status === verdict).length,
      ]);
      const times = runs.map(({ ms }) => ms);
      return {
        findTour: leaper,
        ...Object.fromEntries(counts),
        "median ms": figure(medianOf(times)),
        "worst ms": figure(Math.max(...times)),
      };
    }),
  );
}

export function run({ peers, long }: { peers: readonly Peer[]; long?: boolean }): void {
  printFinding(long);
  printCounting(peers);
}
