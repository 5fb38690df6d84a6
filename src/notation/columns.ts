// Adds columns of whole numbers to the lines of a bulk format.

import type { Batch } from "../solvers/batch.js";
import type { BulkFormat, Encoder } from "./bulk.js";

const [NEWLINE, ZERO, MOST_DIGITS] = [10, 48, 10];

/** `columnsOf` gives a column for each name. A header, if the format has one, gets the names. */
export function withColumns(
  encoder: Encoder,
  { before, labelOf }: NonNullable<BulkFormat["columns"]>,
  names: readonly string[],
  columnsOf: (batch: Batch) => readonly Uint32Array[],
): Encoder {
  const labels = names.map((name) => new TextEncoder().encode(labelOf(name)));
  const extra = labels.reduce((sum, { length }) => sum + length + MOST_DIGITS, 0);
  let bytes = new Uint8Array(0);
  return {
    tourBytes: encoder.tourBytes + extra,
    head: (count) =>
      new TextEncoder().encode(new TextDecoder().decode(encoder.head(count)).replace("\n", `,${names}\n`)),
    encode(batch) {
      const [columns, lines] = [columnsOf(batch), encoder.encode(batch)];
      // The lines are copied to the end of the buffer, and moved forward one by one.
      let from = batch.count * extra;
      if (bytes.length < from + lines.length) bytes = new Uint8Array(2 * (from + lines.length));
      bytes.set(lines, from);
      let to = 0;
      for (let tour = 0; tour < batch.count; tour++) {
        // No line is shorter than its tour's squares, at two bytes each.
        const end = bytes.indexOf(NEWLINE, from + 2 * batch.length - 1) + 1 - before;
        bytes.copyWithin(to, from, end);
        to += end - from;
        for (let column = 0; column < labels.length; column++) {
          for (let at = 0; at < labels[column].length; at++) bytes[to++] = labels[column][at];
          const value = columns[column][tour];
          let unit = 1;
          while (10 * unit <= value) unit *= 10;
          for (; unit >= 1; unit /= 10) bytes[to++] = ZERO + (Math.floor(value / unit) % 10);
        }
        for (from = end; from < end + before; from++) bytes[to++] = bytes[from];
      }
      return bytes.subarray(0, to);
    },
  };
}
