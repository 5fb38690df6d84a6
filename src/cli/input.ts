// Where a position comes from: arguments, a file, or standard input.

import { createReadStream } from "node:fs";
import type { Readable } from "node:stream";
import type { Command } from "commander";
import { squareCount, toGrid } from "../board/grid.js";
import { isSquareName } from "../board/names.js";
import { toGame } from "../board/position.js";
import type { ParsedGraph } from "../index.js";
import { KnightwiseError, type Position, type Problem, playMove } from "../index.js";
import { readGraph } from "../notation/graph/parse.js";
import { holdsGraph } from "../notation/graph/positions.js";
import { parseText } from "../notation/parse.js";
import { MAX_TEXT_LENGTH } from "../notation/text.js";
import { grouped, listed } from "../words.js";
import { boardOf, withFlags } from "./flag-fields.js";
import type { Flags } from "./flags.js";
import { shouldReadStdin } from "./stdin.js";

/** "required" waits for standard input; "optional" takes it if it is there; "reserved" leaves it for a game's moves. */
type StdinUse = "required" | "optional" | "reserved";

async function textOf(stream: Readable, name: string, limit: number): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of stream) {
      bytes += chunk.length;
      if (bytes > limit) break;
      chunks.push(chunk);
    }
  } catch (cause) {
    throw new KnightwiseError("bad-option", `cannot read ${name} (${(cause as Error).message})`, { cause });
  }
  if (bytes > limit) throw new KnightwiseError("too-large", `${name} is past the limit of ${limit / 1e6} MB`);
  if (bytes === 0) return "";
  const { legacyHookDecode } = await import("@exodus/bytes/encoding-lite.js");
  return legacyHookDecode(Buffer.concat(chunks));
}

/** `--holes a1 h8` is legal, and means one hole and a move, but is more often a slip. */
function noteSpacedHoles([first]: readonly string[]): void {
  const [hole, next] = process.argv.slice(process.argv.indexOf("--holes") + 1);
  if (process.argv.includes("--holes") && isSquareName(hole) && isSquareName(next) && next === first) {
    console.error(`Reading ${first} as the first move. If it is a hole, write --holes ${hole},${first}`);
  }
}

/** The text of the position, if one was given. */
export async function positionText(
  words: string[],
  { file, input, graph }: Flags,
  use: StdinUse,
  limit = MAX_TEXT_LENGTH,
): Promise<string | undefined> {
  if (file !== undefined && words.length > 0) {
    throw new KnightwiseError("bad-option", "give the position as arguments or with --file, but not both");
  }
  // An argument that is just a vertex's name is that vertex, whatever spaces it has.
  const names = new Set(words.length > 0 && graph ? toGrid({ graph: graph.graph }).named?.names : []);
  const text = words.map((word) => (names.has(word) ? JSON.stringify(word) : word)).join(" ");
  if (!graph && /^\d+x\d+$/i.test(words[0] ?? "")) {
    throw new KnightwiseError(
      "bad-option",
      `${words[0]} is not a position; for a board's size, write --board ${words[0]}`,
    );
  }
  noteSpacedHoles(words);
  const isAsked = (file ?? text) === "-";
  if (isAsked && input === false) throw new KnightwiseError("bad-option", 'give "-" or --no-input, but not both');
  if (!isAsked) {
    if (file !== undefined) return textOf(createReadStream(file, { highWaterMark: 2 ** 20 }), file, limit);
    if (words.length > 0) return text;
    if (use === "reserved" || input === false || process.stdin.isTTY) return undefined;
  }
  if (!(await shouldReadStdin(use === "optional" && !isAsked))) return undefined;
  const piped = await textOf(process.stdin, "standard input", limit);
  return isAsked || /\S/.test(piped) ? piped : undefined;
}

const MOST_NAMED_LINES = 8;

/** Collects the lines that a reader skips, to say which they were. */
export function skippedLines(whole = "a position"): { add(line: { number: number }): void; tell(): void } {
  const skipped = new Set<number>();
  return {
    add: ({ number }) => void skipped.add(number),
    tell() {
      const numbers = [...skipped].sort((a, b) => a - b).map(String);
      const more = numbers.splice(MOST_NAMED_LINES).length;
      const lines = listed(more > 0 ? [...numbers, `${grouped(more)} more`] : numbers, "and");
      if (skipped.size > 0)
        console.error(`Skipped line${skipped.size > 1 ? "s" : ""} ${lines}, as no part of ${whole}.`);
    },
  };
}

/** Reads the file of a flag as a graph. "-" is standard input. */
export async function graphIn(path: string, directed: boolean): Promise<ParsedGraph> {
  const text = await textOf(path === "-" ? process.stdin : createReadStream(path), path, MAX_TEXT_LENGTH);
  const skipped = skippedLines("the graph");
  try {
    const parsed = readGraph(text, { directed }, skipped.add);
    skipped.tell();
    if (holdsGraph(text)) console.error(`Taking only the graph from ${path}. To take the whole problem, use --file.`);
    return parsed;
  } catch (error) {
    (error as Error).message = `${path}: ${(error as Error).message}`;
    throw error;
  }
}

/** Puts what the file of --graph or --digraph holds in the flag `graph`. */
export async function loadGraph(command: Command): Promise<void> {
  const { digraph, graph: path = digraph } = command.opts<{ graph?: string; digraph?: string }>();
  if (path === undefined) return;
  command.setOptionValue("graph", await graphIn(path, digraph !== undefined));
  if (path === "-") command.setOptionValue("input", false);
}

function positionIn(text: string | undefined, flags: Flags): Problem {
  if (text === undefined) return boardOf(flags);
  const { holeSign, pairs, numbers } = flags;
  const skipped = skippedLines();
  const position = parseText(text, boardOf(flags, text), { holeSign, pairs, numbers }, skipped.add);
  skipped.tell();
  return position;
}

export async function problemFrom(words: string[], flags: Flags): Promise<Problem> {
  return problemIn(await positionText(words, flags, "optional"), flags);
}

export const problemIn = (text: string | undefined, flags: Flags): Problem => withFlags(positionIn(text, flags), flags);

/** A game's position. `--start` makes the first move, or must agree with it. */
export async function gameFrom(words: string[], flags: Flags, use: StdinUse = "optional"): Promise<Position> {
  const problem = positionIn(await positionText(words, flags, use), flags);
  // A game cannot honour a tour's goals, but those of a finished tour have no move left to bear on.
  const { end, closed, require, symmetry, through, magic, ...played } = problem;
  const position = problem.moves?.length === squareCount(toGrid(problem)) ? played : problem;
  if (flags.graph?.require?.length)
    throw new KnightwiseError(
      "unsupported",
      "a game cannot honour the graph's fixed edges; leave them out of its file",
    );
  if (flags.start === undefined) return position;
  const { start } = withFlags(position, flags);
  toGame({ ...position, start });
  return position.knight || position.moves?.length ? position : playMove(position, start as string);
}
