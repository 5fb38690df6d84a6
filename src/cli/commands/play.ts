import type { Command } from "commander";
import { boardOf, without } from "../../board/grid.js";
import { toGame } from "../../board/position.js";
import { drawPosition } from "../../drawing/text-position.js";
import {
  analyzeSolitaire,
  legalMoves,
  type Position,
  playMove,
  randomStart,
  reviewSolitaire,
  type SolitaireAnalysis,
  type Square,
} from "../../index.js";
import { counted, listed } from "../../words.js";
import type { Flags } from "../flags.js";
import { addCommand, examples, optionsOf, POSITION_FLAGS } from "../flags.js";
import type { InteractiveGame } from "../game.js";
import { historyOf, knightOf, legendFor, pieceOf, printResume, takeTurns } from "../game.js";
import { gameFrom } from "../input.js";
import { say } from "../output.js";
import { describeEnd, describeMoves, describeOutlook, describeReview } from "../solitaire-text.js";

type PlayFlags = Flags & { blindfold?: boolean; warn?: boolean };

class Solitaire implements InteractiveGame {
  private readonly flags: PlayFlags;
  /** Never empty, and the knight is placed in each. */
  private readonly history: Position[];
  warning: boolean;

  readonly commands = {
    undo: (): void => {
      if (this.history.length === 1) say("There is no move to undo.");
      else {
        this.history.pop();
        this.show();
      }
    },
    hint: (): void => {
      const analysis = this.analyze();
      say(`${describeOutlook(analysis)}\n${describeMoves(analysis)}`);
    },
    warn: (): void => {
      this.warning = !this.warning;
      say(`Warnings are ${this.warning ? "on" : "off"}.`);
    },
  };

  constructor(position: Position, flags: PlayFlags) {
    this.flags = flags;
    this.history = historyOf(position).filter(knightOf);
    this.warning = flags.warn ?? false;
  }

  position(): Position {
    return this.history[this.history.length - 1];
  }

  isOver(): boolean {
    return legalMoves(this.position()).length === 0;
  }

  analyze(): SolitaireAnalysis {
    return analyzeSolitaire(this.position(), optionsOf(this.flags));
  }

  move(square: Square): void {
    const before = this.warning ? this.analyze() : undefined;
    this.history.push(playMove(this.position(), square));
    this.show();
    const outcome = before?.moves.find((move) => move.square === square);
    if (!before || !outcome?.proven || outcome.bestScore === before.bestScore || this.isOver()) return;
    const harm =
      before.bestScore === 0
        ? "has just lost the tour"
        : `has cost ${counted(outcome.bestScore - before.bestScore, "square")}`;
    say(`Warning: ${square} ${harm}. The best score is now ${outcome.bestScore}. Type "undo" to take it back.`);
  }

  show(): void {
    const position = this.position();
    const moves = legalMoves(position);
    const standing = `The ${pieceOf(position)} is on ${knightOf(position)}.`;
    if (this.flags.blindfold) say(standing);
    else
      say(
        `\n${drawPosition(
          position,
          moves.map((move) => [move, "*"]),
        )}`,
        moves.length > 0 && `${standing} It can go to ${listed(moves, "or")}.`,
      );
  }

  /** Pennies that were there from the outset count as holes. The start was dealt, not chosen, so it is no mistake. */
  printResult(): void {
    const { grid, pennies } = toGame(this.history[0]);
    const moves = this.history.flatMap((position) => knightOf(position) ?? []);
    const review = reviewSolitaire({ ...boardOf(without(grid, pennies)), moves }, optionsOf(this.flags));
    const mistakes = review.mistakes.filter(({ at }) => at > 0);
    say(
      `\n${describeEnd(review.score)}`,
      describeReview({ ...review, mistakes }, pennies.length),
      `Moves: ${moves.join(" ")}`,
    );
  }
}

async function play(words: string[], flags: PlayFlags): Promise<void> {
  const given = await gameFrom(words, flags, "reserved");
  const game = new Solitaire(knightOf(given) ? given : playMove(given, randomStart(given, flags.seed)), flags);
  const outlook = game.analyze();
  say("Visit every square once. Type a square to move, or undo, hint, warn or quit.");
  if (!flags.blindfold) say(legendFor(given));
  if (outlook.bestScore > 0 && !game.isOver()) say(describeOutlook(outlook));
  game.show();
  if (await takeTurns(game)) game.printResult();
  else
    printResume(
      `play${flags.blindfold ? " --blindfold" : ""}${game.warning ? " --warn" : ""}`,
      game.position(),
      flags.format,
    );
}

export function addPlay(program: Command): void {
  addCommand(program, "play", "play the solitaire", [...POSITION_FLAGS, "start", "seed", "engine", "timeout", "format"])
    .option("--warn", "say when a move has just lost the tour")
    .option("--blindfold", "show no board")
    .addHelpText("after", examples("play", "play --board 6x6 --start a1 --warn", "play --blindfold g1 f3 e5"))
    .action(play);
}
