import type { Find } from "../solvers/solver.js";
import { findAny } from "./finders.js";

export const MOST_RANDOM = 40_000;
export const findRandom: Find = findAny;
