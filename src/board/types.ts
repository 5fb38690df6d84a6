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

export type MagicLines = "ranks" | "files" | "both";

/** How the piece moves. A result has these fields only where they are not the default. */
export interface Movement {
  /** The knight by default. */
  leaper?: LeaperName | readonly Leap[] | undefined;
  /** Which edges of the board are joined. None, by default. */
  surface?: Surface | undefined;
  /** Extra moves. */
  links?: readonly Move[] | undefined;
}

/** A vertex's name. A number is read as its digits. */
export type Name = string | number;

/** A board of the caller's own. Its vertices' names are the squares' names, and keep their letter case. */
export interface NamedGraph {
  /** An edge that is repeated counts once, and one from a vertex to itself is passed over. */
  edges: readonly (readonly [Name, Name])[];
  /** Fixes the order of the indices, and may add vertices that have no edge. */
  vertices?: readonly Name[] | undefined;
  /** Whether each edge leads only from its first vertex to its second. */
  directed?: boolean | undefined;
  /** Where each vertex lies, for pictures, crossings and turns. */
  at?: Readonly<Record<string, readonly [x: number, y: number]>> | undefined;
}

/** The moves that a board takes away. A result has these fields only where they take some. */
export interface Barriers {
  /** Walls: moves that cannot be made either way. */
  forbid?: readonly Move[] | undefined;
  /** Each pair takes away the move from `to` to `from`, unless that is listed too. */
  oneWay?: readonly (readonly [from: Square, to: Square])[] | undefined;
}

export interface Board extends Movement, Barriers {
  /** In place of a size, a leaper, a surface and links. */
  graph?: NamedGraph | undefined;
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
  /** The step on which a square is visited, from 1. */
  clues?: Readonly<Record<Square, number>> | undefined;
  /** What must leave the tour's drawing unchanged. Either axis will do for "mirror", and either diagonal for "diagonal". */
  symmetry?: SymmetryName | undefined;
  /** Waypoints: squares to visit in this order, with any squares between. */
  through?: readonly Square[] | undefined;
  /** The lines that must all have one sum of steps. With "both", the ranks have one sum and the files have one. */
  magic?: MagicLines | undefined;
}
