// Texts of the kinds that people publish.
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { findTour, formatPosition, parsePosition, verifyTour } from "../../src/index.js";
import { readPositions, withMoves } from "../../src/notation/parse.js";
import { refusal } from "../support/cases.js";
import { knightwise } from "../support/cli.js";

const textOf = (file) => readFileSync(new URL(`../field/${file}`, import.meta.url), "utf8");
const { cases } = JSON.parse(textOf("expected.json"));

/** A start, moves and clues all say when squares are visited. */
const meaning = ({ start, moves = start ? [start] : [], clues, holes = [], ...rest }) => ({
  ...rest,
  holes: holes.toSorted(),
  clues: clues ?? Object.fromEntries(moves.map((square, at) => [square, at + 1])),
});
const flagIn = (command, flag) => new RegExp(`--${flag} (\\S+)`).exec(command)?.[1];
const all = (text, board = {}) => Array.from(readPositions(text, board, {}), withMoves);

describe.each([
  ["as it is", (text) => text],
  ["from Windows", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["double-spaced", (text) => text.replaceAll("\n", "\n\n")],
  ["indented", (text) => text.replace(/^(?=.)/gm, "    ")],
  ["between words", (text) => `Run 7 of 12, on 2026-12-25\n\n${text}\nElapsed: 0.25 s\nEnd\n`],
])("%s", (_, vary) => {
  it.each(cases.filter(({ command }) => !command.includes("--graph")))("$file", ({ file, command, means, refused }) => {
    const board = { leaper: flagIn(command, "leaper"), width: command.includes("--board 5x5") ? 5 : undefined };
    const options = { holeSign: flagIn(command, "hole-sign"), numbers: flagIn(command, "numbers") };
    const read = () => parsePosition(vary(textOf(file)), board, options);
    if (refused) expect(read).toThrow(refusal("bad-notation", refused));
    else if (file === "dots-are-holes.txt")
      expect(read).toThrow(refusal("bad-notation", /"\." meant a hole.*--hole-sign/));
    else if (means) expect(meaning(read())).toEqual(meaning({ height: means.width, ...means }));
    else expect(all(vary(textOf(file)), board).map(({ moves }) => moves.length)).toEqual([25, 25, 25]);
  });
});

it.each(cases)("gives the expected answer for $file on the command line", async (expected) => {
  const { file, command, means, directed, refused = expected.orRefused, passes } = expected;
  const source = command.endsWith("--graph") ? `test/field/${file}` : `--file test/field/${file}`;
  const { status, stdout, stderr } = await knightwise(`${command} ${source} --json`);
  if (refused && status !== 0) expect([status, stderr]).toEqual([2, expect.stringContaining(refused)]);
  else if (directed) expect(JSON.parse(stdout).directed).toBe(directed);
  else if (passes) expect(status).toBe(0);
  else {
    const { squares } = JSON.parse(stdout).tour;
    expect(verifyTour(squares, means)).toMatchObject({ complete: true, ...(means.closed && { closed: true }) });
  }
});

const TOUR = "3 6 11 8\n12 9 2 5\n1 4 7 10";
const rowsWith = (between) => TOUR.replaceAll(" ", between).split("\n");
const TEX = rowsWith(" & ");
const boxed = (rule, linesOf) => [rule, ...rowsWith("|").flatMap((row) => [...linesOf(`|${row}|`), rule])].join("\n");

it.each([
  String.raw`$M = \begin{pmatrix} ${TEX.join(" \\\\ ")} \end{pmatrix}$.`,
  `\\[\n\\left[\\begin{array}{rrrr}\n${TEX.join("\\\\\n")}\n\\end{array}\\right]\n\\]`,
  `\\begin{table}[h]\n\\centering\n\\begin{tabular}{|*{4}{p{1cm}|}}\n\\hline\n${TEX.join(" \\\\\n\\hline\n")} \\\\\n\\hline\n\\end{tabular}\n\\caption{A tour}\n\\end{table}`,
  `\\begin{tabular}{|c|c|c|c|} \\hline % the board\n${TEX.map((row) => `${row} \\\\[2pt] \\hline`).join("\n")}\n\\end{tabular}`,
  `\\begin{tabular}{c|cccc}\n\\toprule\n & a & b & c & d \\\\\n\\midrule\n${TEX.map((row, at) => `${3 - at} & ${row} \\\\`).join("\n")}\n\\bottomrule\n\\end{tabular}`,
  `\\begin{matrix}${TEX.join("\\\\").replace("12", "\\textbf{12}").replace("9", "$9$").replace("5", "\\color{red}{5}")}\\end{matrix}`,
  TEX.join(" \\\\\n"),
  ...["  # 3 rows", " // 12", " /* top first */", " % 12 moves", "# 4x3", " -- the tour"].map(
    (comment) =>
      `[${comment.includes("//") ? " // rows" : ""}\n${rowsWith(", ")
        .map((row) => `[${row}],${comment}`)
        .join("\n")}\n]${comment}`,
  ),
  `board = [  # 4x3, top first\n${rowsWith(", ")
    .map((row) => `[${row}],`)
    .join("\n")}\n]`,
  `${TOUR}  # 4x3 board`,
  boxed("+---+", (row) => ["| | | | |", row]),
  boxed("├───┼───┤", (row) => [row, "| | | | |", "| | | | |"]).replaceAll("|", "│"),
  boxed("|____|____|", (row) => ["| | | | |", row]),
  rowsWith(" | ")
    .map((row) => `  |  |  |  \n${row}\n  |  |  |  `)
    .join("\n--+--+--+--\n"),
  TOUR.replace("12", "E").replace("\n1 ", "\nS "),
  TOUR.replace("12", "end"),
])("reads the grid %j", (text) => {
  expect(parsePosition(text)).toMatchObject(parsePosition(TOUR));
});

it("reads blanks and holes in a table, and in tall cells", () => {
  const means = { width: 3, height: 3, holes: ["b2"], moves: ["a1"] };
  expect(parsePosition("& & \\\\\n & \\blacksquare & \\\\\n1 & &")).toEqual(means);
  const tall = ["| | | |\n| | | |", "| |##| |\n| |##| |", "| | | |\n|1| | |"].join("\n+--+--+--+\n");
  expect(parsePosition(tall)).toEqual(means);
  expect(() => parsePosition("0 & 0 & 0 \\\\\n0 & \\cellcolor{black} & 0 \\\\\n1 & 0 & 0")).toThrow(/cellcolor/);
});

it("does not take the bands of a box for tall cells, or for several boards", () => {
  const text = [". . .\n. . .\n. . .", ". . .\n. . .\n1 . .", ". . .\n. . .\n. . ."].join("\n-----\n");
  expect(parsePosition(text)).toEqual({ width: 3, height: 9, moves: ["a4"] });
});

it.each(["S . .\n. . .\n. E .", "S..\n...\n.G.", "start,0,0\n0,0,0\n0,finish,0", "1 ? ?\n? ? ?\n? F ?"])(
  "reads the ends of %j",
  (text) => {
    expect(parsePosition(text)).toEqual({ width: 3, height: 3, moves: ["a3"], end: "b1" });
  },
);

it("still reads e, f and g as files, and refuses two ends", () => {
  expect(parsePosition("1.e4-f6-g8").moves).toEqual(["e4", "f6", "g8"]);
  expect(() => parsePosition("S . E\n. . .\n. E .")).toThrow(/the end is on both c3 and b1/);
});

describe("flat lists", () => {
  const { tour } = findTour({ width: 5 });
  const grid = formatPosition(tour, "grid");
  const cells = grid.trim().split(/\s+/);
  const means = { width: 5, height: 5, moves: tour.squares };

  it.each([
    cells.join(" "),
    cells.join("\n"),
    JSON.stringify(cells.map(Number), null, 2),
    `board = [${cells.join(", ")}]  # 5x5`,
    `[${cells.slice(0, 18).join(" ")}\n ${cells.slice(18).join(" ")}]`,
  ])("reads %j as a square", (text) => {
    expect(parsePosition(text)).toEqual(means);
    expect(parsePosition(text, { width: 5 })).toEqual(means);
  });

  it("needs the size of any other board, and keeps a strip that is toured", () => {
    const flat = TOUR.replaceAll("\n", " ");
    expect(parsePosition(flat, { width: 4, height: 3 })).toEqual(parsePosition(TOUR));
    expect(() => parsePosition(flat)).toThrow(refusal("bad-notation", /12 squares.*--board/));
    expect(() => parsePosition("1 0 0 0 0 0 0 0 0", { leaper: "king" })).toThrow(refusal("bad-notation", /--board/));
    expect(parsePosition("1 2 3 4 5 6 7 8 9", { leaper: "wazir" }).height).toBe(1);
  });

  it.each(["---", "==========", "* * *", "#####", "- - - - -", "~~", "", "Next tour:"])(
    "tells tours apart at %j",
    (rule) => {
      for (const text of [cells.join(" "), grid, `+--+\n${grid.replaceAll("\n", "\n+--+\n")}\n+--+`])
        expect(all([text, text, text].join(`\n${rule}\n`))).toEqual([means, means, means]);
      const list = tour.squares.join(" ");
      expect(all([list, list, list].join(`\n${rule}\n`), { width: 5 })).toEqual([means, means, means]);
    },
  );
});

describe("last digits", () => {
  const shortened = (tour, first) =>
    formatPosition(tour, "grid").replace(/\d+/g, (step) => String((step - 1 + first) % 100).padStart(2, "0"));

  it.each([
    [{ width: 12 }, 0],
    [{ width: 11, holes: ["a1"] }, 1],
    [{ width: 10, start: "a1", end: "j1" }, 1],
    [{ width: 10, closed: true }, 0],
  ])("restores those of %j, counted from %i", (problem, first) => {
    const { tour } = findTour(problem);
    expect(parsePosition(shortened(tour, first)).moves).toEqual(tour.squares);
  });

  it("refuses them where the moves allow two readings, or none", () => {
    const { tour } = findTour({ width: 20, height: 10, closed: true });
    expect(() => parsePosition(shortened(tour, 1))).toThrow(refusal("bad-notation", /hundreds/));
    expect(() => parsePosition(textOf("last-two-digits.txt").replace("53 50", "50 53"))).toThrow(/hundreds/);
  });
});

it("keeps mixed fillers, unless the last number shows that one is a hole", () => {
  const king = { leaper: "king" };
  expect(parsePosition("1 . _\n. - .\n_ . 9", king).holes).toBeUndefined();
  expect(() => parsePosition("1 . _\n. . .\n. . 8", king)).toThrow(/"_" meant a hole.*--hole-sign/);
  expect(parsePosition("1 . _\n. . .\n. . 8", king, { holeSign: "#" }).holes).toBeUndefined();
  expect(parsePosition("1 .. .\n.. .. ..\n.. .. 8", king, { holeSign: "." }).holes).toEqual(["c3"]);
  expect(parsePosition("1 2 .\n4 3 ..", king, { holeSign: "." }).holes).toEqual(["c2", "c1"]);
});

it("takes a king's numbers that run along an edge for moves, and repeated ones for labels", () => {
  const king = { leaper: "king" };
  expect(parsePosition("1 2 3\n. . .\n. . 9", king)).toMatchObject({ height: 3, clues: { a3: 1, c1: 9 } });
  expect(parsePosition("1 . .\n2 . .\n3 . 9", king)).toMatchObject({ width: 3, clues: { a3: 1, c1: 9 } });
  expect(parsePosition("1 2 3\n1 . .\n. . 6", king)).toMatchObject({ height: 2, clues: { a2: 1, c1: 6 } });
});

it.each([
  ["a1 b2 b3 c3", "illegal-move", "king"],
  ["1 2 3\n6 5 4\n7 8 9", "illegal-move", "wazir"],
  ["a1 c4 e7", "illegal-move", "zebra"],
  ["1 2 .\n. 3 .\n. 9 .", "bad-notation", "king"],
])("names the piece that %j fits", (text, code, piece) => {
  expect(() => parsePosition(text)).toThrow(refusal(code, `--leaper ${piece}`));
  expect(parsePosition(text, { leaper: piece }).leaper).toBe(piece);
});

it("leaves a knight's puzzle with a slip in it for the solver to explain", () => {
  expect(parsePosition("1 2 .\n. . 8\n. 9 .", { leaper: "knight" }).clues).toMatchObject({ a3: 1 });
  expect(parsePosition("1 2 .\n. . .\n. 9 .").clues).toMatchObject({ a3: 1 });
});

it.each([
  [{ width: 1000, height: 3 }, 3000],
  [{ width: 1001, height: 4 }, 700],
  [{ width: 3, height: 1000 }, 2000],
  [{ width: 1000, height: 1000 }, 0],
])("reads back a FEN and a PGN of %j", (size, length) => {
  const moves = findTour(size).tour.squares.slice(0, length);
  const fen = formatPosition({ ...size, moves }, "fen");
  for (const text of [fen, `FEN: ${fen}`, fen.split(" ")[0]])
    expect(formatPosition(parsePosition(text), "fen")).toBe(fen);
  expect(formatPosition(parsePosition(formatPosition(parsePosition(fen), "pgn")), "fen")).toBe(fen);
  expect(parsePosition(formatPosition({ ...size, moves }, "pgn")).moves).toEqual(moves);
});
