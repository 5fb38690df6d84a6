// The twin of assembly/lift.ts, for a board of any size.

import { compose, conjugate } from "../../board/symmetry.js";
import { lowest } from "../../graph/bits.js";
import type { Indices } from "../../graph/types.js";
import type { Covering, Lifting } from "../lift.js";

/** `pick` chooses which of an edge's voltages to try first, as a set of one. */
export function tsLifting(covering: Covering, pick = (choices: number): number => choices & -choices): Lifting {
  const { size, length, area, voltages, images, generators, firstKind, lastKind } = covering;
  const drawing = new Int32Array(length);
  /** Three numbers for each edge with voltages left to try: its place, the frame before it, and those voltages. */
  const forks = new Int32Array(3 * (size + 1));
  const step = firstKind >= 0 && lastKind < 0 ? -1 : 1;
  const end = generators === 0 ? size : size + 1;
  let paths: Indices;
  let from = 0;
  let forksEnd = 0;

  function walk(): number {
    const path = paths;
    const start = from;
    let top = forksEnd - 3;
    let at = forks[top];
    let frame = forks[top + 1];
    let choices = forks[top + 2];
    for (let place = step < 0 ? size - 1 - at : at; ; place += step) {
      if (choices & (choices - 1)) {
        const chosen = pick(choices);
        forks[top++] = at;
        forks[top++] = frame;
        forks[top++] = choices ^ chosen;
        choices = chosen;
      }
      frame = compose(lowest(choices), frame);
      if (at === size) break;
      const vertex = path[start + at];
      drawing[place] = images[frame * area + vertex];
      if (++at === end) break;
      choices = voltages[vertex * area + path[at === size ? start : start + at]];
    }
    forksEnd = top;
    return generators === 0 || (generators >> frame) & 1 ? frame : -1;
  }

  const fixes = (kind: number, at: number): number => Number(images[kind * area + drawing[at]] === drawing[at]);

  function unfold(frame: number): void {
    let written = size;
    let shift = frame;
    if (firstKind >= 0) {
      const kind = lastKind < 0 ? firstKind : conjugate(lastKind, frame);
      for (let at = size - 1 - fixes(kind, size - 1), least = lastKind < 0 ? 0 : fixes(firstKind, 0); at >= least; at--)
        drawing[written++] = images[kind * area + drawing[at]];
      shift = compose(firstKind, kind);
    }
    for (let at = written, row = shift * area; at < length; at++) drawing[at] = images[row + drawing[at - written]];
  }

  return {
    begin(given) {
      paths = given;
      from = -size;
      forksEnd = 0;
    },
    run(drawings) {
      let count = 0;
      while (count * length < drawings.length && (forksEnd > 0 || from + size < paths.length)) {
        if (forksEnd === 0) {
          from += size;
          forks[0] = forks[1] = 0;
          forks[2] = 1;
          forksEnd = 3;
        }
        const frame = walk();
        if (frame < 0) continue;
        unfold(frame);
        drawings.set(drawing, length * count++);
      }
      return count;
    },
  };
}
