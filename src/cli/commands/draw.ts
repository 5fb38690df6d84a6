import { type Command, Option } from "commander";
import { STYLES } from "../../drawing/svg/options.js";
import { requireDrawable } from "../../drawing/svg/render.js";
import { THEME_NAMES } from "../../drawing/svg/theme.js";
import {
  countEveryStart,
  type DrawOptions,
  type DuelProof,
  findTour,
  type Position,
  type Problem,
  renderSvg,
  solveDuel,
  solveEveryStart,
} from "../../index.js";
import { EXIT, EXIT_BY_STATUS } from "../exit.js";
import type { Flags } from "../flags.js";
import { addCommand, examples, optionsOf, PROBLEM_FLAGS } from "../flags.js";
import { gameFrom, positionText, problemIn } from "../input.js";
import { withProgress } from "../progress.js";
import { whyNoTour } from "../verdict.js";

interface DrawFlags extends Flags, Pick<DrawOptions, "title" | "style" | "theme" | "coordinates"> {
  tour?: boolean;
  starts?: boolean;
  count?: boolean;
  pairing?: boolean;
}

function print(subject: Problem, flags: DrawFlags, findings: DrawOptions = {}): void {
  const { title, style, theme, coordinates } = flags;
  console.log(renderSvg(subject, { title, style, theme, coordinates, ...findings }));
}

function drawTour(problem: Problem, flags: DrawFlags): void {
  const result = findTour(problem, optionsOf(flags));
  process.exitCode = EXIT_BY_STATUS[result.status];
  if (result.status === "found") print({ ...result.tour.toJSON(), clues: problem.clues }, flags);
  else console.error(whyNoTour(result, problem));
  if (result.status === "impossible") print(problem, flags, { marked: result.reason.squares });
}

function drawVerdicts(problem: Problem, flags: DrawFlags): void {
  const starts = solveEveryStart(problem, { ...optionsOf(flags), tours: false });
  if (starts.some(({ status }) => status === "unknown")) process.exitCode = EXIT.unknown;
  print(problem, flags, { starts });
}

async function drawCounts(problem: Problem, flags: DrawFlags): Promise<void> {
  print(problem, flags, { starts: await withProgress(flags, (options) => countEveryStart(problem, options)) });
}

function drawPairing(position: Position, flags: DrawFlags): void {
  const { first, pairs } = solveDuel(position, { ...optionsOf(flags), proof: true }).proof as DuelProof;
  print(position, flags, { pairs, marked: first ? [first] : [] });
}

async function draw(words: string[], flags: DrawFlags): Promise<void> {
  const text = flags.pairing ? undefined : await positionText(words, flags, "optional");
  const problem: Problem = flags.pairing ? await gameFrom(words, flags) : problemIn(text, flags);
  requireDrawable(problem);
  if (flags.pairing) return drawPairing(problem, flags);
  if (flags.count) return drawCounts(problem, flags);
  if (flags.starts) return drawVerdicts(problem, flags);
  const isUnderWay = problem.knight !== undefined || (problem.moves ?? []).length > 0;
  const hasGoal = problem.closed || problem.end || problem.require?.length || problem.forbid?.length;
  // A puzzle is drawn unsolved, whatever else it asks.
  const wantsTour = text === undefined || hasGoal || (flags.start && !isUnderWay);
  if (flags.tour || (wantsTour && !problem.clues)) return drawTour(problem, flags);
  print(problem, flags);
}

export function addDraw(program: Command): void {
  addCommand(program, "draw", "draw a position as SVG; without one, find a tour and draw that", [
    ...PROBLEM_FLAGS,
    "engine",
    "seed",
    "timeout",
    "memory",
    "threads",
  ])
    .option(
      "--tour",
      "finish the position as a tour; --end, --closed, --require and --forbid imply it, unless there are clues",
    )
    .addOption(new Option("--starts", "show which starting squares have a tour").conflicts("tour"))
    .addOption(new Option("--count", "show how many tours each starting square has").conflicts("tour"))
    .addOption(
      new Option("--pairing", "show the pairing strategy that wins the duel").conflicts([
        "tour",
        "starts",
        "count",
        "end",
        "closed",
        "require",
        "forbid",
        "clues",
      ]),
    )
    .addOption(new Option("--style <name>", "how to show the squares visited").choices(STYLES))
    .addOption(new Option("--theme <name>", "the colours (default: light)").choices(THEME_NAMES))
    .option("--title <text>", "a caption")
    .option("--no-coordinates", "leave out the files and ranks")
    .addHelpText(
      "after",
      examples(
        "draw --closed > tour.svg",
        "draw d6 e4 c3 b5 --theme dark > game.svg",
        "draw --board 5x5 --count > counts.svg",
        "draw --pairing e4 > duel.svg",
      ),
    )
    .action(draw);
}
