import { describe, expect, it } from "vitest";
import { findTour, formatPosition, parsePosition } from "../../src/index.js";
import { formatAddress, parseAddress } from "../../src/playground/address.js";
import { readPasted, readTyped, viewFor, withProblem } from "../../src/playground/paste.js";
import { checkScene, FIRST_SCENE } from "../../src/playground/scene.js";
import { formText, refusal } from "../support/cases.js";

describe("the address", () => {
  it.each([
    {},
    { view: "duel", width: 30, height: 5, moves: ["ab1", "z2"], side: "second", misere: true },
    { view: "solitaire", holes: ["a1", "h8"], pennies: ["c3"], moves: ["e4"], blindfold: true },
    { end: "h1", closed: true, seed: -7 },
    { leaper: "camel", surface: "klein", links: [["a1", "h8"]], symmetry: "mirror", random: 0, step: 3, numbers: true },
    {
      leaper: [
        [0, 3],
        [1, 2],
      ],
      require: [
        ["a1", "b3"],
        ["a1", "a4"],
      ],
      forbid: [["c3", "e4"]],
      show: "starts",
    },
    { oneWay: [["a1", "b3"]], through: ["h8", "c2"], magic: "both", target: "uncrossed", zip: true },
    { view: "graph", edges: "Room 1,A+B & 5%\nA+B & 5%,#É", from: "Room 1", to: "#É", directed: true },
    { leaper: [], scores: true, winning: true, pairing: true },
    { view: "puzzle", clues: { a1: 1, c3: 12 }, entries: { b3: 2 }, number: 3, difficulty: "hard" },
  ])("holds a whole scene (%#)", (changes) => {
    const scene = { ...FIRST_SCENE, ...changes };
    expect(parseAddress(formatAddress(scene))).toEqual(scene);
  });

  it("may be typed loosely", () => {
    expect(parseAddress("#View=Duel&board=5%C3%976&moves=A1,%20B3;&holes=c3&holes=C3+e5&misere&closed=0&")).toEqual(
      parseAddress("#view=duel&board=5x6&moves=a1+b3&holes=c3+e5&misere=1"),
    );
    expect(parseAddress("#board=6&start=c3")).toMatchObject({ width: 6, height: 6, moves: ["c3"] });
  });

  it.each([
    ["view=chess", "bad-option", /explore, puzzle, solitaire, duel, graph or race/],
    ["move=a1", "bad-option", /"move" is not one of/],
    ["board=8by8", "bad-option", /like 8x8/],
    ["seed=1.5", "bad-option", /an integer/],
    ["closed=no", "bad-option", /1 or 0/],
    ["start=a1&moves=b3", "bad-option", /start or moves/],
    ["clues=a1:1+a1:2", "bad-option", /each square once/],
    ["require=a1", "bad-option", /such as a1-b3/],
    ["leaper=bishop", "bad-board", /camel/],
    ["board=0", "bad-board", /positive/],
    ["board=3x201", "too-large", /up to 200/],
    ["moves=a1+a2", "illegal-move", /a1 to a2/],
    ["pennies=h8&moves=a1+a2", "illegal-move", /a1 to a2/],
    ["pennies=a1", "bad-position", /need a knight/],
    ["end=i9", "bad-square", /i9 is off/],
    ["end=a1&holes=a1", "bad-square", /a1 is a hole/],
  ])("refuses #%s", (fields, code, message) => {
    expect(() => checkScene(parseAddress(`#${fields}`))).toThrow(refusal(code, message));
  });
});

