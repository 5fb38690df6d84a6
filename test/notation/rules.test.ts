// Walls, one-way moves, waypoints and magic lines in the forms of a position.
import { expect, it } from "vitest";
import { findTour, formatPosition, parsePosition } from "../../src/index.js";
import { refusal } from "../support/cases.js";

const FIELDS = { forbid: [["a1", "b3"]], oneWay: [["c2", "a1"]], through: ["e5", "b2"], magic: "files" };
const ZIP = {
  width: 3,
  height: 3,
  leaper: "wazir",
  start: "a1",
  end: "c3",
  through: ["a1", "a3", "c3"],
  forbid: [["b1", "b2"]],
};

it.each(["grid", "json"])("reads every field back from the form %s", (form) => {
  const problem = { width: 6, height: 6, moves: ["d4"], ...FIELDS };
  expect(parsePosition(formatPosition(problem, form))).toEqual(problem);
});

it.each(Object.entries(FIELDS))("refuses to drop %s", (field, value) => {
  for (const form of ["fen", "pgn", "diagram", ...(field === "through" || field === "magic" ? ["list"] : [])])
    expect(() => formatPosition({ moves: ["d4"], [field]: value }, form)).toThrow(
      refusal("unsupported", `cannot hold ${field}`),
    );
});

it("writes a finished tour in any form, and its walls in JSON", () => {
  const { tour } = findTour({ width: 5, forbid: [["c3", "a2"]] });
  expect(parsePosition(formatPosition(tour, "pgn")).moves).toEqual(tour.squares);
  expect(parsePosition(formatPosition(tour, "json")).forbid).toEqual([["a2", "c3"]]);
});

it("adds a board's walls and one-way moves to the text's", () => {
  const board = { forbid: [["h8", "g6"]], oneWay: [["h1", "g3"]] };
  expect(parsePosition("d4\nRules: --forbid a1-b3 --one-way c2->a1", board)).toMatchObject({
    forbid: [
      ["a1", "b3"],
      ["h8", "g6"],
    ],
    oneWay: [
      ["c2", "a1"],
      ["h1", "g3"],
    ],
  });
});

it("writes waypoints that run from the start to the end as numbers", () => {
  const text = formatPosition(ZIP, "grid");
  expect(text).toBe("2 . 3\n. . .\n1 . .\nRules: --leaper wazir --numbers through --forbid b1-b2");
  expect(parsePosition(text)).toEqual(ZIP);
  const two = { ...ZIP, through: ["a1", "c3"] };
  expect(parsePosition(formatPosition(two, "grid"))).toEqual(two);
});

it.each([
  ["2 . 3\n. . .\n1 . .", { start: "a1", through: ["a1", "a3", "c3"], end: "c3" }],
  ["1 . 2\n. . .\n0 . .", { start: "a1", through: ["a1", "a3", "c3"], end: "c3" }],
  ["1 . E\n. . .\nS . .", { start: "a1", through: ["a1", "a3", "c3"], end: "c3" }],
  ["4 0 9\n0 0 0\n1 0 0", { start: "a1", through: ["a1", "a3", "c3"], end: "c3" }],
  [". . .\n. . .\n1 . .", { start: "a1" }],
  ["7 8 9\n6 5 4\n1 2 3", { moves: "a1 b1 c1 c2 b2 a2 a3 b3 c3".split(" ") }],
])("reads the numbers of %j as waypoints", (text, fields) => {
  const board = { width: 3, height: 3, leaper: "wazir" };
  expect(parsePosition(text, board, { numbers: "through" })).toEqual({ ...board, ...fields });
});
