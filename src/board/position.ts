import { KnightwiseError, requireObject } from "../error.js";
import type { Budget } from "../runtime/budget.js";
import type { Grid } from "./grid.js";
import { requireList, squaresOf, standingIndex, toGrid, without, withoutWalls } from "./grid.js";
import { neighbours, pieceName } from "./moves.js";
import { nameOf, namesOf } from "./names.js";
import { tracePath } from "./path.js";
import type { Position, Square } from "./types.js";

/** A position that has been checked. */
export interface Game {
  readonly grid: Grid;
  /** Squares left before `path` began, in no known order. */
  readonly pennies: readonly number[];
  /** The squares visited in known order. The knight stands on the last. */
  readonly path: readonly number[];
}

/** In a problem, a move through a wall is a conflict that leaves no tour, and so `heedsWalls` is false. */
export function toGame(position: Position, budget?: Budget, heedsWalls = true): Game {
  const game = withoutStart(position, budget, heedsWalls);
  if (position.start === undefined) return game;
  const { grid, pennies, path } = game;
  const start = standingIndex(grid, position.start, "start");
  if (path.length === 0) return { grid, pennies, path: [start] };
  if (path[0] === start) return game;
  const message = `start is ${nameOf(grid, start)}, but the position begins on ${nameOf(grid, path[0])}`;
  throw new KnightwiseError("bad-position", message);
}

function withoutStart(position: Position, budget: Budget | undefined, heedsWalls: boolean): Game {
  requireObject("bad-position", "the position", position);
  const grid = toGrid(position, budget);
  const { moves = [], knight, pennies = [] } = position;
  requireList("moves", moves);
  requireList("pennies", pennies);
  if (knight === undefined) {
    if (pennies.length > 0) {
      throw new KnightwiseError("bad-position", "pennies need a knight: give its square, or list them as holes");
    }
    return { grid, pennies: [], path: legalPath(heedsWalls ? grid : withoutWalls(grid), moves) };
  }
  if (moves.length > 0) {
    throw new KnightwiseError("bad-position", "give either moves, or a knight and pennies, but not both");
  }
  const standing = standingIndex(grid, knight, "knight");
  const covered = new Set<number>();
  for (const penny of pennies) covered.add(standingIndex(grid, penny, "penny"));
  if (covered.has(standing)) {
    throw new KnightwiseError(
      "bad-position",
      `${nameOf(grid, standing)} holds both the ${pieceName(grid)} and a penny`,
    );
  }
  return { grid, pennies: [...covered], path: [standing] };
}

function legalPath(grid: Grid, moves: readonly Square[], pennies: readonly number[] = []): number[] {
  if (moves.length === 0) return [];
  const { path, fault } = tracePath(grid, moves, pennies);
  if (fault) throw new KnightwiseError("illegal-move", `move ${pennies.length + fault.at + 1}: ${fault.message}`);
  return path;
}

/** The board that is still in play: the knight's square and those not yet visited. */
export function gridInPlay({ grid, pennies, path }: Game): Grid {
  return without(grid, pennies.concat(path.slice(0, -1)));
}

/** Where the knight may go next, in index order. */
export function nextSquares(game: Game): number[] {
  const { grid, pennies, path } = game;
  if (path.length === 0) return squaresOf(grid);
  return neighbours(grid, path[path.length - 1]).filter((next) => !path.includes(next) && !pennies.includes(next));
}

/** A new position with more moves made, in the form that the old one had. */
export function playMoves(position: Position, squares: readonly Square[]): Position {
  const { grid, pennies, path } = toGame(position);
  const played = legalPath(grid, namesOf(grid, path).concat(squares), pennies);
  if (position.knight === undefined) return { ...position, moves: namesOf(grid, played) };
  const knight = nameOf(grid, played[played.length - 1]);
  // A diagram's start is where its knight stands, so it does not outlast a move.
  const { start: _, ...rest } = position;
  return { ...rest, knight, pennies: namesOf(grid, pennies.concat(played.slice(0, -1))) };
}
