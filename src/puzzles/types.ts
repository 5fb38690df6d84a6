import type { Problem, Square } from "../board/types.js";
import type { SearchOptions } from "../input/options.js";
import type { FindResult } from "../tours/find.js";
import type { Tour } from "../tours/tour.js";

export const DIFFICULTIES = ["easy", "medium", "hard", "expert"] as const;

/** The hardest kind of deduction that a puzzle needs. */
export type Difficulty = (typeof DIFFICULTIES)[number];

export interface Deduction {
  square: Square;
  step: number;
  difficulty: Difficulty;
  /** Why, in terms of the clues and the deductions before it. */
  message: string;
}

type NoTour = Exclude<FindResult, { status: "found" }>;

export type PuzzleSolution =
  | { status: "unique"; tour: Tour; difficulty: Difficulty; deductions: Deduction[] }
  | { status: "several"; tours: [Tour, Tour] }
  | NoTour;

export interface PuzzleOptions extends SearchOptions {
  /** "medium" by default. */
  difficulty?: Difficulty | undefined;
}

/** `puzzle` is the problem with clues added, and `tour` is its only solution. `difficulty` is the level reached. */
export type PuzzleResult = { status: "found"; tour: Tour; puzzle: Problem; difficulty: Difficulty } | NoTour;
