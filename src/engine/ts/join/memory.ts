// The twin of assembly/join/state.ts. The batch, the text and the records share a buffer, so a copy is one call.

import { MAX_VERTICES } from "../../../graph/bitboard.js";
import { JOIN_BATCH, JOIN_TEXT_BYTES, MOST_PORTS } from "../../join.js";

export const CHUNK = 16_384;
export const SIDE_BYTES = CHUNK * (2 * MOST_PORTS + 2 * MAX_VERTICES);
const SPILL = 64;
export const TEXT = /* @__PURE__ */ (() => JOIN_BATCH.roomBefore + JOIN_BATCH.bytes + SPILL)();
export const RECORDS = TEXT + JOIN_TEXT_BYTES + SPILL;

/** From this many bytes, the engine's own copy is quicker than a loop. */
const LONG_COPY = 48;

export class JoinMemory {
  readonly bytes = new Uint8Array(RECORDS + 2 * SIDE_BYTES + SPILL);
  readonly view = new DataView(this.bytes.buffer);

  /** Copies `count` bytes and up to 3 more, and returns `target + count`. */
  copyOver(target: number, source: number, count: number): number {
    const { view } = this;
    if (count >= LONG_COPY) this.bytes.copyWithin(target, source, source + count);
    else for (let at = 0; at < count; at += 4) view.setInt32(target + at, view.getInt32(source + at, true), true);
    return target + count;
  }
}
