import { expect, it } from "vitest";
import { findTour, formatPosition } from "../../src/index.js";
import { indicesIn } from "../../src/notation/coordinates.js";
import { readPositions, withMoves } from "../../src/notation/parse.js";
import { refusal } from "../support/cases.js";
import { knightwise } from "../support/cli.js";

const board = { width: 30, height: 6, holes: ["e3", "e4"] };
const { tour } = findTour({ ...board, closed: true });
const [list, grid] = ["list", "grid"].map((form) => formatPosition(tour, form));
const printed = (await knightwise("tour --board 30x6 --holes e3,e4 --closed")).stdout;

it.each([
  ["a list", list, board],
  ["a list that returns", `${list} a1`, board],
  ["a column with a title", `My tour, 25 Dec\r\n\r\n${list.toUpperCase().replaceAll(" ", "\r\n")}\r\n`, board],
  ["numbered moves", tour.squares.map((square, at) => `${at + 1}. ${square}`).join(", "), board],
  ["an array", JSON.stringify(tour.squares), board],
  ["a grid", grid, {}],
  ["a spreadsheet's grid", `Tour\n${grid.replace(/^ +/gm, "").replace(/ +/g, ";")}\n;;;\n`, {}],
  ["a grid from 0", grid.replace(/\d+/g, (number) => number - 1), {}],
  ["what tour prints", printed.replaceAll("\n", "\r\n"), {}],
  ["a result's JSON", JSON.stringify({ status: "found", tour }, null, 2), {}],
  ["a position's JSON", formatPosition(tour, "json"), {}],
])("reads %s", (_, text, given) => {
  const [{ holes, closed, ...rest }] = Array.from(readPositions(text, given, {}), withMoves);
  expect({ ...rest, holes: holes.toSorted() }).toEqual({ ...board, moves: tour.squares });
  expect(closed).toBe(text.includes("--closed") || undefined);
});

it.each([
  [`${list}\noops\na1`, "bad-notation", /line 2: "oops"/],
  [grid.replace(" 17 ", " 18 ").replace(/ 17$/m, " 18"), "bad-notation", /move 18 is on both/],
  [grid.slice(0, -8), "bad-notation", /no square has the number/],
  [printed.replace("\na1 ", "\n"), "bad-notation", /differ/],
  [JSON.stringify(tour).slice(0, -20), "bad-notation", /not one JSON value/],
])("refuses a fault, case %#", (text, code, message) => {
  expect(() => [...readPositions(text, board, {})]).toThrow(refusal(code, message));
});

it("checks a printed tour of over 16 MB", async () => {
  const { stdout } = await knightwise("tour --board 1100 --start c7 --end d7");
  expect(stdout.length).toBeGreaterThan(16_000_000);
  expect((await knightwise("check", stdout)).stdout).toBe("An open tour of all 1,210,000 squares, from c7 to d7.\n");
});

it("reads a column of many squares, and names the line of a slip in it", () => {
  const large = findTour({ width: 200 }).tour;
  const column = formatPosition(large, "list").replaceAll(" ", "\r\n");
  const [{ grid, path }] = readPositions(column, { width: 200 }, {});
  expect(indicesIn(path, grid).join()).toBe(large.indices.join());
  expect(() => [...readPositions(`${column}\n?\na1`, { width: 200 }, {})]).toThrow(/line 40001: "\?"/);
});

it("reads JSON past 16 MB, but no PGN", () => {
  const padding = " ".repeat(16_000_000);
  const [{ grid, path }] = readPositions(JSON.stringify(tour).replace(",", `,${padding}`), {}, {});
  expect([...indicesIn(path, grid)]).toEqual([...tour.indices]);
  expect(() => [...readPositions(`${formatPosition(tour, "pgn")}${padding}`, {}, {})]).toThrow(
    refusal("too-large", /only as a move list/),
  );
});
