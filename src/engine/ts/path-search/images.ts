import type { PathQuery } from "../../types.js";

/** Four bytes a store, and each four vertices read once for all the images. */
export function writeImages(
  { images, stride }: PathQuery,
  path: Uint8Array,
  length: number,
  ordinal: number,
  batch: DataView,
): void {
  const { tables, reversed } = images;
  const count = tables.length >> 6;
  const record = ordinal * count * stride;
  if (length < 4) {
    for (let image = 0; image < count; image++) {
      for (let at = 0; at < length; at++) {
        const vertex = path[(reversed >> image) & 1 ? length - 1 - at : at];
        batch.setUint8(record + image * stride + at, tables[(image << 6) + vertex]);
      }
    }
    return;
  }
  for (let word = 0; word < length; word += 4) {
    const at = Math.min(word, length - 4);
    const a = path[at];
    const b = path[at + 1];
    const c = path[at + 2];
    const d = path[at + 3];
    for (let image = 0, target = record; image < count; image++, target += stride) {
      const table = image << 6;
      const bytes =
        tables[table + a] | (tables[table + b] << 8) | (tables[table + c] << 16) | (tables[table + d] << 24);
      if ((reversed >> image) & 1) batch.setInt32(target + length - 4 - at, bytes, false);
      else batch.setInt32(target + at, bytes, true);
    }
  }
}
