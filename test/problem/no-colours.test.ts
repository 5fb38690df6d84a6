// With a king's moves in place of the knight's, the graph has odd cycles. Each solver must be right, or decline.
import { describe, expect, it, vi } from "vitest";
import * as k from "../../src/index.js";
import { boards, forAll, withConstraints } from "../support/arbitraries.js";
import { ENGINES, refusal } from "../support/cases.js";
import { countListed, fingerprint } from "../support/listing.js";
import { allTours, classOf, isKingMove, squaresOf } from "../support/reference.js";

vi.mock("../../src/board/knight.js", async (original) => {
  const { leaperOf } = await import("../../src/board/leaper.js");
  return {
    ...(await original()),
    KNIGHT: leaperOf([
      [0, 1],
      [1, 1],
    ]),
  };
});

const small = withConstraints(
  boards(8, 3).map((board) => {
    const squares = squaresOf(board);
    const kind = board.holes.length + squares[0].charCodeAt(0) + squares.at(-1).charCodeAt(0);
    return {
      ...board,
      closed: kind % 2 === 0,
      start: kind % 3 ? undefined : squares[0],
      end: kind % 5 ? undefined : squares.at(-1),
    };
  }),
  allTours,
  isKingMove,
);

describe.each(ENGINES)("a king on %s", (engine) => {
  it("has 2,830 closed tours of 4x4", async () => {
    const problem = { width: 4, closed: true };
    expect(await k.countTours(problem, { engine })).toEqual({ directed: 5660n, undirected: 2830n });
    expect(countListed(problem, { engine, strategy: "join" })).toBe(5660);
    expect(
      [0, 1, 2].reduce((sum, index) => sum + countListed(problem, { engine, shard: { index, count: 3 } }), 0),
    ).toBe(5660);
  });

  it("agrees with the reference", () =>
    forAll(small, 150, async (problem) => {
      const tours = allTours(problem, isKingMove);
      const list = (options) => Array.from(k.enumerateTours(problem, { engine, ...options }), ({ squares }) => squares);
      expect(list().map(String).sort()).toEqual(tours.map(String).sort());
      expect((await k.countTours(problem, { engine })).directed).toBe(BigInt(tours.length));
      expect(list({ upToSymmetry: true })).toHaveLength(new Set(tours.map((tour) => classOf(tour, problem))).size);
      const { status, tour } = k.findTour(problem, { engine });
      if (tours.length > 0) expect(tours).toContainEqual(tour?.squares);
      else expect(status).toBe("impossible");
    }));
});

it("lists a king's tours in the same order on both engines", () => {
  const [wasm, ts] = ENGINES.map((engine) => fingerprint({ width: 7 }, [{ engine, limit: 20_000 }], true));
  expect(ts).toEqual(wasm);
});

it("declines what no solver can do for a king", async () => {
  expect(k.findTour({ width: 9, closed: true })).toEqual({ status: "unknown" });
  expect(() => k.enumerateTours({ width: 9 })).toThrow(refusal("too-large", /odd cycles/));
  await expect(k.countTours({ width: 3, height: 30 })).rejects.toEqual(refusal("too-large", /odd cycles/));
  for (const game of [k.analyzeSolitaire, k.solveDuel])
    expect(() => game({ width: 3 })).toThrow(refusal("bad-position"));
});
