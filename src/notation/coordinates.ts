// Squares as a text gives them, before the board is settled: a file and a rank each, from 1, on the board or not.
import type { Size } from "../board/names.js";
import { fileName } from "../board/names.js";
import type { Square } from "../board/types.js";

export interface Coordinates {
  readonly files: Uint32Array;
  readonly ranks: Uint32Array;
}

export const newCoordinates = (count: number): Coordinates => ({
  files: new Uint32Array(count),
  ranks: new Uint32Array(count),
});

export const firstSquares = ({ files, ranks }: Coordinates, count: number): Coordinates => ({
  files: files.subarray(0, count),
  ranks: ranks.subarray(0, count),
});

export const nameAt = ({ files, ranks }: Coordinates, at: number): Square => fileName(files[at] - 1) + ranks[at];

export const namesIn = (squares: Coordinates): Square[] => Array.from(squares.files, (_, at) => nameAt(squares, at));

/** The indices, as far as the first square that is off the board. */
export function indicesIn({ files, ranks }: Coordinates, { width, height }: Size): Uint32Array {
  const indices = new Uint32Array(files.length);
  let at = 0;
  for (; at < files.length && files[at] <= width && ranks[at] >= 1 && ranks[at] <= height; at++) {
    indices[at] = (ranks[at] - 1) * width + files[at] - 1;
  }
  return indices.subarray(0, at);
}

export function areSame(one: Coordinates, other: Coordinates): boolean {
  const { length } = one.files;
  let at = 0;
  while (at < length && one.files[at] === other.files[at] && one.ranks[at] === other.ranks[at]) at++;
  return at === length && other.files.length === length;
}
