// Follows the recipe for a new rule in docs/architecture.md, and sees each function honour it or say that it cannot.
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import * as k from "../../src/index.js";
import * as node from "../../src/node.js";
import {
  boards,
  forAll,
  otherBoards,
  problems,
  symmetricBoards,
  withClues,
  withConstraints,
} from "../support/arbitraries.js";
import { refusal } from "../support/cases.js";
import { scratch } from "../support/processes.js";
import { allTours, classOf, drawingOf, movesOf, squaresOf } from "../support/reference.js";

vi.mock("../../src/rules/list.js", async (original) => {
  const { standingIndex } = await import("../../src/board/grid.js");
  const { moveByMove } = await import("../../src/instance/violation.js");
  /** One square is visited before another. It has only the three members that every rule needs. */
  const before = {
    field: "before",
    read(value, { grid }) {
      const [one, other] = value.map((square) => standingIndex(grid, square, "before:"));
      const isEarly = (path, at) => path[at] === other && !Array.from(path).slice(0, at).includes(one);
      return {
        field: "before",
        write: () => value,
        judge: () => moveByMove((path, at) => (isEarly(path, at) ? "too soon" : undefined)),
      };
    },
  };
  /** No two moves in a row are alike. It says that it is a rule of the drawing, which every symmetry keeps. */
  const zigzag = {
    field: "zigzag",
    read: () => ({
      field: "zigzag",
      isOfDrawing: true,
      isKeptBy: () => true,
      write: () => true,
      judge: ({ whole, closed }) =>
        moveByMove((path, at) => {
          const squares = Array.from(path, (square) => whole.nameOf(square)).slice(0, at + 1);
          return goesStraight(squares, closed && at + 1 === whole.vertexCount) ? "straight on" : undefined;
        }),
    }),
  };
  return { RULES: [...(await original()).RULES, before, zigzag] };
});

// A thread's script is built with the real list of rules, so here the shards of a census are tallied in this process.
vi.mock("../../src/node/census/worker-pool.js", async () => {
  const { tallyShard } = await import("../../src/node/census/shard-task.js");
  const run = async (task) => tallyShard(JSON.parse(JSON.stringify(task)), { room: Infinity });
  return { withPool: (_module, _most, _job, work) => work({ size: 1, run }) };
});

function goesStraight(squares, closed) {
  const places = (closed ? [...squares, ...squares.slice(0, 2)] : squares).map(
    (name) => 100 * name.charCodeAt(0) + Number(name.slice(1)),
  );
  return places.some((place, at) => 2 * place === places[at - 1] + places[at + 1]);
}

const toursOf = ({ before, zigzag, ...problem }) =>
  allTours(problem).filter(
    (tour) =>
      (!before || tour.indexOf(before[0]) < tour.indexOf(before[1])) && !(zigzag && goesStraight(tour, problem.closed)),
  );

const plain = problems(fc.oneof(boards(14), otherBoards(1000), symmetricBoards(1000)));
const ruled = fc
  .tuple(fc.oneof(plain, withConstraints(plain), withClues(plain)), fc.noBias(fc.nat(9999)))
  .filter(([problem]) => !problem.pennies?.length && squaresOf(problem).length > 2)
  .map(([problem, pick]) => {
    const squares = squaresOf(problem);
    const before = [squares[pick % squares.length], squares[(pick + 1 + ((pick >> 5) % 2)) % squares.length]];
    return { ...problem, ...(pick & 1024 ? { before } : { zigzag: true }) };
  });

const sorted = (tours) => Array.from(tours, (tour) => String(tour.squares ?? tour)).sort();

