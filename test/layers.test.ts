// Holds the rules of docs/architecture.md, on the import graph that esbuild reports.
import { buildSync } from "esbuild";
import { expect, it } from "vitest";

/** From the bottom up. A part of src/ imports only itself and the layers below. */
const LAYERS = [
  ["error", "words"],
  ["input"],
  ["runtime"],
  ["graph"],
  ["board", "instance"],
  ["rules", "engine"],
  ["solvers", "problem"],
  ["tours"],
  ["census", "games", "puzzles", "notation", "drawing"],
  ["index", "node"],
  ["cli", "playground"],
];

const partOf = (file) => file.split(/[/.]/)[0];
const layerOf = (file) => LAYERS.findIndex((parts) => parts.includes(partOf(file)));

const { inputs } = buildSync({
  entryPoints: ["src/**/*.ts"],
  bundle: true,
  splitting: true,
  format: "esm",
  packages: "external",
  external: ["*.wasm", "*.txt"],
  outdir: "unused",
  write: false,
  metafile: true,
  logLevel: "error",
}).metafile;
const inSource = (path) => path.slice("src/".length);
const files = Object.keys(inputs)
  .filter((file) => !file.endsWith(".d.ts"))
  .map(inSource);
const imports = Object.entries(inputs).flatMap(([from, input]) =>
  input.imports.filter(({ external }) => !external).map(({ path }) => ({ from: inSource(from), to: inSource(path) })),
);
const crossings = imports.filter(({ from, to }) => partOf(from) !== partOf(to));
const importersOf = (pattern, among = imports) =>
  [...new Set(among.filter(({ to }) => pattern.test(to)).map(({ from }) => from))].sort();

it("has a layer for every file, and imports only downward", () => {
  expect(files.filter((file) => layerOf(file) < 0)).toEqual([]);
  expect(crossings.length).toBeGreaterThan(0);
  expect(crossings.filter(({ from, to }) => layerOf(from) <= layerOf(to))).toEqual([]);
});

it("has no cycle of imports", () => {
  let left = imports;
  // An import is on no cycle if its source is imported by nothing, or its target imports nothing.
  for (let before = Infinity; left.length < before; ) {
    before = left.length;
    const [sources, targets] = [new Set(left.map(({ from }) => from)), new Set(left.map(({ to }) => to))];
    left = left.filter(({ from, to }) => targets.has(from) && sources.has(to));
  }
  expect(left).toEqual([]);
});

it("lets only the engine know its twins", () => {
  expect(importersOf(/^engine\/(wasm|ts)\//, crossings)).toEqual([]);
});

it("lets only the methods that are about rectangles see a board", () => {
  const isGeometric =
    /^solvers\/(construction|quotient|meet-in-the-middle|certificates\/(narrow|shorten|bottleneck)|sweep\/(order|sweepable|kernel)|two-factor\/bridges|random\/(axes|multigraph|renumber))/;
  expect(importersOf(/^board\//).filter((file) => partOf(file) === "solvers" && !isGeometric.test(file))).toEqual([]);
});

it("builds the playground on the public API", () => {
  const used = crossings.filter(({ from }) => partOf(from) === "playground").map(({ to }) => to);
  expect(new Set(used)).toEqual(new Set(["index.ts", "words.ts"]));
});
