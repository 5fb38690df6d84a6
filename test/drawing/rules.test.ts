import { expect, it } from "vitest";
import { findTour, renderSvg } from "../../src/index.js";
import { refusal } from "../support/cases.js";
import { layer, numbersOn, rulesIn } from "../support/svg.js";

const PUZZLE = { width: 6, clues: { a1: 1, c3: 9 } };

it.each([
  [{ leaper: "zebra" }, /The zebra jumps 3 squares along a row or column and then 2 to the side\./],
  [{ leaper: "king" }, /The king moves 1 square along a row or column, or 1 square diagonally\./],
  [{ leaper: [[2, 2]] }, /The piece jumps 2 squares diagonally\./],
  [{ leaper: [], links: [["a1", "f6"]] }, /before it\. The dotted lines are the only moves, either way: a1-f6\.$/],
  [{ links: [["f6", "a1"]] }, /The knight jumps.*moves too, either way: a1-f6\./],
  [{ surface: "cylinder" }, /left and right edges are joined[^.]*\.$/],
  [{ surface: "torus" }, /left and right edges are joined[^.]*\. The top and bottom edges are joined/],
  [{ surface: "mobius" }, /left and right.*upside down[^.]*\.$/],
  [{ surface: "klein" }, /left and right.*upside down.*top and bottom edges/],
  [{ closed: true, holes: ["d4"] }, /Crossed squares get no number.*The last number is one move from 1\./],
  [{ require: [["b1", "d2"]], forbid: [["c1", "e2"]] }, /Make these moves.*: b1-d2\. Do not make.*: c1-e2\./],
  [{ symmetry: "half-turn", closed: true }, /and back to 1, looks the same after a half turn/],
  [{ symmetry: "quarter-turn" }, /in order looks the same after a quarter turn/],
  [{ symmetry: "mirror" }, /either left to right or top to bottom/],
  [{ symmetry: "diagonal" }, /two diagonals/],
  [{ closed: true, start: "a1" }, /The knight stands on 1\./],
])("states under a puzzle what %j asks", (fields, words) => {
  expect(rulesIn(renderSvg({ ...PUZZLE, ...fields }))).toMatch(words);
});

it("names every move of a long list", () => {
  const forbid = [..."abcdef"].flatMap((file, at) => [1, 2, 3, 4, 5, 6].map((n) => [file + n, "bcdefg"[at] + (n + 2)]));
  const listed = rulesIn(renderSvg({ clues: { h8: 1 }, forbid })).match(/\w\d-\w\d/g);
  expect(listed.sort()).toEqual(forbid.map((move) => move.join("-")));
});

it("says nothing of the plain knight, a solved puzzle or a board without clues, unless it is asked", () => {
  const { squares } = findTour({ ...PUZZLE, closed: true }).tour;
  const subjects = [
    PUZZLE,
    { ...PUZZLE, closed: true, moves: squares },
    { closed: true },
    { ...PUZZLE, symmetry: "none" },
  ];
  expect(subjects.map((subject) => rulesIn(renderSvg(subject)))).toEqual(["", "", "", ""]);
  for (const subject of subjects) expect(rulesIn(renderSvg(subject, { rules: true }))).toMatch(/The knight jumps/);
  expect(rulesIn(renderSvg({ ...PUZZLE, closed: true }, { rules: false }))).toBe("");
});

it("shows a puzzle's end as its last number", () => {
  expect(numbersOn(layer(renderSvg({ ...PUZZLE, end: "b1" }), "clues"), 6)).toEqual({ ...PUZZLE.clues, b1: 36 });
});

it("refuses a rule that it cannot state", () => {
  expect(() => renderSvg({ ...PUZZLE, symmetry: "round" })).toThrow(refusal("bad-position", /symmetry must be/));
  expect(() => renderSvg({ ...PUZZLE, require: [["a1", "a2"]] })).toThrow(refusal("illegal-move", /a1 to a2/));
});
