import type { Property } from "../../census/properties.js";
import type { Options, Shard } from "../../input/options.js";
import { toInstance } from "../../problem/instance.js";
import type { PlainProblem } from "../../problem/plain-problem.js";
import { releasedTasks } from "../../released/census.js";
import { plainReason } from "../../solvers/certificates/certify.js";
import type { Task } from "../../solvers/solver.js";
import { chooseLister, LISTERS } from "../../tours/choose.js";
import { requestOf } from "../../tours/list.js";
import { listTasks, tasksOf } from "../../tours/shards.js";

/** What a census asks, as JSON. Checkpoints are matched by it. A module is named by the SHA-256 of its file alone. */
export interface Question {
  readonly problem: PlainProblem;
  readonly by: Property | { readonly module: string };
  /** "both-ways" is the tours of an undirected shard, and their reverses. */
  readonly tours: "directed" | "undirected" | "up-to-symmetry" | "both-ways";
  readonly shard?: Shard;
}

/** How a census is cut into shards. A checkpoint stores it. */
export interface Division {
  /** Absent if version 0.1.0 made it: see released/. */
  readonly revision?: 2;
  /** A lister's name; or "listing" for one task that is the whole listing. */
  readonly method: string;
  /** For each task, how many shards it is cut into. */
  readonly parts: readonly number[];
}

export const WHOLE = "listing";

/** The tasks that a division cuts up. */
export function tasksFor(
  { problem, tours, shard }: Question,
  { revision, method, parts }: Division,
  options: Options = {},
): Task[] {
  const instance = toInstance(problem);
  const request = requestOf(instance, {
    ...options,
    undirected: tours !== "directed",
    upToSymmetry: tours === "up-to-symmetry",
  });
  if (plainReason(instance))
    return [{ list: (budget) => listTasks([], budget), survey: () => ({ fingerprint: null }) }];
  if (revision === undefined && (method !== WHOLE || parts[0] > 1)) return releasedTasks(instance, method, request);
  const lister = LISTERS.find(({ name }) => name === method) ?? chooseLister(instance, { shard });
  const tasks = tasksOf(lister, instance, request, shard);
  if (method !== WHOLE) return [...tasks];
  const all = [...tasks];
  return [{ list: (budget) => listTasks(all, budget), survey: () => ({ fingerprint: null }) }];
}
