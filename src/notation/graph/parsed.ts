// What every reader of a graph returns.

import type { Move, NamedGraph, Square } from "../../board/types.js";
import type { Line } from "../text.js";
import { unreadable } from "../text.js";

export type Weight = [from: Square, to: Square, weight: number];

export interface ParsedGraph {
  graph: NamedGraph;
  /** The numbers that the text gives with its edges, if it gives any. One that cannot be read is NaN. */
  weights?: Weight[];
  /** The fixed edges of a TSPLIB file, which every tour must use. */
  require?: Move[];
}

/** An edge as a text gives it. `isOneWay` is undefined where the text does not say. */
export interface WrittenEdge {
  readonly from: string;
  readonly to: string;
  readonly weight?: number | undefined;
  readonly isOneWay?: boolean | undefined;
}

/** An edge that is repeated with the same weight has that weight once. A self-loop has none. */
function weightsOf(edges: readonly WrittenEdge[], directed: boolean): Weight[] {
  const weights = new Map<string, Weight>();
  for (const { from, to, weight } of edges) {
    if (weight === undefined || from === to) continue;
    const key = directed || from < to ? `${from}\n${to}\n${weight}` : `${to}\n${from}\n${weight}`;
    if (!weights.has(key)) weights.set(key, [from, to, weight]);
  }
  return [...weights.values()];
}

/** Where only some edges are one way, the graph is directed, and has each of the others both ways. */
export function graphOf(written: readonly WrittenEdge[], areOneWay: boolean, vertices?: string[]): ParsedGraph {
  const directed = areOneWay || written.some(({ isOneWay }) => isOneWay);
  const edges = directed
    ? written.flatMap((edge) =>
        (edge.isOneWay ?? areOneWay) ? edge : [edge, { ...edge, from: edge.to, to: edge.from }],
      )
    : written;
  const weights = weightsOf(edges, directed);
  return {
    graph: {
      ...(vertices && { vertices }),
      edges: edges.map(({ from, to }) => [from, to]),
      ...(directed && { directed }),
    },
    ...(weights.length > 0 && { weights }),
  };
}

const MOST_NUMBERED = 5_000_000;

/** The names of vertices that a text gives only by their count. */
export function numberedVertices(line: Line, count: number, first = 1): string[] {
  if (!Number.isInteger(count) || count < 1 || count > MOST_NUMBERED)
    unreadable(line, "the number of vertices must be from 1 to 5 million");
  return Array.from({ length: count }, (_, at) => String(first + at));
}

/** The vertex that a number from 1 stands for. */
export function numberedVertex(line: Line, vertices: readonly string[], word: string): string {
  return (
    vertices[Number(word) - 1] ??
    unreadable(
      line,
      `${JSON.stringify(word.slice(0, 40))} is not a vertex; they are numbered from 1 to ${vertices.length}`,
    )
  );
}
