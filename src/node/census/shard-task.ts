// One shard's work: list it, sort its tours and count them.

import type { Classifier } from "../../census/classifier.js";
import { KeyCounter } from "../../census/key-counter.js";
import { PROPERTIES } from "../../census/properties.js";
import type { TallyData } from "../../census/tally.js";
import type { Options } from "../../input/options.js";
import type { Instance } from "../../instance/instance.js";
import { toInstance } from "../../problem/check.js";
import { Budget, startClock } from "../../runtime/budget.js";
import { remembered } from "../../runtime/remember.js";
import type { Slices } from "../../solvers/batch.js";
import { withReverses } from "../../solvers/batch.js";
import { plainReason } from "../../solvers/certificates/certify.js";
import type { Layout, Sublisting } from "../../solvers/lister.js";
import type { Mark, MarkRange } from "../../solvers/marks.js";
import { compareMarks } from "../../solvers/marks.js";
import type { Counts } from "../../solvers/sweep/counts.js";
import { countSlices } from "../../tours/count-by-visits.js";
import type { Visit } from "../../tours/count-store.js";
import { ANY_LISTER } from "../../tours/listers.js";
import { listParts, partsOf } from "../../tours/shards.js";
import type { Format1Shard } from "../format-1/census.js";
import { listFormat1Shard } from "../format-1/census.js";
import type { CensusFunction } from "./by-module.js";
import { byModule } from "./by-module.js";
import type { Question } from "./question.js";
import { instanceOf, listingOf } from "./question.js";

/** Where a shard begins or ends. Finding the mark can take as long as finding a tour, so the shard's thread does that. */
export interface Boundary {
  /** Of the sublisting's tours. */
  readonly share: number;
  /** The nearest marks that a checkpoint has settled. This version's estimate may differ, and is kept between them. */
  readonly least: Mark;
  readonly most: Mark;
}

/** With neither of its own fields, it is the whole listing. */
export interface ShardTask extends Question {
  readonly stretch?: { readonly layout: Layout; readonly from: Boundary; readonly to: Boundary };
  readonly format1?: Format1Shard;
}

export interface ShardResult extends TallyData {
  /** The marks that a stretch was listed between. */
  readonly range?: MarkRange;
}

export interface ShardOptions extends Options {
  /** The bytes for a shard's rows. */
  readonly room: number;
}

// A thread mostly gets many shards of one job in a row, and its tables serve them all.
const rememberedSublisting = remembered<Sublisting>();
const rememberedClassifier = remembered<Classifier>();
const rememberedInstance = remembered<Instance>();

function markAt(sublisting: Sublisting, { share, least, most }: Boundary): Mark {
  const mark = compareMarks(least, most) === 0 ? least : sublisting.markAt(share, new Budget());
  return compareMarks(mark, least) < 0 ? least : compareMarks(mark, most) > 0 ? most : mark;
}

interface Listed {
  readonly slices: Slices;
  readonly range?: MarkRange;
}

function listOneWay({ stretch, format1, ...question }: ShardTask, options: Options): Listed {
  if (format1) return { slices: listFormat1Shard(question, format1, options) };
  if (!stretch) {
    const [instance, request] = listingOf(question, options);
    const parts = plainReason(instance) ? [] : partsOf(ANY_LISTER.split(instance, request), question.shard);
    return { slices: listParts(parts, new Budget()) };
  }
  const { layout, from, to } = stretch;
  const restore = (): Sublisting => ANY_LISTER.restore(...listingOf(question, options), layout);
  const sublisting = rememberedSublisting([options, question, layout], restore);
  const range = [markAt(sublisting, from), markAt(sublisting, to)] as const;
  return { slices: sublisting.list(new Budget(), range), range };
}

/** Only one shard may be listed at a time. */
export function listShard(shard: ShardTask, { engine }: Options): Listed {
  const { slices, range } = listOneWay(shard, { engine });
  return { slices: shard.tours === "both-ways" ? withReverses(toInstance(shard.problem), slices) : slices, range };
}

function classifierFor({ problem, by, tours }: Question, { engine }: Options, classify?: CensusFunction): Classifier {
  if (typeof by !== "string") return byModule(classify as CensusFunction, structuredClone(problem));
  const request = { engine, undirected: tours === "undirected" || tours === "up-to-symmetry" };
  return rememberedClassifier([problem, by, request], () => PROPERTIES[by](toInstance(problem), request));
}

/** The rows are those of a table by start or by move, and have no examples. */
function countShard(shard: ShardTask, visit: Visit, options: Options): ShardResult {
  const { slices, range } = listShard(shard, options);
  const instance = rememberedInstance([shard.problem, shard.quotient, shard.isSplit], () => instanceOf(shard));
  const steps = countSlices(instance, visit, slices);
  let step = steps.next();
  while (!step.done) step = steps.next();
  const { total, byEnd, byMove } = step.value as Counts;
  return { tours: String(total), rows: [...byEnd, ...byMove].map(([key, count]) => [key, String(count), []]), range };
}

const REPORT_MS = 100;
/** Reports of a tally with very many rows take at most about this share of the time. */
const REPORTING_SHARE = 0.02;

/** `classify` is the module's function, if the shard is for one. `report` is told the tally so far, now and then. */
export function tallyShard(
  shard: ShardTask,
  options: ShardOptions,
  classify?: CensusFunction,
  report?: (soFar: TallyData) => void,
): ShardResult {
  if (typeof shard.by === "object" && "visit" in shard.by) return countShard(shard, shard.by.visit, options);
  const counter = new KeyCounter(classifierFor(shard, options, classify), options.room);
  let isDue = startClock(0);
  const { slices, range } = listShard(shard, options);
  for (const batch of slices) {
    if (batch.count === 0) continue;
    counter.add(batch);
    if (!report || !isDue()) continue;
    const started = performance.now();
    report(counter.toJSON());
    isDue = startClock(Math.max(REPORT_MS, (performance.now() - started) / REPORTING_SHARE));
  }
  return { ...counter.toJSON(), range };
}
