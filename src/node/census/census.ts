import { requireGrid } from "../../board/board-graph.js";
import { newIndices } from "../../board/grid.js";
import type { Problem } from "../../board/types.js";
import { countBySymmetry, isSwept } from "../../census/count-by-symmetry.js";
import type { Property } from "../../census/properties.js";
import { PROPERTIES, requireFlatFor } from "../../census/properties.js";
import type { TallyData, Value } from "../../census/tally.js";
import { checkEngine } from "../../engine/index.js";
import { KnightwiseError } from "../../error.js";
import { integerFrom, oneOf } from "../../input/allowed.js";
import type { JobOptions, Shard } from "../../input/options.js";
import { JOB_OPTIONS } from "../../input/options.js";
import type { Instance } from "../../instance/instance.js";
import { gridIn, toInstance } from "../../problem/check.js";
import { PROBLEM_FIELDS } from "../../problem/fields.js";
import { toPlainProblem } from "../../problem/plain-problem.js";
import type { Signature } from "../../problem/signature.js";
import { checkCall } from "../../problem/signature.js";
import { Job } from "../../runtime/job.js";
import { requireListable } from "../../tours/listers.js";
import { checkShard, MOST_SHARDS } from "../../tours/shards.js";
import type { Tour } from "../../tours/tour.js";
import { tourMaker } from "../../tours/tour.js";
import type { Checkpoint } from "../checkpoint/directory.js";
import { answerOf } from "../checkpoint/directory.js";
import { OWN_FILE } from "../checkpoint/identity.js";
import { Journal } from "../checkpoint/journal.js";
import type { CheckpointStore } from "../checkpoint/record.js";
import type { Ledger } from "../ledger.js";
import { holdsTally } from "../ledger.js";
import type { DiskOptions, QueueOptions } from "../options.js";
import { NODE_OPTIONS } from "../options.js";
import { tallyOnWorkers } from "../queue/tally.js";
import { holdCount } from "../shared/home.js";
import type { Sharing } from "../shared/shared-store.js";
import { storeFor } from "../states/choose-store.js";
import type { UserModule } from "./by-module.js";
import { findModule } from "./module-files.js";
import type { UnderWay } from "./on-threads.js";
import { openLedger, tallyOnThreads, tallySoFar } from "./on-threads.js";
import type { Question } from "./question.js";

export interface CensusOptions extends JobOptions, QueueOptions, DiskOptions {
  /** What to sort the tours by. Give this or `module`. */
  by?: Property | undefined;
  /** A file whose default export is a `CensusFunction`. */
  module?: string | URL | undefined;
  /** Visit each tour both ways, where both meet the problem. */
  directed?: boolean | undefined;
  /** Visit one tour of each class under reversal and the problem's symmetries. */
  upToSymmetry?: boolean | undefined;
  /** Visit only the tours of this shard of the listing. */
  shard?: Shard | undefined;
  /** About how many parts to cut the work into. By default that goes with its size. */
  shards?: number | undefined;
}

export interface CensusRow {
  value: Value;
  count: bigint;
  example: Tour;
}

export interface Census {
  total: bigint;
  /** In order of value. */
  rows: CensusRow[];
}

/** The error `timeout` or `aborted` from a census. */
export interface StoppedCensus extends KnightwiseError {
  /** The tours that it had visited. They are no fair sample of the rest. */
  partial: Census;
}

const TAKE_CENSUS: Signature = {
  name: "takeCensus",
  fields: PROBLEM_FIELDS,
  options: [...JOB_OPTIONS, "upToSymmetry", "module", "directed", "shard"],
  narrows: {
    ...NODE_OPTIONS,
    by: oneOf(...Object.keys(PROPERTIES)),
    shards: ["an integer from 1 to 1,000,000", (value) => integerFrom(value, 1, MOST_SHARDS)],
  },
};

/** The built-in properties keep tables as large as the board. */
const LARGEST_AREA = 2 ** 16;

function checkCensusOptions({ by, module, directed, upToSymmetry, shard }: CensusOptions): void {
  if (shard !== undefined) checkShard(shard);
  const faults = [
    (by === undefined) === (module === undefined) &&
      "sorts tours either by ends, symmetry, crossings, turns or turnCount, or by a module: give one",
    upToSymmetry && directed && "up to symmetry cannot also be directed",
    upToSymmetry && by === "ends" && "up to symmetry cannot be by ends, which differ within a class",
  ];
  const fault = faults.find(Boolean);
  if (fault) throw new KnightwiseError("bad-option", `a census ${fault}`);
}

