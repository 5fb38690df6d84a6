// Splits an instance of up to 64 vertices into the paths between given pairs of vertices, and says under which
// symmetries each path is to be written.

import type { VertexSet } from "../../graph/bitboard.js";
import { adjacent, members, only, rowAt, vertexAt } from "../../graph/bitboard.js";
import type { Symmetry } from "../../graph/types.js";
import { IDENTITY } from "../../graph/types.js";
import type { BitboardInstance } from "../../instance/bitboard-instance.js";
import { KEY_LANES } from "../../instance/edge-keys.js";
import type { Operation, OperationData } from "../../instance/end-pairs.js";
import { endOrbits, operationsOf, toOperationData } from "../../instance/end-pairs.js";
import { automorphisms } from "../../instance/instance.js";
import type { ListRequest } from "../lister.js";

/** A tour is written twice over, so that a cycle can be read from any place. This image begins `offset` after `pivot`. */
export interface JoinImage extends Operation {
  readonly pivot: number;
  readonly offset: number;
}

export interface Subproblem {
  readonly body: VertexSet;
  readonly first: number;
  readonly last: number;
  /** For a cycle, the vertex outside the body that joins the path's ends. */
  readonly joint?: number;
  /** A path is taken only if none of its images under these has a lower key. The identity is first. */
  readonly lanes: readonly Symmetry[];
  readonly images: readonly JoinImage[];
  /** Which images to write, by the set of lanes whose keys tie for lowest. */
  readonly imagesByTies: Uint16Array;
}

/** A subproblem as JSON: squares for vertices, and kinds for symmetries. */
export interface Outline {
  readonly first: number;
  readonly last: number;
  readonly joint?: number;
  readonly lanes: readonly number[];
  readonly images: readonly OperationData[];
}

const always = (imageCount: number): Uint16Array => new Uint16Array(2 ** KEY_LANES).fill(2 ** imageCount - 1);

export function subproblemOf(bitboard: BitboardInstance, outline: Outline): Subproblem {
  const { instance, graph, body, bodyLength, trail } = bitboard;
  const [first, last] = [vertexAt(graph, outline.first), vertexAt(graph, outline.last)];
  const group = operationsOf(
    bitboard,
    outline.lanes.map((kind) => [kind, false]),
  );
  const lanes = group.map(({ symmetry }) => symmetry);
  const operations = operationsOf(bitboard, outline.images);
  if (outline.joint === undefined) {
    const images = operations.map((each) => ({ ...each, pivot: first, offset: each.reversed ? bodyLength - 1 : 0 }));
    return { body, first, last, lanes, images, imagesByTies: always(images.length) };
  }
  const [joint, anchor] = [vertexAt(graph, outline.joint), vertexAt(graph, instance.anchor as number)];
  const images = operations.map((each) => ({
    ...each,
    pivot: graph.vertices.find((vertex) => each.mapping[vertex] === anchor) as number,
    offset: each.reversed ? bodyLength + 1 - trail.length : trail.length,
  }));
  // Images that begin at the same place are put together, so that the kernel looks for it once.
  images.sort((a, b) => a.pivot - b.pivot);
  const imagesByTies = images.length === 1 ? always(1) : shareOutImages(group, images, graph.vertices);
  return { body: graph.all ^ only(joint), first, last, joint, lanes, images, imagesByTies };
}

/** Without `writesImages`, the only operation on a path is reversal. */
export function outlinesOf(bitboard: BitboardInstance, request: ListRequest, writesImages: boolean): Iterable<Outline> {
  return (bitboard.instance.anchor === undefined ? paths : cycles)(bitboard, request, writesImages);
}

const kindsOf = (symmetries: readonly Symmetry[]): number[] => symmetries.map(({ kind }) => kind);

/** Paths are told apart by their ends, so the orbits of those deal with symmetry. */
function* paths(
  bitboard: BitboardInstance,
  { undirected, classes }: ListRequest,
  writesImages: boolean,
): Generator<Outline> {
  const { squareOf } = bitboard.graph;
  for (const orbit of endOrbits(bitboard, undirected, writesImages || classes !== undefined)) {
    const [first, images] = [squareOf[orbit.first], orbit.operations.slice(0, classes && 1).map(toOperationData)];
    for (const last of members(orbit.lasts).map((vertex) => squareOf[vertex]))
      yield { first, last, lanes: kindsOf(classes?.keepingEnds(first, last) ?? [IDENTITY]), images };
  }
}

/** Cycles are opened at the vertex with the fewest neighbours, wherever they are to be written from. */
function* cycles(
  bitboard: BitboardInstance,
  { undirected, classes }: ListRequest,
  writesImages: boolean,
): Generator<Outline> {
  const { instance, graph, required } = bitboard;
  const { squareOf } = graph;
  if (instance.graph.colouring?.excess !== 0) return;
  // The set of all cycles has every symmetry of the graph, even one that moves the anchor.
  const lanes = kindsOf(classes?.symmetries ?? automorphisms(instance, []).slice(0, writesImages ? undefined : 1));
  const directions = undirected ? [false] : [false, true];
  const images = lanes
    .slice(0, classes && 1)
    .flatMap((kind) => directions.map((reversed) => [kind, reversed] as const));
  const joint = graph.vertices.reduce((best, vertex) =>
    adjacent(graph, vertex).length < adjacent(graph, best).length ? vertex : best,
  );
  const ends = adjacent(graph, joint);
  for (const [at, first] of ends.entries()) {
    for (const last of ends.slice(at + 1)) {
      if ((rowAt(required, joint) & ~only(first) & ~only(last)) !== 0n) continue;
      yield { first: squareOf[first], last: squareOf[last], joint: squareOf[joint], lanes, images };
    }
  }
}

/**
 * Each cycle must be written exactly once, as an image of one whose key is lowest. Mostly only one of its images has
 * that key, and writes all the others. Where several tie, because keys collide or the cycle is itself symmetric,
 * the rule is that a cycle U is written from g(U), for the first symmetry g that gives a lowest key.
 *
 * So a cycle T leaves out its image U = h(T) if some tied image s(T) is reached from U by a symmetry that comes
 * before the inverse of h. They come in the group's order, unless `rankOf` gives another.
 */
export function shareOutImages(
  group: readonly Operation[],
  images: readonly JoinImage[],
  vertices: readonly number[],
  rankOf = (place: number): number => place,
): Uint16Array {
  /** The rank of the symmetry that takes h(T) to s(T). */
  const rankBetween = (h: Uint8Array, s: Uint8Array): number =>
    rankOf(group.findIndex(({ mapping }) => vertices.every((vertex) => mapping[h[vertex]] === s[vertex])));
  const blockers = images.map(({ mapping: h }) => {
    const inverse = rankBetween(h, group[0].mapping);
    return group.reduce((set, { mapping: s }, lane) => (rankBetween(h, s) < inverse ? set | (1 << lane) : set), 0);
  });
  return new Uint16Array(2 ** KEY_LANES).map((_, ties) =>
    blockers.reduce((mask, blocking, image) => (ties & blocking ? mask : mask | (1 << image)), 0),
  );
}
