// Cuts a census into shards of about equal size. A poor estimate makes them uneven, never wrong.
//
// A checkpoint stores the division as data: each sublisting's layout, and the marks at the ends of the shards that are
// done. So a later version may choose its layouts and estimate its marks in any way, and still list just the tours that
// are left.

import type { Shard } from "../../input/options.js";
import { Budget } from "../../runtime/budget.js";
import type { Job } from "../../runtime/job.js";
import { memoized, remembered } from "../../runtime/remember.js";
import { plainReason } from "../../solvers/certificates/certify.js";
import type { Layout, Sublisting } from "../../solvers/lister.js";
import { markOf } from "../../solvers/lister.js";
import type { Mark, MarkRange } from "../../solvers/marks.js";
import { compareMarks } from "../../solvers/marks.js";
import { ANY_LISTER } from "../../tours/listers.js";
import { MOST_SHARDS, partsOf } from "../../tours/shards.js";
import type { Shards } from "../ledger.js";
import type { Question } from "./question.js";
import { listingOf } from "./question.js";
import type { ShardTask } from "./shard-task.js";

/** Both the shards and their size grow as the root of the tours: some dozens for closed 6x8, and 23,000 for 8x8. */
const SHARDS_A_ROOT = 1 / 128;
/** Past 64 squares there is no estimate. */
const SHARDS_OF_LARGE_BOARD = 256;
/** A mark ends one shard and begins the next, so the latest are kept. */
const MOST_KEPT_MARKS = 4096;

/** Part `index` of the `count` parts of a sublisting, cut into shards. */
interface Piece extends Shard {
  readonly layout: Layout;
  readonly shards: number;
  /** The marks that are settled, each with the number of the shard that it begins; in order. The two ends always are. */
  readonly marks: readonly (readonly [boundary: number, mark: Mark])[];
}

export interface Division {
  /** None, if the census is one shard. */
  readonly pieces: readonly Piece[];
}

function toShards(question: Question, { pieces }: Division, job: Job): Shards<ShardTask> {
  const [instance, request] = listingOf(question, job.options);
  const sublistingOf = remembered<Sublisting>();
  const firsts = [0];
  for (const { shards } of pieces) firsts.push(firsts[firsts.length - 1] + shards);
  const known = new Map<string, Mark>();

  /** A new mark is kept between the settled ones on either side, in case this version would put it elsewhere. */
  function markAt(place: number, boundary: number): Mark {
    const { layout, index, count, shards, marks } = pieces[place];
    const after = marks.findIndex(([at]) => at >= boundary);
    if (marks[after][0] === boundary) return marks[after][1];
    const [least, most, key] = [marks[after - 1][1], marks[after][1], `${place} ${boundary}`];
    const sublisting = sublistingOf(layout, () => ANY_LISTER.restore(instance, request, layout));
    const mark = known.get(key) ?? sublisting.markAt((index * shards + boundary) / (count * shards), new Budget());
    if (known.size === MOST_KEPT_MARKS) known.clear();
    known.set(key, mark);
    return compareMarks(mark, least) < 0 ? least : compareMarks(mark, most) > 0 ? most : mark;
  }

  return {
    count: Math.max(1, firsts[pieces.length]),
    identity: pieces.map(({ marks: _, ...piece }) => piece),
    taskFor(shard) {
      if (pieces.length === 0) return question;
      const place = firsts.findLastIndex((first) => first <= shard);
      const range: MarkRange = [markAt(place, shard - firsts[place]), markAt(place, shard - firsts[place] + 1)];
      return { ...question, stretch: { layout: pieces[place].layout, range } };
    },
    describe(done) {
      const settled = pieces.map((piece, place) => {
        const inner = done
          .flat()
          .flatMap((shard) => (shard > firsts[place] && shard < firsts[place + 1] ? shard - firsts[place] : []));
        return { ...piece, marks: [0, ...inner, piece.shards].map((boundary) => [boundary, markAt(place, boundary)]) };
      });
      return { division: { pieces: settled } };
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
  const pieces: Piece[] = [];
  for (const [at, { sublisting, index, count }] of (wanted ?? usual) < 2 ? [] : parts.entries()) {
    const shards = Math.ceil(((wanted ?? usual) * (sizes[at] ?? 1)) / total);
    const [first, last] = [index, index + 1].map((part) => markOf(sublisting, part / count, new Budget()));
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
  return toShards(question, saved ?? (await job.run(newDivision(question, wanted, job))), job);
}
