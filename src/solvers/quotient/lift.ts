// Lifts a tour of a quotient to the tours of the board that it stands for: one drawing for each choice of voltages.
//
// The path is followed once, by each edge's lowest voltage. Another voltage at a fork, an edge that has several, only
// turns or reflects all that comes after it.

import type { Clue } from "../../board/clues.js";
import { newIndices } from "../../board/grid.js";
import { compose, conjugate, inverse, kindsIn, symmetryOf, TRIVIAL } from "../../board/symmetry.js";
import type { Indices } from "../../board/types.js";
import { lowest, sizeOf } from "../../graph/bits.js";
import { givensOf } from "../../problem/clues.js";
import { tourLength } from "../../problem/instance.js";
import { keepsDrawing } from "../../problem/symmetric.js";
import type { Random } from "../../runtime/random.js";
import type { Quotient } from "./quotient.js";
import { generates } from "./quotient.js";

/** A fork's numbers: the place of the vertex after it, its voltages, those not yet tried, and the one in use. */
const PLACE = 0;
const ALL = 1;
const UNTRIED = 2;
const CHOSEN = 3;
const FORK = 4;

export class Lifter {
  readonly length: number;
  private readonly quotient: Quotient;
  /** The quotient's vertices, and the size of a board's table. */
  private readonly size: number;
  private readonly area: number;
  /** At `kind * area + square`, that image. */
  private readonly images: Int32Array;
  /** The frames in which a cycle may come back to its first vertex, as a set. */
  private readonly generators: number;
  /** The places that are settled. A loop is written so as to meet the first. */
  private readonly givens: readonly Clue[];
  /** The path in hand; each vertex's frame, the symmetry that takes it to its square; and that square. */
  private readonly path: Int32Array;
  private readonly frames: Uint8Array;
  private readonly squares: Int32Array;
  private readonly forks: Int32Array;
  private forksEnd = 0;
  private hasMore = false;
  private readonly drawing: Indices;

  constructor(quotient: Quotient) {
    const { whole, orbits } = quotient;
    const { problem, anchor } = whole;
    const kinds = kindsIn(orbits.group);
    const givens = givensOf(problem);
    this.quotient = quotient;
    this.length = tourLength(whole);
    this.size = orbits.graph.vertexCount;
    this.area = orbits.area;
    this.images = new Int32Array(8 * orbits.area);
    for (const kind of kinds) this.images.set(orbits.images[kind], kind * orbits.area);
    this.generators = kinds.reduce((set, kind) => set | (+generates(kind, orbits.group) << kind), 0);
    this.givens = givens.length > 0 || anchor === undefined ? givens : [{ square: anchor, place: 0 }];
    this.path = new Int32Array(this.size + 1).fill(-1);
    this.frames = new Uint8Array(this.size + 1);
    this.squares = new Int32Array(this.size + 1);
    this.forks = new Int32Array(FORK * (this.size + 1));
    this.drawing = newIndices(problem.grid, this.length);
  }

  /** Takes the quotient's tour that begins at `paths[from]`. What it shares with the last one is not followed again. */
  begin(paths: Indices, from: number): void {
    const { path, frames, squares, forks, images, size, area } = this;
    const { voltages } = this.quotient.orbits;
    const end = this.quotient.instance.problem.closed ? size + 1 : size;
    let at = 0;
    while (at < size && path[at] === paths[from + at]) at++;
    let top = this.forksEnd;
    while (top > 0 && forks[top - FORK + PLACE] >= at) top -= FORK;
    for (; at < end; at++) {
      const vertex = paths[at < size ? from + at : from];
      const choices = at > 0 ? voltages[path[at - 1] * area + vertex] : 1;
      if (choices & (choices - 1)) {
        forks[top + PLACE] = at;
        forks[top + ALL] = choices;
        top += FORK;
      }
      path[at] = vertex;
      frames[at] = at > 0 ? compose(lowest(choices), frames[at - 1]) : 0;
      squares[at] = images[frames[at] * area + vertex];
    }
    this.forksEnd = top;
    for (let fork = 0; fork < top; fork += FORK) this.choose(fork, forks[fork + ALL]);
    this.hasMore = true;
  }

  /** Writes another of its tours from `tours[to]` on, in one direction only. False if there are no more. */
  next(tours: Indices, to: number): boolean {
    const { forks } = this;
    while (this.hasMore) {
      const isTour = this.write(tours, to) && (this.quotient.isExact || this.isKept(tours, to)) && this.turn(tours, to);
      let fork = this.forksEnd - FORK;
      for (; fork >= 0 && forks[fork + UNTRIED] === 0; fork -= FORK) this.choose(fork, forks[fork + ALL]);
      this.hasMore = fork >= 0;
      if (fork >= 0) this.choose(fork, forks[fork + UNTRIED]);
      if (isTour) return true;
    }
    return false;
  }

