import { expect, it } from "vitest";
import { Random } from "../../src/runtime/random.js";
import { describeInBrowser } from "../support/browser.js";
import { openPlayground, PATIENT } from "../support/playground.js";

const ACTIONS = 60;
const CONTROLS =
  "nav a, select:not([id$=target], #magic), [type=checkbox], [type=radio], button:not([type=submit], #save, #race, #copy-link, [id^=print], #previous-puzzle)";

describeInBrowser("the playground, used at random", () => {
  it.each(["explore", "puzzle", "solitaire", "duel"])("shows the same after every reload, from %s", async (view) => {
    const random = new Random(view.length);
    const pick = (items) => items[random.below(Math.max(1, items.length))];
    const { page, resize } = await openPlayground(`#view=${view}&board=4x5`);
    const read = () =>
      page.evaluate(() => ({
        isBusy: !document.getElementById("busy").hidden,
        address: location.hash,
        status: document.getElementById("status").textContent,
        picture: document.getElementById("frame").hidden ? "" : document.getElementById("picture").innerHTML,
        controls: [...document.querySelectorAll("select, input:not(#square)")]
          .filter((control) => control.checkVisibility() && !control.closest("details"))
          .map(({ id, value, checked }) => `${id} ${value} ${checked}`),
      }));
    async function settled() {
      await expect.poll(async () => JSON.stringify(await read()), PATIENT).not.toMatch(/"isBusy":true|…/);
      return read();
    }
    async function useControl() {
      const control = pick(await page.locator(CONTROLS).filter({ visible: true }).all());
      const options = await control.evaluate(
        (menu) => menu.options && [...menu.options].flatMap((option) => (option.disabled ? [] : option.value)),
      );
      // A link to a view that was not yet seen would lead to a board on which some answers take long.
      const isSlow = /^#view=\w+$/.test(await control.getAttribute("href"));
      if (options) await control.selectOption(pick(options));
      else if (!isSlow && (await control.isEnabled())) await control.click();
    }
    async function clickSquare() {
      const legal = await page.locator('[role=gridcell][aria-label*="legal"]:visible').all();
      await pick(legal.length > 0 ? legal : await page.locator("[role=gridcell]:visible").all())?.click();
    }
    const changeSize = () => resize(pick(["Width", "Height"]), 2 + random.below(3));

    for (let done = 0; done < ACTIONS; done++) {
      await settled();
      await page.evaluate(() => document.getElementById("more").setAttribute("open", ""));
      await pick([useControl, useControl, useControl, useControl, clickSquare, clickSquare, clickSquare, changeSize])();
      const before = await settled();
      // Half a move is not kept.
      if (done % 3 > 0 || /other square/.test(before.status)) continue;
      await page.reload();
      expect(await settled()).toEqual(before);
    }
  });
});
