// How a board is cut up: a block round the squares that matter, and strips of even thickness on its four sides.
import type { Grid } from "../../board/grid.js";
import type { Size } from "../../board/names.js";

export interface Box extends Size {
  readonly left: number;
  readonly bottom: number;
}

/** A part of the board to cover: a whole box, or on a board 4 across perhaps just one `half` of it (see `halfOf`). */
export interface Piece extends Box {
  readonly half: number | undefined;
}

/** A piece, with the block by which the knight enters it. If the piece is one half, so is the block. */
export interface Strip extends Piece {
  readonly block: Box;
}

export const areaOf = ({ width, height, half }: Piece): number => (width * height) / (half === undefined ? 1 : 2);

export class Decomposition {
  readonly board: Grid;
  /** The thickness of the thinnest block that has a tour of every kind that the board has. */
  private readonly least: number;
  /** The thickness of the thickest block that fits a bitboard. */
  private readonly usual: number;
  private readonly isHalved: boolean;

  constructor(board: Grid) {
    const side = Math.min(board.width, board.height);
    this.board = board;
    this.least = side === 3 ? 10 : 6;
    this.usual = side < 6 ? 2 * Math.floor(32 / side) : 8;
    this.isHalved = side === 4;
  }

  cornerOf({ left, bottom }: Box): number {
    return bottom * this.board.width + left;
  }

  holds({ left, bottom, width, height }: Box, square: number): boolean {
    const file = (square % this.board.width) - left;
    const rank = Math.floor(square / this.board.width) - bottom;
    return file >= 0 && file < width && rank >= 0 && rank < height;
  }

  /** Those of a box's squares that are on the board. */
  squaresIn({ left, bottom, width, height }: Box): number[] {
    const { board } = this;
    const squares: number[] = [];
    for (let rank = Math.max(0, bottom); rank < Math.min(board.height, bottom + height); rank++) {
      for (let file = Math.max(0, left); file < Math.min(board.width, left + width); file++) {
        squares.push(rank * board.width + file);
      }
    }
    return squares;
  }

  /** The least box that holds these squares. */
  spanOf(squares: Iterable<number>): Box {
    let [left, bottom, right, top] = [Infinity, Infinity, 0, 0];
    for (const square of squares) {
      const [file, rank] = [square % this.board.width, Math.floor(square / this.board.width)];
      [left, right] = [Math.min(left, file), Math.max(right, file)];
      [bottom, top] = [Math.min(bottom, rank), Math.max(top, rank)];
    }
    return { left, bottom, width: right + 1 - left, height: top + 1 - bottom };
  }

  /** A small block of the piece that holds `span` with a margin, and leaves strips that can be covered. */
  blockRound(piece: Box, span: Box, margin: number): Box {
    const [left, width] = this.stretchRound(span.left - piece.left, span.width, piece.width, margin);
    const [bottom, height] = this.stretchRound(span.bottom - piece.bottom, span.height, piece.height, margin);
    return { left: piece.left + left, bottom: piece.bottom + bottom, width, height };
  }

  /** The rest of a piece: below and above the block for the piece's whole width, then to its left and right. */
  stripsOf(piece: Piece, block: Box): Strip[] {
    const { left, bottom, width, height } = block;
    const [right, top] = [left + width, bottom + height];
    const below = bottom - piece.bottom;
    const above = piece.bottom + piece.height - top;
    const before = left - piece.left;
    const after = piece.left + piece.width - right;
    const strips: Strip[] = [];
    const add = (left: number, bottom: number, width: number, height: number, block: Box): void => {
      if (!this.isHalved || piece.half !== undefined)
        strips.push({ left, bottom, width, height, half: piece.half, block });
      else for (const half of [0, 1]) strips.push({ left, bottom, width, height, half, block });
    };
    if (below > 0) {
      const next = this.nextOf(below);
      add(piece.left, piece.bottom, piece.width, below, { left, bottom: bottom - next, width, height: next });
    }
    if (above > 0) add(piece.left, top, piece.width, above, { left, bottom: top, width, height: this.nextOf(above) });
    if (before > 0) {
      const next = this.nextOf(before);
      add(piece.left, bottom, before, height, { left: left - next, bottom, width: next, height });
    }
    if (after > 0) add(right, bottom, after, height, { left: right, bottom, width: this.nextOf(after), height });
    return strips;
  }

  /**
   * Two pieces, one for each of two squares that are far apart, and a box in which to cross from one to the other.
   * A tour of a board 4 across covers one half and then the other, so that is how it splits first.
   */
  split(piece: Piece, first: number, last: number, margin: number): { parts: Piece[]; crossing: Box } | undefined {
    const span = this.spanOf([first, last]);
    const x = this.cutWithin(span.left - piece.left, span.width, piece.width, margin);
    const y = this.cutWithin(span.bottom - piece.bottom, span.height, piece.height, margin);
    if (x === undefined && y === undefined) return undefined;
    const { left, bottom, width, height, half } = piece;
    const file = x === undefined ? span.left + (span.width >> 1) : left + x;
    const rank = y === undefined ? span.bottom + (span.height >> 1) : bottom + y;
    const crossing = { left: file - 4, bottom: rank - 4, width: 8, height: 8 };
    if (this.isHalved && half === undefined) {
      return { parts: [0, 1].map((half) => ({ left, bottom, width, height, half })), crossing };
    }
    const parts =
      y === undefined || (x !== undefined && span.width > span.height)
        ? [
            { left, bottom, width: file - left, height, half },
            { left: file, bottom, width: left + width - file, height, half },
          ]
        : [
            { left, bottom, width, height: rank - bottom, half },
            { left, bottom: rank, width, height: bottom + height - rank, half },
          ];
    return { parts, crossing };
  }

  /** The thickness of a strip's first block, chosen to leave either nothing or enough for another block. */
  private nextOf(thickness: number): number {
    const { least, usual } = this;
    if (thickness >= usual + least) return usual;
    return thickness > usual && thickness >= 2 * least ? thickness - least : thickness;
  }

  private stretchRound(from: number, length: number, whole: number, margin: number): [from: number, length: number] {
    const { least } = this;
    const stripOf = (room: number): number => (room < least ? 0 : room & ~1);
    let [before, after] = [stripOf(from - margin), stripOf(whole - from - length - margin)];
    while (whole - before - after < least && before + after > 0) {
      if (before > after) before = stripOf(before - 2);
      else after = stripOf(after - 2);
    }
    return [before, whole - before - after];
  }

  /**
   * Where to cut a piece along one axis, near the middle of a stretch. Both parts must be thick enough for a block, and
   * one must have even thickness.
   */
  private cutWithin(from: number, length: number, whole: number, margin: number): number | undefined {
    const lowest = Math.max(this.least, from + 1 + margin);
    const highest = Math.min(whole - this.least, from + length - 1 - margin);
    const middle = Math.max(lowest, Math.min(highest, from + (length >> 1)));
    return [middle, middle - 1, middle + 1].find(
      (cut) => cut >= lowest && cut <= highest && (cut % 2 === 0 || whole % 2 === 1),
    );
  }
}
