// Writes batches of tours as bytes, many times faster than making each tour's strings.

import type { Grid } from "../board/grid.js";
import { boardOf, newIndices, squareCount, squaresOf } from "../board/grid.js";
import { isBlocked, isMove } from "../board/moves.js";
import { nameOf } from "../board/names.js";
import { shortestLoop } from "../board/path.js";
import { newLines } from "../engine/index.js";
import type { Lines } from "../engine/lines.js";
import { SLOT_BYTES } from "../engine/lines.js";
import { KnightwiseError, quote } from "../error.js";
import type { Indices } from "../graph/types.js";
import type { Options } from "../input/options.js";
import type { Batch } from "../solvers/batch.js";
import { partOf } from "../solvers/batch.js";
import { quoterOf } from "./vertices.js";

export interface Encoder {
  /** What comes before the tours. Only a format that `needsCount` is told how many there will be. */
  head(count: number): Uint8Array;
  /** Valid until the next call, and until the batch's iterator moves. */
  encode(batch: Batch): Uint8Array;
  /** No tour takes more. Each takes just this many, or else ends in a newline. */
  readonly tourBytes: number;
}

export interface BulkFormat {
  readonly isText: boolean;
  readonly needsCount?: boolean;
  /** If a line can take more columns: how many of its last bytes they go before, and the text before each value. */
  readonly columns?: { readonly before: number; labelOf(name: string): string };
  encoderFor(grid: Grid, options: Options): Encoder;
}

const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text);

/** The text must be ASCII. */
function fillSlot(slots: Uint8Array, slot: number, text: string): void {
  for (let at = 0; at < text.length; at++) slots[SLOT_BYTES * slot + at] = text.charCodeAt(at);
  slots[SLOT_BYTES * slot + SLOT_BYTES - 1] = text.length;
}

interface Layout {
  readonly header?: string;
  /** For an open tour and for a closed one, or one for both. */
  readonly heads?: readonly string[];
  /** A square's name, and one character that parts it from the next. */
  pieceOf(name: string): string;
  readonly tail?: string;
}

interface LineWriter {
  readonly write: Lines;
  readonly lineBytes: number;
}

/** A square of a rectangle has a name of at most 10 characters, so its piece fits a slot. */
function slotWriter(
  grid: Grid,
  options: Options,
  { heads = [""], pieceOf, tail: tailText = "\n" }: Layout,
): LineWriter {
  const pieces = new Uint8Array(SLOT_BYTES * grid.width * grid.height);
  const tail = new Uint8Array(SLOT_BYTES);
  fillSlot(tail, 0, tailText);
  let lineBytes = bytesOf(heads[0]).length + tailText.length;
  let longest = 0;
  for (const square of squaresOf(grid)) {
    const piece = pieceOf(nameOf(grid, square));
    fillSlot(pieces, square, piece);
    lineBytes += piece.length;
    longest = Math.max(longest, piece.length);
  }
  return { write: newLines(options, { pieces, longest, tail, heads: heads.map(bytesOf), lineBytes }), lineBytes };
}

/** For names of any length and any script. */
function wordWriter(names: readonly string[], { heads = [""], pieceOf, tail = "\n" }: Layout): LineWriter {
  const [pieces, starts, end] = [names.map(pieceOf).map(bytesOf), heads.map(bytesOf), bytesOf(tail)];
  const lineBytes = pieces.reduce((sum, { length }) => sum + length, starts[0].length + end.length);
  function write(indices: Indices, kinds: Uint8Array): Uint8Array {
    const text = new Uint8Array(kinds.length * lineBytes);
    let length = 0;
    const add = (bytes: Uint8Array): void => {
      for (let at = 0; at < bytes.length; at++) text[length++] = bytes[at];
    };
    for (let tour = 0, at = 0; tour < kinds.length; tour++) {
      add(starts[kinds[tour]]);
      for (const last = at + indices.length / kinds.length; at < last; at++) add(pieces[indices[at]]);
      length--;
      add(end);
    }
    return text.subarray(0, length);
  }
  return { write, lineBytes };
}

/** A piece that fits a slot on a board of any size. */
const SHORT_PIECE = /^[ -~]{1,8}$/;