describe("a rule that no solver knows", () => {
  it("is honoured in finding, listing, sampling and checking", () =>
    forAll(ruled, 1500, (problem) => {
      const tours = toursOf(problem);
      for (const result of [k.findTour(problem), k.randomTour(problem, { seed: 1 })]) {
        expect(result.status).toBe(tours.length > 0 ? "found" : "impossible");
        if (result.tour) expect(tours).toContainEqual(result.tour.squares);
      }
      for (const { start, tour } of k.solveEveryStart(problem)) {
        const own = toursOf({ ...problem, start });
        if (tour || own.length > 0) expect(own).toContainEqual(tour?.squares);
      }
      expect(sorted(k.enumerateTours(problem))).toEqual(sorted(tours));
      expect(
        sorted([0, 1, 2].flatMap((index) => [...k.enumerateTours(problem, { shard: { index, count: 3 } })])),
      ).toEqual(sorted(tours));
      expect(sorted(tours)).toEqual(expect.arrayContaining(sorted(k.sampleTours(problem, { seed: 1, limit: 5 }))));
      expect([...k.sampleBatches(problem, { limit: 1 })]).toHaveLength(Math.min(1, tours.length));
      for (const tour of allTours(problem).slice(0, 20))
        expect(k.verifyTour(tour, problem).complete).toBe(sorted(tours).includes(String(tour)));
    }));

  it("is honoured by every count, and by a census", () =>
    forAll(ruled, 1000, async (problem) => {
      const tours = toursOf(problem);
      const drawings = new Set(tours.map((tour) => drawingOf(tour, problem.closed)));
      const distinct = problem.zigzag ? new Set(tours.map((tour) => classOf(tour, problem))) : drawings;
      expect(await k.countTours(problem, { upToSymmetry: true })).toEqual({
        directed: BigInt(tours.length),
        undirected: BigInt(drawings.size),
        distinct: BigInt(distinct.size),
      });
      for (const { start, count } of await node.countEveryStart(problem))
        expect(count).toBe(BigInt(toursOf({ ...problem, start }).length));
      const moves = await k.countEveryMove(problem);
      expect(moves).toHaveLength(movesOf(problem).length / 2);
      for (const { move, count } of moves)
        expect(count).toBe(
          BigInt(tours.filter((tour) => drawingOf(tour, problem.closed).split(" ").includes(drawingOf(move))).length),
        );
      expect((await node.takeCensus(problem, { by: "symmetry", shards: 3 })).total).toBe(BigInt(drawings.size));
    }));

  const problem = { width: 5, start: "e5", before: ["c3", "a1"] };

  it("is honoured by checkpoints, puzzles, moves and JSON", async () => {
    const checkpoint = scratch();
    expect((await node.countTours(problem, { checkpoint })).directed).toBe(BigInt(toursOf(problem).length));
    await expect(node.countTours({ width: 5 }, { checkpoint })).rejects.toEqual(refusal("bad-checkpoint"));
    const { puzzle, tour } = k.makePuzzle(problem, { seed: 1, difficulty: "expert" });
    expect([toursOf(puzzle), k.solvePuzzle(puzzle).status]).toEqual([[tour.squares], "unique"]);
    expect(k.legalMoves({ ...problem, start: undefined, moves: ["b3"] })).toEqual(["c1", "d2", "d4", "a5", "c5"]);
    expect(k.parsePosition(k.formatPosition(problem, "json"))).toMatchObject({ before: problem.before });
  });

  it("is honoured by a random tour of a board too large to list", () => {
    const { squares } = k.randomTour({ width: 12, before: ["c3", "a1"] }, { seed: 3 }).tour;
    expect(squares.indexOf("c3")).toBeLessThan(squares.indexOf("a1"));
  });

  it.each([
    k.countEveryHeight,
    k.analyzeSolitaire,
    k.solveDuel,
    (given) => k.reviewSolitaire({ ...given, moves: [] }),
    (given) => k.formatPosition(given, "grid"),
    (given) => k.findTour({ ...given, width: 60 }),
    (given) => k.countTours({ ...given, width: 60 }),
    (given) => k.enumerateTours({ ...given, width: 60 }).next(),
  ])("is refused by name where it cannot be (%#)", (call) =>
    expect(async () => call({ ...problem, start: undefined })).rejects.toEqual(refusal("unsupported", /before/)),
  );
});
