// One tour of a large board: its time, how that grows, and its memory.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { analyzeSolitaire, findTour, solveEveryStart, squareName, verifyTour } from "knightwise";
import { knightstourFrom } from "./knightstour.js";
import { assertTour, ENGINES, figure, medianOf, printTable, runAfresh, timed, timePeers } from "./measure.js";

/** A fresh process makes one tour, so warming up is timed. The peak is read before the check adds to it. */
function findAfresh(width, engine) {
  return runAfresh(`
    import { findTour } from "knightwise";
    const started = performance.now();
    const { indices } = findTour({ width: ${width}, closed: true }, { engine: "${engine}" }).tour;
    const cost = { seconds: (performance.now() - started) / 1000, bytes: 1024 * process.resourceUsage().maxRSS };
    (await import("${new URL("measure.js", import.meta.url)}")).assertTour(indices, ${width}, ${width}, true);
    console.log(JSON.stringify(cost));`);
}

function medianAfresh(width, engine) {
  const runs = Array.from({ length: 3 }, () => findAfresh(width, engine));
  return { seconds: medianOf(runs.map(({ seconds }) => seconds)), bytes: medianOf(runs.map(({ bytes }) => bytes)) };
}

/** Seconds a tour from a1, once warm. */
function medianWarm(width, rounds, find) {
  const times = Array.from({ length: rounds }, (_, seed) => {
    const { result, seconds } = timed(() => find(seed));
    assert.equal(result[0], 0);
    assertTour(result, width, width);
    return seconds;
  });
  return medianOf(times);
}

const finder = (width, engine) => (seed) => findTour({ width, start: "a1" }, { engine, seed }).tour.indices;

function printRace(title, ours, others) {
  const against = (seconds) => others.map((peer) => `${figure(peer.seconds / seconds)}x ${peer.name}`).join(", ");
  printTable([
    ...ours.map(({ name, seconds }) => ({ [title]: name, ms: figure(1000 * seconds), speed: against(seconds) })),
    ...others.map(({ name, seconds }) => ({ [title]: name, ms: figure(1000 * seconds), speed: "" })),
  ]);
}

/** Seeded holes, as many dark as light, and none so near an edge that it could cut a corner off. */
function scatteredHoles(width, count) {
  const holes = new Set();
  for (let seed = 1048; holes.size < count; ) {
    seed = (seed * 48_271) % 2_147_483_647;
    const [file, rank] = [3 + (seed % (width - 6)), 3 + ((seed >> 12) % (width - 6))];
    if ((file + rank) % 2 === holes.size % 2) holes.add(squareName(rank * width + file, { width }));
  }
  return [...holes];
}

function aroundHoles(width, count) {
  const { tour } = findTour({ width, holes: scatteredHoles(width, count) }, { timeoutMs: Infinity });
  assert.ok(verifyTour(tour).complete);
}

function analyzeFromA1(width) {
  const { bestScore, proven } = analyzeSolitaire({ width, moves: ["a1"] });
  assert.deepEqual([bestScore, proven], [0, true]);
}

function everyStart(width) {
  const found = solveEveryStart({ width }, { tours: false }).filter(({ status }) => status === "found");
  assert.equal(found.length, width % 2 ? (width * width + 1) / 2 : width * width);
}

function printAndCheck() {
  const command = `"${process.execPath}" dist/cli.cjs`;
  assert.match(
    String(execSync(`${command} tour --board 4000 --format list | ${command} check --board 4000`)),
    /16,000,000/,
  );
}

const OTHER_WORKS = {
  "150x150 with 200 scattered holes": () => aroundHoles(150, 200),
  "1000x1000 with 1,000": () => aroundHoles(1000, 1000),
  "a verdict on every start of 1000x1000": () => everyStart(1000),
  "the same on 999x999": () => everyStart(999),
  "the solitaire on 12x12, from a1": () => analyzeFromA1(12),
  "print a move list of 4000x4000, and check it": printAndCheck,
};

export function run({ peers }) {
  printRace(
    "closed 4000x4000",
    ENGINES.map((name) => ({ name, ...medianAfresh(4000, name) })),
    timePeers(peers, "closed-4000x4000", 4000 * 4000),
  );
  printRace(
    "20x20 from a1",
    ENGINES.map((name) => ({ name, seconds: medianWarm(20, 2001, finder(20, name)) })),
    [{ name: "knightstour", seconds: medianWarm(20, 5, () => knightstourFrom(0, 20)) }],
  );
  printTable(
    [1000, 10_000].map((width) => {
      const { seconds, bytes } = medianAfresh(width, "wasm");
      const area = width * width;
      return {
        board: `${width}x${width}`,
        "ns a square, first call": figure((1e9 * seconds) / area),
        "once warm": figure((1e9 * medianWarm(width, width > 1000 ? 3 : 51, finder(width, "wasm"))) / area),
        "peak bytes a square": figure(bytes / area),
      };
    }),
  );
  printTable(Object.entries(OTHER_WORKS).map(([work, act]) => ({ work, seconds: figure(timed(act).seconds) })));
}
