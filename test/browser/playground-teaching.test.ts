// The Puzzle view as a newcomer meets it.
import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { expect, it } from "vitest";
import { explainMistake, legalMoves, makePuzzle, solvePuzzle } from "../../src/index.js";
import { parseAddress } from "../../src/playground/address.js";
import { problemOf } from "../../src/playground/scene.js";
import { describeInEachBrowser } from "../support/browser.js";
import { openPlayground, PATIENT, PHONE } from "../support/playground.js";

const HIDATO = readFileSync("test/field/question-marks.txt", "utf8");

/** Firefox keeps a PDF's pages in compressed streams. */
function pagesIn(pdf) {
  const text = Buffer.from(pdf).toString("latin1");
  const packed = Array.from(text.matchAll(/\/ObjStm.*?stream\r?\n(.*?)endstream/gs), ([, stream]) =>
    inflateSync(Buffer.from(stream, "latin1")),
  );
  return [text, ...packed].join().match(/\/Type\s*\/Page\b/g).length;
}

describeInEachBrowser("the playground as a teacher", () => {
  it("shows the chain from a wrong number to its impasse, and goes back to the last right position", async () => {
    const { puzzle, tour } = makePuzzle({ width: 6 }, { difficulty: "medium", seed: 1 });
    const free = tour.squares.filter((square) => !(square in puzzle.clues));
    const stepOf = (square) => tour.squares.indexOf(square) + 1;
    const known = { ...puzzle, clues: { ...puzzle.clues, [free[0]]: stepOf(free[0]) } };
    const [square, step, { chain }] = free
      .slice(1)
      .flatMap((square) =>
        free.slice(1).map((other) => [square, stepOf(other), explainMistake(known, square, stepOf(other))]),
      )
      .find(([, , reason]) => reason?.chain.length === 2);
    const clues = Object.entries(puzzle.clues)
      .map((clue) => clue.join(":"))
      .join("+");
    const right = `entries=${free[0]}:${stepOf(free[0])}`;
    const { says, press, noted, address } = await openPlayground(
      `#view=puzzle&board=6&clues=${clues}&${right}+${square}:${step}`,
      PHONE,
    );
    await press("Hint");
    await says(
      new RegExp(`^Hint: ${step} does not go on ${square}.\nIf it does, ${chain[0].message}.\nThen .*\nThat leaves `),
    );
    expect(await noted("hint")).toEqual(expect.arrayContaining([square, chain[0].square, chain[1].square]));
    expect(await noted(`${chain[1].step}?`)).toEqual([chain[1].square]);
    await press("Go back to the last right position");
    expect(await address()).toMatch(new RegExp(`${right}$`));
  });

  it("offers the piece that a pasted Hidato fits, and can bring a puzzle back", async () => {
    const { page, paste, says, press, choose, noted, notes, textOf } = await openPlayground("#view=puzzle");
    await says(/easy puzzle/);
    await paste(HIDATO);
    await says(/no solution/);
    const clues = await noted("clue");
    await press("Solve it as Hidato, with the king");
    await says(/numbers to go.*Hidato on the 5x5 board with 4 holes/s);
    expect(await textOf("rules")).toMatch(/1 square diagonally.*is a hole/);
    await page.goBack();
    await says(/no solution/);
    await choose("Piece", "king");
    await says(/numbers to go.*Hidato/s);
    expect(await noted("clue")).toEqual(clues);

    await choose("Kind", "numbrix");
    await says(/numbers to go.*Numbrix/s);
    await notes(/Previous puzzle brings back/);
    await choose("Difficulty", "medium");
    await press("Previous puzzle");
    await says(/Hidato/);
    expect(await noted("clue")).toEqual(clues);
  });

  it("replaces a number that is typed over, and leads every menu's choice to a puzzle", async () => {
    const { page, cell, says, choose, address, notes, resize, press } = await openPlayground(
      "#view=puzzle&board=6&clues=a1:1",
    );
    await cell("c3").focus();
    await page.keyboard.type("25");
    await page.keyboard.type("7");
    await page.keyboard.type("9");
    expect(await address()).toContain("entries=c3:9");

    await choose("Symmetry", "half-turn");
    await says(/numbers to go.*closed.*half turn/s);
    await notes(/this puzzle is a closed tour/);
    await choose("Symmetry", "");
    await choose("Piece", "camel");
    await says(/numbers to go.*camel/s);
    await choose("Piece", "knight");
    await says(/numbers to go.*knight/s);
    await choose("Shape", "ring");
    await notes(/this puzzle is .* of the 7x7 board/);
    await resize("Width", 2);
    await says(/There is no tour/);
    await page.getByRole("button", { name: /^Use a/ }).click();
    await says(/numbers to go/);
    await press("How to play");
    expect(await page.evaluate(() => document.activeElement.id)).toBe("how-to-play");
  });

  it("plays Zip by tapping and by dragging, with a hint on a wrong turn", async () => {
    const { page, cell, says, warns, choose, press, address, noted } = await openPlayground(
      "#view=puzzle&board=5&leaper=wazir&zip=1&random=2",
      PHONE,
    );
    await says(/^24 squares to go.*Zip/s);
    const puzzle = problemOf(parseAddress(await address()));
    const { squares } = solvePuzzle(puzzle).tour;
    expect([puzzle.forbid.length > 0, await noted("waypoint")]).toEqual([true, puzzle.through.toSorted()]);
    await cell(puzzle.end).tap();
    await warns(/\w/);
    const turnsAt = (at) =>
      legalMoves({ ...puzzle, moves: squares.slice(0, at) }).filter(
        (square) => square !== squares[at] && square !== puzzle.end,
      );
    const fork = squares.findIndex((_, at) => at > 1 && turnsAt(at).length > 0);
    for (const square of [...squares.slice(1, fork), turnsAt(fork)[0]]) await cell(square).tap();
    await press("Hint");
    await says(new RegExp(`^Hint: The path goes wrong at step ${fork + 1}`));
    await press("Go back to the last right position");
    await press("Hint");
    await says(new RegExp(`^Hint: The path goes on to ${squares[fork]}.\nGoing to`));

    await page.evaluate(() => scrollTo(0, 0));
    const centres = [];
    for (const square of squares) {
      const { x, y, width } = await cell(square).boundingBox();
      centres.push({ x: x + width / 2, y: y + width / 2 });
    }
    await page.swipe(centres.slice(fork - 1));
    await says(/^Solved! The path/);
    await press("Start again");
    await says(/^24 squares to go/);
    await page.evaluate(() => scrollTo(0, 0));
    for (const [at, { x, y }] of centres.entries()) {
      await page.mouse.move(x, y);
      if (at === 0) await page.mouse.down();
    }
    await page.mouse.up();
    await says(/^Solved! The path/);
    await choose("Kind", "knight");
    await says(/numbers to go.*knight/s);
  });

  it("prints the puzzle, or six, with the answers on a page of their own, under a strict policy", async () => {
    const prepare = (page) => page.addInitScript(() => (window.print = () => {}));
    const { page, says, press, count } = await openPlayground("#view=puzzle&board=5", { prepare, strict: true });
    await says(/easy puzzle/);
    for (const [label, boards] of [
      ["Print this puzzle", 2],
      ["Print six like it", 12],
    ]) {
      await press(label);
      await expect.poll(() => count("#pages .puzzle"), PATIENT).toBe(boards);
      expect(pagesIn(await page.pdf())).toBe(2);
    }
  });
});
