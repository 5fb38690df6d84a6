import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { formatPosition, parseGraph, parsePosition } from "../../src/index.js";
import { refusal } from "../support/cases.js";

const pairs = (text) => text.split(" ").map((pair) => pair.split("-"));
const SQUARE = pairs("1-2 2-3 3-4 4-1 1-3");
const lines = (lineOf) => SQUARE.map(([from, to]) => lineOf(from, to)).join("\n");
const NUMBERED = { vertices: ["1", "2", "3", "4"], edges: SQUARE };
const tsplib = (format, data) =>
  `NAME: x\nTYPE : HCP\nDIMENSION : 4\nEDGE_DATA_FORMAT : ${format}\nEDGE_DATA_SECTION\n${data}\nEOF`;

describe.each([
  ["as it is", (text) => text],
  ["from Windows", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}\r\n`],
  ["double-spaced and indented", (text) => text.replaceAll("\n", "\n\n  ")],
])("a graph %s", (_, vary) => {
  it.each([
    ...[" ", "\t", ",", ";", " , ", "|", " -- ", "-", "   "].map((between) => lines((a, b) => a + between + b)),
    lines((a, b) => `"${a}","${b}"`),
    lines((a, b) => `(${a}, ${b}),`),
    lines((a, b) => `${a} ${b} {}`),
    lines((a, b) => `${a} ${b} # an edge`),
    lines((a, b) => `,${a},${b},,`),
    `# a comment\n% another\n${lines((a, b) => `${a} ${b}`)}`,
    `My graph\n${lines((a, b) => `${a} ${b}`)}\nEOF`,
    `Source,Target\n${lines((a, b) => `${a},${b}`)}`,
    `Doors,,\nid,to,from\n${lines((a, b) => `door ${a}${b},${b},${a}`)}`,
    `node_1\tnode_2\tlabel\n${lines((a, b) => `${a}\t${b}\ta road`)}`,
    JSON.stringify({ edges: SQUARE }, null, 2),
    JSON.stringify(SQUARE),
    JSON.stringify({ status: "found", tour: { graph: { edges: SQUARE }, squares: [] } }),
  ])("is read from %j", (text) => {
    expect(parseGraph(vary(text))).toEqual({ graph: { edges: SQUARE } });
  });

  it.each([
    tsplib("EDGE_LIST", `${lines((a, b) => ` ${a} ${b}`)}\n-1`),
    tsplib("ADJ_LIST", "1 2 -1 2 3 -1\n3 4 -1\n4 1 -1\n1\n3 -1\n-1"),
    `c a comment\np edge 4 5\n${lines((a, b) => `e ${a} ${b}`)}`,
    `4 5\n${lines((a, b) => `${a} ${b}`)}`,
  ])("has all its numbered vertices in %j", (text) => {
    expect(parseGraph(vary(text))).toEqual({ graph: NUMBERED });
  });
});

it.each([
  [
    'Room 1,"Paris, TX"\n"the ""Hub""",Room\u00a01',
    [
      ["Room 1", "Paris, TX"],
      ['the "Hub"', "Room 1"],
    ],
  ],
  [
    "\"New York\" Boston\nBoston 'St Louis'",
    [
      ["New York", "Boston"],
      ["Boston", "St Louis"],
    ],
  ],
  [
    "0,0 0,1\n0,1 1,1",
    [
      ["0,0", "0,1"],
      ["0,1", "1,1"],
    ],
  ],
  [
    "(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}",
    [
      ["(0, 0)", "(0, 1)"],
      ["(0, 1)", "(1, 1)"],
    ],
  ],
  ["u v\nv w", pairs("u-v v-w")],
  [
    "Room #1,Saint-Denis\nA–B,a",
    [
      ["Room #1", "Saint-Denis"],
      ["A–B", "a"],
    ],
  ],
])("keeps the names in %j", (text, edges) => {
  expect(parseGraph(text).graph).toEqual({ edges });
});

it("takes directions from the option, arrows, arcs and Gephi's column", () => {
  const directed = (text) => ({ edges: pairs(text), directed: true });
  expect(parseGraph("A B\nB C", { directed: true }).graph).toEqual(directed("A-B B-C"));
  expect(parseGraph("A -> B\nC <- B\nC -- A").graph).toEqual(directed("A-B B-C C-A A-C"));
  expect(parseGraph("Source,Target,Type\nA,B,Directed\nB,C,Undirected").graph).toEqual(directed("A-B B-C C-B"));
  expect(parseGraph("p sp 2 1\na 2 1 7")).toEqual({
    graph: { vertices: ["1", "2"], ...directed("2-1") },
    weights: [["2", "1", 7]],
  });
});

