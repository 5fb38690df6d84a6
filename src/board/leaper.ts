// How a piece moves. The rest of the library sees only neighbours and colours.
import type { Budget } from "../runtime/budget.js";
import type { Grid } from "./grid.js";
import type { Size } from "./names.js";

export interface Leaper {
  /** Each stands for its turns and reflections too. The smaller step comes first. */
  readonly leaps: readonly (readonly [number, number])[];
  /** Every direction, at most 8, by rank and then by file. So the first undoes the last, and so on inwards. */
  readonly fileSteps: readonly number[];
  readonly rankSteps: readonly number[];
  /** Whether every move goes between a dark square and a light one. */
  readonly changesColour: boolean;
}

export function leaperOf(leaps: Leaper["leaps"]): Leaper {
  const reach = Math.max(...leaps.flat());
  const fileSteps: number[] = [];
  const rankSteps: number[] = [];
  for (let rank = -reach; rank <= reach; rank++) {
    for (let file = -reach; file <= reach; file++) {
      if (!hasLeap(leaps, file, rank)) continue;
      fileSteps.push(file);
      rankSteps.push(rank);
    }
  }
  return { leaps, fileSteps, rankSteps, changesColour: leaps.every(([a, b]) => (a + b) % 2 === 1) };
}

function hasLeap(leaps: Leaper["leaps"], files: number, ranks: number): boolean {
  const small = Math.min(Math.abs(files), Math.abs(ranks));
  const large = Math.max(Math.abs(files), Math.abs(ranks));
  for (let at = 0; at < leaps.length; at++) if (leaps[at][0] === small && leaps[at][1] === large) return true;
  return false;
}

export function isLeap({ width, leaper }: Grid, from: number, to: number): boolean {
  return hasLeap(leaper.leaps, (from % width) - (to % width), Math.floor(from / width) - Math.floor(to / width));
}

/** The squares a leap away, holes included, in index order. */
export function leapsFrom({ width, height, leaper: { fileSteps, rankSteps } }: Grid, square: number): number[] {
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

/** The squares a leap away that are not holes, in index order. */
export function neighbours(grid: Grid, square: number): number[] {
  return leapsFrom(grid, square).filter((target) => !grid.holes.has(target));
}

/** 0 for a dark square, such as a1, and 1 for a light one. */
export function colourOf({ width }: Size, square: number): number {
  return ((square % width) + Math.floor(square / width)) & 1;
}

export const COLOUR_NAMES = ["dark", "light"] as const;

/** Every move of a large board in one byte a square. */
export interface LeapTable {
  /** Bit `leap` is set where that leap is a move. */
  readonly masks: Uint8Array;
  /** What each leap adds to a square's index. */
  readonly offsets: Int32Array;
}

/** The moves between squares that are not holes. */
export function leapTable({ width, height, holes, leaper }: Grid, budget?: Budget): LeapTable {
  const { fileSteps, rankSteps } = leaper;
  const maskAlong = (steps: readonly number[], place: number, extent: number): number =>
    steps.reduce((mask, step, leap) => (place + step >= 0 && place + step < extent ? mask | (1 << leap) : mask), 0);
  const byFile = new Uint8Array(width).map((_, file) => maskAlong(fileSteps, file, width));
  const masks = new Uint8Array(width * height);
  for (let rank = 0, square = 0; rank < height; rank++) {
    const byRank = maskAlong(rankSteps, rank, height);
    for (let file = 0; file < width; file++) masks[square++] = byFile[file] & byRank;
    budget?.tick(width);
  }
  const table = { masks, offsets: Int32Array.from(fileSteps, (step, leap) => rankSteps[leap] * width + step) };
  for (const hole of holes) removeLeaps(table, hole, masks[hole]);
  return table;
}

/** Takes some of a square's moves out of the table, in both directions. */
export function removeLeaps({ masks, offsets }: LeapTable, square: number, leaps: number): void {
  masks[square] &= ~leaps;
  for (let leap = 0; leap < offsets.length; leap++) {
    if ((leaps >> leap) & 1) masks[square + offsets[leap]] &= ~(1 << (offsets.length - 1 - leap));
  }
}

/** The square reached by the first leap of a mask, which must not be empty. */
export function firstLeap(offsets: Int32Array, square: number, mask: number): number {
  return square + offsets[31 - Math.clz32(mask & -mask)];
}
