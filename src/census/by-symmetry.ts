// Which turns and reflections of the board take a tour's drawing to itself.

import type { Grid } from "../board/grid.js";
import { squareCount, squaresOf } from "../board/grid.js";
import { isMove } from "../board/moves.js";
import type { Group, Symmetry } from "../board/symmetry.js";
import { kindsIn, symmetriesOf } from "../board/symmetry.js";
import type { Indices } from "../board/types.js";
import type { Instance } from "../problem/instance.js";
import { keepsDrawing } from "../problem/symmetric.js";
import type { Classifier } from "./classifier.js";
import { byNumber } from "./classifier.js";

/** A tour's key is the sum of these over its symmetries. Two mirrors, or a quarter turn, bring a half turn. */
const KINDS = { mirror: 1, diagonal: 4, half: 16, quarter: 32 };
const NAMES = new Map([
  [0, "none"],
  [KINDS.mirror, "mirror"],
  [KINDS.diagonal, "diagonal"],
  [KINDS.half, "half-turn"],
  [KINDS.half + 2 * KINDS.mirror, "both mirrors"],
  [KINDS.half + 2 * KINDS.diagonal, "both diagonals"],
  [KINDS.half + 2 * KINDS.quarter, "quarter-turn"],
]);

/** By a symmetry's `kind`. */
const BY_KIND = [
  0,
  KINDS.mirror,
  KINDS.mirror,
  KINDS.half,
  KINDS.diagonal,
  KINDS.quarter,
  KINDS.quarter,
  KINDS.diagonal,
];

const nameOfKey = (key: number): string => NAMES.get(key) ?? "full";

/** What a drawing is called whose symmetries are just this group. */
export const symmetryClassOf = (group: Group): string =>
  nameOfKey(kindsIn(group).reduce((key, kind) => key + BY_KIND[kind], 0));

/** The symmetries of one tour's drawing. That of one square is a point, whatever the board. */
export function groupOfDrawing(grid: Grid, tour: Indices, closed: boolean): Group {
  const kept = symmetriesOf(grid).filter((image) => keepsDrawing(image, tour, 0, tour.length, closed));
  return tour.length === 1 ? 0b11111111 : kept.reduce((group, { kind }) => group | (1 << kind), 0);
}

/** A census asks that of very many tours, so it tries only the places where each symmetry could put the first square. */
interface Candidate {
  readonly kind: number;
  readonly images: Uint32Array;
  /** Whether every square lies on its mirror. */
  readonly isIdle: boolean;
  /** Whether it could run a loop backwards. That keeps two places on the loop: squares, or the middles of moves. */
  readonly mayReverse: boolean;
}

function toCandidate(grid: Grid, symmetry: Symmetry): Candidate {
  const squares = squaresOf(grid);
  const fixed = squares.filter((square) => symmetry(square) === square).length;
  const swapsMove = (square: number): boolean => isMove(grid, square, symmetry(square));
  const kind = BY_KIND[symmetry.kind];
  return {
    kind,
    isIdle: fixed === squares.length,
    images: new Uint32Array(grid.width * grid.height).map((_, square) => symmetry(square)),
    mayReverse: kind !== KINDS.quarter && (fixed === 2 || squares.some(swapsMove)),
  };
}

/** Whether the tour's image is the tour itself, read from the place `start`, `step` places at a time. */
function readsAs(
  images: Uint32Array,
  tours: Indices,
  from: number,
  length: number,
  start: number,
  step: number,
): boolean {
  for (let at = 0, place = start; at < length; at++, place = (place + step) % length) {
    if (images[tours[from + at]] !== tours[from + place]) return false;
  }
  return true;
}

function keepsLoop({ kind, images, mayReverse }: Candidate, tours: Indices, from: number, length: number): boolean {
  if (mayReverse && readsAs(images, tours, from, length, tours.indexOf(images[tours[from]], from) - from, length - 1)) {
    return true;
  }
  // Run forwards, a loop can only be shifted by a half or, for a quarter turn, by a quarter either way.
  if (kind !== KINDS.quarter) return readsAs(images, tours, from, length, length >> 1, 1);
  const shift = length >> 2;
  return readsAs(images, tours, from, length, shift, 1) || readsAs(images, tours, from, length, length - shift, 1);
}

/** The move that closes a tour is part of its drawing only if the problem asks for closed tours. */
export function bySymmetry({ problem: { grid, closed } }: Instance): Classifier {
  const candidates = symmetriesOf(grid)
    .slice(1)
    .map((symmetry) => toCandidate(grid, symmetry));
  // A tour of one square is a point.
  if (squareCount(grid) === 1)
    return byNumber(
      () => 0,
      () => "full",
    );
  const classifier = byNumber(({ indices, length }, from) => {
    let key = 0;
    for (let at = 0; at < candidates.length; at++) {
      const candidate = candidates[at];
      // Unless no square moves, an open tour can only be taken to itself backwards.
      const keeps = closed
        ? keepsLoop(candidate, indices, from, length)
        : readsAs(candidate.images, indices, from, length, length - 1, length - 1);
      if (keeps || candidate.isIdle) key += candidate.kind;
    }
    return key;
  }, nameOfKey);
  return { ...classifier, isInvariant: true };
}
