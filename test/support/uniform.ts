import { published } from "./cases.js";
import { expectFit } from "./statistics.js";

export const keysOf = (tours) => Array.from(tours, ({ squares }) => String(squares));

export const SMALL = [
  { width: 5 },
  { width: 4, height: 5 },
  { width: 3, height: 12, closed: true },
  { width: 6, holes: ["c3", "d3"], start: "a1" },
  { width: 6, closed: true, require: [["c3", "e4"]], end: "b2" },
  { width: 6, closed: true, moves: ["c3", "d5"] },
  { width: 5, height: 6, start: "a1", end: "b1", forbid: [["c3", "d5"]] },
];

/** Knuth's counts among the closed tours of 8x8. */
const NEVER_STRAIGHT = 196_464_725_912;
const SIXTEEN_OF_EACH_SLOPE = 103_361_177_080;

export function expectKnuthsShares(tours) {
  const tallies = [0, 0];
  for (const { indices } of tours) {
    const leaps = Array.from(indices, (square, at) => indices[(at + 1) % 64] - square);
    tallies[0] += leaps.every((leap, at) => leap !== leaps[(at + 1) % 64]);
    tallies[1] += [6, 10, 15].every((slope) => leaps.filter((leap) => Math.abs(leap) === slope).length === 16);
  }
  for (const [at, count] of [NEVER_STRAIGHT, SIXTEEN_OF_EACH_SLOPE].entries()) {
    const share = count / Number(published("closed 8x8"));
    expectFit([tallies[at], tours.length - tallies[at]], [share, 1 - share]);
  }
}
