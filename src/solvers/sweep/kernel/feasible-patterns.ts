// The feasible degree patterns: those that can still be completed to a 2-factor. One backward pass over patterns alone
// finds them, and the sweep then drops every state of any other pattern.
//
// They are kept as bits: a word for each bucket and inner pattern, with a bit for each block of the bucket.

import type { Job } from "../../../runtime/job.js";
import type { MemoryBudget } from "../../../runtime/memory.js";
import { dropImages } from "./mirror.js";
import {
  BUCKET_BLOCKS,
  bucketCount,
  finishedPattern,
  INNER_MASK,
  NO_ADDRESS,
  OUTER_SHIFT,
  renumbering,
} from "./patterns.js";
import type { Stage } from "./plan.js";
import { innerCount } from "./plan.js";
import type { TransitionTable } from "./transitions.js";
import { tablesOf } from "./transitions.js";

/** One bucket's feasible patterns before a step, from those after it. */
export function stepBack(table: TransitionTable, after: Int32Array): Int32Array {
  const before = new Int32Array(after.length);
  for (let move = after.length + 1; move < table.length; move += 2)
    before[table[move] >>> 16] |= after[table[move] & 0xffff];
  return before;
}

/** For each outer pattern, the place of its bit for inner pattern 0, counted in bits from the table's start. */
function placesOf(stage: Stage): Int32Array {
  const [buckets, patterns] = [bucketCount(stage), innerCount(stage)];
  return new Int32Array(buckets * BUCKET_BLOCKS).map(
    (_, outer) => (outer % buckets) * patterns * BUCKET_BLOCKS + Math.floor(outer / buckets),
  );
}

export interface FeasiblePatterns {
  /** After the stage. */
  readonly bits: Int32Array;
  readonly count: number;
}

const newBits = (stage: Stage): Int32Array => new Int32Array(bucketCount(stage) * innerCount(stage));

/** The feasible patterns after `earlier`, from those after `stage`, which follows it. */
function* beforeStage(earlier: Stage, stage: Stage, after: FeasiblePatterns): Generator<void, FeasiblePatterns> {
  const bits = newBits(earlier);
  const { byOuter, byInner } = renumbering(stage, earlier);
  const steps = tablesOf(stage);
  const patterns = innerCount(stage);
  const buckets = bucketCount(stage);
  const places = placesOf(earlier);
  let count = 0;
  for (let bucket = 0; bucket < buckets; bucket++) {
    const last = after.bits.subarray(bucket * patterns, (bucket + 1) * patterns);
    count += renumber(
      steps.reduceRight((later: Int32Array, step) => stepBack(step, later), last),
      new Int32Array(BUCKET_BLOCKS).map((_, block) => byOuter[bucket + block * buckets]),
      byInner,
      bits,
      places,
    );
    yield;
  }
  if (earlier.endsRank) bits[finishedPattern(earlier, 0).inner] |= 1;
  if (earlier.mirroredSlots) count -= dropImages(earlier, bits);
  return { bits, count };
}

/** The feasible patterns after each stage, found from the last back. */
export async function findFeasiblePatterns(
  stages: readonly Stage[],
  job: Job,
  memory: MemoryBudget,
): Promise<FeasiblePatterns[]> {
  const last = stages[stages.length - 1];
  const all = new Array<FeasiblePatterns>(stages.length);
  all[stages.length - 1] = { bits: newBits(last), count: 1 };
  all[stages.length - 1].bits[finishedPattern(last, 0).inner] = 1;

  // On a long board the stages repeat. Once the feasible patterns do too, one table serves every repeat.
  const latest = new Map<Stage, number>();
  for (let at = stages.length - 1; at > 0; at--) {
    const [earlier, stage] = [stages[at - 1], stages[at]];
    const like = latest.get(stage);
    latest.set(stage, at);
    if (like !== undefined && stages[like - 1] === earlier && areEqual(all[like], all[at])) {
      all[at - 1] = all[like - 1];
    } else {
      all[at - 1] = await job.run(beforeStage(earlier, stage, all[at]));
      memory.keep(all[at - 1].bits.byteLength);
    }
  }
  return all;
}

function areEqual(a: FeasiblePatterns, b: FeasiblePatterns): boolean {
  return a === b || (a.count === b.count && a.bits.every((word, at) => word === b.bits[at]));
}

function renumber(
  bucket: Int32Array,
  byBlock: Int32Array,
  byInner: Int32Array,
  bits: Int32Array,
  places: Int32Array,
): number {
  const addressed = byBlock.reduce((set, address, block) => (address === NO_ADDRESS ? set : set | (1 << block)), 0);
  let count = 0;
  for (let inner = 0; inner < bucket.length; inner++) {
    if (byInner[inner] === NO_ADDRESS) continue;
    for (let blocks = bucket[inner] & addressed; blocks !== 0; blocks &= blocks - 1, count++) {
      const address = byBlock[31 - Math.clz32(blocks & -blocks)] + byInner[inner];
      const place = places[address >> OUTER_SHIFT];
      bits[(place >> 5) + (address & INNER_MASK)] |= 1 << place;
    }
  }
  return count;
}
