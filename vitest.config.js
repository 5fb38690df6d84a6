import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { defineConfig } from "vitest/config";

/** These need a browser or a Redis server. */
const SERVICES = ["test/browser/*.test.ts", "test/node/{queue,servers,shared}.test.ts"];
/** These replace modules, so each needs its own copy of the library. The others share one, and start much sooner. */
const MOCKING = ["test/**/{division,node-counts,own-rule}.test.ts"];

// Vitest's own loader makes every imported name a getter, which halves the speed of the solvers. So the source is
// compiled module by module, and left for Node to load.
await build({
  entryPoints: readdirSync("src", { recursive: true }).flatMap((file) =>
    /(?<!\.d)\.ts$/.test(file) ? `src/${file}` : [],
  ),
  outdir: "build/src",
  bundle: true,
  format: "esm",
  platform: "node",
  packages: "external",
  plugins: [{ name: "apart", setup: ({ onResolve }) => onResolve({ filter: /\.js$/ }, () => ({ external: true })) }],
  loader: { ".wasm": "base64" },
  define: { PACKAGE_VERSION: JSON.stringify(JSON.parse(readFileSync("package.json", "utf8")).version) },
  sourcemap: true,
});

const project = (name, test) => ({ extends: true, test: { name, testTimeout: 120_000, ...test } });
const native = {
  server: { deps: { external: [/\/build\/src\//] } },
  isolate: false,
  // The thread pool is loaded before any test, since a first import in the middle of some has come out empty.
  execArgv: ["--max-semi-space-size=64", "--import=workerpool"],
};

export default defineConfig({
  resolve: {
    alias: [
      { find: /^(\.\.\/)+src\//, replacement: `${resolve("build/src")}/` },
      // For what the tests take from the benchmarks.
      { find: /^knightwise$/, replacement: resolve("build/src/index.js") },
    ],
  },
  test: {
    maxWorkers: "100%",
    // Loading extra certificates would add a tenth of a second to each process that a test starts.
    env: { NODE_EXTRA_CA_CERTS: "" },
    projects: [
      project("quick", { ...native, include: ["test/**/*.test.ts"], exclude: [...SERVICES, ...MOCKING] }),
      project("mocking", { include: MOCKING, server: { deps: { inline: [/\/build\/src\//] } } }),
      project("services", { ...native, include: SERVICES }),
      project("long", {
        ...native,
        include: ["test/**/*.{test,long}.ts"],
        exclude: MOCKING,
        env: { TEST_DEPTH: "long" },
        testTimeout: 3_600_000,
      }),
    ],
  },
});
