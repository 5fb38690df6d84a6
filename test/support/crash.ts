import { cpSync } from "node:fs";
import { expect, vi } from "vitest";
import { Ledger } from "../../src/node/ledger.js";
import { SharedStore } from "../../src/node/shared/shared-store.js";
import { SavingStore } from "../../src/node/states/saving-store.js";
import { scratch } from "./processes.js";

/** A step of a job that is saved is a sweep's bucket, or a shard. */
const STEPS = [
  [SavingStore.prototype, "take", (layer) => !layer.startsWith("patterns")],
  [SharedStore.prototype, "waitFor"],
  [Ledger.prototype, "add"],
];

/** The steps of a wide sweep's search for feasible patterns. */
const PATTERN_STEPS = [SavingStore, SharedStore].map(({ prototype }) => [prototype, "note"]);

/** Runs a job that fails after `most` steps. */
export async function withSteps(job, most = Infinity, methods = STEPS) {
  let steps = 0;
  const spies = methods.map(([owner, name, isStep = () => true]) => {
    const original = owner[name];
    return vi.spyOn(owner, name).mockImplementation(async function (...args) {
      if (isStep(...args) && ++steps > most) throw new Error("cut short");
      return original.apply(this, args);
    });
  });
  try {
    return { result: await job(), steps };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

export const cutShort = (...args) => expect(withSteps(...args)).rejects.toThrow("cut short");

/** Stops a wide count while it finds its feasible patterns, and again in its sweep. No stage's patterns are found twice. */
export async function expectPatternsKept(count) {
  const whole = await withSteps(() => count(scratch()), Infinity, PATTERN_STEPS);
  const checkpoint = scratch();
  await cutShort(() => count(checkpoint), 2, PATTERN_STEPS);
  const rest = await withSteps(() => cutShort(() => count(checkpoint), 5), Infinity, PATTERN_STEPS);
  expect(rest.steps).toBe(whole.steps - 2);
  expect(await withSteps(() => count(checkpoint), Infinity, PATTERN_STEPS)).toEqual({ result: whole.result, steps: 0 });
}

/** A scratch copy of one of the example checkpoints. */
export function copyOf(example, format = 1) {
  const checkpoint = scratch();
  cpSync(new URL(`../checkpoints/format-${format}/${example}`, import.meta.url), checkpoint, { recursive: true });
  return checkpoint;
}
