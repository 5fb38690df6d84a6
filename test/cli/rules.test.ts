// Named graphs, one-way moves, waypoints and magic lines on the command line.
import { describe, expect, it } from "vitest";
import { countTours, enumerateTours, findTour, verifyTour } from "../../src/index.js";
import { knightwise } from "../support/cli.js";
import { scratchFile } from "../support/processes.js";

const NAMES = ["Room 1", "Paris, TX", "Saint-Denis", 'the "Hub"', "=1+1", "Zürich <b>"];
const edges = [
  [0, 1],
  [1, 2],
  [2, 3],
  [3, 4],
  [4, 5],
  [5, 0],
  [0, 3],
  [1, 4],
  [0, 2],
].map((edge) => edge.map((at) => NAMES[at]));
const graph = { edges };
const csv = `from,to\n${edges.map((edge) => edge.map((name) => `"${name.replaceAll('"', '""')}"`)).join("\n")}`;
const run = (command, args = [], input = "") =>
  knightwise([...command.split(" "), "--graph", scratchFile("graph.csv", csv), ...args], input);
const squaresOf = (tours) => Array.from(tours, ({ squares }) => squares);

describe("--graph", () => {
  it.each([
    [["--start", "Paris, TX", "--end", "=1+1"], { start: "Paris, TX", end: "=1+1" }],
    [["--holes", "Paris, TX"], { holes: ["Paris, TX"] }],
    [["--through", "Paris, TX,Room 1", "--through", "=1+1"], { through: ["Paris, TX", "Room 1", "=1+1"] }],
    [["--forbid", "Paris, TX-Saint-Denis"], { forbid: [["Paris, TX", "Saint-Denis"]] }],
    [["--one-way", 'Saint-Denis->the "Hub"'], { oneWay: [["Saint-Denis", 'the "Hub"']] }],
    [["--require", '"Room 1"-"Saint-Denis"'], { require: [["Room 1", "Saint-Denis"]] }],
    [["--clues", "=1+1=2,Paris, TX=3"], { clues: { "=1+1": 2, "Paris, TX": 3 } }],
    [["Room 1", "Paris, TX"], { moves: ["Room 1", "Paris, TX"] }],
  ])("takes the names in %j", async (args, fields) => {
    const { stdout } = await run("tours --json", args);
    const expected = squaresOf(enumerateTours({ graph, ...fields }));
    expect(expected.length).toBeGreaterThan(0);
    expect(squaresOf(stdout.trim().split("\n").map(JSON.parse))).toEqual(expected);
  });

  it.each([
    "tour --closed",
    "tour --format list",
    "tour --format json",
    "tour --json",
    "tours",
    "tours --threads 2",
    "tours --format csv",
    "tours --format jsonl",
    "sample -n 3 --seed 2027-01-01",
    "starts --format list",
  ])("checks what `%s` prints", async (command) => {
    const { stdout } = await run(command, ["--one-way", "Room 1-Saint-Denis"]);
    expect(await run("check", [], stdout)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("all 6 vertices"),
    });
  });

  it("keeps a name as text in CSV", async () => {
    for (const command of ["tours --format csv", "starts --format csv", "starts --count --format csv"]) {
      const { stdout } = await run(command);
      expect(stdout).toMatch(/(?:^|,)'=1\+1[,\n]/m);
      expect(stdout).toContain('"the ""Hub"""');
    }
  });

  it("reads back the puzzle that it prints", async () => {
    const { tour } = JSON.parse((await run("puzzle --seed 1 --json", ["--holes", "Zürich <b>"])).stdout);
    const { stdout } = await run("puzzle --seed 1", ["--holes", "Zürich <b>"]);
    expect(JSON.parse((await run("puzzle --hint --json", [], stdout)).stdout)).toHaveProperty("square");
    expect(JSON.parse((await run("puzzle --explain --json", [], stdout)).stdout)).toMatchObject({
      status: "unique",
      tour,
    });
  });

  it("takes the graph of a position's JSON for the other flags", async () => {
    const { stdout } = await knightwise(["count", "--json", "--holes", "Paris, TX"], JSON.stringify({ graph }));
    expect(JSON.parse(stdout).directed).toBe(String((await countTours({ graph, holes: ["Paris, TX"] })).directed));
  });

  it("follows the directions of --digraph, and the fixed edges of TSPLIB", async () => {
    expect((await knightwise("tours --digraph -", "A B\nB C\nC A")).stdout.split("\n").sort()).toEqual([
      "",
      "A B C",
      "B C A",
      "C A B",
    ]);
    const fixed = "DIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n2 3\n3 1\n-1\nFIXED_EDGES_SECTION\n1 2\n-1";
    expect((await knightwise("count --graph -", fixed)).stdout).toMatch(/^4 directed/);
  });

  it.each([
    ["tour --start room", 2, '--start: "room" is not a vertex'],
    ["tour --board 5", 2, "--graph takes the place of --board"],
    ["tour --format fen", 3, "cannot hold a graph"],
    ["tour --magic both", 3, "magic"],
  ])("refuses `%s`", async (command, status, words) => {
    expect(await run(command)).toMatchObject({ status, stderr: expect.stringContaining(words) });
  });
});

