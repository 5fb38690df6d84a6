import type { Problem, Square } from "../board/types.js";
import type { SearchOptions } from "../input/options.js";
import type { FindResult } from "../tours/find.js";
import type { Tour } from "../tours/tour.js";

export const DIFFICULTIES = ["easy", "medium", "hard", "expert"] as const;

/** The hardest kind of deduction that a puzzle needs. */
export type Difficulty = (typeof DIFFICULTIES)[number];

/** The kind of argument, for a program that words its hints itself. */
export type DeductionRule =
  | "symmetry"
  | "only-move"
  | "line-sum"
  | "only-square"
  | "only-number"
  | "required-move"
  | "two-ways"
  | "trial"
  | "search";

export interface Deduction {
  square: Square;
  step: number;
  difficulty: Difficulty;
  rule: DeductionRule;
  /** The other squares that the argument rests on, for a program to highlight. */
  squares: Square[];
  /** Why, in terms of the clues and the deductions before it. */
  message: string;
}

type NoTour = Exclude<FindResult, { status: "found" }>;

export type PuzzleSolution =
  | { status: "unique"; tour: Tour; difficulty: Difficulty; deductions: Deduction[] }
  | { status: "several"; tours: [Tour, Tour] }
  | NoTour;

export interface PuzzleOptions extends SearchOptions {
  /** By default "medium" with clues, and "expert" with waypoints, which leaves none to spare. */
  difficulty?: Difficulty | undefined;
  /** What the puzzle's numbers are: clues, by default, or waypoints. */
  numbers?: "clues" | "through" | undefined;
}

/** The level that some options ask for. */
export const levelAskedBy = ({ difficulty, numbers }: Pick<PuzzleOptions, "difficulty" | "numbers">): Difficulty =>
  difficulty ?? (numbers === "through" ? "expert" : "medium");

/** `puzzle` is the problem with clues or waypoints added, and `tour` is its only solution. `difficulty` is the level reached. */
export type PuzzleResult = { status: "found"; tour: Tour; puzzle: Problem; difficulty: Difficulty } | NoTour;
