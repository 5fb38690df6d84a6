// One shard's work: list it, sort its tours and count them.

import type { Classifier } from "../../census/classifier.js";
import { KeyCounter } from "../../census/key-counter.js";
import { PROPERTIES } from "../../census/properties.js";
import type { TallyData } from "../../census/tally.js";
import type { Options } from "../../input/options.js";
import type { Instance } from "../../problem/instance.js";
import { reverseTour, toInstance } from "../../problem/instance.js";
import { Budget, startClock } from "../../runtime/budget.js";
import type { Slices } from "../../solvers/batch.js";
import { partOf } from "../../solvers/batch.js";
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

/** What a thread has to work with. */
export interface Means extends Options {
  /** The bytes for a shard's rows. */
  readonly room: number;
}

/** A thread mostly gets many shards of one census in a row, and keeps its kernels and tables between them. */
let latest: { key: string; tasks: Task[]; classifier: Classifier } | undefined;

function prepare(
  shard: ShardTask,
  { engine }: Means,
  classify: CensusFunction | undefined,
): NonNullable<typeof latest> {
  const { problem, by, tours, division } = shard;
  const key = JSON.stringify([
    engine,
    problem,
    by,
    tours,
    shard.shard,
    division.revision,
    division.method,
    division.parts[0] > 1,
  ]);
  if (latest?.key === key) return latest;
  const classifier =
    typeof by === "string"
      ? PROPERTIES[by](toInstance(problem), {
          engine,
          undirected: tours === "undirected" || tours === "up-to-symmetry",
        })
      : byModule(classify as CensusFunction, structuredClone(problem));
  latest = { key, tasks: tasksFor(shard, division, { engine }), classifier };
  return latest;
}

function* withReverses(instance: Instance, slices: Slices): Slices {
  for (const batch of slices) {
    yield batch;
    for (let at = 0; at < batch.count; at++) reverseTour(instance, partOf(batch, at, at + 1).indices);
    yield batch;
  }
}

const REPORT_MS = 100;
/** Reports of a tally with very many rows take at most about this share of the time. */
const REPORTING_SHARE = 0.02;

/** `classify` is the module's function, if the shard is for one. `report` is told the tally so far, now and then. */
export function tallyShard(
  shard: ShardTask,
  means: Means,
  classify?: CensusFunction,
  report?: (soFar: TallyData) => void,
): TallyData {
  const { tasks, classifier } = prepare(shard, means, classify);
  const slices = tasks[shard.task].list(new Budget(), { index: shard.part, count: shard.division.parts[0] });
  const counter = new KeyCounter(classifier, means.room);
  let isDue = startClock(REPORT_MS);
  for (const batch of shard.tours === "both-ways" ? withReverses(toInstance(shard.problem), slices) : slices) {
    if (batch.count > 0) counter.add(batch);
    if (!report || !isDue()) continue;
    const started = performance.now();
    report(counter.toJSON());
    isDue = startClock(Math.max(REPORT_MS, (performance.now() - started) / REPORTING_SHARE));
  }
  return counter.toJSON();
}
