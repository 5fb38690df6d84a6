// Writes batches of tours as lines of text, many times faster than making each tour's strings.

import type { Grid } from "../board/grid.js";
import { holeNames, toGrid } from "../board/grid.js";
import { nameOf } from "../board/names.js";
import { closesLoop } from "../board/path.js";
import type { Board, Indices, Position } from "../board/types.js";
import type { Batch } from "../solvers/batch.js";

/** A name has at most 10 characters and JSON adds 3, so a piece is 4 words at most. */
const PIECE_WORDS = 4;
/** A piece, then its length in bytes. */
const SLOT = PIECE_WORDS + 1;

function writePieces(
  indices: Indices,
  from: number,
  length: number,
  slotOf: Int32Array,
  pieces: Int32Array,
  text: DataView,
  end: number,
): number {
  for (let at = from; at < from + length; at++) {
    const slot = slotOf[indices[at]];
    const bytes = pieces[slot + PIECE_WORDS];
    text.setInt32(end, pieces[slot], true);
    if (bytes > 4)
      for (let word = 1; 4 * word < bytes; word++) text.setInt32(end + 4 * word, pieces[slot + word], true);
    end = (end + bytes) | 0;
  }
  return end;
}

/** A line is a head, a piece for each square, and a tail over the last separator. Each call reuses the last one's buffer. */
function lineWriter(
  grid: Grid,
  pieceOf: (name: string) => string,
  headOf: (closed: boolean) => string,
  tailText: string,
): (batch: Batch) => Uint8Array {
  const encoder = new TextEncoder();
  const heads = [false, true].map((closed) => encoder.encode(headOf(closed)));
  const tail = encoder.encode(tailText);
  const slotOf = new Int32Array(grid.width * grid.height);
  let pieces: Int32Array | undefined;
  let text = new Uint8Array(0);
  let lineBytes = heads[0].length + tail.length;

  /** Every tour has the same squares, so the first gives them all. */
  function tabulate({ length, indices }: Batch): Int32Array {
    const table = new Int32Array(SLOT * length);
    for (let at = 0; at < length; at++) {
      slotOf[indices[at]] = SLOT * at;
      table[SLOT * at + PIECE_WORDS] = encoder.encodeInto(
        pieceOf(nameOf(grid, indices[at])),
        new Uint8Array(table.buffer, 4 * SLOT * at, 4 * PIECE_WORDS),
      ).written;
      lineBytes += table[SLOT * at + PIECE_WORDS];
    }
    return table;
  }

  return (batch) => {
    pieces ??= tabulate(batch);
    const { count, length, indices } = batch;
    if (text.length < count * lineBytes + 4 * PIECE_WORDS) text = new Uint8Array(count * lineBytes + 4 * PIECE_WORDS);
    const words = new DataView(text.buffer);
    let end = 0;
    for (let from = 0; from < count * length; from += length) {
      if (heads[0].length > 0) {
        const head = heads[Number(closesLoop(grid, indices.subarray(from, from + length)))];
        text.set(head, end);
        end += head.length;
      }
      end = writePieces(indices, from, length, slotOf, pieces, words, end) - 1;
      for (let at = 0; at < tail.length; at++) text[end++] = tail[at];
    }
    return text.subarray(0, end);
  };
}

/** A move list a line. */
export function listLines(board: Board): (batch: Batch) => Uint8Array {
  return lineWriter(
    toGrid(board),
    (name) => `${name} `,
    () => "",
    "\n",
  );
}

/** A tour's JSON a line. Pennies are holes there. */
export function jsonLines({ width, height, holes = [], pennies = [] }: Position): (batch: Batch) => Uint8Array {
  const grid = toGrid({ width, height, holes: holes.concat(pennies) });
  const board = { width: grid.width, height: grid.height, holes: holeNames(grid) };
  const headOf = (closed: boolean): string => JSON.stringify({ ...board, closed, squares: [] }).slice(0, -2);
  return lineWriter(grid, (name) => `"${name}",`, headOf, "]}\n");
}
