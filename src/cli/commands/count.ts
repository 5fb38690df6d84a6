import { type Command, Option } from "commander";
import { requireDrawable } from "../../drawing/svg/render.js";
import { KnightwiseError, type Problem, renderSvg } from "../../index.js";
import { countEveryHeight, countEveryMove, countTours } from "../../node.js";
import { grouped } from "../../words.js";
import { estimateOption, printEstimate } from "../estimate.js";
import type { Flags } from "../flags.js";
import { addCommand, examples, PROBLEM_FLAGS } from "../flags.js";
import { problemFrom } from "../input.js";
import { joined, mapped, print, printCsv, printJson } from "../output.js";
import { withProgress } from "../progress.js";

const FORMATS = ["table", "csv", "json", "svg", "b-file"] as const;
type Format = (typeof FORMATS)[number];

interface CountFlags extends Omit<Flags, "format"> {
  upToSymmetry?: boolean;
  by?: "move";
  sequence?: boolean;
  directed?: boolean;
  estimate?: boolean;
}

type Cell = string | number | bigint;

const printLines = <Row>(rows: readonly Row[], lineOf: (row: Row) => string): Promise<void> =>
  print(joined(mapped(rows, lineOf), "\n"));

const shown = (cell: Cell): string => (typeof cell === "bigint" ? grouped(cell) : String(cell));

/** In a table, numbers are grouped and set to the right. */
function printRows(heading: readonly string[], rows: readonly Cell[][], format: Format): Promise<void> {
  if (format === "csv") return printCsv(heading, rows);
  const isWider = (one: Cell, other: Cell): boolean =>
    typeof one === "string" ? one.length > `${other}`.length : one > (other as bigint);
  const widths = heading.map((name, column) => {
    const widest = rows.reduce((most: Cell, row) => (isWider(row[column], most) ? row[column] : most), 0);
    return Math.max(name.length, shown(widest).length);
  });
  const padded = (cell: Cell, column: number): string =>
    typeof rows[0]?.[column] === "string" ? shown(cell).padEnd(widths[column]) : shown(cell).padStart(widths[column]);
  return printLines([heading, ...rows], (cells) => cells.map(padded).join("  "));
}

async function printTotal(problem: Problem, flags: CountFlags, format: Format): Promise<void> {
  const result = await withProgress(flags, (options) =>
    countTours(problem, { ...options, upToSymmetry: flags.upToSymmetry }),
  );
  if (format === "json") return printJson(result);
  if (format === "csv") return printCsv(Object.keys(result), [Object.values(result)]);
  return printLines(Object.entries(result), ([kind, count]) => `${grouped(count)} ${kind}`);
}

const besideDash = (name: string): string => (/["\p{Cc}-]/u.test(name) ? JSON.stringify(name) : name);

async function printMoves(problem: Problem, flags: CountFlags, format: Format): Promise<void> {
  if (format === "svg") requireDrawable(problem);
  const moveCounts = await withProgress(flags, (options) => countEveryMove(problem, options));
  if (format === "json") return printJson(moveCounts);
  if (format === "svg") return print(renderSvg(problem, { moveCounts }));
  const rows = moveCounts.map(({ move, count }) => [move.map(besideDash).join("-"), count]);
  return printRows(["move", "directed"], rows, format);
}

async function printSequence(problem: Problem, flags: CountFlags, format: Format): Promise<void> {
  const rows = await withProgress(flags, (options) => countEveryHeight(problem, options));
  if (format === "json") return printJson(rows);
  if (format === "b-file")
    return printLines(rows, (row) => `${row.height} ${flags.directed ? row.directed : row.undirected}`);
  return printRows(["height", "directed", "undirected"], rows.map(Object.values), format);
}

async function count(words: string[], { format: chosen, ...flags }: CountFlags & { format?: Format }): Promise<void> {
  const format = flags.json ? "json" : (chosen ?? "table");
  const fault =
    (format === "svg" && !flags.by && "--format svg needs --by move") ||
    (format === "b-file" && !flags.sequence && "--format b-file needs --sequence") ||
    (flags.directed && format !== "b-file" && "--directed needs --format b-file");
  if (fault) throw new KnightwiseError("bad-option", fault);
  const problem = await problemFrom(words, flags);
  const by = flags.sequence ? "height" : flags.by;
  if (flags.estimate) return printEstimate(problem, flags, format, { by, upToSymmetry: flags.upToSymmetry });
  const printCounts = flags.by ? printMoves : flags.sequence ? printSequence : printTotal;
  await printCounts(problem, flags, format);
}

export function addCount(program: Command): void {
  addCommand(program, "count", "count the tours", [
    ...PROBLEM_FLAGS,
    "engine",
    "timeout",
    "memory",
    "threads",
    "checkpoint",
    "spill",
    "redis",
    "shared",
    "json",
    "output",
  ])
    .addOption(
      new Option("--up-to-symmetry", "also count the classes under reversal and symmetry").conflicts([
        "by",
        "sequence",
      ]),
    )
    .addOption(new Option("--by <what>", "count the tours that make each move").choices(["move"]).conflicts("sequence"))
    .option("--sequence", "count the board cut off at every height")
    .addOption(
      new Option("--format <form>", "svg is for --by move, and the OEIS's b-file for --sequence")
        .choices(FORMATS)
        .conflicts("json"),
    )
    .option("--directed", "put directed tours in a b-file, in place of undirected ones")
    .addOption(estimateOption())
    .addHelpText(
      "after",
      examples(
        "count --board 5x5",
        "count --board 6x6 --closed --up-to-symmetry",
        "count --board 6x6 --closed --by move --format svg > moves.svg",
        "count --board 5x40 --closed --sequence --format b-file",
        "count --board 9x10 --closed --estimate",
        "count --closed --memory 1000 --checkpoint chessboard",
        "count --closed --redis redis://127.0.0.1:6379 --shared /mnt/states",
      ),
    )
    .action(count);
}
