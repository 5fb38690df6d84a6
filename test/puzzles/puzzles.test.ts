import { describe, expect, it } from "vitest";
import * as k from "../../src/index.js";
import { boards, forAll, problems, withClues, withConstraints } from "../support/arbitraries.js";
import { casesOf, ENGINES, refusal } from "../support/cases.js";
import { knightwise } from "../support/cli.js";
import { share } from "../support/depth.js";
import { allTours, isKnightMove, squaresOf } from "../support/reference.js";

const LEVELS = ["easy", "medium", "hard", "expert"];
const tourCount = (problem) => [...k.enumerateTours(problem, { limit: 2 })].length;
const without = ({ clues: { ...clues }, ...problem }, square) => delete clues[square] && { ...problem, clues };

function expectSolved(puzzle, { tour, deductions, difficulty }) {
  const given = new Set([
    ...Object.keys(puzzle.clues),
    ...(puzzle.moves ?? []),
    puzzle.knight,
    puzzle.start,
    puzzle.end,
  ]);
  expect(deductions.map(({ square }) => square).sort()).toEqual(
    tour.squares.filter((square) => !given.has(square)).sort(),
  );
  for (const { square, step, message } of deductions) {
    expect(tour.squares[step - 1]).toBe(square);
    expect(message).toMatch(new RegExp(`^${step} goes on ${square}, (?!.*(undefined|NaN))`));
  }
  expect(difficulty).toBe(LEVELS[Math.max(0, ...deductions.map((each) => LEVELS.indexOf(each.difficulty)))]);
}

describe.each(ENGINES)("solvePuzzle on %s", (engine) => {
  it.each(casesOf("puzzles"))("finds the one solution of case %#", ({ problem, solution }) => {
    const result = k.solvePuzzle(problem, { engine });
    expect([result.status, result.tour.squares.join(" ")]).toEqual(["unique", solution]);
    expectSolved(problem, result);
  });

  it("tells one solution from none and from several", () =>
    forAll(withClues(withConstraints(problems(boards(16)))), 900, (puzzle) => {
      const tours = allTours(puzzle);
      const result = k.solvePuzzle(puzzle, { engine });
      expect(result.status).toBe(["impossible", "unique"][tours.length] ?? "several");
      for (const { squares } of result.tours ?? (result.tour ? [result.tour] : []))
        expect(tours).toContainEqual(squares);
      if (result.tours) expect(result.tours[0].squares).not.toEqual(result.tours[1].squares);
      if (result.tour) expectSolved(puzzle, result);
    }));
});

describe("a deduction", () => {
  const puzzles = LEVELS.map((difficulty) => k.makePuzzle({ width: 7 }, { difficulty, seed: 8 }).puzzle);

  it("is the first hint, once the numbers before it are given as clues", () => {
    for (const puzzle of puzzles) {
      const clues = { ...puzzle.clues };
      for (const deduction of k.solvePuzzle(puzzle).deductions.slice(0, share(45))) {
        expect(k.solvePuzzle({ ...puzzle, clues }).deductions[0]).toEqual(deduction);
        clues[deduction.square] = deduction.step;
      }
    }
  });

  it("says what is so, when it says that one square alone is near enough", () => {
    let checked = 0;
    for (const puzzle of puzzles) {
      const numbers = { ...puzzle.clues };
      for (const { square, step, message } of k.solvePuzzle(puzzle).deductions) {
        const empty = squaresOf(puzzle).filter((other) => !numbers[other]);
        const after = (moves, from) =>
          moves === 0 ? [from] : empty.filter((to) => reached(moves - 1, from).some((last) => isKnightMove(last, to)));
        const memory = new Map();
        const reached = (moves, from) =>
          memory.get(moves + from) ?? memory.set(moves + from, after(moves, from)).get(moves + from);
        if (message.includes("the only empty")) {
          const bounds = [...message.matchAll(/(?:(\d+) moves? of )?(\d+) on (\w+)/g)];
          for (const [, moves = 1, number, from] of bounds)
            expect([numbers[from], Math.abs(number - step)]).toEqual([Number(number), Number(moves)]);
          expect(
            empty.filter((to) => bounds.every(([, moves = 1, , from]) => reached(Number(moves), from).includes(to))),
          ).toEqual([square]);
          checked++;
        }
        numbers[square] = step;
      }
    }
    expect(checked).toBeGreaterThan(100);
  });
});

