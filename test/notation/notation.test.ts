import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { findTour, formatPosition, KnightwiseError, legalMoves, parsePosition } from "../../src/index.js";
import { boards, forAll, positions } from "../support/arbitraries.js";
import { formText, refusal } from "../support/cases.js";
import { share } from "../support/depth.js";

const { cases } = JSON.parse(formText("expected.json"));
const readable = cases.filter(({ means }) => means);
const sorted = (position) => ({
  ...position,
  pennies: position.pennies?.toSorted(),
  holes: position.holes?.toSorted(),
});
const OPENING = ["g1", "f3", "e5", "c4", "b6"];

const VARIANTS = {
  "as it is": (text) => text,
  "with a byte-order mark and CRLF": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  "with CR alone": (text) => text.replaceAll("\n", "\r"),
  "with blank lines": (text) => `\n \n${text.replaceAll("\n", "\n\n")}`,
  "in capitals": (text) => text.toUpperCase(),
  "in small letters": (text) => text.toLowerCase(),
  "with no-break spaces": (text) => text.replaceAll(" ", "\u00a0"),
  ...Object.fromEntries(
    [
      "My best game, 25 December 2026",
      "Tour 3, 8x8, from a1 to h8",
      "2026 club final",
      "# Rösselsprung",
      "Ход конём",
    ].map((title) => [`under "${title}"`, (text) => `${title}\n${text}`]),
  ),
  ...Object.fromEntries(
    ["\t", ",", ";", "|", " , "].map((separator) => [
      `with ${JSON.stringify(separator)} between cells`,
      (text) => (/[|│,]/.test(text) ? text : text.replace(/(?<=\S) +/g, separator)),
    ]),
  ),
};

