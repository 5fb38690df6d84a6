// Cuts a census into shards of about equal size. A poor estimate makes them uneven, never wrong.
//
// A checkpoint's shards must hold the same tours in every later release. So it stores its division, and a digest of
// what the division rests on. A release that lists otherwise must move today's way to released/.

import { bitboardOf } from "../../graph/bitboard.js";
import { fitsBitboard } from "../../problem/bitboard-instance.js";
import { toInstance } from "../../problem/instance.js";
import { plainReason } from "../../solvers/certificates/certify.js";
import type { Task } from "../../solvers/solver.js";
import { chooseLister } from "../../tours/choose.js";
import { MOST_SHARDS } from "../../tours/shards.js";
import { digestOf } from "../checkpoint/identity.js";
import type { Shards } from "../ledger.js";
import type { Division, Question } from "./question.js";
import { tasksFor, WHOLE } from "./question.js";
import type { ShardTask } from "./shard-task.js";

/** Both the shards and their size grow as the root of the tours: some dozens for closed 6x8, and 23,000 for 8x8. */
const SHARDS_A_ROOT = 1 / 128;
/** Past 64 squares there is no estimate. */
const SHARDS_OF_LARGE_BOARD = 256;

type Survey = ReturnType<Task["survey"]>;

function* surveysOf(question: Question, division: Division): Generator<void, Survey[]> {
  const surveys: Survey[] = [];
  for (const task of tasksFor(question, division)) {
    surveys.push(task.survey());
    yield;
  }
  return surveys;
}

function toShards(question: Question, division: Division, surveys: readonly Survey[]): Shards<ShardTask, Division> {
  const { revision, method, parts } = division;
  const instance = toInstance(question.problem);
  const numbering = fitsBitboard(instance) ? bitboardOf(instance.graph).squareOf : [];
  const marks = method === WHOLE ? null : [numbering, surveys.map(({ fingerprint }) => fingerprint)];
  return {
    division,
    layout: digestOf(revision === undefined ? [method, marks] : [revision, method, marks]),
    count: parts.reduce((sum, count) => sum + count, 0),
    taskFor(index) {
      let task = 0;
      while (index >= parts[task]) index -= parts[task++];
      return { ...question, division: { ...division, parts: [parts[task]] }, task, part: index };
    },
  };
}

/** Makes about `wanted` shards, and at least one of each task; or else those of the `saved` division. */
export function* divide(
  question: Question,
  wanted: number | undefined,
  saved?: Division,
): Generator<void, Shards<ShardTask, Division>> {
  if (saved) return toShards(question, saved, yield* surveysOf(question, saved));
  const instance = toInstance(question.problem);
  const whole = toShards(question, { revision: 2, method: WHOLE, parts: [1] }, []);
  if (plainReason(instance)) return whole;

  const { name: method, mostParts } = chooseLister(instance, question);
  const surveys = yield* surveysOf(question, { revision: 2, method, parts: [] });
  const isEstimated = surveys.every(({ tours }) => tours !== undefined);
  const total = surveys.reduce((sum, { tours = 1 }) => sum + tours, 0);
  const count =
    wanted ?? (isEstimated ? Math.min(MOST_SHARDS, SHARDS_A_ROOT * Math.sqrt(total)) : SHARDS_OF_LARGE_BOARD);
  if (count < 2 || surveys.length === 0) return whole;
  const parts = surveys.map(({ tours = 1 }) => Math.min(mostParts, Math.ceil((count * tours) / total)));
  return toShards(question, { revision: 2, method, parts }, surveys);
}
