// Certificates: reasons that a person can check for why there is no tour. Each is a proof by itself.

import { without } from "../../board/grid.js";
import { adjacencyOf } from "../../graph/adjacency.js";
import { NO_EDGES } from "../../graph/edge-set.js";
import { Graph } from "../../graph/graph.js";
import { fitsBitboard } from "../../problem/bitboard-instance.js";
import { moveName } from "../../problem/check.js";
import type { Instance } from "../../problem/instance.js";
import { compile } from "../../problem/instance.js";
import type { Reason } from "../../problem/reason.js";
import type { Budget } from "../../runtime/budget.js";
import { unlessSpent } from "../../runtime/budget.js";
import { listed } from "../../words.js";
import type { Finder, Solver } from "../solver.js";
import { bottleneck } from "./bottleneck.js";
import { colourReason } from "./colour.js";
import { deadEnds, disconnected } from "./connectivity.js";
import { narrowness } from "./narrow.js";
import { shortage } from "./shortage.js";

/** Even after the time is up, a reason is worth this much longer. */
const GRACE_MS = 50;
/** The subtler reasons take seconds on a board past this. */
const MOST_STUDIED = 1_100_000;

/** A reason that needs no look at the squares one by one. */
export function plainReason(instance: Instance): Reason | undefined {
  return instance.contradiction ?? colourReason(withFixedEnds(instance)) ?? narrowness(instance);
}

function structuralReason(instance: Instance, budget: Budget): Reason | undefined {
  const adjacency = adjacencyOf(instance.graph, budget);
  const simple = disconnected(adjacency, budget) ?? deadEnds(instance, adjacency);
  if (simple || instance.graph.vertexCount > MOST_STUDIED) return simple;
  return bottleneck(instance, adjacency, budget) ?? shortage(instance, adjacency, budget);
}

/** The simplest reason, if there is one and it is found in time. */
export function findReason(instance: Instance, budget: Budget): Reason | undefined {
  const plain = plainReason(instance);
  const path = withFixedEnds(instance);
  if (plain || path.graph.vertexCount === 1) return plain;
  const reason = unlessSpent(() => structuralReason(path, budget.lastingAtLeast(GRACE_MS)));
  if (!reason || reason === "unknown") return undefined;
  const { removed } = instance.graph;
  if (removed.size === 0) return reason;
  const moves = listed(removed.edges.map((edge) => moveName(instance.graph.grid, edge)));
  return { ...reason, message: `the constraints rule out ${moves}, and then ${reason.message}` };
}

/** A closed tour under way is a path from the knight back to its first square, which shows more than its `lasts` do. */
function withFixedEnds(instance: Instance): Instance {
  const { problem, graph, first } = instance;
  const { grid, opening, closed, end } = problem;
  if (!closed || opening.length < 2 || end !== undefined) return instance;
  const ahead = without(grid, opening.slice(1, -1));
  const back = { grid: ahead, opening: [first as number], end: opening[0], closed: false };
  return compile({ ...back, required: NO_EDGES, forbidden: NO_EDGES }, new Graph(ahead, graph.removed));
}

/** Leaving a constraint out of account only allows more tours, so a certificate holds whatever the features. */
const CERTIFICATES: Solver = {
  honours: ["required edges", "removed edges", "odd cycles", "another piece"],
  // Up to 64 squares, searching is quicker than looking for a reason.
  fits: (instance) => !fitsBitboard(instance),
};

export const plainCertificates: Finder = { ...CERTIFICATES, find: (instance) => plainReason(instance) ?? "unknown" };

export const certificates: Finder = {
  ...CERTIFICATES,
  find: (instance, _, budget) => findReason(instance, budget) ?? "unknown",
};
