import { KnightwiseError } from "../error.js";

const MB = 2 ** 20;
/** A browser does not tell how much memory is free. */
const BROWSER_BYTES = 2048 * MB;
const SHARE = { ofFree: 0.75, ofAll: 0.5 };
/** Enough for any small job, on one thread. */
const LEAST_ROOM = 200 * MB;
/** For garbage that is not yet collected, and for the allocator's waste. */
const SLACK = { factor: 1.25, bytes: 40 * MB };

/**
 * What is reported as free leaves out the page cache in a container, and under Node 20 on macOS, though the system
 * would give that up. So a job may always have a share of the whole machine, or of its container.
 */
function usualLimit(inUse: number): number {
  const os = globalThis.process?.getBuiltinModule?.("os");
  if (!os) return BROWSER_BYTES;
  const all = Math.min(os.totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(inUse + Math.max(SHARE.ofFree * process.availableMemory(), LEAST_ROOM), SHARE.ofAll * all);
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
