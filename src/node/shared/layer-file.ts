// A layer in the shared directory is a folder, with a file from each shard of the pass that wrote it. A file has a name of its
// own, is written once, and is named to others only when it is whole. So no machine can have an older view of its bytes.
//
// A file begins with an index, which has an entry for each bucket from 0 up. Then come the chunks, bucket by bucket.
//
// The calls here block. A pass makes many thousands, on the thread that works on the chunks, and that costs the least.

import { randomBytes } from "node:crypto";
import { closeSync, openSync, readvSync, rmSync, writevSync } from "node:fs";
import { opendir } from "node:fs/promises";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import type { Chunk } from "../../solvers/sweep/staged/chunk.js";
import { chunksIn, storedBytesOf, viewsOf } from "../states/stored-chunks.js";

/** Its name, the entries in its index, and its bytes. */
export type LayerFile = readonly [name: string, entries: number, length: number];

export interface Written {
  readonly file: LayerFile;
  /** The bytes that it has for each bucket. */
  readonly sizes: readonly (readonly [bucket: number, bytes: number])[];
}

/** Where to read some buckets of a layer. `sizes` has the bytes of each, in all the files together. */
export interface Source {
  /** The path from the shared directory, with slashes. */
  readonly folder: string;
  readonly files: readonly LayerFile[];
  readonly sizes: readonly number[];
}

/** The code of the error for a file that is not there, or not as it was written. It may only be slow to show here. */
export const UNREADABLE = "unreadable";

export const unreadable = (message: string): Error => Object.assign(new Error(message), { code: UNREADABLE });

export const isUnseen = ({ code }: NodeJS.ErrnoException): boolean => code === "ENOENT" || code === "ESTALE";

/** An entry is the low and the high word of its chunks' offset, their number of words, and their checksum. */
const ENTRY_WORDS = 4;
/** The most that one system call takes. */
const MOST = { views: 1024, bytes: 2 ** 30 };

/** A checksum starts from its place, so that neither a stretch of zeros nor another bucket's chunks pass it. */
const checksumOf = (name: string, bucket: number, views: readonly Uint32Array[]): number =>
  views.reduce((sum, view) => (view.length > 0 ? crc32(view, sum) : sum), crc32(`${name} ${bucket}`));

function withFile<Result>(path: string, flags: string, work: (fd: number) => Result): Result {
  const fd = openSync(path, flags);
  try {
    return work(fd);
  } finally {
    closeSync(fd);
  }
}

/** Reads or writes the views, which lie one after another from `position`. False if the file ends, or has no room. */
function transfer(call: typeof readvSync, fd: number, all: Uint32Array[], position: number): boolean {
  const views: NodeJS.ArrayBufferView[] = all.filter(({ length }) => length > 0);
  const slice = ({ buffer, byteOffset, byteLength }: ArrayBufferView, from: number, to = byteLength): Uint8Array =>
    new Uint8Array(buffer, byteOffset + from, to - from);
  for (let at = 0; at < views.length; ) {
    const some = views[at].byteLength > MOST.bytes ? [slice(views[at], 0, MOST.bytes)] : [views[at]];
    for (let bytes = some[0].byteLength; some.length < MOST.views && at + some.length < views.length; ) {
      bytes += views[at + some.length].byteLength;
      if (bytes > MOST.bytes) break;
      some.push(views[at + some.length]);
    }
    let moved = call(fd, some, position);
    if (moved === 0) return false;
    position += moved;
    while (moved > 0 && moved >= views[at].byteLength) moved -= views[at++].byteLength;
    if (moved > 0) views[at] = slice(views[at], moved);
  }
  return true;
}

/** Writes a new file with the chunks for each bucket. */
export function writeLayerFile(folder: string, chunks: Map<number, Chunk[]>): Written {
  const name = randomBytes(8).toString("hex");
  const sizes = Array.from(chunks, ([bucket, own]) => [bucket, storedBytesOf(own)] as const).sort(([a], [b]) => a - b);
  const entries = 1 + (sizes.at(-1)?.[0] ?? -1);
  const index = new Uint32Array(ENTRY_WORDS * entries);
  const views = [[index] as Uint32Array[]];
  let length = index.byteLength;
  for (let bucket = 0; bucket < entries; bucket++) {
    const own = chunks.get(bucket) ?? [];
    const [stored, bytes] = [viewsOf(own), storedBytesOf(own)];
    index.set([length, length / 2 ** 32, bytes / 4, checksumOf(name, bucket, stored)], ENTRY_WORDS * bucket);
    views.push(stored);
    length += bytes;
  }
  const path = join(folder, name);
  try {
    if (!withFile(path, "wx", (fd) => transfer(writevSync, fd, views.flat(), 0)))
      throw Object.assign(new Error(`${name} was written only in part`), { code: "ENOSPC" });
  } catch (error) {
    rmSync(path, { force: true });
    throw error;
  }
  return { file: [name, entries, length], sizes };
}

export const bytesIn = ({ sizes }: Source): number => sizes.reduce((sum, bytes) => sum + bytes, 0);

/**
 * The chunks of each bucket, as views of `words`. They come in the order of the files, the same each time, as the way back
 * needs. The buckets must be in order, and the layer must have no others between them.
 */
export function readBuckets(
  shared: string,
  source: Source,
  buckets: readonly number[],
  words: Uint32Array = new Uint32Array(bytesIn(source) / 4),
): Chunk[][] {
  const { folder, files, sizes } = source;
  const read = buckets.map(() => ({ chunks: [] as Chunk[], bytes: 0 }));
  let free = words;

  function readFile(fd: number, name: string, wanted: readonly number[]): boolean {
    const entryOf = (bucket: number): number => ENTRY_WORDS * (bucket - wanted[0]);
    const index = new Uint32Array(entryOf(wanted[wanted.length - 1] + 1));
    if (!transfer(readvSync, fd, [index], 4 * ENTRY_WORDS * wanted[0])) return false;
    const length = wanted.reduce((sum, bucket) => sum + index[entryOf(bucket) + 2], 0);
    const offset = index[0] + 2 ** 32 * index[1];
    if (length > free.length || !Number.isSafeInteger(offset)) return false;
    if (!transfer(readvSync, fd, [free.subarray(0, length)], offset)) return false;
    return wanted.every((bucket, at) => {
      const stored = free.subarray(0, index[entryOf(bucket) + 2]);
      if (checksumOf(name, bucket, [stored]) !== index[entryOf(bucket) + 3]) return false;
      free = free.subarray(stored.length);
      for (const chunk of chunksIn(stored)) read[at].chunks.push(chunk);
      read[at].bytes += stored.byteLength;
      return true;
    });
  }

  for (const [name, entries] of files) {
    const wanted = buckets.filter((bucket) => bucket < entries);
    try {
      if (wanted.length > 0 && !withFile(join(shared, folder, name), "r", (fd) => readFile(fd, name, wanted)))
        throw unreadable(`${folder}/${name} fails its checksum`);
    } catch (error) {
      throw isUnseen(error as Error) ? unreadable(`${folder}/${name} is missing`) : error;
    }
  }
  if (read.some(({ bytes }, at) => bytes !== sizes[at])) throw unreadable(`${folder} lacks some states`);
  return read.map(({ chunks }) => chunks);
}

/** NFS remembers that a name was missing. Opening its folder makes the client ask the server again. */
export async function lookAgainIn(shared: string, folder: string): Promise<void> {
  const names = folder.split("/");
  for (let depth = 0; depth <= names.length; depth++) {
    await opendir(join(shared, ...names.slice(0, depth))).then(
      (opened) => opened.close(),
      () => {},
    );
  }
}
