// What each option of a step does to the codes of one half of a pattern.

import type { HalfTransition } from "../../engine/attempts.js";
import { endsOf } from "../two-factor/network.js";
import type { Half } from "./patterns.js";
import { codeCount, tabulateHalf } from "./patterns.js";
import type { DegreeBounds, TablePlan, TableStep } from "./plan.js";

/** In place of a code or a rank in the next layer: the option cannot be taken. */
export const NONE = -1;

export function transitionOf(
  plan: TablePlan,
  { options, bounds }: TableStep,
  before: Half,
  after: Half,
): HalfTransition {
  const { network } = plan;
  const strides = new Map(after.slots.map(({ vertex }, at) => [vertex, codeCount(after.slots.slice(0, at))]));
  const entering = after.slots.filter(({ vertex }) => !before.slots.some((slot) => slot.vertex === vertex));
  const own = new Set([...before.slots, ...entering].map(({ vertex }) => vertex));
  const gains = options.map((edges) =>
    edges.flatMap((edge) => endsOf(network, edge)).filter((vertex) => own.has(vertex)),
  );
  const keys = gains.map((vertices) => vertices.sort((a, b) => a - b).join());
  const distinct = [...new Set(keys)];
  const next = new Int32Array(before.codeOf.length * distinct.length).fill(NONE);
  const words = Math.ceil(options.length / 32);
  const allowed = new Int32Array(before.codeOf.length * words);
  for (const [kind, key] of distinct.entries()) {
    const members = new Int32Array(words);
    for (const [option, other] of keys.entries()) if (other === key) members[option >> 5] |= 1 << option;
    const gained = gains[keys.indexOf(key)];
    function term(old: DegreeBounds, oldDegree: number): number {
      const { vertex, least, most } = bounds.get(old.vertex)?.[1] ?? old;
      const degree = oldDegree + gained.filter((other) => other === vertex).length;
      if (degree < least || degree > most) return -Infinity;
      return (strides.get(vertex) ?? 0) * (network.colours[vertex] === 0 ? most - degree : degree - least);
    }
    const olds = entering.map(({ vertex }) => bounds.get(vertex)?.[0] as DegreeBounds);
    const numbers = tabulateHalf(
      plan,
      before,
      olds.reduce((sum, old) => sum + term(old, old.least), 0),
      term,
    );
    for (let code = 0; code < numbers.length; code++) {
      if (numbers[code] < 0) continue;
      next[code * distinct.length + kind] = after.codeOf[numbers[code]];
      for (let word = 0; word < words; word++) allowed[code * words + word] |= members[word];
    }
  }
  return { kindOf: Uint16Array.from(keys, (key) => distinct.indexOf(key)), kinds: distinct.length, next, allowed };
}
