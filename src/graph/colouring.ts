import type { Grid } from "../board/grid.js";
import { COLOUR_NAMES, colourOf, isFlat, neighbours } from "../board/moves.js";
import { nameOf } from "../board/names.js";

/** A colouring that is not the board's own is sought on at most this many squares. */
const MOST_COLOURED = 10_000_000;

/** Colours 0 and 1, such that every edge joins one of each. */
export class Colouring {
  /** How many more vertices have colour 0 than colour 1. */
  readonly excess: number;
  /** Whether they are the board's own dark and light. Otherwise they go by the distance from the first square. */
  readonly isChequered: boolean;
  /** Whether it was seen on the way that the graph is in several parts. The colours then mean nothing to a person. */
  readonly isDisconnected: boolean;
  private readonly grid: Grid;
  private readonly colours: Int8Array | undefined;

  constructor(grid: Grid, colours?: Int8Array, parts = 1) {
    this.grid = grid;
    this.colours = colours;
    this.isChequered = colours === undefined;
    this.isDisconnected = parts > 1;
    this.excess = colours ? colours.reduce((sum, sign) => sum + sign, 0) : (grid.width * grid.height) & 1;
    if (!colours) for (const hole of grid.holes) this.excess -= this.signOf(hole);
  }

  of(vertex: number): number {
    return this.colours ? (1 - this.colours[vertex]) >> 1 : colourOf(this.grid, vertex);
  }

  /** What a vertex adds to an excess. */
  signOf(vertex: number): number {
    return 1 - 2 * this.of(vertex);
  }

  nameOf(colour: number): string {
    return (this.isChequered ? COLOUR_NAMES : ["even", "odd"])[colour];
  }

  /** To follow a message that speaks of colours. */
  footnote(): string {
    const first = this.colours?.indexOf(1);
    return first === undefined
      ? ""
      : ` (a square's colour is even or odd by its number of moves from ${nameOf(this.grid, first)})`;
  }
}

/** Undefined if the graph has an odd cycle, or is too large to tell. */
export function colouringOf(grid: Grid): Colouring | undefined {
  if (grid.leaper.changesColour && isFlat(grid)) return new Colouring(grid);
  const area = grid.width * grid.height;
  if (area > MOST_COLOURED) return undefined;
  // Each square's sign: 1 or -1, and 0 for a hole or one not yet reached.
  const signs = new Int8Array(area);
  let [parts, isChequered] = [0, true];
  for (let root = 0; root < area; root++) {
    if (signs[root] !== 0 || grid.holes.has(root)) continue;
    parts++;
    signs[root] = 1;
    for (const stack = [root]; stack.length > 0; ) {
      const square = stack.pop() as number;
      for (const next of neighbours(grid, square)) {
        if (signs[next] === signs[square]) return undefined;
        if (signs[next] === 0) stack.push(next);
        signs[next] = -signs[square];
        isChequered &&= colourOf(grid, next) !== colourOf(grid, square);
      }
    }
  }
  return new Colouring(grid, isChequered ? undefined : signs, parts);
}
