import { type Command, Option } from "commander";
import { toGrid } from "../../board/grid.js";
import { aMove } from "../../board/moves.js";
import type { CellMark } from "../../drawing/text-board.js";
import { drawPosition } from "../../drawing/text-position.js";
import { type DuelProof, formatPosition, type Position, solveDuel } from "../../index.js";
import { counted } from "../../words.js";
import { playDuel } from "../duel/play.js";
import { parseSides, printTable } from "../duel/table.js";
import type { DuelFlags } from "../duel/text.js";
import { describeVerdict, duelOptionsOf, PLAYER_NAMES } from "../duel/text.js";
import { EXIT } from "../exit.js";
import { addCommand, examples, POSITION_FLAGS } from "../flags.js";
import { gameFrom } from "../input.js";
import { print, printJson } from "../output.js";

/** A wider or taller board is no use on a terminal. */
const LARGEST_DRAWN = 40;

/** Of the flags of a position, those that hold for a board of every size. */
const TABLE_FLAGS = ["board", "leaper", "surface", "input"];

function drawn(position: Position, marks: () => CellMark[]): string | undefined {
  const { width, height } = toGrid(position);
  return Math.max(width, height) <= LARGEST_DRAWN ? drawPosition(position, marks()) : undefined;
}

function explanation(position: Position, { winner, first, pairs }: DuelProof): (string | undefined)[] {
  const name = PLAYER_NAMES[winner];
  const opening = first ? `${name} plays ${first}` : undefined;
  if (pairs.length === 0) return [`Why: ${opening ? `${opening}, and then ` : ""}the opponent has no move.`];
  const picture = drawn(position, () => [
    ...pairs.flatMap((pair, at) => pair.map((square): CellMark => [square, String(at + 1)])),
    ...(first ? [[first, "*"] as const] : []),
  ]);
  const sentences = [
    `Why: ${opening ? `${opening}. Then ` : ""}every square that the opponent can reach has a partner ${aMove(toGrid(position), "'s")} away, which makes ${counted(pairs.length, "pair")}.`,
    `Whenever the opponent enters a pair, as on ${pairs[0][0]}, ${name} moves to its other square, there ${pairs[0][1]}.`,
    `Pairs are used up whole, so ${name} always has a move, and the opponent runs out first.`,
    picture
      ? `Squares with the same number are a pair${first ? `, and * is ${first}` : ""}:`
      : "Add --json to list the pairs.",
  ];
  return [sentences.join("\n"), picture];
}

function printVerdict(position: Position, flags: DuelFlags): Promise<void> {
  const result = solveDuel(position, {
    ...duelOptionsOf(flags),
    proof: flags.explain,
    ...(flags.explain && { method: "matching" }),
  });
  if (!result.complete) process.exitCode = EXIT.unknown;
  if (flags.json) return printJson(result);
  return print(
    flags.format
      ? formatPosition(position, flags.format)
      : drawn(position, () => result.winningMoves.map((move) => [move, "W"])),
    describeVerdict(position, result),
    ...(result.proof ? explanation(position, result.proof) : []),
  );
}

async function duel(words: string[], flags: DuelFlags, command: Command): Promise<void> {
  if (flags.side && !flags.play) command.error("error: option '--side' goes with '--play'");
  if (flags.explain && flags.method === "search")
    command.error("error: option '--explain' needs the method \"matching\"");
  if (flags.table && words.length > 0) command.error("error: option '--table' takes no position");
  if (flags.table) await printTable(flags.table, flags);
  else if (flags.play) await playDuel(await gameFrom(words, flags, "reserved"), flags);
  else await printVerdict(await gameFrom(words, flags), flags);
}

export function addDuel(program: Command): void {
  addCommand(program, "duel", "who wins when two players move one knight", [
    ...POSITION_FLAGS,
    "start",
    "engine",
    "timeout",
    "memory",
    "format",
    "json",
    "output",
  ])
    .option("--misere", "whoever cannot move wins")
    .addOption(new Option("--method <name>", "how to solve it").choices(["auto", "matching", "search"]))
    .addOption(new Option("--explain", "show the pairing strategy that wins").conflicts(["misere", "play"]))
    .addOption(
      new Option("--table [sides]", "the winner for a range of sides, or up to --board")
        .preset("")
        .argParser(parseSides)
        .conflicts([
          ...POSITION_FLAGS.filter((flag) => !TABLE_FLAGS.includes(flag)),
          "start",
          "explain",
          "play",
          "format",
        ]),
    )
    .addOption(new Option("--play", "play against the solver").conflicts(["json", "output"]))
    .addOption(new Option("--side <player>", "your side (default: the one to move)").choices(["starter", "second"]))
    .addHelpText(
      "after",
      examples("duel --explain", "duel --board 5x5 --misere a1 b3", "duel --table 3-12", "duel --play --side second"),
    )
    .action(duel);
}
