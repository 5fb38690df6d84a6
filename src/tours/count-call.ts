// What the public counts share: their options, and how a call begins.

import type { Problem } from "../board/types.js";
import { checkEngine } from "../engine/index.js";
import { oneOf } from "../input/allowed.js";
import type { CountOptions } from "../input/options.js";
import { JOB_OPTIONS } from "../input/options.js";
import type { Instance } from "../instance/instance.js";
import { toInstance } from "../problem/check.js";
import { PROBLEM_FIELDS } from "../problem/fields.js";
import type { Signature } from "../problem/signature.js";
import { checkCall } from "../problem/signature.js";
import { Job } from "../runtime/job.js";

export const countSignature = (name: string): Signature => ({
  name,
  fields: PROBLEM_FIELDS,
  options: JOB_OPTIONS,
  narrows: { strategy: oneOf("auto", "sweep", "search") },
  refuses: { shard: "count the tours that enumerateBatches lists with it" },
});

/** For a count with a row for each square, move or height. */
export function tableSignature(name: string): Signature {
  const signature = countSignature(name);
  return { ...signature, refuses: { ...signature.refuses, upToSymmetry: "only countTours counts classes" } };
}

/** The main entry's version, which has no files. */
export function inMemory(signature: Signature): Signature {
  const elsewhere = `import ${signature.name} from "knightwise/node", which does`;
  const refuses = { checkpoint: elsewhere, spill: elsewhere, redis: elsewhere, shared: elsewhere };
  return { ...signature, refuses: { ...signature.refuses, ...refuses } };
}

export function prepareCount(
  signature: Signature,
  problem: Problem,
  options: CountOptions,
): { instance: Instance; job: Job } {
  checkCall(signature, problem, options);
  checkEngine(options);
  return { instance: toInstance(problem), job: new Job(options) };
}
