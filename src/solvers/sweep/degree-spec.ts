// A relaxation of the paths that leave squares out: every vertex gets two edges or none, but for the path's ends, and no
// two edges cross. Separate loops are allowed, so a state needs no pairing, and there are far fewer states.
//
// A state is a set of bits. Each frontier vertex has a bit that says whether it is a port. Each edge near the frontier has
// a bit that says whether it is blocked, by an edge that crosses it or because one of its vertices is full. A state does
// not record why an edge is blocked, so states with the same future are merged. The two lowest bits count free ends.

import type { Edge, EdgeSet } from "../../graph/edge-set.js";
import type { Graph } from "../../graph/graph.js";
import type { Choice, Step } from "./schedule.js";
import { choicesOf, Schedule, Slots } from "./schedule.js";
import type { Spec, Transition } from "./spec.js";
import { DEAD, FINISHES, GOES_ON } from "./spec.js";

export interface Degrees {
  readonly graph: Graph;
  readonly required: EdgeSet;
  /** The vertices that must have just one edge, and how many others must. */
  readonly fixedEnds: readonly number[];
  readonly freeEnds: number;
  /** A vertex that must have an edge. */
  readonly anchor: number | undefined;
  crossedBy(a: number, b: number): readonly Edge[];
}

const ENDS = 3;
/** The bit that says whether the anchor has had an edge. The bits after it are lent out. */
const ANCHORED = 2;
/** States are sorted by this many of a step's edges, so that few choices are tried in vain. */
const MOST_TELLING = 4;

/**
 * A vertex that may be left with too few edges: its port, or -1 if it is not on the frontier; how many numbers follow; and
 * the masks of its edges.
 */
type Watched = readonly number[];

/** What a step does, as lists of bits. */
interface Plan {
  readonly step: Step;
  readonly own: number;
  readonly isAnchor: boolean;
  /** The ports of the fixed ends that enter the frontier. A fixed end counts as having one edge already. */
  readonly entering: readonly number[];
  /** For each outlet: its own bit, the masks that it sets, its target, and the other vertices that may lose an edge by it. */
  readonly outlets: readonly { edge: number; sets: number[]; target: Watched; near: Watched[] }[];
}

function* plansOf(degrees: Degrees, vertices: readonly number[], bits: Slots): Generator<Plan> {
  const { graph, fixedEnds, anchor } = degrees;
  const keyOf = (a: number, b: number): number => Math.min(a, b) * graph.span + Math.max(a, b);
  const edgeBit = (a: number, b: number): number => ANCHORED + 1 + bits.of(keyOf(a, b));
  const portBit = (vertex: number): number => ANCHORED + 1 + bits.of(~vertex);
  const taken = new Set<number>();
  const neighbours = new Map(vertices.map((vertex) => [vertex, graph.neighbours(vertex)]));
  const ahead = (vertex: number): number[] => (neighbours.get(vertex) as number[]).filter((next) => !taken.has(next));
  const entering: number[] = [];
  const schedule = new Schedule(
    degrees,
    () => "never",
    (vertex) => fixedEnds.includes(vertex) && entering.push(portBit(vertex)),
  );
  const { held } = schedule.slots;
  const isKnown = (vertex: number): boolean =>
    held.has(vertex) ||
    (!fixedEnds.includes(vertex) && ahead(vertex).every((next) => bits.held.has(keyOf(vertex, next))));
  for (const vertex of vertices) {
    const step = schedule.take(vertex);
    taken.add(vertex);
    const watched = new Map<number, Watched>();
    const watch = (near: number): Watched => {
      if (!watched.has(near)) {
        const masks = masksOf(ahead(near).map((next) => edgeBit(near, next)));
        watched.set(near, [held.has(near) ? portBit(near) : -1, masks.length, ...masks]);
      }
      return watched.get(near) as Watched;
    };
    const outlets = step.outlets.map(({ target }) => {
      const crossed = degrees.crossedBy(vertex, target).filter((edge) => !edge.some((end) => taken.has(end)));
      return {
        edge: edgeBit(vertex, target),
        sets: masksOf([...crossed.map(([a, b]) => edgeBit(a, b)), ...(target === anchor ? [ANCHORED] : [])]),
        target: watch(target),
        near: [...new Set(ahead(target).concat(...crossed))].filter(isKnown).map(watch),
      };
    });
    yield { step, own: portBit(vertex), isAnchor: vertex === anchor, entering: entering.splice(0), outlets };
    for (const key of [~vertex, ...step.outlets.map(({ target }) => keyOf(vertex, target))]) bits.release(key);
  }
}

/** A set of bits as pairs of numbers: the index of a word, and its mask. */
function masksOf(bits: readonly number[]): number[] {
  const words: number[] = [];
  for (const bit of bits) words[bit >> 5] |= 1 << bit;
  const masks: number[] = [];
  for (const [word, mask] of words.entries()) if (mask) masks.push(word, mask);
  return masks;
}

const joined = (lists: readonly (readonly number[])[]): Int32Array => new Int32Array(([] as number[]).concat(...lists));

function setAll(words: Uint32Array, masks: Int32Array, from = 0, to = masks.length): void {
  for (let at = from; at < to; at += 2) words[masks[at]] |= masks[at + 1];
}

const bitOf = (words: Uint32Array, bit: number): number => (words[bit >> 5] >> bit) & 1;

/** A choice with the masks of its edges and of the bits that it sets, and the lists of its targets and of all it watches. */
interface DegreeChoice extends Choice {
  readonly edges: Int32Array;
  readonly sets: Int32Array;
  readonly targets: Int32Array;
  readonly watched: Int32Array;
}

