import type { Game } from "../../board/position.js";
import type { Player } from "./types.js";

/** The starter places the knight, and so moves whenever an even number of squares has been visited. */
export function playerToMove({ pennies, path }: Game): Player {
  return (pennies.length + path.length) % 2 === 0 ? "starter" : "second";
}

export function opponentOf(player: Player): Player {
  return player === "starter" ? "second" : "starter";
}
