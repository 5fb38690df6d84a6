// One bucket's chunks in one layer. The first of them may lie in a file, which only ever grows; the rest are in memory.
import { constants, createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { crc32 } from "node:zlib";
import type { Chunk } from "../../solvers/sweep/staged/chunk.js";
import { bytesOf } from "../../solvers/sweep/staged/chunk.js";
import { chunksIn, storedBytesOf, viewsOf } from "./stored-chunks.js";

const READ_BYTES = 2 ** 22;

/** A file's first bytes. What follows them was written after the checkpoint, or only in part, and means nothing. */
export interface Extent {
  readonly length: number;
  readonly crc32: number;
}

const EMPTY: Extent = { length: 0, crc32: 0 };

export class BucketFile {
  readonly layer: string;
  readonly bucket: number;
  readonly name: string;
  /** Of all its chunks, and of those in memory. */
  bytes = 0;
  heldBytes = 0;
  /** What the file holds, how much of that is synced, and how much is no longer in memory. */
  written: Extent;
  synced: Extent;
  evicted: Extent;
  held: Chunk[] = [];
  /** How many of the first chunks in memory are in the file too. */
  heldAndWritten = 0;
  private unwritten: Chunk[] = [];

  constructor(layer: string, bucket: number, stored: Extent = EMPTY) {
    this.layer = layer;
    this.bucket = bucket;
    this.name = `${layer}-${bucket}.parcels`;
    this.bytes = stored.length;
    this.written = this.synced = this.evicted = stored;
  }

  put(chunk: Chunk): void {
    this.held.push(chunk);
    this.unwritten.push(chunk);
    this.bytes += chunk.words.byteLength;
    this.heldBytes += chunk.words.byteLength;
  }

  /** The chunks that no write has taken on yet. They must be appended before any that are taken later. */
  takeUnwritten(): Chunk[] {
    return this.unwritten.splice(0);
  }

  /** Lets go of the first chunks in memory, or all of them, and returns their bytes. */
  release(count = this.held.length): number {
    const bytes = bytesOf(this.held.splice(0, count));
    this.heldBytes -= bytes;
    this.heldAndWritten = Math.max(0, this.heldAndWritten - count);
    if (this.held.length === 0) this.unwritten = [];
    return bytes;
  }

  async append(path: string, chunks: readonly Chunk[]): Promise<void> {
    if (chunks.length === 0) return;
    const views = viewsOf(chunks);
    const length = this.written.length + storedBytesOf(chunks);
    const file = await open(path, constants.O_WRONLY | constants.O_CREAT);
    try {
      const { bytesWritten } = await file.writev(views, this.written.length);
      if (this.written.length + bytesWritten < length) {
        throw Object.assign(new Error(`${this.name} was written only in part`), { code: "ENOSPC" });
      }
    } finally {
      await file.close();
    }
    this.written = { length, crc32: views.reduce((sum, view) => crc32(view, sum), this.written.crc32) };
    this.heldAndWritten += chunks.length;
  }
}

/** The chunks of an extent, in one buffer; or undefined if the file does not hold what was written. */
export async function readChunks(path: string, extent: Extent): Promise<Chunk[] | undefined> {
  const all = new Uint32Array(extent.length / 4);
  const file = await open(path);
  try {
    for (let at = 0, bytesRead = 1; at < extent.length && bytesRead > 0; at += bytesRead) {
      ({ bytesRead } = await file.read(all, at, Math.min(extent.length - at, 2 ** 30), at));
    }
  } finally {
    await file.close();
  }
  return crc32(all) === extent.crc32 ? chunksIn(all) : undefined;
}

/** Whether a file holds the extent. It takes little memory. */
export async function holds(path: string, extent: Extent): Promise<boolean> {
  let [length, sum] = [0, 0];
  for await (const bytes of createReadStream(path, { end: extent.length - 1, highWaterMark: READ_BYTES })) {
    length += bytes.length;
    sum = crc32(bytes, sum);
  }
  return length === extent.length && sum === extent.crc32;
}
