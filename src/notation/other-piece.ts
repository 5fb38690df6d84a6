// A text seldom names its piece. Numbers that make no sense for the knight may show which piece was meant.

import type { Grid } from "../board/grid.js";
import { toLeaper } from "../board/leaper.js";
import { colourOf, isMove } from "../board/moves.js";
import { LEAPER_NAMES } from "../board/types.js";
import type { Edge } from "../graph/edge-set.js";
import type { Clue } from "../rules/clues/clues.js";

/** One odd move is more likely a slip. */
const FEWEST_MOVES = 2;

/** The moves that clues show, since their numbers follow each other. The clues are in order of place. */
export const movesShown = (clues: readonly Clue[]): Edge[] =>
  clues.flatMap(({ square, place }, at): Edge[] =>
    clues[at + 1]?.place === place + 1 ? [[square, clues[at + 1].square]] : [],
  );

/** The end of a message, naming a piece whose moves the numbers fit. Empty if they fit the board's own, or none. */
export function otherPiece(grid: Grid, clues: readonly Clue[]): string {
  const moves = movesShown(clues);
  const fits = (board: Grid): boolean => moves.every(([from, to]) => isMove(board, from, to));
  if (grid.named || moves.length < FEWEST_MOVES || fits(grid)) return "";
  const alternates = new Set(clues.map(({ square, place }) => colourOf(grid, square) ^ (place & 1))).size === 1;
  const name = LEAPER_NAMES.find((name) => {
    const leaper = toLeaper(name);
    return fits({ ...grid, leaper }) && (alternates || !leaper.changesColour || grid.surface !== "plane");
  });
  return name ? `; the moves fit the ${name}, so give --leaper ${name} (the field leaper)` : "";
}
