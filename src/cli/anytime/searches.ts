// The searches that report better and better answers, by name, so that another thread can be asked for one.

import type { Problem } from "../../board/types.js";
import { bestTour } from "../../tours/best.js";
import { longestPath } from "../../tours/longest.js";

export const SEARCHES = { bestTour, longestPath };

export interface SearchCall {
  readonly name: keyof typeof SEARCHES;
  readonly problem: Problem;
  readonly options: object;
}

export const runSearch = ({ name, problem, options }: SearchCall, onImprove: (soFar: never) => void): unknown =>
  SEARCHES[name](problem, { ...options, onImprove } as never);
