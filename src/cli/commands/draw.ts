import { type Command, Option } from "commander";
import { boardOf, squareCount, toGrid } from "../../board/grid.js";
import { requireAnimatable } from "../../drawing/svg/animation.js";
import { STYLES } from "../../drawing/svg/options.js";
import { requireDrawable } from "../../drawing/svg/render.js";
import { LARGEST_IMAGE } from "../../drawing/svg/sheet.js";
import { THEME_NAMES } from "../../drawing/svg/theme.js";
import {
  type BestFound,
  countEveryStart,
  type DrawOptions,
  type DuelProof,
  findTour,
  type Position,
  type Problem,
  renderSvg,
  solveDuel,
  solveEveryStart,
  type Tour,
} from "../../index.js";
import { integerFrom } from "../../input/allowed.js";
import { ruleFieldsOf } from "../../problem/fields.js";
import { addBestFlags, asksForBest, type BestFlags, parseCost, searchForBest, summaryOf } from "../best.js";
import { EXIT, EXIT_BY_STATUS } from "../exit.js";
import { numberParser, parseDuration } from "../flag-values.js";
import { addCommand, examples, flagOption, GOAL_FLAGS, optionsOf, PROBLEM_FLAGS } from "../flags.js";
import { gameFrom, positionText, problemIn } from "../input.js";
import { positionOf, searchForLongest, verdictOn } from "../longest.js";
import { print } from "../output.js";
import { withProgress } from "../progress.js";
import { whyNoTour } from "../verdict.js";

interface DrawFlags
  extends BestFlags,
    Pick<DrawOptions, "title" | "style" | "theme" | "coordinates" | "pixels" | "rules" | "animate" | "highlight"> {
  duration?: number;
  blank?: boolean;
  tour?: boolean;
  starts?: boolean;
  count?: boolean;
  pairing?: boolean;
  longest?: boolean;
}

function printSvg(subject: Problem, flags: DrawFlags, findings: DrawOptions = {}): Promise<void> {
  const { title, style, theme, coordinates, pixels, rules, animate, duration, highlight } = flags;
  const durationMs = duration && 1000 * duration;
  return print(
    renderSvg(subject, {
      title,
      style,
      theme,
      coordinates,
      pixels,
      rules,
      animate,
      durationMs,
      highlight,
      ...findings,
    }),
  );
}

/** A tour with what was asked of it, which is what its rules state. Whether it happens to be closed is no rule. */
function solved(problem: Problem, tour: Tour): Problem {
  const { closed, require } = problem;
  return { ...tour.toJSON(), closed, require, ...ruleFieldsOf(problem) };
}

async function drawTour(problem: Problem, flags: DrawFlags): Promise<void> {
  if (flags.animate) requireAnimatable(squareCount(toGrid(problem)));
  const cost = flags.minimize ?? flags.maximize;
  const result = cost ? await searchForBest(problem, flags) : findTour(problem, optionsOf(flags));
  process.exitCode = EXIT_BY_STATUS[result.status];
  if (result.status === "found" && "value" in result) {
    console.error(summaryOf(result as BestFound, flags));
    const { highlight = cost === "weights" ? undefined : cost } = flags;
    return printSvg({ ...solved(problem, result.tour), closed: problem.closed ?? false }, flags, { highlight });
  }
  if (result.status === "found") return printSvg(solved(problem, result.tour), flags);
  console.error(whyNoTour(result, problem));
  if (result.status === "impossible") return printSvg(problem, flags, { marked: result.reason.squares });
}

async function drawLongest(problem: Problem, flags: DrawFlags): Promise<void> {
  const result = await searchForLongest(problem, flags);
  process.exitCode = EXIT_BY_STATUS[result.status];
  console.error(verdictOn(result, problem, flags));
  if (result.status === "found") return printSvg(positionOf(result, problem), flags, { finished: true });
}

function drawVerdicts(problem: Problem, flags: DrawFlags): Promise<void> {
  const starts = solveEveryStart(problem, { ...optionsOf(flags), tours: false });
  if (starts.some(({ status }) => status === "unknown")) process.exitCode = EXIT.unknown;
  return printSvg(problem, flags, { starts });
}

async function drawCounts(problem: Problem, flags: DrawFlags): Promise<void> {
  return printSvg(problem, flags, {
    starts: await withProgress(flags, (options) => countEveryStart(problem, options)),
  });
}

