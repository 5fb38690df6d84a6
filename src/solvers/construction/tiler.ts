// Solves each kind of block once, and writes a piece's tour by copying its blocks' paths.
//
// A strip is spliced into one move of the neighbouring block's path: the knight leaves from the move's first square,
// covers the strip, and comes back to the move's second square. Every strip's area is known, so each block's path is
// written straight to its place in the tour.

import { BoardGraph } from "../../board/board-graph.js";
import { halfOf } from "../../board/knight.js";
import { movesFrom } from "../../board/moves.js";
import { NO_EDGES } from "../../graph/edge-set.js";
import type { Indices } from "../../graph/types.js";
import type { Demands } from "../../instance/demands.js";
import { UNCONSTRAINED } from "../../instance/demands.js";
import type { Instance } from "../../instance/instance.js";
import { compile } from "../../instance/instance.js";
import { Budget } from "../../runtime/budget.js";
import type { Finding } from "../solver.js";
import { isTour } from "../solver.js";
import { movedTo } from "./blocks.js";
import type { Box, Decomposition, Piece, Strip } from "./decomposition.js";
import { areaOf } from "./decomposition.js";

/** A block that takes more slices of search than this is given up for another. */
const BLOCK_SLICES = 400;

/**
 * A block's path, and where its strips are spliced in. Squares are counted from the block's corner, so that the tile
 * can be copied to any block of the same kind.
 */
export interface Tile {
  readonly path: Int32Array;
  /** One for each strip, in the order of the path. */
  readonly splices: readonly Splice[];
}

interface Splice {
  /** The strip's index in `stripsOf`, and how many squares of the block's path come before the detour. */
  readonly strip: number;
  readonly after: number;
  /** The ends of the strip's path, counted from the corner of the strip's own block. */
  readonly first: number;
  readonly last: number;
  /** The tiles for the strip's own block, by its `surroundings`. */
  readonly tiles: Map<number, Tile | undefined>;
}

/** A code for the thickness of the next block on each of a block's four sides. */
function surroundings(block: Box, strips: readonly Strip[]): number {
  let code = 0;
  for (const { block: next } of strips) {
    if (next.left === block.left) code |= next.bottom < block.bottom ? next.height >> 1 : next.height << 3;
    else code |= next.left < block.left ? next.width << 7 : next.width << 11;
  }
  return code;
}

export class Tiler {
  readonly decomposition: Decomposition;
  private readonly search: (instance: Instance, budget: Budget) => Finding;
  private readonly paths = new Map<string, Int32Array | undefined>();
  private readonly tiles = new Map<string, Tile | undefined>();

  constructor(decomposition: Decomposition, search: Tiler["search"]) {
    this.decomposition = decomposition;
    this.search = search;
  }

  /** A path over a block that meets `demands`, which name squares of the whole board. The default budget is small. */
  solve(block: Box, demands: Demands, budget = new Budget().limitedTo(BLOCK_SLICES)): Int32Array | undefined {
    const { width, height } = block;
    const { board } = this.decomposition;
    const corner = this.decomposition.cornerOf(block);
    const inside = (square: number): number =>
      Math.floor((square - corner) / board.width) * width + ((square - corner) % board.width);
    const found = this.search(compile(movedTo({ width, height }, inside, demands)), budget);
    if (!isTour(found)) return undefined;
    const path = new Int32Array(found);
    for (let at = 0; at < path.length; at++) path[at] += Math.floor(path[at] / width) * (board.width - width);
    return path;
  }

  /** Finds for each strip a move of the path to splice it into. Opening moves and required moves are not used. */
  splice(piece: Piece, block: Box, path: Int32Array, demands?: Demands): Tile | undefined {
    const splices: Splice[] = [];
    const corner = this.decomposition.cornerOf(block);
    for (const [place, strip] of this.decomposition.stripsOf(piece, block).entries()) {
      let splice: Splice | undefined;
      for (let after = Math.max(1, demands?.opening.length ?? 0); !splice && after < path.length; after++) {
        const [from, to] = [corner + path[after - 1], corner + path[after]];
        if (splices.some((other) => other.after === after) || demands?.demanded.has(from, to)) continue;
        const ends = this.endsIn(strip, from, to);
        splice = ends && { strip: place, after, ...ends, tiles: new Map() };
      }
      if (!splice) return undefined;
      splices.push(splice);
    }
    return { path, splices: splices.sort((a, b) => a.after - b.after) };
  }

