import { expect, it } from "vitest";
import { formatPosition, makePuzzle, solvePuzzle } from "../../src/index.js";
import { parseAddress } from "../../src/playground/address.js";
import { problemOf } from "../../src/playground/scene.js";
import { describeInEachBrowser } from "../support/browser.js";
import { openPlayground, PHONE } from "../support/playground.js";

describeInEachBrowser("the playground's puzzles", () => {
  it("fills one in by touch and by keyboard, with hints, and shares it without the answers", async () => {
    const { page, cell, says, warns, press, noted, go } = await openPlayground(
      "#view=puzzle&board=4x3&random=1",
      PHONE,
    );
    const { puzzle, tour } = makePuzzle({ width: 4, height: 3 }, { difficulty: "easy", seed: 1 });
    const [first, ...rest] = solvePuzzle(puzzle).deductions;
    await says(/An easy puzzle for the knight on the 4x3 board/);
    expect(await noted("clue")).toEqual(Object.keys(puzzle.clues).sort());

    await press("Hint");
    await says(new RegExp(`^Hint: ${first.message}`));
    await cell(rest[0].square).tap();
    await press("Hint");
    await says(new RegExp(`^Hint: ${first.step} does not go on ${rest[0].square}`));
    await cell(rest[0].square).tap();
    await cell(first.square).tap();
    await says(new RegExp(`^${rest.length} numbers to go`));

    await cell(rest[0].square).focus();
    await page.keyboard.type("0");
    await warns(/from 1 to 12/);
    await page.keyboard.type("91");
    await says(/^1 is on both/);
    await page.keyboard.press("Delete");
    for (const { square, step } of rest) {
      await cell(square).focus();
      await page.keyboard.type(String(step));
    }
    await says(/^Solved!/);
    await page.reload();
    await says(/^Solved!/);
    expect(await page.locator("#moves").inputValue()).toBe(tour.squares.join(" "));

    await go(new URL(await page.locator("#link").inputValue()).hash);
    await says(new RegExp(`^${rest.length + 1} numbers to go`));
    await press("Solution");
    await says(/^This is the solution/);
  });

  it("makes one of a chosen shape, piece and level, and reads pasted clues and boards", async () => {
    const { says, warns, choose, resize, address, paste, visit, noted, textOf } = await openPlayground("#view=puzzle");
    await choose("Piece", "king");
    await choose("Difficulty", "medium");
    await choose("Shape", "cross");
    await says(/A medium Hidato on the 6x6 board with 4 holes/);
    expect(solvePuzzle(problemOf(parseAddress(await address())))).toMatchObject({
      status: "unique",
      difficulty: "medium",
    });
    await resize("Width", 5);
    await says(/Hidato on the 5x6 board with 4 holes/);
    await resize("Width", 201);
    await warns(/up to 200/);

    await visit("Duel");
    const { puzzle } = makePuzzle({ width: 5 }, { seed: 2 });
    await paste(formatPosition(puzzle, "grid"));
    await says(/puzzle for the knight on the 5x5 board/);
    expect([await noted("clue"), await textOf("notice")]).toEqual([
      Object.keys(puzzle.clues).sort(),
      expect.stringMatching(/Puzzle/),
    ]);
    await paste("1 . . . .\n. . . . .\n. . 13 . .\n. . . . .\n. . . . .");
    await says(/more than one solution/);
    await visit("Explore");
    await paste('{"width":4,"leaper":[[0,1]],"surface":"cylinder","links":[["a1","c3"]]}');
    await says(/tour of 16 squares.*4x4 cylinder with 1 link/s);
  });
});
