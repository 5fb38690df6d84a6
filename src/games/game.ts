import type { Game } from "../board/position.js";
import { toGame } from "../board/position.js";
import type { Position } from "../board/types.js";
import { KnightwiseError } from "../error.js";

/** Both games' solvers rest on every move changing colour. */
export function toTwoColourGame(position: Position): Game {
  const game = toGame(position);
  if (game.grid.leaper.changesColour) return game;
  throw new KnightwiseError("bad-position", "the games are solved only for a piece that changes colour at every move");
}
