import { KnightwiseError } from "../error.js";
import type { Limits } from "../input/options.js";

const SEARCH_TIMEOUT_MS = 10_000;
/** Reading the clock costs about as much as 20 turns of a tight loop. */
const TICKS_A_CHECK = 2 ** 15;

/** Starts a clock, and returns a test for whether it has run out. */
export function startClock(timeoutMs: number): () => boolean {
  const deadline = performance.now() + timeoutMs;
  return () => performance.now() >= deadline;
}

/** The one way in which work is stopped: by a deadline, by a signal, or after a number of steps. */
export class Budget {
  readonly timeoutMs: number;
  protected readonly signal: AbortSignal | undefined;
  protected deadline: number;
  private steps = Infinity;
  private ticks = TICKS_A_CHECK;

  constructor({ timeoutMs = Infinity, signal }: Limits = {}) {
    this.timeoutMs = timeoutMs;
    this.signal = signal;
    this.deadline = timeoutMs === Infinity ? Infinity : performance.now() + timeoutMs;
    this.heedSignal();
  }

  /** For work that has an answer of its own when time runs out. Each call is a step. A fired signal throws. */
  isSpent(): boolean {
    this.heedSignal();
    return --this.steps < 0 || (this.deadline < Infinity && performance.now() >= this.deadline);
  }

  /** For other work: throws `timeout` or `aborted`. */
  check(): void {
    if (this.isSpent()) throw this.timeout();
  }

  /** As `check`, but cheap enough for each turn of a loop over a large board. */
  tick(turns = 1): void {
    this.ticks -= turns;
    if (this.ticks > 0) return;
    this.ticks = TICKS_A_CHECK;
    this.check();
  }

  /** A budget that also ends after this many steps. Without a deadline, work then always stops at the same place. */
  limitedTo(steps: number): Budget {
    return Object.assign(new Budget(), this, { steps });
  }

  /** A budget that ends after this share of the time that is left. */
  shareOfRest(share: number): Budget {
    const now = performance.now();
    return Object.assign(new Budget(), this, { deadline: now + share * (this.deadline - now) });
  }

  /** A budget with at least this long to run. */
  lastingAtLeast(ms: number): Budget {
    return Object.assign(new Budget(), this, { deadline: Math.max(this.deadline, performance.now() + ms) });
  }

  heedSignal(): void {
    if (this.signal?.aborted) throw this.abortion();
  }

  protected timeout(): KnightwiseError {
    return new KnightwiseError("timeout", `ran out of time after ${this.timeoutMs} ms`);
  }

  protected abortion(): KnightwiseError {
    return new KnightwiseError("aborted", "stopped before the end", { cause: this.signal?.reason });
  }
}

export const searchBudget = ({ timeoutMs = SEARCH_TIMEOUT_MS, signal }: Limits): Budget =>
  new Budget({ timeoutMs, signal });

/** The result of work that checks a budget, or "unknown" if that was spent first. */
export function unlessSpent<Result>(work: () => Result): Result | "unknown" {
  try {
    return work();
  } catch (error) {
    if (error instanceof KnightwiseError && error.code === "timeout") return "unknown";
    throw error;
  }
}
