import { type Command, Option } from "commander";
import { stringify } from "csv-stringify/sync";
import { requireDrawable } from "../../drawing/svg/render.js";
import { KnightwiseError, type Problem, renderSvg } from "../../index.js";
import { countEveryHeight, countEveryMove, countTours } from "../../node.js";
import { grouped } from "../../words.js";
import type { Flags } from "../flags.js";
import { addCommand, examples, PROBLEM_FLAGS } from "../flags.js";
import { problemFrom } from "../input.js";
import { printJson } from "../output.js";
import { withProgress } from "../progress.js";

const FORMATS = ["table", "csv", "json", "svg", "b-file"] as const;
type Format = (typeof FORMATS)[number];

interface CountFlags extends Omit<Flags, "format"> {
  upToSymmetry?: boolean;
  by?: "move";
  sequence?: boolean;
  directed?: boolean;
}

type Cell = string | number | bigint;

/** In a table, numbers are grouped and set to the right. */
function printRows(heading: readonly string[], rows: readonly Cell[][], format: Format): void {
  if (format === "csv") return void process.stdout.write(stringify([heading, ...rows]));
  const lines = [
    heading,
    ...rows.map((row) => row.map((cell) => (typeof cell === "bigint" ? grouped(cell) : String(cell)))),
  ];
  const widths = heading.map((_, column) => lines.reduce((widest, cells) => Math.max(widest, cells[column].length), 0));
  const padded = (cell: string, column: number): string =>
    typeof rows[0]?.[column] === "string" ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  for (const cells of lines) console.log(cells.map(padded).join("  "));
}

async function printTotal(problem: Problem, flags: CountFlags, format: Format): Promise<void> {
  const result = await withProgress(flags, (options) =>
    countTours(problem, { ...options, upToSymmetry: flags.upToSymmetry }),
  );
  if (format === "json") printJson(result);
  else if (format === "csv") printRows(Object.keys(result), [Object.values(result)], format);
  else for (const [kind, count] of Object.entries(result)) console.log(`${grouped(count)} ${kind}`);
}

async function printMoves(problem: Problem, flags: CountFlags, format: Format): Promise<void> {
  if (format === "svg") requireDrawable(problem);
  const moveCounts = await withProgress(flags, (options) => countEveryMove(problem, options));
  if (format === "json") printJson(moveCounts);
  else if (format === "svg") console.log(renderSvg(problem, { moveCounts }));
  else
    printRows(
      ["move", "directed"],
      moveCounts.map(({ move, count }) => [move.join("-"), count]),
      format,
    );
}

async function printSequence(problem: Problem, flags: CountFlags, format: Format): Promise<void> {
  const rows = await withProgress(flags, (options) => countEveryHeight(problem, options));
  if (format === "json") printJson(rows);
  else if (format === "b-file")
    for (const row of rows) console.log(`${row.height} ${flags.directed ? row.directed : row.undirected}`);
  else printRows(["height", "directed", "undirected"], rows.map(Object.values), format);
}

async function count(words: string[], { format: chosen, ...flags }: CountFlags & { format?: Format }): Promise<void> {
  const format = flags.json ? "json" : (chosen ?? "table");
  const fault =
    (format === "svg" && !flags.by && "--format svg needs --by move") ||
    (format === "b-file" && !flags.sequence && "--format b-file needs --sequence") ||
    (flags.directed && format !== "b-file" && "--directed needs --format b-file");
  if (fault) throw new KnightwiseError("bad-option", fault);
  const print = flags.by ? printMoves : flags.sequence ? printSequence : printTotal;
  await print(await problemFrom(words, flags), flags, format);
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
    "json",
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
    .addHelpText(
      "after",
      examples(
        "count --board 5x5",
        "count --board 6x6 --closed --up-to-symmetry",
        "count --board 6x6 --closed --by move --format svg > moves.svg",
        "count --board 5x40 --closed --sequence --format b-file",
        "count --closed --memory 1000 --checkpoint chessboard",
      ),
    )
    .action(count);
}
