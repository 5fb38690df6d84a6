// Magic lines: the ranks, the files or both have one sum of steps. A line that is all holes is no line.

import { BoardGraph, requireGrid } from "../../board/board-graph.js";
import { swapsAxes } from "../../board/symmetry.js";
import type { MagicLines } from "../../board/types.js";
import { KnightwiseError, refuse } from "../../error.js";
import { requireAtMost } from "../../graph/graph.js";
import type { Indices } from "../../graph/types.js";
import type { Demands, Judge, Rule, TourTest } from "../../instance/demands.js";
import { hash32 } from "../../runtime/random.js";
import type { RuleField } from "../field.js";
import { imbalanceIn } from "./imbalance.js";
import type { Line } from "./lines.js";
import { linesOf } from "./lines.js";

/** Faults the first step after which some line's sum is out of reach of the steps that are left. */
function judgeOfSums(demands: Demands, lines: readonly Line[]): Judge {
  const { span, vertexCount } = demands.whole;
  const linesAt = Array.from({ length: span }, (): number[] => []);
  for (const [at, { squares }] of lines.entries()) for (const square of squares) linesAt[square].push(at);
  return (path, from) => {
    const sums = lines.map(() => 0);
    const empties = lines.map(({ squares }) => squares.length);
    for (let at = 0; at < path.length; at++) {
      for (const line of linesAt[path[at]]) {
        sums[line] += at + 1;
        const left = --empties[line];
        const [least, most] = [
          sums[line] + left * (at + 1 + (left + 1) / 2),
          sums[line] + left * (vertexCount - (left - 1) / 2),
        ];
        const { name, sum } = lines[line];
        if (at < from || (least <= sum && sum <= most)) continue;
        const reached =
          left === 0 ? `adds up to ${least}` : `will add up to ${sum < least ? `${least} or more` : `${most} or less`}`;
        return { at, message: `${name} ${reached}, and a magic one adds up to ${Number(sum.toFixed(2))}` };
      }
    }
    return undefined;
  };
}

/**
 * Gives each line a multiplier of its own. One sum of products then rules out nearly every tour that is not magic: that of
 * each square's step and its lines' multipliers, modulo 2^32.
 */
function fingerprintOf(
  { whole }: Demands,
  lines: readonly Line[],
): { multipliers: Int32Array; excessOf: (tours: Indices, from: number) => number } {
  const length = whole.vertexCount;
  const multipliers = new Int32Array(whole.span);
  let wanted = 0;
  for (const [at, { squares, sum }] of lines.entries()) {
    for (const square of squares) multipliers[square] += hash32(at);
    wanted = (wanted + Math.imul(hash32(at), sum)) | 0;
  }
  function excessOf(tours: Indices, from: number): number {
    // The running total is added once for each step, so each square counts as many times as its step.
    let excess = -wanted | 0;
    for (let at = from + length - 1, running = 0; at >= from; at--) {
      running = (running + multipliers[tours[at]]) | 0;
      excess = (excess + running) | 0;
    }
    return excess;
  }
  return { multipliers, excessOf };
}

function testOfSums(demands: Demands, lines: readonly Line[]): TourTest {
  const { span, vertexCount } = demands.whole;
  const { excessOf } = fingerprintOf(demands, lines);
  const steps = new Int32Array(span);
  return (tours, from) => {
    if (excessOf(tours, from) !== 0) return false;
    for (let at = 0; at < vertexCount; at++) steps[tours[from + at]] = at + 1;
    return lines.every(({ squares, sum }) => squares.reduce((left, square) => left - steps[square], sum) === 0);
  };
}

/** Starting a loop one place later lowers each step by one, except that the square which is passed goes to the back. */
function startsFor(demands: Demands, lines: readonly Line[]): (loops: Indices, from: number) => number[] {
  const length = demands.whole.vertexCount;
  const { multipliers, excessOf } = fingerprintOf(demands, lines);
  const all = multipliers.reduce((sum, multiplier) => (sum + multiplier) | 0, 0);
  const changes = multipliers.map((multiplier) => Math.imul(multiplier, length) - all);
  return (loops, from) => {
    const starts: number[] = [];
    for (let start = 0, excess = excessOf(loops, from); start < length; start++) {
      if (excess === 0) starts.push(start);
      excess = (excess + changes[loops[from + start]]) | 0;
    }
    return starts;
  };
}

export const magicLinesOf = (demands: Demands): Line[] => {
  const rule = demands.rules.find(({ field }) => field === "magic");
  return rule ? linesOf(demands.whole, rule.write(demands) as MagicLines) : [];
};

const IN_WORDS: Record<MagicLines, string> = {
  ranks: "every row",
  files: "every column",
  both: "every row, and in every column,",
};

const ruleOf = (which: MagicLines): Rule => ({
  field: "magic",
  write: () => which,
  judge: (demands) => judgeOfSums(demands, linesOf(demands.whole, which)),
  test: (demands) => testOfSums(demands, linesOf(demands.whole, which)),
  startsIn: (demands) => startsFor(demands, linesOf(demands.whole, which)),
  lower: (demands) => imbalanceIn(demands.whole, which) ?? demands,
  isKeptBy: (image) => which === "both" || !swapsAxes(image),
  // Reversal takes each step of a path from one more than the last step, and so keeps the sum of a line of average length.
  readsBothWays: ({ whole, closed }) =>
    (!closed &&
      linesOf(whole, which).every(({ squares, sum }) => squares.length * (whole.vertexCount + 1) === 2 * sum)) ||
    undefined,
  sums: ({ whole }) =>
    linesOf(whole, which).map(({ squares, sum }) => ({
      added: squares,
      taken: [],
      least: sum - squares.length,
      most: sum - squares.length,
    })),
  inWords: () => `The numbers in ${IN_WORDS[which]} add up to the same sum.`,
});

/** Past this the search has no hope, and the sums would pass 32 bits. */
const MOST_SQUARES = 1_000_000;

export const MAGIC: RuleField = {
  field: "magic",
  read(value, { grid, pennies }) {
    // A tour's measures have `magic: false` where it is not magic, and that asks for nothing.
    if (value === false) return undefined;
    if (!Object.hasOwn(IN_WORDS, value as string)) refuse("bad-position", "magic", '"ranks", "files" or "both"', value);
    const graph = new BoardGraph(grid);
    requireGrid(graph, "magic");
    requireAtMost(MOST_SQUARES, graph, "a problem with magic lines");
    if (pennies.length > 0)
      throw new KnightwiseError(
        "bad-position",
        "magic cannot go with pennies, which do not show their steps; give the moves in order",
      );
    return ruleOf(value as MagicLines);
  },
};
