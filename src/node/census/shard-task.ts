// One shard's work: list it, sort its tours and count them.

import type { Classifier } from "../../census/classifier.js";
import { KeyCounter } from "../../census/key-counter.js";
import { PROPERTIES } from "../../census/properties.js";
import type { TallyData } from "../../census/tally.js";
import type { Options } from "../../input/options.js";
import { toInstance } from "../../problem/instance.js";
import { Budget, startClock } from "../../runtime/budget.js";
import { remembered } from "../../runtime/remember.js";
import type { Slices } from "../../solvers/batch.js";
import { withReverses } from "../../solvers/batch.js";
import type { Task } from "../../solvers/solver.js";
import type { CensusFunction } from "./by-module.js";
import { byModule } from "./by-module.js";
import type { Division, Question } from "./question.js";
import { tasksFor } from "./question.js";

export interface ShardTask extends Question {
  /** Its `parts` has this task's alone. */
  readonly division: Division;
  readonly task: number;
  readonly part: number;
}

export interface ShardOptions extends Options {
  /** The bytes for a shard's rows. */
  readonly room: number;
}

// A thread mostly gets many shards of one job in a row, and its tables serve them all.
const rememberedTasks = remembered<Task[]>();
const rememberedClassifier = remembered<Classifier>();

/** Only one shard may be listed at a time. */
export function listShard(shard: ShardTask, { engine }: Options): Slices {
  const { problem, tours, division, task, part } = shard;
  const [parts] = division.parts;
  const key = [engine, problem, tours, shard.shard, division.revision, division.method, division.revision ?? parts > 1];
  const slices = rememberedTasks(key, () => tasksFor(shard, division, { engine }))[task].list(new Budget(), {
    index: part,
    count: parts,
  });
  return tours === "both-ways" ? withReverses(toInstance(problem), slices) : slices;
}

function classifierFor({ problem, by, tours }: Question, { engine }: Options, classify?: CensusFunction): Classifier {
  if (typeof by !== "string") return byModule(classify as CensusFunction, structuredClone(problem));
  const request = { engine, undirected: tours === "undirected" || tours === "up-to-symmetry" };
  return rememberedClassifier([problem, by, request], () => PROPERTIES[by](toInstance(problem), request));
}

const REPORT_MS = 100;
/** Reports of a tally with very many rows take at most about this share of the time. */
const REPORTING_SHARE = 0.02;

/** `classify` is the module's function, if the shard is for one. `report` is told the tally so far, now and then. */
export function tallyShard(
  shard: ShardTask,
  options: ShardOptions,
  classify?: CensusFunction,
  report?: (soFar: TallyData) => void,
): TallyData {
  const counter = new KeyCounter(classifierFor(shard, options, classify), options.room);
  let isDue = startClock(0);
  for (const batch of listShard(shard, options)) {
    if (batch.count === 0) continue;
    counter.add(batch);
    if (!report || !isDue()) continue;
    const started = performance.now();
    report(counter.toJSON());
    isDue = startClock(Math.max(REPORT_MS, (performance.now() - started) / REPORTING_SHARE));
  }
  return counter.toJSON();
}
