// The twin of assembly/lines.ts, four bytes at a time.
import type { Indices } from "../../graph/types.js";
import type { LineFormat, Lines } from "../lines.js";
import { SLOT_BYTES } from "../lines.js";

const SLOT_WORDS = 4;

function writePieces(
  indices: Indices,
  from: number,
  to: number,
  slots: Int32Array,
  text: DataView,
  end: number,
): number {
  for (let at = from; at < to; at++) {
    const slot = SLOT_WORDS * indices[at];
    const bytes = slots[slot + 3] >>> 24;
    text.setInt32(end, slots[slot], true);
    if (bytes > 4) for (let word = 1; 4 * word < bytes; word++) text.setInt32(end + 4 * word, slots[slot + word], true);
    end = (end + bytes) | 0;
  }
  return end;
}

export function tsLines({ pieces, tail, heads, lineBytes }: LineFormat): Lines {
  const slots = new Int32Array(pieces.buffer);
  let text = new Uint8Array(0);
  return (indices, kinds) => {
    if (text.length < kinds.length * lineBytes + SLOT_BYTES)
      text = new Uint8Array(kinds.length * lineBytes + SLOT_BYTES);
    const view = new DataView(text.buffer);
    const length = indices.length / kinds.length;
    let end = 0;
    for (let tour = 0; tour < kinds.length; tour++) {
      const head = heads[kinds[tour]];
      if (head.length > 0) text.set(head, end);
      end = writePieces(indices, tour * length, (tour + 1) * length, slots, view, end + head.length) - 1;
      for (let at = 0; at < tail[SLOT_BYTES - 1]; at++) text[end++] = tail[at];
    }
    return text.subarray(0, end);
  };
}
