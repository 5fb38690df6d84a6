import { expect, it } from "vitest";
import { findTour, randomTour, renderSvg, verifyTour } from "../../src/index.js";
import { parseAddress } from "../../src/playground/address.js";
import { describeInBrowser } from "../support/browser.js";
import { openPlayground, PATIENT, PHONE } from "../support/playground.js";

describeInBrowser("the playground's Explore view", () => {
  it("takes a piece, a surface, a symmetry and constraints, and gives random tours that an address repeats", async () => {
    const { page, cell, type, tick, choose, says, warns, press, moves, address, go, count } =
      await openPlayground("#board=6&seed=3");
    await says(/tour of 36/);
    expect(await moves()).toBe(findTour({ width: 6 }, { seed: 3 }).tour.squares.join(" "));
    expect(await page.getByRole("combobox").count()).toBe(1);
    await press("Another tour");
    await expect.poll(address, PATIENT).toContain("random=");
    await says(/tour of 36/);
    const { random } = parseAddress(await address());
    expect(await moves()).toBe(randomTour({ width: 6 }, { seed: random }).tour.squares.join(" "));

    await page.getByText("More settings").click();
    await tick("Require a move");
    await cell("c3").click();
    await cell("c4").click();
    await warns(/c3 to c4 is not/);
    await cell("e4").click();
    await tick("Forbid a move");
    await type("d4-b5");
    await choose("Surface", "cylinder");
    await says(/^A.* cylinder, using c3-e4, without d4-b5/s);
    const problem = { width: 6, surface: "cylinder", require: [["c3", "e4"]], forbid: [["d4", "b5"]] };
    expect(verifyTour((await moves()).split(" "), problem)).toMatchObject({ legal: true, complete: true });
    expect(await count("#picture :is(.required, .walls)")).toBe(2);
    await choose("Piece", "king");
    await says(/king's tours of the 6x6 cylinder\.$/);

    await go("#board=6&closed=1");
    await choose("Symmetry", "quarter-turn");
    await press("Count tours");
    await says(/^10 tours.*unchanged by a quarter turn/s);
  });

  it("says and draws what was asked, and keeps the answer through a reload and Back", async () => {
    const { page, press, says, noted, tick, visit, save, textOf, paste, count } =
      await openPlayground("#board=5x5&end=c3");
    await press("Solve every start");
    await says(/from 4 of 25 squares.*ending on c3/s);
    expect(await save()).toMatch(/ending on c3.*>end</s);
    await tick("Hole");
    await visit("Race");
    await page.goBack();
    await page.reload();
    await says(/from 4 of 25 squares/);
    expect([await noted("has a tour"), await page.getByLabel("Hole").isChecked()]).toEqual([
      ["a1", "a5", "e1", "e5"],
      true,
    ]);
    await press("Count every start");
    await says(/a1: 16 tours.*ending on c3/s);

    await paste("8/8/8/4N3/8/5p2/8/6p1 w - - 0 1");
    await says(/tour of 62 squares.*with 2 pennies/s);
    expect([await noted("penny"), await count("#picture .pennies"), await count("#picture .line")]).toEqual([
      ["f3", "g1"],
      1,
      1,
    ]);
    expect((await save()) + (await textOf("picture"))).not.toMatch(/hole/);
  });

  it("saves and repaints the move on show", async () => {
    const { page, says, save, count } = await openPlayground("#board=4x3");
    await says(/tour of 12/);
    await page.getByRole("slider").fill("3");
    const frame = { width: 4, height: 3, moves: findTour({ width: 4, height: 3 }).tour.squares.slice(0, 3) };
    expect(await save()).toBe(renderSvg(frame, { style: "line" }));
    await page.emulateMedia({ colorScheme: "dark" });
    await page.locator('#picture [fill="#161a23"]').first().waitFor({ state: "attached" });
    expect(await count("#picture polyline")).toBe(2);
    await page.reload();
    await says(/tour of 12/);
    expect(await save()).toBe(renderSvg(frame, { style: "line", theme: "dark" }));
  });

  it("loses nothing to a double click, a new width or a refused one", async () => {
    const { page, cell, says, warns, resize, address, textOf, go } = await openPlayground("#board=6x5&holes=a5+f5");
    await cell("c3").dblclick();
    await resize("Width", 5);
    expect(await address()).toBe("#view=explore&board=5x5&holes=a5&moves=c3");
    expect(await textOf("notice")).toMatch(/no place for 1 hole/);
    for (const width of [201, 0, 2.5, ""]) {
      await resize("Width", width);
      await warns(/./);
      expect(await page.getByLabel("Width").inputValue()).toBe("5");
    }
    await page.goBack();
    await expect.poll(address, PATIENT).toContain("holes=a5+f5");
    await go("#board=3x3");
    await says(/^There is no tour\.\n(?![A-Z]\d)/);
  });

  it("refuses a count that will not fit, and hands the focus back after Stop", async () => {
    const { page, cell, press, warns, says, focused } = await openPlayground("");
    await cell("e4").click();
    await press("Count tours");
    await warns(/too large: a browser can count .* closed tours up to 8x8/);
    await page.getByLabel("Closed").check();
    await press("Count tours");
    await press("Stop");
    await says(/^Stopped/);
    expect(await focused()).toBe("count");
  });

  it("keeps refusals, answers and marks in view on a phone", async () => {
    const { page, cell, paste, press, warns, says, go } = await openPlayground(
      "#view=solitaire&board=4x12&moves=a12",
      PHONE,
    );
    async function expectInView(selector) {
      const { x, y, width, height } = await page.locator(selector).boundingBox();
      expect([x >= 0, y >= 0, x + width <= 375, y + height <= 667]).toEqual([true, true, true, true]);
      return width;
    }
    await cell("b12").tap();
    await warns(/not a knight/);
    await expectInView("#alert");
    await paste("a1 a2");
    await warns(/a1 to a2/);
    await expectInView("#alert");

    await go("#board=5x12&closed=1");
    await press("Count tours");
    await says(/^[\d,]+ tours/);
    await page.getByText("Paste a position").scrollIntoViewIfNeeded();
    await expectInView("#status");

    await go("#view=solitaire&board=100x100&moves=bh40");
    await page.evaluate(() => scrollTo(0, 0));
    expect(await expectInView("#picture .marked")).toBeGreaterThan(5 * 16);
  });
});
