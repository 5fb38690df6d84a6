// Whatever may take long runs here, off the page's thread.
import workerpool from "workerpool";
import {
  activeEngine,
  analyzeSolitaire,
  compareEngines,
  countEveryStart,
  countTours,
  findTour,
  makePuzzle,
  type Problem,
  randomTour,
  reviewSolitaire,
  solveDuel,
  solveEveryStart,
  solvePuzzle,
} from "../index.js";
import { countWithin } from "./count-limits.js";
import { pairingAfter } from "./pairing.js";
import { readPasted } from "./paste.js";
import { boardOfShape } from "./shapes.js";

const report = (fraction: number): void => workerpool.workerEmit(fraction);

const calls = {
  activeEngine,
  analyzeSolitaire,
  boardOfShape,
  compareEngines,
  findTour,
  makePuzzle,
  pairingAfter,
  randomTour,
  readPasted,
  reviewSolitaire,
  solveDuel,
  solvePuzzle,
  solveEveryStart: (problem: Problem) => solveEveryStart(problem, { tours: false }),
  countTours: (problem: Problem, isTrial: boolean) =>
    countWithin((options) => countTours(problem, options), isTrial, report),
  countEveryStart: (problem: Problem, isTrial: boolean) =>
    countWithin((options) => countEveryStart(problem, options), isTrial, report),
};

export type Calls = typeof calls;

workerpool.worker(calls);
