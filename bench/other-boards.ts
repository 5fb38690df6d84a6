// Other pieces and wrapped boards: listing beside SSHAM, counting beside TdZdd, and finding on large boards.
import assert from "node:assert/strict";
import type { Problem, Surface } from "knightwise";
import { enumerateBatches, findTour, verifyTour } from "knightwise";
import type { Peer } from "./measure.js";
import { casesOf, ENGINES, figure, medianOf, printTable, runAfresh, timed, timePeers } from "./measure.js";

const PEER_TOURS = 2_000_000;
const ROUNDS = 3;

const titleOf = ({ leaper = "knight", width = 8, surface }: Problem): string =>
  `${leaper}-${width}x${width}${surface ? `-${surface}` : ""}`;

/** Checks the last tour of every eighth batch. */
function listed(problem: Problem, limit: number, engine: (typeof ENGINES)[number]): number {
  let [tours, batches] = [0, 0];
  for (const { count, length, indices } of enumerateBatches(problem, {
    undirected: true,
    reuse: true,
    limit,
    engine,
  })) {
    if (batches++ % 8 === 0) assert.ok(verifyTour({ ...problem, indices: indices.subarray(-length) }).closed);
    tours += count;
  }
  return tours;
}

function printListing(peers: readonly Peer[]): void {
  const works: [Problem, limit: number][] = [
    [{ width: 10, leaper: "giraffe" }, PEER_TOURS],
    [{ width: 5, leaper: "king" }, PEER_TOURS],
    [{ surface: "torus" }, PEER_TOURS],
    [{ width: 12, leaper: "wazir" }, PEER_TOURS],
    [{ width: 10, leaper: "king" }, 50_000],
  ];
  const median = (measure: () => number): number => medianOf(Array.from({ length: ROUNDS }, measure));
  printTable(
    works.map(([board, limit]) => {
      const work = `list-${titleOf(board)}`;
      const peer = peers.find((each) => each.work === work);
      const other = peer && PEER_TOURS / median(() => timePeers([peer], work, PEER_TOURS)[0].seconds);
      const cells = ENGINES.map((engine) => {
        const rate =
          limit /
          median(() => timed(() => assert.equal(listed({ ...board, closed: true }, limit, engine), limit)).seconds);
        return [engine, figure(rate / 1e6) + (other ? ` (${figure(rate / other)}x)` : "")];
      });
      return {
        "million closed tours a second": work,
        ...Object.fromEntries(cells),
        peer: other ? `${peer.name}, ${figure(other / 1e6)}` : "",
      };
    }),
  );
}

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
  printListing(peers);
  printFinding(long);
  printCounting(peers);
}
