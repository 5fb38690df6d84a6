// A piece, as its leaps.
import { KnightwiseError, quote, refuse } from "../error.js";
import { integerFrom } from "../input/allowed.js";
import { listed } from "../words.js";
import type { Board, Leap, LeaperName } from "./types.js";
import { LEAPER_NAMES } from "./types.js";

export interface Leaper {
  /** Undefined if these leaps have no name. */
  readonly name: LeaperName | undefined;
  /** Each stands for its turns and reflections too. The smaller step comes first, and they are sorted. */
  readonly leaps: readonly Leap[];
  /** Every direction, by rank and then by file. */
  readonly fileSteps: readonly number[];
  readonly rankSteps: readonly number[];
  /** Whether every leap on a plane goes between a dark square and a light one. */
  readonly changesColour: boolean;
}

/** A square's moves are kept as the bits of one word. */
export const MOST_MOVES = 32;

// biome-ignore format: a piece a line
export const NAMED_LEAPS: Readonly<Record<LeaperName, readonly Leap[]>> = {
  knight: [[1, 2]],
  camel: [[1, 3]],
  zebra: [[2, 3]],
  giraffe: [[1, 4]],
  antelope: [[3, 4]],
  fiveleaper: [[0, 5], [3, 4]],
  wazir: [[0, 1]],
  king: [[0, 1], [1, 1]],
};

const distinct = (pairs: readonly Leap[]): Leap[] =>
  [...new Map(pairs.map((pair) => [String(pair), pair])).values()].sort((p, q) => p[0] - q[0] || p[1] - q[1]);

function leaperOf(leaps: readonly Leap[]): Leaper {
  const turns = leaps.flatMap(([a, b]): Leap[] => [
    [a, b],
    [b, a],
  ]);
  const directions = distinct(
    turns.flatMap(([a, b]): Leap[] => [
      [a, b],
      [0 - a, b],
      [a, 0 - b],
      [0 - a, 0 - b],
    ]),
  );
  return {
    name: LEAPER_NAMES.find((name) => NAMED_LEAPS[name].join(" ") === leaps.join(" ")),
    leaps,
    fileSteps: directions.map(([, files]) => files),
    rankSteps: directions.map(([ranks]) => ranks),
    changesColour: leaps.every(([a, b]) => (a + b) % 2 === 1),
  };
}

export const KNIGHT: Leaper = /* @__PURE__ */ leaperOf([[1, 2]]);

const LONGEST_LEAP = 1_000_000;

function toLeap(leap: Leap): Leap {
  if (
    !Array.isArray(leap) ||
    leap.length !== 2 ||
    !leap.every((step) => integerFrom(step, -LONGEST_LEAP, LONGEST_LEAP))
  ) {
    refuse("bad-board", "each leap of leaper", "two integers of up to a million, such as [1, 2]", leap);
  }
  const [a, b] = leap.map(Math.abs);
  if (a + b === 0) throw new KnightwiseError("bad-board", "the leap (0, 0) is no move; leave it out");
  return a < b ? [a, b] : [b, a];
}

export function toLeaper(given: Board["leaper"] = "knight"): Leaper {
  if (given === "knight") return KNIGHT;
  if (typeof given === "string" ? !Object.hasOwn(NAMED_LEAPS, given.toLowerCase()) : !Array.isArray(given)) {
    const names = listed(LEAPER_NAMES, "or");
    throw new KnightwiseError(
      "bad-board",
      `leaper must be ${names}, or a list of leaps such as [[1, 2]], not ${quote(given)}`,
    );
  }
  const leaps =
    typeof given === "string" ? NAMED_LEAPS[given.toLowerCase() as LeaperName] : distinct(Array.from(given, toLeap));
  const leaper = leaperOf(leaps);
  if (leaper.fileSteps.length <= MOST_MOVES) return leaper.name === "knight" ? KNIGHT : leaper;
  const message = `a square may have at most ${MOST_MOVES} moves, and this leaper has ${leaper.fileSteps.length}`;
  throw new KnightwiseError("too-large", message);
}
