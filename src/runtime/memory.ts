import { KnightwiseError } from "../error.js";

export const MB = 2 ** 20;
/** A browser does not tell how much memory is free. */
const BROWSER_BYTES = 2048 * MB;
const SHARE_OF_FREE = 0.75;
/** Enough for any small job, on one thread. */
const LEAST_ROOM = 200 * MB;
/** For garbage that is not yet collected, and for the allocator's waste. */
const SLACK = { factor: 1.25, bytes: 40 * MB };

/** A container counts its cached files as memory in use, though it gives them up on demand. */
function containersCache(): number {
  const { existsSync, readFileSync } = process.getBuiltinModule("fs");
  const file = ["/sys/fs/cgroup/memory.stat", "/sys/fs/cgroup/memory/memory.stat"].find(existsSync);
  const sizes = file ? readFileSync(file, "utf8").matchAll(/^(?:in)?active_file (\d+)/gm) : [];
  return [...sizes].reduce((sum, [, bytes]) => sum + Number(bytes), 0);
}

/** What the process has now, and a share of what the machine or the container could still give it. */
function usualLimit(inUse: number): number {
  const os = globalThis.process?.getBuiltinModule?.("os");
  if (!os) return BROWSER_BYTES;
  const most = process.constrainedMemory() || Infinity;
  const cache = most < os.totalmem() ? containersCache() : 0;
  const free = Math.min(process.availableMemory() + cache, os.freemem(), most - inUse);
  return inUse + Math.max(SHARE_OF_FREE * free, LEAST_ROOM);
}

/** Holds a job to a limit on the whole process, by adding what the job needs to what was in use when it began. */
export class MemoryBudget {
  readonly limit: number;
  private kept = globalThis.process?.memoryUsage?.rss() ?? 0;

  constructor(limitMb: number | undefined) {
    this.limit = limitMb === undefined ? usualLimit(this.kept) : limitMb * MB;
  }

  /** The bytes that are left. */
  room(): number {
    return this.limit - this.kept;
  }

  /** How many more bytes fit, once the slack is allowed for. */
  spare(): number {
    return (this.room() - SLACK.bytes) / SLACK.factor;
  }

  /** The least limit under which this many more bytes would fit. */
  limitFor(bytes: number): number {
    return this.kept + SLACK.bytes + SLACK.factor * bytes;
  }

  /** Sets bytes aside until the job ends. */
  keep(bytes: number): void {
    this.kept += bytes;
    this.require(0);
  }

  /** Throws unless this many more bytes fit. */
  require(bytes: number): void {
    if (bytes <= this.spare()) return;
    const limit = Math.floor(this.limit / MB);
    const message = `the job does not fit in memory: it needs more than the limit of ${limit} MB, perhaps much more`;
    throw new KnightwiseError("too-large", message);
  }
}