it("keeps weights, once for each edge", () => {
  const weights = [
    ["A", "B", 3],
    ["B", "C", -2],
  ];
  for (const text of [
    "A B 3\nB C -2\nB A 3\nA A 1",
    "from,to,name,cost\nA,B,x,3\nB,C,y,-2",
    "A B {'weight': 3}\nB C {'weight': -2}",
    JSON.stringify(weights),
  ])
    expect(parseGraph(text).weights).toEqual(weights);
  expect(parseGraph("from;to;weight\nA;B;8.000\nB;C;\nC;D;n/a").weights.map((row) => row[2])).toEqual([NaN, NaN, NaN]);
});

it("keeps the fixed edges and the points of TSPLIB", () => {
  const text = tsplib(
    "EDGE_LIST",
    "1 2\n-1\nFIXED_EDGES :\n1 2\n-1\nDISPLAY_DATA_SECTION\n1 0 0\n2 1 0\n3 1 1\n4 0 1.5",
  );
  expect(parseGraph(text)).toMatchObject({ graph: { at: { 4: [0, 1.5] } }, require: [["1", "2"]] });
});

it.each([
  ["", /no edge/],
  ["source,target", /no edge under/],
  ["Room 1 Room 2", /4 fields/],
  ["New York Boston", /"Boston" is not a weight/],
  ["1 2 3\n2 3", /line 2: this line has 2 fields/],
  ["A,B\nC\nB,C", /line 2: "C" is not an edge/],
  ['A,"B\nB,C\nC,A', /line 1: a quotation mark/],
  ["#1,A\nA,#2\nA,B", /line 1: this could be a comment/],
  ["3 2\n2 1\n1 3", /could be an edge, or the counts/],
  ["A -> B -> C", /more than one edge/],
  [tsplib("EDGE_LIST", "1 5"), /line 6: "5" is not a vertex/],
  [tsplib("EDGE_LIST", "1 2 3"), /ADJ_LIST/],
  [tsplib("EDGE_LIST", "1 2").replace("HCP", "TSP"), /"TSP" is not HCP/],
  ["p edge 4 5\ne 1 2", /promises 5 edges/],
  ['{"width": 5}', /no "edges"/],
])("refuses %j", (text, words) => {
  expect(() => parseGraph(text)).toThrow(refusal("bad-notation", words));
});

describe("a position on a graph", () => {
  const graph = {
    edges: [
      ["Room 1", "Paris, TX"],
      ["Paris, TX", "Saint-Denis"],
      ["Saint-Denis", "b"],
      ["b", "Room 1"],
    ],
  };
  const moves = ["Room 1", "Paris, TX", "Saint-Denis"];

  it.each([
    "Room 1 Paris, TX Saint-Denis",
    '"Room 1","Paris, TX",Saint-Denis',
    "Room 1 -> Paris, TX -> Saint-Denis",
    "# so far\nRoom 1\nParis, TX\nSaint-Denis",
    "['Room 1', 'Paris, TX', 'Saint-Denis']",
  ])("is read from %j", (text) => {
    expect(parsePosition(text, { graph })).toEqual({ graph, moves });
  });

  it("refuses a name that is no vertex, a text with two readings, and another board", () => {
    expect(() => parsePosition("Room 1, B", { graph })).toThrow(refusal("bad-notation", /line 1: "B" is not a vertex/));
    expect(() =>
      parsePosition("1,2,3", {
        graph: {
          edges: [
            [1, 2],
            [2, 3],
            ["1,2", 3],
          ],
        },
      }),
    ).toThrow(/in two ways/);
    expect(() => parsePosition('{"width":5,"moves":[]}', { graph })).toThrow(
      refusal("bad-board", /graph takes the place/),
    );
    expect(() => parsePosition('{"graph":{"edges":[[1,2]]}}', { graph })).toThrow(
      refusal("bad-board", /another graph/),
    );
  });

  it.each(["grid", "fen", "pgn", "diagram"])("cannot be a %s", (form) => {
    expect(() => formatPosition({ graph, moves }, form)).toThrow(refusal("unsupported", /cannot hold a graph/));
  });

  it("reads back as a list and as JSON, whatever its names", () => {
    const unit = fc.constantFrom(..."aB1 ,;-\"'\\#{[>=–\n\uff21");
    const names = fc.uniqueArray(fc.string({ unit, minLength: 1, maxLength: 4 }), { minLength: 2, maxLength: 6 });
    const property = fc.property(names, (moves) => {
      const problem = { graph: { edges: moves.slice(1).map((name, at) => [moves[at], name]) }, moves };
      expect(parsePosition(formatPosition(problem, "list"), { graph: problem.graph })).toEqual(problem);
      expect(parsePosition(formatPosition(problem, "json"))).toEqual(problem);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

it("asks for the graph when rules name its vertices and it is not given", () => {
  expect(() => parsePosition('Rules: --clues "New York"=1,"Boston"=2')).toThrow(/give their graph too/);
});
