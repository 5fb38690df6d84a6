// Which squares are a move apart: by the piece's leaps, across the surface's edges, by a link, or by an edge of a
// named graph. The rest of the library sees only neighbours.

import type { Grid } from "./grid.js";
import { KNIGHT } from "./leaper.js";
import { areJoined } from "./named-graph.js";
import type { Size } from "./names.js";

/** Whether a move depends only on the difference between its squares. */
export const isFlat = ({ surface, links, named }: Grid): boolean => surface === "plane" && links.size === 0 && !named;

export const isPlainKnight = (grid: Grid): boolean => grid.leaper === KNIGHT && isFlat(grid);

/** Whether going so many files from a square turns the ranks over. */
export function turnsOver({ width, surface }: Grid, square: number, files: number): boolean {
  return (surface === "mobius" || surface === "klein") && Math.floor(((square % width) + files) / width) % 2 !== 0;
}

/** Where a leap lands, or -1 if that is off the board. */
export function landing(grid: Grid, square: number, files: number, ranks: number): number {
  const { width, height, surface } = grid;
  const file = (square % width) + files;
  const rank = Math.floor(square / width) + ranks;
  const turnsAcross = Math.floor(file / width);
  const turnsUp = Math.floor(rank / height);
  if ((turnsAcross !== 0 && surface === "plane") || (turnsUp !== 0 && surface !== "torus" && surface !== "klein"))
    return -1;
  const within = rank - turnsUp * height;
  return (turnsOver(grid, square, files) ? height - 1 - within : within) * width + file - turnsAcross * width;
}

/** The squares a move away, holes included, in index order. */
export function movesFrom(grid: Grid, square: number): number[] {
  const { width, height, named } = grid;
  const { fileSteps, rankSteps } = grid.leaper;
  if (named) return Array.from(named.neighbours[square]);
  if (!isFlat(grid)) {
    const all = fileSteps
      .map((files, leap) => landing(grid, square, files, rankSteps[leap]))
      .concat(grid.links.at(square));
    return all.sort((a, b) => a - b).filter((target, at) => target >= 0 && target !== square && target !== all[at - 1]);
  }
  const rank = (square / width) | 0;
  const file = square - rank * width;
  const targets: number[] = [];
  for (let leap = 0; leap < fileSteps.length; leap++) {
    const toFile = file + fileSteps[leap];
    const toRank = rank + rankSteps[leap];
    if (toFile >= 0 && toFile < width && toRank >= 0 && toRank < height) targets.push(toRank * width + toFile);
  }
  return targets;
}

/** Whether two squares are a move apart, whatever walls and one-way moves there are. */
export function isMove(grid: Grid, from: number, to: number): boolean {
  const { width, named } = grid;
  if (named !== undefined) return areJoined(named, from, to);
  const { leaps, fileSteps, rankSteps } = grid.leaper;
  const files = Math.abs((from % width) - (to % width));
  const ranks = Math.abs(Math.floor(from / width) - Math.floor(to / width));
  const small = Math.min(files, ranks);
  const large = Math.max(files, ranks);
  for (let at = 0; at < leaps.length; at++) if (leaps[at][0] === small && leaps[at][1] === large) return true;
  if (isFlat(grid) || from === to) return false;
  return (
    grid.links.has(from, to) || fileSteps.some((steps, leap) => landing(grid, from, steps, rankSteps[leap]) === to)
  );
}

/** Whether a wall, or a one-way move that leads the other way, stops a move. */
export const isBlocked = ({ walls, barred }: Grid, from: number, to: number): boolean =>
  walls.has(from, to) || barred.has(from, to);

/** The squares that the piece may go to, in index order. */
export function neighbours(grid: Grid, square: number): number[] {
  return movesFrom(grid, square).filter((target) => !grid.holes.has(target) && !isBlocked(grid, square, target));
}

/** The most moves that a square can have, without looking at each. */
export function mostMoves(grid: Grid): number {
  if (grid.named) return grid.named.neighbours.reduce((most, { length }) => Math.max(most, length), 0);
  if (grid.links.size === 0) return grid.leaper.fileSteps.length;
  const { length } = grid.leaper.fileSteps;
  // Only a square whose links might add to the most is looked at.
  return grid.links
    .vertices()
    .reduce(
      (most, at) => (length + grid.links.at(at).length > most ? Math.max(most, movesFrom(grid, at).length) : most),
      length,
    );
}

/** 0 for a dark square, such as a1, and 1 for a light one. */
export function colourOf({ width }: Size, square: number): number {
  return ((square % width) + Math.floor(square / width)) & 1;
}

export const COLOUR_NAMES = ["dark", "light"] as const;

/** For messages: "knight", or "piece" for one without a name. */
export const pieceName = ({ leaper }: Grid): string => leaper.name ?? "piece";

/** For messages: "a knight move", "an antelope move", or where the name would not tell, "a move". */
export function aMove(grid: Grid, suffix = ""): string {
  const { name } = grid.leaper;
  return name && grid.links.size === 0 ? `${name === "antelope" ? "an" : "a"} ${name}${suffix} move` : "a move";
}
