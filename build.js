// Compiles each kernel to Wasm, embeds them in the bundles, and writes the type declarations.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });

// The kernels share some files, so all are compiled again if any file or the compiler has changed.
const sources = readdirSync("assembly", { recursive: true }).filter((file) => file.endsWith(".ts"));
const inputs = [...sources.sort().map((file) => `assembly/${file}`), "asconfig.json"].map((file) => [
  file,
  readFileSync(file, "utf8"),
]);
const compiler = JSON.parse(readFileSync("node_modules/assemblyscript/package.json", "utf8")).version;
const stamp = `build/kernels-${createHash("sha256")
  .update(JSON.stringify([compiler, inputs]))
  .digest("hex")}`;
if (!existsSync(stamp)) {
  rmSync("build", { recursive: true, force: true });
  const { default: asc } = await import("assemblyscript/asc");
  for (const file of sources.filter((path) => dirname(path) === ".")) {
    const outFile = `build/${file.replace(/ts$/, "wasm")}`;
    const { error } = await asc.main([`assembly/${file}`, "--outFile", outFile], { stderr: process.stderr });
    if (error) throw error;
  }
  writeFileSync(stamp, "");
}

const tsc = ["node_modules/typescript/bin/tsc", "--emitDeclarationOnly", "--outDir", "dist/esm"];
execFileSync(process.execPath, tsc, { stdio: "inherit" });
for (const front of ["cli", "playground"]) rmSync(`dist/esm/${front}`, { recursive: true, force: true });
cpSync("dist/esm", "dist/cjs", { recursive: true });
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs", "sideEffects": false }\n');

cpSync("node_modules/workerpool/LICENSE", "dist/LICENSE.workerpool");
cpSync("node_modules/assemblyscript/LICENSE", "dist/LICENSE.assemblyscript");
cpSync("node_modules/import-meta-resolve/license", "dist/LICENSE.import-meta-resolve");
const { version, dependencies, optionalDependencies, peerDependencies } = JSON.parse(
  readFileSync("package.json", "utf8"),
);
// The pool requires Node's modules, though only under Node. Asking for them at run time keeps them from users' bundlers.
const builtInsAtRunTime = {
  name: "built-ins-at-run-time",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^(worker_threads|os|child_process)$/ }, ({ path }) => ({ path, namespace: "built-in" }));
    onLoad({ filter: /./, namespace: "built-in" }, ({ path }) => ({
      contents: `module.exports = globalThis.process.getBuiltinModule("${path}");`,
    }));
  },
};
const shared = {
  mainFields: ["main"],
  plugins: [builtInsAtRunTime],
  bundle: true,
  target: "es2022",
  supported: { "import-attributes": true },
  loader: { ".wasm": "base64" },
  external: Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies }),
  define: { PACKAGE_VERSION: JSON.stringify(version) },
  footer: { js: "/*! Includes code of other packages: see the LICENSE files */" },
};
// A thread is started from text, so that users copy no file. Its script holds its side of the pool.
const thread = { ...shared, minify: true };
// In this order, because the later scripts import modules that embed the first.
for (const [name, folder, platform] of [
  ["sweep", "solvers/sweep/staged", "browser"],
  ["shared", "node/shared", "node"],
  ["census", "node/census", "node"],
  ["listing", "node/listing", "node"],
  ["anytime", "cli/anytime", "node"],
]) {
  await build({ ...thread, platform, entryPoints: [`src/${folder}/thread.ts`], outfile: `build/${name}-thread.txt` });
}
const [{ metafile }] = await Promise.all([
  build({ ...shared, entryPoints: ["src/index.ts"], format: "esm", outfile: "dist/esm/index.js", metafile: true }),
  build({ ...shared, entryPoints: ["src/index.ts"], format: "cjs", outfile: "dist/cjs/index.js" }),
  build({ ...shared, entryPoints: ["src/node.ts"], format: "esm", platform: "node", outfile: "dist/esm/node.js" }),
  build({ ...shared, entryPoints: ["src/node.ts"], format: "cjs", platform: "node", outfile: "dist/cjs/node.js" }),
  // Much of a short command's time is loading, which is quickest for CommonJS without white space.
  build({
    ...shared,
    entryPoints: ["src/cli/main.ts"],
    format: "cjs",
    platform: "node",
    minifyWhitespace: true,
    // publint tells a file's format by such a statement, and would otherwise go by the words of a bundled message.
    footer: { js: `module.exports = {};\n${shared.footer.js}` },
    outfile: "dist/cli.cjs",
  }),
]);

// Node loads one file fastest. A bundler is given the modules one by one, so that it can leave whole ones out.
const modules = Object.keys(metafile.inputs).filter((file) => file.startsWith("src/"));
const ownModulesApart = {
  name: "own-modules-apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\..*\.js$/ }, ({ importer }) => ({ external: importer.endsWith(".ts") || undefined })),
};
await build({
  ...shared,
  plugins: [...shared.plugins, ownModulesApart],
  entryPoints: modules,
  footer: {},
  format: "esm",
  outdir: "dist/modules",
});

// The playground is a static site, which `knightwise playground` serves.
await build({
  ...shared,
  entryPoints: ["index.html", "icon.svg", "style.css", "main.ts", "worker.ts"].map((file) => `src/playground/${file}`),
  loader: { ...shared.loader, ".html": "copy", ".svg": "copy" },
  minify: true,
  outdir: "dist/playground",
});
for (const file of readdirSync("dist").filter((name) => name.startsWith("LICENSE"))) {
  cpSync(`dist/${file}`, `dist/playground/${file}`);
}
