// The angles through which a tour turns, on a plane without links.

import { requireGrid } from "../board/board-graph.js";
import type { Grid } from "../board/grid.js";
import type { Indices } from "../graph/types.js";
import type { Instance } from "../instance/instance.js";
import type { Classifier } from "./classifier.js";

export interface Turn {
  /** In degrees, to one decimal. Going straight on is 0. */
  angle: number;
  count: number;
}

/** Counts a tour's turns by their angles. */
export class TurnCounter {
  /** Every angle that the piece can turn, in order. */
  readonly angles: readonly number[];
  /** For the tour last counted. */
  readonly counts: Int32Array;
  private readonly width: number;
  private readonly directions: number;
  /** At `from * directions + to`, the place of that angle. */
  private readonly places: Uint16Array;
  /** By the difference of a move's squares, its direction: for a move to the left, and for any other. */
  private readonly directionOf: readonly Record<number, number>[];
  private readonly middle: number;

  constructor({ width, height, leaper: { fileSteps, rankSteps } }: Grid) {
    const steps = fileSteps
      .map((files, at) => [files, rankSteps[at]])
      .filter(([files, ranks]) => Math.abs(files) < width && Math.abs(ranks) < height);
    const degrees = steps.flatMap(([a, b]) =>
      steps.map(([c, d]) => Math.round((1800 / Math.PI) * Math.abs(Math.atan2(a * d - b * c, a * c + b * d))) / 10),
    );
    this.angles = [...new Set(degrees)].sort((a, b) => a - b);
    this.counts = new Int32Array(this.angles.length);
    this.width = width;
    this.directions = steps.length;
    this.places = Uint16Array.from(degrees, (angle) => this.angles.indexOf(angle));
    this.middle = Math.max(0, ...steps.map(([files, ranks]) => ranks * width + files));
    const [left, other] = [0, 1].map(() => new Uint8Array(2 * this.middle + 1));
    for (const [at, [files, ranks]] of steps.entries())
      (files < 0 ? left : other)[this.middle + ranks * width + files] = at;
    this.directionOf = [left, other];
  }

  /** A loop turns on every square, and an open tour on all but its ends. */
  count(tours: Indices, from: number, length: number, closed: boolean): Int32Array {
    const { counts, places, directions } = this;
    const last = from + length - 1;
    counts.fill(0);
    if (length < 3) return counts;
    let before = closed ? this.direction(tours[last], tours[from]) : this.direction(tours[from], tours[from + 1]);
    for (let at = closed ? from : from + 1; at < last + Number(closed); at++) {
      const after = this.direction(tours[at], tours[at < last ? at + 1 : from]);
      counts[places[before * directions + after]]++;
      before = after;
    }
    return counts;
  }

  /** Those that are made at least once. */
  toTurns(counts: ArrayLike<number>): Turn[] {
    return this.angles.map((angle, at) => ({ angle, count: counts[at] })).filter(({ count }) => count > 0);
  }

  private direction(from: number, to: number): number {
    return this.directionOf[Number(to % this.width >= from % this.width)][this.middle + to - from];
  }
}

/** "36.9°:8 90°:20". */
const turnsText = (turns: readonly Turn[]): string =>
  turns.map(({ angle, count }) => `${angle}°:${count}`).join(" ") || "none";

/** The move that closes a tour counts only if the problem asks for closed tours. */
export function byTurns({ whole, closed }: Instance): Classifier {
  const grid = requireGrid(whole);
  const counter = new TurnCounter(grid);
  return {
    isInvariant: true,
    keysOf({ count, length, indices }, step) {
      const keys: string[] = [];
      // A census has at most 10,000 squares, so each count is one character.
      for (let at = 0; at < count * length; at += step * length)
        keys.push(String.fromCharCode.apply(null, counter.count(indices, at, length, closed) as unknown as number[]));
      return keys;
    },
    toValue: (key) => turnsText(counter.toTurns(Array.from(key as string, (count) => count.charCodeAt(0)))),
  };
}
