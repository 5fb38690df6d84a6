import { expect, it } from "vitest";
import { legalMoves } from "../../src/index.js";
import { describeInBrowser } from "../support/browser.js";
import { openPlayground, PATIENT } from "../support/playground.js";

describeInBrowser("the playground's games", () => {
  const game = "a1+c2+e3+c4+a5+b3+d4";

  it("gives nothing away blindfold", async () => {
    const { page, says, warns, tick, press, moves, count } = await openPlayground(
      `#view=solitaire&board=5&moves=${game}`,
    );
    await tick("Best scores");
    await press("Review");
    await says(/Best scores: .*The review found/s);
    await tick("Blindfold");
    await says(/best score from here is \d.*The review found/s);
    await press("Save the picture");
    await warns(/hidden/);
    const shown = await page.locator("main").textContent();
    expect(shown.match(/\b[a-e][1-5]\b/g)).toEqual(["d4"]);
    expect([await moves(), await count("#picture *"), await count('[role=gridcell][aria-label*=","]')]).toEqual([
      "",
      0,
      0,
    ]);
  });

  it("keeps the scores through a review, the cursor on the knight, and both games through a reload", async () => {
    const { page, says, tick, press, noted, type, visit, focused, moves, go } = await openPlayground(
      `#view=solitaire&board=5&moves=${game}`,
    );
    await page.getByRole("link", { name: "Race" }).focus();
    await page.keyboard.press("Tab");
    expect(await focused()).toBe("d4, knight");
    await tick("Best scores");
    await press("Review");
    await says(/Best scores: .*The review found \d/s);
    expect(await noted("legal move, best score")).toEqual(legalMoves({ width: 5, moves: game.split("+") }).sort());
    await page
      .getByRole("button", { name: /^Retry move/ })
      .first()
      .click();
    expect(await focused()).toMatch(/, knight$/);
    await page.goBack();
    await says(/on d4/);
    await type("Ne2");
    await says(/on e2/);

    await visit("Duel");
    await tick("Pairing");
    await type("Nf3");
    await says(/Your move/);
    const duel = await moves();
    await page.reload();
    await says(/Your move.*pairing/s);
    for (const _ of ["the move", "the pairing", "the view"]) await page.goBack();
    await says(/on e2.*Best scores/s);
    await visit("Duel");
    await says(/Your move.*pairing/s);
    expect(await moves()).toBe(duel);

    await go("#view=solitaire&board=5&moves=b1");
    await says(/cannot be won: .*b1 is light/);
  });

  it("shows one pairing, which the advice and the computer both follow", async () => {
    const opening = "a1+c2+e1+g2+h4+f3+g1+e2+c1+a2+b4+d3+b2";
    const { page, cell, says, tick, moves, go } = await openPlayground(`#view=duel&side=second&moves=${opening}`);
    const partners = async () =>
      Object.fromEntries(
        await page
          .locator('[aria-label*="paired with"]')
          .evaluateAll((cells) => cells.map(({ ariaLabel }) => /^(\w+).*paired with (\w+)/.exec(ariaLabel).slice(1))),
      );
    await tick("Pairing");
    await says(/Play d1, .* wins because/);
    const first = await partners();
    expect(first.b2).toBe("d1");
    await cell("d1").click();
    const [, knight, advice] = await says(/on (?!b2)(\w+)\..*Play (\w+),/s);
    expect([advice, first]).toEqual([first[knight], expect.objectContaining(await partners())]);

    await go("#view=duel");
    await says(/second player can always win/);
    await tick("Pairing");
    await says(/computer can answer/);
    const shown = await partners();
    await cell("e4").dblclick();
    await says(/Your move/);
    expect([await moves(), await page.getByRole("alert").textContent()]).toEqual([`e4 ${shown.e4}`, ""]);
  });

  it("begins a new duel when a finished one's rules change, and refuses one that is too large", async () => {
    const { page, says, warns, resize, moves, go } = await openPlayground("#view=duel&board=3&moves=b2");
    await says(/You win/);
    await page.getByLabel("Misere").check();
    await says(/^Place the knight on any square. Whoever cannot move wins/);
    await page.goBack();
    await says(/You win/);
    await page.getByLabel("The second player").check();
    await says(/^You cannot move from b2/);

    await go("#view=duel&board=9&side=second");
    await says(/^Whoever cannot move loses\. .* Your move/);
    const before = await moves();
    await page.getByLabel("Misere").click();
    await warns(/misere game on at most 64 squares/);
    expect([await page.getByLabel("Misere").isChecked(), await moves()]).toEqual([false, before]);
    await go("#view=duel&misere=1");
    await resize("Width", 9);
    await warns(/9x8 has more/);
  });

  it("takes back a complaint about the turn once the computer has moved", async () => {
    const held = [];
    const prepare = (page) => page.route("**/worker.js", (route) => held.push(route));
    const { cell, says, warns, textOf } = await openPlayground("#view=duel&board=5&moves=a1", { prepare });
    await cell("e5").click();
    await warns(/computer's turn/);
    await expect.poll(() => held.length, PATIENT).toBe(2);
    for (const route of held) await route.continue();
    await says(/Your move/);
    expect(await textOf("alert")).toBe("");
  });

  it("says plainly that the worker did not load, and goes on after a retry", async () => {
    const prepare = (page) => page.route("**/worker.js", (route) => route.abort());
    const { page, says, warns, press, textOf, focused } = await openPlayground("#view=duel&board=5&moves=a1", {
      prepare,
    });
    await warns(/^The solver did not load/);
    expect(await textOf("status")).toBe("");
    await page.unrouteAll();
    await press("Retry");
    await says(/Your move/);
    await expect.poll(() => textOf("engine"), PATIENT).toContain("WebAssembly");
    expect([await textOf("alert"), await focused()]).toEqual(["", "to-duel"]);
  });
});
