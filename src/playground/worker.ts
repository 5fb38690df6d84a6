// Whatever may take long runs here, off the page's thread.

import workerpool from "workerpool";
import {
  activeEngine,
  analyzeSolitaire,
  compareEngines,
  countEveryStart,
  countTours,
  findTour,
  type PageOptions,
  type Problem,
  randomTour,
  reviewSolitaire,
  solveDuel,
  solveEveryStart,
  solvePuzzle,
} from "../index.js";
import { countWithin } from "./count-limits.js";
import { hintFor } from "./hints.js";
import { newPuzzle, pagesOfPuzzle, pagesOfSheet } from "./making.js";
import { pairingAfter } from "./pairing.js";
import { readPasted } from "./paste.js";
import { likeliestMove } from "./playouts.js";
import type { Scene, Target } from "./scene.js";
import { searchFor } from "./targets.js";
import { pieceFor, remedyFor, seedOfAnother } from "./way-out.js";

const report = (news: unknown): void => workerpool.workerEmit(news);

const calls = {
  activeEngine,
  analyzeSolitaire,
  compareEngines,
  findTour,
  hintFor,
  likeliestMove,
  newPuzzle,
  pagesOfPuzzle,
  pairingAfter,
  pieceFor,
  remedyFor,
  seedOfAnother,
  randomTour,
  readPasted,
  reviewSolitaire,
  solveDuel,
  solvePuzzle,
  pagesOfSheet: (scene: Scene, paper: PageOptions["paper"]) => pagesOfSheet(scene, paper, report),
  searchFor: (problem: Problem, target: Target, options: Parameters<typeof searchFor>[2]) =>
    searchFor(problem, target, options, report),
  solveEveryStart: (problem: Problem) => solveEveryStart(problem, { tours: false }),
  countTours: (problem: Problem, isTrial: boolean) =>
    countWithin((options) => countTours(problem, options), isTrial, report),
  countEveryStart: (problem: Problem, isTrial: boolean) =>
    countWithin((options) => countEveryStart(problem, options), isTrial, report),
};

export type Calls = typeof calls;

workerpool.worker(calls);
