/** Their leaps are in leaper.ts. */
export const LEAPER_NAMES = ["knight", "camel", "zebra", "giraffe", "antelope", "fiveleaper", "wazir", "king"] as const;

/** A square's name, such as "e4". a1 is bottom left; files after z are aa, ab and so on. */
export type Square = string;

/** Two squares a move apart. It has no direction. */
export type Move = readonly [Square, Square];

/** So many files one way and so many ranks the other. It stands for all its turns and reflections. */
export type Leap = readonly [number, number];

export type LeaperName = (typeof LEAPER_NAMES)[number];

export type Surface = "plane" | "cylinder" | "torus" | "mobius" | "klein";

export type SymmetryName = "half-turn" | "quarter-turn" | "mirror" | "diagonal";

/** How the piece moves. A result has these fields only where they are not the default. */
export interface Movement {
  /** The knight by default. */
  leaper?: LeaperName | readonly Leap[] | undefined;
  /** Which edges of the board are joined. None, by default. */
  surface?: Surface | undefined;
  /** Extra moves. */
  links?: readonly Move[] | undefined;
}

export interface Board extends Movement {
  /** 8 by default. */
  width?: number | undefined;
  /** `width` by default. */
  height?: number | undefined;
  holes?: readonly Square[] | undefined;
}

/** A game or tour under way: the moves in order or, from a diagram, only where things stand. */
export interface Position extends Board {
  moves?: readonly Square[] | undefined;
  knight?: Square | undefined;
  pennies?: readonly Square[] | undefined;
  /** The first square. Alone, it is the same as one move; otherwise it must agree with the position. */
  start?: Square | undefined;
}

export interface Problem extends Position {
  end?: Square | undefined;
  /** Ask that the ends be a move apart. Otherwise both kinds of tour qualify. */
  closed?: boolean | undefined;
  /** Moves that a tour must make, in either direction. The closing move counts only if the problem is `closed`. */
  require?: readonly Move[] | undefined;
  /** Moves that it must not make. */
  forbid?: readonly Move[] | undefined;
  /** The step on which a square is visited, from 1. */
  clues?: Readonly<Record<Square, number>> | undefined;
  /** What must leave the tour's drawing unchanged. Either axis will do for "mirror", and either diagonal for "diagonal". */
  symmetry?: SymmetryName | undefined;
}
