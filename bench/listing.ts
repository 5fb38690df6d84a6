// Tours delivered a second, beside programs that only visit them.
import assert from "node:assert/strict";
import type { ListOptions, Problem } from "knightwise";
import { countTours, enumerateBatches, measureBatch, measureTour } from "knightwise";
import type { Bar, Group } from "./chart.js";
import { saveChart } from "./chart.js";
import type { Way, Work } from "./listing-works.js";
import { inBatches, WORKS } from "./listing-works.js";
import type { Peer } from "./measure.js";
import { figure, medianOf, printTable, timed } from "./measure.js";
import { CYCLES, startingSeconds, visitCycles } from "./peer-graph.js";

/** Where a peer stops, unless it visits every tour. */
const PEER = { tours: 3_000_000, seconds: 10 };
/** A time is the median of three runs, so ours is without compiling. One of under a tenth of a second is the best of five. */
function timeOf(run: () => number): number {
  const times = [run(), run(), run()];
  return medianOf(times) < 0.1 ? Math.min(...times, run(), run()) : medianOf(times);
}

/** The fallback lists this share of a limit. */
const FALLBACK_SHARE = 0.1;

function rateOf(way: Way, problem: Problem, options: ListOptions, tours: number): number {
  return (
    tours /
    timeOf(() => {
      const { result, seconds } = timed(() => way(problem, options));
      assert.equal(result, tours);
      return seconds;
    })
  );
}

/** Undefined if the peer does not reach its tours in time. */
function peersRate(peer: Peer, problem: Problem, tours: number): number | undefined {
  const seconds = timeOf(() => {
    const visited = visitCycles(peer, problem, tours, (tours === PEER.tours ? 1 : 10) * PEER.seconds);
    if (visited) assert.equal(visited.tours, tours);
    return visited?.seconds ?? Infinity;
  });
  if (seconds === Infinity) return undefined;
  return tours / (seconds - startingSeconds(peer));
}

/** Tours of 64 bytes copied into a batch by the system's memcpy, a page at a time: no listing can be faster. */
function copyRate(): number {
  const [source, target] = [new Uint8Array(2 ** 12).fill(1), new Uint8Array(2 ** 18)];
  const rounds = 20_000;
  const { seconds } = timed(() => {
    for (let round = 0; round < rounds; round++)
      for (let at = 0; at < target.length; at += source.length) target.set(source, at);
  });
  assert.ok(target.every((byte) => byte === 1));
  return (rounds * target.length) / 64 / seconds;
}

const millions = (rate: number): string => figure(rate / 1e6);

/** Measures one batch again and again. */
function measuringRate(): number {
  const problem = { closed: true };
  const batch = [...enumerateBatches(problem, { limit: 10_000 })].reduce((a, b) => (a.count > b.count ? a : b));
  const { crossings, turnCount } = measureTour({ indices: batch.indices.subarray(0, batch.length), width: 8 });
  const rounds = 10_000;
  const { seconds } = timed(() => {
    for (let round = 0; round < rounds; round++) {
      const columns = measureBatch(batch, problem, ["crossings", "turnCount"]);
      assert.ok(columns.crossings[0] === crossings && columns.turnCount[0] === turnCount);
    }
  });
  return (rounds * batch.count) / seconds;
}

function printOptions(): void {
  const rate = (problem: Problem, limit: number, options: ListOptions): number =>
    rateOf(inBatches, problem, { limit, ...options }, limit);
  const rates = {
    "merely copying 64 bytes": copyRate(),
    "closed, directed": rate({ closed: true }, 200_000_000, { undirected: false }),
    "closed, upToSymmetry": rate({ closed: true }, 100_000_000, { upToSymmetry: true }),
    open: rate({}, 200_000_000, {}),
    "open, upToSymmetry": rate({}, 100_000_000, { upToSymmetry: true }),
    "closed, with d4-e6 required": rate({ closed: true, require: [["d4", "e6"]] }, 100_000_000, {}),
    'closed, strategy: "search"': rate({ closed: true }, 10_000_000, { strategy: "search" }),
    "measureBatch, both measures": measuringRate(),
  };
  printTable(Object.entries(rates).map(([way, value]) => ({ "8x8": way, "million tours a second": millions(value) })));
}

export async function run({ peers }: { peers: readonly Peer[] }): Promise<void> {
  const peer = peers.find(({ work }) => work === CYCLES);
  const peersRates = new Map<string, number | undefined>();
  async function measure({ title, problem, limit, all, way = inBatches }: Work): Promise<{ row: object; bar?: Bar }> {
    const tours = limit ?? all ?? Number((await countTours(problem)).undirected);
    const key = JSON.stringify(problem);
    if (!peersRates.has(key)) peersRates.set(key, peer && peersRate(peer, problem, limit ? PEER.tours : tours));
    const other = peersRates.get(key);
    const fewer = limit && limit * FALLBACK_SHARE;
    const wasm = rateOf(way, problem, { engine: "wasm", limit }, tours);
    const fallback = rateOf(way, problem, { engine: "ts", limit: fewer }, fewer ?? tours);
    const cell = (rate: number): string => `${millions(rate)}${other ? ` (${figure(rate / other)}x)` : ""}`;
    const text = other ? `${figure(wasm / other)}x  (${millions(wasm)} million)` : `${millions(wasm)} million`;
    const own = other ? millions(other) : `under ${millions(PEER.tours / PEER.seconds)}`;
    return {
      row: { work: title, Wasm: cell(wasm), fallback: cell(fallback), ...(peer && { [peer.name]: own }) },
      // Ratios and bare rates cannot share a scale.
      bar: other || !peer ? { name: title, kind: "wasm", value: wasm / (other ?? 1), text } : undefined,
    };
  }

  console.log("Million undirected tours a second");
  const groups: Group[] = [];
  for (const [title, works] of Object.entries(WORKS)) {
    const results = [];
    for (const work of works) results.push(await measure(work));
    printTable(results.map(({ row }) => row));
    const bars = results.flatMap(({ bar }) => bar ?? []);
    if (peer) bars.push({ name: peer.name, kind: "peer", value: 1, text: "1x" });
    groups.push({ title, bars });
  }
  printOptions();
  console.log(`\nPeak memory: ${figure(process.resourceUsage().maxRSS / 1024)} MB`);
  saveChart("bench/results/listing.svg", "Undirected tours listed a second, on one core", groups);
}