it.each([
  [
    "--board 4x3 --one-way a1-b3,c2-a1",
    {
      width: 4,
      height: 3,
      oneWay: [
        ["a1", "b3"],
        ["c2", "a1"],
      ],
    },
  ],
  ["--board 4x3 --through a1->b2,d1", { width: 4, height: 3, through: ["a1", "b2", "d1"] }],
  ["--board 4x2 --leaper king --magic ranks", { width: 4, height: 2, leaper: "king", magic: "ranks" }],
])("asks the library's question for %s", async (flags, problem) => {
  const { directed } = await countTours(problem);
  expect(directed).toBeGreaterThan(0n);
  expect((await knightwise(`count ${flags}`)).stdout).toMatch(new RegExp(`^${directed} directed`));
  const { stdout } = await knightwise(`tour ${flags}`);
  expect(stdout).toContain(flags.split(" ").at(-2));
  expect((await knightwise("check", stdout)).status).toBe(0);
});

it("says in JSON Lines whether the closing move may be made", async () => {
  const { stdout } = await knightwise("tours --board 2x2 --leaper wazir --one-way a1-a2 --json");
  const tours = stdout.trim().split("\n").map(JSON.parse);
  expect(tours.map(({ closed }) => closed)).toEqual(tours.map((tour) => verifyTour(tour).closed));
  expect(new Set(tours.map(({ closed }) => closed)).size).toBe(2);
});

it.each([
  ["check --board 3x3 --holes b2 --one-way b3-a1 a1 b3", "goes against a one-way move"],
  ["check --board 3x3 --holes b2 --through c1,b3 a1 b3", "must visit c1 before b3"],
  ["check --through c2,b3 --start a1 8/8/8/8/8/1N6/8/p7", "must visit c2 before b3"],
  ["check --leaper wazir --numbers through -f test/field/waypoints.txt", "these are waypoints"],
])("fails `%s`", async (command, words) => {
  expect(await knightwise(command)).toMatchObject({ status: 1, stdout: expect.stringContaining(words) });
});

it("gives a game its walls", async () => {
  const { stdout } = await knightwise("hint --board 5x5 --forbid a1-b3 --json a1");
  expect(JSON.parse(stdout).moves.map(({ square }) => square)).toEqual(["c2"]);
});

it("takes any text as a seed, as the library does", async () => {
  const { stdout } = await knightwise("tour --seed 2027-01-01 --format list");
  expect(stdout.trim().split(" ")).toEqual(findTour({}, { seed: "2027-01-01" }).tour.squares);
});

it("prints the verdicts on the starts as CSV, with their tours", async () => {
  const rows = (await knightwise("starts --board 4x3 --format csv --tours")).stdout.split("\n");
  expect(rows[0]).toBe("start,status,reason,tour");
  expect(rows[1]).toMatch(/^a1,found,,a1( \w\d){11}$/);
  expect(rows[2]).toMatch(/^b1,impossible,[a-z-]+,$/);
});

it("makes Zip with walls, and reads back, draws and prints it", async () => {
  const make = "puzzle --board 4x4 --leaper wazir --forbid b2-b3,c2-d2 --numbers through --seed 2027-01-01";
  const { puzzle, tour } = JSON.parse((await knightwise(`${make} --json`)).stdout);
  for (const form of ["", " --format grid", " --format json"]) {
    const { stdout, stderr } = await knightwise(make + form);
    expect(stderr).toContain(`${puzzle.through.length} waypoints, one solution`);
    expect(JSON.parse((await knightwise("puzzle --json", stdout)).stdout)).toMatchObject({ status: "unique", tour });
    for (const command of ["draw", "puzzle --page a4"])
      expect((await knightwise(command, stdout)).stdout).toMatch(/class="walls".*class="waypoints"/s);
  }
  const hint = JSON.parse((await knightwise("puzzle --hint --json", JSON.stringify(puzzle))).stdout);
  expect(hint).toMatchObject({ rule: expect.any(String), squares: expect.any(Array) });
  expect(await knightwise(`${make} --format list`)).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("through"),
  });
});

it.each([
  ["count --sequence --one-way a1-b3", "count --sequence cannot take --one-way;"],
  ["count --sequence a1 b3", "count --sequence cannot take a position;"],
  ["count --sequence --surface torus", "count --sequence takes a plane"],
  ["draw --longest --through a1,h8", "draw --longest cannot take --through;"],
  ["tour --board 300 --magic both", "tour cannot take this board with --magic"],
  ["count --board 5 --shared states", "--shared needs --redis,"],
  ["count --board 5 --redis redis://127.0.0.1:1", "a count on --redis needs --shared,"],
  ["count --board 5 --estimate --shared states", "--estimate does not take --shared;"],
  ["census --board 5", "a census needs --by (ends, symmetry, crossings, turns or turnCount) or --module"],
  [
    "sample --board 12",
    "this problem is too large to sample exactly: its tables would not fit in any memory; tour --random",
  ],
  ["tour --one-way a1-a2", "--one-way: a1 to a2"],
  ["longest --uncrossed --surface torus", "--uncrossed needs a plane"],
  ["duel --explain --one-way a1-b3", "matching cannot take one-way moves, so duel --explain has no pairing"],
])("refuses `%s` in the terms of the command line", async (command, words) => {
  expect((await knightwise(command)).stderr).toContain(`error: ${words}`);
});

it("calls a place along the path a step, where the puzzle's numbers are waypoints", async () => {
  const { stdout } = await knightwise("puzzle --leaper wazir --numbers through --explain", ". . 4\n. 3 .\n1 . 2");
  expect(stdout).toMatch(/^Step \d goes on /);
  expect(stdout).not.toMatch(/(?<!step )\b\d (goes )?on [a-c]/i);
});
