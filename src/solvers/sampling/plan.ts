// The sweep for sampling. It takes the dark vertices in order, and each step chooses the edges of one of them. Between
// two steps is a layer. Its frontier is the vertices whose degree so far depends on the choices made: these are light
// vertices, or dummies.

import type { Network } from "../two-factor/network.js";
import { endsOf } from "../two-factor/network.js";
import { IN, OUT } from "../two-factor/propagator.js";

/** A frontier vertex, with the bounds on how many edges it has so far. */
export interface DegreeBounds {
  readonly vertex: number;
  readonly least: number;
  readonly most: number;
}

/** A pattern gives each slot a digit: its degree above `least` if it is light, and its degree below `most` if dark. */
export interface Frontier {
  /** The slots, in two halves of about equal size. A vertex stays in its half. */
  readonly halves: readonly (readonly DegreeBounds[])[];
  /** Every edge joins the two colours, so all the layer's patterns have this sum of digits. */
  readonly sum: number;
  /** The vertices off the frontier that are certain to have exactly one edge so far. */
  readonly pathEnds: readonly number[];
}

export interface TableStep {
  /** The sets of edges to choose among. */
  readonly options: readonly (readonly number[])[];
  /** For each vertex that the step touches, its bounds before and after the step. */
  readonly bounds: ReadonlyMap<number, readonly [before: DegreeBounds, after: DegreeBounds]>;
}

export interface TablePlan {
  readonly network: Network;
  readonly steps: readonly TableStep[];
  /** One more than the steps. */
  readonly frontiers: readonly Frontier[];
}

/** Past this a layer would have billions of patterns. */
const MOST_SLOTS = 24;

/**
 * An edge is chosen in its dark vertex's step. A dark dummy's edge is chosen with the light vertex's last other edge.
 */
function edgesByStep(network: Network, states: Uint8Array): number[][] {
  const { colours, firstDummy } = network;
  const steps = Array.from({ length: firstDummy }, (): number[] => []);
  const lastStep = new Int32Array(colours.length);
  for (let edge = 0; edge < states.length; edge++) {
    if (states[edge] === OUT) continue;
    const [dark, light] = endsOf(network, edge).sort((a, b) => colours[a] - colours[b]);
    if (dark < firstDummy) lastStep[light] = Math.max(lastStep[light], dark);
    steps[dark < firstDummy ? dark : light < firstDummy ? lastStep[light] : 0].push(edge);
  }
  return steps.filter((edges) => edges.length > 0);
}

/** The subsets of a step's edges that have the required ones, and could keep each vertex within its bounds. */
function optionsOf(
  network: Network,
  states: Uint8Array,
  edges: readonly number[],
  bounds: TableStep["bounds"],
): number[][] {
  const degreeIn = (option: readonly number[], vertex: number): number =>
    option.filter((edge) => endsOf(network, edge).includes(vertex)).length;
  let options: number[][] = [[]];
  for (const edge of edges) {
    const hasRoom = (option: number[]): boolean =>
      endsOf(network, edge).every((vertex) => {
        const [before, after] = bounds.get(vertex) as [DegreeBounds, DegreeBounds];
        return degreeIn(option, vertex) < after.most - before.least;
      });
    const longer = options.filter(hasRoom).map((option) => [...option, edge]);
    options = states[edge] === IN ? longer : options.concat(longer);
  }
  const needy = [...bounds].filter(([, [before, after]]) => after.least > before.most);
  return options.filter((option) =>
    needy.every(([vertex, [before, after]]) => degreeIn(option, vertex) >= after.least - before.most),
  );
}

/** `states` says which edges are known to be in or out. Undefined if the frontier is far too wide. */
export function planOf(network: Network, states: Uint8Array): TablePlan | undefined {
  const { colours, degrees } = network;
  const byStep = edgesByStep(network, states);
  // How many edges each vertex has on either side of the layer, and how many of those are required.
  const [behind, ahead] = [0, 1].map(() => ({
    all: new Int32Array(degrees.length),
    required: new Int32Array(degrees.length),
  }));
  function tally(side: typeof behind, edges: readonly number[], change: number): void {
    for (const edge of edges) {
      for (const vertex of endsOf(network, edge)) {
        side.all[vertex] += change;
        if (states[edge] === IN) side.required[vertex] += change;
      }
    }
  }
  const slotOf = (vertex: number): DegreeBounds => ({
    vertex,
    least: Math.max(behind.required[vertex], 2 - ahead.all[vertex]),
    most: Math.min(behind.all[vertex], 2 - ahead.required[vertex]),
  });
  const shareOfSum = ({ vertex, least, most }: DegreeBounds): number => (colours[vertex] === 0 ? most : -least);
  tally(ahead, byStep.flat(), 1);

  const halves = [new Map<number, DegreeBounds>(), new Map<number, DegreeBounds>()];
  const pathEnds = new Set<number>();
  const frontiers: Frontier[] = [{ halves: [[], []], sum: 0, pathEnds: [] }];
  const steps: TableStep[] = [];
  let sum = 0;
  for (const edges of byStep) {
    const before = [...new Set(edges.flatMap((edge) => endsOf(network, edge)))].map(slotOf);
    tally(ahead, edges, -1);
    tally(behind, edges, 1);
    const bounds = new Map(before.map((slot) => [slot.vertex, [slot, slotOf(slot.vertex)] as const]));
    for (const [vertex, [old, slot]] of bounds) {
      sum += shareOfSum(slot) - shareOfSum(old);
      const half = halves.find((slots) => slots.has(vertex)) ?? halves[Number(halves[1].size <= halves[0].size)];
      if (slot.least < slot.most) half.set(vertex, slot);
      else half.delete(vertex);
      if (slot.least === 1 && slot.most === 1) pathEnds.add(vertex);
      else pathEnds.delete(vertex);
    }
    if (halves[0].size + halves[1].size > MOST_SLOTS) return undefined;
    steps.push({ options: optionsOf(network, states, edges, bounds), bounds });
    frontiers.push({ halves: halves.map((slots) => [...slots.values()]), sum, pathEnds: [...pathEnds] });
  }
  return { network, steps, frontiers };
}
