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

it("gives an app that imports only findTour its two kernels, and nothing of the other subjects", () => {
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
  expect(part.match(wasmInBase64)).toHaveLength(2);
});

it("keeps an app that imports only findTour under 120 kB", () => {
  const stdin = { contents: 'export { findTour } from "knightwise";', resolveDir: "." };
  const [{ contents }] = buildSync({ stdin, bundle: true, minify: true, format: "esm", write: false }).outputFiles;
  expect(contents.length).toBeLessThan(120_000);
});

it("keeps files, queues and the census out of the main entry", () => {
  expect(readFileSync("dist/esm/index.js", "utf8")).not.toMatch(/"node:|bullmq|checkpoint\.json|takeCensus/);
});
