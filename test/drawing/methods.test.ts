// The worked examples of the manual's Method sections. `vitest run test/drawing/methods -u` draws their figures again.
import { expect, it } from "vitest";
import { toGrid } from "../../src/board/grid.js";
import { element, pathOf, ROOT } from "../../src/drawing/svg/markup.js";
import { shapeOfMove, toMove } from "../../src/drawing/svg/moves.js";
import { drawSheet } from "../../src/drawing/svg/sheet.js";
import { drawSquares } from "../../src/drawing/svg/squares.js";
import { THEMES } from "../../src/drawing/svg/theme.js";
import { edgesAlong } from "../../src/graph/edge-set.js";
import { analyzeSolitaire, countTours, solveDuel, solvePuzzle, verifyTour } from "../../src/index.js";

const theme = THEMES.light;
const PENS = {
  blue: { stroke: theme.blue, "stroke-width": 2 },
  orange: { stroke: theme.orange, "stroke-width": 2 },
  dashed: { stroke: theme.ink, "stroke-width": 3, "stroke-dasharray": "4 6" },
  black: { stroke: theme.ink, "stroke-width": 4 },
};

const split = (path) => path.split(" ");

/** Each pen has paths of legal moves, with commas between them. */
function panel(board, { title, ...drawn }) {
  const canvas = { grid: toGrid(board), theme };
  const lines = Object.entries(drawn).map(([pen, paths]) => {
    const moves = paths.split(", ").flatMap((path) => edgesAlong(split(path)));
    const shapes = moves.map((move) => shapeOfMove(canvas.grid, ...toMove(canvas.grid, move, "move")).data);
    return pathOf(shapes, { ...PENS[pen], "stroke-linecap": "round" });
  });
  const layers = [...drawSquares(canvas), ...lines];
  return drawSheet(canvas, { layers, title, description: title, coordinates: true, key: [], rules: [], pixels: 380 });
}

async function expectFigure(name, board, ...panels) {
  const drawn = panels.map((each) => panel(board, each));
  const [width, height] = /width="(\d+)" height="(\d+)"/.exec(drawn[0]).slice(1).map(Number);
  const placed = drawn.map((svg, at) => svg.replace("<svg", `<svg x="${at * width}"`));
  const size = { width: width * drawn.length, height };
  const figure = element("svg", { ...size, viewBox: `0 0 ${size.width} ${height}`, ...ROOT }, placed);
  await expect(`${figure}\n`).toMatchFileSnapshot(`../../docs/methods/${name}.svg`);
}

it("splices a strip into a move", async () => {
  const board = { width: 12, height: 6 };
  const before = "a1 c2 e1";
  const strip =
    "g2 i1 k2 l4 k6 i5 g6 h4 i6 g5 i4 j2 l1 k3 i2 k1 l3 k5 j3 h2 j1 l2 k4 l6 j5 h6 g4 i3 h1 g3 h5 j6 l5 j4 h3 g1";
  const after = "f3 e5 c6 a5 b3 c1 a2 b4 a6 c5 e6 d4 e2 f4 d3 f2 d1 b2 a4 b6 d5 f6 e4 c3 b5 d6 f5 e3 f1 d2 b1 a3 c4";
  expect(verifyTour(split(`${before} ${strip} ${after}`), board).complete).toBe(true);
  const paths = { blue: `${before}, ${after}`, orange: strip };
  await expectFigure(
    "splice",
    board,
    { title: "A block and a strip", ...paths, dashed: "e1 f3" },
    { title: "One tour", ...paths, black: "e1 g2, g1 f3" },
  );
});

it("merges two cycles", async () => {
  const board = { width: 6, height: 5 };
  const blue = "c3 d1 f2 e4 c5 a4 b2 c4 a5 b3 a1 c2 e1 f3 e5 d3 c1 a2 b4 d5 f4 e2";
  const orange = "d4 f5 e3 f1 d2 b1 a3 b5";
  expect(verifyTour(split(`${blue} ${orange}`), board).closed).toBe(true);
  await expectFigure(
    "merge",
    board,
    { title: "Two cycles", blue, orange, dashed: "e2 c3, b5 d4" },
    { title: "One cycle", blue, orange, black: "e2 d4, b5 c3" },
  );
});

it("joins each left half to each right half", async () => {
  const board = { width: 10, height: 3, closed: true };
  const lefts = ["e2 c3 a2 c1 b3 a1 c2 a3 b1 d2 f1 e3", "e2 c1 a2 c3 b1 a3 c2 a1 b3 d2 f1 e3"];
  const rights = ["e3 g2 i1 j3 h2 j1 i3 h1 j2 h3 f2", "e3 g2 i3 j1 h2 j3 i1 h3 j2 h1 f2"];
  const [left, right] = ["f2 d1 b2 d3 e1 f3", "f3 g1 i2 g3 e2"];
  const tours = lefts.flatMap((a) => rights.map((b) => [a, b, left, right].flatMap((path) => split(path).slice(1))));
  expect(tours.map((tour) => verifyTour(tour, board).closed)).toEqual([true, true, true, true]);
  expect((await countTours(board)).undirected).toBe(16n);
  const panels = ["A left half and a right half", "Two more, of the same groups"].map((title, at) => ({
    title,
    blue: `${lefts[at]}, ${left}`,
    orange: `${rights[at]}, ${right}`,
  }));
  await expectFigure("halves", board, ...panels);
});

it("has a flow with a loop where there is no tour", async () => {
  const board = { width: 5, height: 3 };
  const { bestScore, line } = analyzeSolitaire({ ...board, start: "a1" });
  expect([bestScore, line.length]).toEqual([1, 13]);
  await expectFigure(
    "flow",
    board,
    { title: "A flow on all 15 squares", blue: "a1 b3 d2 b1 a3 c2 e3 d1 b2 d3 e1", orange: "a2 c1 e2 c3 a2" },
    { title: "A path of 14", blue: "a1 b3 d2 b1 a3 c2 e1 d3 b2 d1 c3 a2 c1 e2" },
  );
});

it("has the examples of the duel and of puzzles right", () => {
  const winning = (misere) => solveDuel({ width: 3, start: "a1" }, { misere }).winningMoves;
  expect([winning(false), winning(true)]).toEqual([["c2", "b3"], []]);
  const board = { width: 4, height: 3 };
  expect(solvePuzzle({ ...board, clues: { a1: 1, a2: 12 } }).tour.squares.slice(1, 4)).toEqual(["c2", "a3", "b1"]);
  const { tours } = solvePuzzle({ ...board, clues: { a1: 1 } });
  expect(tours.map(({ squares }) => squares.at(-1)).sort()).toEqual(["a2", "d3"]);
});
