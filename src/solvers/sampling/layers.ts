// Works out each pattern's weight, its number of ways to finish a 2-factor, from the last layer back to the first.

import type { HalfTransition } from "../../engine/attempts.js";
import type { Budget } from "../../runtime/budget.js";
import type { Patterns } from "./patterns.js";
import { codeCount, patternCount, patternsOf } from "./patterns.js";
import type { TablePlan } from "./plan.js";
import { NONE, transitionOf } from "./transitions.js";
import { scaleAfter, storeWeights } from "./weights.js";

export interface Shape {
  readonly patterns: Patterns;
  /** For each half, the step to the next layer. */
  readonly transitions: readonly HalfTransition[];
}

export interface Table extends Shape {
  readonly weights: Float32Array;
  /** The next layer's weights are multiplied by this before they are added. */
  readonly scale: number;
  readonly largest: number;
}

/** A code takes four bytes for each kind of option, and for a few other tables: about 32 entries in all. */
const BYTES_A_CODE = 4 * 32;

export function bytesOfLayers({ frontiers }: TablePlan): number {
  const bytes = frontiers.map(
    (frontier) =>
      4 * patternCount(frontier) + BYTES_A_CODE * (codeCount(frontier.halves[0]) + codeCount(frontier.halves[1])),
  );
  return bytes.reduce((sum, each) => sum + each);
}

/** For one kind of option, the second half's codes that allow it, each followed by its code in the next layer. */
interface Moves {
  readonly pairs: Int32Array;
  /** For each code, where the pairs from that code on begin. */
  readonly starts: Int32Array;
}

function movesOf({ kinds, next }: HalfTransition, kind: number): Moves {
  const codes = next.length / kinds;
  const [pairs, starts] = [new Int32Array(2 * codes), new Int32Array(codes + 1)];
  let length = 0;
  for (let code = 0; code < codes; code++) {
    pairs[length] = code;
    pairs[length + 1] = next[code * kinds + kind];
    if (pairs[length + 1] !== NONE) length += 2;
    starts[code + 1] = length;
  }
  return { pairs, starts };
}

/** Adds rows of the next layer to the sums, up to three at once since they share the pairs. */
function addRows(
  sums: Float64Array,
  weights: Float32Array,
  rows: Int32Array,
  count: number,
  pairs: Int32Array,
  from: number,
  to: number,
): void {
  let done = 0;
  for (; done + 3 <= count; done += 3) {
    const [a, b, c] = [rows[done], rows[done + 1], rows[done + 2]];
    for (let at = from; at < to; at += 2) {
      const code = pairs[at + 1];
      sums[pairs[at]] += weights[a + code] + weights[b + code] + weights[c + code];
    }
  }
  if (done + 2 === count) {
    const [a, b] = [rows[done], rows[done + 1]];
    for (let at = from; at < to; at += 2) sums[pairs[at]] += weights[a + pairs[at + 1]] + weights[b + pairs[at + 1]];
  } else if (done < count) {
    const a = rows[done];
    for (let at = from; at < to; at += 2) sums[pairs[at]] += weights[a + pairs[at + 1]];
  }
}

function layerBefore(after: Table, { patterns, transitions }: Shape, weights: Float32Array, budget: Budget): Table {
  const [first, second] = transitions;
  const { froms, tos, rows } = patterns;
  const groups = Array.from({ length: second.kinds }, (_, kind) => ({
    ...movesOf(second, kind),
    firstKinds: first.kindOf.filter((_, option) => second.kindOf[option] === kind),
  }));
  const sums = new Float64Array(patterns.halves[1].codeOf.length);
  const sources = new Int32Array(first.kindOf.length);
  const scale = scaleAfter(after.largest);
  let largest = 0;
  for (let code = 0; code < rows.length; code++) {
    const [from, to] = [froms[code], tos[code]];
    if (from === to) continue;
    for (const { pairs, starts, firstKinds } of groups) {
      let count = 0;
      for (let at = 0; at < firstKinds.length; at++) {
        const next = first.next[code * first.kinds + firstKinds[at]];
        if (next !== NONE) sources[count++] = after.patterns.rows[next];
      }
      addRows(sums, after.weights, sources, count, pairs, starts[from], starts[to]);
    }
    largest = Math.max(largest, storeWeights(weights, rows[code], sums, from, to, scale));
    budget.tick(to - from);
  }
  return { patterns, transitions, weights, scale, largest };
}

/** Each layer without its weights. */
export function shapesOf(plan: TablePlan, budget: Budget): Shape[] {
  const all = plan.frontiers.map(patternsOf);
  return all.map((patterns, at) => {
    budget.check();
    const halves = at < plan.steps.length ? patterns.halves : [];
    return {
      patterns,
      transitions: halves.map((half, side) => transitionOf(plan, plan.steps[at], half, all[at + 1].halves[side])),
    };
  });
}

/** The weights go in `rooms`, if there is one for each layer but the first. The network must have a 2-factor. */
export function layersOf(shapes: readonly Shape[], budget: Budget, rooms: readonly Float32Array[] = []): Table[] {
  const roomFor = (at: number): Float32Array => rooms[at - 1] ?? new Float32Array(shapes[at].patterns.count);
  const last = shapes.length - 1;
  const layers: Table[] = [{ ...shapes[last], weights: roomFor(last).fill(1), scale: 1, largest: 1 }];
  for (let at = last - 1; at >= 0; at--)
    layers.push(layerBefore(layers[layers.length - 1], shapes[at], roomFor(at), budget));
  return layers.reverse();
}