function lineEncoder(grid: Grid, options: Options, layout: Layout): Encoder {
  const { header = "", heads = [""], pieceOf } = layout;
  const names = grid.named?.names ?? [];
  const fitSlots = names.every((name) => SHORT_PIECE.test(pieceOf(name)));
  const { write, lineBytes } = fitSlots ? slotWriter(grid, options, layout) : wordWriter(names, layout);
  return {
    head: () => bytesOf(header),
    tourBytes: lineBytes,
    encode({ count, length, indices }) {
      const kinds = new Uint8Array(count);
      for (let tour = 0; tour < count && heads.length > 1 && length >= shortestLoop(grid); tour++) {
        const [first, last] = [indices[tour * length], indices[(tour + 1) * length - 1]];
        kinds[tour] = Number(isMove(grid, last, first) && !isBlocked(grid, last, first));
      }
      return write(indices, kinds);
    },
  };
}

/** A name that a spreadsheet would take for a formula gets an apostrophe, as in the other tables. */
function csvField(name: string): string {
  if (/[\r\n]/.test(name))
    throw new KnightwiseError(
      "unsupported",
      `the format csv cannot hold the line break in the vertex ${quote(name)}; use jsonl`,
    );
  const text = name.replace(/^(?=[-=+@\t＝＋－＠])/, "'");
  return /[",]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function indexEncoder(grid: Grid, head: Encoder["head"]): Encoder {
  return {
    head,
    tourBytes: squareCount(grid) * newIndices(grid, 0).BYTES_PER_ELEMENT,
    encode: ({ indices }) => new Uint8Array(indices.buffer, indices.byteOffset, indices.byteLength),
  };
}

/** Version 1 of NumPy's format: a magic string, the length of a Python dictionary, and that, padded to 64 bytes. */
function npyHead(grid: Grid, count: number): Uint8Array {
  const { BYTES_PER_ELEMENT: bytes } = newIndices(grid, 0);
  const fields = `{'descr': '${bytes === 1 ? "|" : "<"}u${bytes}', 'fortran_order': False, 'shape': (${count}, ${squareCount(grid)}), }`;
  const text = `${fields.padEnd(117)}\n`;
  return Uint8Array.from([0x93, ...bytesOf("NUMPY"), 1, 0, text.length, 0, ...bytesOf(text)]);
}

export const BULK_FORMATS = {
  list: {
    isText: true,
    encoderFor(grid, options) {
      const quoted = quoterOf(grid.named?.names ?? []);
      return lineEncoder(grid, options, { pieceOf: (name) => `${quoted(name)} ` });
    },
  },
  jsonl: {
    isText: true,
    columns: { before: "}\n".length, labelOf: (name) => `,"${name}":` },
    encoderFor(grid, options) {
      const board = boardOf(grid);
      const heads = [false, true].map((closed) => JSON.stringify({ ...board, closed, squares: [] }).slice(0, -2));
      return lineEncoder(grid, options, { heads, pieceOf: (name) => `${JSON.stringify(name)},`, tail: "]}\n" });
    },
  },
  csv: {
    isText: true,
    columns: { before: "\n".length, labelOf: () => "," },
    encoderFor(grid, options) {
      const header = `${Array.from({ length: squareCount(grid) }, (_, at) => `step${at + 1}`)}\n`;
      return lineEncoder(grid, options, { header, pieceOf: (name) => `${grid.named ? csvField(name) : name},` });
    },
  },
  binary: { isText: false, encoderFor: (grid) => indexEncoder(grid, () => new Uint8Array(0)) },
  npy: { isText: false, needsCount: true, encoderFor: (grid) => indexEncoder(grid, (count) => npyHead(grid, count)) },
} satisfies Record<string, BulkFormat>;

export type BulkFormatName = keyof typeof BULK_FORMATS;

export const bulkFormat = (name: BulkFormatName): BulkFormat => BULK_FORMATS[name];

/** Some tours as bytes. */
export interface Encoded {
  readonly count: number;
  readonly bytes: Uint8Array;
}

/** About what a pipe holds. Text of this size is still in the cache when it is written. */
const PIECE_BYTES = 2 ** 16;

export function* encodeAll(batches: Iterable<Batch>, encoder: Encoder): Generator<Encoded, void> {
  const most = Math.max(1, Math.floor(PIECE_BYTES / encoder.tourBytes));
  for (const batch of batches) {
    for (let from = 0; from < batch.count; from += most) {
      const part = partOf(batch, from, Math.min(batch.count, from + most));
      yield { count: part.count, bytes: encoder.encode(part) };
    }
  }
}

/** The first `kept` of some tours. */
export function firstOf({ count, bytes }: Encoded, kept: number, { isText }: BulkFormat): Encoded {
  let end = isText ? 0 : (bytes.length / count) * kept;
  for (let line = 0; isText && line < kept; line++) end = bytes.indexOf(10, end) + 1;
  return { count: kept, bytes: bytes.subarray(0, end) };
}
