import { expect, it } from "vitest";
import { describeInBrowser } from "../support/browser.js";
import { openPlayground } from "../support/playground.js";

const MINUTES = { timeout: 1_200_000, interval: 500 };

describeInBrowser("the playground's largest counts", () => {
  it.each([
    ["board=8x8&closed=1&show=count", /^13,267,364,410,532 tours/],
    ["board=7x8&show=count", /^20,666,425,060,328 tours/],
    ["board=7x7&show=start-counts", /^No start has more than a1/],
  ])("fit, as its refusal says: %s", async (address, answer) => {
    const { textOf } = await openPlayground(`#${address}`);
    await expect.poll(async () => (await textOf("alert")) || textOf("status"), MINUTES).not.toMatch(/…/);
    expect((await textOf("alert")) || (await textOf("status"))).toMatch(answer);
  });
});
