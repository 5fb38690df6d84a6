export type {
  Barriers,
  Board,
  Leap,
  LeaperName,
  MagicLines,
  Move,
  Movement,
  Name,
  NamedGraph,
  Position,
  Problem,
  Square,
  Surface,
  SymmetryName,
} from "./board/types.js";
export { type Measures, measureTour, type Turn } from "./census/measure.js";
export { type BatchMeasure, measureBatch } from "./census/measure-batch.js";
export { type PageOptions, type Pages, renderPages, type SolvedPuzzle } from "./drawing/pages/render.js";
export type { StartRow } from "./drawing/svg/heat-map.js";
export type { MoveRow } from "./drawing/svg/move-counts.js";
export type { DrawOptions } from "./drawing/svg/options.js";
export { renderSvg } from "./drawing/svg/render.js";
export { activeEngine } from "./engine/index.js";
export type { EngineName } from "./engine/types.js";
export { type ErrorCode, KnightwiseError } from "./error.js";
export { solveDuel } from "./games/duel/solve.js";
export type { DuelOptions, DuelProof, DuelResult, Player } from "./games/duel/types.js";
export { verifyDuelProof } from "./games/duel/verify-proof.js";
export { analyzeSolitaire, type SolitaireAnalysis } from "./games/solitaire/analyze.js";
export { type Mistake, reviewSolitaire, type SolitaireReview } from "./games/solitaire/review.js";
export type { Fault, Indices } from "./graph/types.js";
export type {
  BatchOptions,
  CountOptions,
  JobOptions,
  ListOptions,
  Options,
  Progress,
  SampleOptions,
  SearchOptions,
  Seed,
  Shard,
} from "./input/options.js";
export type { Reason, ReasonCode } from "./instance/reason.js";
export { type Form, formatPosition } from "./notation/format.js";
export { type GraphOptions, parseGraph } from "./notation/graph/parse.js";
export type { ParsedGraph } from "./notation/graph/parsed.js";
export type { PairConvention, ReadOptions } from "./notation/options.js";
export { parsePosition } from "./notation/parse.js";
export { legalMoves, playMove } from "./problem/moves.js";
export { randomStart, squareIndex, squareName } from "./problem/squares.js";
export { makePuzzle } from "./puzzles/make.js";
export { explainMistake, type MistakeReason } from "./puzzles/mistake.js";
export { solvePuzzle } from "./puzzles/solve.js";
export type {
  Deduction,
  DeductionRule,
  Difficulty,
  PuzzleOptions,
  PuzzleResult,
  PuzzleSolution,
} from "./puzzles/types.js";
export type { Batch } from "./solvers/batch.js";
export { type BestFound, type BestOptions, type BestResult, bestTour } from "./tours/best.js";
export { compareEngines, type EngineSpeed } from "./tours/compare-engines.js";
export type { Cost, ShapeCost } from "./tours/costs.js";
export { type ClassCount, countTours, type TourCount } from "./tours/count.js";
export { type CountEstimate, type EstimateOptions, estimateCount } from "./tours/count-estimate.js";
export { countEveryHeight, type HeightCount } from "./tours/count-heights.js";
export { countEveryMove, type MoveCount } from "./tours/count-moves.js";
export { countEveryStart, type StartCount } from "./tours/count-starts.js";
export { type StartResult, type StartVerdict, solveEveryStart } from "./tours/every-start.js";
export { type FindResult, findTour } from "./tours/find.js";
export { enumerateBatches, enumerateTours } from "./tours/list.js";
export type { LongestOptions, LongestPath, LongestResult } from "./tours/longest.js";
export { longestPath } from "./tours/longest.js";
export { randomTour } from "./tours/random.js";
export type { TourData } from "./tours/read-tour.js";
export { sampleBatches, sampleTours } from "./tours/sample.js";
export { type Tour, toTour } from "./tours/tour.js";
export { type Verdict, verifyTour } from "./tours/verify.js";
