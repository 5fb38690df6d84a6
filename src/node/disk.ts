import { statfsSync } from "node:fs";
import { open } from "node:fs/promises";
import { KnightwiseError } from "../error.js";

const FULL = ["ENOSPC", "EDQUOT", "EFBIG"];

/** Does work on the files of a directory, and says plainly what went wrong. */
export async function onDisk<Result>(directory: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    if (cause instanceof KnightwiseError || code === undefined) throw cause;
    const trouble = FULL.includes(code) ? `there is no room left in ${directory}` : `cannot use ${directory}`;
    throw new KnightwiseError("disk-failed", `${trouble} (${message})`, { cause });
  }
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
