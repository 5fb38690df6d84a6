import { MAX_VERTICES } from "../../../graph/bitboard.js";

export const adjacency = /* @__PURE__ */ new Int32Array(2 * MAX_VERTICES);
export const requiredEdges = /* @__PURE__ */ new Int32Array(2 * MAX_VERTICES);
export const path = /* @__PURE__ */ new Uint8Array(MAX_VERTICES);

/** Where a function leaves the set that it found: the low half, then the high. */
export const result = /* @__PURE__ */ new Int32Array(2);
