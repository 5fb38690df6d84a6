// Boards of walls, doors, corridors and narrow strips, and the reasons that they call for.
import { describe, expect, it } from "vitest";
import { hardBoard } from "../../bench/hard-boards.js";
import { adjacencyOf } from "../../src/graph/adjacency.js";
import { countEveryStart, countTours, findTour, squareName } from "../../src/index.js";
import { toInstance } from "../../src/problem/check.js";
import { Budget } from "../../src/runtime/budget.js";
import { disconnected } from "../../src/solvers/certificates/connectivity.js";
import { cutSquare } from "../../src/solvers/certificates/cut-square.js";
import { afterForcedMoves, forcedMoves } from "../../src/solvers/certificates/forced.js";
import { sweepFinder } from "../../src/solvers/sweep/find.js";
import { searchOf } from "../../src/solvers/two-factor/find.js";
import { boards, forAll, otherBoards, problems, withConstraints } from "../support/arbitraries.js";
import { share } from "../support/depth.js";
import { assertMeets, roller } from "../support/large.js";
import { allTours } from "../support/reference.js";

const wall = (files, height, door) =>
  files.flatMap((file) =>
    Array.from({ length: height }, (_, rank) => file + (rank + 1)).filter((at) => at !== file + door),
  );
const TWO_ROOMS = { width: 112, height: 107, holes: ["be71", ...wall(["ar", "as", "at"], 107, 64)] };

describe("a reason", () => {
  it("names the square that cuts a board, where the colours on one side do not fit", () => {
    expect(findTour(TWO_ROOMS).reason).toEqual({
      code: "bottleneck",
      message: expect.stringMatching(/^as64 is the only way to the part with a1,.* they have 2 more dark than light$/),
      squares: ["as64"],
    });
  });

  it("says that each room with one way in needs an end", () => {
    const rooms = { width: 19, height: 10, holes: wall(["i", "j", "k"], 10, 5) };
    expect(findTour({ ...rooms, start: "a1", end: "c1" }).reason).toMatchObject({
      message: expect.stringMatching(/^j5 is the only way .* must hold an end of the tour; but both ends are fixed$/),
      squares: ["j5"],
    });
  });

  it.each([
    [{ width: 3, height: 2_000_000, start: "b3", end: "a3" }, "shortage", ["a1", "c1"]],
    [{ width: 3, height: 2_000_000, start: "b1999998", end: "a1999998" }, "shortage", ["a2000000", "c2000000"]],
    [{ width: 2_000_000, height: 5, start: "c2", end: "b3" }, "colour", ["c2", "b3"]],
    [{ width: 3, height: 2_000_001, start: "a3", end: "b4" }, "forced", ["a1", "b1", "c1", "a2", "c2", "a3", "b4"]],
    [{ width: 1100, closed: true, holes: ["b3", "e5"] }, "dead-end", ["a1"]],
  ])("is found on the huge board %j", (problem, code, squares) => {
    expect(findTour(problem).reason).toMatchObject({ code, squares });
  });

  it("is the same for ends near the edge of a huge strip as on a short one", () => {
    const near = Array.from({ length: 15 }, (_, at) => squareName(at, { width: 3, height: 5 }));
    const impossible = [40, 41]
      .flatMap((height) =>
        near.flatMap((start, at) => near.slice(0, at).map((end) => ({ width: 3, height, start, end }))),
      )
      .filter((problem) => findTour(problem).reason);
    for (const problem of impossible) {
      expect(findTour({ ...problem, height: problem.height + 6_000_000 }).reason?.code).toBe(
        findTour(problem).reason.code,
      );
    }
    expect(impossible.length).toBeGreaterThan(100);
  });

  it.each([
    ["a cut square", cutSquare],
    ["forced moves", forcedMoves],
  ])("from %s is given only where the reference has no tour", async (_, certificate) => {
    let given = 0;
    await forAll(withConstraints(problems(boards(16))), 900, (problem) => {
      const instance = toInstance(problem);
      const adjacency = adjacencyOf(instance.graph);
      if (instance.contradiction || instance.graph.vertexCount < 2 || disconnected(adjacency, new Budget())) return;
      if (!certificate(instance, adjacency, new Budget())) return;
      given++;
      expect(allTours(problem)).toEqual([]);
    });
    expect(given).toBeGreaterThan(0);
  });

  it("from the board after forced moves is given only where the count is 0", async () => {
    const roll = roller(37);
    let given = 0;
    for (let round = 0; round < share(1500); round++) {
      const size = { width: 3, height: 6 + roll(6) };
      const [start, ...holes] = new Set(
        Array.from({ length: 1 + roll(3) }, () => squareName(roll(3 * size.height), size)),
      );
      const problem = { ...size, holes, ...[{}, { closed: true }, { start }][roll(3)] };
      const instance = toInstance(problem);
      if (!afterForcedMoves(instance, adjacencyOf(instance.graph), new Budget())) continue;
      given++;
      expect((await countTours(problem, { strategy: "search" })).directed).toBe(0n);
    }
    expect(given).toBeGreaterThan(5);
  });
});

