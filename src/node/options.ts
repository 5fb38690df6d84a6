// The options that only `knightwise/node` takes.
import type { Allowed } from "../input/allowed.js";
import { FUNCTION } from "../input/allowed.js";

export interface DiskOptions {
  /** A directory, made if need be, from which the same job goes on after a crash. */
  checkpoint?: string | undefined;
  /** Where a count keeps what does not fit in memory, if it has no checkpoint. By default, a temporary directory on disk. */
  spill?: string | undefined;
}

export interface QueueOptions {
  /** A `redis://` or `rediss://` URL. The shards go there, for workers to take. */
  redis?: string | undefined;
  /** With `redis`, a directory that every machine mounts, each under its own path. A count keeps its states there. */
  shared?: string | undefined;
  /** Is told what needs no action but may explain a wait, such as a lost connection. */
  onNotice?: ((message: string) => void) | undefined;
}

const DIRECTORY: Allowed = ["a directory's path", (value) => typeof value === "string" && value !== ""];

const STRAY_PERCENT = /%(?![\da-f]{2})/i;

function isRedisUrl(url: unknown): boolean {
  if (typeof url !== "string" || !/^rediss?:\/\/[^/]/.test(url) || !URL.canParse(url) || STRAY_PERCENT.test(url))
    return false;
  // The client takes database 0 for any name that is not a number.
  const { pathname, searchParams } = new URL(url);
  return [pathname.slice(1), ...searchParams.getAll("db")].every((database) => /^\d*$/.test(database));
}

export const NODE_OPTIONS = {
  checkpoint: DIRECTORY,
  spill: DIRECTORY,
  shared: DIRECTORY,
  redis: [
    "a URL such as redis://host:6379/0, with any database as a number and any password percent-encoded",
    isRedisUrl,
    "secret",
  ],
  onNotice: FUNCTION,
} satisfies Record<string, Allowed>;
