// The flags that commands share. Each means the same everywhere.

import { type Command, Option } from "commander";
import { SURFACES } from "../board/grid.js";
import { NAMED_GROUPS } from "../board/symmetry.js";
import type { Board, Form, Move, Options, Problem, ReadOptions, SearchOptions, Shard, Square } from "../index.js";
import { FORMS } from "../notation/format.js";
import { PAIR_CONVENTIONS } from "../notation/options.js";
import {
  addClues,
  addLeaps,
  addMoves,
  addSquares,
  numberParser,
  parsePositiveInteger,
  parseShard,
  parseSize,
} from "./flag-values.js";

export interface Flags extends ReadOptions {
  board?: { width: number; height: number };
  holes?: Square[];
  leaper?: Board["leaper"];
  surface?: Board["surface"];
  link?: Move[];
  file?: string;
  input?: boolean;
  output?: string;
  start?: Square;
  end?: Square;
  closed?: boolean;
  require?: Move[];
  forbid?: Move[];
  clues?: Record<Square, number>;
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
  module?: string;
  json?: boolean;
  format?: Form;
}

const FLAGS: Record<keyof Flags, () => Option> = {
  board: () => new Option("-b, --board <WxH>", "width x height (default: 8x8)").argParser(parseSize),
  holes: () => new Option("--holes <squares>", "squares left out, joined by commas: a1,h8").argParser(addSquares),
  leaper: () =>
    new Option("--leaper <piece>", "a name such as zebra or king, or leaps: 1,2+0,3 (default: knight)").argParser(
      addLeaps,
    ),
  surface: () => new Option("--surface <name>", "which edges are joined (default: plane)").choices(SURFACES),
  link: () => new Option("--link <moves>", "extra moves: a1-h8,d4-d5").argParser(addMoves),
  file: () => new Option("-f, --file <path>", "read the position from a file"),
  input: () => new Option("--no-input", "take no position from standard input"),
  output: () => new Option("-o, --output <path>", "write the result to a file"),
  holeSign: () => new Option("--hole-sign <sign>", 'what a grid has on its holes, such as -1, 0 or "blank"'),
  pairs: () =>
    new Option("--pairs <convention>", "how to read number pairs; rows count from the top").choices(PAIR_CONVENTIONS),
  start: () => new Option("--start <square>", "the first square"),
  end: () => new Option("--end <square>", "the last square"),
  closed: () => new Option("--closed", "the ends must be a move apart"),
  require: () =>
    new Option("--require <moves>", "moves that must be made, either way: a1-b3,e4-f6").argParser(addMoves),
  forbid: () => new Option("--forbid <moves>", "moves that must not be made").argParser(addMoves),
  clues: () => new Option("--clues <steps>", "when squares are visited: a1=1,e4=30").argParser(addClues),
  symmetry: () =>
    new Option("--symmetry <name>", "what must leave the drawing unchanged").choices(Object.keys(NAMED_GROUPS)),
  engine: () => new Option("--engine <name>", "the engine to use").choices(["auto", "wasm", "ts"]),
  seed: () =>
    new Option("--seed <n>", "another seed, another choice").argParser(
      numberParser("an integer", Number.isSafeInteger),
    ),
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
  "file",
  "input",
  "holeSign",
  "pairs",
] as const;
/** What a tour must do, beyond its start. */
export const GOAL_FLAGS = ["end", "closed", "require", "forbid", "clues", "symmetry"] as const;
export const PROBLEM_FLAGS = [...POSITION_FLAGS, "start", ...GOAL_FLAGS] as const;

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

export function boardOf({ board, holes, leaper, surface, link }: Flags): Board {
  return { ...board, holes, leaper, surface, links: link };
}

export function optionsOf({ engine, seed, timeout }: Flags): SearchOptions {
  return { engine, seed, timeoutMs: timeout === undefined ? undefined : 1000 * timeout };
}
