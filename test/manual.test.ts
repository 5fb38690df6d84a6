import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { transformSync } from "esbuild";
import { expect, it, onTestFinished } from "vitest";
import { findTour, formatPosition } from "../src/index.js";
import { CLI } from "./support/cli.js";

const pages = [
  "README.md",
  "CHANGELOG.md",
  ...readdirSync("docs", { recursive: true }).flatMap((file) => (file.endsWith(".md") ? [`docs/${file}`] : [])),
];
const textOf = (page) => readFileSync(page, "utf8");
const examplesIn = (language) =>
  pages.flatMap((page) =>
    [...textOf(page).matchAll(new RegExp(`\`{3}${language}\n(.*?)\`{3}`, "gs"))].map(([, code]) => [page, code]),
  );

// A block of TypeScript that imports nothing only shows a shape.
const programs = [...examplesIn("js"), ...examplesIn("ts").filter(([, code]) => code.startsWith("import "))];
// Those that need a browser are fenced as `javascript`, and are only compiled.
const pageScripts = examplesIn("javascript");

/** A statement whose comment is a whole literal must have that value, and any condition before it must hold. */
const CLAIM = /^(?!const )(?:if \((.*?)\) )?(\S.*); \/\/ (\d+n?|true|"[\w-]*"|\{[^.\n]*\})$/gm;

it.each(programs)("runs the example in %s", (_, code) => {
  const checked = code.replace(CLAIM, (_, condition, statement, value) => {
    return `assert(${condition ?? true}); assert.deepEqual(${statement.replace(/^console\.log/, "")}, ${value});`;
  });
  const script = `import assert from "node:assert/strict";\n${checked}\nconsole.log("ran")`;
  const args = ["--input-type=module", "-e", transformSync(script, { loader: "ts" }).code];
  expect(execFileSync(process.execPath, args, { encoding: "utf8" })).toMatch(/ran\n$/);
});

it("compiles every example, and the checks of the public types, under strict TypeScript", () => {
  // Within the package, "knightwise" resolves to the built declarations, as it does for a user.
  const directory = mkdtempSync("build/examples-");
  onTestFinished(() => rmSync(directory, { recursive: true }));
  for (const [at, [page, code]] of [...programs, ...pageScripts].entries()) {
    writeFileSync(join(directory, `${basename(page, ".md")}-${at}.ts`), code);
  }
  const compilerOptions = { strict: true, exactOptionalPropertyTypes: true, module: "nodenext", types: ["node"] };
  const include = ["*.ts", "../../test/input/public-types.ts"];
  writeFileSync(join(directory, "tsconfig.json"), JSON.stringify({ compilerOptions, include }));
  const tsc = ["node_modules/typescript/bin/tsc", "--noEmit", "--project", directory];
  expect(spawnSync(process.execPath, tsc, { encoding: "utf8" })).toMatchObject({ stdout: "", status: 0 });
});

// Commands that take minutes, or need a server, are fenced as `console` instead.
it.each(examplesIn("sh").filter(([, code]) => /^(npx )?knightwise /m.test(code)))(
  "runs the commands in %s",
  (_, code) => {
    const cwd = mkdtempSync(join(tmpdir(), "knightwise-"));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    writeFileSync(join(cwd, "tour.pgn"), formatPosition(findTour().tour, "pgn"));
    writeFileSync(join(cwd, "game.txt"), "d6 e4 c3 b5");
    const commands = code.replace(/^npm .*|^npx /gm, "");
    const script = `knightwise() { "${process.execPath}" "${CLI}" "$@"; }\n${commands}\necho ran`;
    expect(execFileSync("sh", ["-ec", script], { cwd, input: "", encoding: "utf8" })).toMatch(/ran\n$/);
  },
);

const anchorsOf = (page) =>
  [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

/** A link or an image, in Markdown or HTML, as its file and its anchor. */
const LINK = /(?:\]\(|<img src=")(?!https:)([^)"#]*)#?([^)"]*)/g;

it.each(pages)("has no broken link in %s", (page) => {
  const broken = [...textOf(page).matchAll(LINK)].filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
