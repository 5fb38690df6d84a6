import axe from "axe-core";
import { expect, it } from "vitest";
import { describeInEachBrowser } from "../support/browser.js";
import { IS_LONG } from "../support/depth.js";
import { openPlayground, PHONE } from "../support/playground.js";

const SCENES = [
  ["#board=5&require=a1-b3", /tour of 25/],
  ["#view=puzzle&board=5&clues=a1:1+c3:13&entries=b3:2", /more than one/],
  ["#view=solitaire&board=5&moves=a1+c2+e3+c4+a5+b3+d4&scores=1&show=review", /review found \d/],
  ["#view=duel&board=5&pairing=1&winning=1", /Winning/],
  ["#view=graph", /^A tour/],
  ["#view=puzzle&board=4&leaper=wazir&zip=1", /Zip/],
  ["#view=race", /will list/],
];
const RARER_SCENES = [
  ["#view=solitaire&moves=a1&blindfold=1", /on a1/],
  ["#view=solitaire&board=40&moves=t20", /on t20/],
  ["#board=5&show=start-counts", /304/],
  ["#view=chess", /304/],
];
const SCREENS = [
  ["a dark phone", { ...PHONE, colorScheme: "dark" }],
  ["a light desktop", {}],
  ["a light phone", PHONE],
  ["a dark desktop", { colorScheme: "dark" }],
];

describeInEachBrowser("the playground's accessibility", () => {
  it.each(IS_LONG ? SCREENS : SCREENS.slice(0, 1))("passes axe-core in each view, on %s", async (_, options) => {
    const { page, go, says } = await openPlayground("#board=3", options);
    await page.evaluate(axe.source);
    for (const [address, status] of IS_LONG ? [...SCENES, ...RARER_SCENES] : SCENES) {
      await go(address);
      await says(status);
      const faults = await page.evaluate(async () => {
        for (const details of document.querySelectorAll("details")) details.open = true;
        const { violations } = await window.axe.run({ resultTypes: ["violations"] });
        return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`);
      });
      const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
      expect({ address, faults, overflow }).toEqual({ address, faults: [], overflow: 0 });
    }
  });
});
