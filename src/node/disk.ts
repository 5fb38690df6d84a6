import { statfsSync } from "node:fs";
import { open, statfs } from "node:fs/promises";
import { KnightwiseError } from "../error.js";
import { inUnits } from "../words.js";

export const FULL = ["ENOSPC", "EDQUOT", "EFBIG"];

export function diskFailure(directory: string, cause: NodeJS.ErrnoException): KnightwiseError {
  const trouble = FULL.includes(cause.code as string)
    ? `there is no room left in ${directory}`
    : `cannot use ${directory}`;
  return new KnightwiseError("disk-failed", `${trouble} (${cause.message})`, { cause });
}

/** Does work on the files of a directory, and says plainly what went wrong. */
export async function onDisk<Result>(directory: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    throw cause instanceof KnightwiseError || code === undefined ? cause : diskFailure(directory, cause as Error);
  }
}

export async function freeBytes(directory: string): Promise<number> {
  const { bavail, bsize } = await onDisk(directory, () => statfs(directory));
  return bavail * bsize;
}

/** Throws unless a count's states fit in what is free on a directory's disk, and the bytes that it has `besides`. */
export async function requireRoom(directory: string, bytes: number, besides: number): Promise<void> {
  const room = (await freeBytes(directory)) + besides;
  if (bytes <= room) return;
  const message = `the count needs at least ${inUnits(bytes)}, and with the disk at ${directory} it has ${inUnits(room)}`;
  throw new KnightwiseError("too-large", message);
}

/** Waits until a file's bytes would outlast a power cut. */
export async function sync(path: string, flags = "r+"): Promise<void> {
  const file = await open(path, flags);
  await file.sync().finally(() => file.close());
}

/** The same for a directory's names. Windows has no such call. */
export async function syncDirectory(path: string): Promise<void> {
  if (process.platform !== "win32") await sync(path, "r");
}

/** The types that Linux gives to tmpfs and ramfs. */
const MEMORY_FILE_SYSTEMS = [0x01021994, 0x858458f6];

/** Whether the files of a directory take memory, and no disk. The directory must exist. */
export const liesInMemory = (directory: string): boolean => MEMORY_FILE_SYSTEMS.includes(statfsSync(directory).type);
