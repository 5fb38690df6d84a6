import type { Graph } from "../graph/graph.js";

export type ReasonCode =
  | "too-small"
  | "ends"
  | "conflict"
  | "clues"
  | "symmetry"
  | "magic"
  | "colour"
  | "disconnected"
  | "dead-end"
  | "bottleneck"
  | "shortage"
  | "forced"
  | "exhausted";

/** Why there is no tour. */
export interface Reason {
  code: ReasonCode;
  message: string;
  /** The squares that the message is about. */
  squares?: string[];
}

/** In index order, as a reason lists them. */
export const sortedNames = (graph: Graph, vertices: ArrayLike<number>): string[] =>
  Array.from(Int32Array.from(vertices).sort(), (vertex) => graph.nameOf(vertex));
