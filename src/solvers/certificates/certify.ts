// Certificates: reasons why there is no tour, which a person can check. For example, without its four middle squares
// 4x4 falls into 6 parts, but a path with 4 squares taken out has at most 5. Each kind of reason is a proof by itself.
// The kinds are tried from the simplest on, and finding none proves nothing.

import type { Adjacency } from "../../graph/adjacency.js";
import { adjacencyOf } from "../../graph/adjacency.js";
import { MAX_VERTICES } from "../../graph/bitboard.js";
import { fitsBitboard } from "../../instance/bitboard-instance.js";
import { moveName, UNCONSTRAINED } from "../../instance/demands.js";
import type { Instance } from "../../instance/instance.js";
import { compile } from "../../instance/instance.js";
import type { Reason } from "../../instance/reason.js";
import { Budget, unlessSpent } from "../../runtime/budget.js";
import { listed } from "../../words.js";
import type { Finder, Solver } from "../solver.js";
import { bottleneck } from "./bottleneck.js";
import { colourReason } from "./colour.js";
import { deadEnds, disconnected } from "./connectivity.js";
import { cutSquare } from "./cut-square.js";
import { afterForcedMoves, forcedMoves } from "./forced.js";
import { keepsToOneColour, narrowness } from "./narrow.js";
import { shortage } from "./shortage.js";
import type { Shortened } from "./shorten.js";
import { shorten } from "./shorten.js";

/** The search for a reason gets at least this long, even if the caller's time is up. */
const GRACE_MS = 50;
/** The subtler reasons take seconds on a board with more squares than this. */
const MOST_STUDIED = 1_100_000;
/** The sizes on which `isRefuted` seeks more than a plain reason. On a smaller board the search itself is as quick. */
const BRIEFLY_STUDIED = { least: 40, most: 50_000 };

/** A reason that needs no search. */
export function plainReason(instance: Instance): Reason | undefined {
  const reason = instance.contradiction ?? keepsToOneColour(instance) ?? colourReason(withFixedEnds(instance));
  if (!reason && instance.graph.colouring?.isDisconnected)
    return disconnected(adjacencyOf(instance.graph), new Budget());
  // A small board skips `narrowness` here, since a reason that names the squares is clearer.
  return reason ?? (instance.graph.span > MAX_VERTICES ? narrowness(instance) : undefined);
}

type Certificate = (instance: Instance, adjacency: Adjacency, budget: Budget) => Reason | undefined;

function firstReason(
  certificates: readonly Certificate[],
  instance: Instance,
  budget: Budget,
  restore?: Shortened["restore"],
): Reason | undefined {
  const adjacency = adjacencyOf(instance.graph, budget);
  for (const certificate of certificates) {
    const found = certificate(instance, adjacency, budget);
    const reason = found && restore ? restore(found) : found;
    if (reason) return reason;
  }
  return undefined;
}

const SIMPLE: readonly Certificate[] = [(_, adjacency, budget) => disconnected(adjacency, budget), deadEnds];
const SUBTLE: readonly Certificate[] = [bottleneck, cutSquare, shortage, forcedMoves];

function structuralReason(instance: Instance, budget: Budget): Reason | undefined {
  if (instance.graph.vertexCount <= MOST_STUDIED)
    return firstReason([...SIMPLE, ...SUBTLE, afterForcedMoves], instance, budget);
  // The simple reasons count and list squares, so they must come from the full board and not from the shortened copy.
  const { instance: small, restore } = shorten(instance);
  const isStudied = small.graph.vertexCount <= MOST_STUDIED;
  if (!isStudied || firstReason(SIMPLE, small, budget)) return firstReason(SIMPLE, instance, budget);
  return firstReason(SUBTLE, small, budget, restore);
}

/** Whether a certificate rules out every tour: a quick test before long work, which takes little memory. */
export function isRefuted(instance: Instance, budget: Budget): boolean {
  if (plainReason(instance)) return true;
  if (instance.graph.vertexCount < BRIEFLY_STUDIED.least) return false;
  const { instance: small, restore } = shorten(withFixedEnds(instance));
  if (small.graph.vertexCount > BRIEFLY_STUDIED.most) return false;
  return Boolean(firstReason(SIMPLE, small, budget) ?? firstReason(SUBTLE, small, budget, restore));
}

/** The simplest reason, if there is one and it is found in time. */
export function findReason(instance: Instance, budget: Budget): Reason | undefined {
  const plain = plainReason(instance);
  const path = withFixedEnds(instance);
  if (plain || path.graph.vertexCount === 1) return plain;
  const reason = unlessSpent(() => structuralReason(path, budget.lastingAtLeast(GRACE_MS)));
  if (!reason || reason === "unknown") return narrowness(instance);
  const { removed } = instance.graph;
  if (removed.size === 0) return reason;
  const moves = listed(removed.edges.map((edge) => moveName(instance.graph, edge)));
  return { ...reason, message: `the constraints rule out ${moves}, and then ${reason.message}` };
}

/**
 * Restates a closed tour whose first moves are given as a path from the knight back to the tour's first square. The
 * certificates can prove more from two fixed ends than from a set of `lasts`.
 */
function withFixedEnds(instance: Instance): Instance {
  const { whole, graph, first, opening, closed, end } = instance;
  if (!closed || opening.length < 2 || end !== undefined) return instance;
  const ahead = whole.without(opening.slice(1, -1)).withRemoved(graph.removed);
  return compile({ ...UNCONSTRAINED, whole: ahead, opening: [first as number], end: opening[0] });
}

/** Leaving a rule out of account only allows more tours, so a certificate holds whatever the rules. */
const CERTIFICATES: Solver = {
  honours: "all",
  onlyRefutes: true,
  // Up to 64 squares of two colours, searching is quicker than looking for a reason.
  fits: (instance) => !fitsBitboard(instance) || !instance.graph.colouring,
};

export const plainCertificates: Finder = { ...CERTIFICATES, find: (instance) => plainReason(instance) ?? "unknown" };

export const certificates: Finder = {
  ...CERTIFICATES,
  find: (instance, _, budget) => findReason(instance, budget) ?? "unknown",
};
