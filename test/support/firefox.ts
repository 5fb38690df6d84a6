// Playwright cannot drive a stock Firefox, so Puppeteer does. This file gives Puppeteer's page the few methods of
// Playwright's that the playground's tests call, so that one test serves both browsers. Every click is made by touch.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { scratch } from "./processes.js";

const ROLES = {
  button: "button",
  link: "a",
  combobox: "select",
  radio: "[type=radio]",
  slider: "[type=range]",
};

/** Runs in the page. A control's name is its label, without the options of a menu that the label holds. */
function elementsOf(selector, source, flags, isShown) {
  const nameOf = (element) =>
    element.ariaLabel ??
    (element.labels?.[0] ?? element).textContent.replace(element.options ? element.textContent : "", "");
  return [...document.querySelectorAll(selector)].filter(
    (element) => new RegExp(source, flags).test(nameOf(element).trim()) && (!isShown || element.checkVisibility()),
  );
}

function locatorOf(page, selector, name = /(?:)/, exact = false, isShown = false) {
  const { source, flags } =
    name instanceof RegExp ? name : new RegExp(`${exact ? "^" : ""}${name}${exact ? "$" : ""}`, "i");
  const all = `(${elementsOf})(...${JSON.stringify([selector, source, flags, isShown])})`;
  const first = () => page.waitForFunction(`${all}[0]`, { polling: 20 });
  const evaluate = async (...call) => (await first()).evaluate(...call);
  const evaluateAll = (read) => page.evaluate(`(${read})(${all})`);
  async function tap() {
    await expect.poll(() => evaluate((control) => !control.disabled), { timeout: 30_000 }).toBe(true);
    await evaluate((element) => element.scrollIntoView({ block: "center", inline: "center" }));
    await (await first()).tap();
  }
  return {
    evaluate,
    evaluateAll,
    tap,
    click: tap,
    waitFor: first,
    check: async () => (await evaluate((box) => box.checked)) || tap(),
    focus: async () => (await first()).focus(),
    selectOption: async (value) => (await first()).select(value),
    boundingBox: async () => (await first()).boundingBox(),
    textContent: () => evaluate((element) => element.textContent),
    inputValue: () => evaluate((field) => field.value),
    isHidden: () => evaluate((element) => !element.checkVisibility()),
    count: () => evaluateAll((elements) => elements.length),
    allTextContents: () => evaluateAll((elements) => elements.map(({ textContent }) => textContent)),
    // Unlike a change of `value`, an edit makes the field fire `change` when it is left.
    fill: (text) =>
      evaluate((field, value) => {
        field.focus();
        field.select();
        document.execCommand(value ? "insertText" : "delete", false, value);
      }, text),
  };
}

/** A Firefox for one test. It takes its user's preferences only as it starts. */
export async function newFirefoxPage(executablePath, options) {
  const { viewport = { width: 1280, height: 720 }, reducedMotion, colorScheme } = options;
  const { launch } = await import("puppeteer-core");
  const downloads = scratch();
  const firefox = await launch({
    browser: "firefox",
    executablePath,
    defaultViewport: viewport,
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "dom.w3c_touch_events.enabled": 1,
      "ui.prefersReducedMotion": Number(reducedMotion === "reduce"),
      "ui.systemUsesDarkTheme": Number(colorScheme === "dark"),
      "ui.useOverlayScrollbars": 1,
    },
  });
  onTestFinished(() => firefox.close());
  const page = await firefox.newPage();
  return Object.assign(page, {
    locator: (selector) => locatorOf(page, selector),
    getByRole: (role, { name, exact } = {}) => locatorOf(page, ROLES[role] ?? `[role=${role}]`, name, exact, true),
    getByLabel: (name) => locatorOf(page, "input, textarea, select", name),
    getByText: (text) => locatorOf(page, "body :not(:has(*))", text),
    addInitScript: (script) => page.evaluateOnNewDocument(script),
    async downloadBy(act) {
      await act();
      const texts = () => readdirSync(downloads).map((name) => readFileSync(join(downloads, name), "utf8"));
      await expect.poll(texts, { timeout: 30_000 }).toEqual([expect.stringMatching(/<\/svg>$/)]);
      return texts()[0];
    },
    async swipe([first, ...rest]) {
      await page.touchscreen.touchStart(first.x, first.y);
      for (const { x, y } of rest) await page.touchscreen.touchMove(x, y);
      await page.touchscreen.touchEnd();
    },
  });
}
