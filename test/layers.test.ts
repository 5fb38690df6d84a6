// Holds the rules of docs/architecture.md.
import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { expect, it } from "vitest";

/** From the bottom up. A part of src/ imports only itself and the layers below. */
const LAYERS = [
  ["error", "words"],
  ["input"],
  ["runtime"],
  ["board"],
  ["graph"],
  ["problem"],
  ["engine"],
  ["solvers"],
  ["tours", "released"],
  ["census", "games", "puzzles", "notation", "drawing"],
  ["index", "node"],
  ["cli", "playground"],
];

const partOf = (file) => file.split(/[/.]/)[0];
const layerOf = (file) => LAYERS.findIndex((parts) => parts.includes(partOf(file)));

const files = readdirSync("src", { recursive: true })
  .filter((file) => /(?<!\.d)\.ts$/.test(file))
  .map((file) => file.replaceAll(sep, "/"));
const imports = files.flatMap((from) =>
  [...readFileSync(join("src", from), "utf8").matchAll(/(?:from |import\()"(\.[^"]+)\.js"/g)].map(([, path]) => ({
    from,
    to: `${posix.join(posix.dirname(from), path)}.ts`,
  })),
);
const crossings = imports.filter(({ from, to }) => partOf(from) !== partOf(to));

it("has a layer for every file, and imports only downward", () => {
  expect(files.filter((file) => layerOf(file) < 0)).toEqual([]);
  expect(crossings.length).toBeGreaterThan(0);
  expect(crossings.filter(({ from, to }) => layerOf(from) <= layerOf(to))).toEqual([]);
});

it("lets only the engine know its twins", () => {
  expect(crossings.filter(({ to }) => /^engine\/(wasm|ts)\//.test(to))).toEqual([]);
});

it("lets only one file choose among the solvers", () => {
  const choosers = files.filter((file) => /\btakes\(/.test(readFileSync(join("src", file), "utf8")));
  expect(choosers).toEqual(["tours/choose.ts"]);
});

it("builds the playground on the public API", () => {
  const used = crossings.filter(({ from }) => partOf(from) === "playground").map(({ to }) => to);
  expect(new Set(used)).toEqual(new Set(["index.ts", "words.ts"]));
});
