import { describe, expect, it } from "vitest";
import * as k from "../../src/index.js";
import * as node from "../../src/node.js";
import { Budget } from "../../src/runtime/budget.js";
import { Random } from "../../src/runtime/random.js";
import { refusal } from "../support/cases.js";

describe("a signal", () => {
  it("that has fired stops every solver", () => {
    const options = { signal: AbortSignal.abort("why") };
    const calls = [k.findTour, k.solveEveryStart, k.analyzeSolitaire, k.reviewSolitaire, k.solveDuel, k.compareEngines];
    for (const call of [
      ...calls,
      (...args) => k.enumerateTours(...args).next(),
      (...args) => k.enumerateBatches(...args).next(),
    ]) {
      expect(() => call({ moves: ["a1"] }, options)).toThrow(
        expect.objectContaining({ code: "aborted", cause: "why" }),
      );
    }
  });

  it("stops a listing at its next tour", () => {
    const stop = new AbortController();
    const tours = k.enumerateTours({}, { signal: stop.signal });
    tours.next();
    stop.abort();
    expect(() => tours.next()).toThrow(refusal("aborted"));
  });
});

describe("a timeout", () => {
  it.each([1, 2])("stops a count, with %i threads", async (threads) => {
    for (const count of [k.countTours, k.countEveryStart, node.countTours]) {
      await expect(count({ closed: true }, { threads, timeoutMs: 50 })).rejects.toEqual(refusal("timeout", /50 ms/));
    }
  });

  it("leaves a large search unknown, and a large game unproved", () => {
    expect(k.findTour({ width: 1000, closed: true, holes: ["e5", "all991"] }, { timeoutMs: 0 })).toEqual({
      status: "unknown",
    });
    expect(k.analyzeSolitaire({ width: 50, holes: ["c2"] }, { timeoutMs: 0 }).moves.at(-1).proven).toBe(false);
    const moves = k.findTour({ width: 50 }).tour.squares;
    expect(k.reviewSolitaire({ width: 50, moves }, { timeoutMs: 0 })).toEqual({
      score: 0,
      proven: false,
      mistakes: [],
    });
  });
});

it("can end after a number of steps, and leaves the budget that it came from as it was", () => {
  const whole = new Budget();
  const part = whole.limitedTo(2);
  expect([part.isSpent(), part.isSpent(), part.isSpent(), whole.isSpent()]).toEqual([false, false, true, false]);
});

describe("the random generator", () => {
  it("is xoshiro128**", () => {
    const random = new Random(0);
    random.state.set([1, 2, 3, 4]);
    // The reference implementation's first outputs from that state.
    expect(Array.from({ length: 6 }, () => random.next() >>> 0)).toEqual([
      11520, 0, 5927040, 70819200, 2031721883, 1637235492,
    ]);
  });

  it("gives seeds that share their low bits different streams, and differs without a seed", () => {
    const firsts = [0, 1, -1, 2 ** 32, 2 ** 52, -(2 ** 52), undefined, undefined].map((seed) =>
      new Random(seed).next(),
    );
    expect(new Set(firsts).size).toBe(firsts.length);
  });

  it("has no bias where the range does not divide its bits", () => {
    const random = new Random(1);
    const low = Array.from({ length: 30_000 }, () => random.below(3 * 2 ** 29)).filter((value) => value < 2 ** 29);
    expect(Math.abs(low.length - 10_000)).toBeLessThan(350);
  });
});
