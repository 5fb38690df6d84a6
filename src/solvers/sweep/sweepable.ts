import { requireGrid } from "../../board/board-graph.js";
import type { Instance } from "../../instance/instance.js";
import { memoized } from "../../runtime/remember.js";
import { fitsPlan, goesByLines } from "./kernel/plan.js";
import type { SweepOrder } from "./order.js";
import { orderByRanks, sweepOrderOf } from "./order.js";

/** How an instance can be swept. */
export interface Sweepable {
  /** Undefined if the block kernel sweeps the board line by line. */
  readonly order?: SweepOrder;
  /** The most vertices on its frontier. */
  readonly width: number;
  /** Whether it needs the wide kernel: mostly because the order is too wide for the block kernel. */
  readonly isWide: boolean;
}

/** Past this, merely choosing an order takes seconds. */
const MOST_ORDERED = 1_000_000;

function byLines({ graph }: Instance): Sweepable {
  const { width, height } = requireGrid(graph);
  return { width: 2 * Math.min(width, height), isWide: false };
}

/** A sweep gives every vertex an edge, so it cannot count a tour of one. */
const hasSweep = (instance: Instance): boolean =>
  instance.graph.vertexCount > 1 && (goesByLines(instance) || instance.graph.vertexCount <= MOST_ORDERED);

/** Undefined if no order keeps the frontier within bounds. */
export const sweepableOf = /* @__PURE__ */ memoized((instance: Instance): Sweepable | undefined => {
  if (!hasSweep(instance)) return undefined;
  // The block kernel knows no waypoints.
  const suitsBlocks = !instance.features.includes("through");
  if (suitsBlocks && goesByLines(instance)) return byLines(instance);
  const isQuick = (order: SweepOrder): boolean => suitsBlocks && fitsPlan(order);
  const order = sweepOrderOf(instance, isQuick);
  return order && { order, width: order.width, isWide: !isQuick(order) };
});

/** Undefined unless one sweep, rank by rank, is narrow enough for the block kernel. */
export const sweepableByRanks = /* @__PURE__ */ memoized((instance: Instance): Sweepable | undefined => {
  if (!hasSweep(instance)) return undefined;
  const { width, height } = requireGrid(instance.graph);
  if (goesByLines(instance)) return width <= height ? byLines(instance) : undefined;
  const order = orderByRanks(instance);
  return fitsPlan(order) ? { order, width: order.width, isWide: false } : undefined;
});