function drawPairing(position: Position, flags: DrawFlags): Promise<void> {
  const options = { ...optionsOf(flags), method: "matching", proof: true } as const;
  const { first, pairs } = solveDuel(position, options).proof as DuelProof;
  return printSvg(position, flags, { pairs, marked: first ? [first] : [] });
}

async function draw(words: string[], flags: DrawFlags): Promise<void> {
  const isBest = asksForBest(flags);
  const text = flags.pairing ? undefined : await positionText(words, flags, "optional");
  const problem: Problem = flags.pairing ? await gameFrom(words, flags) : problemIn(text, flags);
  requireDrawable(problem);
  if (flags.blank) return printSvg(boardOf(toGrid(problem)), flags);
  if (flags.longest) return drawLongest(problem, flags);
  if (flags.pairing) return drawPairing(problem, flags);
  if (flags.count) return drawCounts(problem, flags);
  if (flags.starts) return drawVerdicts(problem, flags);
  const isUnderWay = problem.knight !== undefined || (problem.moves ?? []).length > 0;
  const hasGoal =
    problem.closed ||
    problem.end ||
    problem.symmetry ||
    problem.magic ||
    problem.require?.length ||
    problem.forbid?.length;
  // A puzzle is drawn unsolved, whatever else it asks.
  const isPuzzle = problem.clues || (text !== undefined && (problem.through?.length || flags.numbers === "through"));
  const wantsTour = text === undefined || hasGoal || (flags.start && !isUnderWay);
  if (flags.tour || isBest || (wantsTour && !isPuzzle)) return drawTour(problem, flags);
  return printSvg(problem, flags);
}

export function addDraw(program: Command): void {
  const command = addCommand(program, "draw", "draw a position as SVG; without one, find a tour and draw that", [
    ...PROBLEM_FLAGS,
    "engine",
    "seed",
    "timeout",
    "memory",
    "threads",
    "output",
  ]);
  addBestFlags(command, ["starts", "count", "pairing", "blank", "longest"])
    .option(
      "--tour",
      "finish the position as a tour; --end, --closed, --require, --forbid, --symmetry and --magic imply it, unless it is a puzzle",
    )
    .addOption(new Option("--starts", "show which starting squares have a tour").conflicts("tour"))
    .addOption(new Option("--count", "show how many tours each starting square has").conflicts("tour"))
    .addOption(
      new Option("--pairing", "show the pairing strategy that wins the duel").conflicts([
        "tour",
        "starts",
        "count",
        ...GOAL_FLAGS,
      ]),
    )
    .addOption(
      new Option("--blank", "draw only the board").conflicts([
        "tour",
        "starts",
        "count",
        "pairing",
        "animate",
        "start",
        ...GOAL_FLAGS,
      ]),
    )
    .addOption(
      new Option("--longest", "draw the longest path or loop, which may leave squares out").conflicts([
        "tour",
        "starts",
        "count",
        "pairing",
        "blank",
      ]),
    )
    .addOption(flagOption("uncrossed").implies({ longest: true }))
    .addOption(new Option("--animate", "play the moves in order, over and over").conflicts(["starts", "count"]))
    .addOption(
      new Option("--duration <seconds>", "how long an animation's moves take in all")
        .argParser(parseDuration)
        .implies({ animate: true }),
    )
    .addOption(new Option("--style <name>", "how to show the squares visited").choices(STYLES))
    .addOption(new Option("--theme <name>", "the colours (default: light)").choices(THEME_NAMES))
    .option(
      "--highlight <cost>",
      "mark the crossings, turns, or angles=90 (default: the cost of a best tour)",
      parseCost,
    )
    .option("--title <text>", "a caption")
    .option(
      "--pixels <n>",
      "the picture's longer side",
      numberParser("an integer from 1 to 32,767", (n) => integerFrom(n, 1, LARGEST_IMAGE.side)),
    )
    .option("--rules", "write a puzzle's rules under it (default: if they are more than the knight's move)")
    .option("--no-rules", "leave them out")
    .option("--no-coordinates", "leave out the files and ranks")
    .addHelpText(
      "after",
      examples(
        "draw --closed > tour.svg",
        "draw --closed --minimize turns > straight.svg",
        "draw --closed --animate > moving.svg",
        "draw --board 6x6 --blank --theme print > board.svg",
        "draw d6 e4 c3 b5 --theme dark > game.svg",
        "draw --board 5x5 --count > counts.svg",
        "draw --pairing e4 > duel.svg",
      ),
    )
    .action(draw);
}