describe("makePuzzle", () => {
  const BOARDS = [
    {},
    { width: 6, closed: true },
    { width: 7, holes: ["d4", "a1", "b1"], start: "c3" },
    { width: 6, require: [["c3", "e4"]], clues: { b2: 9 } },
  ];

  it.each(BOARDS.flatMap((problem) => LEVELS.map((difficulty) => [difficulty, problem])))(
    "makes a puzzle that is %s, of %j",
    (difficulty, problem) => {
      for (let seed = 0; seed < share(6); seed++) {
        const { tour, puzzle, ...made } = k.makePuzzle(problem, { difficulty, seed });
        expect(made).toEqual({ status: "found", difficulty });
        expect(puzzle).toMatchObject(problem);
        const solved = k.solvePuzzle(JSON.parse(JSON.stringify(puzzle)));
        expect([solved.status, solved.difficulty, solved.tour.squares]).toEqual(["unique", difficulty, tour.squares]);
        const added = Object.keys(puzzle.clues).filter((square) => !problem.clues?.[square]);
        if (difficulty === "expert")
          expect(added.filter((square) => tourCount(without(puzzle, square)) === 1)).toEqual([]);
      }
    },
  );

  it("leaves one solution on any small problem, and reports the level that it reached", () =>
    forAll(
      withConstraints(problems(boards(14))).filter(({ pennies = [] }) => pennies.length === 0),
      240,
      (problem) => {
        const result = k.makePuzzle(problem, { difficulty: LEVELS[problem.holes.length % 4], seed: 1 });
        expect(result.status).toBe(allTours(problem).length > 0 ? "found" : "impossible");
        if (!result.puzzle) return;
        expect(allTours(result.puzzle)).toEqual([result.tour.squares]);
        expect(k.solvePuzzle(result.puzzle).difficulty).toBe(result.difficulty);
      },
    ));

  it("keeps an empty leaper, so that a puzzle on links alone does not become a knight's", () => {
    const ring = ["a1", "b1", "c1", "c2", "b2", "a2"];
    const links = ring.map((square, at) => [square, ring[(at + 1) % ring.length]]);
    const { puzzle, tour } = k.makePuzzle({ width: 3, height: 2, leaper: [], links }, { seed: 1 });
    expect(puzzle.leaper).toEqual([]);
    expect(k.solvePuzzle(puzzle)).toMatchObject({ status: "unique", tour: { squares: tour.squares } });
  });

  it.each([0, 40])("keeps more clues if it has only %i ms", (timeoutMs) => {
    const { puzzle, difficulty } = k.makePuzzle({ width: 12 }, { difficulty: "expert", seed: 1, timeoutMs });
    expect(difficulty).not.toBe("expert");
    expect(k.solvePuzzle(puzzle)).toMatchObject({ status: "unique", difficulty });
  });

  it("repeats for a seed on either engine, and differs without one", () => {
    const [one, other] = ENGINES.map((engine) =>
      k.makePuzzle({ width: 6 }, { engine, seed: 20270101, difficulty: "expert" }),
    );
    expect(one).toEqual(other);
    expect(k.makePuzzle().puzzle).not.toEqual(k.makePuzzle().puzzle);
  });

  it.each([
    [{ width: 51 }, {}, "too-large", /at most 2,500/],
    [{}, { difficulty: "fiendish" }, "bad-option", /difficulty must be/],
    [{ difficulty: "hard" }, {}, "bad-position", /is an option/],
    [{}, { leaper: [] }, "bad-option", /leaper is not an option/],
    [{ knight: "e4", pennies: ["f6"] }, {}, "bad-position", /pennies/],
    [{}, { signal: AbortSignal.abort() }, "aborted", /stopped/],
  ])("refuses %j with %j", (problem, options, code, message) => {
    expect(() => k.makePuzzle(problem, options)).toThrow(refusal(code, message));
  });
});

describe("knightwise puzzle", () => {
  it("prints a puzzle that it can read, solve, explain and hint at", async () => {
    const { stdout: text, stderr } = await knightwise("puzzle --board 6 --closed --difficulty hard --seed 4");
    const { puzzle } = k.makePuzzle({ width: 6, closed: true }, { difficulty: "hard", seed: 4 });
    expect(k.parsePosition(text).clues).toEqual(puzzle.clues);
    expect(stderr).toMatch(/^\d+ clues, one solution, hard\./);
    expect(k.parsePosition(text).closed).toBe(true);
    const sentences = k.solvePuzzle(puzzle).deductions.map(({ message }) => `${message}.\n`);
    expect((await knightwise("puzzle --closed --hint", text)).stdout).toBe(sentences[0]);
    const { stdout } = await knightwise("puzzle --closed --explain", text);
    expect([stdout.startsWith(sentences.join("")), stdout.endsWith("One solution, hard.\n")]).toEqual([true, true]);
    expect(
      JSON.parse((await knightwise("puzzle --json", (await knightwise("puzzle --board 5 --json")).stdout)).stdout)
        .status,
    ).toBe("unique");
  });

  it.each([
    ["--board 5 --clues c3=5", /more than one solution/],
    ["--board 5 --clues c3=5,a1=6", /No tour \(clues\)/],
    ["--board 4", /No tour/],
  ])("fails on %s", async (flags, message) => {
    expect(await knightwise(`puzzle ${flags}`)).toMatchObject({ status: 1, stdout: expect.stringMatching(message) });
  });
});
