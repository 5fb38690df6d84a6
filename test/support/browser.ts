import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { newFirefoxPage } from "./firefox.js";
import { onPath } from "./processes.js";

const PATHS = {
  Chromium: process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome"),
  Firefox: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
};

/** Allows a site its own files, and neither WebAssembly nor workers made from text. */
export const STRICT_POLICY = { "Content-Security-Policy": "default-src 'self'" };

/** Null while a suite runs in Firefox, which is started for each test. */
let chromium = null;

/** A suite that needs a browser. */
export function describeInBrowser(name, suite, browser = "Chromium") {
  const executablePath = PATHS[browser];
  if (!executablePath) {
    const remedy = `put ${browser.toLowerCase()} on PATH, or set ${browser.toUpperCase()} to its path`;
    process.stderr.write(`Skipping the ${browser} tests of ${name}: ${remedy}.\n`);
  }
  describe.skipIf(!executablePath)(`${name}, in ${browser}`, () => {
    beforeAll(async () => {
      const driver = browser === "Chromium" && (await import("playwright-core")).chromium;
      chromium = driver ? await driver.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] }) : null;
    }, 60_000);
    afterAll(() => chromium?.close(), 60_000);
    suite(browser);
  });
}

export function describeInEachBrowser(name, suite) {
  for (const browser of Object.keys(PATHS)) describeInBrowser(name, suite, browser);
}

async function newChromiumPage(options) {
  const page = await chromium.newPage(options);
  onTestFinished(() => page.close());
  return Object.assign(page, {
    async downloadBy(act) {
      const [download] = await Promise.all([page.waitForEvent("download"), act()]);
      return readFileSync(await download.path(), "utf8");
    },
    async swipe(points) {
      const session = await page.context().newCDPSession(page);
      const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
      for (const [at, point] of points.entries()) await touch(at === 0 ? "touchStart" : "touchMove", point);
      await touch("touchEnd");
    },
  });
}

/** A page for one test, which fails if the page throws. */
export async function newPage(given = {}) {
  const options = { reducedMotion: "reduce", ...given };
  const errors = [];
  onTestFinished(() => expect(errors).toEqual([]));
  const page = await (chromium ? newChromiumPage(options) : newFirefoxPage(PATHS.Firefox, options));
  return page.on("pageerror", (error) => errors.push(error));
}

/** Serves a folder's files as they are, for one test, and gives its URL. */
export async function serve(outDir, { base = "/", headers = {} } = {}) {
  const { preview } = await import("vite");
  const server = await preview({
    configFile: false,
    logLevel: "error",
    appType: "mpa",
    base,
    build: { outDir },
    preview: { host: "127.0.0.1", port: 0, headers },
  });
  onTestFinished(() => server.close());
  return server.resolvedUrls.local[0];
}
