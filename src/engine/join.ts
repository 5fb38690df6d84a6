// The contract of the join, which splices halves into tours.

/** What the join is told, in tables that the caller fills. `assembly/join/` describes each. Side 0's part is first. */
export interface JoinTables {
  readonly adjacency: Int32Array;
  /** At most MOST_PORTS vertices may have exactly one edge, free or fixed, on either side. */
  readonly needs: Uint8Array;
  readonly fixedDegrees: Uint8Array;
  readonly fixedLinks: Uint8Array;
  readonly fixedMates: Uint8Array;
  /** KEY_LANES for each arc. */
  readonly edgeKeys: Int16Array;
  readonly fixedKey: Int16Array;
  /** For `writeImages`. There are JOIN_IMAGE.bytes for each image. */
  readonly codes: Uint8Array;
  readonly images: Uint8Array;
  readonly imagesByTies: Uint16Array;
  /** For `writeSegments`: two numbers for each arc, and the bytes that they point into. */
  readonly segments: Int32Array;
  readonly text: Uint8Array;
}

export const MOST_PORTS = 24;
/** An edge in one direction, on one side. */
export const arcOf = (side: number, from: number, to: number): number => (side << 12) | (from << 6) | to;
export const ARCS = 2 ** 13;
export const JOIN_TEXT_BYTES = 2 ** 17;
export const JOIN_IMAGE = {
  lowTable: 0,
  highTable: 16,
  pivot: 32,
  offset: 33,
  reversed: 34,
  isFlip: 35,
  flip: 36,
  shift: 37,
  bytes: 64,
} as const;
/** A slice of a side's halves is a range within this. */
export const WHOLE_SLICE = 2 ** 30;
export const JOIN_BATCH = { roomBefore: 256, bytes: 2 ** 18, mostTies: 4096 } as const;
export const CHUNK_STATE = { unfinished: 0, full: 1, exhausted: 2 } as const;

/** One listing's join. It holds megabytes, which are garbage once it is dropped. */
export interface Join extends JoinTables {
  /** Tours are written from JOIN_BATCH.roomBefore on. */
  readonly batch: Uint8Array;
  /** Ordinals in the batch. */
  readonly ties: Uint16Array;
  /**
   * With more than one lane, a path is wanted only if its key is lowest in the first. If it `reportsTies`, each must
   * be written as one tour, and those whose key is as low in another lane are noted in `ties`.
   */
  setPath(first: number, last: number, lanes: number, reportsTies: boolean): void;
  /** Each path is to be written as some images. `anchor` is a code that closes it into a cycle, or -1. */
  writeImages(anchor: number, length: number, stride: number, imageCount: number): void;
  /** Each path is to be written as its arcs' segments, between a prefix and a suffix with which `text` begins. */
  writeSegments(prefixBytes: number, suffixBytes: number, tourBytes: number): void;
  startSearch(side: number, from: number, to: number): void;
  startChunk(side: number): void;
  /** Returns a CHUNK_STATE. */
  fillChunk(side: number, budget: number): number;
  /** Of the chunk last started. */
  chunkSize(): number;
  /** The number of tours written, perhaps 0; or -1 once the two chunks have no more. */
  splice(): number;
  /** How many paths the last batch of images was written from. */
  splicedCount(): number;
  /** How many ties the last batch had. It must be asked once for each. */
  takeTies(): number;
}
