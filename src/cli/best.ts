// The flags with which `tour` and `draw` ask for a best tour, and what they say of the answer.

import { type Command, InvalidArgumentError, Option } from "commander";
import type { BestFound, BestResult, Cost, Problem, ShapeCost } from "../index.js";
import { KnightwiseError, toTour } from "../index.js";
import { costName } from "../tours/costs.js";
import { grouped } from "../words.js";
import { watchSearch } from "./anytime/watch.js";
import type { Flags } from "./flags.js";
import { optionsOf } from "./flags.js";
import { graphIn } from "./input.js";
import { adviceOnStop } from "./interrupt.js";

/** The weights themselves come from a file. */
type CostFlag = ShapeCost | "weights";

export interface BestFlags extends Flags {
  minimize?: CostFlag;
  maximize?: CostFlag;
  ties?: boolean;
  weights?: string;
}

export function parseCost(text: string): CostFlag {
  const word = text.trim().toLowerCase();
  if (word === "crossings" || word === "turns" || word === "weights") return word;
  const angles =
    /^angles?\s*[=:](.*)/
      .exec(word)?.[1]
      .split(/[\s,;°]+/)
      .filter(Boolean)
      .map(Number) ?? [];
  if (angles.length > 0 && angles.every(Number.isFinite)) return { angles };
  throw new InvalidArgumentError("Give crossings, turns, weights, or angles such as angles=36.9,90.");
}

/** `rivals` are the command's flags that ask for something else. */
export function addBestFlags(command: Command, rivals: string[]): Command {
  const costFlag = (name: string, description: string): Option =>
    new Option(`--${name} <cost>`, description).argParser(parseCost).conflicts(rivals);
  return command
    .addOption(costFlag("minimize", "the tour with the least of: crossings, turns, angles=36.9,90 or weights"))
    .addOption(costFlag("maximize", "the tour with the most of one of those").conflicts("minimize"))
    .option("--ties", "count the tours that are as good as the best")
    .option("--weights <file>", "a line for each move that has a weight: a1 b3 5 (default: those of --graph)");
}

/** Whether a best tour is asked for. A flag that would have no effect is refused. */
export function asksForBest({ minimize, maximize, ties, weights }: BestFlags): boolean {
  const cost = minimize ?? maximize;
  if (ties && !cost) throw new KnightwiseError("bad-option", "--ties needs --minimize or --maximize");
  if (weights !== undefined && cost !== "weights")
    throw new KnightwiseError("bad-option", "--weights needs --minimize weights or --maximize weights");
  return cost !== undefined;
}

async function weightsFor(problem: Problem, flags: BestFlags): Promise<Cost> {
  const { weights: path, graph } = flags;
  const weights = (path === undefined ? graph : await graphIn(path, problem.graph?.directed === true))?.weights;
  if (!weights) {
    const remedy = path
      ? `${path} has none; write lines such as "a1 b3 5"`
      : "give --weights FILE, or a --graph with a third column";
    throw new KnightwiseError("bad-option", `the cost needs weights: ${remedy}`);
  }
  const [from, to] = weights.find(([, , weight]) => !Number.isInteger(weight)) ?? [];
  if (from === undefined) return { weights };
  throw new KnightwiseError(
    "bad-option",
    `the weight of ${from} to ${to} must be an integer, written without separators`,
  );
}

/** Such as "Fewest turns: 48 so far, and no tour has fewer than 45". */
export function describeBest({ value, bound, proven, ties }: BestFound, { minimize, maximize }: BestFlags): string {
  const cost = (minimize ?? maximize) as CostFlag;
  const [least, less] = cost === "weights" ? ["Least", "less"] : ["Fewest", "fewer"];
  const head = `${minimize ? least : "Most"} ${cost === "weights" ? "weight" : costName(cost)}: ${grouped(value)}`;
  if (!proven) return `${head} so far, and no tour has ${minimize ? less : "more"} than ${grouped(bound)}`;
  if (ties === undefined) return `${head}, proved`;
  return `${head}, proved; ${ties === 1n ? "no other tour ties" : `${grouped(ties)} undirected tours tie`}`;
}

/** The line under a best tour. */
export function summaryOf(found: BestFound, flags: BestFlags): string {
  const aim = !found.proven ? "go on" : flags.ties && !found.ties && "count the ties";
  return `${describeBest(found, flags)}.${aim ? ` ${adviceOnStop(aim)}` : ""}`;
}

export async function searchForBest(problem: Problem, flags: BestFlags): Promise<BestResult> {
  const given = (flags.minimize ?? flags.maximize) as CostFlag;
  const cost = given === "weights" ? await weightsFor(problem, flags) : given;
  const options = {
    ...optionsOf(flags),
    ties: flags.ties,
    ...(flags.minimize ? { minimize: cost } : { maximize: cost }),
  };
  const result = await watchSearch("bestTour", problem, options, (soFar) => describeBest(soFar, flags));
  return result.status === "found" ? { ...result, tour: toTour(result.tour) } : result;
}
