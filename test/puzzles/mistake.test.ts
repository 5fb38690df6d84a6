import { expect, it } from "vitest";
import { explainMistake, findTour, makePuzzle, solvePuzzle } from "../../src/index.js";
import { refusal } from "../support/cases.js";

it.each([
  [{ width: 5 }, { difficulty: "easy" }],
  [{ width: 6, closed: true, symmetry: "half-turn" }, { difficulty: "medium" }],
  [{ width: 4, leaper: "king", holes: ["b2"] }, { difficulty: "medium" }],
  [{ width: 4, leaper: "wazir", forbid: [["b2", "b3"]] }, { numbers: "through" }],
])("finds no fault in a right number of %j, and a chain for most wrong ones", (problem, options) => {
  const { puzzle, tour } = makePuzzle(problem, { ...options, seed: 1 });
  let [wrong, explained] = [0, 0];
  for (const [at, square] of tour.squares.entries()) {
    expect(explainMistake(puzzle, square, at + 1)).toBeUndefined();
    for (let step = 1 + (at % 3); step <= tour.squares.length; step += 3) {
      if (step === at + 1) continue;
      const reason = explainMistake(puzzle, square, step);
      wrong++;
      if (!reason) continue;
      explained++;
      expect(reason.lack).not.toMatch(/undefined|^$/);
      // Each link leaves a chain that is one shorter.
      const [first] = reason.chain;
      if (first) {
        const rest = explainMistake(
          { ...puzzle, clues: { ...puzzle.clues, [square]: step } },
          first.square,
          first.step,
        );
        expect(rest.chain).toHaveLength(reason.chain.length - 1);
      }
    }
  }
  expect(explained / wrong).toBeGreaterThan(0.9);
});

it("words the chain and names its squares", () => {
  const puzzle = { width: 3, leaper: "wazir", clues: { a1: 1, c3: 9, a3: 7 } };
  expect(findTour({ ...puzzle, clues: { ...puzzle.clues, a2: 2 } }).status).toBe("impossible");
  expect(explainMistake(puzzle, "b2", 2)).toEqual({
    chain: [],
    lack: "no move from 1 on a1 to 2 on b2",
    squares: ["a1", "b2"],
  });
  expect(explainMistake(puzzle, "b3", 4)).toEqual({
    chain: [],
    lack: "no empty square for 8 that is a move from both 7 on a3 and 9 on c3",
    squares: ["a3", "c3"],
  });
  expect(() => explainMistake(puzzle, "b3", 10)).toThrow(refusal("bad-option", /from 1 to 9/));
});

it("grades a puzzle of waypoints whose deductions go on after a trial", () => {
  const board = {
    width: 6,
    leaper: "wazir",
    forbid: [
      ["b2", "b3"],
      ["c4", "d4"],
    ],
  };
  const { puzzle, difficulty } = makePuzzle(board, { numbers: "through", seed: 1160459947 });
  expect(solvePuzzle(puzzle)).toMatchObject({ status: "unique", difficulty });
});
