// A _reading_ of a drawing is a tour that makes just its moves and meets the instance. Without rules a drawing has one
// reading, or two if the ends are free. A rule that looks at the order can leave any number: a one-way move rules out one
// direction, and a loop may be magic from several starts.

import type { Indices } from "../graph/types.js";
import type { TourTest } from "./demands.js";
import { fixedSquares } from "./demands.js";
import type { Instance } from "./instance.js";
import { placeOfStep, tourLength } from "./instance.js";

/** Whether a tour that has the instance's ends and edges also meets its rules, other than the `known` ones. */
export function testOf(instance: Instance, known: readonly string[] = []): TourTest {
  const length = tourLength(instance);
  const tests = instance.rules
    .filter(({ field }) => instance.features.includes(field) && !known.includes(field))
    .map((rule): TourTest => {
      if (rule.test) return rule.test(instance);
      const judge = rule.judge(instance);
      return (tours, from) => !judge(tours.subarray(from, from + length), 0);
    });
  return tests.length === 1 ? tests[0] : (tours, from) => tests.every((test) => test(tours, from));
}

/** Finds the readings of drawings. A drawing is given as a tour of the same instance without its rules. */
export class Reader {
  /** The readings of the latest drawing, end to end. */
  readonly readings: Indices;
  private readonly instance: Instance;
  private readonly length: number;
  private readonly test: TourTest;
  private readonly startsIn: ((loops: Indices, from: number) => number[]) | undefined;
  private readonly reversed: Indices;
  private readonly hasTwoDirections: boolean;
  /** Whether a drawing that has no reading one way round has none the other way. */
  private readonly isMirrored: boolean;
  private count = 0;

  /** The drawings must meet the `known` rules in every direction. */
  constructor(instance: Instance, known: readonly string[] = []) {
    const { anchor, graph, rules, startsAnywhere } = instance;
    this.instance = instance;
    this.length = tourLength(instance);
    this.test = testOf(instance, known);
    this.startsIn = startsAnywhere ? rules.find(({ startsIn }) => startsIn)?.startsIn?.(instance) : undefined;
    this.readings = graph.newIndices(2 * this.length * (startsAnywhere ? this.length : 1));
    this.reversed = graph.newIndices(this.length);
    // A loop that may start anywhere is reversed as a path is, from its last square to its first.
    const asPath = { ...instance, closed: false };
    this.isMirrored =
      instance.reversible ||
      (startsAnywhere && rules.every((rule) => rule.isOfDrawing || rule.readsBothWays?.(asPath)));
    this.hasTwoDirections = anchor !== undefined || (fixedSquares(instance).length === 0 && this.length > 1);
  }

  /** Puts the readings of the drawing at `tours[from]` in `readings`, and returns how many there are. */
  read(tours: Indices, from: number): number {
    const { length, reversed } = this;
    this.count = 0;
    this.readOneWay(tours, from);
    if (!this.hasTwoDirections || (this.count === 0 && this.isMirrored)) return this.count;
    for (let at = 0, last = from + length - 1; at < length; at++) reversed[at] = tours[last - at];
    this.readOneWay(reversed, 0);
    return this.count;
  }

  /** The first reading, as an array of its own; or undefined if there is none. */
  first(tour: Indices): Indices | undefined {
    return this.read(tour, 0) > 0 ? this.readings.slice(0, this.length) : undefined;
  }

  /** Whether a tour of the instance comes before its drawing's other readings, in the order of a dictionary. */
  isLeast(tours: Indices, from: number): boolean {
    const { length, readings } = this;
    for (let other = this.read(tours, from) * length - length; other >= 0; other -= length) {
      let at = 0;
      while (at < length - 1 && readings[other + at] === tours[from + at]) at++;
      if (readings[other + at] < tours[from + at]) return false;
    }
    return true;
  }

  private readOneWay(tours: Indices, from: number): void {
    const { instance, length } = this;
    if (this.startsIn) for (const start of this.startsIn(tours, from)) this.tryFrom(tours, from, start);
    else if (instance.anchor === undefined) this.tryFrom(tours, from, 0);
    else
      this.tryFrom(
        tours,
        from,
        (tours.indexOf(instance.anchor, from) - from + length - placeOfStep(instance, 0)) % length,
      );
  }

  private tryFrom(tours: Indices, from: number, start: number): void {
    const { length, readings } = this;
    const { end } = this.instance;
    // Putting a rule's anchor in its place may move a loop's end out of the last.
    if (end !== undefined && tours[from + ((start + length - 1) % length)] !== end) return;
    if (start === 0 && !this.test(tours, from)) return;
    const first = this.count * length;
    for (let at = start; at < length; at++) readings[first + at - start] = tours[from + at];
    for (let at = 0; at < start; at++) readings[first + length - start + at] = tours[from + at];
    if (start === 0 || this.test(readings, first)) this.count++;
  }
}
