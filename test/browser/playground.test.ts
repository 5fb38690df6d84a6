import { expect, it } from "vitest";
import {
  findTour,
  legalMoves,
  parsePosition,
  renderSvg,
  reviewSolitaire,
  solveDuel,
  verifyTour,
} from "../../src/index.js";
import { describeInEachBrowser } from "../support/browser.js";
import { formText } from "../support/cases.js";
import { openPlayground } from "../support/playground.js";

describeInEachBrowser("the playground", (browser) => {
  it("explores: a start, an end and holes by clicks, a reason, the counts and the picture", async () => {
    const { page, cell, press, says, warns, noted, moves, address, save } = await openPlayground("#board=5x5");
    await cell("a1").click();
    await says(/^An open tour of 25 squares, from a1 /);
    await press("Count tours");
    await says(/^304 tours\.\nAsked for: .* 5x5 board, starting on a1\.$/);
    await press("Count every start");
    await says(/a1: 304 tours/);
    expect(await noted("64 tours")).toEqual(["c3"]);
    await press("Solve every start");
    await says(/from 13 of 25 squares/);

    await page.getByRole("radio", { name: "End" }).check();
    await cell("b1").click();
    await says(/There is no tour.*colour/s);
    const { reason } = findTour({ width: 5, start: "a1", end: "b1" });
    expect(await noted("marked")).toEqual(reason.squares.toSorted());
    await page.getByRole("radio", { name: "Hole" }).check();
    await cell("c3").click();
    await says(/24 squares, from a1 to b1/);
    expect(await address()).toBe("#view=explore&board=5x5&holes=c3&moves=a1&end=b1");
    const { tour } = findTour({ width: 5, holes: ["c3"], start: "a1", end: "b1" });
    expect(await moves()).toBe(tour.squares.join(" "));

    expect(await save()).toBe(renderSvg(tour));
    await page.getByLabel("Width").fill("201");
    await page.keyboard.press("Enter");
    await warns(/sides of up to 200/);
    expect(await moves()).toBe(tour.squares.join(" "));
  });

  // Only Chromium can be told to allow motion in the middle of a test.
  it.runIf(browser === "Chromium")("animates a tour", async () => {
    const { page, press, says } = await openPlayground("#board=4x3");
    await says(/tour of 12 squares/);
    await page.getByRole("slider").fill("3");
    expect(await page.locator("#picture polyline").count()).toBe(2);
    await page.emulateMedia({ reducedMotion: "no-preference" });
    const frames = await page.locator("#picture").evaluateHandle((picture) => {
      const legs = [];
      const record = () => legs.push(picture.querySelectorAll("polyline").length);
      new MutationObserver(record).observe(picture, { childList: true });
      return legs;
    });
    await press("Another tour");
    await page.waitForFunction((legs) => legs.includes(11), frames);
    expect([...new Set(await frames.jsonValue())]).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
  });

  it("stops a long count", async () => {
    const { page, press, says, tick } = await openPlayground("");
    await tick("Closed");
    await press("Count tours");
    await page.locator("progress[value]").waitFor();
    await press("Stop");
    await says(/^Stopped/);
    await press("Another tour");
    await says(/^A closed tour of 64 squares/);
  });

  it("wins the solitaire by keyboard, following the best scores", async () => {
    const { page, says, moves, tick } = await openPlayground("#view=solitaire&board=4x3&moves=a1");
    await tick("Best scores");
    await page.getByRole("link", { name: "Race" }).focus();
    await page.keyboard.press("Tab");
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
    expect(await focused()).toBe("a1, knight");
    for (let knight = "a1", left = 11; left > 0; left--) {
      const [, best] = await says(new RegExp(`on ${knight}, with ${left} square.*Best scores: (\\w+) 0`, "s"));
      const [files, ranks] = [0, 1].map((at) => best.charCodeAt(at) - knight.charCodeAt(at));
      for (let n = 0; n < Math.abs(files); n++) await page.keyboard.press(files > 0 ? "ArrowRight" : "ArrowLeft");
      for (let n = 0; n < Math.abs(ranks); n++) await page.keyboard.press(ranks > 0 ? "ArrowUp" : "ArrowDown");
      expect(await focused()).toBe(`${best}, legal move, best score 0`);
      await page.keyboard.press("Enter");
      knight = best;
    }
    await says(/you win!\nThe review found no mistake/);
    expect(verifyTour((await moves()).split(" "), { width: 4, height: 3 }).complete).toBe(true);
  });

  it("loses it blindfold at a phone's width, then reviews, retries and undoes", async () => {
    const { page, says, warns, type, press, address } = await openPlayground(
      "#view=solitaire&board=5x5&moves=a1+c2+e3+c4+a5+b3&blindfold=1",
      { viewport: { width: 320, height: 640 } },
    );
    const moves = async () => new URLSearchParams(await address()).get("moves");
    await says(/^The knight is on b3, with 19 squares left\.$/);
    expect(await page.getByRole("grid").count()).toBe(0);
    await type("a5");
    await warns(/a5/);
    const game = { width: 5, moves: (await moves()).split(" ") };
    for (let next = legalMoves(game); next.length > 0; next = legalMoves(game)) {
      game.moves.push(next[0]);
      await type(` ${next[0].toUpperCase()}`);
    }
    await says(new RegExp(`Your score is ${25 - game.moves.length}\\.\nThe review found \\d`));
    expect(await page.getByRole("grid").count()).toBe(1);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);

    const [{ at }] = reviewSolitaire(game).mistakes;
    await press(`Retry move ${at + 1}`);
    await press("Undo");
    expect(await moves()).toBe(game.moves.slice(0, at - 1).join(" "));
    await press("New game");
    await says(/with 24 squares left/);
  });

  it("wins the duel by the winning squares and the pairing, where a policy forbids Wasm", async () => {
    const { page, cell, says, tick, noted, press } = await openPlayground("#view=duel&board=5x3", { strict: true });
    await page.getByText("The solvers run in TypeScript.").waitFor();
    await tick("Winning squares");
    await says(/Winning: /);
    expect(await noted("wins")).toEqual(solveDuel({ width: 5, height: 3 }).winningMoves.toSorted());
    await tick("Pairing");
    for (let played = ""; ; ) {
      const [, square] = await says(new RegExp(`You win!|Play (?!${played},)(\\w+), then`));
      if (!square) break;
      await cell(square).click();
      played = square;
    }
    await says(/^The computer cannot move from \w+\. You win!$/);

    await page.getByRole("link", { name: "Race" }).click();
    await press("Start the race");
    await says(/^WebAssembly cannot run here\. TypeScript listed [1-9]/);
  });

  it("loses the misere duel as the second player, and takes a turn back", async () => {
    const { cell, says, tick, press, moves } = await openPlayground("#view=duel&board=4x4&misere=1");
    await tick("The second player");
    for (let played = ""; ; ) {
      const [, square] = await says(new RegExp(`wins\\.$|on (?!${played}\\.)\\w+\\. Your move: (\\w+)`));
      if (!square) break;
      await cell(square).click();
      played = square;
    }
    await says(/^The computer cannot move from \w+\. The computer wins\.$/);
    const game = (await moves()).split(" ");
    expect([game.length % 2, legalMoves({ width: 4, moves: game })]).toEqual([0, []]);
    await press("Undo");
    await says(/Your move/);
    expect(await moves()).toBe(game.slice(0, -1).join(" "));
  });

  it("reads a paste, keeps it in the address, and loses nothing to bad input", async () => {
    const { page, paste, says, warns, noted, address, press } = await openPlayground("#view=<b>chess</b>");
    await warns(/view must be .*, not "<b>chess<\/b>"/);
    await page.getByRole("link", { name: "Solitaire" }).click();
    await says(/63 squares left/);
    await paste(formText("diagram-opening.txt"));
    const { knight, pennies } = parsePosition(formText("diagram-opening.txt"));
    await says(new RegExp(`on ${knight}, with ${63 - pennies.length} squares`));
    const before = await address();
    await paste("g1 f3 f4");
    await warns(/f3 to f4/);
    await press("New game");
    await page.goBack();
    await page.reload();
    await says(new RegExp(`on ${knight},`));
    expect([await address(), await noted("penny")]).toEqual([before, pennies.toSorted()]);

    await page.getByRole("link", { name: "Race" }).click();
    await press("Start the race");
    await says(/^\w+ was [\d.]+ times as fast/);
    expect(await page.getByText(/^[1-9].*tours a second$/s).count()).toBe(2);
    await page.getByRole("link", { name: "Solitaire" }).click();
    await says(new RegExp(`on ${knight},`));
  });
});
