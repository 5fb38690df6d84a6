import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { findTour, renderSvg } from "../../src/index.js";
import { describeInFirefox, newFirefoxPage, serve } from "../support/browser.js";
import { PATIENT } from "../support/playground.js";
import { scratch } from "../support/processes.js";

describeInFirefox("the playground in Firefox", () => {
  it("loads, saves a picture, plays a duel to its end, and takes a puzzle's hint", async () => {
    const downloads = scratch();
    const page = await newFirefoxPage(downloads);
    const textOf = (id) => page.$eval(`#${id}`, (element) => element.textContent);
    async function says(pattern) {
      await expect.poll(() => textOf("status"), PATIENT).toMatch(pattern);
      return pattern.exec(await textOf("status"));
    }
    const choose = (square) => page.click(`[role=gridcell][aria-label^="${square}"]`);

    await page.goto(`${await serve("dist/playground")}#board=5x5`);
    await says(/^An open tour of 25 squares/);
    await expect.poll(() => textOf("engine"), PATIENT).toContain("WebAssembly");
    await page.click("#save");
    const saved = () => readdirSync(downloads).map((name) => [name, readFileSync(join(downloads, name), "utf8")]);
    await expect.poll(saved, PATIENT).toEqual([["knightwise-5x5.svg", renderSvg(findTour({ width: 5 }).tour)]]);

    await page.evaluate(() => location.assign("#view=duel&board=5x3&pairing=1"));
    for (let played = ""; ; ) {
      const [, square] = await says(new RegExp(`You win!|Play (?!${played},)(\\w+), then`));
      if (!square) break;
      await choose(square);
      played = square;
    }

    await page.click("#to-puzzle");
    await says(/easy puzzle/);
    await page.click("#hint");
    const [, step, square] = await says(/^Hint: (\d+) goes on (\w+)/);
    await choose(square);
    expect(await page.evaluate(() => location.hash)).toContain(`entries=${square}:${step}`);
  });
});