describe("a paste", () => {
  const read = (text, board) => readPasted(text, board).problem;
  const inView = { width: 6, height: 5, holes: ["f5"] };

  it("of bare moves is played on the board in view", () => {
    expect(read("1. Na1 2. Nb3", inView)).toEqual({ ...inView, moves: ["a1", "b3"] });
    expect(() => read("g1 f3", inView)).toThrow(refusal("illegal-move", /6x5/));
  });

  it.each(["pgn", "grid", "fen", "json"])("of %s brings its own board, even of the same size", (form) => {
    for (const subject of [findTour().tour, { width: 6, height: 5, holes: ["a5"], moves: ["a1", "b3"] }]) {
      const text = formatPosition(subject, form);
      expect(read(text, inView)).toEqual(parsePosition(text));
    }
  });

  it("of JSON brings its own piece, and a grid is read for the piece in view", () => {
    const king = { ...inView, leaper: "king" };
    expect(read('{"width":4,"leaper":"wazir","surface":"torus"}', king)).toMatchObject({ leaper: "wazir" });
    expect(read('{"width":4}', king)).toEqual({ width: 4, height: 4 });
    expect(read("1 2\n4 3", king)).toMatchObject({ width: 2, leaper: "king", moves: ["a2", "b2", "b1", "a1"] });
  });

  it("of JSON keeps its symmetry", () => {
    const problem = { width: 6, height: 6, closed: true, symmetry: "half-turn" };
    expect(read(JSON.stringify(problem), inView)).toEqual(problem);
  });

  it("is read for the piece that its moves fit, as Zip, or as a graph", () => {
    expect(readPasted("1 2\n4 3", {})).toMatchObject({ problem: { leaper: "wazir" }, notice: /wazir/ });
    expect(read("2 . 3\n. . .\n1 . .", {})).toMatchObject({ leaper: "wazir", through: ["a1", "a3", "c3"] });
    for (const edges of ["Hall,Study\nStudy,Attic", "5 7\n5 4\n7 1\n1 4", '{"edges":[[1,2]]}'])
      expect(readPasted(edges, {})).toEqual({ edges });
    for (const text of ["a1 b3\nb3 b4", "hello there"]) expect(() => readPasted(text, {})).toThrow();
  });

  it("opens where none of it is ignored", () => {
    const problems = [{ clues: { a1: 3 } }, { end: "a1" }, { forbid: [["a1", "b3"]] }, { moves: ["a1"] }];
    expect(problems.map((problem) => viewFor(problem, "duel"))).toEqual(["puzzle", "explore", "duel", "duel"]);
    const scene = withProblem({ ...FIRST_SCENE, holes: ["h8"] }, read('{"width":5,"start":"C3","end":"A1"}', {}));
    expect(formatAddress(scene)).toBe("#view=explore&board=5x5&moves=c3&end=a1");
  });

  const { cases } = JSON.parse(formText("expected.json"));
  it.each(cases.filter(({ means }) => means))("reads $file as the library does", ({ file, board }) => {
    expect(read(formText(file), board ?? {})).toEqual(parsePosition(formText(file), board));
  });
});

describe("a typed move", () => {
  it.each(["f3", " F3 ", "Nf3", "nf3", "♘f3", "Sf3", "Nf3+", "2. Nf3"])("may be %s", (text) => {
    expect(readTyped(text, FIRST_SCENE)).toEqual({ square: "f3" });
  });

  it("may name the square that it leaves, another piece, or a file past z", () => {
    for (const text of ["Ng1-f3", "g1f3"]) expect(readTyped(text, FIRST_SCENE)).toEqual({ from: "g1", square: "f3" });
    expect(readTyped("Kf3", { ...FIRST_SCENE, leaper: "king" })).toEqual({ square: "f3" });
    expect(readTyped("cc4", { ...FIRST_SCENE, width: 100 })).toEqual({ square: "cc4" });
  });

  it.each([
    ["Ni9", "illegal-move", /^i9 is off the 8x8/],
    ["Nxe4", "bad-notation", /nothing is captured/],
    ["hello", "bad-notation", /such as f3/],
    ["a1 b3 c5", "bad-notation", /one square or move/],
  ])("may not be %s", (text, code, message) => {
    expect(() => readTyped(text, FIRST_SCENE)).toThrow(refusal(code, message));
  });
});
