import type { Command } from "commander";
import { drawPosition } from "../../drawing/text-position.js";
import { analyzeSolitaire, formatPosition, KnightwiseError, type Position, reviewSolitaire } from "../../index.js";
import { spaced } from "../../notation/vertices.js";
import { counted } from "../../words.js";
import { EXIT } from "../exit.js";
import type { Flags } from "../flags.js";
import { addCommand, examples, optionsOf, POSITION_FLAGS } from "../flags.js";
import { gameFrom } from "../input.js";
import { print, printJson } from "../output.js";
import { describeMoves, describeOutlook, describeReview } from "../solitaire-text.js";

async function hint(position: Position, flags: Flags): Promise<boolean> {
  const analysis = analyzeSolitaire(position, optionsOf(flags));
  const { moves, line } = analysis;
  if (flags.json) await printJson(analysis);
  else {
    await print(
      flags.format
        ? formatPosition(position, flags.format)
        : drawPosition(
            position,
            moves.map(({ square, bestScore }) => [square, String(bestScore)]),
          ),
      [describeOutlook(analysis), describeMoves(analysis)].join("\n").trimEnd(),
      line.length > 0 && `Best line: ${spaced(line)}`,
    );
  }
  return moves.every(({ proven }) => proven);
}

async function review(position: Position, flags: Flags): Promise<boolean> {
  if (position.pennies?.length) {
    throw new KnightwiseError("bad-position", "a review needs the moves in order, and a diagram does not give them");
  }
  const { knight, moves = knight ? [knight] : [], ...board } = position;
  const result = reviewSolitaire({ ...board, moves }, optionsOf(flags));
  if (flags.json) await printJson(result);
  else {
    await print(
      flags.format ? formatPosition(position, flags.format) : drawPosition(position),
      `${counted(result.score, "square")} left. ${describeOutlook(analyzeSolitaire(position, optionsOf(flags)))}`,
      describeReview(result),
    );
  }
  return result.proven;
}

export function addHint(program: Command): void {
  addCommand(program, "hint", "the solitaire's best score, and that of each move", [
    ...POSITION_FLAGS,
    "start",
    "engine",
    "seed",
    "timeout",
    "format",
    "json",
    "output",
  ])
    .option("--review", "list the moves that worsened the best score")
    .addHelpText(
      "after",
      examples("hint d6 e4 c3 b5 c7 e8", "hint --file diagram.txt", "hint --review --board 5x5 a1 b3 c5 e4"),
    )
    .action(async (words: string[], flags: Flags & { review?: boolean }) => {
      const proven = await (flags.review ? review : hint)(await gameFrom(words, flags), flags);
      if (!proven) process.exitCode = EXIT.unknown;
    });
}
