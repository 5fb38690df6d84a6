// What shards add up to. Adding is commutative, so the order in which they end changes nothing.
import { KnightwiseError } from "../error.js";

export type Value = string | number | boolean;

/** A tally as JSON, with counts in decimal. An example is a tour's indices. */
export interface TallyData {
  readonly tours: string;
  readonly rows: readonly (readonly [value: Value, count: string, example: readonly number[]])[];
}

const MOST_VALUES = 100_000;
/** What a row takes, with its copies on their way and the garbage that they leave. */
const ROW_BYTES = { fixed: 600, aSquare: 48 };
/** The share of a job's memory for the rows of its sum, and as much again for those of the shards in hand. */
export const ROWS_SHARE = 0.25;

/** Throws unless this many rows, whose examples have `length` squares, are allowed and fit in `room` bytes. */
export function requireRoomFor(count: number, length: number, room: number): void {
  if (count > MOST_VALUES) throw new KnightwiseError("too-large", "a census takes at most 100,000 different values");
  if (count * (ROW_BYTES.fixed + ROW_BYTES.aSquare * length) <= room) return;
  const message = "the census has too many different values for its memory; allow it more, or fewer threads";
  throw new KnightwiseError("too-large", message);
}

function isEarlier(tour: readonly number[], other: readonly number[]): boolean {
  const at = tour.findIndex((square, place) => square !== other[place]);
  return at >= 0 && tour[at] < other[at];
}

export class Tally {
  private tours = 0n;
  private readonly rows = new Map<Value, { count: bigint; example: readonly number[] }>();
  private readonly room: number;

  /** `room` is the bytes for its rows. */
  constructor(room = Infinity) {
    this.room = room;
  }

  /** Adds all of it or, if it throws, none. */
  add({ tours, rows }: TallyData): void {
    const counts = rows.map(([, count]) => BigInt(count));
    const fresh = rows.filter(([value]) => !this.rows.has(value));
    if (fresh.length > 0) requireRoomFor(this.rows.size + fresh.length, fresh[0][2].length, this.room);
    this.tours += BigInt(tours);
    for (const [place, [value, , example]] of rows.entries()) {
      const row = this.rows.get(value) ?? { count: 0n, example };
      row.count += counts[place];
      if (isEarlier(example, row.example)) row.example = example;
      this.rows.set(value, row);
    }
  }

  toJSON(): TallyData {
    return {
      tours: String(this.tours),
      rows: Array.from(this.rows, ([value, { count, example }]) => [value, String(count), example]),
    };
  }
}
