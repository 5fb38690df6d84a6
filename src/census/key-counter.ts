import type { Batch, Slice } from "../solvers/batch.js";
import { partOf } from "../solvers/batch.js";
import type { Classifier } from "./classifier.js";
import type { TallyData, Value } from "./tally.js";
import { requireRoomFor } from "./tally.js";

interface Row {
  readonly value: Value | undefined;
  count: number;
  readonly example: number[];
}

/** Counts one shard's tours by their keys. No shard has 2^53 tours: it would take years. */
export class KeyCounter {
  private readonly classifier: Classifier;
  private readonly room: number;
  private readonly rows = new Map<unknown, Row>();
  /** The rows of keys that are small whole numbers, which most are. An array is many times quicker than a map. */
  private readonly rowsByNumber = new Array<Row | undefined>(SMALL_KEYS).fill(undefined);
  private tours = 0;

  /** `room` is the bytes for its rows. */
  constructor(classifier: Classifier, room: number) {
    this.classifier = classifier;
    this.room = room;
  }

  add(batch: Slice): void {
    const { rowsByNumber } = this;
    const step = this.classifier.isInvariant ? (batch.alike ?? 1) : 1;
    const keys = this.classifier.keysOf(batch, step);
    for (let at = 0, tour = 0; tour < batch.count; at++, tour += step) {
      const key = keys[at];
      const row = (isSmall(key) ? rowsByNumber[key] : this.rows.get(key)) ?? this.newRow(key, batch, tour);
      row.count += step;
    }
    this.tours += batch.count;
  }

  toJSON(): TallyData {
    return {
      tours: String(this.tours),
      rows: [...this.rows.values()].flatMap(({ value, count, example }) =>
        value === undefined ? [] : [[value, String(count), example] as const],
      ),
    };
  }

  private newRow(key: unknown, batch: Batch, tour: number): Row {
    const row = {
      value: this.classifier.toValue(key),
      count: 0,
      example: Array.from(partOf(batch, tour, tour + 1).indices),
    };
    this.rows.set(key, row);
    if (isSmall(key)) this.rowsByNumber[key] = row;
    requireRoomFor(this.rows.size, batch.length, this.room);
    return row;
  }
}

const SMALL_KEYS = 2 ** 14;
const isSmall = (key: unknown): key is number => typeof key === "number" && (key & (SMALL_KEYS - 1)) === key;
