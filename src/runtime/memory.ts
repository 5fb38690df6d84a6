import { KnightwiseError } from "../error.js";

const MB = 2 ** 20;
/** A browser does not tell how much memory is free. */
const BROWSER_BYTES = 2048 * MB;
const SHARE_OF_FREE_MEMORY = 0.75;
/** For garbage that is not yet collected, and for the allocator's waste. */
const SLACK = { factor: 1.25, bytes: 40 * MB };

/** Holds a job to a limit on the whole process, by adding what the job needs to what was in use when it began. */
export class MemoryBudget {
  readonly limit: number;
  private kept = globalThis.process?.memoryUsage?.rss() ?? 0;

  constructor(limitMb: number | undefined) {
    const free = globalThis.process?.availableMemory?.();
    const usual = free === undefined ? BROWSER_BYTES : this.kept + SHARE_OF_FREE_MEMORY * free;
    this.limit = limitMb === undefined ? usual : limitMb * MB;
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
