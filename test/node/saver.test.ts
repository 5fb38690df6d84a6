import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Saver } from "../../src/node/checkpoint/saver.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const newJob = () => ({ started: performance.now(), ofWhole: (fraction) => fraction });

it("saves after each 25th of a job or of its time so far, and within 90 seconds of any progress", async () => {
  const save = vi.fn(async () => {});
  const saver = new Saver({ ...newJob(), started: performance.now() - 500_000 }, 0, save);
  const saves = [];
  await saver.guard(async () => {
    for (const [fraction, ms] of [
      [0.03, 1000],
      [0.05, 1000],
      [0.06, 18_000],
      [0.06, 2000],
      [0.5, 10_000_000],
      [0.6, 0],
      [0.61, 89_000],
      [0.61, 2000],
      [0.62, 0],
    ]) {
      await saver.reach(fraction);
      await vi.advanceTimersByTimeAsync(ms);
      saves.push(save.mock.calls.length);
    }
  });
  expect(saves).toEqual([0, 1, 1, 2, 3, 4, 4, 5, 5]);
  expect(vi.getTimerCount()).toBe(0);
});

it("ends the job with the error of a save that failed", async () => {
  const saver = new Saver(newJob(), 0, () => Promise.reject(new Error("full")));
  await saver.reach(0.1);
  await vi.advanceTimersByTimeAsync(1000);
  await expect(saver.reach(0.11)).rejects.toThrow("full");
});