function choiceFor({ outlets }: Plan, { places, slots }: Choice): DegreeChoice {
  const chosen = places.map((place) => outlets[place]);
  return {
    places,
    slots,
    isOdd: false,
    edges: joined(chosen.map(({ edge }) => masksOf([edge]))),
    sets: joined(chosen.map(({ sets }) => sets)),
    targets: joined(chosen.map(({ target }) => target)),
    watched: joined([...new Set(outlets.map(({ target }) => target).concat(...chosen.map(({ near }) => near)))]),
  };
}

class DegreeTransition implements Transition {
  readonly step: Step;
  readonly choices: Choice[] = [];
  readonly firsts = [0];
  /** The bits that give a state's kind: the vertex's port, and its first edges. A last bit says whether it may end. */
  private readonly telling: Int32Array;
  private readonly plan: Plan;
  private readonly freeEnds: number;
  private readonly isLast: boolean;
  private readonly entering: Int32Array;
  private readonly leaving: Int32Array;

  constructor(plan: Plan, freeEnds: number, isLast: boolean) {
    const { step, own, isAnchor, entering, outlets } = plan;
    const edges = outlets.map(({ edge }) => edge);
    this.step = step;
    this.plan = plan;
    this.freeEnds = freeEnds;
    this.isLast = isLast;
    this.entering = Int32Array.from(masksOf(entering));
    this.leaving = Int32Array.from(masksOf([own, ...edges, ...(isAnchor ? [ANCHORED] : [])]));
    this.telling = Int32Array.of(own, ...edges.slice(0, MOST_TELLING));
    const all = choicesOf(step.outlets, "never").flatMap((some) => some.map((choice) => choiceFor(plan, choice)));
    for (let kind = 0; kind < 2 << this.telling.length; kind++) {
      const mayEnd = kind >> this.telling.length === 1 || entering.includes(own);
      for (const choice of all) {
        const degree = (kind & 1) + choice.places.length;
        const isOpen = choice.places.every((place) => place >= MOST_TELLING || (kind & (2 << place)) === 0);
        if (isOpen && degree <= 2 && (degree !== 1 || mayEnd)) this.choices.push(choice);
      }
      this.firsts.push(this.choices.length);
    }
  }

  kindOf(_: Uint8Array, words: Uint32Array): number {
    const { telling } = this;
    let kind = (words[0] & ENDS) < this.freeEnds ? 1 : 0;
    for (let at = telling.length - 1; at >= 0; at--) kind = 2 * kind + bitOf(words, telling[at]);
    return kind;
  }

  apply(_: Uint8Array, { places, edges, sets, targets, watched }: DegreeChoice, words: Uint32Array): number {
    const { plan, leaving, freeEnds } = this;
    for (let at = 0; at < edges.length; at += 2) if (words[edges[at]] & edges[at + 1]) return DEAD;
    setAll(words, this.entering);
    const degree = bitOf(words, plan.own) + places.length;
    if (degree > 2 || (degree === 1 && (words[0]++ & ENDS) === freeEnds)) return DEAD;
    if (plan.isAnchor && degree === 0 && !bitOf(words, ANCHORED)) return DEAD;
    setAll(words, sets);
    for (let at = 0; at < targets.length; at += 2 + targets[at + 1]) {
      const port = targets[at];
      if (bitOf(words, port)) setAll(words, targets, at + 2, at + 2 + targets[at + 1]);
      words[port >> 5] ^= 1 << port;
    }
    for (let at = 0; at < leaving.length; at += 2) words[leaving[at]] &= ~leaving[at + 1];
    if (this.isLast) return (words[0] & ENDS) === freeEnds ? FINISHES : DEAD;
    return settle(words, watched, freeEnds);
  }
}

/** A port with no edge left is an end. Once no more ends are allowed, any other vertex cannot use a last edge. */
function settle(words: Uint32Array, watched: Int32Array, freeEnds: number): number {
  for (let to = 0; to < watched.length; ) {
    const port = watched[to];
    const from = to + 2;
    to = from + watched[to + 1];
    const isPort = port >= 0 && bitOf(words, port) === 1;
    const mayEnd = (words[0] & ENDS) < freeEnds;
    if (mayEnd && !isPort) continue;
    let left = 0;
    for (let at = from; at < to; at += 2) {
      const open = watched[at + 1] & ~words[watched[at]];
      left += ((open | -open) >>> 31) + (open & (open - 1) ? 1 : 0);
    }
    if (left === 1 && !isPort) setAll(words, watched, from, to);
    if (left > 0 || !isPort) continue;
    if (!mayEnd) return DEAD;
    words[port >> 5] ^= 1 << port;
    words[0]++;
  }
  return GOES_ON;
}

/** Each walk of this spec finishes in the last step. `vertices` must be all those of the graph. */
export function* degreeSpec(degrees: Degrees, vertices: readonly number[]): Generator<void, Spec> {
  const bits = new Slots();
  const transitions: Transition[] = [];
  let mostBits = 0;
  for (const plan of plansOf(degrees, vertices, bits)) {
    mostBits = Math.max(mostBits, bits.held.size);
    transitions.push(new DegreeTransition(plan, degrees.freeEnds, transitions.length === vertices.length - 1));
    yield;
  }
  return { stateBytes: Math.ceil((ANCHORED + 1 + mostBits) / 8), transitions: () => transitions };
}
