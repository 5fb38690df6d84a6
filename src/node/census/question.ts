import type { Property } from "../../census/properties.js";
import type { ListOptions, Options, Shard } from "../../input/options.js";
import type { Instance } from "../../instance/instance.js";
import { toInstance } from "../../problem/check.js";
import type { PlainProblem } from "../../problem/plain-problem.js";
import { toPlainProblem } from "../../problem/plain-problem.js";
import { Budget } from "../../runtime/budget.js";
import type { SplitInstance } from "../../solvers/directed/split-graph.js";
import { splitOf } from "../../solvers/directed/split-graph.js";
import type { ListRequest } from "../../solvers/lister.js";
import type { Folded } from "../../solvers/quotient/voltages.js";
import { listedBy } from "../../tours/count-by-visits.js";
import type { QuotientName } from "../../tours/count-parts.js";
import { foldedBy, nameOfQuotient } from "../../tours/count-parts.js";
import type { Visit } from "../../tours/count-store.js";
import { requestOf } from "../../tours/list.js";

/** What a census asks, as JSON. Checkpoints are matched by it. A module is named by the digest of its files. */
export interface Question {
  readonly problem: PlainProblem;
  /** With `visit`, the tours are not sorted but counted, for a part of a count. */
  readonly by: Property | { readonly module: string } | { readonly visit: Visit };
  /** A part of a count may list one of the problem's quotients, or its split graph, in place of the problem. */
  readonly quotient?: QuotientName;
  readonly isSplit?: boolean;
  /** "both-ways" is the tours of an undirected shard, and their reverses. */
  readonly tours: "directed" | "undirected" | "up-to-symmetry" | "both-ways";
  readonly shard?: Shard;
  readonly strategy?: ListOptions["strategy"];
}

/** The question whose shards visit the tours of a part of a count. */
export function questionFor(instance: Instance, visit: Visit): Question {
  const { quotient, unsplit } = instance as Partial<Folded & SplitInstance>;
  const { undirected, upToSymmetry } = listedBy(instance, visit);
  return {
    problem: toPlainProblem(quotient?.parent ?? unsplit ?? instance),
    by: { visit },
    tours: upToSymmetry ? "up-to-symmetry" : undirected ? "undirected" : "directed",
    ...(quotient && { quotient: nameOfQuotient(quotient) }),
    ...(unsplit && { isSplit: true }),
  };
}

export function instanceOf({ problem, quotient, isSplit }: Question): Instance {
  const instance = toInstance(problem);
  if (!quotient) return isSplit ? splitOf(instance).instance : instance;
  const isMeant = (folded: Folded): boolean =>
    JSON.stringify(nameOfQuotient(folded.quotient)) === JSON.stringify(quotient);
  return foldedBy(instance, quotient.group, new Budget()).find(isMeant) as Folded;
}

/** The listing that answers a question. */
export function listingOf(question: Question, { engine }: Options = {}): [Instance, ListRequest] {
  const { tours, shard, strategy } = question;
  const instance = instanceOf(question);
  const options = {
    engine,
    shard,
    strategy,
    undirected: tours !== "directed",
    upToSymmetry: tours === "up-to-symmetry",
  };
  return [instance, requestOf(instance, options)];
}
