import { toGame } from "../../board/position.js";
import { drawPosition } from "../../drawing/text-position.js";
import { playerToMove } from "../../games/duel/turn.js";
import {
  type DuelResult,
  legalMoves,
  type Player,
  type Position,
  playMove,
  type Square,
  solveDuel,
} from "../../index.js";
import { listed } from "../../words.js";
import type { InteractiveGame } from "../game.js";
import { historyOf, knightOf, legendFor, pieceOf, printResume, takeTurns } from "../game.js";
import { say } from "../output.js";
import type { DuelFlags } from "./text.js";
import { describeVerdict, duelOptionsOf, PLAYER_NAMES } from "./text.js";

const toMove = (position: Position): Player => playerToMove(toGame(position));

class Duel implements InteractiveGame {
  readonly side: Player;
  private readonly flags: DuelFlags;
  private readonly history: Position[];

  readonly commands = {
    undo: (): void => {
      const ownTurn = this.history.slice(0, -1).findLastIndex((position) => toMove(position) === this.side);
      if (ownTurn < 0) say("You have no move to undo.");
      else {
        this.history.length = ownTurn + 1;
        this.show();
      }
    },
    hint: (): void => say(describeVerdict(this.position(), this.solve())),
  };

  constructor(position: Position, flags: DuelFlags) {
    this.flags = flags;
    this.history = historyOf(position);
    this.side = flags.side ?? toMove(position);
  }

  position(): Position {
    return this.history[this.history.length - 1];
  }

  isOver(): boolean {
    return legalMoves(this.position()).length === 0;
  }

  move(square: Square): void {
    this.history.push(playMove(this.position(), square));
    this.answer();
  }

  /** Makes the solver's move, if it is the solver's turn, and shows the board. */
  answer(): void {
    if (toMove(this.position()) !== this.side && !this.isOver()) {
      const { bestMove } = this.solve();
      const square = bestMove ?? legalMoves(this.position())[0];
      this.history.push(playMove(this.position(), square));
      say(`I play ${square}${bestMove ? "" : ", a guess: my search ran out of time"}.`);
    }
    this.show();
  }

  printResult(): void {
    const stuck = toMove(this.position()) === this.side;
    const won = stuck === (this.flags.misere ?? false);
    say(`\n${stuck ? "You" : "I"} cannot move. ${won ? "You win" : "I win"}.`);
    say(`Moves: ${this.history.flatMap((position) => knightOf(position) ?? []).join(" ")}`);
  }

  private solve(): DuelResult {
    return solveDuel(this.position(), duelOptionsOf(this.flags));
  }

  private show(): void {
    const position = this.position();
    if (!knightOf(position)) say(`\n${drawPosition(position)}`, `Place the ${pieceOf(position)} on any square.`);
    else {
      const moves = legalMoves(position);
      say(
        `\n${drawPosition(
          position,
          moves.map((move) => [move, "*"]),
        )}`,
        moves.length > 0 && `Your move: ${listed(moves, "or")}.`,
      );
    }
  }
}

export async function playDuel(position: Position, flags: DuelFlags): Promise<void> {
  // A game that the solver cannot play is refused before the first move, not after it.
  solveDuel(position, { ...duelOptionsOf(flags), timeoutMs: 0 });
  const game = new Duel(position, flags);
  say(
    `You are ${PLAYER_NAMES[game.side]}. Whoever cannot move ${flags.misere ? "wins" : "loses"}. Type a square to move, or undo, hint or quit.`,
  );
  say(legendFor(position));
  game.answer();
  if (await takeTurns(game)) game.printResult();
  else printResume(`duel --play --side ${game.side}${flags.misere ? " --misere" : ""}`, game.position(), flags.format);
}
