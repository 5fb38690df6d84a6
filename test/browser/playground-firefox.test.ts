import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { findTour, renderSvg, solvePuzzle } from "../../src/index.js";
import { parseAddress } from "../../src/playground/address.js";
import { problemOf } from "../../src/playground/scene.js";
import { describeInFirefox, newFirefoxPage, serve } from "../support/browser.js";
import { PATIENT } from "../support/playground.js";
import { scratch } from "../support/processes.js";

describeInFirefox("the playground in Firefox", () => {
  it("loads, saves a picture, plays a duel to its end, takes a puzzle's hint, draws Zip's path, and tours a graph", async () => {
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

    await page.evaluate(() => location.assign("#view=puzzle&board=4&leaper=wazir&zip=1&random=1"));
    await says(/^15 squares to go.*Zip/s);
    const { tour } = solvePuzzle(problemOf(parseAddress(await page.evaluate(() => location.hash))));
    for (const [at, next] of tour.squares.entries()) {
      await page.hover(`[role=gridcell][aria-label^="${next}"]`);
      if (at === 0) await page.mouse.down();
    }
    await page.mouse.up();
    await says(/^Solved!/);

    await page.click("#to-graph");
    await page.select("#graph-target", "lightest");
    await says(/^A tour with a weight of \d+\. It is proved/);
  });
});
