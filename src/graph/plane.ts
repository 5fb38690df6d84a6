// Vertices as points of a plane, and edges as straight lines between them.

import type { Edge } from "./edge-set.js";

export type Point = readonly [x: number, y: number];

/**
 * Positive if a walk through the three points bears left, and 0 if they lie in line. Points such as (0.1, 0.3) are not
 * stored exactly, so a bend that is no more than their rounding counts as none.
 */
function bend(a: Point, b: Point, c: Point): number {
  const left = (b[0] - a[0]) * (c[1] - a[1]);
  const right = (b[1] - a[1]) * (c[0] - a[0]);
  return Math.abs(left - right) > 1e-11 * Math.abs(left) ? left - right : 0;
}

const headway = (a: Point, b: Point, c: Point): number => (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1]);

/** Whether a walk through the three points changes direction at the second. */
export const isTurn = (a: Point, b: Point, c: Point): boolean => bend(a, b, c) !== 0 || headway(a, b, c) < 0;

/** The angle of that turn, in degrees to one decimal. Going straight on is 0. */
export const angleAt = (a: Point, b: Point, c: Point): number =>
  Math.round((1800 / Math.PI) * Math.abs(Math.atan2(bend(a, b, c), headway(a, b, c)))) / 10;

/** Whether the lines ab and cd pass through each other. Lines that only touch or overlap do not cross. */
export const cross = (a: Point, b: Point, c: Point, d: Point): boolean =>
  bend(a, b, c) * bend(a, b, d) < 0 && bend(c, d, a) * bend(c, d, b) < 0;

/** Where the lines ab and cd cross. If ab is drawn between `from` and `to`, it gives the place in that drawing. */
export function crossingPoint(a: Point, b: Point, c: Point, d: Point, from = a, to = b): Point {
  const share = bend(c, d, a) / (bend(c, d, a) - bend(c, d, b));
  return [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
}

/** Gives a function from the index of an edge to the indices of the edges that cross it. */
export function crossingFinder(points: readonly Point[], edges: readonly Edge[]): (edge: number) => number[] {
  // Edges are filed in square cells as wide as the longest, so only those of neighbouring cells can cross.
  const extent = ([a, b]: Edge, axis: number): number => Math.abs(points[a][axis] - points[b][axis]);
  const side = edges.reduce((most, edge) => Math.max(most, extent(edge, 0), extent(edge, 1)), 0) || 1;
  const [columns, rows] = [0, 1].map((axis) =>
    edges.map(([a, b]) => Math.floor(Math.min(points[a][axis], points[b][axis]) / side)),
  );
  const cells = new Map<number, Map<number, number[]>>();
  for (const [edge, column] of columns.entries()) {
    const inColumn = cells.get(column) ?? new Map<number, number[]>();
    if (!inColumn.get(rows[edge])?.push(edge)) cells.set(column, inColumn.set(rows[edge], [edge]));
  }
  const [froms, tos] = [0, 1].map((end) => edges.map((edge) => points[edge[end]]));
  return (edge) => {
    const crossing: number[] = [];
    for (let near = 0; near < 9; near++) {
      for (const other of cells.get(columns[edge] + (near % 3) - 1)?.get(rows[edge] + Math.floor(near / 3) - 1) ?? [])
        if (cross(froms[edge], tos[edge], froms[other], tos[other])) crossing.push(other);
    }
    return crossing;
  };
}
