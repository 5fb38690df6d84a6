// Tours delivered a second, beside programs that only visit them.
import assert from "node:assert/strict";
import type { ListOptions, Problem } from "knightwise";
import { countTours } from "knightwise";
import type { Bar, Group } from "./chart.js";
import { saveChart } from "./chart.js";
import type { Way, Work } from "./listing-works.js";
import { inBatches, WORKS } from "./listing-works.js";
import type { Peer } from "./measure.js";
import { figure, medianOf, printTable, timed, timePeers } from "./measure.js";

/** Where a peer stops, unless it visits every tour. */
const PEER_TOURS = 10_000_000;
/** A time is the median of this many. So ours is without compiling, and a peer's is not one slow moment's. */
const ROUNDS = 3;
/** The fallback lists this share of a limit. */
const FALLBACK_SHARE = 0.1;

function rateOf(way: Way, problem: Problem, options: ListOptions, tours: number): number {
  const times = Array.from({ length: ROUNDS }, () => {
    const { result, seconds } = timed(() => way(problem, options));
    assert.equal(result, tours);
    return seconds;
  });
  return tours / medianOf(times);
}

/** The fastest of the peers that were given for a work. */
function bestPeer(peers: readonly Peer[], work: string, tours: number): { name: string; rate: number } | undefined {
  const rounds = Array.from({ length: ROUNDS }, () => timePeers(peers, work, tours));
  const rates = rounds[0].map(({ name }, at) => ({
    name,
    rate: tours / medianOf(rounds.map((round) => round[at].seconds)),
  }));
  return rates.sort((a, b) => b.rate - a.rate)[0];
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
  };
  printTable(Object.entries(rates).map(([way, value]) => ({ "8x8": way, "million tours a second": millions(value) })));
}

export async function run({ peers }: { peers: readonly Peer[] }): Promise<void> {
  const bestPeers = new Map<string, ReturnType<typeof bestPeer>>();
  async function measure({ title, peer, problem, limit, way = inBatches }: Work): Promise<{ row: object; bar: Bar }> {
    const tours = limit ?? Number((await countTours(problem)).undirected);
    if (!bestPeers.has(peer)) bestPeers.set(peer, bestPeer(peers, peer, limit ? PEER_TOURS : tours));
    const other = bestPeers.get(peer);
    const fewer = limit && limit * FALLBACK_SHARE;
    const wasm = rateOf(way, problem, { engine: "wasm", limit }, tours);
    const fallback = rateOf(way, problem, { engine: "ts", limit: fewer }, fewer ?? tours);
    const cell = (rate: number): string => `${millions(rate)}${other ? ` (${figure(rate / other.rate)}x)` : ""}`;
    const text = other ? `${figure(wasm / other.rate)}x  (${millions(wasm)} million)` : `${millions(wasm)} million`;
    return {
      row: {
        work: title,
        Wasm: cell(wasm),
        fallback: cell(fallback),
        peer: other ? `${other.name}, ${millions(other.rate)}` : "",
      },
      bar: { name: title, kind: "wasm", value: wasm / (other?.rate ?? 1), text },
    };
  }

  console.log("Million undirected tours a second");
  const groups: Group[] = [];
  for (const [title, works] of Object.entries(WORKS)) {
    const results = [];
    for (const work of works) results.push(await measure(work));
    printTable(results.map(({ row }) => row));
    // Ratios and bare rates cannot share a scale.
    const names = new Set(works.flatMap(({ peer }) => bestPeers.get(peer)?.name ?? []));
    const bars = results.map(({ bar }) => bar).filter((_, at) => names.size === 0 || bestPeers.get(works[at].peer));
    if (names.size > 0) bars.push({ name: [...names].join(" or "), kind: "peer", value: 1, text: "1x" });
    groups.push({ title, bars });
  }
  printOptions();
  console.log(`\nPeak memory: ${figure(process.resourceUsage().maxRSS / 1024)} MB`);
  saveChart("bench/results/listing.svg", "Undirected tours listed a second, on one core", groups);
}
