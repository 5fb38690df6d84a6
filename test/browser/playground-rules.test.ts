// Explore's rules and targets, the Graph view, and what must never move.
import { expect, it } from "vitest";
import { findTour, renderSvg, solveDuel, verifyTour } from "../../src/index.js";
import { describeInEachBrowser } from "../support/browser.js";
import { openPlayground, PATIENT, PHONE } from "../support/playground.js";

describeInEachBrowser("the playground's rules and targets", () => {
  it("sets waypoints, walls, one-way moves and magic lines by clicking", async () => {
    const { page, cell, control, says, warns, tick, choose, moves, count, resize, go } =
      await openPlayground("#board=4&leaper=wazir");
    await control("radio", "Waypoint").check();
    for (const square of ["d4", "a1"]) await cell(square).click();
    await tick("Forbid a move");
    for (const square of ["b2", "b3"]) await cell(square).click();
    await tick("Make a move one way");
    for (const square of ["c1", "c3"]) await cell(square).click();
    await warns(/^c1 to c3 is not a wazir move/);
    await cell("d1").click();
    await says(/^A.*without b2-b3, with c1 to d1 one way, through d4 and a1 in that order/s);
    const problem = {
      width: 4,
      leaper: "wazir",
      through: ["d4", "a1"],
      forbid: [["b2", "b3"]],
      oneWay: [["c1", "d1"]],
    };
    expect(verifyTour((await moves()).split(" "), problem).complete).toBe(true);
    expect(await count("#picture > svg > :is(.walls, .one-way, .waypoints)")).toBe(3);
    await resize("Width", "");
    await warns(/^Type a whole number from 1 to 200 as the width/);

    await go("#board=6");
    await page.evaluate(() => document.getElementById("more").setAttribute("open", ""));
    await choose("Magic lines", "ranks");
    await says(/^A.*with magic ranks/s);
    expect(await page.locator("#picture .sums text").allTextContents()).toEqual(Array(6).fill("111"));
  });

  it("offers a closed tour for a symmetry, and says what a paste keeps and drops", async () => {
    const { page, says, press, paste, notes, go } = await openPlayground("#symmetry=half-turn");
    await press("Find a closed tour");
    await says(/^A closed tour of 64.*half turn/s);
    await paste("a1 b3");
    await says(/^A closed tour.*starting with the 2 squares.*half turn/s);
    await paste('{"width":5}');
    await notes(/takes the place of the demand for a closed tour and the symmetry/);
    await go("#symmetry=quarter-turn");
    await page.getByRole("button", { name: /^Find a closed tour of the 10x10/ }).click();
    await says(/^A closed tour of 100/);
  });

  it("saves the whole tour while it plays", async () => {
    const { page, save } = await openPlayground("", { reducedMotion: "no-preference" });
    await page.getByRole("button", { name: "Pause" }).waitFor();
    expect(await save()).toBe(renderSvg(findTour().tour));
  });

  it("never repeats the tour on show", async () => {
    const { says, press, moves, go, notes } = await openPlayground("#board=4x3&moves=a1");
    await says(/tour of 12/);
    for (let times = 0; times < 4; times++) {
      const before = await moves();
      await press("Another tour");
      await expect.poll(moves, PATIENT).toSatisfy((now) => now.length === before.length && now !== before);
    }
    await go("#board=3&holes=b2&moves=a1+b3");
    await says(/tour of 8/);
    await press("Another tour");
    await notes(/No other tour/);
  });

  it("follows a best tour as it improves, and finds the longest and the uncrossed path", async () => {
    const { says, warns, choose, press, moves, go } = await openPlayground("#closed=1");
    await choose("Look for", "fewest-crossings");
    await says(/^A tour with \d+ crossings\. None can have fewer than \d+\.\nSearching/);
    await press("Stop");
    await says(/^Stopped\.\nA tour with \d+ crossings/);
    expect(verifyTour((await moves()).split(" ")).closed).toBe(true);
    await choose("Look for", "fewest-turns");
    await says(/^A tour with 45 turns\. It is proved/);
    await go("#board=4&target=longest");
    await says(/^A path of 15 squares\. It is proved/);
    await go("#board=6&target=uncrossed&through=a1");
    await warns(/cannot keep to 1 waypoint/);
    await press("Search without");
    await says(/^An uncrossed path of 18 squares\. It is proved/);
  });

  it("opens a pasted edge list, with its names as text", async () => {
    const { page, paste, says, warns, choose, press, tick, count } = await openPlayground("#board=5");
    await paste("from,to,km\nOld Town,<b>Pier</b>,1\n<b>Pier</b>,Zoo,1\nZoo,Old Town,5\nZoo,Mill,2");
    await says(/^A tour: .*<b>Pier<\/b>.*4 vertices and 4 edges/s);
    expect(await count("main b")).toBe(0);
    expect(await page.locator("#picture .weights text").allTextContents()).toEqual(["1", "1", "5", "2"]);
    await choose("From", "Old Town");
    await choose("Find", "lightest");
    await says(/^A tour with a weight of 4\..*\nOld Town, <b>Pier<\/b>, Zoo, Mill\./s);
    await page.reload();
    await says(/weight of 4/);
    await press("Count the tours");
    await says(/^1 tour\./);
    await tick("Closed");
    await says(/^There is no tour.*Mill/s);
    await page.getByLabel("Edges").fill("A B C");
    await press("Use these edges");
    await warns(/^Line 1/);
  });

  it("moves no control on a phone, whatever appears", async () => {
    const { page, says, warns, go, type } = await openPlayground("#board=5", PHONE);
    const places = () =>
      page.evaluate(() =>
        ["square", "width", "more", "frame"].map((id) =>
          Math.round(document.getElementById(id).getBoundingClientRect().top + scrollY),
        ),
      );
    for (const scenes of [
      [
        ["#board=5", /tour of 25/],
        ["#board=5&show=start-counts", /304/],
        ["#board=5&moves=a1&end=b1&through=c3+d4+e5+a5", /no tour/],
      ],
      [
        ["#view=solitaire&board=5&moves=a1", /on a1/],
        ["#view=solitaire&board=5&moves=a1&blindfold=1", /left\.$/],
        ["#view=solitaire&board=5&moves=a1+c2+e3+c4+a5+b3+d4&show=review", /review found/],
      ],
      [
        ["#view=puzzle&board=5", /easy puzzle/],
        ["#view=puzzle&board=5&leaper=king", /Hidato/],
        ["#view=puzzle&board=5&leaper=wazir&zip=1", /Zip/],
      ],
    ]) {
      const seen = [];
      for (const [address, status] of scenes) {
        await go(address);
        await says(status);
        await type("Nxe4");
        await warns(/Nothing is captured/);
        seen.push(await places());
        expect((await page.locator(".report").boundingBox()).height).toBeLessThan(0.2 * 667);
      }
      expect(seen).toEqual(Array(3).fill(seen[0]));
    }
    await page.locator("#to-puzzle").focus();
    for (let presses = 0; presses < 25; presses++) {
      await page.keyboard.press("Tab");
      const isClear = await page.evaluate(() => {
        const { left, top, width, height } = document.activeElement.getBoundingClientRect();
        const onTop = document.elementFromPoint(left + width / 2, top + height / 2);
        return document.activeElement.closest(".report") !== null || !onTop?.closest(".report");
      });
      expect(isClear).toBe(true);
    }
  });

  it("starts the duel again for new rules, plays misere by search, and reviews only what it can", async () => {
    const { page, says, tick, moves, go, textOf } = await openPlayground("#view=duel&board=5&side=second&moves=b1");
    await tick("The starter");
    await says(/^Place the knight/);
    await go("#view=duel&board=5&side=second&moves=e4");
    await tick("Misere");
    await says(/^Whoever cannot move wins\. .*Your move/);
    expect(await moves()).toBe(solveDuel({ width: 5 }, { misere: true }).bestMove);

    await go("#view=duel&misere=1&moves=f2");
    await says(/Your move/);
    expect([(await moves()).split(" ").length, await textOf("notice")]).toEqual([
      2,
      expect.stringMatching(/sample games/),
    ]);

    await go("#view=solitaire&board=60&moves=b3+d4+c2+a1");
    await says(/^No move is left from a1/);
    await expect.poll(() => page.locator("#busy").isHidden(), PATIENT).toBe(true);
    expect(await textOf("alert")).toBe("");
  });
});
