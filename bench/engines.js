// Wasm, the fallback and npm's knightstour on the same work.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import benny from "benny";
import { buildSync } from "esbuild";
import { enumerateBatches, findTour, legalMoves, solveEveryStart } from "knightwise";
import { NAMES, saveChart } from "./chart.js";
import { knightstourFrom } from "./knightstour.js";
import { assertTour, drain, ENGINES, figure, medianOf, printTable, runAfresh, timePeers } from "./measure.js";

const SQUARES = legalMoves();
const TOURS_OF_6X6 = 6_637_920;

function checkEveryStart(tours) {
  assert.deepEqual(
    tours.map((tour) => tour[0]),
    [...SQUARES.keys()],
  );
  for (const tour of tours) assertTour(tour, 8, 8);
}

/** Seconds a run, by benny. The first run's answer is checked, and the last's. */
async function measure(title, cases, check) {
  const added = Object.entries(cases).map(([name, work]) => {
    let answer = work();
    check(answer);
    const timedWork = () => {
      answer = work();
    };
    return { entry: benny.add(name, timedWork, { maxTime: 4, minSamples: 5 }), recheck: () => check(answer) };
  });
  const { results } = await benny.suite(title, ...added.map(({ entry }) => entry));
  for (const { recheck } of added) recheck();
  return results.map(({ name, details }) => ({ name, seconds: details.median }));
}

const onEachEngine = (work) => Object.fromEntries(ENGINES.map((engine) => [engine, () => work(engine)]));

/** The median over fresh processes. */
function printStartUp() {
  const script = `const t = performance.now(); const k = await import("knightwise"); k.findTour().tour.squares; console.log(performance.now() - t)`;
  const times = Array.from({ length: 9 }, () => runAfresh(script));
  console.log(`\nFrom import to the first tour: ${figure(medianOf(times))} ms`);
}

function printBundles() {
  const rows = ["{ findTour }", "{ enumerateTours }", "*"].map((names) => {
    const stdin = { contents: `export ${names} from "knightwise";`, resolveDir: "." };
    const [{ contents }] = buildSync({ stdin, bundle: true, minify: true, format: "esm", write: false }).outputFiles;
    return {
      import: names,
      "kB minified": figure(contents.length / 1000),
      gzipped: figure(gzipSync(contents).length / 1000),
    };
  });
  printTable(rows);
}

export async function run({ peers }) {
  const together = await measure(
    "a tour from all 64 squares: solveEveryStart",
    {
      ...onEachEngine((engine) => solveEveryStart({}, { engine }).map(({ tour }) => tour.indices)),
      knightstour: () => SQUARES.map((_, start) => knightstourFrom(start)),
    },
    checkEveryStart,
  );
  const apart = await measure(
    "the same by 64 calls of findTour",
    onEachEngine((engine) => SQUARES.map((start) => findTour({ start }, { engine }).tour.indices)),
    checkEveryStart,
  );
  const listed = await measure(
    "all directed tours of 6x6",
    onEachEngine((engine) => drain(enumerateBatches({ width: 6 }, { engine, reuse: true }), { width: 6 })),
    (count) => assert.equal(count, TOURS_OF_6X6),
  );

  const works = [
    ["A tour from all 64 squares, by solveEveryStart", together],
    ["The same, by 64 calls of findTour", [...apart, together.at(-1)]],
    ["All 6,637,920 directed tours of 6x6", [...listed, ...timePeers(peers, "open-6x6", TOURS_OF_6X6 / 2)]],
  ];
  const groups = works.map(([title, results]) => ({
    title,
    bars: results.map(({ name, seconds }) => {
      const value = results.at(-1).seconds / seconds;
      return {
        name: NAMES[name] ?? name,
        kind: name in NAMES ? name : "peer",
        value,
        seconds,
        text: `${figure(value)}x`,
      };
    }),
  }));
  printTable(
    groups.flatMap(({ title, bars }) =>
      bars.map(({ name, seconds, text }, at) => ({
        work: at === 0 ? title : "",
        solver: name,
        ms: figure(1000 * seconds),
        speed: text,
      })),
    ),
  );
  printStartUp();
  printBundles();
  saveChart("bench/results/engines.svg", "Speed against the last of each group (longer is faster)", groups);
}
