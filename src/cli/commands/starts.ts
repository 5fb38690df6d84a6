import type { Command } from "commander";
import { squareCount, toGrid } from "../../board/grid.js";
import { drawBoard } from "../../drawing/text-board.js";
import { KnightwiseError, type Problem, type Square, type StartVerdict, solveEveryStart } from "../../index.js";
import { countEveryStart } from "../../node.js";
import { counted, grouped, listed } from "../../words.js";
import { EXIT } from "../exit.js";
import type { Flags } from "../flags.js";
import { addCommand, examples, optionsOf, PROBLEM_FLAGS } from "../flags.js";
import { problemFrom } from "../input.js";
import { print, printJson } from "../output.js";
import { withProgress } from "../progress.js";

const SIGNS = { found: "Y", impossible: "-", unknown: "?" };

/** Past this, a tour from each square would be over 10 million names. */
const MOST_WITH_TOURS = 3200;

function printVerdicts(problem: Problem, flags: Flags): Promise<void> {
  const stray = (["checkpoint", "spill", "redis"] as const).find((flag) => flags[flag] !== undefined);
  if (stray) throw new KnightwiseError("bad-option", `--${stray} needs --count`);
  const tours = flags.json === true && squareCount(toGrid(problem)) <= MOST_WITH_TOURS;
  const rows = solveEveryStart(problem, { ...optionsOf(flags), tours });
  if (rows.some(({ status }) => status === "unknown")) process.exitCode = EXIT.unknown;
  return flags.json ? printJson(rows) : drawVerdicts(problem, rows);
}

function drawVerdicts(problem: Problem, rows: readonly StartVerdict[]): Promise<void> {
  const failures = new Map<string, Square[]>();
  for (const row of rows) {
    if (row.status === "found") continue;
    const label = `${SIGNS[row.status]}  ${row.status === "unknown" ? "ran out of time" : `none (${row.reason.code})`}`;
    const starts = failures.get(label) ?? [];
    starts.push(row.start);
    failures.set(label, starts);
  }
  const found = rows.filter(({ status }) => status === "found").length;
  const key = [...failures].map(([label, starts]) => `${label} from ${listed(starts)}`);
  return print(
    drawBoard(
      toGrid(problem),
      rows.map(({ start, status }) => [start, SIGNS[status]]),
    ),
    [`${SIGNS.found}  a tour from ${grouped(found)} of ${counted(rows.length, "square")}`, ...key].join("\n"),
  );
}

async function printCounts(problem: Problem, flags: Flags): Promise<void> {
  const rows = await withProgress(flags, (options) => countEveryStart(problem, options));
  if (flags.json) return printJson(rows);
  const total = rows.reduce((sum, { count }) => sum + count, 0n);
  return print(
    drawBoard(
      toGrid(problem),
      rows.map(({ start, count }) => [start, grouped(count)]),
    ),
    problem.closed && !problem.end
      ? "Directed tours. Every closed tour is counted from each square."
      : `${counted(total, "directed tour")} in all`,
  );
}

export function addStarts(program: Command): void {
  addCommand(program, "starts", "solve every starting square", [
    ...PROBLEM_FLAGS,
    "engine",
    "seed",
    "timeout",
    "memory",
    "threads",
    "checkpoint",
    "spill",
    "redis",
    "json",
    "output",
  ])
    .option("--count", "count the tours from each square")
    .addHelpText("after", examples("starts", "starts --board 3x8", "starts --board 5x5 --count"))
    .action(async (words: string[], flags: Flags & { count?: boolean }) =>
      (flags.count ? printCounts : printVerdicts)(await problemFrom(words, flags), flags),
    );
}
