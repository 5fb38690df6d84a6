// `knightwise/node`: what needs files or Redis.

export { KnightwiseError } from "./error.js";
export type { CensusFunction } from "./node/census/by-module.js";
export {
  type Census,
  type CensusOptions,
  type CensusRow,
  type StoppedCensus,
  takeCensus,
} from "./node/census/census.js";
export {
  countEveryHeight,
  countEveryMove,
  countEveryStart,
  countTours,
  type DiskCountOptions,
  type StartCountOptions,
} from "./node/count.js";
export { type DiskEstimateOptions, estimateCount } from "./node/estimate.js";
export { type StreamOptions, streamBatches } from "./node/listing/stream.js";
export { runWorker, type WorkerOptions } from "./node/worker.js";
