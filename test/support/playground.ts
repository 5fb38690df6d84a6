import { expect } from "vitest";
import { newPage, STRICT_POLICY, serve } from "./browser.js";

export const PATIENT = { timeout: 30_000, interval: 15 };

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true };

/** Opens the built playground, below the root as a static host might have it. Controls are found by their labels. */
export async function openPlayground(address, { strict = false, prepare = () => {}, ...options } = {}) {
  const url = await serve("dist/playground", { base: "/site/", headers: strict ? STRICT_POLICY : {} });
  const page = await newPage(options);
  await prepare(page);
  await page.goto(url + address);
  const control = (role, name) => page.getByRole(role, { name, exact: true });
  const status = () => page.locator("[role=status]").textContent();
  const cell = (square) => page.getByRole("gridcell", { name: new RegExp(`^${square}(,|$)`) });
  return {
    page,
    control,
    cell,
    press: (name) => control("button", name).click(),
    tick: (name) => page.getByLabel(name).check(),
    /** Waits until the status matches, and gives the match. */
    async says(pattern) {
      await expect.poll(status, PATIENT).toMatch(pattern);
      return pattern.exec(await status());
    },
    warns: (pattern) => expect.poll(() => page.locator("[role=alert]").textContent(), PATIENT).toMatch(pattern),
    /** Follows another address in the same page, which costs less than a new one. */
    go: (fragment) =>
      page.evaluate(
        (hash) =>
          new Promise((arrive) => {
            addEventListener("hashchange", () => arrive(), { once: true });
            location.hash = hash;
          }),
        fragment,
      ),
    visit: (view) => control("link", view).click(),
    choose: (label, option) => control("combobox", label).selectOption(option),
    async resize(side, length) {
      await page.getByLabel(side).fill(String(length));
      await page.keyboard.press("Enter");
    },
    notes: (pattern) => expect.poll(() => page.locator("#notice").textContent(), PATIENT).toMatch(pattern),
    textOf: (id) => page.locator(`#${id}`).textContent(),
    count: (selector) => page.locator(selector).count(),
    focused: () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.id),
    save: () => page.downloadBy(() => control("button", "Save the picture").click()),
    address: () => page.evaluate(() => location.hash),
    moves: () =>
      page
        .locator("#moves")
        .inputValue()
        .then((list) => list.replace(/\d+\. /g, "")),
    /** The squares whose labels hold these words. */
    noted: (words) =>
      page
        .locator(`[role=gridcell][aria-label*=", ${words}"]`)
        .evaluateAll((cells) => cells.map(({ ariaLabel }) => ariaLabel.split(",")[0]).sort()),
    async type(square) {
      await page.getByLabel("Type a square").fill(square);
      await page.keyboard.press("Enter");
    },
    async paste(text) {
      await page.getByText("Paste a position").evaluate((summary) => summary.parentElement.setAttribute("open", ""));
      await page.getByLabel("PGN").fill(text);
      await control("button", "Read").click();
    },
  };
}
