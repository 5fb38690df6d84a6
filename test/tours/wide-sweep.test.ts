// The wide kernel, made to take boards that are small enough for the reference, the plain sweep or the block kernel.
import { describe, expect, it } from "vitest";
import { countEveryMove, countEveryStart, countTours } from "../../src/index.js";
import { toInstance } from "../../src/problem/check.js";
import { Job } from "../../src/runtime/job.js";
import { orderByRanks, sweepOrderOf } from "../../src/solvers/sweep/order.js";
import { countByKernel } from "../../src/solvers/sweep/staged/executor.js";
import { MemoryStore } from "../../src/solvers/sweep/staged/state-store.js";
import { sweepableOf } from "../../src/solvers/sweep/sweepable.js";
import { foldedBy } from "../../src/tours/count-parts.js";
import { forAll, otherBoards, problems, withConstraints, withWaypoints } from "../support/arbitraries.js";
import { plainCounts } from "../support/plain-sweep.js";
import { allTours } from "../support/reference.js";

/** Cuts every stage into single steps, and parts the states as a large sweep would. */
class DividingStore extends MemoryStore {
  async planFrom(newPlan) {
    const plan = await newPlan(true);
    expect(plan.stages[0].kernel).toBe("wide");
    const stages = plan.stages.flatMap(({ steps, isFirst, ...stage }) =>
      steps.map((step, at) => {
        const untouched = stage.untouched.map(() => 0);
        for (let slot = 0; slot < stage.dummy; slot++)
          if (![step, ...step.outlets].some((used) => used.slot === slot)) untouched[slot >> 4] |= 3 << (2 * slot);
        return { ...stage, steps: [step], untouched, buckets: 3, isFirst: isFirst && at === 0 };
      }),
    );
    return { ...plan, stages, squares: plan.squares.flat().map((square) => [square]) };
  }
}

const withoutZeros = (counts) => new Map([...counts].filter(([, count]) => count !== 0n));
const tidy = ({ total, byEnd, byMove }) => ({ total, byEnd: withoutZeros(byEnd), byMove: withoutZeros(byMove) });

describe.each(["wasm", "ts"])("the wide kernel on %s", (engine) => {
  const sweep = (order, wanted, Store = MemoryStore) =>
    countByKernel(order.instance, { ...order, width: Math.max(17, order.width) }, wanted, new Job({ engine }), {
      lend: (work) => work(new Store()),
    });

  async function expectTheDiagramsCounts(instance) {
    const order = sweepOrderOf(instance, () => false);
    const expected = tidy(plainCounts(order));
    for (const Store of [MemoryStore, DividingStore]) {
      expect(tidy(await sweep(order, "moves", Store))).toEqual(expected);
      expect(tidy(await sweep(order, "ends", Store))).toEqual({ ...expected, byMove: new Map() });
    }
    return expected.total;
  }

  it("counts the reference's tours, and tallies their moves and ends as a diagram does", () =>
    forAll(withConstraints(problems(otherBoards(1500))), 150, async (problem) => {
      const instance = toInstance(problem);
      const tours = allTours(problem).length;
      if (instance.graph.vertexCount < 2 || tours === 0) return;
      expect((await expectTheDiagramsCounts(instance)) * (instance.reversible ? 2n : 1n)).toBe(BigInt(tours));
    }));

  it("counts the reference's tours through waypoints", () =>
    forAll(withWaypoints(withConstraints(problems(otherBoards(1500)))), 150, async (problem) => {
      const { directed } = await countTours(problem, { engine, strategy: "sweep" });
      expect(directed).toBe(BigInt(allTours(problem).length));
    }));

  it.each([
    { width: 6, closed: true, symmetry: "half-turn" },
    { width: 6, closed: true, symmetry: "quarter-turn" },
    { width: 5, height: 7, symmetry: "half-turn" },
    { width: 4, height: 5, leaper: "king", closed: true, symmetry: "mirror" },
  ])("follows the parity and the parallel edges of the quotients of %j", async (problem) => {
    const group = { "half-turn": 0b1001, "quarter-turn": 0b1101001, mirror: 0b11 }[problem.symmetry];
    let total = 0n;
    for (const folded of foldedBy(toInstance(problem), group, new Job({})))
      total += await expectTheDiagramsCounts(folded);
    expect(total).toBeGreaterThan(0n);
  });

  it.each([
    { width: 20, height: 3, leaper: "wazir", closed: true },
    { width: 19, height: 2, leaper: "wazir" },
    { width: 11, height: 3, closed: true, holes: ["f2"] },
  ])("holds the many ports of %j, swept the long way", async (problem) => {
    const order = orderByRanks(toInstance(problem));
    expect(order.width).toBeGreaterThan(18);
    const expected = await countByKernel(order.instance, sweepableOf(order.instance).order, "moves", new Job({}), {
      lend: (work) => work(new MemoryStore()),
    });
    expect(tidy(await sweep(order, "moves"))).toEqual(tidy(expected));
  });

  it("carries counts of many limbs, forwards and backwards", async () => {
    const instance = toInstance({ width: 3, height: 60, leaper: "king" });
    expect(await expectTheDiagramsCounts(instance)).toBeGreaterThan(2n ** 160n);
  });
});

it("gives a wide board's tables", async () => {
  const zebra = { width: 10, leaper: "zebra", closed: true };
  // Links between dark squares widen the frontier, but no closed tour can use them.
  const problem = {
    ...zebra,
    links: [
      ["a1", "j10"],
      ["c3", "h8"],
    ],
  };
  expect(sweepableOf(toInstance(problem)).isWide).toBe(true);
  const options = { strategy: "sweep" };
  const used = async (board) => (await countEveryMove(board, options)).filter(({ count }) => count > 0n);
  expect(await used(problem)).toEqual(await used(zebra));
  expect(await countEveryStart(problem, options)).toEqual(await countEveryStart(zebra, options));
});