/** Booleans, then numbers, then strings, in which runs of digits count as numbers. */
function compareValues(a: Value, b: Value, collator: Intl.Collator): number {
  if (typeof a !== typeof b) return typeof a < typeof b ? -1 : 1;
  return (typeof a === "string" && collator.compare(a, b as string)) || (a < b ? -1 : 1);
}

function toCensus(instance: Instance, { tours, rows }: TallyData, visitsEach: bigint): Census {
  const grid = gridIn(instance);
  const makeTour = tourMaker(grid);
  const collator = new Intl.Collator("en", { numeric: true });
  return {
    total: BigInt(tours) / visitsEach,
    rows: rows
      .map(([value, count, example]) => ({
        value,
        count: BigInt(count),
        example: makeTour(newIndices(grid, example.length).map((_, at) => example[at])),
      }))
      .sort((a, b) => compareValues(a.value, b.value, collator)),
  };
}

/** Counts the tours with each value of a property. They are undirected unless the options say. */
export async function takeCensus(problem: Problem = {}, options: CensusOptions = {}): Promise<Census> {
  checkCall(TAKE_CENSUS, problem, options);
  checkCensusOptions(options);
  checkEngine(options);
  const { by, directed, upToSymmetry, shard, redis, onNotice } = options;
  const instance = toInstance(problem);
  const { width, height } = gridIn(instance);
  if (width * height > LARGEST_AREA) {
    const message = `a census takes a board of at most 65,536 squares, holes included, not ${width}x${height}`;
    throw new KnightwiseError("too-large", message);
  }
  requireFlatFor(by, gridIn(instance));
  if (by === "symmetry") requireGrid(instance.whole, "a census by symmetry");
  requireListable(instance);
  const job = new Job(options);
  const module = options.module === undefined ? undefined : await findModule(options.module);

  // A cycle's end depends on which way it is run, so it counts under both, as it does for countTours.
  const bothWays = by === "ends" && instance.anchor !== undefined && instance.reversible && !directed;
  const isPart = shard !== undefined && shard.count > 1;
  const question: Question = {
    problem: toPlainProblem(instance),
    by: by ?? { module: (module as UserModule).sha256 },
    tours: upToSymmetry
      ? "up-to-symmetry"
      : directed
        ? "directed"
        : !bothWays
          ? "undirected"
          : isPart
            ? "both-ways"
            : "directed",
    ...(isPart && { shard: { index: shard.index, count: shard.count } }),
  };
  const identity = { work: "census", ...question, [OWN_FILE]: module?.ownSha256 } as const;
  const underWay: UnderWay = { running: new Map() };
  const open = async (store: CheckpointStore): Promise<Ledger> => {
    underWay.ledger = await openLedger(question, store, job);
    return underWay.ledger;
  };
  const mayBeCounted = by === "symmetry" && !isPart && options.shards === undefined;
  function take(checkpoint?: Checkpoint, sharing?: Sharing): Promise<TallyData> {
    // A checkpoint whose tours were being visited goes on in that way.
    if (mayBeCounted && (redis === undefined || sharing) && !holdsTally(checkpoint) && isSwept(instance, job)) {
      const store = storeFor(options, checkpoint && new Journal(checkpoint), job, sharing);
      return countBySymmetry(instance, question.tours, job, store);
    }
    if (redis !== undefined) return tallyOnWorkers({ redis, onNotice }, identity, checkpoint, open, job);
    return tallyOnThreads(question, module, checkpoint, job, underWay);
  }
  try {
    const tally = await holdCount(identity, options, job, (saved, sharing) =>
      answerOf(saved, () => take(saved, sharing)),
    );
    job.finish();
    return toCensus(instance, tally, bothWays ? 2n : 1n);
  } catch (error) {
    if (!(error instanceof KnightwiseError) || (error.code !== "timeout" && error.code !== "aborted")) throw error;
    throw Object.assign(error, { partial: toCensus(instance, tallySoFar(underWay), bothWays ? 2n : 1n) });
  }
}
