// The shards of a census that format 1 divided. It goes on in those shards until it ends.

import { bitboardOf } from "../../graph/bitboard.js";
import type { Options, Shard } from "../../input/options.js";
import { fitsBitboard, onBitboard } from "../../instance/bitboard-instance.js";
import type { Classes } from "../../instance/canonical.js";
import { fixedSquares } from "../../instance/demands.js";
import type { Instance } from "../../instance/instance.js";
import { toInstance } from "../../problem/check.js";
import { Budget } from "../../runtime/budget.js";
import { remembered } from "../../runtime/remember.js";
import type { Slices } from "../../solvers/batch.js";
import { canonicalOnly } from "../../solvers/batch.js";
import type { ListRequest } from "../../solvers/lister.js";
import { codingOf } from "../../solvers/meet-in-the-middle/coding.js";
import type { Cutter } from "../../solvers/meet-in-the-middle/list.js";
import { joinedSublisting } from "../../solvers/meet-in-the-middle/list.js";
import { expectedWork, straightCut } from "../../solvers/meet-in-the-middle/straight-cut.js";
import { outlinesOf } from "../../solvers/meet-in-the-middle/subproblems.js";
import { partsOf } from "../../tours/shards.js";
import type { Question } from "../census/question.js";
import { listingOf } from "../census/question.js";
import { digestOf } from "../checkpoint/identity.js";
import type { CheckpointStore } from "../checkpoint/record.js";
import { dividedOtherwise } from "../checkpoint/record.js";
import type { Shards } from "../ledger.js";
import { ClassesByKey, ClassesByNeighbours } from "./classes.js";
import type { Format1Task } from "./task.js";
import { asFormat1, format1Sublistings, toTask } from "./tasks.js";
import { ticketedTask } from "./tickets.js";

interface Format1Division {
  /** Absent if version 0.1.0 made it. */
  readonly revision?: 2;
  /** A lister's name; or "listing" for 0.1.0's one task past 64 squares. */
  readonly method: string;
  /** For each task, how many shards it is cut into. */
  readonly parts: readonly number[];
}

export interface Format1Shard extends Omit<Format1Division, "parts"> {
  readonly task: number;
  readonly part: Shard;
}

/** The tasks of version 0.1.0, which would take a lopsided cut, and had other rules for the one tour of a class. */
function firstTasks(instance: Instance, method: string, request: ListRequest): Format1Task[] {
  if (method === "listing") return [ticketedTask(instance, request)];
  const bitboard = onBitboard(instance);
  const { isSymmetric } = codingOf(bitboard);
  const cutter: Cutter = (own, problem, bits) => straightCut(own, problem, bits, expectedWork);
  function tasksWith(classes?: Classes): Format1Task[] {
    const own = { ...request, classes };
    if (method !== "join") return format1Sublistings(instance, own, method).map(toTask);
    return Array.from(outlinesOf(bitboard, own, isSymmetric), (outline) =>
      toTask(asFormat1(instance, own, joinedSublisting(bitboard, own, outline, cutter), cutter)),
    );
  }
  const tasks = tasksWith();
  if (!request.classes) return tasks;
  if (method === "join" && instance.closed && fixedSquares(instance).length === 0 && isSymmetric) {
    const byKey = tasksWith(new ClassesByKey(instance));
    return tasks.map(({ fingerprint }, at) => ({ fingerprint, list: byKey[at].list }));
  }
  const classes = new ClassesByNeighbours(instance);
  return tasks.map(({ fingerprint, list }) => ({
    fingerprint,
    list: (budget, part) => canonicalOnly(list(budget, part), classes),
  }));
}

function tasksOf(
  question: Question,
  { revision, method }: Omit<Format1Division, "parts">,
  options?: Options,
): Format1Task[] {
  const [instance, request] = listingOf(question, options);
  if (revision === undefined) return firstTasks(instance, method, request);
  const partsNest = method !== "search" && method !== "quotient";
  return Array.from(
    partsOf(format1Sublistings(instance, request, method), question.shard),
    ({ sublisting, index, count }) => {
      const { list, fingerprint } = toTask(sublisting);
      function* listPart(budget: Budget, part: Shard): Slices {
        if (partsNest || count === 1)
          yield* list(budget, { index: index * part.count + part.index, count: count * part.count });
        else if (part.index === 0) yield* list(budget, { index, count });
      }
      return { list: listPart, fingerprint };
    },
  );
}

/** The record's `layout` is a digest of all that settled which tours a shard holds, and must match. */
export function* format1Shards(
  question: Question,
  store: CheckpointStore,
): Generator<void, Shards<Question & { format1: Format1Shard }>> {
  const { layout, division } = store.saved.progress as { layout: string; division: Format1Division };
  const { revision, method, parts } = division;
  const fingerprints: unknown[] = [];
  for (const task of method === "listing" ? [] : tasksOf(question, division)) {
    fingerprints.push(task.fingerprint());
    yield;
  }
  const instance = toInstance(question.problem);
  const marks =
    method === "listing" ? null : [fitsBitboard(instance) ? bitboardOf(instance.graph).squareOf : [], fingerprints];
  if (layout !== digestOf(revision === undefined ? [method, marks] : [revision, method, marks]))
    throw dividedOtherwise(store);
  return {
    count: parts.reduce((sum, count) => sum + count, 0),
    identity: [division, layout],
    taskFor(index) {
      let task = 0;
      while (index >= parts[task]) index -= parts[task++];
      return { ...question, format1: { revision, method, task, part: { index, count: parts[task] } } };
    },
    describe: () => ({ layout, division }),
  };
}

const rememberedTasks = remembered<Format1Task[]>();

export function listFormat1Shard(
  question: Question,
  { task, part, ...division }: Format1Shard,
  options: Options,
): Slices {
  const tasks = rememberedTasks([options, question, division], () => tasksOf(question, division, options));
  return tasks[task].list(new Budget(), part);
}
