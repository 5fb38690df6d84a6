import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { expect, it } from "vitest";
import * as source from "../src/index.js";

const node = (type, script) =>
  execFileSync(process.execPath, [`--input-type=${type}`, "-e", script], { encoding: "utf8" });

it.each([
  ["module", 'import * as k from "knightwise";'],
  ["commonjs", 'const k = require("knightwise");'],
])("exports the whole library as %s", (type, load) => {
  const printed = node(
    type,
    `${load} console.log(JSON.stringify([Object.keys(k).sort(), k.activeEngine(), k.findTour().status]))`,
  );
  expect(JSON.parse(printed)).toEqual([Object.keys(source).sort(), "wasm", "found"]);
});

it("bundles for a browser with no configuration", () => {
  const stdin = { contents: 'export * from "knightwise";', resolveDir: "." };
  const { errors, warnings } = buildSync({ stdin, bundle: true, format: "esm", platform: "browser", write: false });
  expect([errors, warnings]).toEqual([[], []]);
});

it("gives an app that imports only findTour its four kernels, and nothing of the other subjects", () => {
  const bundleOf = (names) => {
    const stdin = { contents: `export ${names} from "knightwise";`, resolveDir: "." };
    return buildSync({ stdin, bundle: true, format: "esm", write: false }).outputFiles[0].text;
  };
  const [whole, part] = ["*", "{ findTour }"].map(bundleOf);
  const others = [
    "require_Pool",
    "function renderSvg",
    "function solveDuel",
    "function parsePosition",
    "tsSweep",
    "tsJoin",
    "function layersOf",
    "function byReach",
  ];
  expect(others.filter((name) => whole.includes(name) && !part.includes(name))).toEqual(others);
  const wasmInBase64 = /"AGFzbQ/g;
  expect(part.match(wasmInBase64)).toHaveLength(4);
});

it("gives a bundler the same library as Node", () => {
  const contents = `
    import * as k from "knightwise";
    const seed = 1;
    const { puzzle, tour } = k.makePuzzle({ width: 6, closed: true, symmetry: "half-turn" }, { seed });
    const position = { width: 9, moves: ["a1", "b3"] };
    const results = [
      k.findTour({ width: 40, holes: ["a1", "a2"] }), k.findTour({ width: 4 }), k.randomTour({ leaper: "king" }, { seed }),
      [...k.enumerateTours({ width: 10, closed: true }, { limit: 3 })], [...k.enumerateTours({}, { limit: 3, engine: "ts" })],
      [...k.sampleTours({ width: 5 }, { seed, limit: 3 })], k.solvePuzzle(puzzle), k.measureTour(tour), k.renderSvg(tour),
      k.parsePosition(k.formatPosition(tour, "grid")), k.solveDuel(position, { proof: true }), k.analyzeSolitaire(position),
      await k.countTours({ width: 7, height: 4 }, { threads: 2, upToSymmetry: true }), await k.countEveryMove({ width: 5 }),
    ];
    console.log(JSON.stringify(results, (_, value) => (typeof value === "bigint" ? String(value) : value)));`;
  const [{ text }] = buildSync({
    stdin: { contents, resolveDir: "." },
    bundle: true,
    format: "esm",
    write: false,
  }).outputFiles;
  const run = (input) => execFileSync(process.execPath, ["--input-type=module"], { input, encoding: "utf8" });
  expect(run(text)).toBe(run(contents));
});

it("keeps files, queues and the census out of the main entry", () => {
  expect(readFileSync("dist/esm/index.js", "utf8")).not.toMatch(
    /"node:|process\.env|bullmq|checkpoint\.json|takeCensus/,
  );
});
