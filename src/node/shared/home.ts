// A job has one folder in the shared directory, its home. Unless the job has a checkpoint of its own, the home is that too.

import { rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { KnightwiseError } from "../../error.js";
import type { Job } from "../../runtime/job.js";
import type { Checkpoint } from "../checkpoint/directory.js";
import { holdCheckpoint } from "../checkpoint/directory.js";
import type { Identity } from "../checkpoint/identity.js";
import { digestOf } from "../checkpoint/identity.js";
import type { DiskOptions, QueueOptions } from "../options.js";
import { withCoordinator } from "../queue/coordinator.js";
import type { SharedSweep, Sharing } from "./shared-store.js";

/** Two checkpoints of one job must not remove each other's states. A checkpoint that has been moved keeps its home. */
function homeOf(identity: Identity, checkpoint?: Checkpoint): string {
  const folder = (checkpoint?.saved.progress as Partial<SharedSweep> | undefined)?.shared?.folder;
  return folder ? dirname(folder) : `knightwise-${digestOf([identity, checkpoint?.where]).slice(0, 16)}`;
}

/** Lends a count its checkpoint, if it has one; and with the option `shared`, the workers on `redis`. */
export async function holdCount<Result>(
  identity: Identity,
  options: DiskOptions & QueueOptions,
  job: Job,
  work: (checkpoint?: Checkpoint, sharing?: Sharing) => Promise<Result>,
): Promise<Result> {
  const { redis, onNotice, checkpoint: own } = options;
  if (options.shared === undefined) return holdCheckpoint(own, identity, work);
  if (redis === undefined) throw new KnightwiseError("bad-option", "shared needs redis, the server of the workers");
  const shared = resolve(options.shared);
  return withCoordinator({ redis, onNotice }, ["buckets", "census"], job, async (coordinator) => {
    let home = homeOf(identity);
    let held: Checkpoint | undefined;
    try {
      return await holdCheckpoint(own ?? join(shared, home), identity, (checkpoint) => {
        held = checkpoint;
        if (own !== undefined) home = homeOf(identity, checkpoint);
        return work(checkpoint, { coordinator, shared, home });
      });
    } finally {
      // Only now is the lock's file closed. NFS would keep a folder for as long as a file in it is open.
      if (held && !held.hasProgress)
        await rm(join(shared, home), { recursive: true, force: true, maxRetries: 3 }).catch(({ message }) =>
          onNotice?.(`could not remove the count's folder (${message})`),
        );
    }
  });
}
