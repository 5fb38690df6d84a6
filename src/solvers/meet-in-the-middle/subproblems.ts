// Splits an instance of up to 64 vertices into _subproblems_: each is the paths between one pair of vertices. A cycle
// becomes a path when one vertex, the _joint_, is taken out.
//
// Of the tours that symmetry makes alike, only one is spliced, and the rest are written as its _images_. That one is
// chosen by its ends, and then by its _key_, a hash of its edges (instance/edge-keys.ts). The kernel computes the keys
// of up to eight images at once, each in a _lane_ of its own.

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

/**
 * One way to write a path down as a tour. The image is read from `offset` places after the vertex `pivot`. The kernel
 * holds a cycle twice over, end to end, so that reading can begin anywhere.
 */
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
  /** Each lane's symmetry, the identity first. A path is taken only if no lane has a lower key than the first. */
  readonly lanes: readonly Symmetry[];
  readonly images: readonly JoinImage[];
  /** A bit mask of the images to write, indexed by the mask of the lanes whose keys tie for lowest. */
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

/** `writesImages` is whether the kernel can write a path under a symmetry. If not, it can only reverse the path. */
export function outlinesOf(bitboard: BitboardInstance, request: ListRequest, writesImages: boolean): Iterable<Outline> {
  return (bitboard.instance.anchor === undefined ? paths : cycles)(bitboard, request, writesImages);
}

const kindsOf = (symmetries: readonly Symmetry[]): number[] => symmetries.map(({ kind }) => kind);

/** A symmetry of open tours acts on their ends, so only one pair of ends from each orbit needs a subproblem. */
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

/** The joint is the vertex with the fewest neighbours, whatever the anchor. Each pair of them gives a subproblem. */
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
 * Makes `imagesByTies`, so that each cycle is written exactly once. Usually just one of a cycle's images has the lowest
 * key, and all are written from that image. Where several tie, because keys collide or the cycle is itself symmetric, a
 * cycle U is written from g(U), for the first symmetry g that gives the lowest key.
 *
 * So a spliced cycle T leaves out its image U = h(T) if some tied image s(T) is reached from U by a symmetry that comes
 * before the inverse of h. Symmetries come in the group's order, unless `rankOf` gives another.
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