describe("parsePosition", () => {
  describe.each(Object.entries(VARIANTS))("%s", (_, vary) => {
    it("reads every form", () => {
      for (const { file, board, means } of readable) {
        expect(sorted(parsePosition(vary(formText(file)), board)), file).toEqual(
          sorted({ ...means, holes: board?.holes }),
        );
      }
    });

    it("refuses the bad ones, with the cause", () => {
      for (const { file, refused } of cases.filter(({ refused }) => refused)) {
        expect(() => parsePosition(vary(formText(file))), file).toThrow(refused);
      }
    });
  });

  it.each([
    '["g1", "f3", "e5", "c4", "b6"]',
    "['g1', 'f3',\n 'e5', 'c4', 'b6']",
    "move,square\n1,g1\n2,f3\n3,e5\n4,c4\n5,b6",
    "1) g1\n2) f3\n3) e5\n4) c4\n5) b6",
    "g1 -> f3, f3 -> e5, e5 -> c4, c4 -> b6",
    "g1-f3-\ne5-c4-b6",
    "g1f3e5c4b6",
    "1. Ng1 -- 2. Nf3! 2... Ne5 3. Nc4 Nb6 *",
    "Tour from g1\ng1 f3 e5 c4 b6",
    '{"moves": ["g1", "f3", "e5", "c4", "b6"]}',
    '[Event "A; b"]\n[FEN "8/8/8/8/8/8/8/6n1 b - - 0 1"]\n1... Nf3 {not h3\n(or e2)} 2. -- Ne5 $1 (2... Nd4 (2... Nh4)) ; then d3 too\n3. Z0 Nc4 4. -- Nb6 1-0',
  ])("reads %j", (text) => {
    expect(parsePosition(text)).toEqual({ width: 8, height: 8, moves: OPENING });
  });

  it.each([
    "3 0 0 0\n0 0 2 0\n1 4 0 0",
    "3,,,\n,,2,\n1,4,,",
    "| 3 |   |   |   |\n|   |   | 2 |   |\n| 1 | 4 |   |   |",
    "3 - - -\n- - 2 -\n1 4 - -",
    "  a b c d\n3 3 . . .\n2 . . 2 .\n1 1 4 . .",
    "[[ 2 -1 -1 -1]\n [-1 -1  1 -1]\n [ 0  3 -1 -1]]",
    "[\n[3,null,null,null],\n[null,null,2,null],\n[1,4,null,null]\n]",
  ])("reads the unfinished grid %j", (text) => {
    expect(parsePosition(text)).toEqual({ width: 4, height: 3, moves: ["a1", "c2", "a3", "b1"] });
  });

  it("keeps a spreadsheet's empty ranks, whatever its separator", () => {
    for (const separator of ["\t", ",", ";"]) {
      const text = ",,,\n,,2,\n1,,,\n,,,".replaceAll(",", separator);
      expect(parsePosition(text)).toEqual({ width: 4, height: 4, moves: ["a2", "c3"] });
    }
    expect(parsePosition("\t\n. . 2\n \t\n1 . .").height).toBe(2);
  });

  it.each([
    "|a|b|c|d|\n|-|-|-|-|\n|3|6|11|8|\n|12|9|2|5|\n|1|4|7|10|",
    "| 3 | 6 | 11 | 8 |\n| - | - | :-: | - |\n| 12 | 9 | 2 | 5 |\n| 1 | 4 | 7 | 10 |",
    "array([[ 3,  6, 11,  8],\n       [12,  9,  2,  5],\n       [ 1,  4,  7, 10]])",
    ",0,1,2,3\n0,3,6,11,8\n1,12,9,2,5\n2,1,4,7,10",
    "0,1,2,3\n3,6,11,8\n12,9,2,5\n1,4,7,10",
    "    0  1   2   3\n0   3  6  11   8\n1  12  9   2   5\n2   1  4   7  10",
    "3.0,6.0,11.0,8.0\n12.0,9.0,2.0,5.0\n1.0,4.0,7.0,10.0",
    "```text\n3 6 11 8\n12 9 2 5\n1 4 7 10\n```",
  ])("reads the grid %j", (text) => {
    expect(parsePosition(text)).toEqual(parsePosition(formText("grid.json")));
  });

  it("reads past a spreadsheet's padding", () => {
    expect(parsePosition("Tour,,,,,\n,,,,,\n,3,6,11,8,\n,12,9,2,5,\n,1,4,7,10,\n,,,,,")).toEqual(
      parsePosition(formText("grid.json")),
    );
  });

  it.each([
    ["", /no position/],
    ["hello there", /line 1: "hello" is not a square/],
    ["g1 f3 oops e5\nc4 b6", /line 1: "oops"/],
    ["g1 f3\n\ne5 c 4", /line 3: "c"/],
    ["g1 f3 5 e5", /"5" is not a square/],
    ["g1 f3 ... e5", /"..." stands between two moves/],
    ["g1 f3 f3 e5", /f3 to f3 is not a knight move/],
    ["g1f3 e5c4", /does not start on f3/],
    ["Start: g1\nf3 e5", /line 1: this could be a title/],
    ["Moves g1 f3\ne5 c4", /line 1: this could be a title/],
    ["Tour: g1 f3 e5\nc5 b7", /e5 to c5 is not a knight move/],
    ["Start: g1\nf4 e6", /line 1: this could be a title/],
    ["|a|b|c|\n|-|-|-|\n|-|-|2|\n|1|-|-|", /line 2: this could be a rule/],
    ["g1 Bf3", /bf3 is off the 8x8 board/],
    ["a1 b3 a1", /already visited/],
    ["g1 f3 e5 \ufffd c4", /UTF-8/],
    ["3 6 11 8\n12 9 2\n1 4 7 10", /line 2: this row has 3 squares/],
    ["3 6 11 8\n12 9 2 5\n1 4 7 l0", /line 3: "l0"/],
    ["3 6 11 8\n12 9 2 5\n1 4 7 7", /move 7 is on both/],
    ["3 6 11 8\n12 9 2 5\n1 4 7 13", /no square has the number 10/],
    ["[[2,5,10,7],[11,8,1,4]", /brackets/],
    ["[[7,6],[5,5],[3,4]]", /number pairs/],
    ["8/8/1N5/8", /rank 2 has 7 squares/],
    ["8/8/1N5N/8", /knights on both/],
    ["8/8/1N5K/8", /"K" is not a knight/],
    ["8/8/1p6/8", /no knight/],
    ["8/8/1N6/8\n8/8/8/N7", /line 2/],
    ['[FEN "8/8/8/6N1"]\n1. Nf3 { oops', /line 2: a comment/],
    ['[FEN "8/8/8/6N1"]\n1. Nf3 *\n[Event "Next"]', /line 3.*one game/],
    [formText("diagram-dark.txt").replace("5+-+-]", "5+-+]"), /line 5: .* light square d5/],
    [formText("diagram-dark.txt").replace(/^1.*\n/m, ""), /7 of its 8 ranks/],
    ['{"moves": ', /JSON/],
  ])("refuses %j", (text, message) => {
    expect(() => parsePosition(text)).toThrow(
      expect.objectContaining({ name: "KnightwiseError", message: expect.stringMatching(message) }),
    );
  });

  it("refuses a board that the text contradicts, and a square that is ambiguous on it", () => {
    expect(() => parsePosition(formText("grid.json"), { width: 8 })).toThrow(
      refusal("bad-board", /4x3 board, but 8x8/),
    );
    expect(() => parsePosition("Cc4", { width: 100 })).toThrow(refusal("bad-notation", /cc4 or a knight on c4/));
    expect(parsePosition("cc4", { width: 100 }).moves).toEqual(["cc4"]);
  });

  it("refuses a text or a board past its limit", () => {
    expect(() => parsePosition(" ".repeat(16_000_001))).toThrow(refusal("too-large", /16 million/));
    expect(() => parsePosition("999999999/999999999")).toThrow(refusal("too-large"));
  });

  /** A damaged text either is a legal position or gets the library's own error. */
  function expectPositionOrRefusal(text) {
    let position = {};
    try {
      position = parsePosition(text);
    } catch (error) {
      expect(error).toBeInstanceOf(KnightwiseError);
      return;
    }
    expect(legalMoves(position)).toBeInstanceOf(Array);
  }

  it("survives damaged text", () => {
    const texts = [...cases.map(({ file }) => formText(file)), JSON.stringify(findTour({ width: 5 }))];
    const insert = fc.oneof(
      fc.string({ maxLength: 3 }),
      fc.string({ unit: "binary", maxLength: 2 }),
      fc.constantFrom("\n", "null", "0", "[", "{"),
    );
    const edits = fc.array(fc.tuple(fc.noBias(fc.nat(999)), fc.nat(6), insert), { maxLength: 4 });
    return forAll(fc.tuple(fc.constantFrom(...texts), edits), 10_000, ([text, changes]) => {
      for (const [at, cut, added] of changes)
        text = text.slice(0, at % text.length) + added + text.slice((at % text.length) + cut);
      expectPositionOrRefusal(text);
    });
  });

  // A reader that took quadratic time would need minutes for each of these.
  it.each([
    "a",
    "1",
    " ",
    "-",
    "+-",
    "(",
    "[",
    "{",
    "1 ",
    "a1",
    "\n1",
    ".",
    "/",
    "p",
    '"',
    ";abc",
    "\\",
    ",",
    "|",
    "-- ",
    "\t",
    "\t\n",
    "a1-b3 ",
    "&\\\\",
    "\\begin{",
    "] ",
    "1\n---\n",
  ])("survives a long run of %j", (piece) => {
    const run = piece.repeat(share(200_000) / piece.length);
    for (const opening of [
      "",
      "g1 ",
      "(1",
      "1. ",
      "1 2\n",
      "a b\n",
      "8/",
      '[FEN "N7/8"]\n',
      '[Event "',
      "XABCDEFGHY\n8",
      "Title\n",
      "a1\nRules: --leaper ",
      "a1\nRules: --link ",
      "1 & 2 \\\\\n",
    ]) {
      expectPositionOrRefusal(`${opening}${run}?\n1`);
    }
  });
});

