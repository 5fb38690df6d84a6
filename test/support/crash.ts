import { cpSync } from "node:fs";
import { expect, vi } from "vitest";
import { Ledger } from "../../src/node/ledger.js";
import { SharedStore } from "../../src/node/shared/shared-store.js";
import { SavingStore } from "../../src/node/states/saving-store.js";
import { scratch } from "./processes.js";

/** A step of a job that is saved is a sweep's bucket, or a shard. This runs a job that fails after `most`. */
export async function withSteps(job, most = Infinity) {
  let steps = 0;
  const spies = [
    [SavingStore.prototype, "take"],
    [SharedStore.prototype, "waitFor"],
    [Ledger.prototype, "add"],
  ].map(([owner, name]) => {
    const original = owner[name];
    return vi.spyOn(owner, name).mockImplementation(async function (...args) {
      if (++steps > most) throw new Error("cut short");
      return original.apply(this, args);
    });
  });
  try {
    return { result: await job(), steps };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

export const cutShort = (job, steps) => expect(withSteps(job, steps)).rejects.toThrow("cut short");

/** A scratch copy of one of the example checkpoints. */
export function copyOf(example, format = 1) {
  const checkpoint = scratch();
  cpSync(new URL(`../checkpoints/format-${format}/${example}`, import.meta.url), checkpoint, { recursive: true });
  return checkpoint;
}
