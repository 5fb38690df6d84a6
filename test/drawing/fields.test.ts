// Walls, one-way moves, waypoints, magic lines and named graphs in pictures.
import { expect, it } from "vitest";
import { countEveryMove, countEveryStart, findTour, parseGraph, renderPages, renderSvg } from "../../src/index.js";
import { all, layer, numbersOn, rulesIn, squareAt, texts } from "../support/svg.js";

const ZIP = { width: 3, leaper: "wazir", start: "a1", end: "c3", through: ["a1", "a3", "c3"], forbid: [["a1", "a2"]] };

it("draws a wall on the side that two squares share, and on both sides of a joined edge", () => {
  expect(layer(renderSvg(ZIP), "walls")).toContain('d="M0 80h40"');
  const cylinder = { width: 3, leaper: "wazir", surface: "cylinder", forbid: [["a1", "c1"]] };
  expect(layer(renderSvg(cylinder), "walls")).toContain('d="M0 80v40M120 80v40"');
});

it("points each arrowhead at the square that its move leads to", () => {
  const svg = renderSvg({
    width: 5,
    oneWay: [
      ["a1", "b3"],
      ["e5", "c4"],
      ["d1", "e3"],
      ["e3", "d1"],
    ],
  });
  expect(all(layer(svg, "arrowheads"), /M([\d.]+ [\d.]+)/g).map((tip) => squareAt(tip, 5))).toEqual(["b3", "c4"]);
});

it("numbers the waypoints of Zip, and shows no step or piece", () => {
  const svg = renderSvg(ZIP);
  expect(numbersOn(layer(svg, "waypoints"), 3)).toEqual({ a1: 1, a3: 2, c3: 3 });
  expect([layer(svg, "clues"), layer(svg, "knight")]).toEqual([undefined, undefined]);
  expect(rulesIn(svg)).toMatch(/passes the numbers in order.*thick line is a wall/);
});

it("prints Zip with its walls, and its answer as a line", () => {
  const { puzzles, answers } = renderPages([{ puzzle: ZIP, tour: findTour(ZIP).tour }]);
  expect(texts(puzzles[0])).toEqual(expect.arrayContaining(["Zip puzzle", "Puzzle 1: 1 to 3"]));
  for (const page of [puzzles[0], answers[0]]) expect(page).toMatch(/class="walls".*class="waypoints"/s);
  expect([puzzles[0], answers[0]].map((page) => page.includes('class="line"'))).toEqual([false, true]);
});

it("shows the sums to reach, and a tour's own sums", () => {
  const board = { width: 3, leaper: "king", magic: "both" };
  expect(texts(layer(renderSvg(board), "sums"))).toEqual(Array(6).fill("15"));
  const moves = "a1 b1 c1 c2 b2 a2 a3 b3 c3".split(" ");
  expect(texts(layer(renderSvg({ ...board, moves }), "sums"))).toEqual(["(6)", "15", "(24)", "(14)", "15", "(16)"]);
});

const NAMES = ["<script>", "a & b", '"c"', "D"];
const graph = { edges: NAMES.map((name, at) => [name, NAMES[(at + 1) % 4]]), directed: true };
const centresIn = (svg) => all(layer(svg, "vertices"), /M(\d+ \d+)/g).map((point) => point.split(" ").map(Number));

it("lays a graph out at its points, with y upwards, or else on a circle", () => {
  const at = Object.fromEntries(NAMES.map((name, vertex) => [name, [1e-9 * vertex, 1e-9 * (vertex % 2)]]));
  const [first, second, third] = centresIn(renderSvg({ graph: { ...graph, at } }));
  expect([second[0] - first[0] > 40, first[1] - second[1] > 40, third[1]]).toEqual([true, true, first[1]]);
  const [top, right, bottom, left] = centresIn(renderSvg({ graph }));
  expect([top[0], right[1], bottom[1] - top[1]]).toEqual([bottom[0], left[1], right[0] - left[0]]);
});

it("keeps the names of vertices as text in every picture", async () => {
  const { tour } = findTour({ graph, start: NAMES[0] });
  const pictures = [
    renderSvg(tour, { title: "A tour", animate: true }),
    renderSvg({ graph }, { starts: await countEveryStart({ graph }) }),
    renderSvg({ graph }, { moveCounts: await countEveryMove({ graph }) }),
    renderPages([{ puzzle: { graph, start: NAMES[0], require: [graph.edges[0]] }, tour }]).html,
  ];
  for (const svg of pictures) {
    expect(texts(layer(svg, "coordinates"))).toEqual(["&lt;script&gt;", "a &amp; b", "&quot;c&quot;", "D"]);
    expect(svg).not.toMatch(/<script|& |NaN/);
    expect(svg).toContain('class="arrowheads"');
  }
});

it.each([{ width: 6, leaper: "zebra" }, { width: 4 }])(
  "draws a symmetric tour of the torus %j with its symmetry",
  (board) => {
    const { tour } = findTour({ ...board, surface: "torus", closed: true, symmetry: "half-turn" });
    const stubs = [...layer(renderSvg(tour), "line").matchAll(/M(\d+) (\d+)l([-\d.]+) ([-\d.]+)/g)].map((stub) =>
      stub.slice(1).map(Number),
    );
    const turned = stubs.map(([x, y, across, down]) => [
      40 * board.width - x,
      40 * board.width - y,
      0 - across,
      0 - down,
    ]);
    expect(stubs.length).toBeGreaterThan(0);
    expect(turned.map(String).sort()).toEqual(stubs.map(String).sort());
  },
);

it("writes a graph's weights on its edges", () => {
  const { graph, weights } = parseGraph("A,B,3\nB,A,-7\nB,C,12", { directed: true });
  const written = layer(renderSvg({ graph }, { weights }), "weights");
  expect([texts(written), new Set(all(written, /<text (x=.*? y=.*?) /g)).size]).toEqual([["3", "-7", "12"], 3]);
  expect(() => renderSvg({ graph }, { weights: [["A", "C", 1]] })).toThrow(/weighted edge A, C is not/);
  expect(() => renderSvg({ graph }, { weights: [["A", "B", "<b>"]] })).toThrow(/two vertices and a number/);
  expect(() => renderSvg({}, { weights: [["a1", "b3", 1]] })).toThrow(/only on a graph/);
});

it("keeps weights apart where their edges cross", () => {
  const { graph, weights } = parseGraph("A B 4\nA C 7\nA D 6\nB D 2\nD E 9\nE F 8\nB E 5\nF C 3\nC G 2\nG F 4\nG A 5");
  const written = layer(renderSvg({ graph }, { weights }), "weights");
  const places = Array.from(written.matchAll(/<text x="(.*?)" y="(.*?)"/g), ([, x, y]) => [x, y]);
  const gaps = places.flatMap(([x, y], at) => places.slice(0, at).map(([u, v]) => Math.hypot(x - u, y - v)));
  expect([places.length, Math.min(...gaps) > 11]).toEqual([11, true]);
});
