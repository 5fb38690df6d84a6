// Lifts a tour of a quotient to the tours of the board that it stands for: one drawing for each choice of voltages.

import type { Clue } from "../../board/clues.js";
import { newIndices } from "../../board/grid.js";
import { compose, conjugate, kindsIn, symmetryOf, TRIVIAL } from "../../board/symmetry.js";
import type { Indices } from "../../board/types.js";
import { lowest } from "../../graph/bits.js";
import { givensOf } from "../../problem/clues.js";
import { tourLength } from "../../problem/instance.js";
import { keepsDrawing } from "../../problem/symmetric.js";
import type { Random } from "../../runtime/random.js";
import type { Quotient } from "./quotient.js";
import { generates } from "./quotient.js";

/** At `voltages * 8 + frame`, the frame after the lowest of those voltages. A frame takes an orbit to its square. */
let frameTable: Uint8Array | undefined;

const oneOf = (set: number, random: Random): number => 1 << kindsIn(set)[random.below(kindsIn(set).length)];

export class Lifter {
  readonly length: number;
  private readonly quotient: Quotient;
  /** The vertices of the quotient. */
  private readonly size: number;
  private readonly frames: Uint8Array;
  /** At `kind * area + square`, that image. */
  private readonly images: Int32Array;
  /** The frames in which a cycle may come back to its first vertex, as a set. */
  private readonly generators: number;
  /** The places that are settled. A loop is written so as to meet the first. */
  private readonly givens: readonly Clue[];
  private readonly drawing: Indices;
  /** Three numbers for each edge with voltages left to try: its place, the frame before it, and those voltages. */
  private readonly forks: Int32Array;
  private forksEnd = 0;
  private path: Indices;
  private from = 0;

  constructor(quotient: Quotient) {
    const { whole, orbits } = quotient;
    const { problem, anchor } = whole;
    this.quotient = quotient;
    this.length = tourLength(whole);
    this.size = orbits.graph.vertexCount;
    frameTable ??= new Uint8Array(2048).map((_, at) => compose(lowest(at >> 3), at & 7));
    this.frames = frameTable;
    this.images = new Int32Array(8 * orbits.area);
    for (const kind of kindsIn(orbits.group)) this.images.set(orbits.images[kind], kind * orbits.area);
    this.generators = kindsIn(orbits.group).reduce((set, kind) => set | (+generates(kind, orbits.group) << kind), 0);
    const givens = givensOf(problem);
    this.givens = givens.length > 0 || anchor === undefined ? givens : [{ square: anchor, place: 0 }];
    this.forks = new Int32Array(3 * (this.size + 1));
    this.path = this.drawing = newIndices(problem.grid, this.length);
  }

  /** Takes the quotient's tour that begins at `paths[from]`. It must not change until its lifts are done with. */
  begin(paths: Indices, from = 0): this {
    this.path = paths;
    this.from = from;
    // The walk starts as if from a fork before the first vertex, whose one voltage is the identity.
    this.forks[0] = this.forks[1] = 0;
    this.forks[2] = 1;
    this.forksEnd = 3;
    return this;
  }

  /** Writes another of its tours from `tours[to]` on, in one direction only. False if there are no more. */
  next(tours: Indices, to: number, random?: Random): boolean {
    const { quotient, drawing } = this;
    while (this.forksEnd > 0) {
      const frame = this.walk(random);
      if (frame < 0) continue;
      this.unfold(frame);
      if ((quotient.isExact || this.isKept()) && this.place(drawing, tours, to)) return true;
    }
    return false;
  }

  /** The first of a path's tours, if it has any. */
  first(path: Indices, random?: Random): Indices | undefined {
    const tour = this.drawing.slice();
    return this.begin(path).next(tour, 0, random) ? tour : undefined;
  }

  /** Writes a drawing, given from any square and in either direction, as a tour. False if it does not meet the givens. */
  place(drawing: Indices, tours: Indices, to: number): boolean {
    const { length, givens } = this;
    const { closed } = this.quotient.whole.problem;
    const pivot = closed && drawing[0] !== givens[0].square ? drawing.indexOf(givens[0].square) : 0;
    const shift = closed ? givens[0].place : 0;
    const start = (pivot - shift + length) % length;
    let isForwards = true;
    for (let at = 0; at < givens.length; at++)
      isForwards &&= drawing[(start + givens[at].place) % length] === givens[at].square;
    if (isForwards && start === 0) tours.set(drawing, to);
    else if (isForwards) for (let at = 0; at < length; at++) tours[to + at] = drawing[(start + at) % length];
    else {
      const last = closed ? pivot + shift + length : length - 1;
      for (let at = 0; at < length; at++) tours[to + at] = drawing[(last - at) % length];
    }
    return isForwards || givens.every(({ square, place }) => tours[to + place] === square);
  }

  /** Goes on from the latest fork to the path's end. Gives the frame there, or -1 if the lift is not a single loop. */
  private walk(random: Random | undefined): number {
    const { forks, frames, images, drawing, path, from, size } = this;
    const { orbits, instance, first, lastKind } = this.quotient;
    const { area, voltages } = orbits;
    const end = instance.problem.closed ? size + 1 : size;
    // An open tour's pivot is its middle, so the path from there is written backwards.
    const step = first && lastKind === undefined ? -1 : 1;
    let top = this.forksEnd - 3;
    let at = forks[top];
    let frame = forks[top + 1];
    let choices = forks[top + 2];
    for (let place = step < 0 ? size - 1 - at : at; ; place += step) {
      if (choices & (choices - 1)) {
        const chosen = random ? oneOf(choices, random) : choices & -choices;
        forks[top++] = at;
        forks[top++] = frame;
        forks[top++] = choices ^ chosen;
        choices = chosen;
      }
      frame = frames[choices * 8 + frame];
      if (at === size) break;
      const vertex = path[from + at];
      drawing[place] = images[frame * area + vertex];
      if (++at === end) break;
      choices = voltages[vertex * area + path[at === size ? from : from + at]];
    }
    this.forksEnd = top;
    return end === size || (this.generators >> frame) & 1 ? frame : -1;
  }

  /** Completes the drawing from its first stretch, whose last frame this is. */
  private unfold(frame: number): void {
    const { images, drawing, size, length } = this;
    const { orbits, first, lastKind } = this.quotient;
    const { area } = orbits;
    let written = size;
    let shift = frame;
    if (first) {
      // The second stretch is the first run backwards, under the symmetry of the pivot between them.
      const kind = lastKind === undefined ? first.kind : conjugate(lastKind, frame);
      const last = lastKind === undefined ? 0 : this.fixes(first.kind, 0);
      for (let at = size - 1 - this.fixes(kind, size - 1); at >= last; at--)
        drawing[written++] = images[kind * area + drawing[at]];
      shift = compose(first.kind, kind);
    }
    for (let at = written, row = shift * area; at < length; at++) drawing[at] = images[row + drawing[at - written]];
  }

  /** 1 if a symmetry leaves the drawing's square at this place where it is, and otherwise 0. */
  private fixes(kind: number, at: number): number {
    return Number(this.images[kind * this.quotient.orbits.area + this.drawing[at]] === this.drawing[at]);
  }

  /** The quotient of a tiny board is the board itself, so its tours may lack the symmetry. */
  private isKept(): boolean {
    const { whole, group, orbits } = this.quotient;
    const { grid, closed } = whole.problem;
    return (
      orbits.group !== TRIVIAL ||
      kindsIn(group).every((kind) => keepsDrawing(symmetryOf(grid, kind), this.drawing, 0, this.length, closed))
    );
  }
}
