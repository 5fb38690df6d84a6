import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

// Does for the tests what esbuild's loaders do for the bundles.
const ENCODINGS = { wasm: "base64", txt: "utf8" };
const embed = {
  name: "embed",
  enforce: "pre",
  load(id) {
    const encoding = ENCODINGS[id.split(".").at(-1)];
    return encoding && `export default ${JSON.stringify(readFileSync(id, encoding))};`;
  },
};

export default defineConfig({
  plugins: [embed],
  // For what the tests take from the benchmarks.
  resolve: { alias: [{ find: /^knightwise$/, replacement: fileURLToPath(new URL("src/index.ts", import.meta.url)) }] },
  define: { PACKAGE_VERSION: JSON.stringify(JSON.parse(readFileSync("package.json", "utf8")).version) },
  test: {
    maxWorkers: "100%",
    projects: [
      { extends: true, test: { name: "quick", include: ["test/**/*.test.ts"], testTimeout: 120_000 } },
      {
        extends: true,
        test: {
          name: "long",
          include: ["test/**/*.{test,long}.ts"],
          env: { TEST_DEPTH: "long" },
          testTimeout: 3_600_000,
        },
      },
    ],
  },
});
