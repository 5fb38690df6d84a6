import assert from "node:assert/strict";
import { figure, printTable, published, runAfresh, timePeers } from "./measure.js";

/** Each count has a fresh process, as a user's would, so that warming up is timed and the peak memory is its own. */
function countAfresh(problem, options, fromEach = false) {
  const call = fromEach
    ? "(await k.countEveryStart(problem, options)).reduce((sum, { count }) => sum + count, 0n) / 2n"
    : "(await k.countTours(problem, options)).undirected";
  const script = `
    import * as k from "knightwise";
    const [problem, options] = ${JSON.stringify([problem, options])};
    const started = performance.now();
    const count = String(${call});
    console.log(JSON.stringify({ count, seconds: (performance.now() - started) / 1000, mb: process.resourceUsage().maxRSS / 1024 }));`;
  return runAfresh(script);
}

const ONE = { threads: 1 };
const FALLBACK = { threads: 1, engine: "ts" };

export function run({ peers, long }) {
  const rows = [];
  function measure(name, ways, fromEach = false) {
    const [, kind, width, height] = /(\w+) (\d+)x(\d+)/.exec(name);
    const problem = { width: Number(width), height: Number(height), closed: kind === "closed" };
    // Where no figure is published, the board is counted again the other way round.
    const answer =
      published(problem) ?? countAfresh({ ...problem, width: problem.height, height: problem.width }, {}).count;
    const others = fromEach ? [] : timePeers(peers, `count-${kind}-${width}x${height}`, answer);
    const ours = ways.map((options) => {
      const { count, ...cost } = countAfresh(problem, options, fromEach);
      assert.equal(count, answer);
      return {
        name: `${options.engine ?? "wasm"}, ${options.threads} thread${options.threads > 1 ? "s" : ""}`,
        ...cost,
      };
    });
    const base = others[0] ?? ours[0];
    for (const [at, { name: solver, seconds, mb, stopped }] of [...ours, ...others].entries()) {
      rows.push({
        count: at > 0 ? "" : `${name}${fromEach ? ", every start" : ""}`,
        solver,
        seconds: `${stopped ? "over " : ""}${figure(seconds)}`,
        "peak MB": mb ? figure(mb) : "",
        speed: `${base.stopped && !stopped ? "over " : ""}${figure(base.seconds / seconds)}x`,
      });
    }
  }

  for (const name of ["closed 6x8", "open 6x6", "closed 7x8"]) measure(name, [ONE, FALLBACK]);
  for (const name of ["closed 5x40", "closed 5x400", "open 7x7"]) measure(name, [ONE]);
  measure("open 7x7", [ONE], true);
  if (long) measure("closed 8x8", [ONE, { threads: 2 }]);
  if (long) for (const name of ["closed 8x9", "closed 8x10"]) measure(name, [ONE]);
  printTable(rows);
}
