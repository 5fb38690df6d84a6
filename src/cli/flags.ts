// The flags that commands share. Each means the same everywhere.

import { type Command, Option } from "commander";
import { SURFACES } from "../board/grid.js";
import { NAMED_GROUPS } from "../board/symmetry.js";
import type {
  Board,
  Form,
  Options,
  ParsedGraph,
  Problem,
  ReadOptions,
  SearchOptions,
  Shard,
  Square,
} from "../index.js";
import { FORMS } from "../notation/format.js";
import { NUMBER_MEANINGS, PAIR_CONVENTIONS } from "../notation/options.js";
import { MAGIC_LINES } from "../notation/rules-line.js";
import {
  addLeaps,
  addText,
  numberParser,
  parsePositiveInteger,
  parseSeed,
  parseShard,
  parseSize,
} from "./flag-values.js";

/** A list of strings has the text that followed each use of its flag. */
export interface Flags extends ReadOptions {
  board?: { width: number; height: number };
  /** What the file of --graph or --digraph holds. It is read before the command runs. */
  graph?: ParsedGraph;
  digraph?: string;
  holes?: string[];
  leaper?: Board["leaper"];
  surface?: Board["surface"];
  link?: string[];
  file?: string;
  input?: boolean;
  output?: string;
  start?: Square;
  end?: Square;
  closed?: boolean;
  uncrossed?: boolean;
  require?: string[];
  forbid?: string[];
  oneWay?: string[];
  through?: string[];
  magic?: Problem["magic"];
  clues?: string[];
  symmetry?: Problem["symmetry"];
  engine?: Options["engine"];
  seed?: number;
  timeout?: number;
  memory?: number;
  threads?: number;
  shard?: Shard;
  checkpoint?: string;
  spill?: string;
  redis?: string;
  shared?: string;
  module?: string;
  json?: boolean;
  format?: Form;
}

const FLAGS: Record<keyof Flags, () => Option> = {
  board: () => new Option("-b, --board <WxH>", "width x height (default: 8x8)").argParser(parseSize),
  graph: () => new Option("--graph <file>", "a graph in place of the board: an edge list, TSPLIB, DIMACS or JSON"),
  digraph: () => new Option("--digraph <file>", "as --graph, but each edge leads one way").conflicts("graph"),
  holes: () => new Option("--holes <squares>", "squares left out, joined by commas: a1,h8").argParser(addText),
  leaper: () =>
    new Option("--leaper <piece>", "a name such as zebra or king, or leaps: 1,2+0,3 (default: knight)").argParser(
      addLeaps,
    ),
  surface: () => new Option("--surface <name>", "which edges are joined (default: plane)").choices(SURFACES),
  link: () => new Option("--link <moves>", "extra moves: a1-h8,d4-d5").argParser(addText),
  file: () => new Option("-f, --file <path>", "read the position from a file"),
  input: () => new Option("--no-input", "take no position from standard input"),
  output: () => new Option("-o, --output <path>", "write the result to a file"),
  holeSign: () => new Option("--hole-sign <sign>", 'what a grid has on its holes, such as -1, 0 or "blank"'),
  pairs: () =>
    new Option("--pairs <convention>", "how to read number pairs; rows count from the top").choices(PAIR_CONVENTIONS),
  numbers: () =>
    new Option(
      "--numbers <meaning>",
      "with through, a grid's numbers are waypoints, from the start to the end",
    ).choices(NUMBER_MEANINGS),
  start: () => new Option("--start <square>", "the first square"),
  end: () => new Option("--end <square>", "the last square"),
  closed: () => new Option("--closed", "the ends must be a move apart"),
  uncrossed: () => new Option("--uncrossed", "no two moves of the longest path may cross"),
  require: () => new Option("--require <moves>", "moves that must be made, either way: a1-b3,e4-f6").argParser(addText),
  forbid: () => new Option("--forbid <moves>", "walls: moves that cannot be made either way").argParser(addText),
  oneWay: () => new Option("--one-way <moves>", "moves that can be made only as written: a1-b3").argParser(addText),
  through: () => new Option("--through <squares>", "waypoints, to visit in this order: a1,e4,h8").argParser(addText),
  magic: () => new Option("--magic <lines>", "the lines whose steps must all have one sum").choices(MAGIC_LINES),
  clues: () => new Option("--clues <steps>", "when squares are visited: a1=1,e4=30").argParser(addText),
  symmetry: () =>
    new Option("--symmetry <name>", "what must leave the drawing unchanged").choices(Object.keys(NAMED_GROUPS)),
  engine: () => new Option("--engine <name>", "the engine to use").choices(["auto", "wasm", "ts"]),
  seed: () => new Option("--seed <seed>", "an integer or any text; another seed, another choice").argParser(parseSeed),
  timeout: () =>
    new Option("--timeout <seconds>", "give up after this long").argParser(
      numberParser("seconds, 0 or more", (n) => n >= 0),
    ),
  memory: () =>
    new Option("--memory <MB>", "the most memory to use").argParser(
      numberParser("a positive number of MB", (n) => n > 0),
    ),
  threads: () =>
    new Option("--threads <n>", "the most threads to use (default: one a core)").argParser(parsePositiveInteger),
  shard: () =>
    new Option("--shard <index/count>", "one of up to a million parts, counted from 0").argParser(parseShard),
  checkpoint: () => new Option("--checkpoint <dir>", "save progress there, and go on from what it holds"),
  spill: () =>
    new Option("--spill <dir>", "where to keep what does not fit in memory (default: the temporary directory)"),
  redis: () => new Option("--redis <url>", "the server that shares the work among workers"),
  shared: () => new Option("--shared <dir>", "this machine's path to a directory that all the workers mount"),
  module: () => new Option("--module <file>", "sort the tours by this file's default export"),
  json: () => new Option("--json", "print the library's result as JSON"),
  format: () => new Option("--format <form>", "write the position in this form").choices(FORMS).conflicts("json"),
};

/** A shared flag, perhaps in a command's own words. */
export const flagOption = (flag: keyof Flags, description?: string): Option =>
  Object.assign(FLAGS[flag](), description && { description });

export const POSITION_FLAGS = [
  "board",
  "holes",
  "leaper",
  "surface",
  "link",
  "forbid",
  "oneWay",
  "graph",
  "digraph",
  "file",
  "input",
  "holeSign",
  "pairs",
] as const;
/** What a tour must do, beyond its start. */
export const GOAL_FLAGS = ["end", "closed", "require", "clues", "through", "symmetry", "magic"] as const;
export const PROBLEM_FLAGS = [...POSITION_FLAGS, "numbers", "start", ...GOAL_FLAGS] as const;

/** A command that takes a position and the named flags. */
export function addCommand(program: Command, name: string, summary: string, flags: readonly (keyof Flags)[]): Command {
  const command = program.command(name).description(summary);
  command.argument("[position...]", 'moves such as g1 f3 e5, or any other form; "-" reads standard input');
  for (const flag of flags) command.addOption(FLAGS[flag]());
  return command;
}

export function examples(...commands: string[]): string {
  return `\nExamples:\n${commands.map((command) => `  knightwise ${command}`).join("\n")}`;
}

export function optionsOf({ engine, seed, timeout }: Flags): SearchOptions {
  return { engine, seed, timeoutMs: timeout === undefined ? undefined : 1000 * timeout };
}
