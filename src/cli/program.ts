import { Command, CommanderError } from "commander";
import { KnightwiseError } from "../index.js";
import { addBench } from "./commands/bench.js";
import { addCensus } from "./commands/census.js";
import { addCheck } from "./commands/check.js";
import { addCount } from "./commands/count.js";
import { addDraw } from "./commands/draw.js";
import { addDuel } from "./commands/duel.js";
import { addHint } from "./commands/hint.js";
import { addLongest } from "./commands/longest.js";
import { addPlay } from "./commands/play.js";
import { addPlayground } from "./commands/playground.js";
import { addPuzzle } from "./commands/puzzle.js";
import { addSample } from "./commands/sample.js";
import { addStarts } from "./commands/starts.js";
import { addTour } from "./commands/tour.js";
import { addTours } from "./commands/tours.js";
import { addWorker } from "./commands/worker.js";
import { keepOutput, sendOutputTo, wouldReplace, write } from "./destination.js";
import { EXIT, exitCodeOf } from "./exit.js";
import type { Flags } from "./flags.js";
import { examples } from "./flags.js";
import { loadGraph } from "./input.js";
import { inTermsOf } from "./refusal.js";
import { refuseLateInput } from "./stdin.js";

declare const PACKAGE_VERSION: string;

function newProgram(): Command {
  const program = new Command("knightwise")
    .description(
      "Finds, lists, samples, counts and checks knight's tours, makes puzzles of them, and solves two games.",
    )
    .version(PACKAGE_VERSION)
    .showHelpAfterError("(add --help for what is allowed)")
    // A mistyped flag is quoted with its value, which may be a URL with a password.
    .configureOutput({ writeOut: write, outputError: (text, tell) => tell(text.replace(/(rediss?:\/\/)\S+/g, "$1…")) })
    .exitOverride()
    .addHelpText("after", examples("tour --start e4", "starts", "count --board 6x6 --closed"))
    .addHelpText(
      "after",
      "\nExit codes: 0 an answer; 1 no tour, or a failed check; 2 bad input; 3 unknown, or a limit reached.",
    );

  const commands = [
    addTour,
    addTours,
    addLongest,
    addSample,
    addPuzzle,
    addCount,
    addStarts,
    addCheck,
    addHint,
    addPlay,
    addDuel,
    addDraw,
    addPlayground,
  ];
  for (const add of [...commands, addBench, addCensus, addWorker]) add(program);

  program.hook("preAction", async (_, command) => {
    sendOutputTo(command.opts<Flags>().output);
    await loadGraph(command);
  });
  program.hook("postAction", async (_, command) => {
    await refuseLateInput();
    const { file = "-" } = command.opts<Flags>();
    if (!process.exitCode || !wouldReplace(file === "-" ? 0 : file)) keepOutput();
    else console.error("The output was to replace the input, which is kept since the command did not succeed.");
  });
  return program;
}

/** Runs one command line, and sets the exit code. */
export async function run(args: readonly string[]): Promise<void> {
  let running = newProgram().hook("preSubcommand", (_, command) => {
    running = command;
  });
  try {
    await running.parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? EXIT.answer : EXIT.badInput;
    } else if (error instanceof KnightwiseError) {
      console.error(`error: ${inTermsOf(running, error.message)}`);
      process.exitCode = exitCodeOf(error);
    } else {
      throw error;
    }
  }
}
