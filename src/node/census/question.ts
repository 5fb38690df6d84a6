import type { Property } from "../../census/properties.js";
import type { ListOptions, Options, Shard } from "../../input/options.js";
import type { Instance } from "../../instance/instance.js";
import { toInstance } from "../../problem/check.js";
import type { PlainProblem } from "../../problem/plain-problem.js";
import type { ListRequest } from "../../solvers/lister.js";
import { requestOf } from "../../tours/list.js";

/** What a census asks, as JSON. Checkpoints are matched by it. A module is named by the digest of its files. */
export interface Question {
  readonly problem: PlainProblem;
  readonly by: Property | { readonly module: string };
  /** "both-ways" is the tours of an undirected shard, and their reverses. */
  readonly tours: "directed" | "undirected" | "up-to-symmetry" | "both-ways";
  readonly shard?: Shard;
  readonly strategy?: ListOptions["strategy"];
}

/** The listing that answers a question. */
export function listingOf(
  { problem, tours, shard, strategy }: Question,
  { engine }: Options = {},
): [Instance, ListRequest] {
  const instance = toInstance(problem);
  const options = {
    engine,
    shard,
    strategy,
    undirected: tours !== "directed",
    upToSymmetry: tours === "up-to-symmetry",
  };
  return [instance, requestOf(instance, options)];
}
