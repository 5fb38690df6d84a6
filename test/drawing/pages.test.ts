import { expect, it } from "vitest";
import { findTour, makePuzzle, renderPages, solvePuzzle } from "../../src/index.js";
import { describeInBrowser, newPage } from "../support/browser.js";
import { refusal } from "../support/cases.js";
import { all, layer, numbersOn, rulesIn, texts } from "../support/svg.js";

const made = (problem, seed = 1) => makePuzzle(problem, { seed, difficulty: "easy" });
const SEVEN = [1, 2, 3, 4, 5, 6, 7].map((seed) => made({ width: 5 }, seed));
const boardsOf = (pages) => pages.flatMap((page) => page.split('<g class="puzzle">').slice(1));
const solvedOn = (board) => ({ puzzle: board, tour: findTour(board).tour });

it("puts the clues on the first pages, and the answers only on the others", () => {
  const { puzzles, answers, html } = renderPages(SEVEN);
  expect(puzzles.map((page) => boardsOf([page]).length)).toEqual([6, 1]);
  expect(boardsOf(puzzles).map((board) => numbersOn(layer(board, "clues"), 5))).toEqual(
    SEVEN.map(({ puzzle }) => puzzle.clues),
  );
  expect(puzzles.join()).not.toContain('class="numbers"');
  expect(boardsOf(answers).map((board) => Object.keys(numbersOn(layer(board, "numbers"), 5)))).toEqual(
    SEVEN.map(({ tour }) => tour.squares),
  );
  for (const pages of [puzzles, answers]) expect(texts(boardsOf(pages)[6])[0]).toBe("Puzzle 7: 1 to 25, easy");
  expect(html).toContain([...puzzles, ...answers].join("\n"));
  expect(renderPages(JSON.parse(JSON.stringify(SEVEN))).html).toBe(html);
});

it("can leave the answers out", () => {
  const { answers, html } = renderPages(SEVEN, { answers: false, perPage: 7 });
  expect([answers, html.match(/<svg/g).length]).toEqual([[], 1]);
});

it("numbers a start, an opening and an end, and takes a puzzle that was solved", () => {
  const { puzzle } = made({ width: 5, moves: ["a1", "b3"], end: "e5" });
  const [page] = renderPages([{ puzzle, ...solvePuzzle(puzzle) }]).puzzles;
  expect(numbersOn(layer(page, "clues"), 5)).toEqual({ ...puzzle.clues, a1: 1, b3: 2, e5: 25 });
});

it("states shared rules once, and the others under their own puzzle", () => {
  const { puzzles } = renderPages([
    made({ width: 6, closed: true, symmetry: "half-turn" }),
    made({ width: 4, leaper: "king" }),
  ]);
  expect(rulesIn(puzzles[0])).toMatch(/^Number every square[^.]*\.$/);
  expect(boardsOf(puzzles).map(rulesIn)).toEqual([
    expect.stringMatching(/^The knight .* one move from 1\. .* half turn of the board\.$/),
    expect.stringMatching(/^The king [^.]*\.$/),
  ]);
});

it.each([
  [{ width: 6 }, 6],
  [{ width: 8 }, 4],
  [{ width: 16, height: 9 }, 2],
  [{ width: 20 }, 1],
])("leaves room to write on %j", (board, perPage) => {
  const { puzzles } = renderPages(Array(6).fill(solvedOn(board)), { paper: "letter" });
  expect(boardsOf(puzzles.slice(0, 1))).toHaveLength(perPage);
});

it("keeps a title as text", () => {
  const { html } = renderPages(SEVEN.slice(0, 1), { title: "</title><b>&" });
  expect(all(html, /<title>(.*?)<\/title>/g)[0]).toBe("&lt;/title&gt;&lt;b&gt;&amp;");
  expect(html).not.toContain("<b>");
});

it.each([
  [SEVEN[0], {}, "bad-position", /an array/],
  [[], {}, "bad-position", /no puzzles/],
  [[SEVEN[0], made({ width: 4 })], {}, "bad-position", /puzzle 2 needs a puzzle and a tour/],
  [[{ ...SEVEN[0], tour: SEVEN[1].tour }], {}, "bad-position", /does not solve it/],
  [[{ puzzle: { width: 5, closed: true }, tour: SEVEN[0].tour }], {}, "bad-position", /does not solve it/],
  [[solvedOn({ width: 3, height: 100 })], {}, "too-large", /no room for 1 puzzle of 3x100/],
  [[solvedOn({ width: 20 })], { perPage: 24 }, "too-large", /no room for 24 puzzles/],
  [Array(1001).fill(SEVEN[0]), {}, "too-large", /1,000/],
  [SEVEN, { paper: "a3" }, "bad-option", /"a4", "letter"/],
  [SEVEN, { perPage: 0 }, "bad-option", /1 to 24/],
  [SEVEN, { perpage: 2 }, "bad-option", /did you mean perPage/],
])("refuses bad input (%#)", (puzzles, options, code, message) => {
  expect(() => renderPages(puzzles, options)).toThrow(refusal(code, message));
});

describeInBrowser("printed pages", () => {
  it.each([
    ["a4", 595, 842],
    ["letter", 612, 792],
  ])("come out on %s, one to a sheet, with nothing overlapping or in the margin", async (paper, ...points) => {
    const twisted = made({ width: 4, height: 5, surface: "klein", closed: true, forbid: [["a1", "b3"]] });
    const page = await newPage();
    await page.setContent(renderPages([...SEVEN.slice(0, 4), twisted], { paper, perPage: 4 }).html);
    const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
    const sheets = all(pdf, /\/MediaBox \[0 0 (.*?)\]/g).map((box) => box.split(" ").map((n) => Math.round(n)));
    expect(sheets).toEqual(Array(4).fill(points));
    const faults = await page.$$eval("svg", (pages) =>
      pages.flatMap((svg) => {
        const { width, height } = svg.viewBox.baseVal;
        const boxes = [...svg.querySelectorAll(":scope > g")].map((part) => part.getBBox());
        const isOut = (a) => a.x < 13 || a.y < 13 || a.x + a.width > width - 13 || a.y + a.height > height - 13;
        const meet = (a, b) =>
          a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
        return boxes.flatMap((a, at) => (isOut(a) || boxes.some((b) => b !== a && meet(a, b)) ? [at] : []));
      }),
    );
    expect(faults).toEqual([]);
  });
});
