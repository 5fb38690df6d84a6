// Cuts a census into shards of about equal size. A poor estimate makes them uneven, never wrong.
//
// A checkpoint stores the division as data: each sublisting's layout, and the marks at the ends of the shards that are
// done. So a later version may choose its layouts and estimate its marks in any way, and still list just the tours that
// are left.

import type { Shard } from "../../input/options.js";
import type { Job } from "../../runtime/job.js";
import { memoized } from "../../runtime/remember.js";
import { plainReason } from "../../solvers/certificates/certify.js";
import type { Layout, Sublisting } from "../../solvers/lister.js";
import { markOf } from "../../solvers/lister.js";
import type { Mark } from "../../solvers/marks.js";
import { ANY_LISTER } from "../../tours/listers.js";
import { MOST_SHARDS, partsOf } from "../../tours/shards.js";
import type { Shards } from "../ledger.js";
import type { Question } from "./question.js";
import { listingOf } from "./question.js";
import type { Boundary, ShardResult, ShardTask } from "./shard-task.js";

/** Both the shards and their size grow as the root of the tours: some dozens for closed 6x8, and 23,000 for 8x8. */
const SHARDS_A_ROOT = 1 / 128;
/** Past 64 squares there is no estimate. */
const SHARDS_OF_LARGE_BOARD = 256;

/** A mark, with the number of the shard that it begins. */
type Settled = readonly [boundary: number, mark: Mark];

/** Part `index` of the `count` parts of a sublisting, cut into shards. */
interface DividedPart extends Shard {
  readonly layout: Layout;
  readonly shards: number;
  /** In order. The two ends are always among them. */
  readonly marks: readonly Settled[];
}

export interface Division {
  /** None, if the census is one shard. */
  readonly pieces: readonly DividedPart[];
}

function toShards(question: Question, { pieces }: Division): Shards<ShardTask> {
  const firsts = [0];
  for (const { shards } of pieces) firsts.push(firsts[firsts.length - 1] + shards);
  const placeOf = (shard: number): number => firsts.findLastIndex((first) => first <= shard);
  const settled = pieces.map(({ marks }) => new Map(marks));

  /** Both shards at a boundary must work out one mark for it, so it is bounded by the saved marks alone. */
  function boundaryOf({ index, count, shards, marks }: DividedPart, boundary: number): Boundary {
    const [, least] = marks.findLast(([at]) => at <= boundary) as Settled;
    const [, most] = marks.find(([at]) => at >= boundary) as Settled;
    return { share: (index * shards + boundary) / (count * shards), least, most };
  }

  return {
    count: Math.max(1, firsts[pieces.length]),
    identity: pieces.map(({ marks: _, ...piece }) => piece),
    taskFor(shard) {
      if (pieces.length === 0) return question;
      const place = placeOf(shard);
      const [from, to] = [0, 1].map((end) => boundaryOf(pieces[place], shard - firsts[place] + end));
      return { ...question, stretch: { layout: pieces[place].layout, from, to } };
    },
    settle(shard, { range }: ShardResult) {
      const place = placeOf(shard);
      for (const [end, mark] of range?.entries() ?? []) settled[place].set(shard - firsts[place] + end, mark);
    },
    describe(done) {
      const described = pieces.map((piece, place) => {
        const inner = done
          .flat()
          .flatMap((shard) => (shard > firsts[place] && shard < firsts[place + 1] ? shard - firsts[place] : []));
        return { ...piece, marks: [0, ...inner, piece.shards].map((at) => [at, settled[place].get(at)]) };
      });
      return { division: { pieces: described } };
    },
  };
}

function* newDivision(question: Question, wanted: number | undefined, job: Job): Generator<void, Division> {
  const [instance, request] = listingOf(question, job.options);
  const parts = plainReason(instance) ? [] : [...partsOf(ANY_LISTER.split(instance, request), question.shard)];
  const estimateOf = memoized((sublisting: Sublisting) => sublisting.estimate?.());
  const sizes: (number | undefined)[] = [];
  for (const { sublisting, count } of parts) {
    const tours = estimateOf(sublisting);
    sizes.push(tours && tours / count);
    yield;
  }
  const total = sizes.reduce((sum: number, size = 1) => sum + size, 0);
  const usual = sizes.includes(undefined)
    ? SHARDS_OF_LARGE_BOARD
    : Math.min(MOST_SHARDS, SHARDS_A_ROOT * Math.sqrt(total));
  const pieces: DividedPart[] = [];
  for (const [at, { sublisting, index, count }] of (wanted ?? usual) < 2 ? [] : parts.entries()) {
    const shards = Math.ceil(((wanted ?? usual) * (sizes[at] ?? 1)) / total);
    const [first, last] = [index, index + 1].map((part) => markOf(sublisting, part / count, job));
    // biome-ignore format: the two ends
    pieces.push({ layout: sublisting.layout(), index, count, shards, marks: [[0, first], [shards, last]] });
    yield;
  }
  return { pieces };
}

/** Makes about `wanted` shards, and at least one of each sublisting; or else those of a `saved` division. */
export async function divide(
  question: Question,
  wanted: number | undefined,
  job: Job,
  saved?: Division,
): Promise<Shards<ShardTask>> {
  return toShards(question, saved ?? (await job.run(newDivision(question, wanted, job))));
}
