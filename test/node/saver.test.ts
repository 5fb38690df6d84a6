import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Saver } from "../../src/node/checkpoint/saver.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

it("saves after each twentieth of a job, and within 90 seconds of any progress", async () => {
  const save = vi.fn(async () => {});
  const saver = new Saver(0, save);
  const saves = [];
  await saver.guard(async () => {
    for (const [fraction, ms] of [
      [0.04, 1000],
      [0.06, 1000],
      [0.07, 88_000],
      [0.07, 2000],
      [0.5, 1000],
      [0.51, 0],
    ]) {
      await saver.reach(fraction);
      await vi.advanceTimersByTimeAsync(ms);
      saves.push(save.mock.calls.length);
    }
  });
  expect(saves).toEqual([0, 1, 1, 2, 3, 3]);
  expect(vi.getTimerCount()).toBe(0);
});

it("ends the job with the error of a save that failed", async () => {
  const saver = new Saver(0, () => Promise.reject(new Error("full")));
  await saver.reach(0.1);
  await vi.advanceTimersByTimeAsync(1000);
  await expect(saver.reach(0.11)).rejects.toThrow("full");
});