describe("formatPosition", () => {
  const standing = ({ moves = [], knight = moves.at(-1), pennies = moves.slice(0, -1), width, height, holes = [] }) =>
    sorted({ width, height, holes, knight, pennies });

  it.each([
    ["list", { moves: OPENING }, "list-plain.txt"],
    ["diagram", { moves: OPENING }, "diagram-dark.txt"],
    ["fen", { knight: "b6" }, "fen-lone.txt"],
    ["grid", parsePosition(formText("grid.json")), "grid-from1.txt"],
  ])("writes a %s as people do", (form, position, file) => {
    expect(`${formatPosition(position, form)}\n`).toBe(formText(file));
  });

  it("begins a PGN with the standard's seven tags", () => {
    const roster = ['Event "?"', 'Site "?"', 'Date "????.??.??"', 'Round "?"', 'White "?"', 'Black "?"', 'Result "*"'];
    const tags = roster.map((tag) => `[${tag}]\n`).join("");
    expect(`${formatPosition({ moves: OPENING }, "pgn")}\n`).toBe(tags + formText("pgn-null-moves.pgn"));
  });

  it("refuses more squares than a string holds, before it looks at them", () => {
    const half = new Array(10_000_001);
    for (const subject of [{ indices: new Uint8Array(20_000_001) }, { holes: half, moves: half }, { links: half }])
      expect(() => formatPosition({ width: 10_000, ...subject }, "json")).toThrow(refusal("too-large", /20 million/));
    expect(formatPosition({ width: 30_000_000, height: 1 }, "fen")).toBe("30000000 w - - 0 1");
  });

  it.each(["list", "pgn", "grid", "fen", "diagram", "json"])("writes a %s that reads back the same", (form) => {
    const strips = fc.constantFrom(
      { width: 1, height: 1 },
      { width: 7, height: 1 },
      { width: 1, height: 4 },
      { width: 2, height: 5 },
      { width: 26, height: 12 },
    );
    const anyBoard = form === "diagram" ? fc.constant({ width: 8, height: 8 }) : fc.oneof(boards(40, 12), strips);
    return forAll(positions(anyBoard, 30), 400, (position) => {
      const unordered = position.pennies?.length > 0;
      if ((form === "grid" && unordered) || (form === "list" && (unordered || position.moves?.length === 0))) {
        expect(() => formatPosition(position, form)).toThrow(refusal("bad-position", /cannot hold/));
        return;
      }
      const read = parsePosition(formatPosition(position, form), form === "list" ? position : undefined);
      expect(standing(read)).toEqual(standing(position));
      if (position.moves && form !== "fen" && form !== "diagram") expect(read.moves).toEqual(position.moves);
    });
  });

  it("writes files that look like a knight's letter", () => {
    const position = { width: 400, height: 4, moves: ["na1", "nc2", "ne1"] };
    for (const form of ["list", "pgn", "grid"])
      expect(parsePosition(formatPosition(position, form), position)).toEqual(position);
  });

  it("writes a tour", () => {
    const { tour } = findTour({ width: 3, holes: ["b2"] });
    expect(parsePosition(formatPosition(tour, "grid"))).toEqual({
      width: 3,
      height: 3,
      holes: ["b2"],
      moves: tour.squares,
    });
  });

  it("refuses an unknown form, and a diagram of another board", () => {
    expect(() => formatPosition({}, "svg")).toThrow(refusal("bad-option", /list, pgn, grid/));
    expect(() => formatPosition({ width: 6 }, "diagram")).toThrow(refusal("bad-position", /8x8/));
  });
});
