// The fields of a problem that the flags give.

import type { Named } from "../board/named-graph.js";
import { toNamed } from "../board/named-graph.js";
import type { Board, Move, Problem, Square } from "../index.js";
import { KnightwiseError, parseGraph } from "../index.js";
import { holdsGraph } from "../notation/graph/positions.js";
import { cluesIn, movesIn, squareListIn } from "../notation/values.js";
import type { Flags } from "./flags.js";

type Reader<Value> = (text: string, named?: Named) => Value | undefined;

/** What each use of a flag gives. `advice` is for a text that `read` cannot take. */
function valuesOf<Value>(
  flag: string,
  texts: readonly string[],
  read: Reader<Value>,
  advice: string,
  named?: Named,
): Value[] {
  return texts.map((text) => {
    try {
      const value = read(text, named);
      if (value === undefined)
        throw new KnightwiseError("bad-option", `${JSON.stringify(text)} cannot be read. ${advice}`);
      return value;
    } catch (error) {
      (error as Error).message = `--${flag}: ${(error as Error).message}`;
      throw error;
    }
  });
}

const squaresOf = (flag: string, texts?: readonly string[], named?: Named): Square[] | undefined =>
  texts && valuesOf(flag, texts, squareListIn, "", named).flat();

const movesOf = (flag: string, texts?: readonly string[], named?: Named): Move[] | undefined =>
  texts && valuesOf(flag, texts, movesIn, "Give moves joined by commas, such as a1-b3,e4-f6.", named).flat();

/** The text of a position may bring the graph whose vertices the flags name. */
export function boardOf({ board, graph: file, holes, leaper, surface, link, forbid, oneWay }: Flags, text = ""): Board {
  const graph = (holes ?? forbid ?? oneWay) && (file ?? (holdsGraph(text) ? parseGraph(text) : undefined))?.graph;
  const named = graph && toNamed(graph);
  return {
    ...board,
    graph: file?.graph,
    holes: squaresOf("holes", holes, named),
    leaper,
    surface,
    links: movesOf("link", link, named),
    forbid: movesOf("forbid", forbid, named),
    oneWay: movesOf("one-way", oneWay, named),
  };
}

/** A flag overrides what a text says, but required moves and clues add up. */
export function withFlags(given: Problem, flags: Flags): Problem {
  const named = given.graph && toNamed(given.graph);
  // A vertex may be in quotes, as it is in a line of rules.
  function squareOf(flag: "start" | "end"): Square | undefined {
    const text = flags[flag];
    const [square, another] = named && text ? (squaresOf(flag, [text], named) as Square[]) : [text];
    return (another === undefined ? square : text) ?? given[flag];
  }
  const advice = "Give square=step, joined by commas, such as a1=1,e4=30, and give a square one step.";
  const [clues] = valuesOf("clues", flags.clues ? [flags.clues.join(" ")] : [], cluesIn, advice, named);
  const required = movesOf("require", flags.require, named) ?? [];
  return {
    ...given,
    start: squareOf("start"),
    end: squareOf("end"),
    closed: flags.closed ?? given.closed,
    require: required.concat(given.require ?? [], flags.graph?.require ?? []),
    clues: clues ? { ...given.clues, ...clues } : given.clues,
    symmetry: flags.symmetry ?? given.symmetry,
    through: squaresOf("through", flags.through, named) ?? given.through,
    magic: flags.magic ?? given.magic,
  };
}
