// The estimate of a count that has a disk.

import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Problem } from "../board/types.js";
import type { Signature } from "../problem/signature.js";
import type { SweepCost } from "../solvers/sweep/forecast/cost.js";
import type { CountEstimate, EstimateOptions, Needs } from "../tours/count-estimate.js";
import { estimate, needsInMemory } from "../tours/count-estimate.js";
import { inUnits } from "../words.js";
import { withDisk } from "./count.js";
import { freeBytes, liesInMemory } from "./disk.js";
import type { DiskOptions } from "./options.js";
import { usualSpill } from "./states/choose-store.js";
import { HELD_SHARE, SPILL_FROM } from "./states/spilling-store.js";

export interface DiskEstimateOptions extends EstimateOptions, DiskOptions {}

const ON_ONE_MACHINE = "an estimate is for this machine alone, and gives the traffic that sharing would make";

function onOneMachine(signature: Signature): Signature {
  return { ...withDisk(signature), refuses: { ...signature.refuses, redis: ON_ONE_MACHINE, shared: ON_ONE_MACHINE } };
}

/** An estimate makes no directory, so it asks about the disk on which one would be made. */
const nearestExisting = (path: string): string =>
  existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));

async function needsWithDisk(cost: SweepCost, { checkpoint, spill }: DiskOptions): Promise<Needs> {
  const { memory, bucket, working, held, saved } = cost;
  const directory = resolve(checkpoint ?? spill ?? usualSpill());
  const disk = nearestExisting(directory);
  const whole = needsInMemory(cost);
  const spills = whole.memory > SPILL_FROM * memory.limit && !liesInMemory(disk);
  const spilled = spills ? Math.max(0, held - HELD_SHARE * Math.max(0, memory.spare() - working)) : 0;
  const bytes = checkpoint === undefined ? spilled : saved;
  const free = bytes > 0 ? await freeBytes(disk) : 0;
  const least = spills ? needsInMemory({ ...cost, working: bucket, held: 0 }) : whole;
  return {
    memory: Math.max(least.memory, Math.min(whole.memory, memory.limit)),
    disk: bytes,
    lack: bytes > free ? `the disk at ${directory} has ${inUnits(free)} free` : least.lack,
  };
}

/** As the main entry's, for a count that may spill or keep a checkpoint. It reads no checkpoint, and writes nothing. */
export const estimateCount = (problem: Problem = {}, options: DiskEstimateOptions = {}): Promise<CountEstimate> =>
  estimate(problem, options, onOneMachine, (cost) => needsWithDisk(cost, options));