describe("the search", () => {
  it("sees that a strip of 4 falls apart", () => {
    expect(findTour({ width: 700, height: 4, start: "d4", holes: ["a3", "n3", "am4"] }).status).toBe("impossible");
  });

  it("decides seeded boards of every shape", () => {
    const verdicts = Array.from({ length: 240 }, (_, seed) => {
      const problem = hardBoard(seed, 100);
      const { status, tour } = findTour(problem);
      if (tour) assertMeets(tour.indices, problem);
      return status;
    });
    expect(new Set(verdicts)).toEqual(new Set(["found", "impossible"]));
  });

  it("agrees with the count on strips with holes, with no help from reasons", async () => {
    const roll = roller(14);
    const verdicts = new Set();
    for (let round = 0; round < share(450); round++) {
      const size = { width: 3 + roll(2), height: 10 + roll(20) };
      const squares = new Set(
        Array.from({ length: 4 + roll(5) }, () => squareName(roll(size.width * size.height), size)),
      );
      const [start, end, ...holes] = squares;
      const problem = { ...size, holes, ...[{}, { closed: true }, { start }, { start, end }][roll(4)] };
      const hasTour = searchOf(toInstance(problem), round, new Budget())?.begin();
      if (hasTour === undefined) continue;
      verdicts.add(hasTour);
      expect(hasTour, JSON.stringify(problem)).toBe((await countTours(problem, { strategy: "sweep" })).directed > 0n);
    }
    expect(verdicts.size).toBe(2);
  });
});

describe("a count", () => {
  it.each([
    { width: 9, closed: true },
    { width: 10, closed: true, holes: ["b3", "e5"] },
    { width: 2, height: 100_000 },
    { width: 2, height: 100_000, holes: ["a5"] },
    { width: 3, height: 2_000_000, start: "b3", end: "a3" },
    TWO_ROOMS,
  ])("is 0 where there is a reason, on $width x $height, whatever the limits of counting", async (problem) => {
    expect(await countTours(problem, { memoryLimitMb: 1 })).toEqual({ directed: 0n, undirected: 0n });
  });

  it("is then 0 from every start", async () => {
    expect(new Set((await countEveryStart(TWO_ROOMS)).map(({ count }) => count))).toEqual(new Set([0n]));
  });
});

describe("a narrow graph", () => {
  /** Isaacs's flower snark, of `arms` stars. It has no Hamiltonian cycle if they are odd in number. */
  function flowerSnark(arms) {
    const name = (arm, part) => `a${4 * (arm % arms) + part + 1}`;
    const links = Array.from({ length: arms }, (_, arm) =>
      [1, 2, 3].flatMap((part) => [
        [name(arm, 0), name(arm, part)],
        [name(arm, part), name(arm + 1, arm === arms - 1 && part > 1 ? 5 - part : part)],
      ]),
    );
    return { width: 1, height: 4 * arms, leaper: [], links: links.flat(), closed: true };
  }

  it.each([
    [21, "impossible"],
    [101, "impossible"],
    [22, "found"],
  ])("is settled: the flower snark of %i arms is %s", (arms, status) => {
    expect(findTour(flowerSnark(arms)).status).toBe(status);
  });

  it("gets a tour from the sweep, or a proof, as the reference says", () =>
    forAll(withConstraints(problems(otherBoards(2000))), 600, (problem) => {
      const [instance, tours] = [toInstance(problem), allTours(problem)];
      if (instance.contradiction || instance.graph.vertexCount === 1) return;
      const finding = sweepFinder(1e6).find(instance, {}, new Budget());
      if (tours.length === 0) expect(finding).toBe("none");
      else expect(tours).toContainEqual(Array.from(finding, (square) => instance.whole.nameOf(square)));
    }));
});

it.each(["require", "forbid", "links"])("stops reading a long list of %s when its time is up", (field) => {
  const moves = Array.from({ length: 100_000 }, (_, at) => [`a${at + 1}`, `c${at + 2}`]);
  expect(findTour({ width: 5, height: 200_000, [field]: [...moves, "never read"] }, { timeoutMs: 0 }).status).toBe(
    "unknown",
  );
});