  /** One of a path's tours, if it has any. */
  any(path: Indices, random: Random): Indices | undefined {
    const { forks } = this;
    const tour = this.drawing.slice();
    this.begin(path, 0);
    for (let fork = 0; fork < this.forksEnd; fork += FORK) {
      const all = forks[fork + ALL];
      forks[fork + CHOSEN] = kindsIn(all)[random.below(sizeOf(all))];
      forks[fork + UNTRIED] = all ^ (1 << forks[fork + CHOSEN]);
    }
    return this.next(tour, 0) ? tour : undefined;
  }

  /** Makes a tour, in place, of a drawing that is written from any square. False if it does not meet the givens. */
  turn(tours: Indices, to: number): boolean {
    const { length, givens, drawing } = this;
    const { closed } = this.quotient.whole.problem;
    if (this.meetsGivens(tours, to)) return true;
    for (let at = 0; at < length; at++) drawing[at] = tours[to + at];
    const { square, place } = givens[0];
    const found = closed ? drawing.indexOf(square) : 0;
    for (let step = closed ? 1 : -1; step >= -1; step -= 2) {
      const start = closed ? found - step * place + 2 * length : length - 1;
      for (let at = 0; at < length; at++) tours[to + at] = drawing[(start + step * at) % length];
      if (this.meetsGivens(tours, to)) return true;
    }
    return false;
  }

  private meetsGivens(tours: Indices, to: number): boolean {
    const { givens } = this;
    for (let at = 0; at < givens.length; at++) if (tours[to + givens[at].place] !== givens[at].square) return false;
    return true;
  }

  /** Gives a fork the lowest of these voltages, and leaves the rest to be tried. */
  private choose(fork: number, choices: number): void {
    this.forks[fork + CHOSEN] = lowest(choices);
    this.forks[fork + UNTRIED] = choices & (choices - 1);
  }

  /** The symmetry that moves the squares after a fork, given the one that moves those before it. */
  private after(fork: number, before: number): number {
    const { forks, frames } = this;
    const place = forks[fork + PLACE];
    return compose(inverse(frames[place]), compose(compose(forks[fork + CHOSEN], frames[place - 1]), before));
  }

  /** Writes the drawing of the voltages in use. False if it is not a single loop. */
  private write(tours: Indices, to: number): boolean {
    const { forks, forksEnd, frames, squares, images, size, area, length } = this;
    const { first, lastKind, instance } = this.quotient;
    let moved = 0;
    for (let fork = 0; fork < forksEnd; fork += FORK) moved = this.after(fork, moved);
    const lastFrame = compose(frames[instance.problem.closed ? size : size - 1], moved);
    if (instance.problem.closed && !((this.generators >> lastFrame) & 1)) return false;

    // An open tour's pivot is its middle, so the path from there is written backwards.
    const step = first && lastKind === undefined ? -1 : 1;
    moved = 0;
    for (let fork = 0, at = 0, place = step < 0 ? to + size - 1 : to; at < size; fork += FORK) {
      const end = fork < forksEnd ? forks[fork + PLACE] : size;
      for (const row = moved * area; at < end; at++, place += step) tours[place] = images[row + squares[at]];
      if (fork < forksEnd) moved = this.after(fork, moved);
    }
    let written = size;
    let shift = lastFrame;
    if (first) {
      // The second stretch is the first run backwards, under the symmetry of the pivot between them.
      const kind = lastKind === undefined ? first.kind : conjugate(lastKind, lastFrame);
      const last = to + size - 1;
      const isFirstFixed = lastKind !== undefined && images[first.kind * area + tours[to]] === tours[to];
      const isLastFixed = images[kind * area + tours[last]] === tours[last];
      for (let at = last - Number(isLastFixed); at >= to + Number(isFirstFixed); at--)
        tours[to + written++] = images[kind * area + tours[at]];
      shift = compose(first.kind, kind);
    }
    for (let at = to + written, row = shift * area; at < to + length; at++)
      tours[at] = images[row + tours[at - written]];
    return true;
  }

  /** The quotient of a tiny board is the board itself, so its tours may lack the symmetry. */
  private isKept(tours: Indices, to: number): boolean {
    const { whole, group, orbits } = this.quotient;
    const { grid, closed } = whole.problem;
    return (
      orbits.group !== TRIVIAL ||
      kindsIn(group).every((kind) => keepsDrawing(symmetryOf(grid, kind), tours, to, this.length, closed))
    );
  }
}
