// Best tours: proofs beside CP-SAT, and what the default ten seconds find on larger boards.
import assert from "node:assert/strict";
import type { BestFound, BestOptions, Cost, Problem } from "knightwise";
import { bestTour, measureTour, verifyTour } from "knightwise";
import type { Peer } from "./measure.js";
import { askPeer, casesOf, ENGINES, figure, medianOf, printTable, timed } from "./measure.js";

interface Case {
  readonly problem: Problem;
  readonly goal: BestOptions;
  readonly value: number;
  readonly ties?: number;
}

const SEEDS = [0, 1, 2, 3, 4];

const costIn = ({ minimize, maximize }: BestOptions): Cost => (minimize ?? maximize) as Cost;

function nameOf({ problem: { width = 8, leaper }, goal }: Pick<Case, "problem" | "goal">): string {
  const cost = costIn(goal);
  const noun = typeof cost === "object" && "angles" in cost ? `turns of ${cost.angles.join("° or ")}°` : cost;
  return `${leaper ? `${leaper}, ` : ""}${width}x${width}, ${goal.minimize ? "fewest" : "most"} ${noun}`;
}

/** Checks that the tour is one, and has the value claimed. */
function checked(problem: Problem, options: BestOptions): BestFound {
  const result = bestTour(problem, options);
  assert.ok(result.status === "found" && verifyTour(result.tour, problem).complete);
  const [cost, { crossings, turnCount, turns = [] }] = [costIn(options), measureTour(result.tour)];
  const chosen = turns.filter(({ angle }) => (cost as { angles?: number[] }).angles?.includes(angle));
  const measured =
    cost === "crossings" ? crossings : cost === "turns" ? turnCount : chosen.reduce((sum, { count }) => sum + count, 0);
  assert.equal(result.value, measured);
  return result;
}

function timeProof({ problem, goal, value, ties }: Case, options: Partial<BestOptions>): number {
  const { result, seconds } = timed(() =>
    checked(problem, { ...goal, ...options, timeoutMs: Infinity } as BestOptions),
  );
  assert.deepEqual([result.value, result.proven, result.ties], [value, true, options.ties && BigInt(ties as number)]);
  return 1000 * seconds;
}

function printProofs(cases: readonly Case[], peer: Peer | undefined): void {
  const ratios = ENGINES.map((): number[] => []);
  const rows = cases.map((each) => {
    const other = peer && askPeer(peer, [JSON.stringify({ problem: each.problem, goal: each.goal })], [each.value])[0];
    const cells = ENGINES.map((engine, at) => {
      const ms = medianOf(SEEDS.map((seed) => timeProof(each, { engine, seed })));
      if (other) ratios[at].push(other / ms);
      return [engine, figure(ms) + (other ? ` (${figure(other / ms)}x)` : "")];
    });
    const theirs = peer && { [peer.name]: figure(other as number) };
    return { "ms to prove": `${nameOf(each)}: ${each.value}`, ...Object.fromEntries(cells), ...theirs };
  });
  printTable(rows);
  const means = ratios.map((some) => Math.exp(some.reduce((sum, ratio) => sum + Math.log(ratio), 0) / some.length));
  if (peer)
    console.log(`\nGeometric means: ${means.map((mean, at) => `${figure(mean)}x on ${ENGINES[at]}`).join(", ")}`);
}

function timeFinding({ problem, goal, value }: Case, options: Partial<BestOptions>): number {
  const stop = new AbortController();
  const onImprove = (soFar: BestFound): unknown => soFar.value === value && stop.abort();
  const call = (): unknown => bestTour(problem, { ...goal, ...options, onImprove, signal: stop.signal } as BestOptions);
  return 1000 * timed(() => assert.throws(call, { code: "aborted" })).seconds;
}

function printFinding(cases: readonly Case[]): void {
  const seeds = Array.from({ length: 21 }, (_, seed) => seed);
  printTable(
    cases.map((each) => {
      const cells = ENGINES.map((engine) => {
        const times = seeds.map((seed) => timeFinding(each, { engine, seed }));
        return [engine, `${figure(medianOf(times))}, ${figure(Math.max(...times))}`];
      });
      return { "ms to find: median, worst": `${nameOf(each)}: ${each.value}`, ...Object.fromEntries(cells) };
    }),
  );
}

function printLarge(): void {
  printTable(
    [12, 16, 24, 50, 200].map((width) => {
      const cells = (["turns", "crossings"] as const).map((minimize) => {
        const { result, seconds } = timed(() => checked({ width, closed: true }, { minimize }));
        const { value, bound, proven } = result;
        return [minimize, proven ? `${value}, proved in ${figure(seconds)} s` : `${value} (${bound})`];
      });
      return { "fewest in 10 s (bound)": `${width}x${width}`, ...Object.fromEntries(cells) };
    }),
  );
}

export function run({ peers, long }: { peers: readonly Peer[]; long?: boolean }): void {
  const cases = casesOf<Case>("published-extremes").filter(({ goal }) => goal);
  const crossings = cases.filter(({ problem, goal }) => !problem.width && costIn(goal) === "crossings");
  const larger = cases.filter(({ problem: { width = 8 } }) => width > 8);
  const small = cases.filter((each) => !crossings.includes(each) && !larger.includes(each));
  printProofs(
    small,
    peers.find(({ work }) => work === "best"),
  );
  printProofs(larger, undefined);
  printFinding(crossings);
  if (!long) return;
  printLarge();
  const seconds = [false, true].map((ties) => figure(timeProof(crossings[0], { ties: ties || undefined }) / 1000));
  printTable([{ seconds: `${nameOf(crossings[0])}: 69`, "to prove": seconds[0], "with its ties": seconds[1] }]);
}