  /** The tile for a block of a piece, with a path from `first` to `last`. */
  tileOf(piece: Piece, block: Box, first: number, last: number): Tile | undefined {
    const key = `${this.keyOf(block, piece.half, first, last)} ${surroundings(block, this.decomposition.stripsOf(piece, block))}`;
    if (!this.tiles.has(key)) {
      const path = this.pathOf(block, piece.half, first, last);
      this.tiles.set(key, path && this.splice(piece, block, path));
    }
    return this.tiles.get(key);
  }

  /** Writes a whole piece from `at` on. False if some block of it has no tile. */
  write(piece: Piece, block: Box, tile: Tile, tour: Indices, at: number): boolean {
    const { decomposition } = this;
    let strips = decomposition.stripsOf(piece, block);
    // The largest strip is the next turn of this loop, so the recursion on the others is shallow.
    for (;;) {
      const { path, splices } = tile;
      const corner = decomposition.cornerOf(block);
      let largest: { strip: Strip; splice: Splice; at: number } | undefined;
      let from = 0;
      for (const splice of splices) {
        for (; from < splice.after; from++) tour[at++] = corner + path[from];
        let smaller: typeof largest = { strip: strips[splice.strip], splice, at };
        at += areaOf(smaller.strip);
        if (!largest || areaOf(smaller.strip) > areaOf(largest.strip)) [largest, smaller] = [smaller, largest];
        if (!smaller) continue;
        const own = this.tileAt(
          smaller.splice,
          smaller.strip,
          decomposition.stripsOf(smaller.strip, smaller.strip.block),
        );
        if (!own || !this.write(smaller.strip, smaller.strip.block, own, tour, smaller.at)) return false;
      }
      for (; from < path.length; from++) tour[at++] = corner + path[from];
      if (!largest) return true;
      block = largest.strip.block;
      strips = decomposition.stripsOf(largest.strip, block);
      at = largest.at;
      const next = this.tileAt(largest.splice, largest.strip, strips);
      if (!next) return false;
      tile = next;
    }
  }

  /** A key that is equal for boxes of the same size and half that have `first` and `last` in the same places. */
  keyOf(box: Box, half: number | undefined, first: number, last: number): string {
    const corner = this.decomposition.cornerOf(box);
    const ownHalf = half === undefined ? "" : half ^ halfOf(this.decomposition.board, corner);
    return `${box.width} ${box.height} ${ownHalf} ${first - corner} ${last - corner}`;
  }

  /** The squares of a piece that are a leap from `square`. */
  leapsInto(box: Box, half: number | undefined, square: number): number[] {
    const { board } = this.decomposition;
    return movesFrom(board, square).filter(
      (to) => this.decomposition.holds(box, to) && (half === undefined || half === halfOf(board, to)),
    );
  }

  private tileAt({ first, last, tiles }: Splice, strip: Strip, strips: readonly Strip[]): Tile | undefined {
    const code = surroundings(strip.block, strips);
    const known = tiles.get(code);
    if (known) return known;
    const corner = this.decomposition.cornerOf(strip.block);
    tiles.set(code, this.tileOf(strip, strip.block, corner + first, corner + last));
    return tiles.get(code);
  }

  /** The ends of a path over a strip's block that begins a leap from `from` and finishes a leap from `to`. */
  private endsIn({ block, half }: Strip, from: number, to: number): { first: number; last: number } | undefined {
    const corner = this.decomposition.cornerOf(block);
    for (const first of this.leapsInto(block, half, from)) {
      for (const last of this.leapsInto(block, half, to)) {
        if (this.pathOf(block, half, first, last)) return { first: first - corner, last: last - corner };
      }
    }
    return undefined;
  }

  private pathOf(block: Box, half: number | undefined, first: number, last: number): Int32Array | undefined {
    const key = this.keyOf(block, half, first, last);
    if (!this.paths.has(key)) {
      const { board } = this.decomposition;
      const holes = new Set(
        half === undefined ? [] : this.decomposition.squaresIn(block).filter((at) => halfOf(board, at) !== half),
      );
      this.paths.set(
        key,
        this.solve(block, {
          ...UNCONSTRAINED,
          whole: new BoardGraph({ ...board, holes }, NO_EDGES),
          opening: [first],
          end: last,
        }),
      );
    }
    return this.paths.get(key);
  }
}
