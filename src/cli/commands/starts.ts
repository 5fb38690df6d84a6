import { type Command, Option } from "commander";
import { squareCount, toGrid } from "../../board/grid.js";
import { requireDrawable } from "../../drawing/svg/render.js";
import { drawBoard } from "../../drawing/text-board.js";
import type { Form, Problem, Square, StartVerdict, Tour } from "../../index.js";
import { formatPosition, KnightwiseError, renderSvg, solveEveryStart } from "../../index.js";
import { countEveryStart } from "../../node.js";
import { counted, grouped, listed } from "../../words.js";
import { estimateOption, printEstimate } from "../estimate.js";
import { EXIT } from "../exit.js";
import type { Flags } from "../flags.js";
import { addCommand, examples, optionsOf, PROBLEM_FLAGS } from "../flags.js";
import { problemFrom } from "../input.js";
import { joined, mapped, print, printCsv, printJson } from "../output.js";
import { withProgress } from "../progress.js";

const SIGNS = { found: "Y", impossible: "-", unknown: "?" };

/** Past this, a tour from each square would be over 10 million names. */
const MOST_WITH_TOURS = 3200;

const TABLES = ["table", "csv", "json", "svg"] as const;
/** These print the tours alone, as `knightwise check` reads them. */
const TOUR_FORMS = ["list", "grid", "pgn"] as const;
type Format = (typeof TABLES | typeof TOUR_FORMS)[number];

type StartsFlags = Omit<Flags, "format"> & { count?: boolean; estimate?: boolean; tours?: boolean };

const isTourForm = (format: Format): format is (typeof TOUR_FORMS)[number] =>
  TOUR_FORMS.some((form) => form === format);

const tourIn = (row: StartVerdict): Tour | undefined => (row as { tour?: Tour }).tour;

function printVerdicts(problem: Problem, flags: StartsFlags, format: Format): Promise<void> {
  const stray = (["checkpoint", "spill", "redis", "shared", "estimate"] as const).find(
    (flag) => flags[flag] !== undefined,
  );
  if (stray) throw new KnightwiseError("bad-option", `--${stray} needs --count`);
  const grid = toGrid(problem);
  const tours = flags.tours || isTourForm(format) || (format === "json" && squareCount(grid) <= MOST_WITH_TOURS);
  const rows = solveEveryStart(problem, { ...optionsOf(flags), tours });
  if (rows.some(({ status }) => status === "unknown")) process.exitCode = EXIT.unknown;
  if (format === "json") return printJson(rows);
  if (format === "svg") return print(renderSvg(problem, { starts: rows }));
  const found = rows.flatMap((row) => tourIn(row) ?? []);
  const written = (form: Form): Iterable<string> =>
    joined(
      mapped(found, (tour) => formatPosition(tour, form)),
      form === "list" ? "\n" : "\n\n",
    );
  if (format === "table") return drawVerdicts(problem, rows, found.length > 0 && written("list"));
  if (format !== "csv") {
    console.error(`A tour from ${grouped(found.length)} of ${counted(rows.length, "square")}.`);
    return found.length > 0 ? print(written(format)) : Promise.resolve();
  }
  const heading = ["start", "status", "reason", ...(tours ? ["tour"] : [])];
  return printCsv(
    heading,
    mapped(rows, (row) => {
      const tour = tourIn(row);
      const reason = row.status === "impossible" ? row.reason.code : "";
      return [row.start, row.status, reason, tour && formatPosition(tour, "list")].slice(0, heading.length);
    }),
  );
}

function drawVerdicts(problem: Problem, rows: readonly StartVerdict[], tours: Iterable<string> | false): Promise<void> {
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
    tours,
  );
}

async function printCounts(problem: Problem, flags: StartsFlags, format: Format): Promise<void> {
  if (flags.estimate) return printEstimate(problem, flags, format, { by: "start" });
  const rows = await withProgress(flags, (options) => countEveryStart(problem, options));
  if (format === "json") return printJson(rows);
  if (format === "svg") return print(renderSvg(problem, { starts: rows }));
  if (format === "csv")
    return printCsv(
      ["start", "directed"],
      mapped(rows, ({ start, count }) => [start, count]),
    );
  const total = rows.reduce((sum, { count }) => sum + count, 0n);
  return print(
    drawBoard(
      toGrid(problem),
      rows.map(({ start, count }) => [start, grouped(count)]),
    ),
    problem.closed && !problem.end && !problem.through && !problem.magic
      ? "Directed tours. Every closed tour is counted from each square."
      : `${counted(total, "directed tour")} in all`,
  );
}

async function starts(words: string[], { format: chosen, ...flags }: StartsFlags & { format?: Format }): Promise<void> {
  const format = flags.json ? "json" : (chosen ?? "table");
  if (flags.count && isTourForm(format))
    throw new KnightwiseError("bad-option", `--format ${format} prints tours, and --count finds none`);
  if (flags.tours && format === "svg") throw new KnightwiseError("bad-option", "--format svg cannot hold --tours");
  const problem = await problemFrom(words, flags);
  if (format === "svg") requireDrawable(problem);
  await (flags.count ? printCounts : printVerdicts)(problem, flags, format);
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
    "shared",
    "json",
    "output",
  ])
    .option("--count", "count the tours from each square")
    .addOption(estimateOption())
    .addOption(new Option("--tours", "print a tour from each square that has one").conflicts("count"))
    .addOption(
      new Option("--format <form>", "list, grid and pgn print only the tours")
        .choices([...TABLES, ...TOUR_FORMS])
        .conflicts("json"),
    )
    .addHelpText("after", examples("starts", "starts --board 3x8 --tours", "starts --board 5x5 --count --format csv"))
    .action(starts);
}
