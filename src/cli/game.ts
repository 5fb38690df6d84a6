// What the two games share at the terminal: reading moves and commands, and saying how to resume.

import { createInterface } from "node:readline";
import { toGrid } from "../board/grid.js";
import { isPlainKnight, pieceName } from "../board/moves.js";
import { signOf } from "../drawing/text-position.js";
import {
  type Form,
  formatPosition,
  KnightwiseError,
  legalMoves,
  type Position,
  playMove,
  type Square,
} from "../index.js";
import { namesIn } from "../notation/coordinates.js";
import { readList } from "../notation/list.js";
import { ruleFlags } from "../notation/rules-line.js";
import { linesOf } from "../notation/text.js";
import { verticesIn } from "../notation/vertices.js";
import { listed, objectionToCapture } from "../words.js";
import { say } from "./output.js";
import { shellWord } from "./shell.js";

export interface InteractiveGame {
  /** The position now. */
  position(): Position;
  /** Makes the player's move, which is legal. */
  move(square: Square): void;
  isOver(): boolean;
  /** Each may be typed whole or by its first letter. */
  commands: Record<string, () => void>;
}

export const pieceOf = (position: Position): string => pieceName(toGrid(position));

export const legendFor = (position: Position): string =>
  `${signOf(toGrid(position))} is the ${pieceOf(position)}, o a square that it has left, and * a square that it can go to.`;

export const knightOf = ({ knight, moves }: Position): Square | undefined => knight ?? moves?.at(-1);

/** Every position of a game so far, so that undo can go back into the moves that it was resumed from. */
export function historyOf(position: Position): Position[] {
  const { moves = [] } = position;
  if (position.knight !== undefined) return [position];
  return Array.from({ length: moves.length + 1 }, (_, length) => ({ ...position, moves: moves.slice(0, length) }));
}

/** The square that a line names, if it is a legal move; otherwise says why not. */
function readMove(text: string, position: Position, commands: readonly string[]): Square | undefined {
  try {
    const grid = toGrid(position);
    const objection = !grid.named && objectionToCapture(text, grid.width);
    if (objection) throw new KnightwiseError("bad-notation", objection);
    const squares = grid.named ? verticesIn(text.trim(), grid.named) : namesIn(readList(linesOf(text), grid));
    if (squares.length === 2 && squares[0] === knightOf(position)) squares.shift();
    if (squares.length !== 1) throw new KnightwiseError("bad-notation", "give one square at a time");
    playMove(position, squares[0]);
    return squares[0];
  } catch (error) {
    if (!(error instanceof KnightwiseError)) throw error;
    const cause = error.message.replace(/^(?:line|move) \d+: /, "");
    const advice =
      error.code === "illegal-move"
        ? `Try ${listed(legalMoves(position), "or")}`
        : `Type a square, or ${listed(commands, "or")}`;
    say(`Not played: ${cause}. ${advice}.`);
    return undefined;
  }
}

/** Takes turns until the game is over. Returns false if the player left first, by "quit", Ctrl-C or end of input. */
export async function takeTurns(game: InteractiveGame): Promise<boolean> {
  if (game.isOver()) return true;
  const names = [...Object.keys(game.commands), "quit"];
  const terminal = createInterface({ input: process.stdin, output: process.stdout, prompt: "> " });
  const prompt = (): void => (process.stdin.isTTY ? terminal.prompt() : undefined);
  terminal.on("SIGINT", () => terminal.close());
  try {
    prompt();
    for await (const line of terminal) {
      // A vertex may be called "H" or "Exit", and its name is then a move and no command.
      const isVertex = toGrid(game.position()).named?.indexOf.has(line.trim());
      const text = isVertex ? JSON.stringify(line) : line.trim().toLowerCase();
      const name = names.find((command) => text === command || text === command[0]);
      if (name === "quit" || text === "exit") break;
      if (name) game.commands[name]();
      else if (text === "help" || text === "?") say(`Type a square, or ${listed(names, "or")}.`);
      else if (text !== "") {
        const square = readMove(line, game.position(), names);
        if (square) game.move(square);
      }
      if (game.isOver()) break;
      prompt();
    }
  } finally {
    terminal.close();
  }
  return game.isOver();
}

/** Prints the game, as the command that goes on with it. */
export function printResume(command: string, position: Position, form?: Form): void {
  const grid = toGrid(position);
  const { width, height } = grid;
  const { holes = [], moves = [] } = position;
  const board = [
    ...(width === 8 && height === 8 ? [] : [`--board ${width}x${height}`]),
    ...(holes.length > 0 ? [`--holes ${holes}`] : []),
    ...ruleFlags(grid),
  ];
  const isOpen = isPlainKnight(grid) && grid.walls.size + grid.barred.size === 0;
  const whole = (): string =>
    isOpen ? `"${formatPosition(position, "fen")}"` : shellWord(formatPosition(position, "json"));
  const words = position.knight === undefined && !grid.named ? [...board, ...moves] : [whole()];
  say(`\nTo resume:\nknightwise ${[command, ...words].join(" ")}`);
  if (form) say(`\n${formatPosition(position, form)}`);
}
