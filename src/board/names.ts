import { quote, refuse } from "../error.js";
import type { Named } from "./named-graph.js";
import { isName } from "./named-graph.js";
import type { Square } from "./types.js";

export interface Size {
  readonly width: number;
  readonly height: number;
  /** A named graph has no shape. Its indices are those of a board with one rank. */
  readonly named?: Named | undefined;
}

const LETTER_A = 97;
const NAME = /^[a-z]+(?:0|[1-9]\d*)$/i;

/** Files count in bijective base 26: a to z, then aa. */
export function fileName(file: number): string {
  const last = String.fromCharCode(LETTER_A + (file % 26));
  return file < 26 ? last : fileName(Math.floor(file / 26) - 1) + last;
}

export function nameOf({ width, named }: Size, index: number): Square {
  return named ? named.names[index] : fileName(index % width) + (Math.floor(index / width) + 1);
}

export function namesOf(size: Size, indices: Iterable<number>): Square[] {
  const names: Square[] = [];
  for (const index of indices) names.push(nameOf(size, index));
  return names;
}

const NAMES_A_PIECE = 8192;

/** The names of a rectangle's squares with `between` between them, in pieces, since all of them may not fit a string. */
export function* joinedNames({ width }: Size, indices: ArrayLike<number>, between: string): Generator<string> {
  const files: string[] = [];
  for (let from = 0; from < indices.length; from += NAMES_A_PIECE) {
    let piece = "";
    for (let at = from; at < Math.min(from + NAMES_A_PIECE, indices.length); at++) {
      const file = indices[at] % width;
      files[file] ??= between + fileName(file);
      piece += files[file] + ((indices[at] - file) / width + 1);
    }
    yield from === 0 ? piece.slice(between.length) : piece;
  }
}

export function isSquareName(value: unknown): value is Square {
  return typeof value === "string" && NAME.test(value);
}

/** The index of a named square, or -1 if it is off the board. `role` names the value in an error. */
export function locate({ width, height, named }: Size, square: Square, role: string): number {
  if (named) {
    if (!isName(square)) refuse("bad-square", role, "the name of a vertex", square);
    return named.indexOf.get(String(square)) ?? -1;
  }
  if (!isSquareName(square)) refuse("bad-square", role, 'a square such as "e4"', square);
  let file = 0;
  let rank = 0;
  for (let i = 0; i < square.length; i++) {
    const code = square.charCodeAt(i);
    if (code > 57) file = file * 26 + (code & 31);
    else rank = rank * 10 + (code - 48);
  }
  return file > width || rank < 1 || rank > height ? -1 : (rank - 1) * width + file - 1;
}

/** Says that a well-formed name is off the board, and what is on it. */
export function offBoard(size: Size, square: Square): string {
  if (size.named) return `${quote(square)} is not a vertex of the graph`;
  const shown = square.length > 20 ? `${square.slice(0, 20)}…` : square;
  const last = nameOf(size, size.width * size.height - 1);
  return `${shown.toLowerCase()} is off the ${size.width}x${size.height} board, which runs from a1 to ${last}`;
}

/** For messages: "the 8x8 board", or "the graph". */
export const boardName = ({ width, height, named }: Size): string =>
  named ? "the graph" : `the ${width}x${height} board`;
