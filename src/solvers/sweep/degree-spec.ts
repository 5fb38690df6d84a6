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

/** What a step does, as lists of bits. */
interface Plan {
  readonly step: Step;
  readonly own: number;
  readonly isAnchor: boolean;
  /** The ports of the fixed ends that enter the frontier. A fixed end counts as having one edge already. */
  readonly entering: readonly number[];
  readonly outlets: readonly { edge: number; blocks: number[]; port: number; onward: number[]; isToAnchor: boolean }[];
  /** The vertices that may be left with too few edges. A vertex that is not on the frontier has the port -1. */
  readonly watched: readonly { port: number; edges: number[] }[];
}

function* plansOf(degrees: Degrees, vertices: readonly number[], bits: Slots): Generator<Plan> {
  const { graph, fixedEnds, anchor } = degrees;
  const keyOf = (a: number, b: number): number => Math.min(a, b) * graph.span + Math.max(a, b);
  const edgeBit = (a: number, b: number): number => ANCHORED + 1 + bits.of(keyOf(a, b));
  const portBit = (vertex: number): number => ANCHORED + 1 + bits.of(~vertex);
  const taken = new Set<number>();
  const entering: number[] = [];
  const schedule = new Schedule(
    degrees,
    () => "never",
    (vertex) => fixedEnds.includes(vertex) && entering.push(portBit(vertex)),
  );
  const edgesAt = (vertex: number): number[] => schedule.ahead(vertex).map((next) => edgeBit(vertex, next));
  for (const vertex of vertices) {
    const step = schedule.take(vertex);
    taken.add(vertex);
    const touched = new Set<number>();
    const outlets = step.outlets.map(({ target }) => {
      const crossed = degrees.crossedBy(vertex, target).filter((edge) => !edge.some((end) => taken.has(end)));
      for (const near of [target, ...schedule.ahead(target), ...crossed.flat()]) touched.add(near);
      const [edge, port, onward] = [edgeBit(vertex, target), portBit(target), edgesAt(target)];
      return { edge, port, onward, blocks: crossed.map(([a, b]) => edgeBit(a, b)), isToAnchor: target === anchor };
    });
    const watched = [...touched]
      .filter((near) => schedule.slots.held.has(near) || !fixedEnds.includes(near))
      .filter((near) => schedule.ahead(near).every((next) => bits.held.has(keyOf(near, next))))
      .sort((a, b) => a - b)
      .map((near) => ({ port: schedule.slots.held.has(near) ? portBit(near) : -1, edges: edgesAt(near) }));
    yield { step, own: portBit(vertex), isAnchor: vertex === anchor, entering: entering.splice(0), outlets, watched };
    for (const key of [~vertex, ...step.outlets.map(({ target }) => keyOf(vertex, target))]) bits.release(key);
  }
}

/** A set of bits as pairs of numbers: the index of a word, and its mask. */
function masksOf(bits: readonly number[]): Int32Array {
  const words = new Map<number, number>();
  for (const bit of bits) words.set(bit >> 5, (words.get(bit >> 5) ?? 0) | (1 << bit));
  return Int32Array.from([...words].flat());
}

function setAll(words: Uint32Array, masks: Int32Array): void {
  for (let at = 0; at < masks.length; at += 2) words[masks[at]] |= masks[at + 1];
}

const bitOf = (words: Uint32Array, bit: number): number => (words[bit >> 5] >>> bit) & 1;

class DegreeTransition implements Transition {
  readonly step: Step;
  readonly choices: readonly Choice[];
  readonly firsts: readonly number[];
  private readonly plan: Plan;
  private readonly freeEnds: number;
  private readonly isLast: boolean;
  private readonly entering: Int32Array;
  private readonly leaving: Int32Array;
  private readonly outlets: readonly { edge: number; blocks: Int32Array; port: number; onward: Int32Array }[];
  private readonly watched: readonly { port: number; edges: Int32Array }[];

  constructor(plan: Plan, freeEnds: number, isLast: boolean) {
    const { step, own, isAnchor, entering, outlets, watched } = plan;
    this.step = step;
    this.choices = choicesOf(step.outlets, "never").flat();
    this.firsts = [0, this.choices.length];
    this.plan = plan;
    this.freeEnds = freeEnds;
    this.isLast = isLast;
    this.entering = masksOf(entering);
    this.leaving = masksOf([own, ...outlets.map(({ edge }) => edge), ...(isAnchor ? [ANCHORED] : [])]);
    this.outlets = outlets.map(({ edge, blocks, port, onward, isToAnchor }) => {
      return { edge, blocks: masksOf(isToAnchor ? [...blocks, ANCHORED] : blocks), port, onward: masksOf(onward) };
    });
    this.watched = watched.map(({ port, edges }) => ({ port, edges: masksOf(edges) }));
  }

  kindOf(): number {
    return 0;
  }

  apply(_: Uint8Array, { places }: Choice, words: Uint32Array): number {
    const { plan, outlets, leaving, freeEnds } = this;
    for (let at = 0; at < places.length; at++) if (bitOf(words, outlets[places[at]].edge)) return DEAD;
    setAll(words, this.entering);
    const degree = bitOf(words, plan.own) + places.length;
    if (degree > 2 || (degree === 1 && (words[0]++ & ENDS) === freeEnds)) return DEAD;
    if (plan.isAnchor && degree === 0 && !bitOf(words, ANCHORED)) return DEAD;
    for (let at = 0; at < places.length; at++) {
      const { blocks, port, onward } = outlets[places[at]];
      setAll(words, blocks);
      if (bitOf(words, port)) setAll(words, onward);
      words[port >> 5] ^= 1 << port;
    }
    for (let at = 0; at < leaving.length; at += 2) words[leaving[at]] &= ~leaving[at + 1];
    if (this.isLast) return (words[0] & ENDS) === freeEnds ? FINISHES : DEAD;
    return this.settle(words);
  }

  /** A port with no edge left is an end. Once no more ends are allowed, any other vertex cannot use a last edge. */
  private settle(words: Uint32Array): number {
    const { watched, freeEnds } = this;
    for (let index = 0; index < watched.length; index++) {
      const { port, edges } = watched[index];
      const isPort = port >= 0 && bitOf(words, port) === 1;
      const mayEnd = (words[0] & ENDS) < freeEnds;
      if (mayEnd && !isPort) continue;
      let left = 0;
      for (let at = 0; at < edges.length && left < 2; at += 2) {
        const open = edges[at + 1] & ~words[edges[at]];
        if (open !== 0) left += (open & (open - 1)) === 0 ? 1 : 2;
      }
      if (left === 1 && !isPort) setAll(words, edges);
      if (left > 0 || !isPort) continue;
      if (!mayEnd) return DEAD;
      words[port >> 5] ^= 1 << port;
      words[0]++;
    }
    return GOES_ON;
  }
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
