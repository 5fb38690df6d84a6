import type { Command } from "commander";
import { type Form, KnightwiseError, measureTour } from "../../index.js";
import { indicesIn } from "../../notation/coordinates.js";
import { toWritten, WRITERS } from "../../notation/format.js";
import type { Read } from "../../notation/parse.js";
import { readPositions } from "../../notation/parse.js";
import { cannotHold } from "../../notation/text.js";
import { grouped, listed } from "../../words.js";
import { EXIT } from "../exit.js";
import { boardOf, withFlags } from "../flag-fields.js";
import type { Flags } from "../flags.js";
import { addCommand, examples, optionsOf, PROBLEM_FLAGS } from "../flags.js";
import { positionText, skippedLines } from "../input.js";
import { judge } from "../judge.js";
import { measuresText } from "../measures-text.js";
import { print, printJson } from "../output.js";

/** A little under the longest string that V8 makes. */
const MOST_BYTES = 500_000_000;

/** A larger board is measured only on request, since that takes longer than checking it. */
const MOST_MEASURED = 250_000;

type CheckFlags = Flags & { measure?: boolean };

/** A finished tour is the answer to its goals. Any other position would become another problem without them. */
function converted({ grid, path, problem }: Read, form: Form, isComplete: boolean): Iterable<string> {
  const written = { ...toWritten(problem), ...(path && { path: indicesIn(path, grid) }) };
  // The writers themselves refuse to drop these two.
  const goals = Object.keys(written.goals ?? {}).filter((goal) => goal !== "through" && goal !== "magic");
  if (goals.length > 0 && !isComplete && form !== "grid" && form !== "json") {
    cannotHold(form, listed(goals.map((goal) => `--${goal}`)), '"grid" or "json"');
  }
  return WRITERS[form](written);
}

/** Returns whether it passed. `heading` is for one of several. */
async function report(read: Read, heading: string, flags: CheckFlags): Promise<boolean> {
  const asked = withFlags(read.problem, flags);
  const { verdict, passed, summary, tour } = judge(read, asked, optionsOf(flags));
  const isBrief = flags.json || flags.format || heading || read.grid.width * read.grid.height > MOST_MEASURED;
  const isMeasured = tour && (flags.measure ?? !isBrief);
  // A symmetry that is asked of an open tour is that of its drawing without the closing move.
  const measures = isMeasured && measureTour(tour, { closed: asked.symmetry ? asked.closed === true : undefined });
  if (flags.json) await printJson(measures ? { ...verdict, measures } : verdict);
  else await (flags.format ? console.error : print)(heading + summary + (measures ? measuresText(measures) : ""));
  if (flags.format && verdict.legal) {
    await print(converted(read, flags.format, verdict.complete));
    if (heading && !["list", "fen", "json"].includes(flags.format)) await print();
  }
  return passed;
}

async function check(words: string[], flags: CheckFlags): Promise<void> {
  const text = await positionText(words, flags, "required", MOST_BYTES);
  if (text === undefined) {
    throw new KnightwiseError(
      "bad-position",
      "there is nothing to check; give moves as arguments, with --file, or on standard input",
    );
  }
  const skipped = skippedLines();
  const reads = readPositions(text, boardOf(flags, text), flags, skipped.add);
  let [count, failures] = [0, 0];
  for (let read = reads.next().value; read; count++) {
    const next = reads.next().value;
    if (!next) skipped.tell();
    if (!(await report(read, next || count > 0 ? `Line ${read.number}: ` : "", flags))) failures++;
    read = next;
  }
  process.exitCode = failures === 0 ? EXIT.answer : EXIT.no;
  if (count > 1) console.error(`${grouped(count - failures)} of ${grouped(count)} passed.`);
}

export function addCheck(program: Command): void {
  addCommand(program, "check", "check that moves make a tour, or each of several; with --format, convert them too", [
    ...PROBLEM_FLAGS,
    "engine",
    "format",
    "json",
    "output",
  ])
    .option("--measure", "give crossings, symmetry, turns and sums, also for several tours or as JSON")
    .option("--no-measure", "give the verdict alone")
    .addHelpText(
      "after",
      examples(
        "check --board 4x3 a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2",
        "check --file tour.txt --closed",
        "tours -n 3 | knightwise check",
      ),
    )
    .action(check);
}
