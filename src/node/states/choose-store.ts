import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import type { Job } from "../../runtime/job.js";
import type { StateStore } from "../../solvers/sweep/staged/state-store.js";
import type { Checkpoint } from "../checkpoint/directory.js";
import { liesInMemory } from "../disk.js";
import type { DiskOptions } from "../options.js";
import { SavingStore } from "./saving-store.js";
import { SpillingStore } from "./spilling-store.js";

/** Where the temporary directory lies in memory, Linux keeps large temporary files in /var/tmp. */
const usualSpill = (): string =>
  [tmpdir(), "/var/tmp"].filter(existsSync).find((path) => !liesInMemory(path)) ?? tmpdir();

/** Lends a store for one sweep: the checkpoint's if there is one, and otherwise one that spills. */
export function withStateStore<Result>(
  { spill }: DiskOptions,
  checkpoint: Checkpoint | undefined,
  job: Job,
  count: (store: StateStore) => Promise<Result>,
): Promise<Result> {
  const store = checkpoint ? new SavingStore(checkpoint, job) : new SpillingStore(resolve(spill ?? usualSpill()));
  return store.serve(() => count(store));
}
