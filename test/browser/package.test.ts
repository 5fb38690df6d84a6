import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { findTour } from "../../src/index.js";
import { describeInBrowser, newPage, STRICT_POLICY, serve } from "../support/browser.js";
import { publishedCounts } from "../support/cases.js";

/** Large enough to start threads. */
const { problem, count } = publishedCounts.find(({ name }) => name.startsWith("closed 6x10"));

const script = (from) => `
  import { activeEngine, countTours, findTour } from "${from}";
  const { undirected } = await countTours(${JSON.stringify(problem)}, { threads: 2 });
  const answers = { engine: activeEngine(), squares: findTour().tour.squares, count: String(undirected) };
  document.body.append(Object.assign(document.createElement("output"), { textContent: JSON.stringify(answers) }));`;

/** Unpacks what `npm pack` makes. It packs a copy with no scripts, as `prepare` would rebuild dist/ under other tests. */
function install(app) {
  const manifest = { ...JSON.parse(readFileSync("package.json", "utf8")), scripts: {} };
  const [copy, target] = [join(app, "copy"), join(app, "node_modules/knightwise")];
  for (const path of manifest.files) cpSync(path, join(copy, path), { recursive: true });
  writeFileSync(join(copy, "package.json"), JSON.stringify(manifest));
  const tarball = execFileSync("npm", ["pack", "--silent", "--offline"], { cwd: copy, encoding: "utf8" }).trim();
  mkdirSync(target, { recursive: true });
  execFileSync("tar", ["-xzf", join(copy, tarball), "-C", target, "--strip-components=1"]);
  rmSync(copy, { recursive: true });
}

async function visit(url) {
  const page = await newPage();
  let threads = 0;
  page.on("worker", () => threads++);
  await page.goto(url);
  return { ...JSON.parse(await page.locator("output").textContent()), threads };
}

describeInBrowser("the packed package", () => {
  const answers = { engine: "wasm", squares: findTour().tour.squares, count: String(count), threads: 2 };
  const viteOptions = { configFile: false, logLevel: "error" };
  let app = "";

  beforeAll(() => {
    app = realpathSync(mkdtempSync(join(tmpdir(), "knightwise-app-")));
    install(app);
    for (const [name, from] of [
      ["index", "knightwise"],
      ["plain", "./node_modules/knightwise/dist/esm/index.js"],
    ]) {
      writeFileSync(join(app, `${name}.html`), `<!doctype html><body><script type="module" src="${name}.js"></script>`);
      writeFileSync(join(app, `${name}.js`), script(from));
    }
  }, 60_000);
  afterAll(() => rmSync(app, { recursive: true, force: true }));

  it("runs from a plain module script, on Wasm and threads", async () => {
    expect(await visit(`${await serve(app)}plain.html`)).toEqual(answers);
  });

  it("gives the same answers where a policy forbids both", async () => {
    const { threads: _, ...given } = await visit(`${await serve(app, { headers: STRICT_POLICY })}plain.html`);
    expect(given).toEqual({ engine: "ts", squares: answers.squares, count: answers.count });
  });

  it("keeps hundreds of listings alive, though the browser has room for fewer memories", async () => {
    const page = await newPage();
    await page.goto(`${await serve(app)}plain.html`);
    const firsts = await page.evaluate(`import("./node_modules/knightwise/dist/esm/index.js").then((k) => {
      const problems = [{ closed: true }, { width: 6, clues: { c3: 9 } }];
      const listings = Array.from({ length: 300 }, (_, at) => k.enumerateTours(problems[at % 2]));
      return listings.map((listing) => String(listing.next().value.squares));
    })`);
    expect([firsts.length, new Set(firsts).size]).toEqual([300, 2]);
  });

  it("counts in a service worker, on its one thread", async () => {
    const worker = `
      import { countTours } from "./node_modules/knightwise/dist/esm/index.js";
      onmessage = (event) => event.waitUntil(
        countTours(${JSON.stringify(problem)}, { threads: 2 })
          .then(({ undirected }) => String(undirected), String)
          .then((count) => event.source.postMessage(count)),
      );`;
    const page = `<!doctype html><body><script type="module">
      const { serviceWorker } = navigator;
      serviceWorker.onmessage = ({ data }) =>
        document.body.append(Object.assign(document.createElement("output"), { textContent: JSON.stringify({ count: data }) }));
      await serviceWorker.register("service.js", { type: "module" });
      (await serviceWorker.ready).active.postMessage("count");</script>`;
    writeFileSync(join(app, "service.js"), worker);
    writeFileSync(join(app, "service.html"), page);
    expect(await visit(`${await serve(app)}service.html`)).toEqual({ count: answers.count, threads: 0 });
  });

  it("builds in a Vite app with no configuration, and no warning", async () => {
    const { build, createLogger } = await import("vite");
    const customLogger = createLogger("warn");
    await build({ ...viteOptions, root: app, customLogger });
    expect(customLogger.hasWarned).toBe(false);
    expect(await visit(await serve(join(app, "dist")))).toEqual(answers);
  });

  it("runs in Vite's development server", async () => {
    const { createServer } = await import("vite");
    const server = await createServer({ ...viteOptions, root: app, server: { host: "127.0.0.1", port: 0 } });
    onTestFinished(() => server.close());
    await server.listen();
    expect(await visit(server.resolvedUrls.local[0])).toEqual(answers);
  });
});
