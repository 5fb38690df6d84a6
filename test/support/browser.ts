import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { onPath } from "./processes.js";

const executablePath = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");

/** Allows a site its own files, and neither WebAssembly nor workers made from text. */
export const STRICT_POLICY = { "Content-Security-Policy": "default-src 'self'" };

let browser = null;

/** A suite that needs Chromium. */
export function describeInBrowser(name, suite) {
  if (!executablePath) {
    process.stderr.write(`Skipping the browser tests of ${name}: put chromium on PATH, or set CHROMIUM to its path.\n`);
  }
  describe.skipIf(!executablePath)(name, () => {
    beforeAll(async () => {
      const { chromium } = await import("playwright-core");
      browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
    }, 60_000);
    afterAll(() => browser?.close(), 60_000);
    suite();
  });
}

const firefoxPath = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");

/** A suite that needs Firefox. Playwright drives only its own build of that, so Puppeteer does. */
export function describeInFirefox(name, suite) {
  if (!firefoxPath) {
    process.stderr.write(`Skipping the Firefox tests of ${name}: put firefox on PATH, or set FIREFOX to its path.\n`);
  }
  describe.skipIf(!firefoxPath)(name, suite);
}

/** A Firefox for one test, which fails if the page throws. It saves files in `downloads`. */
export async function newFirefoxPage(downloads) {
  const { launch } = await import("puppeteer-core");
  const firefox = await launch({
    browser: "firefox",
    executablePath: firefoxPath,
    defaultViewport: { width: 1100, height: 800 },
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "ui.prefersReducedMotion": 1,
    },
  });
  const errors = [];
  onTestFinished(async () => {
    await firefox.close();
    expect(errors).toEqual([]);
  });
  const [page] = await firefox.pages();
  return page.on("pageerror", (error) => errors.push(error));
}

/** A page for one test, which fails if the page throws. */
export async function newPage(options = {}) {
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  return page;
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
